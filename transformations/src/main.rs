//! Transformations (USACO Training). Paste this whole file into Luogu, which has the statement:
//! <https://www.luogu.com.cn/problem/P1205>
//! The plain solution is `examples/reference.rs`; read that first.
//!
//! Print the lowest number that turns one N x N pattern into another:
//!
//! ```text
//! 1, 2, 3   turn it 90, 180 or 270 degrees clockwise
//! 4         mirror it, left to right
//! 5         mirror it, and then do 1, 2 or 3
//! 6         leave it unchanged
//! 7         none of these fits
//! ```
//!
//! **A square has eight symmetries, and each is three yes-or-no choices:** transpose it, reverse
//! the order of its rows, reverse each row. To transpose is to swap rows with columns, so that the
//! first column becomes the first row. A quarter turn clockwise is the first choice and the last:
//!
//! ```text
//! a b   transpose   a c   reverse each row   c a
//! c d      ->       b d          ->          d b
//! ```
//!
//! `SYMMETRIES` lists all eight by number, so the first that fits is the answer. "No change" is
//! number 6 and so comes last: an unchanged pattern that also fits a half turn answers 2.
//! The pattern is never modified, so one try cannot spoil the next.
//!
//! Time and memory: O(N^2). Limit: N to 10,000.

use common::console::Console;
use common::grid::{Grid, read_grid};
use std::io::{Result, Write};
use std::process::ExitCode;

const MAX_SIDE: u64 = 10_000;
const NONE_FITS: u8 = 7;

#[cfg(not(feature = "common"))] // As on a judge. Cargo's `main` is below the solution.
fn main() -> ExitCode {
    common::run::on_stdio(solve)
}

pub fn solve(console: &mut Console) -> Result<()> {
    let Case { before, after } = read_case(console)?;
    writeln!(console.output, "{}", lowest_number(&before, &after))
}

struct Case {
    before: Grid,
    after: Grid,
}

fn read_case(console: &mut Console) -> Result<Case> {
    let side = console.number("the side N", 1..=MAX_SIDE)? as usize;
    let before = read_grid(console, b"@-", side, side)?;
    let after = read_grid(console, b"@-", side, side)?;
    Ok(Case { before, after })
}

struct Symmetry {
    number: u8,
    transpose: bool,
    reverse_order: bool,
    reverse_each: bool,
}

#[rustfmt::skip]
const SYMMETRIES: [Symmetry; 8] = [
    Symmetry { number: 1, transpose: true,  reverse_order: false, reverse_each: true  }, // 90
    Symmetry { number: 2, transpose: false, reverse_order: true,  reverse_each: true  }, // 180
    Symmetry { number: 3, transpose: true,  reverse_order: true,  reverse_each: false }, // 270
    Symmetry { number: 4, transpose: false, reverse_order: false, reverse_each: true  }, // mirror
    Symmetry { number: 5, transpose: true,  reverse_order: true,  reverse_each: true  }, // mirror, 90
    Symmetry { number: 5, transpose: false, reverse_order: true,  reverse_each: false }, // mirror, 180
    Symmetry { number: 5, transpose: true,  reverse_order: false, reverse_each: false }, // mirror, 270
    Symmetry { number: 6, transpose: false, reverse_order: false, reverse_each: false }, // no change
];

fn lowest_number(before: &Grid, after: &Grid) -> u8 {
    let transposed = before.transposed();
    for symmetry in &SYMMETRIES {
        if symmetry.fits(before, &transposed, after) {
            return symmetry.number;
        }
    }
    NONE_FITS
}

impl Symmetry {
    /// Whether it turns `before` into `after`. It stops at the first row that differs.
    fn fits(&self, before: &Grid, transposed: &Grid, after: &Grid) -> bool {
        let mut cells = vec![0; before.width()];
        for row in 0..before.height() {
            self.get_row(before, transposed, row, &mut cells);
            if cells != after.row(row) {
                return false;
            }
        }
        true
    }

    /// Fills `cells` with one row of what this symmetry makes of `pattern`.
    fn get_row(&self, pattern: &Grid, transposed: &Grid, row: usize, cells: &mut [u8]) {
        let source = if self.transpose { transposed } else { pattern };
        let source_row = if self.reverse_order { source.height() - 1 - row } else { row };
        cells.copy_from_slice(source.row(source_row));
        if self.reverse_each {
            cells.reverse();
        }
    }
}

