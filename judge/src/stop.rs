//! The ways in which work can end early.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use std::cell::RefCell;
use std::fmt::{self, Display};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

#[derive(Debug)]
pub enum Stop {
    /// By Ctrl-C, or the like.
    Interrupted,
    /// The caller no longer wants the result.
    Cancelled,
    /// A `CE`, with all that the report says after that.
    Refused(String),
    Error(anyhow::Error),
}

pub type Stoppable<T> = Result<T, Stop>;

/// Asked again and again during a long wait. Once it says yes, the work is [`Stop::Cancelled`].
pub type Cancel<'a> = &'a dyn Fn() -> bool;

pub const NEVER: Cancel = &|| false;

impl<E: Into<anyhow::Error>> From<E> for Stop {
    fn from(error: E) -> Self {
        Self::Error(error.into())
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Panic {
    /// Its file, line and column.
    pub place: String,
    pub message: String,
}

/// Completes a sentence that starts with the function's name.
impl Display for Panic {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "panicked at {}: {}", self.place, self.message)
    }
}

thread_local! {
    /// It holds a value only within [`catch_panic`], whose caller reports the panic.
    static CAUGHT: RefCell<Option<Panic>> = const { RefCell::new(None) };
}

pub fn catch_panic<T>(call: impl FnOnce() -> T) -> Result<T, Panic> {
    // Only a hook is told where a panic happened.
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if CAUGHT.with_borrow(Option::is_none) {
                return usual(panic);
            }
            let place = panic.location().map(ToString::to_string).unwrap_or_default();
            let message = panic.to_string().lines().skip(1).map(str::trim).join(" ");
            CAUGHT.set(Some(Panic { place, message }));
        }));
    });
    CAUGHT.set(Some(Panic::default()));
    let result = panic::catch_unwind(AssertUnwindSafe(call));
    let caught = CAUGHT.take().unwrap_or_default();
    result.map_err(|_| caught)
}
