//! Why a smaller input may fail too, and whether the one shown always does.

use crate::answers::Doubt;
use std::time::Duration;

pub enum Note {
    Interrupted,
    OutOfTime(Duration),
    /// One of the problem's functions failed, in these words.
    Broke(String),
    MainRsFails,
    Doubted(Doubt),
    /// An input failed on only some of its runs.
    Unsteady {
        failures: usize,
        runs: usize,
    },
}
