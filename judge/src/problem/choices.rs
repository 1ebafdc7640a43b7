//! The record of a generator's draws. Any list of choices can be played in place of chance, and
//! whatever comes out is an input that the generator can make.

use crate::stop::decline;
use itertools::Itertools;
use std::collections::{BTreeSet, HashMap};
use std::fmt::Write;

/// The calls of the tool's own choices: the number of cases, and the size of each.
pub const COUNT: u32 = 0;
pub const SIZE: u32 = 1;
/// A call that draws no more often than this in a case is taken for a count, and not for an item.
/// A function such as `up_to` may draw the rows, the columns and the queries.
pub const MOST_DRAWS_OF_A_COUNT: usize = 3;
/// In a range of more values than this, a generator may leave it to chance that two draws differ.
pub const WIDE_RANGE: u128 = 1_000_000;
/// A loop that draws until it has distinct values would take missing choices for ever.
const MOST_MISSING: usize = 1000;

/// One draw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Choice {
    /// Tells one call of `rng` in the source from another.
    pub call: u32,
    pub value: i128,
    /// The value of its range that is nearest to 0.
    pub simplest: i128,
    pub is_lowest: bool,
    pub is_highest: bool,
    /// In a wide range, this stands for the value that was first drawn, however it has changed.
    pub identity: Option<u32>,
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

/// Whether two draws of one call in a wide range are equal, though they differed when first drawn.
pub fn has_new_tie(choices: &[Choice]) -> bool {
    let mut identities = HashMap::new();
    choices.iter().any(|&Choice { call, value, identity, .. }| {
        identity.is_some() && *identities.entry((call, value)).or_insert(identity) != identity
    })
}

/// Choices travel between processes as plain words, since megabytes of JSON would be slow.
pub fn to_text(choices: &[Choice]) -> String {
    let mut text = String::new();
    for Choice { call, value, simplest, is_lowest, is_highest, identity } in choices {
        let ends = u8::from(*is_lowest) + 2 * u8::from(*is_highest);
        let identity = identity.map_or(-1, i64::from);
        let _ = write!(text, "{call} {value} {simplest} {ends} {identity} ");
    }
    text
}

pub fn from_text(text: &str) -> Vec<Choice> {
    let numbers = text.split_ascii_whitespace().flat_map(str::parse::<i128>);
    let choices = numbers.tuples().map(|(call, value, simplest, ends, identity)| Choice {
        call: call as u32,
        value,
        simplest,
        is_lowest: ends % 2 == 1,
        is_highest: ends >= 2,
        identity: identity.try_into().ok(),
    });
    choices.collect()
}

/// Gives each call the next choice that was made by that same call. So if a count is lowered, the
/// spare items are passed over, and all that follows them stays as it was.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Playback {
    choices: Vec<Choice>,
    next: usize,
    /// The calls that have no choice left.
    spent: BTreeSet<u32>,
    missing: usize,
}

impl Playback {
    pub fn new(choices: Vec<Choice>) -> Self {
        Self { choices, next: 0, spent: BTreeSet::new(), missing: 0 }
    }

    /// A missing choice is 0. After too many of those, the case is declined.
    pub fn next_for(&mut self, call: u32) -> Choice {
        if !self.spent.contains(&call)
            && let Some(skipped) = self.choices[self.next..].iter().position(|it| it.call == call)
        {
            self.next += skipped + 1;
            return self.choices[self.next - 1];
        }
        self.spent.insert(call);
        self.missing += 1;
        if self.missing == MOST_MISSING {
            decline()
        }
        Choice { call, identity: Some(fastrand::u32(..)), ..Choice::default() }
    }
}
