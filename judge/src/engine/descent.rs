//! Steps from a failing input to a smaller one, for as long as there is one.

use super::trial::{Outcome, Trial};
use crate::stop::{Stop, Stoppable};
use crate::suite::{Input, Origin, Suite, Test, Verdict};
use crate::text::hash;
use itertools::Itertools;
use std::collections::HashSet;

/// Candidates get their answers a batch at a time.
const BATCH_LENGTH: usize = 32;
const BATCH_BYTES: usize = 1 << 20;

#[derive(Clone)]
pub struct Best {
    pub outcome: Outcome,
    /// It is the input that first failed, or was made from that one alone.
    pub is_derived: bool,
}

/// Whether a failure may replace the best.
pub type Admit<'a> = &'a dyn Fn(&Outcome) -> Stoppable<bool>;

pub struct Descent<'a> {
    pub suite: &'a Suite<'a>,
    pub trial: Trial<'a>,
    /// Answers candidates, when it is what the program disagrees with.
    pub main_rs: Option<Trial<'a>>,
    pub best: Best,
    /// Why a smaller input may fail too.
    pub cut_short: Option<String>,
}

impl Descent<'_> {
    pub fn descend(&mut self, admit: Admit) -> Stoppable<()> {
        // Hashes, since the inputs themselves may be large.
        let mut tried = HashSet::from([hash(&self.best.outcome.test.input.bytes)]);
        // With a doubtful answer, it may not be a failure at all.
        while self.best.outcome.doubt().is_none() && self.step_down(admit, &mut tried)? {}
        Ok(())
    }

    /// Tells whether it found a smaller input that fails alike.
    fn step_down(&mut self, admit: Admit, tried: &mut HashSet<u64>) -> Stoppable<bool> {
        let current = self.best.outcome.test.input.clone();
        let batch_length = (BATCH_BYTES / (current.bytes.len() + 1)).clamp(2, BATCH_LENGTH);
        let candidates = match self.suite.smaller(&current) {
            Ok(candidates) => candidates,
            Err(error) => return self.stop(&format!("{error:#}")),
        };
        for batch in &candidates.chunks(batch_length) {
            if self.trial.is_late() {
                return Err(Stop::Cancelled);
            }
            let batch: Vec<Input> = match batch.try_collect() {
                Err(Stop::Error(error)) => return self.stop(&format!("{error:#}")),
                other => other?,
            };
            let new = batch.into_iter().filter(|input| !tried.contains(&hash(&input.bytes)));
            let mut tests =
                self.suite.reference.ask_all(&new.unique_by(|it| hash(&it.bytes)).collect_vec())?;
            if let Some(main_rs) = &self.main_rs
                && main_rs.stand_in(&mut tests)?.is_some()
            {
                return self.stop("main.rs itself fails on a smaller input.");
            }
            // An input with an answer teaches more than a smaller one without.
            tests.retain(|test| {
                self.trial.comparer.checks(test) || self.best.outcome.test.skip.is_some()
            });

            let mut rest = &tests[..];
            let is_adopted = self.adopt_first(&mut rest, admit)?;
            tried.extend(tests[..tests.len() - rest.len()].iter().map(|it| hash(&it.input.bytes)));
            if is_adopted || self.cut_short.is_some() {
                return Ok(is_adopted);
            }
        }
        Ok(false)
    }

    fn stop(&mut self, cause: &str) -> Stoppable<bool> {
        self.cut_short = Some(format!("Shrinking stopped: {cause}"));
        Ok(false)
    }

    /// Makes the first of `tests` that fails alike the best, and tells whether there was one.
    /// The tests that it has run are taken off `tests`.
    pub fn adopt_first(&mut self, tests: &mut &[Test], admit: Admit) -> Stoppable<bool> {
        let verdict = self.best.outcome.verdict();
        // A wrong answer by the reference says more than a disagreement with `main.rs`.
        let is_alike = |outcome: &Outcome, _: &[Test]| {
            Ok(outcome.verdict() == verdict
                || (verdict == Verdict::Disagreement && outcome.verdict() == Verdict::WrongAnswer))
        };
        while let Some(mut outcome) = self.trial.next_where(tests, is_alike)? {
            self.suite.vet(&mut outcome.test)?;
            if let Some(doubt) = outcome.doubt() {
                // If it is the reference that has slipped, the best's answer is in doubt too.
                self.suite.vet(&mut self.best.outcome.test)?;
                return self.stop(doubt);
            }
            if admit(&outcome)? {
                let is_derived =
                    self.best.is_derived && outcome.test.input.origin == Origin::Derived;
                self.best = Best { outcome, is_derived };
                return Ok(true);
            }
        }
        Ok(false)
    }
}
