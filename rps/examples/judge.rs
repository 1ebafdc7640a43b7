//! Describes the problem to `just judge` and `just bench`.
//!
//! The inputs aim at mixed sizes in one input, slow fronts, spirals, rare periods, strips and
//! 100 x 100. Boards have at least one cell, and days start at 0.

#[allow(dead_code)]
#[path = "reference.rs"]
pub mod reference;

use itertools::{Itertools, iproduct};
use judge::{Rng, Workload, shorter_lists, smaller_numbers};
use reference::{Board, next_day};
use std::fmt::{self, Display};
use std::iter::successors;
use std::str::SplitWhitespace;

/// The statement's cap on rows, columns and days.
const LIMIT: usize = 100;

fn main() -> std::process::ExitCode {
    judge::Problem::of_cases::<Case>().hosts(&["kattis", "uva"]).main()
}

#[derive(Clone)]
pub struct Case {
    pub board: Board,
    pub days: u64,
}

impl Display for Case {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        writeln!(formatter, "{} {} {}", self.board.len(), self.board[0].len(), self.days)?;
        self.board
            .iter()
            .try_for_each(|row| writeln!(formatter, "{}", String::from_utf8_lossy(row)))
    }
}

impl judge::Case for Case {
    // The statement sets no cap.
    const MOST_PER_INPUT: Option<usize> = Some(usize::MAX);

    fn parse(words: &mut SplitWhitespace) -> Option<Self> {
        let (rows, _columns, days) = words.next_tuple()?;
        let board: Board = words.take(rows.parse().ok()?).map(Vec::from).collect();
        Some(Self { board, days: days.parse().ok()? })
    }

    fn within_limits(&self) -> bool {
        (1..=LIMIT).contains(&self.board.len())
            && self.board.iter().map(Vec::len).all_equal()
            && (1..=LIMIT).contains(&self.board[0].len())
            && self.board.iter().flatten().all(|cell| b"RPS".contains(cell))
            && self.days <= LIMIT as u64
    }

    fn answer(input: &str) -> String {
        reference::solve(input)
    }

    // Large boards get many days only a few times, so that a plain Python program finishes too.
    fn generate(rng: &mut Rng) -> Vec<Vec<Self>> {
        let mut inputs: Vec<Vec<Self>> = Vec::new();
        // Mixed sizes in one input expose what an earlier case leaves behind.
        for (side, count) in iproduct!([2, 3, 5, 8, 12], [1, 2, 3, 5, 8, 13]) {
            inputs.push((0..count).map(|_| small_case(rng, side)).collect());
        }
        inputs.push((0..300).map(|_| small_case(rng, 3)).collect());
        for side in [4, 4, 5, 5, 6, 7] {
            let board = long_cycle(rng, side);
            let days = [rng.u64(10..50), rng.u64(50..99), 99, 100];
            inputs.push(days.map(|days| Self { board: board.clone(), days }).into());
        }
        for (rows, columns) in [(1, 100), (100, 1), (2, 100), (100, 2), (3, 65), (65, 3), (30, 30)]
        {
            let crossing = (rows + columns - 2).min(LIMIT) as u64;
            let fronts = [crossing - 1, crossing, 100]
                .map(|days| Self { board: front(rng, rows, columns), days });
            inputs.push(fronts.into());
            inputs.push(vec![Self { board: noise(rng, rows, columns), days: rng.u64(1..=20) }]);
        }
        for (rows, columns) in [(100, 100), (99, 100), (100, 99), (64, 65), (33, 64)] {
            let large = Self { board: noise(rng, rows, columns), days: rng.u64(1..=4) };
            inputs.push(vec![small_case(rng, 5), large, small_case(rng, 12)]);
        }
        for board in [noise(rng, 100, 100), spiral(rng, 100), front(rng, 100, 100)] {
            inputs.push(vec![Self { board, days: 100 }]);
        }
        inputs
    }

