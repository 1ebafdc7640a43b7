//! Counts what a search has run, and how much of it was really checked.

use super::trial::Outcome;
use crate::answers::{Skip, Verdict};
use crate::inputs::Input;
use crate::process::higher;
use itertools::{Itertools, chain};
use std::mem::take;
use std::sync::Arc;
use std::time::Duration;

#[derive(Default)]
pub struct Tally {
    pub runs: usize,
    /// Inputs that were not run, as the search's time was up.
    pub left_for_time: usize,
    /// Each given case that failed, with its verdict.
    pub failed: Vec<String>,
    /// Outputs that were held to a saved answer, the reference's, or a checker that needs none.
    pub compared: usize,
    /// The longest of their inputs.
    pub longest_compared: Arc<[u8]>,
    /// How many of them had no answer.
    pub by_checker_alone: usize,
    /// Outputs that were held to those of `main.rs`.
    pub by_main_rs: Skipped,
    pub unchecked: Skipped,
    /// Some accepted output was not the answer byte for byte.
    pub has_inexact: bool,
    /// The unchecked outputs have passed the checker, which had no answer to hold them to.
    pub has_checker_spoken: bool,
    pub has_answered_on_stdout: bool,
    pub has_crashed: bool,
    /// Of the runs that were not stopped for time.
    pub slowest: Duration,
    /// The processor time of all runs.
    pub total_time: Duration,
    /// The run that took the most processor time.
    pub hardest: Option<Hardest>,
    pub peak_mib: Option<f64>,
    /// The first standard output that was passed over for an answer file.
    pub ignored_stdout: Option<Vec<u8>>,
}

#[derive(Clone)]
pub struct Hardest {
    pub input: Input,
    pub time: Duration,
}

/// Inputs that the reference did not answer.
#[derive(Default)]
pub struct Skipped {
    pub count: usize,
    /// The first skip of each kind.
    pub causes: Vec<Skip>,
    pub least_bytes: Option<usize>,
}

impl Skipped {
    fn add(&mut self, other: Self) {
        self.count += other.count;
        self.causes = chain(take(&mut self.causes), other.causes).unique_by(Skip::cause).collect();
        self.least_bytes = chain(self.least_bytes, other.least_bytes).min();
    }
}

impl Tally {
    pub fn count(&mut self, outcome: &Outcome) {
        let Outcome { test, run, is_checked, .. } = outcome;
        self.runs += 1;
        if outcome.verdict() != Verdict::TimeLimit {
            self.slowest = self.slowest.max(run.usage.time);
        }
        let time = run.usage.processor_time();
        self.total_time += time;
        if self.hardest.as_ref().is_none_or(|hardest| time > hardest.time) {
            self.hardest = Some(Hardest { input: test.input.clone(), time });
        }
        self.has_crashed |= outcome.verdict() == Verdict::RuntimeError;
        self.peak_mib = higher(self.peak_mib, run.usage.peak_mib);
        if self.ignored_stdout.is_none() {
            self.ignored_stdout = run.ignored_stdout.clone().filter(|text| !text.is_empty());
        }
        self.has_answered_on_stdout |=
            outcome.has_finished() && run.ignored_stdout.is_none() && !run.output.is_empty();
        let is_exact = test.answer.as_ref().is_some_and(|answer| answer.is_exactly(&run.output));
        self.has_inexact |= !is_exact && *is_checked;

        let needed_no_answer = *is_checked && test.answer.is_none();
        self.by_checker_alone += usize::from(needed_no_answer);
        match &test.skip {
            Some(skip) if !needed_no_answer => {
                let group = if *is_checked { &mut self.by_main_rs } else { &mut self.unchecked };
                group.add(Skipped {
                    count: 1,
                    causes: vec![skip.clone()],
                    least_bytes: Some(test.input.bytes.len()),
                });
            }
            _ => {
                self.compared += 1;
                if test.input.bytes.len() > self.longest_compared.len() {
                    self.longest_compared = test.input.bytes.clone();
                }
            }
        }
    }

    /// Outputs that were held to any answer or checker, `main.rs` included.
    pub fn checked(&self) -> usize {
        self.compared + self.by_main_rs.count
    }

    pub fn has_run_unanswered(&self) -> bool {
        self.by_checker_alone + self.by_main_rs.count + self.unchecked.count > 0
    }

    /// Once `main.rs` has failed, what was compared with it was not checked after all.
    pub fn distrust_main_rs(&mut self) {
        self.unchecked.add(take(&mut self.by_main_rs));
    }
}
