//! Compares an output with the answer.

use super::judges::Judge;
use crate::problem::Problem;
use crate::problem::guard::{Panicked, guarded};
use crate::problem::saved::{Origin, Pair, cleaned};
use anyhow::Result;
use itertools::{EitherOrBoth, Itertools};

#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    Accepted,
    Presentation,
    WrongAnswer,
    RuntimeError,
    TimeLimit,
    MemoryLimit,
    CompileError,
}

impl Verdict {
    pub fn code(self) -> &'static str {
        match self {
            Self::Accepted => "AC",
            Self::Presentation => "PE",
            Self::WrongAnswer => "WA",
            Self::RuntimeError => "RE",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::CompileError => "CE",
        }
    }

    pub fn status(self) -> u8 {
        u8::from(self != Self::Accepted)
    }

    pub fn because(self, reason: impl Into<String>) -> Judgement {
        Judgement { verdict: self, reason: reason.into() }
    }
}

#[derive(Clone, PartialEq)]
pub struct Judgement {
    pub verdict: Verdict,
    pub reason: String,
}

/// How far an output is from the answer.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Gap {
    None,
    /// Whitespace at the end of a line or of the output.
    LineEnds,
    Spacing,
    LetterCase,
    Words,
}

impl Gap {
    fn between(answer: &[u8], output: &[u8]) -> Self {
        fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
            text.trim_ascii_end().split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end)
        }
        fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
            text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
        }
        if answer == output {
            Self::None
        } else if lines(answer).eq(lines(output)) {
            Self::LineEnds
        } else if words(answer).eq(words(output)) {
            Self::Spacing
        } else if words(&answer.to_ascii_lowercase()).eq(words(&output.to_ascii_lowercase())) {
            Self::LetterCase
        } else {
            Self::Words
        }
    }
}

/// For a problem whose answer is not one fixed text.
#[derive(Clone, Copy)]
pub enum Checker {
    Tolerance(f64),
    Function(fn(&str, &str, &str) -> Result<(), String>),
}

pub fn compare(problem: &Problem, judge: &Judge, pair: &Pair, output: &[u8]) -> Result<Judgement> {
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let checked = match problem.checker {
        _ if pair.origin == Origin::Nowhere => Ok(()),
        _ if pair.path().is_some() && pair.is_answer(output) => Ok(()),
        None => return Ok(compare_text(problem, judge, &pair.answer, output)),
        Some(Checker::Tolerance(error)) => {
            compare_numbers(error, &text(&pair.answer), &text(output))
        }
        Some(Checker::Function(check)) => {
            let (input, answer, output) = (cleaned(&pair.input), text(&pair.answer), text(output));
            // A checker may unwrap what it parses, and so panic on a malformed output.
            match guarded("the checker", move || check(&input, &answer, &output)) {
                Err(error) if error.is::<Panicked>() => {
                    Err(format!("is the output malformed? On it {error}"))
                }
                other => other?,
            }
        }
    };
    Ok(checked
        .map_or_else(|why| Verdict::WrongAnswer.because(why), |()| Verdict::Accepted.because("")))
}

fn compare_text(problem: &Problem, judge: &Judge, answer: &[u8], output: &[u8]) -> Judgement {
    let gap = Gap::between(answer, output);
    let difference = match gap {
        _ if gap <= judge.ignores => return Verdict::Accepted.because(""),
        Gap::Words => return Verdict::WrongAnswer.because("wrong answer."),
        Gap::LetterCase if answer.eq_ignore_ascii_case(output) => "only letter case differs.",
        Gap::LetterCase => "only letter case and whitespace differ.",
        _ => "only whitespace differs.",
    };
    let opinion = |host: &Judge| match host.name {
        name if gap <= host.ignores => format!("{name} would accept it"),
        name if host.comparison_is_known || !output.ends_with(b"\n") => {
            format!("{name} would reject it")
        }
        name => format!("{name} may reject it"),
    };
    let opinions = match judge.id {
        "" => Judge::hosting(problem.hosts).map(opinion).join("; "),
        _ => opinion(judge),
    };
    let verdict =
        if gap <= judge.calls_untidy { Verdict::Presentation } else { Verdict::WrongAnswer };
    verdict.because(format!("{difference} {opinions}."))
}

fn compare_numbers(error: f64, answer: &str, output: &str) -> Result<(), String> {
    for (place, words) in
        (1..).zip(answer.split_whitespace().zip_longest(output.split_whitespace()))
    {
        let (expected, actual) = match words {
            EitherOrBoth::Both(expected, actual) => (expected, actual),
            EitherOrBoth::Left(word) => {
                return Err(format!("the output ends before word {place}, {word:.40}."));
            }
            EitherOrBoth::Right(word) => {
                return Err(format!("word {place}, {word:.40}, is one too many."));
            }
        };
        let wrong = |how: &str| Err(format!("word {place} is {actual:.40}, {how} {expected:.40}."));
        match (expected.parse::<f64>(), actual.parse::<f64>()) {
            _ if expected == actual => {}
            (Ok(right), Ok(given)) if right.is_finite() && given.is_finite() => {
                if (given - right).abs() > error * right.abs().max(1.0) {
                    return wrong(&format!("which is not within {error:e} of"));
                }
            }
            _ => return wrong("not"),
        }
    }
    Ok(())
}
