//! Reading and printing a `Grid`, by example. Its laws are in `grid_laws.rs`.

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
#[should_panic(expected = "(0, 2) is outside the grid")]
fn a_column_past_the_edge_is_not_the_next_row() {
    let _ = grid("ab\ncd\n", 2, 2).unwrap()[(0, 2)];
}

#[test]
#[should_panic(expected = "(2, 0) is outside the grid")]
fn a_place_below_the_last_row_is_named() {
    Grid::filled(2, 2, 0)[(2, 0)] = 1;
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
fn numbers_are_read_alike_however_they_are_spaced() {
    let mut rng = fastrand::Rng::with_seed(1);
    // The last is longer than the reader's buffer.
    for (rows, columns) in [(0, 3), (3, 0), (1, 1), (7, 3), (3, 400), (40, 400)] {
        let mut number = || rng.i64(..) >> rng.u32(..64);
        let wanted: Vec<Vec<i64>> =
            (0..rows).map(|_| (0..columns).map(|_| number()).collect()).collect();
        let mut text = String::new();
        for row in &wanted {
            for value in row {
                let gap = rng.choice([" ", " ", " ", " ", "  ", "\t", "\u{a0}"]).unwrap();
                text += &format!("{value}{gap}");
            }
            // In some rows, the next row follows on the same line.
            text += rng.choice(["\n", "\r\n", ""]).unwrap();
        }
        text += "77 ";
        let (mut input, mut output) = (text.as_bytes(), io::sink());
        let mut console = Console::new(&mut input, &mut output);
        let read = read_number_grid::<i64>(&mut console, "a height", rows, columns).unwrap();
        assert_eq!(read.rows().collect::<Vec<_>>(), wanted);
        assert_eq!(console.number("the next", 0..=99).unwrap(), 77);
    }
}

#[test]
fn two_spaces_hold_no_empty_word() {
    let (mut input, mut output) = ("a  b c   d e f \n".as_bytes(), io::sink());
    let words = read_number_grid::<String>(&mut Console::new(&mut input, &mut output), "it", 1, 6);
    assert_eq!(words.unwrap().row(0), ["a", "b", "c", "d", "e", "f"]);
}

#[test]
fn values_are_printed_between_single_spaces() {
    assert_eq!(Grid::from_rows([[1, -20], [3, 4]]).spaced().to_string(), "1 -20\n3 4\n");
    assert_eq!(format!("{:.1}", Grid::from_rows([[0.5, 2.0]]).spaced()), "0.5 2.0\n");
}

#[test]
fn debugging_shows_a_row_to_a_line() {
    let grid = Grid::from_rows([[1, 2], [3, 4]]);
    // `dbg!` uses the second form.
    for shown in [format!("{grid:?}"), format!("{grid:#?}")] {
        assert_eq!(shown, "\n[1, 2]\n[3, 4]");
    }
}

#[test]
#[should_panic(expected = "row 2 has length 1, but row 0 has 2")]
fn a_ragged_row_is_named() {
    Grid::from_rows([vec![1, 2], vec![3, 4], vec![5], vec![6, 7, 8]]);
}

#[test]
#[should_panic(expected = "row 1 has length 3, but row 0 has 2")]
fn a_row_that_is_too_long_is_named() {
    Grid::from_rows([vec![1, 2], vec![3, 4, 5]]);
}

#[test]
fn a_loop_over_places_may_change_the_grid() {
    let mut grid = Grid::filled(2, 2, 0);
    for place in grid.places() {
        for next in grid.neighbours(place).chain(grid.neighbours_with_diagonals(place)) {
            grid[next] += 1;
        }
    }
    for place in grid.find_all(5) {
        grid[place] = 9;
    }
    assert_eq!(grid, Grid::filled(2, 2, 9));
}

#[test]
fn an_impossible_size_is_an_error() {
    assert!(grid("a", usize::MAX, 2).unwrap_err().to_string().contains("no memory"));
}