    fn smaller(&self) -> Vec<Self> {
        let Self { board, days } = self;
        let all_columns: Vec<usize> = (0..board[0].len()).collect();
        let narrower = shorter_lists(&all_columns).map(|kept| -> Board {
            board.iter().map(|row| kept.iter().map(|&column| row[column]).collect()).collect()
        });
        let mut boards: Vec<Board> = shorter_lists(board).interleave(narrower).collect();
        // Then more R: everywhere, in one row, and on a small board in one cell.
        let with_rock =
            |is_chosen: &dyn Fn(usize, usize) -> bool| {
                drawn(board.len(), all_columns.len(), |r, c| {
                    if is_chosen(r, c) { b'R' } else { board[r][c] }
                })
            };
        boards.push(with_rock(&|_, _| true));
        boards.extend((0..board.len()).map(|row| with_rock(&|r, _| r == row)));
        if board.len() * all_columns.len() <= 200 {
            let cells = iproduct!(0..board.len(), 0..all_columns.len());
            boards.extend(cells.map(|cell| with_rock(&|r, c| (r, c) == cell)));
        }
        let sooner = smaller_numbers(*days).map(|days| Self { board: board.clone(), days });
        let later_start = days.checked_sub(1).map(|days| Self { board: next_day(board), days });
        sooner
            .chain(boards.into_iter().map(|board| Self { board, days: *days }))
            .chain(later_start)
            .collect()
    }

    fn workloads(rng: &mut Rng) -> Vec<Workload> {
        let mut load = |name: &str, count: usize, days: u64, make: fn(&mut Rng) -> Board| {
            Workload::new(name, &(0..count).map(|_| Self { board: make(rng), days }).collect_vec())
        };
        vec![
            load("100 random 100x100, 100 days", 100, 100, |rng| noise(rng, 100, 100)),
            load("100 spirals 100x100, 100 days", 100, 100, |rng| spiral(rng, 100)),
            load("spiral 316x316, 300 days", 1, 300, |rng| spiral(rng, 316)),
            load("spiral 1000x1000, 300 days", 1, 300, |rng| spiral(rng, 1000)),
            load("random 2000x2000, 10^18 days", 1, 10u64.pow(18), |rng| noise(rng, 2000, 2000))
                .without_reference(),
        ]
    }
}

fn drawn(rows: usize, columns: usize, mut cell: impl FnMut(usize, usize) -> u8) -> Board {
    (0..rows).map(|r| (0..columns).map(|c| cell(r, c)).collect()).collect()
}

pub fn noise(rng: &mut Rng, rows: usize, columns: usize) -> Board {
    drawn(rows, columns, |_, _| b"RPS"[rng.usize(..3)])
}

fn small_case(rng: &mut Rng, side: usize) -> Case {
    let (rows, columns) = (rng.usize(1..=side), rng.usize(1..=side));
    let board =
        if rng.u8(..4) == 0 { front(rng, rows, columns) } else { noise(rng, rows, columns) };
    Case { board, days: if rng.u8(..4) == 0 { rng.u64(..=100) } else { rng.u64(..=4) } }
}

/// One cell in a corner that beats all the others, and spreads by one step a day.
fn front(rng: &mut Rng, rows: usize, columns: usize) -> Board {
    let [loser, winner] = *[b"RP", b"PS", b"SR"][rng.usize(..3)];
    let corner: (usize, usize) = (rng.usize(..2) * (rows - 1), rng.usize(..2) * (columns - 1));
    drawn(rows, columns, |r, c| if (r, c) == corner { winner } else { loser })
}

/// Three regions that meet near a corner. Nothing repeats until their spiral fills the board.
pub fn spiral(rng: &mut Rng, side: usize) -> Board {
    let corner = rng.usize(1..=5);
    drawn(side, side, |r, c| b"RPSS"[2 * usize::from(r >= corner) + usize::from(c >= corner)])
}

/// A board that settles into some period other than the usual 1, 3 and 4.
pub fn long_cycle(rng: &mut Rng, side: usize) -> Board {
    loop {
        let board = noise(rng, side, side);
        let days = successors(Some(board.clone()), |today| Some(next_day(today)));
        if days.step_by(12).take(5).tuple_windows().all(|(earlier, later)| earlier != later) {
            return board;
        }
    }
}
