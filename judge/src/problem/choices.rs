//! The record of a generator's draws. Any list of choices can be played in place of chance, and
//! whatever comes out is an input that the generator can make.

use itertools::Itertools;
use std::collections::BTreeSet;
use std::fmt::Write;

/// A loop that draws until it has distinct values would take missing choices for ever.
const MOST_MISSING: usize = 1000;

/// One draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    /// Tells one call of `rng` in the source from another.
    pub call: u64,
    pub value: i128,
    /// The value of its range that is nearest to 0.
    pub simplest: i128,
}

impl Choice {
    /// How far it is from its simplest value.
    pub fn distance(&self) -> u128 {
        self.value.abs_diff(self.simplest)
    }

    /// The value at this distance, on the same side.
    pub fn at(&self, distance: u128) -> i128 {
        if self.value < self.simplest {
            self.simplest.saturating_sub_unsigned(distance)
        } else {
            self.simplest.saturating_add_unsigned(distance)
        }
    }
}

/// Choices travel between processes as plain words, since megabytes of JSON would be slow.
pub fn to_text(choices: &[Choice]) -> String {
    let mut text = String::new();
    for Choice { call, value, simplest } in choices {
        let _ = write!(text, "{call} {value} {simplest} ");
    }
    text
}

pub fn from_text(text: &str) -> Vec<Choice> {
    let numbers = text.split_ascii_whitespace().flat_map(str::parse::<i128>);
    let choice = |(call, value, simplest)| Choice { call: call as u64, value, simplest };
    numbers.tuples().map(choice).collect()
}

/// Gives each call the next choice that was made by that same call. So if a count is lowered, the
/// spare items are passed over, and all that follows them stays as it was.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Playback {
    choices: Vec<Choice>,
    next: usize,
    /// The calls that have no choice left.
    spent: BTreeSet<u64>,
    missing: usize,
}

impl Playback {
    pub fn new(choices: Vec<Choice>) -> Self {
        Self { choices, next: 0, spent: BTreeSet::new(), missing: 0 }
    }

    /// A missing choice is 0. After too many of those, this ends the generator with a panic.
    pub fn value_for(&mut self, call: u64) -> i128 {
        if !self.spent.contains(&call)
            && let Some(skipped) = self.choices[self.next..].iter().position(|it| it.call == call)
        {
            self.next += skipped + 1;
            return self.choices[self.next - 1].value;
        }
        self.spent.insert(call);
        self.missing += 1;
        assert!(self.missing < MOST_MISSING, "it takes far more choices than it was given");
        0
    }
}
