//! Which tests are run again under other conditions: by the checked build, or with CRLF.
//!
//! They are chosen by count and length, so that the clock has no say.

use super::trial::Outcome;
use crate::answers::Test;
use crate::problem::Problem;
use crate::text::hash;
use itertools::{Itertools, chain};
use std::cmp::Reverse;
use std::collections::BTreeMap;

const FIRST: usize = 10;
/// The longest are the slowest by far, as they have the worst shapes. Where the output was right, a
/// stop is only a warning. So it is sought in a few inputs of one case each, and in one of many cases
/// that is left to chance, which shows an array that is not cleared between them.
const LONGEST_CHECKED: usize = 3;
const LONGEST_UNCHECKED: usize = 30;
const SPREAD: usize = 60;
const MOST_EARLY: usize = 300;
/// These two bound the memory. Only a shorter input is early, or in the spread.
const LONG_BYTES: usize = 256 << 10;
const MOST_BYTES_IN_LONGEST: usize = 128 << 20;

/// A bounded choice of the tests that a program has passed.
#[derive(Default)]
pub struct Sample {
    /// For `main.rs` to catch up on.
    pub early: Vec<Test>,
    /// The earlier failures, and the first few others, which are the samples and the tiniest.
    first: Vec<Test>,
    /// How many tests have come that are no earlier failures.
    new_tests: usize,
    /// These are chosen apart, so that neither kind crowds out the other.
    checked: Selection,
    unchecked: Selection,
    /// The longest of the plain, checked inputs that have several cases.
    joined: Option<Test>,
}

#[derive(Default)]
struct Selection {
    /// Long inputs are the ones to overrun an array or an integer. The longest comes first.
    longest: Vec<Test>,
    /// Of the rest, those with the lowest hashes, which makes an even spread.
    spread: BTreeMap<u64, Test>,
}

impl Sample {
    pub fn add(&mut self, Outcome { test, is_checked, .. }: &Outcome, problem: &Problem) {
        if self.early.len() < MOST_EARLY && length(test) < LONG_BYTES {
            self.early.push(test.clone());
        }
        self.new_tests += usize::from(test.earlier.is_none());
        if test.earlier.is_some() || self.new_tests <= FIRST {
            self.first.push(test.clone());
        } else if *is_checked && problem.cases_in(&test.input.bytes) > Some(1) {
            self.checked.add_to_spread(test.clone());
            if !test.is_steered() && Some(length(test)) > self.joined.as_ref().map(length) {
                self.joined = Some(test.clone());
            }
        } else if *is_checked {
            self.checked.add(test, LONGEST_CHECKED);
        } else {
            self.unchecked.add(test, LONGEST_UNCHECKED);
        }
    }

    /// The quick ones, from the shortest up.
    pub fn short_tests(&self) -> Vec<Test> {
        let all = chain!(&self.first, self.checked.spread.values(), self.unchecked.spread.values());
        all.sorted_by_key(|test| length(test)).cloned().collect()
    }

    /// Those, and then the longest from the top down, in case time runs out.
    pub fn tests(&self) -> Vec<Test> {
        let long = chain!(&self.checked.longest, &self.joined, &self.unchecked.longest);
        chain(self.short_tests(), long.sorted_by_key(|test| Reverse(length(test))).cloned())
            .collect()
    }
}

impl Selection {
    fn add(&mut self, test: &Test, most_longest: usize) {
        let place = self.longest.partition_point(|other| length(other) >= length(test));
        self.longest.insert(place, test.clone());
        let bytes: usize = self.longest[1..].iter().map(length).sum();
        if (self.longest.len() > most_longest || bytes > MOST_BYTES_IN_LONGEST)
            && let Some(shortest) = self.longest.pop()
        {
            self.add_to_spread(shortest);
        }
    }

    fn add_to_spread(&mut self, test: Test) {
        if length(&test) < LONG_BYTES {
            self.spread.insert(hash(&test.input.bytes), test);
        }
        if self.spread.len() > SPREAD {
            self.spread.pop_last();
        }
    }
}

fn length(test: &Test) -> usize {
    test.input.bytes.len()
}