// Under cargo, the folder `cli` adds options such as --explain. A judge's compiler skips these
// lines, so you need not paste that folder.
#[cfg(feature = "common")]
mod cli;

#[cfg(feature = "common")]
fn main() -> ExitCode {
    cli::main()
}

// ---- Copied from common/src by `just sync`; edits here are overwritten. ----
// The solution ends here. The rest is the shared code that it calls, such as for input.
#[cfg(not(feature = "common"))]
#[allow(unused)]
#[rustfmt::skip]
mod common {
pub mod console {
use std::fmt::Display;
use std::io::{BufWriter, Error, ErrorKind, Read, Result, Write};
use std::ops::{Range, RangeInclusive};

const BUFFER_BYTES: usize = 1 << 16;
const CASE_BIT: u8 = b'a' ^ b'A';
const LONGEST_WORD: usize = 32;

pub struct Console<'a> {
    pub output: BufWriter<&'a mut dyn Write>,
    input: &'a mut dyn Read,
    pub(super) buffer: Vec<u8>,
    pub(super) unread: Range<usize>,
    pub(super) blank_to: usize,
    pub(super) word: Vec<u8>,
    pub(super) line: u64,
    pub(super) ended: bool,
}

impl<'a> Console<'a> {
    pub fn new(input: &'a mut dyn Read, output: &'a mut dyn Write) -> Self {
        let output = BufWriter::with_capacity(BUFFER_BYTES, output);
        let (buffer, word) = (vec![], vec![]);
        Self { output, input, buffer, unread: 0..0, blank_to: 0, word, line: 1, ended: false }
    }

    pub fn number(&mut self, what: &str, range: RangeInclusive<u64>) -> Result<u64> {
        self.skip_blanks()?;
        self.read_word(LONGEST_WORD + 1)?;
        let value = self.word.iter().try_fold(0, |value: u64, &digit| {
            value.checked_mul(10)?.checked_add(char::from(digit).to_digit(10)?.into())
        });
        match value.filter(|value| range.contains(value)) {
            Some(value) if (1..=LONGEST_WORD).contains(&self.word.len()) => Ok(value),
            _ => Err(self.unexpected(format!("{what} ({} to {})", range.start(), range.end()))),
        }
    }

    pub fn error(&self, cause: impl Display) -> Error {
        Error::new(ErrorKind::InvalidData, format!("line {}: {cause}", self.line))
    }

    pub(super) fn scan_letters<const N: usize>(
        &mut self,
        alphabet: &[u8; N],
        enough: Option<usize>,
        most: usize,
    ) -> Result<&[u8]> {
        self.word.clear();
        let in_other_case = |c: u8| c.is_ascii_alphabetic() && alphabet.contains(&(c ^ CASE_BIT));
        let is_enough = |length: usize| enough.is_some_and(|enough| length >= enough);
        let mut length_at_space = None;
        while self.word.len() <= most {
            let run = leading_letters(&self.buffer[self.unread.clone()], alphabet);
            self.word.extend_from_slice(&self.buffer[self.unread.start..][..run]);
            self.unread.start += run;
            match self.peek()? {
                None | Some(b'\n' | b'\r') if !self.word.is_empty() => break,
                Some(byte) if alphabet.contains(&byte) => self.word.push(byte),
                Some(byte) if in_other_case(byte) => self.word.push(byte ^ CASE_BIT),
                Some(byte) if is_blank(byte) && is_enough(self.word.len()) => break,
                Some(byte) if is_blank(byte) => length_at_space = Some(self.word.len()),
                Some(b'0'..=b'9') if length_at_space == Some(self.word.len()) => break,
                _ => {
                    self.read_word(LONGEST_WORD + 1)?;
                    let letters = Vec::from_iter(alphabet.chunks(1)).join(&b" or "[..]);
                    return Err(self.unexpected(String::from_utf8_lossy(&letters).into()));
                }
            }
            self.unread.start += 1;
        }
        Ok(&self.word)
    }

    pub(super) fn skip_blanks(&mut self) -> Result<bool> {
        self.skip_to_letters(b"")
    }

    pub(super) fn skip_to_letters(&mut self, alphabet: &[u8]) -> Result<bool> {
        let mut previous: u8 = if self.word.is_empty() { b'\n' } else { 0 };
        while let Some(byte) = self.peek()? {
            if !is_blank(byte) || (matches!(previous, b'\n' | b'\r') && alphabet.contains(&byte)) {
                return Ok(true);
            }
            self.line += u64::from(byte == b'\r' || (byte == b'\n' && previous != b'\r'));
            previous = byte;
            self.unread.start += 1;
        }
        Ok(false)
    }

