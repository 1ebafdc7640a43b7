//! `--explain`: each candidate beside the target.

use super::super::{Case, NONE_FITS, SYMMETRIES, Symmetry, lowest_number, read_case};
use common::console::Console;
use common::explain::{HEADING, MARKED};
use common::grid::{Grid, Place};
use std::io::{Result, Write};
use std::ops::Range;

const SIDE_SHOWN: usize = 10;

/// In the order of `SYMMETRIES`.
const NAMES: [&str; 8] = [
    "turn 90 degrees clockwise",
    "turn 180 degrees",
    "turn 270 degrees clockwise",
    "mirror left to right",
    "mirror, then turn 90 degrees clockwise",
    "mirror, then turn 180 degrees",
    "mirror, then turn 270 degrees clockwise",
    "no change",
];

pub fn explain(console: &mut Console) -> Result<()> {
    let Case { before, after } = read_case(console)?;
    let output = &mut console.output;
    writeln!(
        output,
        "Left: what each transformation makes of the first pattern. Right: the target."
    )?;
    writeln!(output, "[ ] marks the first difference.")?;
    let answer = lowest_number(&before, &after);
    let transposed = before.transposed();
    let mut winner: Option<&str> = None;
    for (symmetry, name) in SYMMETRIES.iter().zip(NAMES) {
        let candidate = apply(symmetry, &before, &transposed);
        let difference = first_difference(&candidate, &after);
        let outcome = match difference {
            Some((row, column)) => format!("differs at row {}, column {}", row + 1, column + 1),
            None if winner.is_some() => "also fits".into(),
            None => {
                winner = Some(name);
                "fits, and wins".into()
            }
        };
        writeln!(output, "\n{HEADING}{}. {name}:{HEADING:#} {outcome}", symmetry.number)?;
        write_side_by_side(output, [&candidate, &after], difference)?;
    }
    match winner {
        Some(name) => writeln!(output, "\nThe lowest number that fits is {answer}: {name}.")?,
        None => writeln!(output, "\nNothing fits, which is number {NONE_FITS}.")?,
    }
    writeln!(output, "{answer}")
}

fn apply(symmetry: &Symmetry, pattern: &Grid, transposed: &Grid) -> Grid {
    let mut result = pattern.clone();
    let mut cells = vec![0; pattern.width()];
    for row in 0..pattern.height() {
        symmetry.get_row(pattern, transposed, row, &mut cells);
        cells.iter().enumerate().for_each(|(column, &cell)| result[(row, column)] = cell);
    }
    result
}

fn first_difference(made: &Grid, wanted: &Grid) -> Option<Place> {
    let row = (0..made.height()).find(|&row| made.row(row) != wanted.row(row))?;
    (0..made.width()).map(|column| (row, column)).find(|&place| made[place] != wanted[place])
}

fn write_side_by_side(
    output: &mut impl Write,
    patterns: [&Grid; 2],
    mark: Option<Place>,
) -> Result<()> {
    let side = patterns[0].width();
    let around = |centre: usize| -> Range<usize> {
        let start = centre.saturating_sub(SIDE_SHOWN / 2).min(side.saturating_sub(SIDE_SHOWN));
        start..side.min(start + SIDE_SHOWN)
    };
    let (row, column) = mark.unwrap_or_default();
    let (rows, columns) = (around(row), around(column));
    if side > SIDE_SHOWN {
        let [rows, columns] =
            [&rows, &columns].map(|span| format!("{} to {}", span.start + 1, span.end));
        writeln!(output, "(Showing rows {rows}, columns {columns}; the rest is left out.)")?;
    }
    for row in rows {
        let [left, right] = patterns.map(|pattern| -> String {
            let cell = |column: usize| match char::from(pattern[(row, column)]) {
                cell if mark == Some((row, column)) => format!("{MARKED}[{cell}]{MARKED:#}"),
                cell => format!(" {cell} "),
            };
            columns.clone().map(cell).collect()
        });
        writeln!(output, "  {left}  |  {}", right.trim_end())?;
    }
    Ok(())
}
