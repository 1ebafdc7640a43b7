//! A rectangle of cells, which are letters unless another type is given.

use super::console::Console;
use super::row::read_row;
use std::fmt::{self, Display};
use std::io::Result;
use std::ops::{Index, IndexMut};

/// A row and a column, from 0.
pub type Place = (usize, usize);

/// One flat `Vec`, row after row. Like a slice, it panics at an index outside it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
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

impl<T: Clone> Grid<T> {
    pub fn filled(rows: usize, columns: usize, value: T) -> Self {
        Self { height: rows, width: columns, cells: vec![value; rows.saturating_mul(columns)] }
    }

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

    pub fn rows(&self) -> impl DoubleEndedIterator<Item = &[T]> {
        (0..self.height).map(|row| self.row(row))
    }

    /// The first place, row by row, that holds `value`.
    pub fn find(&self, value: impl PartialEq<T>) -> Option<Place> {
        let at = self.cells.iter().position(|cell| value == *cell)?;
        Some((at / self.width, at % self.width))
    }

    /// The places above, left, right and below that are inside the grid.
    ///
    /// Without `'static`, edition 2024 would keep the grid borrowed, and no loop could change it.
    pub fn neighbours(&self, (row, column): Place) -> impl Iterator<Item = Place> + 'static {
        let (height, width) = (self.height, self.width);
        let (above, left) = (row.wrapping_sub(1), column.wrapping_sub(1));
        let around = [(above, column), (row, left), (row, column + 1), (row + 1, column)];
        around.into_iter().filter(move |&(row, column)| row < height && column < width)
    }
}

impl<T: Copy + Default> Grid<T> {
    /// Goes through a small tile, because walking down a column misses the cache at every cell.
    pub fn transposed(&self) -> Self {
        const TILE: usize = 64;
        let (height, width) = (self.width, self.height);
        let mut cells = vec![T::default(); self.cells.len()];
        let mut tile = [[T::default(); TILE]; TILE];
        for top in (0..height).step_by(TILE) {
            for left in (0..width).step_by(TILE) {
                let (rows, columns) = (TILE.min(height - top), TILE.min(width - left));
                for (line, old_row) in tile.iter_mut().zip(left..width) {
                    line[..rows].copy_from_slice(&self.row(old_row)[top..][..rows]);
                }
                for row in 0..rows {
                    let target = &mut cells[(top + row) * width + left..][..columns];
                    target.iter_mut().zip(&tile).for_each(|(cell, line)| *cell = line[row]);
                }
            }
        }
        Self { height, width, cells }
    }
}

impl<T: Clone> Index<Place> for Grid<T> {
    type Output = T;

    fn index(&self, (row, column): Place) -> &T {
        &self.row(row)[column]
    }
}

impl<T: Clone> IndexMut<Place> for Grid<T> {
    fn index_mut(&mut self, (row, column): Place) -> &mut T {
        &mut self.cells[row * self.width..][..self.width][column]
    }
}

/// Each row on a line, as a judge expects it.
impl Display for Grid {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.rows().try_for_each(|row| writeln!(formatter, "{}", String::from_utf8_lossy(row)))
    }
}
