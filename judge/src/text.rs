//! Cleaning, quoting and comparing pieces of text.

use itertools::Itertools;
use regex_lite::Regex;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::ops::Range;

pub const LINES_SHOWN: usize = 25;
const COLUMNS_SHOWN: usize = 120;

/// The text without what editors add: UTF-16, a byte-order mark, CRLF, Ctrl-Z, a missing newline.
pub fn cleaned(bytes: &[u8]) -> String {
    let (decoded, ..) = encoding_rs::UTF_8.decode(bytes);
    let mut text = decoded.trim_end_matches('\x1a').to_string();
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n");
    }
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    text
}

/// Compiles one of this crate's own patterns.
pub fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is a valid one")
}

/// The same on every run, so it can name a file.
pub fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

pub fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

pub fn last_lines(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).lines().tail(LINES_SHOWN).join("\n")
}

/// An empty line, a title, and the start of `bytes`, indented.
pub fn block(title: &str, bytes: &[u8]) -> String {
    let mut block = format!("\n{title}:{}", if bytes.is_empty() { " nothing" } else { "" });
    let text = String::from_utf8_lossy(bytes).replace('\u{feff}', "[byte-order mark]");
    let mut lines = text.lines();
    let printable = |letter: char| if letter.is_control() && letter != '\t' { '?' } else { letter };
    for line in lines.by_ref().take(LINES_SHOWN) {
        let start: String = line.chars().take(COLUMNS_SHOWN).map(printable).collect();
        let dots = if line.chars().nth(COLUMNS_SHOWN).is_some() { "..." } else { "" };
        block += &format!("\n    {start}{dots}");
    }
    if let more @ 1.. = lines.count() {
        block += &format!("\n    ... and {more} more");
    }
    block
}

/// The start of a text, on one line.
pub fn quoted(bytes: &[u8]) -> String {
    quoted_part(bytes, 0..60)
}

fn quoted_part(bytes: &[u8], Range { start, end }: Range<usize>) -> String {
    let dots = |is_cut: bool| if is_cut { "..." } else { "" };
    let part = bytes[start..bytes.len().min(end)].escape_ascii();
    format!("{}\"{part}\"{}", dots(start > 0), dots(end < bytes.len()))
}

/// The first line that differs, with both sides quoted so that whitespace shows.
pub struct Difference {
    pub place: String,
    pub expected: String,
    pub actual: String,
    /// For a difference that does not show in the two texts.
    remark: &'static str,
}

pub fn first_difference(answer: &[u8], output: &[u8]) -> Option<Difference> {
    const CONTEXT: usize = 40;
    let lines = |text| <[u8]>::split_inclusive(text, |&byte| byte == b'\n');
    let mut pairs = lines(answer).zip_longest(lines(output)).map(|pair| pair.or_default());
    let (index, (expected, actual)) = pairs.find_position(|(left, right)| left != right)?;
    let same = expected.iter().zip(actual).take_while(|(left, right)| left == right).count();
    let quote = |line: &[u8]| match line {
        [] => "the end of the output".into(),
        _ => quoted_part(line, same.saturating_sub(CONTEXT)..same + CONTEXT),
    };
    let place = format!("line {}, column {}", index + 1, same + 1);
    let remark = if actual == b"\n" && lines(answer).count() < lines(output).count() {
        "\nThe output has an extra blank line there."
    } else if expected == b"\n" && lines(answer).count() > lines(output).count() {
        "\nThe output lacks a blank line there."
    } else if expected.strip_suffix(b"\n") == Some(actual) {
        "\nThe output lacks its final newline."
    } else {
        ""
    };
    Some(Difference { place, expected: quote(expected), actual: quote(actual), remark })
}

impl Difference {
    pub fn report(&self) -> String {
        let Self { place, expected, actual, remark } = self;
        format!(
            "First difference at {place}:\n    expected {expected}\n    actual   {actual}{remark}"
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_line_is_quoted_for_40_bytes_around_the_difference() {
        let half = "a".repeat(50);
        let [answer, output] = ["b", "c"].map(|middle| format!("x\n{half}{middle}{half}\n"));
        let difference = first_difference(answer.as_bytes(), output.as_bytes()).unwrap();
        assert_eq!(difference.place, "line 2, column 51");
        let expected = format!("...\"{}b{}\"...", &half[..40], &half[..39]);
        assert_eq!(difference.expected, expected);
    }
}
