//! How long the reference is waited for.
//!
//! Time cannot tell a slow call from an endless one, and a short input may be the endless one. So
//! each call has a limit, which is cut to a quarter whenever it is hit. And each size has the same
//! allowance of time, so that inputs which are too large cannot use up that of the others.

use super::generation::LARGEST_SMALL_SIZE;
use crate::author::{Accident, Call};
use std::collections::HashMap;
use std::time::Duration;

const LEAST_LIMIT: Duration = Duration::from_millis(10);
/// Small inputs are many, so none is worth a long wait.
const MOST_FOR_SMALL: Duration = Duration::from_millis(200);
/// A size at which this many calls gave no answer is not worth more inputs.
const MOST_MISSES: usize = 3;

/// There are about this many large sizes. They share one account, so the time that their answers
/// take is divided by this.
const LARGE_SIZES: u32 = 20;

/// The inputs that share an allowance.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Size {
    Small(usize),
    Large,
    /// Files and inputs made by dropping cases. Also every input until the reference has answered.
    Unknown,
}

impl Size {
    pub fn of(size: usize) -> Self {
        if size <= LARGEST_SMALL_SIZE { Self::Small(size) } else { Self::Large }
    }
}

pub struct Patience {
    /// For the next call, beside the reference's set-up.
    limit: Duration,
    pub allowance: Duration,
    /// If this is set, only calls that give no answer use up the allowance.
    pub waits_for_answers: bool,
    spent: HashMap<Size, Spent>,
}

#[derive(Default)]
struct Spent {
    on_answers: Duration,
    on_misses: Duration,
    /// The length of each input that got no answer.
    missed: Vec<usize>,
}

impl Patience {
    pub fn new(limit: Duration, allowance: Duration) -> Self {
        Self { limit, allowance, waits_for_answers: false, spent: HashMap::new() }
    }

    /// The limit for an input of this length, or `None` if its size has no time left for it.
    pub fn limit_for(&self, size: Size, bytes: usize) -> Option<Duration> {
        if let Some(spent) = self.spent.get(&size) {
            // An input that is shorter than any that was missed still has a chance.
            let is_hopeless = spent.on_misses >= self.allowance
                && spent.missed.iter().any(|&missed| missed <= bytes);
            if is_hopeless || spent.on_answers >= self.allowance {
                return None;
            }
        }
        Some(if let Size::Small(_) = size { self.limit.min(MOST_FOR_SMALL) } else { self.limit })
    }

    pub fn has_more_to_give_at(&self, size: Size) -> bool {
        self.spent.get(&size).is_none_or(|spent| {
            spent.on_answers + spent.on_misses < self.allowance && spent.missed.len() < MOST_MISSES
        })
    }

    pub fn record(&mut self, size: Size, bytes: usize, call: &Call) {
        let spent = self.spent.entry(size).or_default();
        if call.result.is_err() {
            spent.on_misses += call.time;
            spent.missed.push(bytes);
        } else if !self.waits_for_answers {
            spent.on_answers += call.time / if size == Size::Large { LARGE_SIZES } else { 1 };
        }
        if let Err(Accident::TimedOut(limit)) = call.result {
            self.limit = (self.limit.min(limit) / 4).max(LEAST_LIMIT);
        }
    }
}
