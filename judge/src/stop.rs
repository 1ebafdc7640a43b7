//! The ways in which work can end early.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use std::cell::Cell;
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
    static LAST_PANIC: Cell<Panic> = Cell::default();
}

pub fn catch_panic<T>(call: impl FnOnce() -> T) -> Result<T, Panic> {
    // Only a hook is told where a panic happened.
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            let place = panic.location().map(ToString::to_string).unwrap_or_default();
            let text = panic.to_string();
            let message = text.lines().skip(1).map(str::trim).join(" ");
            LAST_PANIC.set(Panic { place, message });
            usual(panic);
        }));
    });
    panic::catch_unwind(AssertUnwindSafe(call)).map_err(|_| LAST_PANIC.take())
}
