//! Rock, Scissors, Paper. Paste this whole file into Kattis, which has the statement:
//! <https://open.kattis.com/problems/rockscissorspaper>
//! The plain solution is `examples/reference.rs`; read that first. This one is built for speed, and
//! takes the bitwise operations for granted: `&`, `|`, `^` (XOR), `!` and the shifts.
//!
//! Each day, all at once, a cell turns into its foe (the kind that beats it) if a foe is next
//! to it. Print the board after `n` days.
//!
//! **A day is a few bitwise operations.** A cell is two bits, chosen so that the foe of
//! (high, low) is always (high ^ low, high). A wall is nobody's foe and stays a wall, so the
//! edges need no special case.
//!
//! ```text
//! cell   R 11   P 01   S 10   wall 00        today      R S P
//! foe    P 01   S 10   R 11   wall 00        foes       P R S
//!                                            tomorrow   R R S    S and P were beside their foes
//! ```
//!
//! Take S, whose high bit is 1 and whose low bit is 0. Its foe is (1 ^ 0, 1) = 11, which is R.
//!
//! **Eight cells share a byte.** The high bits of all the cells are kept in one array of bytes,
//! called a plane, and the low bits in a second plane. The rows are cut into eight bands, and band
//! k lives in bit k. So for 24 rows, a plane has three lines, with one byte for each column:
//!
//! ```text
//!                 bit 0    bit 1    bit 2   ...   bit 7
//! border          wall     row 2    row 5         row 20    a copy of the rows above line 1
//! line 1          row 0    row 3    row 6         row 21
//! line 2          row 1    row 4    row 7         row 22
//! line 3          row 2    row 5    row 8         row 23
//! border          row 3    row 6    row 9         wall      a copy of the rows below line 3
//! ```
//!
//! A cell's four neighbours are then the same bit of the four bytes around its own. Every byte is
//! treated alike, so the compiler can use SIMD instructions, which work on a chunk of 16 bytes at
//! once. That makes 128 cells at a time.
//!
//! **Repeats are skipped.** Tomorrow depends on today alone, so once a board comes round again
//! whole periods can be dropped. Boards are compared in full; no period is assumed.
//! **So are quiet columns**, since a change spreads by only one cell a day.
//!
//! Time: O(rows * columns) a day, until a repeat is found. Memory: O(rows * columns).
//! Limits: sides to 10^6, 10^8 cells, days to 2^64 - 1, and `WORK_LIMIT`.

use common::console::Console;
use common::row::read_row;
use std::io::{Result, Write};
use std::ops::Range;
use std::process::ExitCode;

/// In ASCII, P, Q, R and S differ only in their last two bits. So XOR with Q turns P into 01, S into
/// 10 and R into 11, with no table. Q itself gives 00, which makes it the letter of a wall.
const WALL: u8 = b'Q';
/// The bytes that one SIMD instruction works on.
const CHUNK: usize = 16;
/// Quiet columns are skipped this many at a time. It is seven chunks, just over the statement's 100.
const BLOCK: usize = 7 * CHUNK;
const MAX_SIDE: u64 = 1_000_000;
const MAX_CELLS: u64 = 100_000_000;
/// Some boards repeat only after a billion days. The search for a repeat stops when the days
/// simulated, times the bytes in a plane, reach this: about ten seconds.
const WORK_LIMIT: u64 = 25_000_000_000;

#[cfg(not(feature = "common"))] // As on a judge. Cargo's `main` is below the solution.
fn main() -> ExitCode {
    common::run::on_stdio(solve)
}

fn solve(console: &mut Console) -> Result<()> {
    for case in 1..=read_case_count(console)? {
        let (board, days) = read_case(console)?;
        let mut simulation = Simulation::new(board);
        simulation.advance(days).map_err(|cause| console.error(cause))?;
        write_answer(console, case, &simulation.today)?;
    }
    Ok(())
}

fn read_case_count(console: &mut Console) -> Result<u64> {
    console.number("the number of cases", 0..=u64::MAX)
}

