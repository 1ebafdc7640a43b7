//! The ways in which work can end early.

#[derive(Debug)]
pub enum Stop {
    /// By Ctrl-C, or the like.
    Interrupted,
    /// The caller no longer wants the result.
    Cancelled,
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
