//! `--explain`: the board day by day.

use crate::{Board, Simulation, read_case, read_case_count, write_answer};
use common::console::Console;
use common::explain::{HEADING, MARKED, begin_case, counted};
use std::io::{Result, Write};

const ROWS_SHOWN: usize = 20;
const COLUMNS_SHOWN: usize = 25;
const LINES_FOR_DAYS: usize = 200;
const LARGEST_WHOLE_ANSWER: usize = 100;

pub fn explain(console: &mut Console) -> Result<()> {
    let count: u64 = read_case_count(console)?;
    for case in 1..=count {
        let (board, days) = read_case(console)?;
        if !begin_case(&mut console.output, case, count)? {
            continue;
        }
        let (rows, columns, span) = (board.rows, board.columns, counted(days, "day"));
        let output = &mut console.output;
        writeln!(output, "{HEADING}Case {case}: {rows} x {columns}, {span}{HEADING:#}")?;
        writeln!(output, "R beats S, S beats P, P beats R. [ ] marks a cell that changed.")?;
        note_cropping(output, &board)?;
        let told_period: bool = write_days(output, board.clone(), days)?;
        let mut simulation = Simulation::new(board);
        let period = simulation.advance(days).map_err(|cause| console.error(cause))?;
        let board: Board = simulation.today;
        let output = &mut console.output;
        if let Some(period) = period.filter(|_| !told_period) {
            writeln!(output, "\nLater the board repeats with period {period}.")?;
        }
        writeln!(output, "\n{HEADING}Answer, after {span}:{HEADING:#}")?;
        if rows.max(columns) <= LARGEST_WHOLE_ANSWER {
            write_answer(console, 1, &board)?;
        } else {
            note_cropping(output, &board)?;
            write_board(output, &board, &board)?;
        }
    }
    Ok(())
}

/// Writes the first days, and tells whether it met a repeat. Unlike the solution it keeps every
/// board, within bounds, so as to name the very first repeat.
fn write_days(output: &mut impl Write, board: Board, days: u64) -> Result<bool> {
    let last_kept: u64 = days.min(1000).min(((1 << 25) / board.high.len()) as u64);
    let last_shown: u64 = last_kept.min((LINES_FOR_DAYS / (board.rows.min(ROWS_SHOWN) + 2)) as u64);
    let note_left_out = |output: &mut dyn Write, last: u64| match last > last_shown {
        true => writeln!(output, "\n({} left out.)", counted(last - last_shown, "more day")),
        false => Ok(()),
    };
    writeln!(output, "\nDay 0")?;
    write_board(output, &board, &board)?;
    let mut history: Vec<Board> = Vec::new();
    let mut simulation = Simulation::new(board);
    for day in 1..=last_kept {
        history.push(simulation.today.clone());
        simulation.step();
        let Simulation { today, yesterday, .. } = &simulation;
        if day <= last_shown {
            writeln!(output, "\nDay {day}")?;
            write_board(output, today, yesterday)?;
        }
        if let Some(first) = (0..day).find(|&earlier| history[earlier as usize] == *today) {
            note_left_out(output, day)?;
            let period: u64 = day - first;
            write!(output, "\nDay {day} repeats day {first}: period {period}.")?;
            if days > day {
                write!(
                    output,
                    " So day {days} is the same as day {}.",
                    first + (days - first) % period
                )?;
            }
            writeln!(output)?;
            return Ok(true);
        }
    }
    note_left_out(output, days)?;
    Ok(false)
}

fn note_cropping(output: &mut impl Write, board: &Board) -> Result<()> {
    let (rows, columns) = (board.rows.min(ROWS_SHOWN), board.columns.min(COLUMNS_SHOWN));
    if (rows, columns) != (board.rows, board.columns) {
        writeln!(output, "(Showing the top left {rows} x {columns}; the rest is left out.)")?;
    }
    Ok(())
}

fn write_board(output: &mut impl Write, board: &Board, yesterday: &Board) -> Result<()> {
    let mut new: Vec<u8> = vec![0; board.columns.min(COLUMNS_SHOWN)];
    let mut old: Vec<u8> = new.clone();
    for row in 0..board.rows.min(ROWS_SHOWN) {
        board.get_row(row, &mut new);
        yesterday.get_row(row, &mut old);
        let cells = new.iter().zip(&old).map(|(&new, &old)| match char::from(new) {
            letter if new == old => format!(" {letter} "),
            letter => format!("{MARKED}[{letter}]{MARKED:#}"),
        });
        writeln!(output, "{}", cells.collect::<String>().trim_end())?;
    }
    Ok(())
}
