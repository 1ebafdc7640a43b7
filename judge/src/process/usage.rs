//! What a run may use, and what it did use.

use serde::{Deserialize, Serialize};
use std::process::ExitStatus;
use std::time::Duration;

pub const USUAL_MEMORY_MIB: u32 = 2048;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Limits {
    pub time: Duration,
    pub memory_mib: Option<u32>,
    pub output_bytes: u64,
    /// For the files that it writes, other than its answer.
    pub files_mib: Option<u32>,
    /// A peak below the supervisor's own, about 8 MiB, shows only with a slower way of starting.
    pub measures_small_peaks: bool,
}

impl Limits {
    pub const fn of(time: Duration) -> Self {
        Self {
            time,
            memory_mib: Some(USUAL_MEMORY_MIB),
            output_bytes: 512 << 20,
            files_mib: Some(128),
            measures_small_peaks: false,
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Usage {
    pub ending: Ending,
    pub time: Duration,
    /// `None` where the system does not tell it.
    pub cpu_time: Option<Duration>,
    /// `None` if it ended before it could be measured.
    pub peak_mib: Option<f64>,
}

impl Usage {
    /// With nothing measured but its time.
    pub fn new(ending: Ending, time: Duration) -> Self {
        Self { ending, time, cpu_time: None, peak_mib: None }
    }

    /// Where the system does not tell it, the time on the clock has to do.
    pub fn processor_time(&self) -> Duration {
        self.cpu_time.unwrap_or(self.time)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ending {
    Finished,
    Crashed(Exit),
    TimedOut(Duration),
    OutOfMemory {
        limit_mib: u32,
    },
    /// Its answer is far too long.
    Flooded,
    WroteTooMuch {
        limit_mib: u32,
    },
}

/// An `ExitStatus` that can be sent to another process.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Exit {
    /// `None` if a signal ended it.
    pub code: Option<i32>,
    pub in_words: String,
}

impl Exit {
    pub fn of(status: ExitStatus) -> Self {
        Self { code: status.code(), in_words: status.to_string() }
    }

    pub fn with_code(code: i32) -> Self {
        Self { code: Some(code), in_words: format!("exit status: {code}") }
    }
}

/// The higher of two peaks, where either may be unknown.
pub fn higher(one: Option<f64>, other: Option<f64>) -> Option<f64> {
    one.into_iter().chain(other).reduce(f64::max)
}
