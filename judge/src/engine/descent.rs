//! Holds the best failure so far, and replaces it with a candidate that fails alike.

use super::note::Note;
use super::stand_in::stand_in;
use super::trial::{Finding, Outcome, Trial};
use crate::answers::{Test, Verdict};
use crate::inputs::{Input, Origin, smaller};
use crate::problem::case::AnyCase;
use crate::stop::{Stop, Stoppable};
use crate::suite::Suite;
use crate::text::hash;
use itertools::Itertools;
use std::collections::HashSet;

/// Candidates get their answers a batch at a time, of this many for each worker.
const BATCH_SHARE: usize = 4;
const BATCH_BYTES: usize = 1 << 20;

#[derive(Clone)]
pub struct Best {
    pub outcome: Finding,
    /// It is the input that first failed, or was made from that one alone.
    pub is_derived: bool,
}

/// Whether a failure may replace the best.
pub type Admit<'a> = &'a dyn Fn(&Finding) -> Stoppable<bool>;

pub struct Descent<'a> {
    pub suite: &'a Suite<'a>,
    pub trial: Trial<'a>,
    pub main_rs: Option<Trial<'a>>,
    pub best: Best,
    /// Hashes of the inputs that have been run, since they may be large.
    pub tried: HashSet<u64>,
    /// Why a smaller input may fail too.
    pub cut_short: Option<Note>,
}

impl Descent<'_> {
    pub fn input(&self) -> &Input {
        &self.best.outcome.test.input
    }

    /// Tells whether a `Case` gave a smaller input that fails alike.
    pub fn step_down(&mut self, cases: &AnyCase, admit: Admit) -> Stoppable<bool> {
        let inputs = smaller::simpler_cases(cases, self.input());
        let inputs = self.unless_broken(inputs)?.into_iter().flatten();
        self.adopt_first(inputs.map_ok(Test::unasked), admit)
    }

    /// If one of the problem's functions has failed, that ends the shrinking, but the verdict stands.
    pub fn unless_broken<T>(&mut self, result: Stoppable<T>) -> Stoppable<Option<T>> {
        let Err(Stop::Error(error)) = result else { return result.map(Some) };
        self.cut_short = Some(Note::Broke(format!("{error:#}")));
        Ok(None)
    }

    fn stop(&mut self, note: Note) -> Stoppable<bool> {
        self.cut_short = Some(note);
        Ok(false)
    }

    /// Makes the first of `candidates` that fails alike the best, and tells whether there was one.
    pub fn adopt_first(
        &mut self,
        candidates: impl Iterator<Item = Stoppable<Test>>,
        admit: Admit,
    ) -> Stoppable<bool> {
        let bytes = self.input().bytes.len();
        let batch_length =
            (BATCH_BYTES / (bytes + 1)).clamp(2, BATCH_SHARE * self.trial.runner.workers());
        for batch in &candidates.chunks(batch_length) {
            if self.trial.is_late() {
                return Err(Stop::Cancelled);
            }
            let mut tests: Vec<Test> = self.unless_broken(batch.try_collect())?.unwrap_or_default();
            tests.retain(|test| !self.tried.contains(&hash(&test.input.bytes)));
            tests = tests.into_iter().unique_by(|test| hash(&test.input.bytes)).collect();
            // A crash or a hang shows without an answer, so the reference is spared.
            let verdict = self.best.outcome.verdict();
            if verdict <= Verdict::WrongAnswer {
                tests = self.suite.with_answers(&tests)?;
            }
            if verdict == Verdict::Disagreement
                && let Some(main_rs) = &self.main_rs
                && stand_in(main_rs, self.suite, &mut tests, |_| true)?.is_some()
            {
                return self.stop(Note::MainRsFails);
            }
            let is_adopted = self.adopt_from_batch(&tests, admit)?;
            if is_adopted || self.cut_short.is_some() {
                return Ok(is_adopted);
            }
        }
        Ok(false)
    }

    fn adopt_from_batch(&mut self, mut tests: &[Test], admit: Admit) -> Stoppable<bool> {
        let verdict = self.best.outcome.verdict();
        // A wrong answer by the reference says more than a disagreement with `main.rs`.
        let mut is_alike = |outcome: &Outcome| {
            self.tried.insert(hash(&outcome.test.input.bytes));
            Ok(outcome.verdict() == verdict
                || (verdict == Verdict::Disagreement && outcome.verdict() == Verdict::WrongAnswer))
        };
        while let Some(mut outcome) = self.trial.next_where(&mut tests, &mut is_alike)? {
            outcome.test = self.suite.with_answers(&[outcome.test])?.remove(0);
            // An input with an answer teaches more than a smaller one without.
            if outcome.test.skip.is_some() && self.best.outcome.test.skip.is_none() {
                continue;
            }
            let outcome = outcome.vetted(self.suite)?;
            if let Some(doubt) = outcome.doubt() {
                // If it is the reference that has slipped, the best's answer is in doubt too.
                self.best.outcome.test = self.suite.examiner.vet(&self.best.outcome.test)?;
                if self.best.outcome.doubt().is_none() {
                    return self.stop(Note::Doubted(doubt.clone()));
                }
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
