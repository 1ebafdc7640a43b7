//! The eight places that share a side or a corner with another.

use super::grid::{Grid, Place};

impl<T> Grid<T> {
    /// Those that are inside the grid, row by row.
    pub fn neighbours_with_diagonals(
        &self,
        (row, column): Place,
    ) -> impl Iterator<Item = Place> + 'static {
        let (height, width) = (self.height, self.width);
        let (above, below) = (row.wrapping_sub(1), row + 1);
        let (left, right) = (column.wrapping_sub(1), column + 1);
        #[rustfmt::skip]
        let around = [
            (above, left), (above, column), (above, right),
            (row, left),                    (row, right),
            (below, left), (below, column), (below, right),
        ];
        around.into_iter().filter(move |&(row, column)| row < height && column < width)
    }
}
