//! How long the reference is given.
//!
//! Time cannot tell a slow call from an endless one, and a short input may be the endless one. So
//! each call has a limit, and a limit that is hit is cut to a quarter, so further skips are cheap.

use crate::author::{Accident, Call};
use std::time::Duration;

const LEAST_LIMIT: Duration = Duration::from_millis(20);
/// Until the reference has answered, it is assumed to spend this long on building its tables.
const ASSUMED_SET_UP: Duration = Duration::from_secs(1);

/// Time for one batch of inputs.
#[derive(Clone, Copy)]
pub struct Grant {
    /// For all the calls together. What an earlier grant has left is added to it.
    pub time: Duration,
    /// For the first call, beside its set-up.
    pub limit: Duration,
    /// This many answers are not charged, however slow. A call with no answer always is.
    pub free_answers: usize,
}

impl Grant {
    pub const fn of_milliseconds(time: u64, limit: u64) -> Self {
        Self {
            time: Duration::from_millis(time),
            limit: Duration::from_millis(limit),
            free_answers: 0,
        }
    }
}

#[derive(Default)]
pub struct Patience {
    time_left: Duration,
    limit: Duration,
    free_answers: usize,
    /// The quickest answer from a new process.
    set_up: Option<Duration>,
}

impl Patience {
    pub fn renew(&mut self, grant: Grant) {
        self.time_left = self.time_left.saturating_add(grant.time);
        self.limit = grant.limit;
        self.free_answers = grant.free_answers;
    }

    /// The limit for the next call, or `None` if the time is used up.
    pub fn next_limit(&self) -> Option<Duration> {
        // Set-up counts three times over, as it varies with the machine's load.
        let set_up = 3 * self.set_up.unwrap_or(ASSUMED_SET_UP);
        (!self.time_left.is_zero()).then(|| self.limit.saturating_add(set_up))
    }

    pub fn record(&mut self, call: &Call) {
        if call.result.is_ok() && call.is_first {
            self.set_up = Some(self.set_up.map_or(call.time, |time| time.min(call.time)));
        }
        if let Err(Accident::TimedOut(_)) = call.result {
            self.limit = (self.limit / 4).max(LEAST_LIMIT);
        }
        if call.result.is_ok() && self.free_answers > 0 {
            self.free_answers -= 1;
        } else {
            self.time_left = self.time_left.saturating_sub(call.time);
        }
    }

    pub fn has_had_an_answer(&self) -> bool {
        self.set_up.is_some()
    }
}
