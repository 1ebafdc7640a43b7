//! The spaces that copying from a web page leaves, such as the no-break space.
//!
//! Cargo's build takes one for an ASCII space only where a pasted file would refuse it. So text is
//! read as written, and the two builds never read one input in two ways.

use crate::console::Console;
use std::io::Result;

const LONGEST_SPACE_BYTES: usize = 3;

impl Console<'_> {
    /// Tells whether a Unicode space came next. An ASCII one now stands in its place.
    #[inline]
    pub(crate) fn make_next_space_ascii(&mut self) -> Result<bool> {
        let Some(first) = self.peek()?.filter(|byte| !byte.is_ascii()) else { return Ok(false) };
        // In UTF-8, a character's first byte has as many leading ones as it has bytes.
        let length: usize = LONGEST_SPACE_BYTES.min(first.leading_ones() as usize);
        while self.unread.len() < length && self.read_more()? {}
        let character = self.buffer[self.unread.clone()].get(..length).map(str::from_utf8);
        let is_space = matches!(character, Some(Ok(text)) if text.trim().is_empty());
        if is_space {
            self.unread.start += length - 1;
            self.buffer[self.unread.start] = b' ';
        }
        Ok(is_space)
    }

    /// Reads the last word again, with its Unicode spaces as ASCII ones. Tells whether it had any.
    #[inline]
    pub(crate) fn split_word_at_unicode_spaces(&mut self, most: usize) -> Result<bool> {
        let mut had_any = false;
        while !self.word.is_ascii() {
            let plain: Vec<u8> = with_ascii_spaces(&self.word);
            if plain == self.word {
                break;
            }
            self.put_back(plain);
            self.skip_blanks()?;
            self.read_word(most)?;
            had_any = true;
        }
        Ok(had_any)
    }

    /// The bytes overwrite input that has been used, so the rest seldom has to move.
    fn put_back(&mut self, bytes: Vec<u8>) {
        let start: usize = self.unread.start.saturating_sub(bytes.len());
        let end: usize = start + bytes.len() + self.unread.len();
        self.buffer.splice(start..self.unread.start, bytes);
        self.unread = start..end;
    }
}

fn with_ascii_spaces(bytes: &[u8]) -> Vec<u8> {
    let mut plain = Vec::new();
    for chunk in bytes.utf8_chunks() {
        plain.extend(chunk.valid().replace(char::is_whitespace, " ").bytes());
        plain.extend(chunk.invalid());
    }
    plain
}
