//! Where an output leaves its answer, and how to show that.

use crate::text::quoted_part;
use bstr::ByteSlice;
use std::iter::zip;

/// A place in a text. Lines and columns count from 1.
pub struct Spot {
    pub line: usize,
    column: usize,
    /// With its ending. It is empty at the end of the text.
    whole_line: Vec<u8>,
    line_count: usize,
}

pub struct Difference {
    pub expected: Spot,
    pub actual: Spot,
}

impl Spot {
    pub fn at(text: &[u8], offset: usize) -> Self {
        let start = text[..offset].rfind_byte(b'\n').map_or(0, |newline| newline + 1);
        Self {
            line: text[..start].lines().count() + 1,
            column: offset - start + 1,
            whole_line: text[start..].lines_with_terminator().next().unwrap_or_default().into(),
            line_count: text.lines().count(),
        }
    }

    /// The line around this place, quoted so that whitespace shows.
    pub fn quoted(&self) -> String {
        const CONTEXT: usize = 40;
        if self.whole_line.is_empty() {
            return "the end of the output".into();
        }
        let at = self.column - 1;
        quoted_part(&self.whole_line, at.saturating_sub(CONTEXT)..at + CONTEXT)
    }
}

impl Difference {
    /// At the first byte that differs.
    pub fn first(answer: &[u8], output: &[u8]) -> Option<Self> {
        if answer == output {
            return None;
        }
        let same = zip(answer, output).take_while(|(left, right)| left == right).count();
        Some(Self { expected: Spot::at(answer, same), actual: Spot::at(output, same) })
    }

    pub fn place(&self) -> String {
        let mut place = format!("line {}, column {}", self.actual.line, self.actual.column);
        if self.expected.line != self.actual.line {
            place += &format!(" (line {} of the expected answer)", self.expected.line);
        }
        place
    }

    pub fn report(&self) -> String {
        let (place, remark) = (self.place(), self.remark());
        let (expected, actual) = (self.expected.quoted(), self.actual.quoted());
        format!(
            "First difference at {place}:\n    expected {expected}\n    actual   {actual}{remark}"
        )
    }

    /// For a difference that does not show in the two texts.
    fn remark(&self) -> &'static str {
        let Self { expected, actual } = self;
        if actual.whole_line == b"\n" && expected.line_count < actual.line_count {
            "\nThe output has an extra blank line there."
        } else if expected.whole_line == b"\n" && expected.line_count > actual.line_count {
            "\nThe output lacks a blank line there."
        } else if expected.whole_line.strip_suffix(b"\n") == Some(&actual.whole_line) {
            "\nThe output lacks its final newline."
        } else {
            ""
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_line_is_quoted_for_40_bytes_around_the_difference() {
        let half = "a".repeat(50);
        let [answer, output] = ["b", "c"].map(|middle| format!("x\n{half}{middle}{half}\n"));
        let difference = Difference::first(answer.as_bytes(), output.as_bytes()).unwrap();
        assert_eq!(difference.place(), "line 2, column 51");
        let expected = format!("...\"{}b{}\"...", &half[..40], &half[..39]);
        assert_eq!(difference.expected.quoted(), expected);
    }
}
