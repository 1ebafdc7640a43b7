//! What the user is told at once, beside the verdict.

use std::fmt::{self, Display};

#[derive(Clone, PartialEq)]
pub enum Remark {
    /// Which inputs are run.
    Listing(String),
    Note(String),
    /// Something in the problem is wrong, so `just test` fails on it.
    Warning(String),
}

pub type Tell<'a> = &'a dyn Fn(Remark);

impl Display for Remark {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Listing(text) => write!(formatter, "{text}"),
            Self::Note(text) => write!(formatter, "Note: {text}"),
            Self::Warning(text) => write!(formatter, "Warning: {text}"),
        }
    }
}
