//! The ways in which work can end early.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use std::backtrace::Backtrace;
use std::cell::RefCell;
use std::fmt::{self, Display};
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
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

const DECLINED: &str = "it declined the input, which only a generator or a reference can do";

/// In a generator, this says that the case breaks the statement, and another is drawn.
///
/// In a reference, it says that the input is too big. That input then counts as unchecked, and the
/// program is still run on it.
#[track_caller]
pub fn decline() -> ! {
    panic::panic_any(DECLINED)
}

/// `None` if `call` declines. Any other panic goes on.
pub fn unless_declined<T>(call: impl FnOnce() -> T) -> Option<T> {
    match panic::catch_unwind(AssertUnwindSafe(call)) {
        Ok(value) => Some(value),
        Err(payload) if payload.downcast_ref() == Some(&DECLINED) => None,
        Err(payload) => panic::resume_unwind(payload),
    }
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
            let mut place = panic.location().map(ToString::to_string).unwrap_or_default();
            // Only the workspace's own files go by relative paths.
            if Path::new(&place).has_root() {
                place = innermost_call_in_workspace().unwrap_or(place);
            }
            let message = panic.to_string().lines().skip(1).map(str::trim).join(" ");
            CAUGHT.set(Some(Panic { place, message }));
        }));
    });
    CAUGHT.set(Some(Panic::default()));
    let result = panic::catch_unwind(AssertUnwindSafe(call));
    let caught = CAUGHT.take().unwrap_or_default();
    result.map_err(|_| caught)
}

/// For a panic inside a library, as when `rng.u64` is given an empty range.
fn innermost_call_in_workspace() -> Option<String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent()?;
    let backtrace = format!("{:#}", Backtrace::force_capture());
    let places = backtrace.lines().filter_map(|line| line.trim().strip_prefix("at "));
    let mut own = places.filter_map(|place| Path::new(place).strip_prefix(root).ok()?.to_str());
    own.find(|place| !place.starts_with(file!())).map(String::from)
}
