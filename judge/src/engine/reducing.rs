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
/// So many fresh inputs that fail are shrunk in turn, each at most so many times as long as the best.
const FRESH_STARTS: usize = 3;
const TIMES_AS_LONG: usize = 4;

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
    let mut best = reducer.shrink_roughly()?;
    // A failure in doubt may be no failure at all, so no other is sought in its place.
    if reducer.descent.best.outcome.doubt().is_none() {
        best = reducer.start_afresh()?.or(best);
    }
    best.map_or(Ok(()), |mut best| reducer.repeat_passes(&mut best, true))
}

impl Reducer<'_, '_> {
    /// Shrinks the best failure if it has choices, and returns what is left of those.
    fn shrink_roughly(&mut self) -> Stoppable<Option<Played>> {
        let Origin::Drawn(draw) = self.descent.input().origin else { return Ok(None) };
        let Some(mut best) = self.ask(Request::Record(draw), &[])? else { return Ok(None) };
        // A generator that goes through a hash set makes another text each time.
        best.text = String::from_utf8_lossy(&self.descent.input().bytes).into();
        self.repeat_passes(&mut best, false)?;
        Ok(Some(best))
    }

    fn repeat_passes(&mut self, best: &mut Played, is_exact: bool) -> Stoppable<()> {
        let mut may_get_further = true;
        while may_get_further && !self.is_over() {
            let start = best.choices.clone();
            may_get_further = false;
            for pass in PASSES {
                self.pass_began = self.now();
                match pass(&mut Reduction { tester: self, best, is_exact }) {
                    Err(Stop::Cancelled) if !self.descent.trial.is_late() => may_get_further = true,
                    other => other?,
                }
            }
            may_get_further |= best.choices != start;
        }
        Ok(())
    }

    /// A file has no choices, and shrinking can come to a dead end. So new inputs are drawn, and
    /// those that fail alike are shrunk in turn. If one ends up the best, its choices are returned.
    fn start_afresh(&mut self) -> Stoppable<Option<Played>> {
        let suite = self.descent.suite;
        let most_bytes = TIMES_AS_LONG * self.descent.input().bytes.len() + 16;
        let mut starts: usize = 0;
        let mut winner = None;
        let author = suite.examiner.comparer.author;
        for round in Generation::new(suite.problem, author, !suite.seed, Amount::Few, &|_| {}) {
            let mut inputs = self.descent.unless_broken(round)?.unwrap_or_default();
            inputs.retain(|input| input.bytes.len() <= most_bytes);
            if inputs.is_empty() {
                break;
            }
            for input in inputs {
                if starts == FRESH_STARTS || self.is_over() {
                    return Ok(winner);
                }
                let earlier = self.descent.best.clone();
                if self.adopt(input)? {
                    let shrunk = self.shrink_roughly();
                    let (now, before) =
                        (&self.descent.input().bytes, &earlier.outcome.test.input.bytes);
                    // If two starts end at one length, that is hardly a dead end.
                    starts = if now.len() == before.len() { FRESH_STARTS } else { starts + 1 };
                    if is_smaller(now, before) {
                        winner = shrunk?;
                    } else {
                        self.descent.best = earlier;
                        shrunk?;
                    }
                }
            }
        }
        Ok(winner)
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
