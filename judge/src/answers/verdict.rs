//! What can be wrong with one run.

use crate::process::Ending;

/// Each is worse than those before it, up to the serious ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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

    /// After a `PE` or a `DIFF` the search goes on, as worse may follow.
    pub fn is_serious(self) -> bool {
        self >= Self::WrongAnswer
    }

    pub fn because(self, reason: impl Into<String>) -> Option<Fault> {
        Some(Fault { verdict: self, reason: reason.into() })
    }
}

#[derive(Clone, PartialEq)]
pub struct Fault {
    pub verdict: Verdict,
    /// The sentence that follows the verdict.
    pub reason: String,
}

impl Fault {
    pub fn of_ending(ending: &Ending) -> Option<Self> {
        match ending {
            Ending::Finished => None,
            Ending::Crashed(exit) => {
                Verdict::RuntimeError.because(format!("ended with {}.", exit.in_words))
            }
            Ending::TimedOut(limit) => {
                Verdict::TimeLimit.because(format!("still running after {limit:?}, and stopped."))
            }
            Ending::OutOfMemory { limit_mib } => {
                Verdict::MemoryLimit.because(format!("used more than {limit_mib} MiB."))
            }
            Ending::Flooded => {
                Verdict::WrongAnswer.because("printed megabytes too much, and was stopped.")
            }
            Ending::WroteTooMuch { limit_mib } => Verdict::RuntimeError
                .because(format!("wrote {limit_mib} MiB or more to files, and was stopped.")),
        }
    }
}
