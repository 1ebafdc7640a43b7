//! A run of letters whose length is not given beforehand.

use super::console::Console;
use std::io::Result;

/// Reads 1 to `most` letters of `alphabet`, up to a line's end or a number. Spaces between them
/// are passed over, unless the alphabet has a digit: then a space ends them.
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
