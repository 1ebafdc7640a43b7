//! Describes the problem to `just judge` and `just bench`.

#[allow(dead_code)]
#[path = "reference.rs"]
pub mod reference;

use itertools::iproduct;
use judge::{Rng, Workload};
use reference::{Pattern, candidates};
use std::fmt::{self, Display};
use std::str::SplitWhitespace;

const MAX_SIDE: usize = 10;
/// Each set of symmetries that a pattern can have, as places in `candidates` that generate it.
const SYMMETRY_GROUPS: [&[usize]; 9] =
    [&[1], &[3], &[4], &[5], &[6], &[0, 1], &[3, 5], &[4, 6], &[3, 5, 6]];

fn main() -> std::process::ExitCode {
    judge::main::<Case>()
}

#[derive(Clone)]
pub struct Case {
    pub before: Pattern,
    pub after: Pattern,
}

impl Display for Case {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        writeln!(formatter, "{}", self.before.len())?;
        let mut rows = self.before.iter().chain(&self.after);
        rows.try_for_each(|row| writeln!(formatter, "{}", String::from_utf8_lossy(row)))
    }
}

impl judge::Case for Case {
    const MOST_PER_INPUT: Option<usize> = None;

    fn parse(words: &mut SplitWhitespace) -> Option<Self> {
        let side: usize = words.next()?.parse().ok()?;
        let [before, after] = [(); 2].map(|()| words.take(side).map(Vec::from).collect());
        Some(Self { before, after })
    }

    fn within_limits(&self) -> bool {
        let side: usize = self.before.len();
        let is_row =
            |row: &Vec<u8>| row.len() == side && row.iter().all(|cell| b"@-".contains(cell));
        (1..=MAX_SIDE).contains(&side)
            && self.after.len() == side
            && self.before.iter().chain(&self.after).all(is_row)
    }

    fn answer(input: &str) -> String {
        reference::solve(input)
    }

    // Two random patterns nearly always answer 7, so every pair starts from a symmetry that fits.
    fn generate(rng: &mut Rng) -> Vec<Vec<Self>> {
        let mut cases: Vec<Self> = Vec::new();
        for (side, symmetry) in iproduct!(1..=MAX_SIDE, 0..8) {
            let exact = Self::fitting(noise(rng, side), symmetry);
            let (last, inner) = (side - 1, rng.usize(..side));
            let corner = (last * rng.usize(..2), last * rng.usize(..2));
            let edge = [(0, inner), (last, inner), (inner, 0), (inner, last)][rng.usize(..4)];
            let centre = (side / 2, side / 2);
            cases.extend([corner, edge, centre].map(|cell| exact.missing_at(cell)));
            // A cell that moves leaves the count of each kind unchanged.
            let [from, to] = [(); 2].map(|()| (rng.usize(..side), rng.usize(..side)));
            cases.push(exact.missing_at(from).missing_at(to));
            cases.push(exact);
        }
        // Here several numbers fit, and the lowest must win.
        for (group, symmetry) in iproduct!(SYMMETRY_GROUPS, 0..8) {
            for side in [3, 4, rng.usize(5..=MAX_SIDE)] {
                cases.push(Self::fitting(symmetric(rng, side, group), symmetry));
            }
            let side: usize = rng.usize(2..=MAX_SIDE);
            let exact = Self::fitting(symmetric(rng, side, group), symmetry);
            cases.push(exact.missing_at((rng.usize(..side), rng.usize(..side))));
        }
        for (side, first, second) in iproduct!([1, 2, MAX_SIDE], *b"@-", *b"@-") {
            let [before, after] = [first, second].map(|cell| vec![vec![cell; side]; side]);
            cases.push(Self { before, after });
        }
        cases.into_iter().map(|case| vec![case]).collect()
    }

    // A change to one pattern alone would lose the symmetry between them, so each change to the
    // first is also made to the second, wherever each symmetry would put it.
    fn smaller(&self) -> Vec<Self> {
        let side: usize = self.before.len();
        let mut cases: Vec<Self> = Vec::new();
        for (row, column) in iproduct!(0..side, 0..side) {
            let [rows, columns] = [row, column].map(|at| [at, side - 1 - at]);
            for (other_row, other_column) in iproduct!(rows, columns) {
                for other in [(other_row, other_column), (other_column, other_row)] {
                    let before: Pattern = without(&self.before, (row, column));
                    cases.push(Self { before, after: without(&self.after, other) });
                    let mut blanker: Self = self.clone();
                    blanker.before[row][column] = b'-';
                    blanker.after[other.0][other.1] = b'-';
                    cases.push(blanker);
                }
            }
        }
        cases.sort_by_key(|case| case.before.len());
        cases
    }

    fn workloads(rng: &mut Rng) -> Vec<Workload> {
        let alike = Self::fitting(symmetric(rng, 4096, SYMMETRY_GROUPS[8]), 7);
        let mut turned = |side: usize| [Self::fitting(noise(rng, side), 0)];
        vec![
            Workload::new("N = 10, turned", &turned(10)),
            Workload::new("N = 1295, turned", &turned(1295)),
            Workload::new("N = 4096, turned", &turned(4096)),
            Workload::new(
                "N = 4096, near miss of every symmetry",
                &[alike.missing_at((2048, 2048))],
            ),
        ]
    }
}

impl Case {
    pub fn fitting(before: Pattern, symmetry: usize) -> Self {
        Self { after: candidates(&before)[symmetry].1.clone(), before }
    }

    pub fn missing_at(&self, (row, column): (usize, usize)) -> Self {
        let mut case: Self = self.clone();
        case.after[row][column] = if self.after[row][column] == b'@' { b'-' } else { b'@' };
        case
    }
}

pub fn noise(rng: &mut Rng, side: usize) -> Pattern {
    (0..side).map(|_| (0..side).map(|_| b"@-"[rng.usize(..2)]).collect()).collect()
}

/// Noise that each symmetry of `group` leaves unchanged: the cells that it exchanges take the
/// lowest of their random numbers, and that picks their kind.
fn symmetric(rng: &mut Rng, side: usize, group: &[usize]) -> Pattern {
    let mut numbers: Pattern = (0..side).map(|_| (0..side).map(|_| rng.u8(..)).collect()).collect();
    for &symmetry in group {
        let moved: Pattern = candidates(&numbers)[symmetry].1.clone();
        for (own, &other) in numbers.iter_mut().flatten().zip(moved.iter().flatten()) {
            *own = other.min(*own);
        }
    }
    numbers.iter().map(|row| row.iter().map(|&it| b"@-"[usize::from(it % 2)]).collect()).collect()
}

fn without(pattern: &Pattern, (row, column): (usize, usize)) -> Pattern {
    let mut smaller: Pattern = pattern.clone();
    smaller.remove(row);
    smaller.iter_mut().for_each(|cells| _ = cells.remove(column));
    smaller
}
