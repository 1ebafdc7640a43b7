//! Describes the problem to `just judge` and `just bench`.

#[allow(dead_code)]
#[path = "reference.rs"]
pub mod reference;

use itertools::iproduct;
use judge::{Rng, Workload, shorter_lists};
use reference::{Pattern, candidates};
use std::fmt::{self, Display};
use std::str::SplitWhitespace;

const MAX_SIDE: usize = 10;

// Places in `candidates`.
const QUARTER_TURN: usize = 0;
const HALF_TURN: usize = 1;
const LEFT_RIGHT: usize = 3;
const ANTIDIAGONAL: usize = 4;
const UP_DOWN: usize = 5;
const DIAGONAL: usize = 6;
const NO_CHANGE: usize = 7;

const EVERY_SYMMETRY: &[usize] = &[LEFT_RIGHT, UP_DOWN, DIAGONAL];
/// Each set of symmetries that a pattern can have, as those that generate it.
const SYMMETRY_GROUPS: [&[usize]; 9] = [
    &[HALF_TURN],
    &[LEFT_RIGHT],
    &[ANTIDIAGONAL],
    &[UP_DOWN],
    &[DIAGONAL],
    &[QUARTER_TURN, HALF_TURN],
    &[LEFT_RIGHT, UP_DOWN],
    &[ANTIDIAGONAL, DIAGONAL],
    EVERY_SYMMETRY,
];

/// A row and a column.
type Place = (usize, usize);

fn main() -> std::process::ExitCode {
    judge::Problem::of_cases::<Case>()
        .hosts(&["luogu", "usaco"])
        .files("transform.in", "transform.out")
        .main()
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
        let side = self.before.len();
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
            let side = rng.usize(2..=MAX_SIDE);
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
        let side = self.before.len();
        let mut cases: Vec<Self> = Vec::new();
        for (row, column) in iproduct!(0..side, 0..side) {
            let [rows, columns] = [row, column].map(|at| [at, side - 1 - at]);
            for (other_row, other_column) in iproduct!(rows, columns) {
                for other @ (r, c) in [(other_row, other_column), (other_column, other_row)] {
                    let before = without(&self.before, (row, column));
                    cases.push(Self { before, after: without(&self.after, other) });
                    let mut blanker = self.clone();
                    blanker.before[row][column] = b'-';
                    blanker.after[r][c] = b'-';
                    cases.push(blanker);
                }
            }
        }
        cases.sort_by_key(|case| case.before.len());
        // A mistake that needs only a large side loses its cells fastest in whole parts.
        let places = iproduct!(0..side, 0..side);
        let marked: Vec<Place> = places
            .filter(|&(r, c)| self.before[r][c] == b'@' || self.after[r][c] == b'@')
            .collect();
        shorter_lists(&marked).take(6).map(|kept| self.blank_but_for(&kept)).chain(cases).collect()
    }

    fn workloads(rng: &mut Rng) -> Vec<Workload> {
        let alike = Self::fitting(symmetric(rng, 4096, EVERY_SYMMETRY), NO_CHANGE);
        let mut turned = |side: usize| [Self::fitting(noise(rng, side), QUARTER_TURN)];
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
        Self { after: moved(&before, symmetry), before }
    }

    fn blank_but_for(&self, kept: &[Place]) -> Self {
        let blank = vec![vec![b'-'; self.before.len()]; self.before.len()];
        let mut case = Self { before: blank.clone(), after: blank };
        for &(row, column) in kept {
            case.before[row][column] = self.before[row][column];
            case.after[row][column] = self.after[row][column];
        }
        case
    }

    pub fn missing_at(&self, (row, column): Place) -> Self {
        let mut case = self.clone();
        case.after[row][column] = if self.after[row][column] == b'@' { b'-' } else { b'@' };
        case
    }
}

fn moved(pattern: &Pattern, symmetry: usize) -> Pattern {
    let (_number, candidate) = &candidates(pattern)[symmetry];
    candidate.clone()
}

pub fn noise(rng: &mut Rng, side: usize) -> Pattern {
    (0..side).map(|_| (0..side).map(|_| b"@-"[rng.usize(..2)]).collect()).collect()
}

/// Noise that each symmetry of `group` leaves unchanged: the cells that it exchanges take the
/// lowest of their random numbers, and that picks their kind.
fn symmetric(rng: &mut Rng, side: usize, group: &[usize]) -> Pattern {
    let mut numbers: Pattern = (0..side).map(|_| (0..side).map(|_| rng.u8(..)).collect()).collect();
    for &symmetry in group {
        let moved = moved(&numbers, symmetry);
        for (own, &other) in numbers.iter_mut().flatten().zip(moved.iter().flatten()) {
            *own = other.min(*own);
        }
    }
    numbers.iter().map(|row| row.iter().map(|&it| b"@-"[usize::from(it % 2)]).collect()).collect()
}

fn without(pattern: &Pattern, (row, column): Place) -> Pattern {
    let mut smaller = pattern.clone();
    smaller.remove(row);
    smaller.iter_mut().for_each(|cells| _ = cells.remove(column));
    smaller
}
