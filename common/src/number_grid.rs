//! A grid whose cells are words, such as numbers.

use super::console::Console;
use super::grid::Grid;
use super::value::read_value;
use std::io::{self, Result, Write};
use std::str::FromStr;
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
    let mut row_line: u64 = 0;
    for at in 0..rows.saturating_mul(columns) {
        cells.push(read_value(console, what)?);
        if at % columns == 0 {
            row_line = console.line;
        } else if console.line != row_line {
            warn_of_split_row(row_line, columns);
        }
    }
    Ok(Grid { height: rows, width: columns, cells })
}

fn warn_of_split_row(line: u64, columns: usize) {
    static WARNING: Once = Once::new();
    WARNING.call_once(|| {
        let cause = format!("a row of {columns} values starts here and ends on a later line");
        // Unlike `eprintln!`, this does not panic when standard error is closed.
        let _ = writeln!(io::stderr(), "warning: line {line}: {cause}");
    });
}
