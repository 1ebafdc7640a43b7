//! A ring of cells around a grid, which spares a search its checks of the edges.

use super::grid::Grid;

impl<T: Clone> Grid<T> {
    /// The cell at (0, 0) moves to (1, 1).
    #[must_use]
    pub fn with_border(&self, value: T) -> Self {
        let (height, width) = (self.height + 2, self.width + 2);
        let mut cells = vec![value; height * width];
        for row in 0..self.height {
            cells[(row + 1) * width + 1..][..self.width].clone_from_slice(self.row(row));
        }
        Self { height, width, cells }
    }
}
