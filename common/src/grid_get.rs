//! A cell that may be outside the grid.

use super::grid::{Grid, Place};

impl<T> Grid<T> {
    pub fn get(&self, (row, column): Place) -> Option<&T> {
        (row < self.height && column < self.width).then(|| &self[(row, column)])
    }
}