fn read_case(console: &mut Console) -> Result<(Board, u64)> {
    let rows: u64 = console.number("the number of rows", 0..=MAX_SIDE)?;
    let columns: u64 = console.number("the number of columns", 0..=MAX_SIDE)?;
    if rows * columns > MAX_CELLS {
        let cause = format!("expected at most {MAX_CELLS} cells, found {rows} x {columns}");
        return Err(console.error(cause));
    }
    let days: u64 = console.number("the number of days", 0..=u64::MAX)?;
    let mut board = Board::of_walls(rows as usize, columns as usize);
    for row in 0..board.rows {
        board.set_row(row, read_row(console, b"RPS", board.columns)?);
    }
    board.join_bands();
    Ok((board, days))
}

fn write_answer(console: &mut Console, case: u64, board: &Board) -> Result<()> {
    if case > 1 {
        writeln!(console.output)?;
    }
    let mut line: Vec<u8> = vec![b'\n'; board.columns + 1];
    for row in 0..board.rows {
        board.get_row(row, &mut line[..board.columns]);
        console.output.write_all(&line)?;
    }
    Ok(())
}

/// A board on its way through the days.
///
/// `today` and `yesterday` are always equal outside the `busy` columns. A cell changes only if
/// it or a neighbour has just changed, so a step need only cover `busy` and one column each side.
struct Simulation {
    day: u64,
    today: Board,
    yesterday: Board,
    busy: Range<usize>,
}

impl Simulation {
    fn new(board: Board) -> Self {
        Self { day: 0, busy: 0..board.columns, yesterday: board.clone(), today: board }
    }

    /// Makes `today` the board of `last_day`, and returns the period if it met one.
    fn advance(&mut self, last_day: u64) -> std::result::Result<Option<u64>, String> {
        let most_days: u64 = WORK_LIMIT / self.today.high.len() as u64;
        let period = self.find_period(last_day.min(most_days));
        if let Some(period) = period {
            (0..(last_day - self.day) % period).for_each(|_| self.step());
        } else if last_day > most_days {
            return Err(format!("gave up on this board: found no repeat in {most_days} days"));
        }
        Ok(period)
    }

    /// Steps until a board comes round again, or until `last_day`. This is Brent's method: keep
    /// one board to compare with, for longer each time, until that outlasts the period.
    fn find_period(&mut self, last_day: u64) -> Option<u64> {
        while self.day < last_day {
            let kept: Board = self.today.clone();
            // The wait starts at only 3 days, so a board that settles at once costs little. Adding
            // half of the days so far makes it outlast any period in the end.
            let wait: u64 = 3 + self.day / 2;
            for days_since in 1..=wait.min(last_day - self.day) {
                self.step();
                if self.today == kept {
                    return Some(days_since);
                }
            }
        }
        None
    }

    fn step(&mut self) {
        self.busy = self.busy.start.saturating_sub(1)..self.busy.end + 1;
        self.today.write_next_day(&mut self.yesterday, &self.busy);
        std::mem::swap(&mut self.today, &mut self.yesterday);
        self.day += 1;
        // Narrowing `busy` is slow, so it is done ever more rarely, and only where it can pay.
        if self.day.is_power_of_two() && self.today.columns > BLOCK {
            self.busy = self.today.changed_columns(&self.yesterday);
        }
    }
}

/// Two planes, of high bits and of low bits, each laid out as in the drawing at the top.
/// A plane is `band_rows` lines of `stride` bytes between two border lines.
/// Every line ends in wall, which is also the left wall of the next line.
#[derive(Clone, PartialEq)]
struct Board {
    rows: usize,
    columns: usize,
    band_rows: usize,
    stride: usize,
    high: Vec<u8>,
    low: Vec<u8>,
}

impl Board {
    fn of_walls(rows: usize, columns: usize) -> Self {
        let band_rows: usize = rows.saturating_sub(1) / 8 + 1;
        // A line is a whole number of chunks, with room for at least one wall.
        let stride: usize = (columns / CHUNK + 1) * CHUNK;
        let bytes: usize = (band_rows + 2) * stride;
        Self { rows, columns, band_rows, stride, high: vec![0; bytes], low: vec![0; bytes] }
    }

    /// Where a row starts in each plane, and its band.
    fn locate(&self, row: usize) -> (usize, usize) {
        ((row % self.band_rows + 1) * self.stride, row / self.band_rows)
    }

    fn set_row(&mut self, row: usize, letters: &[u8]) {
        let (start, band) = self.locate(row);
        let cells = self.high[start..].iter_mut().zip(&mut self.low[start..]);
        for ((high, low), &letter) in cells.zip(letters) {
            let code: u8 = letter ^ WALL;
            *high |= (code >> 1) << band;
            *low |= (code & 1) << band;
        }
    }

