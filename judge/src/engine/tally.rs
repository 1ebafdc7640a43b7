//! Counts what a search has run, and how much of it was really checked.

use super::trial::Outcome;
use crate::author::Accident;
use crate::process::usage::higher;
use crate::suite::test::{Origin, Skip, Witness};
use crate::suite::verdict::Verdict;
use itertools::chain;
use std::time::Duration;

#[derive(Default)]
pub struct Tally {
    pub runs: usize,
    /// Each given case that failed, with its verdict.
    pub failed: Vec<String>,
    /// Outputs that were held to a saved answer, the reference's, or a checker.
    pub compared: usize,
    pub compared_generated: usize,
    /// Outputs that were held to those of `main.rs`.
    pub by_main_rs: Skipped,
    pub unchecked: Skipped,
    /// Some accepted output was not the answer byte for byte.
    pub has_inexact: bool,
    /// Of the runs that were not stopped for time.
    pub slowest: Duration,
    pub peak_mib: Option<f64>,
    /// The first standard output that was passed over for an answer file.
    pub ignored_stdout: Option<Vec<u8>>,
}

/// Inputs that the reference did not answer.
#[derive(Default)]
pub struct Skipped {
    pub count: usize,
    pub least_bytes: Option<usize>,
    /// As it was given to the generator.
    pub least_size: Option<usize>,
    pub was_slow: bool,
    pub first_crash: Option<Accident>,
}

impl Skipped {
    fn absorb(&mut self, other: Self) {
        self.count += other.count;
        self.least_bytes = chain(self.least_bytes, other.least_bytes).min();
        self.least_size = chain(self.least_size, other.least_size).min();
        self.was_slow |= other.was_slow;
        self.first_crash = self.first_crash.take().or(other.first_crash);
    }
}

impl Tally {
    pub fn count(&mut self, outcome: &Outcome) {
        let Outcome { test, run, is_checked, .. } = outcome;
        self.runs += 1;
        if outcome.verdict() != Verdict::TimeLimit {
            self.slowest = self.slowest.max(run.usage.time);
        }
        self.peak_mib = higher(self.peak_mib, run.usage.peak_mib);
        if self.ignored_stdout.is_none() {
            self.ignored_stdout = run.ignored_stdout.clone().filter(|text| !text.is_empty());
        }
        let is_exact = test.answer.as_ref().is_some_and(|answer| answer.is_exactly(&run.output));
        self.has_inexact |= !is_exact && *is_checked;

        let is_compared = *is_checked && !test.is_answered_by(Witness::MainRs);
        let (Some(skip), false) = (&test.skip, is_compared) else {
            self.compared += 1;
            self.compared_generated += usize::from(!matches!(test.input.origin, Origin::File(_)));
            return;
        };
        let skipped = if *is_checked { &mut self.by_main_rs } else { &mut self.unchecked };
        skipped.absorb(Skipped {
            count: 1,
            least_bytes: Some(test.input.bytes.len()),
            least_size: test.input.size(),
            was_slow: *skip != Skip::NoReference && skip.crash().is_none(),
            first_crash: skip.crash().cloned(),
        });
    }

    /// Outputs that were held to any answer or checker, `main.rs` included.
    pub fn checked(&self) -> usize {
        self.compared + self.by_main_rs.count
    }

    /// Once `main.rs` has failed, what was compared with it was not checked after all.
    pub fn distrust_main_rs(&mut self) {
        self.unchecked.absorb(std::mem::take(&mut self.by_main_rs));
    }
}
