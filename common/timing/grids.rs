//! Does each job with `Grid`, with `Vec<Vec<_>>` and proconio, and with pathfinding's `Matrix`.

use common::console::Console;
use common::grid::{Grid, Place, read_grid};
use common::number_grid::read_number_grid;
use pathfinding::matrix::Matrix;
use proconio::marker::Bytes;
use proconio::{input, source::once::OnceSource};
use std::collections::VecDeque;
use std::fmt::{Debug, Display};
use std::hint::black_box;
use std::io::{self, Write};
use std::time::Instant;

const ROUNDS: usize = 9;
/// A job on a small grid is repeated until it has covered this many cells.
const CELLS_IN_A_ROUND: usize = 4_000_000;
const UNSEEN: u32 = u32::MAX;

type Nested<T> = Vec<Vec<T>>;

/// One grid in each of the three forms.
struct Forms<T> {
    grid: Grid<T>,
    nested: Nested<T>,
    matrix: Matrix<T>,
}

impl<T: Clone + PartialEq + Debug> Forms<T> {
    fn check(&self) {
        assert!(self.grid.rows().eq(&self.nested) && self.matrix.iter().eq(&self.nested));
    }
}

fn main() {
    println!("| job | side | `Grid`, ms | `Vec<Vec<_>>` / `Grid` | `Matrix` / `Grid` |");
    println!("|---|--:|--:|--:|--:|");
    for side in [100, 4000] {
        let letters = read_letters(side);
        let numbers = read_numbers(side);
        turn("turn letters", &letters);
        turn("turn numbers", &numbers);
        search(&letters);
        print_letters(&letters);
        print_numbers(&numbers);
    }
}

/// Prints a row of the table, and returns what the three ways gave.
fn race<A, B, C>(
    job: &str,
    side: usize,
    ours: impl Fn() -> A,
    nested: impl Fn() -> B,
    matrix: impl Fn() -> C,
) -> (A, B, C) {
    let repeats: usize = CELLS_IN_A_ROUND.div_ceil(side * side);
    let ways: [&dyn Fn(); 3] =
        [&|| _ = black_box(ours()), &|| _ = black_box(nested()), &|| _ = black_box(matrix())];
    let mut times: [Vec<f64>; 3] = Default::default();
    for _ in 0..ROUNDS {
        for (way, times) in ways.iter().zip(&mut times) {
            let start = Instant::now();
            (0..repeats).for_each(|_| way());
            times.push(start.elapsed().as_secs_f64() * 1000.0 / repeats as f64);
        }
    }
    let [own, first, second] = times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[ROUNDS / 2]
    });
    println!("| {job} | {side} | {own:.3} | {:.1} | {:.1} |", first / own, second / own);
    (ours(), nested(), matrix())
}

fn text_of(side: usize, gap: &str, mut cell: impl FnMut() -> String) -> String {
    (0..side).map(|_| Vec::from_iter((0..side).map(|_| cell())).join(gap) + "\n").collect()
}

fn read_letters(side: usize) -> Forms<u8> {
    let mut dice = fastrand::Rng::with_seed(1);
    let text = text_of(side, "", || if dice.u8(..4) == 0 { "#" } else { "." }.into());
    let ours = || {
        let (mut input, mut output) = (text.as_bytes(), io::sink());
        read_grid(&mut Console::new(&mut input, &mut output), b".#", side, side).unwrap()
    };
    let nested = || {
        input! { from OnceSource::new(text.as_bytes()), rows: [Bytes; side] }
        rows
    };
    let matrix = || {
        let text = io::read_to_string(text.as_bytes()).unwrap();
        Matrix::from_rows(text.lines().map(str::bytes)).unwrap()
    };
    let (grid, nested, matrix) = race("read letters", side, ours, nested, matrix);
    let forms = Forms { grid, nested, matrix };
    forms.check();
    forms
}

fn read_numbers(side: usize) -> Forms<i64> {
    let mut dice = fastrand::Rng::with_seed(1);
    let text = text_of(side, " ", || dice.i64(0..1_000_000).to_string());
    let ours = || {
        let (mut input, mut output) = (text.as_bytes(), io::sink());
        read_number_grid(&mut Console::new(&mut input, &mut output), "a cell", side, side).unwrap()
    };
    let nested = || {
        input! { from OnceSource::new(text.as_bytes()), rows: [[i64; side]; side] }
        rows
    };
    let matrix = || {
        let text = io::read_to_string(text.as_bytes()).unwrap();
        let cells = text.split_ascii_whitespace().map(|word| word.parse().unwrap());
        Matrix::from_vec(side, side, cells.collect()).unwrap()
    };
    let (grid, nested, matrix) = race("read numbers", side, ours, nested, matrix);
    let forms = Forms { grid, nested, matrix };
    forms.check();
    forms
}

