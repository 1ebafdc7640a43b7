//! A rectangle of cells, which are letters unless another type is given.
//!
//! Its other methods are in the modules `grid_*`, which are pasted only where they are called. The
//! traits are here, since nothing has to name one to use it.

use super::console::Console;
use super::row::read_row;
use std::fmt::{self, Debug, Display, Formatter};
use std::io::Result;
use std::ops::{Index, IndexMut};

/// A row and a column, from 0.
pub type Place = (usize, usize);

/// One flat `Vec`, row after row. Like a slice, it panics at an index outside it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid<T = u8> {
    pub(super) height: usize,
    pub(super) width: usize,
    pub(super) cells: Vec<T>,
}

/// Reads `rows` rows of `columns` cells from `alphabet`.
pub fn read_grid<const N: usize>(
    console: &mut Console,
    alphabet: &[u8; N],
    rows: usize,
    columns: usize,
) -> Result<Grid> {
    let mut cells = Vec::new();
    if cells.try_reserve_exact(rows.saturating_mul(columns)).is_err() {
        return Err(console.error(format!("no memory for a grid of {rows} x {columns}")));
    }
    for _ in 0..rows {
        cells.extend_from_slice(read_row(console, alphabet, columns)?);
    }
    Ok(Grid { height: rows, width: columns, cells })
}

impl<T> Grid<T> {
    pub fn height(&self) -> usize {
        self.height
    }

    pub fn width(&self) -> usize {
        self.width
    }

    #[track_caller]
    pub fn row(&self, row: usize) -> &[T] {
        &self.cells[row * self.width..][..self.width]
    }
}

#[track_caller]
fn offset<T>(grid: &Grid<T>, (row, column): Place) -> usize {
    let at = row * grid.width + column;
    assert!(column < grid.width && at < grid.cells.len(), "({row}, {column}) is outside the grid");
    at
}

impl<T> Index<Place> for Grid<T> {
    type Output = T;

    fn index(&self, place: Place) -> &T {
        &self.cells[offset(self, place)]
    }
}

impl<T> IndexMut<Place> for Grid<T> {
    fn index_mut(&mut self, place: Place) -> &mut T {
        let at = offset(self, place);
        &mut self.cells[at]
    }
}

/// Each row on a line, as a judge expects it. `from_utf8` goes first as it is the faster.
impl Display for Grid {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        (0..self.height).try_for_each(|row| match std::str::from_utf8(self.row(row)) {
            Ok(text) => writeln!(out, "{text}"),
            Err(_) => writeln!(out, "{}", String::from_utf8_lossy(self.row(row))),
        })
    }
}

/// Each row on a line. The first starts one too, so that it lines up after the words of `dbg!`.
impl<T: Debug> Debug for Grid<T> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        (0..self.height).try_for_each(|row| write!(out, "\n{:?}", self.row(row)))
    }
}
