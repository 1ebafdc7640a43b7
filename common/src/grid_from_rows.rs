//! A grid from nested lists.

use super::grid::Grid;

impl<T> Grid<T> {
    /// Takes any list of lists, such as proconio's `[Bytes; n]`. It panics if their lengths differ.
    #[track_caller]
    pub fn from_rows(rows: impl IntoIterator<Item = impl IntoIterator<Item = T>>) -> Self {
        let (mut height, mut width, mut cells) = (0, 0, Vec::new());
        for row in rows {
            cells.extend(row);
            let length: usize = cells.len() - height * width;
            if height == 0 {
                width = length;
            }
            assert!(length == width, "row {height} has length {length}, but row 0 has {width}");
            height += 1;
        }
        Self { height, width, cells }
    }
}
