//! A grid's mirror images.

use super::grid::Grid;

impl<T: Clone> Grid<T> {
    /// Left becomes right.
    #[must_use]
    pub fn mirrored(&self) -> Self {
        let mut cells = Vec::with_capacity(self.cells.len());
        for row in 0..self.height {
            cells.extend(self.row(row).iter().rev().cloned());
        }
        Self { cells, ..*self }
    }

    #[must_use]
    pub fn upside_down(&self) -> Self {
        let mut cells = Vec::with_capacity(self.cells.len());
        for row in (0..self.height).rev() {
            cells.extend_from_slice(self.row(row));
        }
        Self { cells, ..*self }
    }
}
