//! A whole line of text, with its spaces.

use super::console::Console;
use std::io::Result;
use std::str::from_utf8;

const MOST_BYTES: usize = 100_000_000;
const CTRL_Z: u8 = 0x1A;

/// Reads the next line, of at most 10^8 bytes, without its ending. It may be empty.
///
/// After a value at the end of a line, it gives the line after. After a value in the middle of
/// one, it gives the rest of that line, from the next word on.
pub fn read_line<'a>(console: &'a mut Console) -> Result<&'a str> {
    if !console.word.is_empty() {
        leave_last_value(console)?;
    }
    console.word.clear();
    if matches!(console.peek()?, None | Some(CTRL_Z)) {
        return Err(console.unexpected("a line".into()));
    }
    // The line's ending stays unread, as it does after any other value.
    while let Some(byte) = console.peek()?.filter(|byte| !matches!(*byte, b'\n' | b'\r' | CTRL_Z)) {
        if console.word.len() == MOST_BYTES {
            return Err(console.error(format!("expected a line of at most {MOST_BYTES} bytes")));
        }
        console.word.push(byte);
        console.unread.start += 1;
    }
    // An empty `word` would mean that nothing has been read yet.
    console.word.push(b'\n');
    match from_utf8(&console.word[..console.word.len() - 1]) {
        Ok(line) if !line.contains('\0') => Ok(line),
        _ => Err(console.unexpected("a line of UTF-8 text".into())),
    }
}

/// Passes the spaces after the last value, and one line ending if that comes next.
fn leave_last_value(console: &mut Console) -> Result<()> {
    while skip(console, b' ')? || skip(console, b'\t')? {}
    let had_return = skip(console, b'\r')?;
    if skip(console, b'\n')? || had_return {
        console.line += 1;
    }
    Ok(())
}

fn skip(console: &mut Console, byte: u8) -> Result<bool> {
    let is_next = console.peek()? == Some(byte);
    console.unread.start += usize::from(is_next);
    Ok(is_next)
}
