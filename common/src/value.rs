//! Values other than whole numbers and letters.

use super::console::Console;
use std::io::Result;
use std::str::{FromStr, from_utf8};

const MOST_BYTES: usize = 100_000_000;

/// Reads a word as an `i64`, `f64`, `String` or the like. `what` names it in an error.
pub fn read_value<T: FromStr>(console: &mut Console, what: &str) -> Result<T> {
    console.skip_blanks()?;
    console.read_word(MOST_BYTES + 1)?;
    let value: Option<T> = parse(&console.word);
    #[cfg(feature = "common")]
    if value.is_none() && console.split_word_at_unicode_spaces(MOST_BYTES + 1)? {
        return parse(&console.word).ok_or_else(|| console.unexpected(what.into()));
    }
    value.ok_or_else(|| console.unexpected(what.into()))
}

fn parse<T: FromStr>(word: &[u8]) -> Option<T> {
    let is_binary: bool = word.contains(&0);
    if is_binary || word.is_empty() || word.len() > MOST_BYTES {
        return None;
    }
    from_utf8(word).ok()?.parse().ok()
}
