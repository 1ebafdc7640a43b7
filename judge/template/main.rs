//! {{name}}: say here what the problem is, and where to paste this whole file.
//!
//! For now: read a count and that many integers, and print their sum.
//!
//! The idea, and why it is right: 128 bits hold any such sum, so just add. `3  1 -2 4` gives 3.
//!
//! Time: O(count). Memory: O(1).

use common::console::Console;
use common::value::read_value;
use std::io::{Result, Write};
use std::process::ExitCode;

fn main() -> ExitCode {
    common::program::run(solve)
}

fn solve(console: &mut Console) -> Result<()> {
    let mut sum = 0;
    for _ in 0..console.number("the count", 0..=10_000_000)? {
        sum += i128::from(read_value::<i64>(console, "an integer")?);
    }
    writeln!(console.output, "{sum}")
}

// ---- Copied from common/src by `just sync`; edits here are overwritten. ----
// ---- End of copy. ----
