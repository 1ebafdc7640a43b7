//! Holds an output to all that is known of its test.

use super::as_text;
use super::evidence::{Evidence, Proof};
use super::test::{Answer, Test};
use super::verdict::{Fault, Verdict};
use crate::author::{self, Accident, Author, Reply, Request};
use crate::difference::Difference;
use crate::parallel::lock;
use crate::problem::{Checker, Problem};
use crate::rules::sites::Site;
use crate::stop::Stoppable;
use crate::text::{cleaned, quoted};
use anyhow::{Result, anyhow};
use bstr::ByteSlice;
use std::sync::Mutex;
use std::time::Duration;

const DISAGREEMENT: &str = "two programs disagree, this one and main.rs, on an input that the \
                            reference did not answer. Either may be wrong.";

pub struct Comparer<'a> {
    pub problem: &'a Problem,
    pub author: &'a dyn Author,
    /// The problem's own.
    pub site: &'static Site,
    pub record: CheckerRecord,
    evidence: Mutex<Evidence>,
}

/// What the checker made of the answer files.
#[derive(Default)]
pub struct CheckerRecord {
    /// Of the first file that it rejected as an output.
    pub rejection: Option<Rejection>,
    pub accepts_empty_output_for: Option<String>,
    pub has_accepted_a_file: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Rejection {
    pub file: String,
    pub reason: String,
}

impl<'a> Comparer<'a> {
    pub fn new(problem: &'a Problem, author: &'a dyn Author) -> Result<Self> {
        let (record, evidence) = Default::default();
        Ok(Self { problem, author, site: problem.site()?, record, evidence })
    }

    /// Whether an output that passes has been held to an answer, or needs none.
    pub fn checks(&self, test: &Test) -> bool {
        let is_answered = test.answer.is_some() || self.problem.needs_no_answer();
        is_answered && (test.skip.is_none() || !self.checker_is_silent())
    }

    /// Whether there is a checker, and it cannot be believed without a real answer.
    pub fn checker_is_silent(&self) -> bool {
        self.proof() == Proof::Silent
    }

    pub fn proof(&self) -> Proof {
        let evidence = lock(&self.evidence);
        let is_meant_to = self.problem.needs_no_answer() && !evidence.has_rejected_a_right_output;
        if is_meant_to || !self.problem.has_function_to_check() {
            Proof::Proven
        } else {
            evidence.proof()
        }
    }

    /// Its rejection of an answer file, unless it has turned out to want answers in another form.
    pub fn unexplained_rejection(&self) -> Option<&Rejection> {
        let is_explained = lock(&self.evidence).wants_answers_in_another_form();
        if is_explained { None } else { self.record.rejection.as_ref() }
    }

    pub fn fault(
        &self,
        test: &Test,
        output: &[u8],
        site: &'static Site,
    ) -> Stoppable<Option<Fault>> {
        if let (Some(answer), None) = (&test.answer, &test.skip) {
            return self.against(test, answer, output, site);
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

    /// `output` is the program's, and has passed.
    pub fn note_pass(&self, test: &Test, output: &[u8]) -> Stoppable<()> {
        let (Some(answer), None) = (&test.answer, &test.skip) else { return Ok(()) };
        if !self.problem.has_function_to_check()
            || answer.is_file_copied_by(output)
            || test.is_stale()
        {
            return Ok(());
        }
        if self.record.rejection.is_some() {
            match self.ask_checker(test, &answer.text, &answer.text)? {
                Some(_) => lock(&self.evidence).rejected_answers += 1,
                None => lock(&self.evidence).accepted_answers += 1,
            }
        }
        self.note_right_output(test, output)
    }

    /// Learns whether the checker accepts it with no answer at hand, as it should.
    pub fn note_right_output(&self, test: &Test, output: &[u8]) -> Stoppable<()> {
        if !lock(&self.evidence).has_rejected_a_right_output {
            match self.ask_checker_alone(test, output)? {
                Some(_) => lock(&self.evidence).has_rejected_a_right_output = true,
                None => lock(&self.evidence).add_pass(&test.input.bytes, output),
            }
        }
        Ok(())
    }

    /// Whether `output` would be right without some of its lines.
    pub fn has_only_extra_lines(&self, test: &Test, output: &[u8]) -> bool {
        let Some(answer) = &test.answer else { return false };
        let tolerance = match self.problem.checker {
            Some(Checker::Tolerance(error)) => Some(error),
            _ => None,
        };
        let are_alike = |right: &[u8], given: &[u8]| match tolerance {
            Some(error) => as_text::roughly(right, given, self.site, error).is_none(),
            None => right.trim() == given.trim(),
        };
        let mut lines = output.lines();
        let has_all = answer.text.lines().all(|right| lines.any(|given| are_alike(right, given)));
        has_all && output.lines().count() > answer.text.lines().count()
    }

    /// Where a failed output leaves its answer.
    pub fn difference(&self, test: &Test, output: &[u8], site: &Site) -> Option<Difference> {
        let answer = &test.answer.as_ref()?.text;
        match self.problem.checker {
            Some(Checker::Tolerance(error)) => {
                as_text::rough_difference(answer, output, site, error)
            }
            _ => as_text::exact_difference(answer, output),
        }
    }

    /// Under a tolerance, how plain to see the error of `output` is. The higher, the plainer.
    pub fn size_of_error(&self, test: &Test, output: &[u8]) -> usize {
        const LEVELS: [f64; 4] = [1e-8, 1e-6, 1e-4, 1e-2];
        let (Some(Checker::Tolerance(_)), Some(answer)) = (self.problem.checker, &test.answer)
        else {
            return 0;
        };
        let is_past =
            |level: &&f64| as_text::roughly(&answer.text, output, self.site, **level).is_some();
        LEVELS.iter().take_while(is_past).count()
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
        let objection = match self.call_checker(test, answer, output, author::TIME_LIMIT)? {
            Ok(mut reply) => reply.pop(),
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

    /// A checker that hangs or exits on an empty output has not accepted it, and that is no error.
    pub fn accepts_empty_output(&self, test: &Test, answer: &[u8]) -> Stoppable<bool> {
        const LIMIT: Duration = Duration::from_millis(500);
        Ok(self.problem.has_function_to_check()
            && self.call_checker(test, answer, b"", LIMIT)?.is_ok_and(|it| it.is_empty()))
    }

    fn call_checker(
        &self,
        test: &Test,
        answer: &[u8],
        output: &[u8],
        limit: Duration,
    ) -> Stoppable<Result<Reply, Accident>> {
        let input = cleaned(&test.input.bytes);
        let texts = [&*input, &String::from_utf8_lossy(answer), &String::from_utf8_lossy(output)];
        Ok(self.author.call(Request::Check, &texts, limit)?.result)
    }
}
