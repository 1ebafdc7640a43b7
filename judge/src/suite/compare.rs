//! Holds an output to all that is known of its test.

use super::as_text;
use super::test::{Answer, Test};
use super::verdict::{Fault, Verdict};
use crate::author::{self, Accident, Author, Request};
use crate::parallel::lock;
use crate::problem::{Checker, Problem};
use crate::rules::sites::Site;
use crate::stop::Stoppable;
use crate::text::{cleaned, quoted};
use anyhow::{Result, anyhow};
use std::sync::Mutex;

const DISAGREEMENT: &str = "two programs disagree, this one and main.rs, on an input that the \
                            reference did not answer. Either may be wrong.";

pub struct Comparer<'a> {
    pub problem: &'a Problem,
    pub author: &'a dyn Author,
    /// The problem's own.
    pub site: &'static Site,
    /// A checker may want an answer in another form than an output's. So this tells whether it has
    /// accepted every right output when given no real answer. It is `None` until one is tried.
    has_worked_alone: Mutex<Option<bool>>,
}

impl<'a> Comparer<'a> {
    pub fn new(problem: &'a Problem, author: &'a dyn Author) -> Result<Self> {
        Ok(Self { problem, author, site: problem.site()?, has_worked_alone: Mutex::default() })
    }

    /// Whether an output that passes has been held to an answer, or needs none.
    pub fn checks(&self, test: &Test) -> bool {
        let is_answered = test.answer.is_some() || self.problem.needs_no_answer();
        is_answered && (test.skip.is_none() || !self.checker_is_silent())
    }

    /// Whether there is a checker, and it cannot be believed without a real answer.
    pub fn checker_is_silent(&self) -> bool {
        let works_alone = lock(&self.has_worked_alone).unwrap_or(self.problem.needs_no_answer());
        self.problem.has_function_to_check() && !works_alone
    }

    pub fn fault(
        &self,
        test: &Test,
        output: &[u8],
        site: &'static Site,
    ) -> Stoppable<Option<Fault>> {
        if let (Some(answer), None) = (&test.answer, &test.skip) {
            let fault = self.against(test, answer, output, site)?;
            // A copy of an answer file passes unasked, and so shows nothing of the checker.
            if fault.is_none() && !answer.is_file_copied_by(output) {
                self.learn_from_right_output(test, output)?;
            }
            return Ok(fault);
        }
        if self.checker_is_silent() {
            return Ok(None);
        }
        let objection = self.ask_checker_alone(test, output)?;
        if objection.is_some() {
            return Ok(objection);
        }
        let Some(by_main_rs) = &test.answer else { return Ok(None) };
        Ok(match self.against(test, by_main_rs, output, site)? {
            Some(Fault { verdict: Verdict::WrongAnswer, reason })
                if self.problem.checker.is_some() =>
            {
                Verdict::Disagreement.because(format!("{DISAGREEMENT} Against main.rs: {reason}"))
            }
            Some(Fault { verdict: Verdict::WrongAnswer, .. }) => {
                Verdict::Disagreement.because(DISAGREEMENT)
            }
            lesser => lesser,
        })
    }

    pub fn learn_from_right_output(&self, test: &Test, output: &[u8]) -> Stoppable<()> {
        let has_passed = self.ask_checker_alone(test, output)?.is_none();
        *lock(&self.has_worked_alone).get_or_insert(true) &= has_passed;
        Ok(())
    }

    /// With no answer at hand, the checker is given the output as the answer too, since a right
    /// output is a right answer. Under `.inputs` it expects an empty answer, and gets that.
    fn ask_checker_alone(&self, test: &Test, output: &[u8]) -> Stoppable<Option<Fault>> {
        self.ask_checker(test, if self.problem.needs_no_answer() { b"" } else { output }, output)
    }

    /// Whether two answers to a test come to the same.
    pub fn agree(&self, test: &Test, one: &Answer, other: &Answer) -> Stoppable<bool> {
        Ok(one.text == other.text || self.against(test, one, &other.text, self.site)?.is_none())
    }

    fn against(
        &self,
        test: &Test,
        answer: &Answer,
        output: &[u8],
        site: &'static Site,
    ) -> Stoppable<Option<Fault>> {
        Ok(match self.problem.checker {
            // An answer file is right by definition. Any other answer has to pass the checker.
            Some(Checker::Function(_)) if !answer.is_file_copied_by(output) => {
                self.ask_checker(test, &answer.text, output)?
            }
            _ if answer.is_exactly(output) => None,
            Some(Checker::Tolerance(error)) => as_text::roughly(&answer.text, output, site, error),
            _ => as_text::exactly(&answer.text, output, site, &self.problem.opinions(site)),
        })
    }

    pub fn ask_checker(
        &self,
        test: &Test,
        answer: &[u8],
        output: &[u8],
    ) -> Stoppable<Option<Fault>> {
        if !self.problem.has_function_to_check() {
            return Ok(None);
        }
        let input = cleaned(&test.input.bytes);
        let texts = [&*input, &String::from_utf8_lossy(answer), &String::from_utf8_lossy(output)];
        let objection = match self.author.call(Request::Check, &texts, author::TIME_LIMIT)?.result {
            Ok(mut reply) => reply.texts.pop(),
            // A checker may unwrap what it parses, and so panic on a malformed output.
            Err(Accident::Panicked(panic)) => {
                Some(format!("is the output malformed? On it the checker {panic}"))
            }
            Err(accident) => {
                let input = quoted(&test.input.bytes);
                return Err(anyhow!("the checker, on the input {input}, {accident}").into());
            }
        };
        Ok(objection.and_then(|reason| Verdict::WrongAnswer.because(reason)))
    }
}
