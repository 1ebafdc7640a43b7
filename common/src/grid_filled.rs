//! A grid of one value.

use super::grid::Grid;

impl<T: Clone> Grid<T> {
    pub fn filled(rows: usize, columns: usize, value: T) -> Self {
        Self { height: rows, width: columns, cells: vec![value; rows.saturating_mul(columns)] }
    }
}
