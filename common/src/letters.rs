//! A run of letters whose length is not given beforehand.

use super::console::Console;
use std::io::Result;

/// Reads 1 to `most` letters of `alphabet`, up to a line's end or a number.
pub fn read_letters<'a, const N: usize>(
    console: &'a mut Console,
    alphabet: &[u8; N],
    most: usize,
) -> Result<&'a [u8]> {
    console.skip_blanks()?;
    if console.scan_letters(alphabet, None, most)?.len() > most {
        return Err(console.error(format!("expected at most {most} letters, found more")));
    }
    Ok(&console.word)
}
