//! `Grid`.

use common::console::Console;
use common::grid::{Grid, read_grid};
use common::number_grid::read_number_grid;
use std::io;

fn grid(text: &str, rows: usize, columns: usize) -> io::Result<Grid> {
    read_grid(&mut Console::new(&mut text.as_bytes(), &mut io::sink()), b"abcdefg", rows, columns)
}

#[test]
fn it_is_indexed_by_row_and_column_and_prints_as_it_was_read() {
    let mut grid = grid("abc\ndef\n", 2, 3).unwrap();
    assert_eq!((grid.height(), grid.width(), grid[(1, 0)]), (2, 3, b'd'));
    grid[(0, 2)] = b'g';
    assert_eq!(grid.rows().collect::<Vec<_>>(), [b"abg", b"def"]);
    assert_eq!(grid.to_string(), "abg\ndef\n");
}

#[test]
#[should_panic]
fn a_column_past_the_edge_is_not_the_next_row() {
    let _ = grid("ab\ncd\n", 2, 2).unwrap()[(0, 2)];
}

#[test]
fn neighbours_stop_at_the_edges() {
    let grid = grid("abc\ndef\ngab\nabc\n", 4, 3).unwrap();
    let around = |place| grid.neighbours(place).collect::<Vec<_>>();
    assert_eq!(around((0, 0)), [(0, 1), (1, 0)]);
    assert_eq!(around((2, 1)), [(1, 1), (2, 0), (2, 2), (3, 1)]);
    assert_eq!(around((3, 2)), [(2, 2), (3, 1)]);
}

#[test]
fn a_transpose_of_any_shape_swaps_rows_and_columns() {
    let cell = |row: usize, column: usize| char::from(b"abcdefg"[(row * row + 3 * column) % 7]);
    let text = |rows, columns, cell: &dyn Fn(usize, usize) -> char| -> String {
        (0..rows).flat_map(|row| (0..columns).map(move |at| cell(row, at)).chain(['\n'])).collect()
    };
    let sides = [0, 1, 2, 63, 64, 65, 130];
    for (rows, columns) in sides.iter().flat_map(|&rows| sides.map(|columns| (rows, columns))) {
        let transposed = grid(&text(rows, columns, &cell), rows, columns).unwrap().transposed();
        assert_eq!(transposed.to_string(), text(columns, rows, &|row, column| cell(column, row)));
    }
}

#[test]
fn a_grid_of_any_type_is_filled_and_searched() {
    let mut distances = Grid::filled(2, 3, None);
    distances[(1, 2)] = Some(7);
    assert_eq!(distances.row(1), [None, None, Some(7)]);
    assert_eq!(distances.find(Some(7)), Some((1, 2)));
    let letters = grid("abc\ndbf\n", 2, 3).unwrap();
    assert_eq!((letters.find(b'b'), letters.find(b'g')), (Some((0, 1)), None));
}

#[test]
fn a_grid_of_numbers_is_read() {
    let read = |text: &str| {
        let (mut input, mut output) = (text.as_bytes(), io::sink());
        read_number_grid::<i64>(&mut Console::new(&mut input, &mut output), "a height", 2, 3)
    };
    let heights = read("1 -2 3\n40 5 6\n").unwrap().transposed();
    assert_eq!(heights.rows().collect::<Vec<_>>(), [[1, 40], [-2, 5], [3, 6]]);
    let error = read("1 2 3\n4 x 6\n").unwrap_err();
    assert_eq!(error.to_string(), "line 2: expected a height, found \"x\"");
}

#[test]
fn an_impossible_size_is_an_error() {
    assert!(grid("a", usize::MAX, 2).unwrap_err().to_string().contains("no memory"));
}