    pub(super) fn read_word(&mut self, most: usize) -> Result<()> {
        self.word.clear();
        while self.word.len() < most {
            let Some(byte) = self.peek()?.filter(|&byte| !is_blank(byte)) else { break };
            self.word.push(byte);
            self.unread.start += 1;
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn peek(&mut self) -> Result<Option<u8>> {
        while self.unread.is_empty() && self.read_more()? {}
        Ok((!self.unread.is_empty()).then(|| self.buffer[self.unread.start]))
    }

    pub(super) fn read_more(&mut self) -> Result<bool> {
        if self.ended {
            return Ok(false);
        }
        self.output.flush()?;
        let (is_first, kept) = (self.buffer.is_empty(), self.unread.len());
        self.buffer.copy_within(self.unread.clone(), 0);
        self.buffer.resize(kept + BUFFER_BYTES, 0);
        let count = self.input.read(&mut self.buffer[kept..]);
        let count = count.map_err(|cause| self.error(format!("cannot read: {cause}")))?;
        (self.unread, self.blank_to, self.ended) = (0..kept + count, 0, count == 0);
        // A byte-order mark is three bytes, which may arrive one by one.
        while is_first && self.buffer[0] == 0xEF && self.unread.end < 3 && self.read_more()? {}
        if is_first && self.buffer.starts_with("\u{feff}".as_bytes()) {
            self.unread.start = 3;
        }
        Ok(count > 0)
    }

    pub(super) fn unexpected(&self, expected: String) -> Error {
        let text = String::from_utf8_lossy(&self.word[..self.word.len().min(LONGEST_WORD)]);
        let found = match self.word[..] {
            [] => "the end of the input".into(),
            [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => "UTF-16 text; save it as UTF-8".into(),
            _ if text.contains(['\u{a0}', '\u{3000}']) => "a no-break or ideographic space".into(),
            _ if self.word.len() > LONGEST_WORD => format!("{text:?}..."),
            _ => format!("{text:?}"),
        };
        self.error(format!("expected {expected}, found {found}"))
    }
}

pub(super) fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r' | 0x1A)
}

fn leading_letters<const N: usize>(bytes: &[u8], alphabet: &[u8; N]) -> usize {
    const EACH: u64 = 0x0101_0101_0101_0101;
    // Sets the top bit of every byte that is not zero.
    let nonzero = |block: u64| block | ((block & (0x7F * EACH)) + 0x7F * EACH);
    let mut run: usize = 0;
    while let Ok(block) = bytes[run..bytes.len().min(run + 8)].try_into() {
        let differs = |letter: u8| nonzero(u64::from_le_bytes(block) ^ (u64::from(letter) * EACH));
        let others = alphabet.iter().fold(0x80 * EACH, |all, &letter| all & differs(letter));
        if others != 0 {
            return run + others.trailing_zeros() as usize / 8;
        }
        run += 8;
    }
    run
}
}
pub mod grid {
use super::console::Console;
use super::row::read_row;
use std::fmt::{self, Debug, Display, Formatter};
use std::io::Result;
use std::ops::{Index, IndexMut};

pub type Place = (usize, usize);

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid<T = u8> {
    pub(super) height: usize,
    pub(super) width: usize,
    pub(super) cells: Vec<T>,
}

pub fn read_grid<const N: usize>(
    console: &mut Console,
    alphabet: &[u8; N],
    rows: usize,
    columns: usize,
) -> Result<Grid> {
    let mut cells = Vec::new();
    if cells.try_reserve_exact(rows.saturating_mul(columns)).is_err() {
        return Err(console.error(format!("no memory for a grid of {rows} x {columns}")));
    }
    for _ in 0..rows {
        cells.extend_from_slice(read_row(console, alphabet, columns)?);
    }
    Ok(Grid { height: rows, width: columns, cells })
}

impl<T> Grid<T> {
    pub fn height(&self) -> usize {
        self.height
    }

    pub fn width(&self) -> usize {
        self.width
    }

    #[track_caller]
    pub fn row(&self, row: usize) -> &[T] {
        &self.cells[row * self.width..][..self.width]
    }
}

#[track_caller]
fn offset<T>(grid: &Grid<T>, (row, column): Place) -> usize {
    let at = row * grid.width + column;
    assert!(column < grid.width && at < grid.cells.len(), "({row}, {column}) is outside the grid");
    at
}

impl<T> Index<Place> for Grid<T> {
    type Output = T;

