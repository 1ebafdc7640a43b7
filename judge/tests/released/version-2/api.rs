//! Uses the rest of what version 2 made public, as a user's own tests might.

#[allow(dead_code)]
#[path = "../examples/judge.rs"]
mod description;

use common::console::Console;
use common::grid::{Grid, Place, read_grid};
use judge::{Problem, checks};

const BINARY: &str = env!("CARGO_BIN_EXE_version-two");

#[test]
fn grids() {
    let (mut input, mut output) = (&b"ab\nba\naa\nbb\n"[..], Vec::new());
    let console = &mut Console::new(&mut input, &mut output);
    let mut grid: Grid = read_grid(console, b"ab", 3, 2).unwrap();
    let corner: Place = (0, 0);
    grid[corner] = b'b';
    assert_eq!((grid.height(), grid.width(), grid.row(1)), (3, 2, &b"ba"[..]));
    assert_eq!(grid.rows().next_back().unwrap(), b"aa");
    assert_eq!(grid.neighbours(corner).collect::<Vec<_>>(), [(0, 1), (1, 0)]);
    assert_eq!(Grid::transposed(&grid).to_string(), "bba\nbaa\n");
    assert_eq!(common::row::read_row(console, b"ab", 2).unwrap(), b"bb");
}

#[test]
fn a_tolerance_in_place_of_the_checker() {
    checks::solves(&description::with_tolerance(), BINARY);
}

#[test]
fn the_saved_cases_alone() {
    checks::solves(&Problem::default(), BINARY);
}

#[test]
#[should_panic(expected = "never right")]
fn a_checker_that_only_the_test_knows() {
    checks::solves(&description::problem().checker(|_, _, _| Err("never right".into())), BINARY);
}
