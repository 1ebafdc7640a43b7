//! Where a value first comes.

use super::grid::{Grid, Place};

impl<T> Grid<T> {
    /// The first place, row by row, that holds `value`.
    pub fn find(&self, value: impl PartialEq<T>) -> Option<Place> {
        let at = self.cells.iter().position(|cell| value == *cell)?;
        Some((at / self.width, at % self.width))
    }
}
