//! A grid of another type.

use super::grid::Grid;

impl<T> Grid<T> {
    /// Calls `function` on each cell, row by row.
    pub fn map<U>(&self, function: impl FnMut(&T) -> U) -> Grid<U> {
        let cells = self.cells.iter().map(function).collect();
        Grid { height: self.height, width: self.width, cells }
    }
}
