//! Transformations, solved the plain way.
//!
//! The input is N, and then two N x N patterns of `@` and `-`. Print the lowest number that turns
//! the first pattern into the second:
//!
//! ```text
//! 1, 2, 3   turn it 90, 180 or 270 degrees clockwise
//! 4         mirror it, left to right
//! 5         mirror it, and then do 1, 2 or 3
//! 6         leave it unchanged
//! 7         none of these fits
//! ```
//!
//! This makes each of those patterns in turn, and compares it with the second. It trusts its input.

use itertools::Itertools;
use proconio::{input, marker::Bytes, source::once::OnceSource};

/// A list of rows. Each cell is the byte `b'@'` or `b'-'`.
pub type Pattern = Vec<Vec<u8>>;

fn main() -> std::io::Result<()> {
    let text: String = std::io::read_to_string(std::io::stdin())?;
    print!("{}", solve(&text));
    Ok(())
}

pub fn solve(text: &str) -> String {
    // `input!` makes a variable of each name. `[Bytes; n]` is `n` words, each as a `Vec<u8>`.
    input! { from OnceSource::from(text), n: usize, before: [Bytes; n], after: [Bytes; n] }
    for (number, candidate) in candidates(&before) {
        if candidate == after {
            return format!("{number}\n");
        }
    }
    "7\n".to_string()
}

/// Each number with the pattern that it makes. The lowest comes first, so the first that fits wins.
pub fn candidates(pattern: &Pattern) -> [(u8, Pattern); 8] {
    let mirrored: Pattern = mirrored(pattern);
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

fn mirrored(pattern: &Pattern) -> Pattern {
    let mut result: Pattern = pattern.clone();
    for row in &mut result {
        row.reverse();
    }
    result
}

/// A quarter turn clockwise: each column, read from the bottom up, becomes a row.
fn turned(pattern: &Pattern) -> Pattern {
    let mut result: Pattern = Vec::new();
    for column in 0..pattern.len() {
        let upwards = pattern.iter().rev();
        result.push(upwards.map(|row| row[column]).collect_vec());
    }
    result
}
