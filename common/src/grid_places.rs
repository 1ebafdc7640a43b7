//! Places, row by row. A loop over them may change the grid.

use super::grid::{Grid, Place};
use std::iter::repeat;

impl<T> Grid<T> {
    pub fn places(&self) -> impl Iterator<Item = Place> + Clone + 'static {
        let width: usize = self.width;
        (0..self.height).flat_map(move |row| repeat(row).zip(0..width))
    }

    /// Those that hold `value` at the time of the call.
    pub fn find_all(&self, value: impl PartialEq<T>) -> std::vec::IntoIter<Place> {
        let found: Vec<Place> = self.places().filter(|&place| value == self[place]).collect();
        found.into_iter()
    }
}
