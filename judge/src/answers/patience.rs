//! How long the reference is waited for. Time cannot tell a slow call from an endless one, and a
//! short input may be the endless one, so the rule guesses at neither:
//!
//! 1. A call is stopped at a limit, which falls to a quarter whenever it is hit.
//! 2. Each size has an allowance, which grows with each input, and the reference is asked only
//!    while some of that is left.
//! 3. Both count only processor time, and leave out the reference's set-up.

use crate::author::{Accident, Call};
use std::collections::HashMap;
use std::time::Duration;

const LEAST_LIMIT: Duration = Duration::from_millis(20);
const FOR_EACH_INPUT: Duration = Duration::from_millis(1);

pub struct Patience {
    limit: Duration,
    /// What each size starts with.
    pub allowance: Duration,
    /// If this is set, only calls that give no answer use up the allowance.
    pub waits_for_answers: bool,
    /// Inputs that have no size share one account.
    accounts: HashMap<Option<usize>, Account>,
}

#[derive(Default)]
struct Account {
    earned: Duration,
    spent: Duration,
}

impl Patience {
    pub fn new(limit: Duration, allowance: Duration) -> Self {
        Self { limit, allowance, waits_for_answers: false, accounts: HashMap::new() }
    }

    /// The limit for one more input of this size, or `None` if the size has no time left.
    pub fn next_limit(&mut self, size: Option<usize>) -> Option<Duration> {
        let account = self.accounts.entry(size).or_default();
        account.earned += FOR_EACH_INPUT;
        (account.spent < self.allowance.saturating_add(account.earned)).then_some(self.limit)
    }

    /// The call was given `limit`, and `set_up` on top of that.
    pub fn record(&mut self, size: Option<usize>, call: &Call, limit: Duration, set_up: Duration) {
        let account = self.accounts.entry(size).or_default();
        match call.result {
            Ok(_) if self.waits_for_answers => {}
            Err(Accident::TimedOut(_) | Accident::OutOfMemory) => {
                self.limit = self.limit.min(limit / 4).max(LEAST_LIMIT);
                // The first few stops are long ones. They should not ruin the size that met them.
                account.spent += LEAST_LIMIT + set_up;
            }
            _ => account.spent += call.time,
        }
    }
}
