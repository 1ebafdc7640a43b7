//! Input, read as it arrives, and the output that answers it.

use std::fmt::Display;
use std::io::{BufWriter, Error, ErrorKind, Read, Result, Write};
use std::ops::{Range, RangeInclusive};

const BUFFER_BYTES: usize = 1 << 16;
const CASE_BIT: u8 = b'a' ^ b'A';
const LONGEST_WORD: usize = 32;

/// Both streams are here so that answers can be flushed before any wait for input.
pub struct Console<'a> {
    pub output: BufWriter<&'a mut dyn Write>,
    input: &'a mut dyn Read,
    pub(super) buffer: Vec<u8>,
    /// The part of `buffer` that has arrived and has not been used.
    pub(super) unread: Range<usize>,
    /// Whatever is unread before this place in `buffer` is known to be blank.
    pub(super) blank_to: usize,
    /// The last thing read. It is empty only at the start and the end of the input.
    pub(super) word: Vec<u8>,
    pub(super) line: u64,
    /// Once set, only what is already buffered is read.
    pub(super) ended: bool,
}

impl<'a> Console<'a> {
    pub fn new(input: &'a mut dyn Read, output: &'a mut dyn Write) -> Self {
        let output = BufWriter::with_capacity(BUFFER_BYTES, output);
        let (buffer, word) = (vec![], vec![]);
        Self { output, input, buffer, unread: 0..0, blank_to: 0, word, line: 1, ended: false }
    }

    /// Reads a whole number in `range`. `what` names it in an error.
    pub fn number(&mut self, what: &str, range: RangeInclusive<u64>) -> Result<u64> {
        self.skip_blanks()?;
        self.read_word(LONGEST_WORD + 1)?;
        #[cfg(feature = "common")]
        self.split_word_at_unicode_spaces(LONGEST_WORD + 1)?;
        let value = self.word.iter().try_fold(0, |value: u64, &digit| {
            value.checked_mul(10)?.checked_add(char::from(digit).to_digit(10)?.into())
        });
        match value.filter(|value| range.contains(value)) {
            Some(value) if (1..=LONGEST_WORD).contains(&self.word.len()) => Ok(value),
            _ => Err(self.unexpected(format!("{what} ({} to {})", range.start(), range.end()))),
        }
    }

    /// An error about the input that names the current line.
    pub fn error(&self, cause: impl Display) -> Error {
        Error::new(ErrorKind::InvalidData, format!("line {}: {cause}", self.line))
    }

    /// Reads letters up to a line's end, a space and a number, or a space once there are `enough`.
    /// Gives up beyond `most`.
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
            #[cfg(feature = "common")]
            self.make_next_space_ascii()?;
            match self.peek()? {
                None | Some(b'\n' | b'\r') if !self.word.is_empty() => break,
                Some(byte) if alphabet.contains(&byte) => self.word.push(byte),
                Some(byte) if in_other_case(byte) => self.word.push(byte ^ CASE_BIT),
                Some(byte) if is_blank(byte) && is_enough(self.word.len()) => break,
                Some(byte) if is_blank(byte) => length_at_space = Some(self.word.len()),
                Some(b'0'..=b'9') if length_at_space == Some(self.word.len()) => break,
                _ => {
                    self.read_word(LONGEST_WORD + 1)?;
                    #[cfg(feature = "common")]
                    self.split_word_at_unicode_spaces(LONGEST_WORD + 1)?;
                    let letters = Vec::from_iter(alphabet.chunks(1)).join(&b" or "[..]);
                    return Err(self.unexpected(String::from_utf8_lossy(&letters).into()));
                }
            }
            self.unread.start += 1;
        }
        Ok(&self.word)
    }

    /// Moves to the next value, counting lines, and tells whether there is one.
    pub(super) fn skip_blanks(&mut self) -> Result<bool> {
        self.skip_to_letters(b"")
    }

    /// As `skip_blanks`, but a space that starts a line is a value if `alphabet` has it.
    pub(super) fn skip_to_letters(&mut self, alphabet: &[u8]) -> Result<bool> {
        let mut previous: u8 = if self.word.is_empty() { b'\n' } else { 0 };
        while let Some(byte) = self.peek()? {
            #[cfg(feature = "common")]
            if !alphabet.is_empty() && self.make_next_space_ascii()? {
                continue;
            }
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

    /// Waits for input to add to what is unread, and tells whether any came.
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

    /// The error for the word just read.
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

/// 0x1A is Ctrl-Z, which ends DOS files.
pub(super) fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r' | 0x1A)
}

/// Counts the leading bytes that are in `alphabet`, eight at a time. May leave the last seven.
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
