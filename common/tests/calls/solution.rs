//! A solution for `both_builds.rs`. Each letter of the variable CALLS is one call of the reader.

use common::console::Console;
use common::grid::{Grid, read_grid};
use common::letters::read_letters;
use common::line::read_line;
use common::number_grid::read_number_grid;
use common::row::read_row;
use common::value::read_value;
use std::io::{Result, Write};

fn main() -> std::process::ExitCode {
    common::program::run(solve)
}

fn solve(console: &mut Console) -> Result<()> {
    for call in std::env::var("CALLS").unwrap_or_default().chars() {
        let result: String = match call {
            'n' => console.number("a number", 0..=99)?.to_string(),
            'i' => read_value::<i64>(console, "an integer")?.to_string(),
            'w' => read_value(console, "a word")?,
            'l' => read_line(console)?.into(),
            'e' => console.is_at_end()?.to_string(),
            'r' => read_row(console, b"AB", 2)?.escape_ascii().to_string(),
            's' => read_letters(console, b"AB", 9)?.escape_ascii().to_string(),
            'g' => filled_around_the_corner(read_grid(console, b"AB", 2, 2)?).to_string(),
            _ => print_numbers(console).map(|()| String::new())?,
        };
        writeln!(console.output, "{result:?}")?;
    }
    Ok(())
}

/// It prints a local grid in its last expression, which has to compile in every edition.
fn print_numbers(console: &mut Console) -> Result<()> {
    let grid = read_number_grid::<i8>(console, "a cell", 2, 3)?;
    write!(console.output, "{}", grid.spaced())
}

/// A flood fill's loop, which has to compile in every edition.
fn filled_around_the_corner(mut grid: Grid) -> Grid {
    for next in grid.neighbours((0, 0)) {
        grid[next] = grid[(0, 0)];
    }
    grid
}
