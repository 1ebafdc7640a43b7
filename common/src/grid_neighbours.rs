//! The four places that share a side with another.

use super::grid::{Grid, Place};

impl<T> Grid<T> {
    /// The places above, left, right and below that are inside the grid.
    ///
    /// Without `'static`, edition 2024 would keep the grid borrowed, and no loop could change it.
    pub fn neighbours(&self, (row, column): Place) -> impl Iterator<Item = Place> + 'static {
        let (height, width) = (self.height, self.width);
        let (above, left) = (row.wrapping_sub(1), column.wrapping_sub(1));
        let around = [(above, column), (row, left), (row, column + 1), (row + 1, column)];
        // A search runs faster on this than on the array's own iterator.
        (0..around.len()).filter_map(move |side| {
            let (row, column) = around[side];
            (row < height && column < width).then_some((row, column))
        })
    }
}
