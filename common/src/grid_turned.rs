//! A quarter turn.

use super::grid::Grid;

impl<T: Clone> Grid<T> {
    /// Clockwise: the first column, read upwards, becomes the first row.
    #[must_use]
    pub fn turned(&self) -> Self {
        self.with_rows_as_columns(|column| self.height - 1 - column)
    }
}
