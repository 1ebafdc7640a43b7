//! Cleaning and quoting pieces of text.

use bstr::ByteSlice;
use itertools::Itertools;
use regex_lite::Regex;
use siphasher::sip::SipHasher13;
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

/// These values are stored in `failures/`, so the algorithm can never change.
pub fn hash(bytes: &[u8]) -> u64 {
    SipHasher13::new().hash(bytes)
}

/// One hash of several numbers.
pub fn hash_numbers(numbers: &[u64]) -> u64 {
    hash(&numbers.iter().flat_map(|number| number.to_le_bytes()).collect_vec())
}

pub fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

pub fn last_lines(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).lines().tail(LINES_SHOWN).join("\n")
}

/// Reports quote what programs print, and an escape in that must not reach the terminal.
pub fn printable(text: &str) -> String {
    let is_unprintable = |letter: char| letter.is_control() && !matches!(letter, '\t' | '\n');
    text.replace("\r\n", "\n").replace(is_unprintable, "?")
}

/// An empty line, a title, and the start of `bytes`, indented.
pub fn block(title: &str, bytes: &[u8]) -> String {
    let mut block = format!("\n{title}:{}", if bytes.is_empty() { " nothing" } else { "" });
    let text = String::from_utf8_lossy(bytes).replace('\u{feff}', "[byte-order mark]");
    let mut lines = text.lines();
    for line in lines.by_ref().take(LINES_SHOWN) {
        let start: String = line.chars().take(COLUMNS_SHOWN).collect();
        let dots = if line.chars().nth(COLUMNS_SHOWN).is_some() { "..." } else { "" };
        block += &format!("\n    {}{dots}", printable(&start));
    }
    if let more @ 1.. = lines.count() {
        block += &format!("\n    ... and {more} more");
    }
    block
}

/// As [`block`], but it starts further down if that is needed to show this line, counted from 1.
pub fn block_around(title: &str, bytes: &[u8], line: usize) -> String {
    const LINES_BEFORE: usize = 5;
    if line + LINES_BEFORE <= LINES_SHOWN || bytes.lines().nth(LINES_SHOWN).is_none() {
        return block(title, bytes);
    }
    let first = line - LINES_BEFORE;
    let start: usize = bytes.lines_with_terminator().take(first - 1).map(<[u8]>::len).sum();
    block(&format!("{title}, from line {first}"), &bytes[start..])
}

/// The start of a text, on one line.
pub fn quoted(bytes: &[u8]) -> String {
    quoted_part(bytes, 0..60)
}

pub fn quoted_part(bytes: &[u8], Range { start, end }: Range<usize>) -> String {
    let dots = |is_cut: bool| if is_cut { "..." } else { "" };
    let part = bytes[start..bytes.len().min(end)].escape_ascii();
    format!("{}\"{part}\"{}", dots(start > 0), dots(end < bytes.len()))
}