    fn get_row(&self, row: usize, letters: &mut [u8]) {
        let (start, band) = self.locate(row);
        let cells = self.high[start..].iter().zip(&self.low[start..]);
        for ((&high, &low), letter) in cells.zip(letters) {
            let code: u8 = (((high >> band) & 1) << 1) | ((low >> band) & 1);
            *letter = code ^ WALL;
        }
    }

    /// Fills the border lines. Above band k is the last line of band k - 1, one bit away, and
    /// below it the first line of band k + 1. The shifts bring in wall at the top and bottom.
    fn join_bands(&mut self) {
        let stride: usize = self.stride;
        for plane in [&mut self.high, &mut self.low] {
            let (above, rest) = plane.split_at_mut(stride);
            let (lines, below) = rest.split_at_mut(self.band_rows * stride);
            let (first, last) = (&lines[..stride], &lines[lines.len() - stride..]);
            above.iter_mut().zip(last).for_each(|(border, cell)| *border = cell << 1);
            below.iter_mut().zip(first).for_each(|(border, cell)| *border = cell >> 1);
        }
    }

    /// Writes the next day into `next`, in the blocks that cover `columns`.
    fn write_next_day(&self, next: &mut Self, columns: &Range<usize>) {
        let left: usize = columns.start / BLOCK * BLOCK;
        let right: usize = self.stride.min((columns.end / BLOCK + 1) * BLOCK);
        if right - left == self.stride {
            // No column is left out, so all the lines join into one long run.
            self.write_run(next, self.stride..(self.band_rows + 1) * self.stride);
        } else {
            for line in 1..=self.band_rows {
                let start: usize = line * self.stride;
                self.write_run(next, start + left..start + right);
            }
        }
        next.join_bands();
    }

    /// Writes the next day of one run of bytes into `next`.
    fn write_run(&self, next: &mut Self, run: Range<usize>) {
        // Its neighbours reach one line before it, and one line after it.
        let start: usize = run.start - self.stride;
        let end: usize = run.end + self.stride;
        let (high, low) = (&self.high[start..end], &self.low[start..end]);
        fight(high, low, &mut next.high[start..end], &mut next.low[start..end], self.stride);
    }

    /// From the first column that differs from `old` to the last.
    fn changed_columns(&self, old: &Self) -> Range<usize> {
        let differs = |at: usize| self.high[at] != old.high[at] || self.low[at] != old.low[at];
        let changed = |&column: &usize| (column..self.low.len()).step_by(self.stride).any(differs);
        let end = (0..self.columns).rfind(changed).map_or(0, |last| last + 1);
        (0..end).find(changed).unwrap_or(0)..end
    }
}

/// One day's fights. The first and the last `stride` bytes are only there as neighbours.
#[inline(never)] // About 5% faster than when merged into its caller.
fn fight(high: &[u8], low: &[u8], next_high: &mut [u8], next_low: &mut [u8], stride: usize) {
    // The length is a multiple of `CHUNK` already, but rounding it proves that to the compiler.
    // Cutting every slice to this one length also lets the compiler drop the checks of `at`.
    let length: usize = (high.len() - 2 * stride) / CHUNK * CHUNK;
    let from = |start: usize| (&high[start..][..length], &low[start..][..length]);
    let (above, below) = (from(0), from(2 * stride));
    let (left, right) = (from(stride - 1), from(stride + 1));
    let (high, low) = from(stride);
    let next_high = &mut next_high[stride..][..length];
    let next_low = &mut next_low[stride..][..length];
    for at in 0..length {
        let (foe_high, foe_low) = (high[at] ^ low[at], high[at]);
        // A cell's bit stays set here while each neighbour differs from its foe.
        let mut safe: u8 = !0;
        for (their_high, their_low) in [above, left, right, below] {
            safe &= (their_high[at] ^ foe_high) | (their_low[at] ^ foe_low);
        }
        // Every cell becomes its foe, and a safe one then flips back the bits in which they differ.
        // By the rule for a foe, `high ^ foe_high` is `low`, and `low ^ foe_low` is `foe_high`.
        let (high_differs, low_differs) = (low[at], foe_high);
        next_high[at] = foe_high ^ (safe & high_differs);
        next_low[at] = foe_low ^ (safe & low_differs);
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
