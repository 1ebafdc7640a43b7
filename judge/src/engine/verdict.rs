//! What can be wrong with one run.

use crate::author::Accident;
use crate::process::usage::Ending;
use crate::rules::sites::Gap;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Accepted,
    Presentation,
    /// With `main.rs`, on an input that the reference did not answer. Either may be wrong.
    Disagreement,
    WrongAnswer,
    RuntimeError,
    TimeLimit,
    MemoryLimit,
    CompileError,
}

impl Verdict {
    pub fn code(self) -> &'static str {
        match self {
            Self::Accepted => "AC",
            Self::Presentation => "PE",
            Self::Disagreement => "DIFF",
            Self::WrongAnswer => "WA",
            Self::RuntimeError => "RE",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::CompileError => "CE",
        }
    }

    /// After any other failure the search goes on, as worse may follow.
    pub fn is_serious(self) -> bool {
        !matches!(self, Self::Accepted | Self::Presentation | Self::Disagreement)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    /// It did not finish.
    Ended(Ending),
    OtherWords,
    Untidy(Untidy),
    /// Under a tolerance. Words are numbered from 1.
    Word {
        number: usize,
        mismatch: Mismatch,
    },
    /// In the checker's words.
    Rejected(String),
    CheckerPanicked(Accident),
    DisagreesWithMainRs,
}

/// The right words, but not the right bytes.
#[derive(Clone, Debug, PartialEq)]
pub struct Untidy {
    pub gap: Gap,
    pub has_other_spacing: bool,
    pub has_final_newline: bool,
    /// The site calls this a `PE`, and not a `WA`.
    pub is_presentation: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Mismatch {
    Missing { expected: String },
    Extra { actual: String },
    Other { expected: String, actual: String },
    TooFar { expected: String, actual: String, tolerance: f64 },
}

impl Fault {
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Ended(Ending::Crashed(_) | Ending::WroteTooMuch { .. }) => Verdict::RuntimeError,
            Self::Ended(Ending::TimedOut(_)) => Verdict::TimeLimit,
            Self::Ended(Ending::OutOfMemory { .. }) => Verdict::MemoryLimit,
            Self::Untidy(Untidy { is_presentation: true, .. }) => Verdict::Presentation,
            Self::DisagreesWithMainRs => Verdict::Disagreement,
            _ => Verdict::WrongAnswer,
        }
    }
}
