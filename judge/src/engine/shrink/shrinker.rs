//! The loop: runs every pass until none helps. It holds the best failure so far, and replaces that
//! with any candidate that fails alike.

use super::clock::{Clock, Halt, Shrinking, is_gain};
use super::passes::{MANY, PASSES, Pass};
use super::steadiness::unsteadiness;
use crate::answers::{Test, Verdict};
use crate::author::{Accident, Request};
use crate::engine::stand_in::answer_for;
use crate::engine::trial::{Finding, Outcome, Trial};
use crate::failures::Basis;
use crate::inputs::{Input, Origin};
use crate::problem::choices::{self, Choice};
use crate::problem::generator::Drawn;
use crate::stop::Stop;
use crate::suite::Suite;
use crate::text::hash;
use itertools::Itertools;
use std::collections::HashSet;

/// Candidates get their answers a batch at a time, of this many for each worker.
const BATCH_SHARE: usize = 4;
const BATCH_BYTES: usize = 1 << 20;
/// At first a pass gets this many runs without a gain, so that a slow program still meets them all.
const RUNS_IN_FIRST_TURN: usize = 12;

#[derive(Clone)]
pub struct Best {
    pub outcome: Finding,
    /// Those that make its input, if they are known.
    pub choices: Vec<Choice>,
    pub basis: Basis,
    /// It is the input that first failed, or was made from that one alone.
    pub is_derived: bool,
}

pub struct Shrinker<'a> {
    pub suite: &'a Suite<'a>,
    pub trial: Trial<'a>,
    pub main_rs: Option<Trial<'a>>,
    pub best: Best,
    pub clock: Clock<'a>,
    /// If this is set, a candidate has to fail every time that this runs it.
    pub steady_under: Option<Trial<'a>>,
    /// Hashes of the inputs that have been run, since they may be large.
    pub tried: HashSet<u64>,
    pub runs_without_gain: usize,
    pub runs_in_a_turn: usize,
}

/// Of two inputs, the shorter is the smaller, and then the earlier.
pub fn is_smaller(one: &[u8], other: &[u8]) -> bool {
    (one.len(), one) < (other.len(), other)
}

