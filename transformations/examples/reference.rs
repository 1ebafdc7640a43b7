//! Transformations the plain way: make every candidate, as the statement words it.
//! It trusts its input.

use itertools::Itertools;
use proconio::{input, marker::Bytes, source::once::OnceSource};

pub type Pattern = Vec<Vec<u8>>;

fn main() -> std::io::Result<()> {
    print!("{}", solve(&std::io::read_to_string(std::io::stdin())?));
    Ok(())
}

pub fn solve(text: &str) -> String {
    input! { from OnceSource::from(text), n: usize, before: [Bytes; n], after: [Bytes; n] }
    let fitting = candidates(&before).into_iter().find(|(_, candidate)| *candidate == after);
    format!("{}\n", fitting.map_or(7, |(number, _)| number))
}

pub fn candidates(pattern: &Pattern) -> [(u8, Pattern); 8] {
    let mirrored: Pattern = pattern.iter().map(|row| row.iter().rev().copied().collect()).collect();
    [
        (1, turned(pattern)),
        (2, turned(&turned(pattern))),
        (3, turned(&turned(&turned(pattern)))),
        (4, mirrored.clone()),
        (5, turned(&mirrored)),
        (5, turned(&turned(&mirrored))),
        (5, turned(&turned(&turned(&mirrored)))),
        (6, pattern.clone()),
    ]
}

/// A quarter turn clockwise: each column, read upwards, becomes a row.
fn turned(pattern: &Pattern) -> Pattern {
    (0..pattern.len()).map(|c| pattern.iter().rev().map(|row| row[c]).collect_vec()).collect()
}
