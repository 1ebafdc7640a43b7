//! Asks the reference for answers, within its time.

use super::Plan;
use super::generation::{Amount, is_large};
use super::patience::{Grant, Patience};
use super::saved::SavedCase;
use super::test::{Answer, Input, Skip, Test, Witness};
use crate::author::{Accident, Author, Call, Request};
use crate::parallel::{in_order, lock};
use crate::problem::Problem;
use crate::stop::{Cancel, Stoppable};
use crate::text::{quoted, words};
use anyhow::{Result, bail};
use itertools::Itertools;
use std::sync::Mutex;
use std::time::Duration;

// A brute force gets about five seconds in all, shared among the cores.
const FOR_SAVED: Grant = Grant::of_milliseconds(1000, 500);
/// The free answers cover a few inputs of every small size.
const FOR_EVERY_SIZE: Grant = Grant { free_answers: 32, ..Grant::of_milliseconds(2000, 800) };
const FOR_SMALL_INPUTS: Grant = Grant::of_milliseconds(200, 60);
const FOR_SHRINKING: Grant = Grant::of_milliseconds(12_000, 1000);

pub struct Reference<'a> {
    problem: &'a Problem,
    author: &'a dyn Author,
    ample_time: Duration,
    /// For the number of inputs that they asked for. Only calls that give nothing are charged.
    user_waits: bool,
    patience: Mutex<Patience>,
}

impl<'a> Reference<'a> {
    pub fn new(problem: &'a Problem, author: &'a dyn Author, plan: &Plan) -> Self {
        let user_waits = matches!(plan.amount, Amount::Asked(_));
        Self {
            problem,
            author,
            ample_time: plan.ample_time,
            user_waits,
            patience: Mutex::default(),
        }
    }

    /// `usual` is for a brute force. Where `count` answers are expected, there is ample time.
    fn grant(&self, usual: Grant, count: usize, are_needed: bool) {
        let limit = self.ample_time;
        let ample = Grant { time: limit.saturating_mul(2), limit, free_answers: count };
        let is_expected = are_needed || self.problem.cases().is_some();
        lock(&self.patience).renew(if is_expected { ample } else { usual });
    }

    pub fn grant_for_saved(&self, cases: &[SavedCase]) {
        if cases.iter().any(|case| case.has_failed_before) {
            // They were once generated, and it may be just as slow for them on every run.
            self.grant(FOR_EVERY_SIZE, cases.len(), false);
        } else if !cases.is_empty() {
            self.grant(FOR_SAVED, cases.len(), cases.iter().any(|case| case.pair.answer.is_none()));
        }
    }

    pub fn grant_for_shrinking(&self) {
        self.grant(FOR_SHRINKING, 0, false);
    }

    pub fn ask(&self, input: &str) -> Stoppable<Result<Answer, Skip>> {
        if self.problem.reference.is_none() {
            return Ok(Err(Skip::NoReference));
        }
        let Some(limit) = lock(&self.patience).next_limit() else { return Ok(Err(Skip::NoTime)) };
        let call = self.author.call(Request::Answer, &[input], limit)?;
        lock(&self.patience).record(&call);
        Ok(answer_in(call).map_err(Skip::Accident))
    }

    pub fn ask_afresh(&self, input: &str) -> Stoppable<Result<Answer, Accident>> {
        Ok(answer_in(self.author.call(Request::AnswerAfresh, &[input], self.ample_time)?))
    }

    /// Asks in the order given, so the first inputs are the likeliest to get an answer.
    pub fn ask_all(&self, inputs: &[Input]) -> Stoppable<Vec<Test>> {
        let mut tests = Vec::new();
        let ask = |input: &Input, _: Cancel| {
            Ok(Test::new(input.clone(), self.ask(&String::from_utf8_lossy(&input.bytes))?))
        };
        in_order(inputs, self.author.workers(), ask, |test| {
            tests.push(test);
            Ok(None)
        })?;
        Ok(tests)
    }

    /// The inputs after the last large one get time of their own, which it cannot use up.
    pub fn ask_first_round(&self, inputs: &[Input]) -> Stoppable<Vec<Test>> {
        let past_large = inputs.iter().rposition(is_large).map_or(inputs.len(), |at| at + 1);
        let (every_size, small) = inputs.split_at(past_large);
        let first = self.ask_batch(every_size, FOR_EVERY_SIZE)?;
        Ok([first, self.ask_small(small)?].concat())
    }

    pub fn ask_small(&self, inputs: &[Input]) -> Stoppable<Vec<Test>> {
        self.ask_batch(inputs, FOR_SMALL_INPUTS)
    }

    fn ask_batch(&self, inputs: &[Input], mut grant: Grant) -> Stoppable<Vec<Test>> {
        if self.user_waits {
            grant.free_answers = inputs.len();
        }
        self.grant(grant, inputs.len(), false);
        self.ask_all(inputs)
    }

    /// Fails if the reference answers nothing, or crashes on an input that is no larger than one
    /// that it answers. A crash on a larger one, as from `1 << n`, is only a skip.
    pub fn ensure_sound<'t>(
        &self,
        tests: &'t [Test],
        also_answered: impl IntoIterator<Item = &'t Test>,
    ) -> Result<()> {
        /// The shortest crashes are the likeliest to be plain mistakes.
        const CRASHES_EXAMINED: usize = 20;
        let answered =
            tests.iter().filter(|it| it.answer.is_some()).chain(also_answered).collect_vec();
        let answers_nothing = !lock(&self.patience).has_had_an_answer();
        let mut crashes: usize = 0;
        for Test { input, skip, .. } in tests.iter().sorted_by_key(|test| test.input.bytes.len()) {
            let Some(Skip::Accident(accident)) = skip else { continue };
            crashes += usize::from(accident.is_crash());
            let is_mistake = accident.is_crash()
                && crashes <= CRASHES_EXAMINED
                && answered.iter().any(|test| is_no_larger(&input.bytes, &test.input.bytes));
            if answers_nothing || is_mistake {
                let hint = match accident {
                    Accident::TimedOut(_) => {
                        ". Does it read standard input in place of its argument?"
                    }
                    _ => "",
                };
                let input = quoted(&input.bytes);
                bail!(
                    "the reference is at fault, not the program: on the input {input} it {accident}{hint}"
                );
            }
        }
        Ok(())
    }
}

fn answer_in(call: Call) -> Result<Answer, Accident> {
    Ok(Answer::new(call.result?.texts[0].as_bytes(), Witness::Reference))
}

/// Whether each word of `input` has one at the same place in `other` that is at least as large: as
/// a number if both are numbers, and otherwise in length. Bytes alone would put 64 level with 20.
fn is_no_larger(input: &[u8], other: &[u8]) -> bool {
    let magnitude = |word: &[u8]| str::from_utf8(word).ok()?.parse::<f64>().ok().map(f64::abs);
    let mut others = words(other);
    words(input).all(|word| {
        others.next().is_some_and(|other| match (magnitude(word), magnitude(other)) {
            (Some(number), Some(other_number)) => number <= other_number,
            _ => word.len() <= other.len(),
        })
    })
}
