//! Compares an output with what is expected.

use super::verdict::{Fault, Mismatch, Untidy};
use crate::author::{self, Accident, Author, Request};
use crate::problem::Checker;
use crate::rules::sites::{Gap, Rules};
use crate::stop::{NEVER, Stoppable};
use crate::suite::test::{Answer, Expected, Test, Witness};
use crate::text::{cleaned, quoted, words};
use anyhow::anyhow;
use itertools::{EitherOrBoth, Itertools};

/// Floats are inexact, so an error of exactly the tolerance can come out a little above it.
const ROUNDING: f64 = 1e-15;

#[derive(Clone, Copy)]
pub struct Comparer<'a> {
    pub checker: Option<Checker>,
    /// Calls the checker, if that is a function.
    pub author: &'a dyn Author,
    pub rules: &'static Rules,
}

impl Comparer<'_> {
    pub fn fault(&self, test: &Test, output: &[u8]) -> Stoppable<Option<Fault>> {
        let answer = match &test.expected {
            Expected::Unknown(_) => return Ok(None),
            Expected::UpToChecker => return self.ask_checker(test, b"", output),
            Expected::Answer(answer) => answer,
        };
        let fault = self.against(test, answer, output)?;
        Ok(match answer.witness {
            Witness::MainRs(_) => fault.map(|_| Fault::DisagreesWithMainRs),
            _ => fault,
        })
    }

    fn against(&self, test: &Test, answer: &Answer, output: &[u8]) -> Stoppable<Option<Fault>> {
        // A saved answer is right by definition. Any other still has to pass the checker.
        let is_saved = matches!(answer.witness, Witness::File | Witness::DisputedFile);
        let has_function = matches!(self.checker, Some(Checker::Function(_)));
        if answer.is_exactly(output) && (is_saved || !has_function) {
            return Ok(None);
        }
        match self.checker {
            None => Ok(self.as_text(&answer.text, output)),
            Some(Checker::Tolerance(error)) => Ok(self.as_numbers(error, &answer.text, output)),
            Some(Checker::Function(_)) => self.ask_checker(test, &answer.text, output),
        }
    }

    fn as_text(&self, answer: &[u8], output: &[u8]) -> Option<Fault> {
        let gap = gap_between(answer, output);
        if gap <= self.rules.ignores {
            return None;
        }
        if gap == Gap::Words {
            return Some(Fault::OtherWords);
        }
        Some(Fault::Untidy(Untidy {
            gap,
            has_other_spacing: !answer.eq_ignore_ascii_case(output),
            has_final_newline: output.ends_with(b"\n"),
            is_presentation: gap <= self.rules.calls_untidy,
        }))
    }

    fn as_numbers(&self, tolerance: f64, answer: &[u8], output: &[u8]) -> Option<Fault> {
        let answer = String::from_utf8_lossy(answer);
        let output = String::from_utf8_lossy(output);
        let pairs = answer.split_whitespace().zip_longest(output.split_whitespace());
        (1..).zip(pairs).find_map(|(number, pair)| {
            let mismatch = match pair {
                EitherOrBoth::Left(expected) => Mismatch::Missing { expected: expected.into() },
                EitherOrBoth::Right(actual) => Mismatch::Extra { actual: actual.into() },
                EitherOrBoth::Both(expected, actual) => {
                    self.mismatch(tolerance, expected, actual)?
                }
            };
            Some(Fault::Word { number, mismatch })
        })
    }

    fn mismatch(&self, tolerance: f64, expected: &str, actual: &str) -> Option<Mismatch> {
        let ignores_case = self.rules.ignores >= Gap::LetterCase;
        if expected == actual || (ignores_case && expected.eq_ignore_ascii_case(actual)) {
            return None;
        }
        let number = |word: &str| word.parse::<f64>().ok().filter(|number| number.is_finite());
        let (Some(right), Some(given)) = (number(expected), number(actual)) else {
            return Some(Mismatch::Other { expected: expected.into(), actual: actual.into() });
        };
        if (given - right).abs() <= (tolerance + ROUNDING) * right.abs().max(1.0) {
            return None;
        }
        Some(Mismatch::TooFar { expected: expected.into(), actual: actual.into(), tolerance })
    }

    fn ask_checker(&self, test: &Test, answer: &[u8], output: &[u8]) -> Stoppable<Option<Fault>> {
        let input = cleaned(&test.input.bytes);
        let texts = [&*input, &String::from_utf8_lossy(answer), &String::from_utf8_lossy(output)];
        match self.author.call(Request::Check, &texts, author::TIME_LIMIT, NEVER)?.result {
            Ok(mut reply) => Ok(reply.texts.pop().map(Fault::Rejected)),
            // A checker may unwrap what it parses, and so panic on a malformed output.
            Err(panic @ Accident::Panicked(_)) => Ok(Some(Fault::CheckerPanicked(panic))),
            Err(accident) => {
                let input = quoted(&test.input.bytes);
                Err(anyhow!("the checker, on the input {input}, {accident}").into())
            }
        }
    }
}

fn gap_between(answer: &[u8], output: &[u8]) -> Gap {
    fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
        text.trim_ascii_end().split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end)
    }
    let lower_case_words = |text| words(text).map(<[u8]>::to_ascii_lowercase);
    if lines(answer).eq(lines(output)) {
        Gap::LineEnds
    } else if words(answer).eq(words(output)) {
        Gap::Spacing
    } else if lower_case_words(answer).eq(lower_case_words(output)) {
        Gap::LetterCase
    } else {
        Gap::Words
    }
}
