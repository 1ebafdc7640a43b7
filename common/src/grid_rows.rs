//! The rows of a grid, from the top.

use super::grid::Grid;

impl<T> Grid<T> {
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = &[T]> {
        (0..self.height).map(|row| self.row(row))
    }
}
