//! A move in any direction.

use super::grid::{Grid, Place};

impl<T> Grid<T> {
    /// The place that far away, if it is inside the grid. Negative numbers go up and left.
    pub fn step(&self, (row, column): Place, (down, right): (isize, isize)) -> Option<Place> {
        let (row, column) = (row.checked_add_signed(down)?, column.checked_add_signed(right)?);
        (row < self.height && column < self.width).then_some((row, column))
    }
}
