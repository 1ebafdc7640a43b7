//! Saving The Universe Again (Code Jam 2018). Paste this whole file into Luogu, which has the
//! statement: <https://www.luogu.com.cn/problem/P13132>
//! The plain solution is `examples/reference.rs`; read that first.
//!
//! A beam starts at strength 1. In a program, each `C` is a charge, which doubles the strength, and
//! each `S` is a shot, which deals the strength as damage. Find the fewest swaps of adjacent
//! instructions that bring the damage down to the shield `D`.
//!
//! **Damage is shots plus pairs.** A pair is a charge together with one shot that comes after it.
//! The charges raise the strength from 1 to 2, to 4, to 8, so the first adds 1, the second 2, and
//! the third 4. A shot after three charges deals 8 = 1 + (1 + 2 + 4): 1 for itself, and a price for
//! each of the three pairs that it is in. So a pair costs 1 if its charge is the program's first,
//! 2 if it is the second, 4 if it is the third, and so on.
//!
//! **Keep the cheapest pairs.** Swapping a `CS` to `SC` undoes one pair, and no swap undoes more.
//! So the fewest swaps keep the most pairs, and that means the cheapest. The others can go at one
//! swap each, by always swapping the last `CS`. No shot follows any later charge, so this charge
//! is the last that has a pair at all, and its pairs are the dearest.
//!
//! **Track how many pairs we can still afford.** That number is the slack. The first charge's pairs
//! cost 1 each, so it starts as `D` less the number of shots. From left to right, each charge keeps
//! as many of its pairs as we can afford. At the next charge the price doubles, so we can afford
//! half as many, rounding down: what would buy 3 pairs at price 1 buys one at price 2. The price
//! itself is never computed, so no number outgrows 64 bits.
//!
//! ```text
//! D = 7, CSCCS: 2 shots   price   slack   pairs   kept   next slack
//!            1st charge     1       5       2      2     (5 - 2) / 2 = 1
//!            2nd charge     2       1       1      1     (1 - 1) / 2 = 0
//!            3rd charge     4       0       1      0
//!                                           4  -   3  =  1 swap
//! ```
//!
//! Time and memory: O(length). Limits: 10^8 instructions, `D` to 2^64 - 1.

use common::console::Console;
use common::letters::read_letters;
use std::io::{Result, Write};
use std::process::ExitCode;

const MAX_INSTRUCTIONS: usize = 100_000_000;

#[cfg(not(feature = "common"))] // As on a judge. Cargo's `main` is below the solution.
fn main() -> ExitCode {
    common::run::on_stdio(solve)
}

fn solve(console: &mut Console) -> Result<()> {
    for case in 1..=read_case_count(console)? {
        let (shield, program) = read_case(console)?;
        let swaps: Option<u64> = fewest_swaps(shield, program);
        write_answer(console, case, swaps)?;
    }
    Ok(())
}

fn read_case_count(console: &mut Console) -> Result<u64> {
    console.number("the number of cases", 0..=u64::MAX)
}

fn read_case<'a>(console: &'a mut Console) -> Result<(u64, &'a [u8])> {
    let shield: u64 = console.number("the shield D", 0..=u64::MAX)?;
    Ok((shield, read_letters(console, b"CS", MAX_INSTRUCTIONS)?))
}

fn write_answer(console: &mut Console, case: u64, swaps: Option<u64>) -> Result<()> {
    match swaps {
        Some(swaps) => writeln!(console.output, "Case #{case}: {swaps}"),
        None => writeln!(console.output, "Case #{case}: IMPOSSIBLE"),
    }
}

/// `None` if the shots are too many even at strength 1.
fn fewest_swaps(shield: u64, program: &[u8]) -> Option<u64> {
    let (shots, pairs) = count_shots_and_pairs(program);
    let slack: u64 = shield.checked_sub(shots)?;
    Some(pairs - most_pairs_kept(program, shots, slack))
}

fn count_shots_and_pairs(program: &[u8]) -> (u64, u64) {
    let (mut charges, mut pairs): (u64, u64) = (0, 0);
    for &instruction in program {
        if instruction == b'C' {
            charges += 1;
        } else {
            pairs += charges;
        }
    }
    (program.len() as u64 - charges, pairs)
}

fn most_pairs_kept(program: &[u8], mut later_shots: u64, mut slack: u64) -> u64 {
    let mut total: u64 = 0;
    for &instruction in program {
        if slack == 0 {
            break;
        }
        if instruction == b'C' {
            // This charge has a pair with each later shot.
            let kept: u64 = slack.min(later_shots);
            total += kept;
            slack = (slack - kept) / 2;
        } else {
            later_shots -= 1;
        }
    }
    total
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
pub mod letters {
use super::console::Console;
use std::io::Result;

pub fn read_letters<'a, const N: usize>(
    console: &'a mut Console,
    alphabet: &[u8; N],
    most: usize,
) -> Result<&'a [u8]> {
    console.skip_to_letters(alphabet)?;
    let enough = if alphabet.iter().any(u8::is_ascii_digit) { Some(1) } else { None };
    if console.scan_letters(alphabet, enough, most)?.len() > most {
        return Err(console.error(format!("expected at most {most} letters, found more")));
    }
    Ok(&console.word)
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
