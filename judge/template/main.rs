//! {{name}}: say here what the problem is, and where to paste this whole file.
//!
//! For now: read a count and that many integers, and print their sum.
//!
//! The idea, and why it is right: 128 bits hold any such sum, so just add. `3  1 -2 4` gives 3.
//!
//! Time: O(count). Memory: O(count).

use common::console::Console;
use common::value::read_value;
use std::io::{Result, Write};
use std::process::ExitCode;

// Cargo's build adds options such as --explain. A judge never looks for this file.
#[cfg(feature = "common")]
mod cli;

fn main() -> ExitCode {
    #[cfg(feature = "common")]
    return cli::main();
    #[cfg(not(feature = "common"))]
    common::run::on_stdio(solve)
}

fn solve(console: &mut Console) -> Result<()> {
    let numbers: Vec<i64> = read_case(console)?;
    writeln!(console.output, "{}", sum(&numbers))
}

fn read_case(console: &mut Console) -> Result<Vec<i64>> {
    let count: u64 = console.number("the count", 0..=10_000_000)?;
    (0..count).map(|_| read_value(console, "an integer")).collect()
}

fn sum(numbers: &[i64]) -> i128 {
    numbers.iter().map(|&number| i128::from(number)).sum()
}

// ---- Copied from common/src by `just sync`; edits here are overwritten. ----
// ---- End of copy. ----
