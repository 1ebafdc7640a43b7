//! Pieces that several parts of a report use.

use crate::files::as_typed;
use crate::suite::test::Origin;
use crate::text::{Difference, LINES_SHOWN};

const COLUMNS_SHOWN: usize = 120;

/// An empty line, a title, and the start of `bytes`, indented.
pub fn block(title: &str, bytes: &[u8]) -> String {
    let mut block = format!("\n{title}:{}", if bytes.is_empty() { " nothing" } else { "" });
    let text = String::from_utf8_lossy(bytes);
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

pub fn name_of(origin: &Origin) -> String {
    match origin {
        Origin::File(path) => as_typed(path),
        _ => "a generated input".into(),
    }
}

/// One side of a [`Difference`].
pub fn side(line: &Option<String>) -> &str {
    line.as_deref().unwrap_or("the end of the output")
}

pub fn place(difference: &Difference) -> String {
    format!("line {}, column {}", difference.line, difference.column)
}
