//! The ways in which work can end early.

use std::cell::Cell;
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

thread_local! {
    /// Where the last panic on this thread happened, and its message.
    static LAST_PANIC: Cell<String> = const { Cell::new(String::new()) };
}

/// The error starts with "panicked at".
pub fn catch_panic<T>(call: impl FnOnce() -> T) -> Result<T, String> {
    // Only a hook is told where a panic happened.
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            LAST_PANIC.set(panic.to_string().replace(":\n", ": "));
            usual(panic);
        }));
    });
    panic::catch_unwind(AssertUnwindSafe(call)).map_err(|_| LAST_PANIC.take())
}