fn turn<T: Copy + PartialEq + Debug>(job: &str, forms: &Forms<T>) {
    let side: usize = forms.grid.width();
    let nested = || {
        let column = |at: usize| forms.nested.iter().rev().map(|row| row[at]).collect();
        (0..side).map(column).collect()
    };
    let (grid, nested, matrix) =
        race(job, side, || forms.grid.turned(), nested, || forms.matrix.rotated_cw(1));
    Forms { grid, nested, matrix }.check();
}

/// A breadth-first search from the middle.
fn search(maze: &Forms<u8>) {
    let side: usize = maze.grid.width();
    let start: Place = (side / 2, side / 2);
    let ours = || {
        let mut steps = Grid::filled(side, side, UNSEEN);
        steps[start] = 0;
        let mut queue = VecDeque::from([start]);
        while let Some(place) = queue.pop_front() {
            for next in maze.grid.neighbours(place) {
                if maze.grid[next] != b'#' && steps[next] == UNSEEN {
                    steps[next] = steps[place] + 1;
                    queue.push_back(next);
                }
            }
        }
        steps
    };
    let nested = || {
        let mut steps = vec![vec![UNSEEN; side]; side];
        steps[start.0][start.1] = 0;
        let mut queue = VecDeque::from([start]);
        while let Some((row, column)) = queue.pop_front() {
            for (down, right) in [(-1, 0), (0, -1), (0, 1), (1, 0)] {
                let (y, x) = (row.wrapping_add_signed(down), column.wrapping_add_signed(right));
                if y < side && x < side && maze.nested[y][x] != b'#' && steps[y][x] == UNSEEN {
                    steps[y][x] = steps[row][column] + 1;
                    queue.push_back((y, x));
                }
            }
        }
        steps
    };
    let matrix = || {
        let mut steps = Matrix::new(side, side, UNSEEN);
        steps[start] = 0;
        let mut queue = VecDeque::from([start]);
        while let Some(place) = queue.pop_front() {
            for next in maze.matrix.neighbours(place, false) {
                if maze.matrix[next] != b'#' && steps[next] == UNSEEN {
                    steps[next] = steps[place] + 1;
                    queue.push_back(next);
                }
            }
        }
        steps
    };
    let (grid, nested, matrix) = race("search by `neighbours`", side, ours, nested, matrix);
    assert!(grid.find_all(UNSEEN).count() < side * side / 2, "the start is walled in");
    Forms { grid, nested, matrix }.check();
}

fn printed(print: impl Fn(&mut Vec<u8>) -> io::Result<()>) -> Vec<u8> {
    let mut output = Vec::new();
    print(&mut output).unwrap();
    output
}

fn print_letters(forms: &Forms<u8>) {
    let line = |out: &mut Vec<u8>, row: &[u8]| writeln!(out, "{}", str::from_utf8(row).unwrap());
    let (grid, nested, matrix) = race(
        "print letters",
        forms.grid.width(),
        || printed(|out| write!(out, "{}", forms.grid)),
        || printed(|out| forms.nested.iter().try_for_each(|row| line(out, row))),
        || printed(|out| forms.matrix.iter().try_for_each(|row| line(out, row))),
    );
    assert!(grid == nested && grid == matrix);
}

fn print_numbers<T: Display>(forms: &Forms<T>) {
    let line = |out: &mut Vec<u8>, row: &[T]| {
        write!(out, "{}", row[0])?;
        row[1..].iter().try_for_each(|cell| write!(out, " {cell}"))?;
        writeln!(out)
    };
    let (grid, nested, matrix) = race(
        "print numbers",
        forms.grid.width(),
        || printed(|out| write!(out, "{}", forms.grid.spaced())),
        || printed(|out| forms.nested.iter().try_for_each(|row| line(out, row))),
        || printed(|out| forms.matrix.iter().try_for_each(|row| line(out, row))),
    );
    assert!(grid == nested && grid == matrix);
}
