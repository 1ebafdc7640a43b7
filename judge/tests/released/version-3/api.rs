//! Uses the rest of what version 3 made public, as a user's own tests might.

use common::console::Console;
use common::grid::{Grid, Place};
use common::line::read_line;
use common::number_grid::read_number_grid;
use judge::{Case, Rng, checks};
use std::fmt::{self, Display};
use std::str::SplitWhitespace;

#[test]
fn grids_of_any_type() {
    let mut grid: Grid<Option<u32>> = Grid::filled(2, 3, None);
    let corner: Place = (1, 2);
    grid[corner] = Some(7);
    assert_eq!(grid.find(Some(7)), Some(corner));
    assert_eq!(grid.transposed().row(2), [None, Some(7)]);
    assert_eq!(grid.neighbours(corner).collect::<Vec<Place>>(), [(0, 2), (1, 1)]);
}

#[test]
fn lines_and_wrapped_rows() {
    let (mut input, mut output) = (&b" a  b\n1 2\n3 4\n5 6\n\n"[..], Vec::new());
    let console = &mut Console::new(&mut input, &mut output);
    assert_eq!(read_line(console).unwrap(), " a  b");
    assert!(!console.is_at_end().unwrap());
    let grid: Grid<u8> = read_number_grid(console, "a digit", 2, 3).unwrap();
    assert_eq!(grid.row(1), [4, 5, 6]);
    assert!(console.is_at_end().unwrap());
}

/// A number, which is its own answer.
#[derive(Clone)]
struct Echo(u64);

impl Display for Echo {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        writeln!(formatter, "{}", self.0)
    }
}

impl Case for Echo {
    const MOST_PER_INPUT: Option<usize> = None;

    fn parse(words: &mut SplitWhitespace) -> Option<Self> {
        words.next()?.parse().ok().map(Self)
    }

    fn within_limits(&self) -> bool {
        self.0 <= 5000
    }

    fn answer(input: &str) -> String {
        input.into()
    }

    fn generate(rng: &mut Rng) -> Vec<Vec<Self>> {
        vec![vec![Self(0)], vec![Self(rng.u64(1000..=5000))]]
    }

    fn smaller(&self) -> Vec<Self> {
        judge::smaller_numbers(self.0).map(Self).collect()
    }
}

#[test]
fn mistakes_in_memory() {
    let solve = |mistake: &str, input: &str| match (mistake, input.trim().parse::<u64>().unwrap()) {
        ("wraps", number) => format!("{}\n", number as u8),
        ("divides", number) => format!("{}\n", number * number / number),
        _ => input.into(),
    };
    let expected = [("right", "AC", 0), ("wraps", "WA", 4), ("divides", "RE", 2)];
    checks::verdicts_in_memory::<Echo>(solve, &expected);
}
