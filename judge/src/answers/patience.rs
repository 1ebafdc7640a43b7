//! How long the reference is waited for. Time cannot tell a slow call from an endless one, and a
//! short input may be the endless one, so the rule guesses at neither:
//!
//! 1. A call is stopped at a limit, which falls to a quarter whenever it is hit.
//! 2. Each size has an allowance for slow calls, and once that is spent, the reference is asked only
//!    about inputs that are shorter than all the slow ones.
//! 3. Both count only processor time, and leave out the reference's set-up.

use crate::author::{Accident, Call};
use std::collections::HashMap;
use std::time::Duration;

/// A quicker call is never stopped, and costs nothing.
const SLOW: Duration = Duration::from_millis(20);
const ALLOWANCE: Duration = Duration::from_secs(1);
/// However long it took. So five stops spend an allowance, as they bring no answers.
const COST_OF_A_STOP: Duration = Duration::from_millis(200);

pub struct Patience {
    limit: Duration,
    pub has_allowance: bool,
    /// If this is set, only calls that give no answer spend the allowance.
    pub waits_for_answers: bool,
    /// Inputs that have no size share one entry.
    slow_calls: HashMap<Option<usize>, SlowCalls>,
}

struct SlowCalls {
    cost: Duration,
    shortest_input: usize,
}

/// All that the rule knows of an input.
#[derive(Clone, Copy)]
pub struct Measure {
    pub size: Option<usize>,
    pub bytes: usize,
}

impl Patience {
    pub fn new(limit: Duration) -> Self {
        Self { limit, has_allowance: true, waits_for_answers: false, slow_calls: HashMap::new() }
    }

    /// `None` if the reference is not to be asked about this input.
    pub fn limit_for(&self, input: Measure) -> Option<Duration> {
        let is_ruled_out =
            |slow: &SlowCalls| slow.cost >= ALLOWANCE && input.bytes >= slow.shortest_input;
        if self.has_allowance && self.slow_calls.get(&input.size).is_some_and(is_ruled_out) {
            return None;
        }
        Some(self.limit)
    }

    /// The call was given `limit`, and `set_up` on top of that.
    pub fn record(&mut self, input: Measure, call: &Call, limit: Duration, set_up: Duration) {
        let cost = match call.result {
            Ok(_) if self.waits_for_answers => return,
            Err(Accident::TimedOut(_) | Accident::OutOfMemory) => {
                self.limit = self.limit.min(limit / 4).max(SLOW);
                COST_OF_A_STOP + set_up
            }
            _ if call.time < SLOW => return,
            _ => call.time,
        };
        let none_yet = SlowCalls { cost: Duration::ZERO, shortest_input: input.bytes };
        let slow = self.slow_calls.entry(input.size).or_insert(none_yet);
        slow.cost += cost;
        slow.shortest_input = slow.shortest_input.min(input.bytes);
    }
}
