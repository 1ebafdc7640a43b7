//! Compares an output with an answer, where the problem has no checker of its own.

use super::verdict::{Fault, Verdict};
use crate::difference::{Difference, Spot};
use crate::rules::sites::{Gap, Knowledge, Site};
use crate::text::words;
use bstr::ByteSlice;
use itertools::Itertools;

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

/// At the first wrong word if there is one, as whitespace further up may have done no harm.
pub fn exact_difference(answer: &[u8], output: &[u8]) -> Option<Difference> {
    let first_byte = Difference::first(answer, output)?;
    let wrong_word = first_wrong_word(answer, output, <[u8]>::eq_ignore_ascii_case)
        .or_else(|| first_wrong_word(answer, output, <[u8]>::eq));
    let is_further_down =
        |it: &Difference| it.expected.line.min(it.actual.line) > first_byte.actual.line;
    Some(wrong_word.map(|word| word.difference).filter(is_further_down).unwrap_or(first_byte))
}

/// Word by word, with numbers within an absolute or relative `tolerance`.
pub fn roughly(answer: &[u8], output: &[u8], site: &Site, tolerance: f64) -> Option<Fault> {
    let WrongWord { expected, actual, difference } =
        first_wrong_word(answer, output, |one, other| is_near(one, other, site, tolerance))?;
    let line = difference.actual.line;
    let short = |word: &[u8]| format!("{:.40}", word.to_str_lossy());
    let (right, given) = (short(expected), short(actual));
    Verdict::WrongAnswer.because(if actual.is_empty() {
        format!(
            "the output ends before {right}, on line {} of the answer.",
            difference.expected.line
        )
    } else if expected.is_empty() {
        format!("line {line} has {given}, which is one word too many.")
    } else if number(expected).is_some() && number(actual).is_some() {
        format!("line {line} has {given}, which is not within {tolerance:e} of {right}.")
    } else {
        format!("line {line} has {given}, not {right}.")
    })
}

pub fn rough_difference(
    answer: &[u8],
    output: &[u8],
    site: &Site,
    tolerance: f64,
) -> Option<Difference> {
    let word = first_wrong_word(answer, output, |one, other| is_near(one, other, site, tolerance));
    Some(word?.difference)
}

fn is_near(expected: &[u8], actual: &[u8], site: &Site, tolerance: f64) -> bool {
    let ignores_case = site.ignores >= Gap::LetterCase;
    if expected == actual || (ignores_case && expected.eq_ignore_ascii_case(actual)) {
        return true;
    }
    let (Some(right), Some(given)) = (number(expected), number(actual)) else { return false };
    (given - right).abs() <= (tolerance + ROUNDING) * right.abs().max(1.0)
}

fn number(word: &[u8]) -> Option<f64> {
    word.to_str().ok()?.parse::<f64>().ok().filter(|number| number.is_finite())
}

/// A word is empty where its text has ended.
struct WrongWord<'a> {
    expected: &'a [u8],
    actual: &'a [u8],
    difference: Difference,
}

fn first_wrong_word<'a>(
    answer: &'a [u8],
    output: &'a [u8],
    matches: impl Fn(&[u8], &[u8]) -> bool,
) -> Option<WrongWord<'a>> {
    let (answer_end, output_end) = (&answer[answer.len()..], &output[output.len()..]);
    let mut pairs =
        words(answer).zip_longest(words(output)).map(|it| it.or(answer_end, output_end));
    let (expected, actual) = pairs.find(|(expected, actual)| !matches(expected, actual))?;
    // Each word is a part of its text, so its address tells where it is.
    let spot =
        |text: &[u8], word: &[u8]| Spot::at(text, word.as_ptr().addr() - text.as_ptr().addr());
    let difference = Difference { expected: spot(answer, expected), actual: spot(output, actual) };
    Some(WrongWord { expected, actual, difference })
}