    fn index(&self, place: Place) -> &T {
        &self.cells[offset(self, place)]
    }
}

impl<T> IndexMut<Place> for Grid<T> {
    fn index_mut(&mut self, place: Place) -> &mut T {
        let at = offset(self, place);
        &mut self.cells[at]
    }
}

impl Display for Grid {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        (0..self.height).try_for_each(|row| match std::str::from_utf8(self.row(row)) {
            Ok(text) => writeln!(out, "{text}"),
            Err(_) => writeln!(out, "{}", String::from_utf8_lossy(self.row(row))),
        })
    }
}

impl<T: Debug> Debug for Grid<T> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        (0..self.height).try_for_each(|row| write!(out, "\n{:?}", self.row(row)))
    }
}
}
pub mod grid_transposed {
use super::grid::Grid;

impl<T: Clone> Grid<T> {
    pub fn transposed(&self) -> Self {
        self.with_rows_as_columns(|column| column)
    }

    pub(super) fn with_rows_as_columns(&self, old_row: impl Fn(usize) -> usize) -> Self {
        const TILE: usize = 64;
        let (height, width) = (self.width, self.height);
        let (mut cells, mut tile) = (self.cells.clone(), Vec::new());
        for top in (0..height).step_by(TILE) {
            for left in (0..width).step_by(TILE) {
                let (rows, columns) = (TILE.min(height - top), TILE.min(width - left));
                tile.clear();
                for column in left..left + columns {
                    tile.extend_from_slice(&self.row(old_row(column))[top..][..rows]);
                }
                for row in 0..rows {
                    let target = &mut cells[(top + row) * width + left..][..columns];
                    for (cell, line) in target.iter_mut().zip(tile.chunks_exact(rows)) {
                        *cell = line[row].clone();
                    }
                }
            }
        }
        Self { height, width, cells }
    }
}
}
pub mod row {
use super::console::Console;
use std::io::Result;

pub fn read_row<'a, const N: usize>(
    console: &'a mut Console,
    alphabet: &[u8; N],
    width: usize,
) -> Result<&'a [u8]> {
    if width == 0 {
        return Ok(&[]);
    }
    let previous_line = console.line;
    console.skip_to_letters(alphabet)?;
    // A row that starts a line takes all its cells, or a long row could pass for two.
    let enough = if console.line > previous_line { None } else { Some(width) };
    let most = width + 1000;
    let found = match console.scan_letters(alphabet, enough, most)?.len() {
        length if length == width => return Ok(&console.word),
        length if length <= most => length.to_string(),
        _ => format!("over {most}"),
    };
    let cells = if width == 1 { "cell" } else { "cells" };
    Err(console.error(format!("expected a row of {width} {cells}, found {found}")))
}
}
pub mod run {
use super::console::Console;
use std::io::{self, Error, ErrorKind, IsTerminal, Result, Write};
use std::process::ExitCode;

pub fn on_stdio(solve: impl FnOnce(&mut Console) -> Result<()>) -> ExitCode {
    on_console(Console::new(&mut io::stdin(), &mut io::stdout()), io::stdin().is_terminal(), solve)
}

pub(super) fn on_console(
    mut console: Console,
    typed: bool,
    solve: impl FnOnce(&mut Console) -> Result<()>,
) -> ExitCode {
    let answer_all = || -> Result<Option<Error>> {
        solve(&mut console)?;
        console.output.flush()?;
        console.ended |= typed; // Someone typing should not need Ctrl-D after the last case.
        Ok(console.skip_blanks()?.then(|| console.error("ignored input after the last case")))
    };
    let (status, message) = match answer_all() {
        Ok(None) => return ExitCode::SUCCESS,
        Ok(Some(warning)) => (0, format!("warning: {warning}")),
        Err(cause) if cause.kind() == ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
        // This writes the earlier answers. If the output was at fault, it fails again.
        Err(cause) if console.output.flush().is_err_and(|again| again.kind() == cause.kind()) => {
            (1, format!("error: cannot write the output: {cause}"))
        }
        Err(cause) => (1, format!("error: {cause}")),
    };
    // Unlike `eprintln!`, this does not panic when standard error is closed.
    let _ = writeln!(io::stderr(), "{message}");
    ExitCode::from(status)
}
}
}
// ---- End of copy. ----
