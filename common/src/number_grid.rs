//! A grid whose cells are words, such as numbers.

use super::console::Console;
use super::grid::Grid;
use super::value::read_value;
use std::io::{self, Result, Write};
use std::str::{FromStr, from_utf8};
use std::sync::Once;

/// Reads `rows` rows of `columns` values, such as `i64` or `f64`. `what` names one in an error.
///
/// Some judges wrap long rows, so a row may span lines. The first that does gets a warning.
pub fn read_number_grid<T: FromStr>(
    console: &mut Console,
    what: &str,
    rows: usize,
    columns: usize,
) -> Result<Grid<T>> {
    let mut cells = Vec::new();
    for row in 1..=rows {
        let mut row_line: Option<u64> = None;
        let row_end: usize = row.saturating_mul(columns);
        while cells.len() < row_end {
            cells.push(read_value(console, what)?);
            let first_line: u64 = *row_line.get_or_insert(console.line);
            if console.line != first_line {
                warn_of_split_row(first_line, columns);
            }
            read_tidy_values(console, &mut cells, row_end);
        }
    }
    Ok(Grid { height: rows, width: columns, cells })
}

/// Parses values where they lie in the buffer, for as long as each has one space before it and one
/// after it. That is twice as fast as `read_value`, which is left all the others, and the errors.
fn read_tidy_values<T: FromStr>(console: &mut Console, cells: &mut Vec<T>, row_end: usize) {
    const MOST_BYTES: usize = 512;
    let unread = &console.buffer[console.unread.clone()];
    let Ok(mut text) = from_utf8(&unread[..unread.len().min(MOST_BYTES)]) else { return };
    while cells.len() < row_end {
        let Some(rest) = text.strip_prefix(' ') else { return };
        let length = rest.bytes().take_while(|&byte| byte > b' ').count();
        let (word, after) = rest.split_at(length);
        let (Ok(value), true) = (word.parse(), length > 0 && after.starts_with(' ')) else {
            return;
        };
        cells.push(value);
        console.unread.start += 1 + length;
        text = after;
    }
}

fn warn_of_split_row(line: u64, columns: usize) {
    static WARNING: Once = Once::new();
    WARNING.call_once(|| {
        let cause = format!("a row of {columns} values starts here and ends on a later line");
        // Unlike `eprintln!`, this does not panic when standard error is closed.
        let _ = writeln!(io::stderr(), "warning: line {line}: {cause}");
    });
}
