//! Holds an output to all that is known of its test.

use super::as_text;
use super::test::{Answer, Test, Witness};
use super::verdict::{Fault, Verdict};
use crate::author::{self, Accident, Author, Request};
use crate::problem::{Checker, Problem};
use crate::rules::sites::{Site, rules_of};
use crate::stop::Stoppable;
use crate::text::{cleaned, quoted};
use anyhow::{Result, anyhow};

const DISAGREEMENT: &str = "two programs disagree, this one and main.rs, on an input that the \
                            reference did not answer. Either may be wrong.";

pub struct Comparer<'a> {
    pub problem: &'a Problem,
    pub author: &'a dyn Author,
    /// The problem's own.
    pub site: Option<&'static Site>,
}

impl<'a> Comparer<'a> {
    pub fn new(problem: &'a Problem, author: &'a dyn Author) -> Result<Self> {
        Ok(Self { problem, author, site: problem.site()? })
    }

    /// Whether an output that passes is known to be right.
    pub fn checks(&self, test: &Test) -> bool {
        test.answer.is_some() || self.problem.needs_no_answer()
    }

    pub fn fault(
        &self,
        test: &Test,
        output: &[u8],
        site: Option<&'static Site>,
    ) -> Stoppable<Option<Fault>> {
        let Some(answer) = &test.answer else {
            return if self.checks(test) { self.ask_checker(test, b"", output) } else { Ok(None) };
        };
        let fault = self.against(test, answer, output, site)?;
        if answer.witness == Witness::MainRs {
            return Ok(fault.and(Verdict::Disagreement.because(DISAGREEMENT)));
        }
        Ok(fault)
    }

    fn against(
        &self,
        test: &Test,
        answer: &Answer,
        output: &[u8],
        site: Option<&'static Site>,
    ) -> Stoppable<Option<Fault>> {
        let rules = rules_of(site);
        let is_exact = answer.is_exactly(output);
        Ok(match self.problem.checker {
            // An answer file is right by definition. Any other answer has to pass the checker.
            Some(Checker::Function(_)) if !is_exact || answer.witness != Witness::File => {
                self.ask_checker(test, &answer.text, output)?
            }
            _ if is_exact => None,
            Some(Checker::Tolerance(error)) => as_text::roughly(&answer.text, output, rules, error),
            _ => as_text::exactly(&answer.text, output, rules, &self.problem.opinions(site)),
        })
    }

    fn ask_checker(&self, test: &Test, answer: &[u8], output: &[u8]) -> Stoppable<Option<Fault>> {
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