impl Shrinker<'_> {
    pub fn input(&self) -> &Input {
        &self.best.outcome.test.input
    }

    pub fn is_long(&self) -> bool {
        self.best.choices.len() > MANY || self.input().is_long()
    }

    /// For going over the same ground under another rule.
    pub fn start_over(&mut self) {
        self.tried = HashSet::from([hash(&self.input().bytes)]);
        self.clock.restart(self.input().bytes.len());
    }

    pub fn descend(&mut self) -> Shrinking<()> {
        self.runs_in_a_turn = RUNS_IN_FIRST_TURN;
        let mut turns_without_gain: usize = 0;
        loop {
            let (start, choices) = (self.input().bytes.clone(), self.best.choices.len());
            let mut were_turns_too_short = false;
            for pass in PASSES {
                let bytes: usize = self.input().bytes.len();
                were_turns_too_short |= !self.take_turn(pass)?;
                let has_gained = is_gain(bytes, self.input().bytes.len());
                turns_without_gain = if has_gained { 0 } else { turns_without_gain + 1 };
                // The last bytes of a long input make it no easier to read.
                if self.is_long() && turns_without_gain >= PASSES.len() {
                    return Ok(());
                }
            }
            if were_turns_too_short {
                self.runs_in_a_turn *= if self.is_long() { 1 } else { 4 };
            } else if self.input().bytes == start && self.best.choices.len() == choices {
                return Ok(());
            }
        }
    }

    /// Tells whether the pass got to its end.
    fn take_turn(&mut self, pass: Pass) -> Shrinking<bool> {
        self.runs_without_gain = 0;
        match pass(self) {
            Err(Halt::TurnIsOver) => Ok(false),
            other => other.map(|()| true),
        }
    }

    /// Tells whether `candidate` makes the best input, which may be the one that it was before.
    pub fn attempt(&mut self, candidate: Vec<Choice>) -> Shrinking<bool> {
        if candidate == self.best.choices {
            return Ok(true);
        }
        let Some(Drawn { text, choices }) = self.play(&candidate)? else { return Ok(false) };
        let (bytes, best_bytes) = (text.as_bytes(), &*self.input().bytes);
        let is_same = bytes == best_bytes;
        let is_better = if is_same {
            choices.len() < self.best.choices.len()
        } else {
            is_smaller(bytes, best_bytes) && self.adopt(Input::new(bytes, Origin::Derived))?
        };
        if is_better {
            self.best.choices = choices;
            // A fresh start may come this way again.
            self.tried.remove(&hash(bytes));
        }
        Ok(is_better || is_same)
    }

    /// The generator may crash on choices that chance would never make, and then there is no input.
    pub fn play(&mut self, choices: &[Choice]) -> Shrinking<Option<Drawn>> {
        if self.runs_without_gain >= self.runs_in_a_turn {
            return Err(Halt::TurnIsOver);
        }
        self.clock.allow_a_try()?;
        // A generator with no cap may not survive a size that the search has not given it.
        let drawer = &self.suite.generation.drawer;
        match self.ask(Request::Play { largest_size: drawer.largest_size() }, choices)? {
            Err(_) if drawer.is_spent() => {
                Err(Halt::Broke("the generator kept hanging on smaller choices.".into()))
            }
            other => Ok(other.ok()),
        }
    }

    /// Draws the best input again, to learn its choices.
    pub fn record(&mut self) -> Shrinking<()> {
        if let Origin::Drawn(draw) = self.input().origin {
            let drawn = self.ask(Request::Record(draw), &[])?;
            let drawn =
                drawn.map_err(|accident| Halt::Broke(format!("the generator {accident}")))?;
            self.best.choices = drawn.choices;
        }
        Ok(())
    }

    fn ask(&self, request: Request, choices: &[Choice]) -> Shrinking<Result<Drawn, Accident>> {
        let reply = self.suite.generation.drawer.call(request, &choices::to_text(choices))?;
        Ok(reply.map(|mut reply| Drawn {
            choices: choices::from_text(&reply[1]),
            text: reply.swap_remove(0),
        }))
    }

    pub fn adopt(&mut self, input: Input) -> Shrinking<bool> {
        self.adopt_first([Ok(Test::unasked(input))].into_iter())
    }

    /// Makes the first of `candidates` that fails alike the best, and tells whether there was one.
    pub fn adopt_first(
        &mut self,
        candidates: impl Iterator<Item = Shrinking<Test>>,
    ) -> Shrinking<bool> {
        let bytes = self.input().bytes.len();
        let batch_length =
            (BATCH_BYTES / (bytes + 1)).clamp(2, BATCH_SHARE * self.trial.runner.workers());
        for batch in &candidates.chunks(batch_length) {
            let mut tests: Vec<Test> = batch.try_collect()?;
            tests.retain(|test| !self.tried.contains(&hash(&test.input.bytes)));
            tests = tests.into_iter().unique_by(|test| hash(&test.input.bytes)).collect();
            let verdict = self.best.outcome.verdict();
            if answer_for(verdict, self.suite, self.main_rs.as_ref(), &mut tests)?.is_some() {
                return Err(Halt::MainRsFails);
            }
            if self.adopt_from_batch(&tests)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn adopt_from_batch(&mut self, mut tests: &[Test]) -> Shrinking<bool> {
        let (trial, verdict) = (self.trial, self.best.outcome.verdict());
        while let Some(outcome) = trial.next_where(&mut tests, |outcome| {
            self.runs_without_gain += 1;
            self.tried.insert(hash(&outcome.test.input.bytes));
            // A wrong answer by the reference says more than a disagreement with `main.rs`.
            Ok(outcome.verdict() == verdict
                || (verdict == Verdict::Disagreement && outcome.verdict() == Verdict::WrongAnswer))
        })? {
            let Some(mut finding) = self.admitted(outcome)? else { continue };
            let input = &finding.test.input;
            if self.clock.note_failure(input.bytes.len()) {
                self.runs_without_gain = 0;
            }
            self.best.is_derived &= input.origin == Origin::Derived;
            if finding.test.is_steered() {
                // It counts for as much as the input that it rests on.
                finding.is_steered = self.best.outcome.is_steered;
                self.best.basis = self.best.basis.resting_on(&self.best.outcome.test.input);
            } else {
                self.best.basis = Basis::Plain;
            }
            self.best.outcome = finding;
            return Ok(true);
        }
        Ok(false)
    }

    /// The failure with its doubts settled, if it teaches as much as the best.
    fn admitted(&mut self, mut outcome: Outcome) -> Shrinking<Option<Finding>> {
        let (best, comparer) = (&mut self.best.outcome, self.trial.comparer);
        outcome.test = self.suite.with_answers(&[outcome.test])?.remove(0);
        let has_lost_its_answer = outcome.test.skip.is_some() && best.test.skip.is_none();
        let is_harder_to_see = comparer.size_of_error(&outcome.test, &outcome.run.output)
            < comparer.size_of_error(&best.test, &best.run.output);
        if has_lost_its_answer || (best.has_finished() && is_harder_to_see) {
            return Ok(None);
        }
        let finding = outcome.vetted(self.suite)?;
        if let Some(doubt) = finding.doubt() {
            // If it is the reference that has slipped, the best's answer is in doubt too.
            best.test = self.suite.examiner.vet(&best.test)?;
            if best.doubt().is_none() {
                return Err(Halt::Doubted(doubt.clone()));
            }
        }
        match &self.steady_under {
            Some(trial) if unsteadiness(trial, &finding, true)?.is_some() => Ok(None),
            _ => Ok(Some(finding)),
        }
    }
}

/// If one of the problem's functions has failed, that ends the shrinking, but the verdict stands.
pub fn unless_broken<T>(result: Result<T, impl Into<Stop>>) -> Shrinking<T> {
    result.map_err(|stop| match stop.into() {
        Stop::Error(error) => Halt::Broke(format!("{error:#}")),
        stop => stop.into(),
    })
}
