//! Calling a problem's own functions: its generator, its reference and its checker.
//!
//! They may panic, hang, overflow the stack or call `exit`, so they run in another process.

mod drawer;
mod meter;
pub mod remote;
pub mod serve;

pub use drawer::Drawer;

use crate::problem::generator::Draw;
use crate::stop::{Panic, Stoppable};
use serde::{Deserialize, Serialize};
use std::fmt::{self, Display};
use std::time::Duration;

/// The time for one call of a generator or a checker, which have no reason to be slow.
pub const TIME_LIMIT: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Request {
    /// Replies with the inputs of `Case::generate`.
    Aim { seed: u64 },
    /// Replies with an input.
    Draw(Draw),
    /// Replies with the same input, and its choices.
    Record(Draw),
    /// Takes choices. Replies with the input that they make, and the choices that it really took.
    Play { largest_size: usize },
    /// Takes an input, and replies with its answer.
    Answer,
    /// The same, in a process that has run nothing else.
    AnswerAfresh,
    /// Takes an input, an answer and an output. Replies with an objection, if it has one.
    Check,
}

pub type Reply = Vec<String>;

pub struct Call {
    pub result: Result<Reply, Accident>,
    /// Processor time. The reference's first call in a process counts as none, as it has to set up.
    pub time: Duration,
    /// With the reference's first answer in a process: how long it took to get that far.
    pub set_up: Option<Duration>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Accident {
    /// The reference called [`decline`](crate::stop::decline), or the generator made no input.
    Declined,
    Panicked(Panic),
    /// It called `exit` or overflowed its stack, for example.
    Failed(String),
    TimedOut(Duration),
    OutOfMemory,
}

impl Accident {
    pub fn is_crash(&self) -> bool {
        matches!(self, Self::Panicked(_) | Self::Failed(_))
    }
}

/// Completes a sentence that starts with the function's name.
impl Display for Accident {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Declined => write!(formatter, "declined it"),
            Self::Panicked(panic) => write!(formatter, "{panic}"),
            Self::Failed(words) => write!(formatter, "{words}"),
            Self::TimedOut(limit) => {
                write!(formatter, "was still running after {limit:.1?}, and was stopped")
            }
            Self::OutOfMemory => write!(formatter, "took gigabytes of memory, and was stopped"),
        }
    }
}

pub trait Author: Sync {
    /// `limit` is of processor time, so that a busy machine stops no call. If an input takes many
    /// calls of the generator, each has that long.
    fn call(&self, request: Request, texts: &[&str], limit: Duration) -> Stoppable<Call>;

    /// How many calls may go on at once.
    fn workers(&self) -> usize {
        1
    }
}
