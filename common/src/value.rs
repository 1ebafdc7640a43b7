//! Values other than whole numbers and letters.

use super::console::Console;
use std::io::Result;
use std::str::{FromStr, from_utf8};

const MOST_BYTES: usize = 100_000_000;

/// Reads a word as an `i64`, `f64`, `String` or the like. `what` names it in an error.
pub fn read_value<T: FromStr>(console: &mut Console, what: &str) -> Result<T> {
    console.skip_blanks()?;
    console.read_word(MOST_BYTES + 1)?;
    let word = from_utf8(&console.word).ok().filter(|word| (1..=MOST_BYTES).contains(&word.len()));
    word.and_then(|word| word.parse().ok()).ok_or_else(|| console.unexpected(what.into()))
}
