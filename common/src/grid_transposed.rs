//! Swapping rows with columns.

use super::grid::Grid;

impl<T: Clone> Grid<T> {
    /// The first column becomes the first row.
    pub fn transposed(&self) -> Self {
        self.with_rows_as_columns(|column| column)
    }

    /// `old_row` says which row becomes a column. This goes through a small tile, because walking
    /// down a column misses the cache at every cell.
    pub(super) fn with_rows_as_columns(&self, old_row: impl Fn(usize) -> usize) -> Self {
        const TILE: usize = 64;
        let (height, width) = (self.width, self.height);
        let (mut cells, mut tile) = (self.cells.clone(), Vec::new());
        for top in (0..height).step_by(TILE) {
            for left in (0..width).step_by(TILE) {
                let (rows, columns) = (TILE.min(height - top), TILE.min(width - left));
                tile.clear();
                for column in left..left + columns {
                    tile.extend_from_slice(&self.row(old_row(column))[top..][..rows]);
                }
                for row in 0..rows {
                    let target = &mut cells[(top + row) * width + left..][..columns];
                    for (cell, line) in target.iter_mut().zip(tile.chunks_exact(rows)) {
                        *cell = line[row].clone();
                    }
                }
            }
        }
        Self { height, width, cells }
    }
}
