//! Printing a grid of numbers, or of any other values.

use super::grid::Grid;
use std::fmt::{self, Display, Formatter, Write};

// With `impl Display` in its place, a function could not end by printing a local grid.
pub struct Spaced<'a, T>(&'a Grid<T>);

impl<T: Display> Grid<T> {
    /// Prints each row on a line, with single spaces between its values. A format such as `{:.2}`
    /// applies to each value.
    pub fn spaced(&self) -> Spaced<'_, T> {
        Spaced(self)
    }
}

impl<T: Display> Display for Spaced<'_, T> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        for row in 0..self.0.height {
            for (column, cell) in self.0.row(row).iter().enumerate() {
                if column > 0 {
                    out.write_char(' ')?;
                }
                cell.fmt(out)?;
            }
            out.write_char('\n')?;
        }
        Ok(())
    }
}
