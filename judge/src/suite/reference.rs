//! Asks the reference for answers, and decides whether it is at fault.

use super::patience::{Grant, Patience};
use super::test::{Answer, Expected, Input, Skip, Test, Witness};
use crate::author::{Accident, Author, Request};
use crate::parallel::{in_order, lock};
use crate::problem::Problem;
use crate::stop::{NEVER, Stoppable};
use crate::text::{quoted, words};
use anyhow::{Result, bail};
use itertools::Itertools;
use std::ops::ControlFlow;
use std::sync::Mutex;

pub struct Reference<'a> {
    problem: &'a Problem,
    author: &'a dyn Author,
    patience: Mutex<Patience>,
    /// It has disagreed with an answer file, so its later answers may be wrong too.
    pub is_disputed: bool,
}

impl<'a> Reference<'a> {
    pub fn new(problem: &'a Problem, author: &'a dyn Author) -> Self {
        Self { problem, author, patience: Mutex::default(), is_disputed: false }
    }

    pub fn grant(&self, grant: Grant) {
        lock(&self.patience).renew(grant);
    }

    pub fn ask(&self, input: &str) -> Stoppable<Expected> {
        if self.problem.needs_no_answer() {
            return Ok(Expected::UpToChecker);
        }
        if self.problem.reference.is_none() {
            return Ok(Expected::Unknown(Skip::NoReference));
        }
        let Some(limit) = lock(&self.patience).next_limit() else {
            return Ok(Expected::Unknown(Skip::NoTime));
        };
        let call = self.author.call(Request::Answer, &[input], limit, NEVER)?;
        lock(&self.patience).record(&call);
        let witness =
            if self.is_disputed { Witness::DisputedReference } else { Witness::Reference };
        Ok(match call.result {
            Ok(reply) => Expected::Answer(Answer::new(reply.texts[0].as_bytes(), witness)),
            Err(accident) => Expected::Unknown(Skip::Accident(accident)),
        })
    }

    /// Asks in the order given, so the first inputs are the likeliest to get an answer.
    pub fn ask_all(&self, inputs: &[Input]) -> Stoppable<Vec<Test>> {
        let mut tests = Vec::new();
        let ask = |input: &Input, _: &dyn Fn() -> bool| {
            Ok(Test {
                expected: self.ask(&String::from_utf8_lossy(&input.bytes))?,
                input: input.clone(),
            })
        };
        in_order(inputs, self.author.workers(), ask, |test| {
            tests.push(test);
            ControlFlow::<()>::Continue(())
        })?;
        Ok(tests)
    }

    /// Fails if the reference answers nothing, or crashes on an input that is no larger than one
    /// that it answers. A crash on a larger one, as from `1 << n`, is only a skip.
    pub fn ensure_sound(&self, tests: &[Test], also_answered: &[&Test]) -> Result<()> {
        /// The shortest crashes are the likeliest to be plain mistakes.
        const CRASHES_EXAMINED: usize = 20;
        let answered = tests.iter().filter(|test| test.answer().is_some());
        let answered = answered.chain(also_answered.iter().copied()).collect_vec();
        let mut unanswered = Vec::new();
        for test in tests.iter().sorted_by_key(|test| test.input.bytes.len()) {
            if let Some(Skip::Accident(accident)) = test.skip() {
                unanswered.push(Unanswered { input: &test.input, accident });
            }
        }
        if let Some(first) = unanswered.first()
            && !lock(&self.patience).has_had_an_answer()
        {
            if let Accident::TimedOut(_) = first.accident {
                bail!("{}. Does it read standard input in place of its argument?", first.blame());
            }
            bail!(first.blame());
        }
        for crash in unanswered.iter().filter(|it| it.accident.is_crash()).take(CRASHES_EXAMINED) {
            if answered.iter().any(|test| is_no_larger(&crash.input.bytes, &test.input.bytes)) {
                bail!(crash.blame());
            }
        }
        Ok(())
    }
}

struct Unanswered<'a> {
    input: &'a Input,
    accident: &'a Accident,
}

impl Unanswered<'_> {
    fn blame(&self) -> String {
        let input = quoted(&self.input.bytes);
        let accident = self.accident;
        format!("the reference is at fault, not the program: on the input {input} it {accident}")
    }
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
