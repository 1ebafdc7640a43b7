//! When shrinking has to end, and the value that says why it did.

use crate::answers::Doubt;
use crate::process::Runner;
use crate::stop::Stop;
use std::time::{Duration, Instant};

pub const TIME: Duration = Duration::from_secs(20);
/// Work has gained once the input is shorter by this part.
const GAINING_PART: usize = 20;
/// It gives up after this long without a gain, but a slow program still gets this many tries.
pub const TIME_WITHOUT_GAIN: Duration = Duration::from_secs(4);
const TRIES_WITHOUT_GAIN: usize = 50;

/// Why shrinking ended before it had tried all that it could.
pub enum Halt {
    Interrupted,
    OutOfTime,
    NoGain,
    /// One of the problem's functions failed, in these words.
    Broke(String),
    MainRsFails,
    Doubted(Doubt),
    /// This ends only one pass, which makes way for the next.
    TurnIsOver,
    /// There is no verdict, as when the disk is full.
    Error(Stop),
}

pub type Shrinking<T> = Result<T, Halt>;

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Interrupted => Self::Interrupted,
            Stop::Cancelled => Self::OutOfTime,
            Stop::Refused(_) | Stop::Error(_) => Self::Error(stop),
        }
    }
}

pub struct Clock<'a> {
    runner: &'a dyn Runner,
    deadline: Instant,
    /// The length of the input at the last gain, the time then, and the tries since.
    gained_bytes: usize,
    gained_at: Instant,
    tries: usize,
}

impl<'a> Clock<'a> {
    pub fn start(runner: &'a dyn Runner, deadline: Instant, bytes: usize) -> Self {
        Self { runner, deadline, gained_bytes: bytes, gained_at: runner.now(), tries: 0 }
    }

    /// It is asked before each try at steering the generator, of which there is no end.
    pub fn allow_a_try(&mut self) -> Shrinking<()> {
        let now = self.runner.now();
        self.tries += 1;
        if now >= self.deadline {
            Err(Halt::OutOfTime)
        } else if self.tries > TRIES_WITHOUT_GAIN && now > self.gained_at + TIME_WITHOUT_GAIN {
            Err(Halt::NoGain)
        } else {
            Ok(())
        }
    }

    /// An input of this length has failed. Tells whether that is a gain.
    pub fn note_failure(&mut self, bytes: usize) -> bool {
        let has_gained = is_gain(self.gained_bytes, bytes);
        if has_gained {
            self.restart(bytes);
        }
        has_gained
    }

    /// The deadline stays.
    pub fn restart(&mut self, bytes: usize) {
        *self = Self::start(self.runner, self.deadline, bytes);
    }
}

pub fn is_gain(bytes_before: usize, bytes: usize) -> bool {
    bytes + bytes_before / GAINING_PART < bytes_before
}
