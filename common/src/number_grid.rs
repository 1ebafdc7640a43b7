//! A grid whose cells are words, such as numbers.

use super::console::Console;
use super::grid::Grid;
use super::value::read_value;
use std::io::Result;
use std::str::FromStr;

/// Reads `rows` rows of `columns` values, such as `i64` or `f64`. `what` names one in an error.
pub fn read_number_grid<T: FromStr>(
    console: &mut Console,
    what: &str,
    rows: usize,
    columns: usize,
) -> Result<Grid<T>> {
    let mut cells = Vec::new();
    for _ in 0..rows.saturating_mul(columns) {
        cells.push(read_value(console, what)?);
    }
    Ok(Grid { height: rows, width: columns, cells })
}
