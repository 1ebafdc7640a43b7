//! Compares a run with the answer.

use crate::program::{Ending, Run};
use itertools::Itertools;

#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    Accepted,
    Presentation,
    WrongAnswer,
    RuntimeError,
    TimeLimit,
}

impl Verdict {
    pub fn of(run: &Run, answer: &[u8]) -> Self {
        match run.ending {
            Ending::TimedOut => Self::TimeLimit,
            Ending::Flooded => Self::WrongAnswer,
            Ending::Exited(status) if !status.success() => Self::RuntimeError,
            _ if run.stdout == answer => Self::Accepted,
            _ if words(&run.stdout).flatten().eq(words(answer).flatten()) => Self::Presentation,
            _ => Self::WrongAnswer,
        }
    }

    pub fn code(self) -> &'static str {
        match self {
            Self::Accepted => "AC",
            Self::Presentation => "PE",
            Self::WrongAnswer => "WA",
            Self::RuntimeError => "RE",
            Self::TimeLimit => "TLE",
        }
    }
}

fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

/// Which judges reject an output that differs from the answer in whitespace alone.
pub fn who_minds(answer: &[u8], output: &[u8]) -> &'static str {
    fn trimmed_lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
        text.trim_ascii_end().split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end)
    }
    if trimmed_lines(answer).eq(trimmed_lines(output)) {
        "Kattis and Luogu ignore it at the end of a line or of the output; UVa may mind."
    } else if words(answer).eq(words(output)) {
        "Kattis ignores it; Luogu, UVa and POJ mind."
    } else {
        "It joins or splits words, so every judge minds, Kattis too."
    }
}

/// Names the first line that differs and quotes both sides, so that whitespace shows.
pub fn first_difference(answer: &[u8], output: &[u8]) -> Option<String> {
    const CONTEXT: usize = 40;
    let lines = |text| <[u8]>::split_inclusive(text, |&byte| byte == b'\n');
    let (index, pair) = (lines(answer).zip_longest(lines(output)))
        .find_position(|pair| (*pair).both().is_none_or(|(left, right)| left != right))?;
    let (expected, actual): (&[u8], &[u8]) = pair.or_default();
    let column: usize =
        expected.iter().zip(actual).take_while(|(left, right)| left == right).count();
    let quote = |line: &[u8]| -> String {
        let (start, end) = (column.saturating_sub(CONTEXT), line.len().min(column + CONTEXT));
        let dots = |is_cut: bool| if is_cut { "..." } else { "" };
        match line {
            [] => "the end of the output".into(),
            _ => format!(
                "{}\"{}\"{}",
                dots(start > 0),
                line[start..end].escape_ascii(),
                dots(end < line.len())
            ),
        }
    };
    let (line, column, expected, actual) = (index + 1, column + 1, quote(expected), quote(actual));
    Some(format!(
        "First difference at line {line}, column {column}:\n    expected {expected}\n    actual   {actual}"
    ))
}
