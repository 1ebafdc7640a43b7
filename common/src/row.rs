//! One row of a grid.

use super::console::Console;
use std::io::Result;

/// Reads a row of `width` cells from `alphabet`.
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
