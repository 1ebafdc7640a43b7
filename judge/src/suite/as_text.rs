//! Compares an output with an answer, where the problem has no checker of its own.

use super::verdict::{Fault, Verdict};
use crate::rules::sites::{Gap, Knowledge, Site};
use crate::text::words;
use bstr::ByteSlice;
use itertools::{EitherOrBoth, Itertools};

/// Floats are inexact, so an error of exactly the tolerance can come out a little above it.
const ROUNDING: f64 = 1e-15;

/// `opinions` are the sites to say of whether they would accept an untidy output.
pub fn exactly(answer: &[u8], output: &[u8], site: &Site, opinions: &[&Site]) -> Option<Fault> {
    let gap = gap_between(answer, output, site);
    let difference = match gap {
        _ if gap <= site.ignores => return None,
        Gap::Words => return Verdict::WrongAnswer.because("wrong answer."),
        Gap::LetterCase if answer.eq_ignore_ascii_case(output) => "only letter case differs",
        Gap::LetterCase => "only letter case and whitespace differ",
        _ => "only whitespace differs",
    };
    let opinion = |site: &&Site| {
        let view = match site.comparison {
            _ if gap_between(answer, output, site) <= site.ignores => "would accept",
            Knowledge::All => "would reject",
            Knowledge::NeedsFinalNewline if !output.ends_with(b"\n") => "would reject",
            _ => "may reject",
        };
        format!("{} {view} it", site.name)
    };
    let mut reason = format!("{difference}.");
    if !opinions.is_empty() {
        reason += &format!(" {}.", opinions.iter().map(opinion).join("; "));
    }
    let verdict =
        if gap <= site.calls_untidy { Verdict::Presentation } else { Verdict::WrongAnswer };
    verdict.because(reason)
}

fn gap_between<'a>(answer: &'a [u8], output: &'a [u8], site: &Site) -> Gap {
    let is_padding = |it: char| it == '\n' || site.line_padding.contains(it);
    let trimmed = |text: &'a [u8]| text.trim_end_with(is_padding);
    let lines = |text| trimmed(text).split(|&byte| byte == b'\n').map(trimmed);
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

/// Word by word, with numbers within an absolute or relative `tolerance`.
pub fn roughly(answer: &[u8], output: &[u8], site: &Site, tolerance: f64) -> Option<Fault> {
    let answer = String::from_utf8_lossy(answer);
    let output = String::from_utf8_lossy(output);
    let pairs = answer.split_whitespace().zip_longest(output.split_whitespace());
    (1..).zip(pairs).find_map(|(number, pair)| {
        Verdict::WrongAnswer.because(match pair {
            EitherOrBoth::Left(expected) => {
                format!("the output ends before word {number}, {expected:.40}.")
            }
            EitherOrBoth::Right(actual) => format!("word {number}, {actual:.40}, is one too many."),
            EitherOrBoth::Both(expected, actual) => {
                let mismatch = mismatch(expected, actual, site, tolerance)?;
                format!("word {number} is {actual:.40}, {mismatch} {expected:.40}.")
            }
        })
    })
}

/// The words to put between the two, if they do not match.
fn mismatch(expected: &str, actual: &str, site: &Site, tolerance: f64) -> Option<String> {
    let ignores_case = site.ignores >= Gap::LetterCase;
    if expected == actual || (ignores_case && expected.eq_ignore_ascii_case(actual)) {
        return None;
    }
    let number = |word: &str| word.parse::<f64>().ok().filter(|number| number.is_finite());
    let (Some(right), Some(given)) = (number(expected), number(actual)) else {
        return Some("not".into());
    };
    let is_near = (given - right).abs() <= (tolerance + ROUNDING) * right.abs().max(1.0);
    (!is_near).then(|| format!("which is not within {tolerance:e} of"))
}
