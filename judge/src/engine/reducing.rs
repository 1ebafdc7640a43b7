//! Shrinks a failure by way of the generator's choices, for as long as that pays.

use super::descent::{Admit, Descent};
use crate::answers::Test;
use crate::author::Request;
use crate::inputs::passes::{PASSES, Played, Reduction, Tester, is_smaller};
use crate::inputs::{Amount, Generation, Input, Origin, smaller};
use crate::problem::choices::Choice;
use crate::stop::{Stop, Stoppable};
use std::iter::once;
use std::time::{Duration, Instant};

/// Work has paid once the input is shorter by this part.
const PAYING_PART: usize = 20;
/// A pass makes way for the next after this long without pay, and all end after the longer time.
const TIME_FOR_A_PASS: Duration = Duration::from_secs(1);
const TIME_WITHOUT_PAY: Duration = Duration::from_secs(4);
/// A file can only be shrunk by way of a generated input that fails alike, which has to be found.
const TIME_TO_REPLACE_A_FILE: Duration = Duration::from_secs(6);
/// This many fresh inputs that fail are shrunk in turn.
const FRESH_STARTS: usize = 3;
/// Each may be this many times as long as the best so far, or as a tiny input.
const TIMES_AS_LONG: usize = 4;
const TINY_BYTES: usize = 8;

struct Reducer<'a, 'b> {
    descent: &'a mut Descent<'b>,
    admit: Admit<'a>,
    /// The length of the input when work last paid, and the time then.
    paid_bytes: usize,
    paid_at: Instant,
    pass_began: Instant,
}

pub fn reduce(descent: &mut Descent, admit: Admit) -> Stoppable<()> {
    let (paid_bytes, now) = (descent.input().bytes.len(), descent.trial.runner.now());
    let mut reducer = Reducer { descent, admit, paid_bytes, paid_at: now, pass_began: now };
    if reducer.descent.input().file().is_some() {
        reducer.paid_at += TIME_TO_REPLACE_A_FILE;
    }
    reducer.shrink_the_best()?;
    // A failure in doubt may be no failure at all, so no other is sought in its place.
    if reducer.descent.best.outcome.doubt().is_none() {
        reducer.start_afresh()?;
    }
    Ok(())
}

impl Reducer<'_, '_> {
    fn shrink_the_best(&mut self) -> Stoppable<()> {
        let Origin::Drawn(draw) = self.descent.input().origin else { return Ok(()) };
        let Some(best) = &mut self.ask(Request::Record(draw), &[])? else { return Ok(()) };
        // A generator that goes through a hash set makes another text each time.
        best.text = String::from_utf8_lossy(&self.descent.input().bytes).into();
        let mut may_get_further = true;
        while may_get_further && !self.is_over() {
            let start = best.choices.clone();
            may_get_further = false;
            for pass in PASSES {
                self.pass_began = self.now();
                match pass(&mut Reduction { tester: self, best }) {
                    Err(Stop::Cancelled) if !self.descent.trial.is_late() => may_get_further = true,
                    other => other?,
                }
            }
            may_get_further |= best.choices != start;
        }
        Ok(())
    }

    /// A file has no choices, and shrinking can come to a dead end. So new inputs are drawn, and
    /// those that fail alike are shrunk in turn.
    fn start_afresh(&mut self) -> Stoppable<()> {
        let suite = self.descent.suite;
        let author = suite.examiner.comparer.author;
        let most_bytes = TIMES_AS_LONG * self.descent.input().bytes.len().max(TINY_BYTES);
        let mut starts: usize = 0;
        for round in Generation::new(suite.problem, author, !suite.seed, Amount::Few, &|_| {}) {
            let mut inputs = self.descent.unless_broken(round)?.unwrap_or_default();
            inputs.retain(|input| input.bytes.len() <= most_bytes);
            if inputs.is_empty() {
                break;
            }
            for input in inputs {
                let (earlier, before) =
                    (self.descent.best.clone(), self.descent.input().bytes.clone());
                if self.is_over() {
                    return Ok(());
                }
                if !self.adopt(input)? {
                    continue;
                }
                let result = self.shrink_the_best();
                let after = self.descent.input().bytes.clone();
                if !is_smaller(&after, &before) {
                    self.descent.best = earlier;
                }
                starts += 1;
                // If two starts end at one length, that is hardly a dead end.
                if result.is_err() || starts == FRESH_STARTS || after.len() == before.len() {
                    return result;
                }
            }
        }
        Ok(())
    }

    fn adopt(&mut self, input: Input) -> Stoppable<bool> {
        let bytes = input.bytes.len();
        let has_failed = self.descent.adopt_first(once(Ok(Test::unasked(input))), self.admit)?;
        if has_failed && bytes + self.paid_bytes / PAYING_PART < self.paid_bytes {
            (self.paid_bytes, self.paid_at) = (bytes, self.now());
        }
        Ok(has_failed)
    }

    fn ask(&mut self, request: Request, choices: &[Choice]) -> Stoppable<Option<Played>> {
        let played = smaller::played(self.descent.trial.comparer.author, request, choices);
        Ok(self.descent.unless_broken(played)?.flatten())
    }

    fn is_over(&self) -> bool {
        self.descent.cut_short.is_some() || self.now() > self.paid_at + TIME_WITHOUT_PAY
    }

    fn now(&self) -> Instant {
        self.descent.trial.runner.now()
    }
}

impl Tester for Reducer<'_, '_> {
    fn play(&mut self, choices: &[Choice]) -> Stoppable<Option<Played>> {
        if self.is_over() || self.now() > self.paid_at.max(self.pass_began) + TIME_FOR_A_PASS {
            return Err(Stop::Cancelled);
        }
        self.ask(Request::Play, choices)
    }

    fn fails(&mut self, text: &str) -> Stoppable<bool> {
        self.adopt(Input::new(text.as_bytes(), Origin::Derived))
    }
}
