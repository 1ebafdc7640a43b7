//! The command line of cargo's build.

mod explain;

use clap::Parser;
use std::process::ExitCode;

const FORMAT: &str = "\
Input: N, then two patterns of N rows, each row N cells of @ and -.
Output: the lowest number that fits. 1, 2, 3: turn 90, 180, 270 degrees clockwise; 4: mirror
left to right; 5: mirror, then turn; 6: no change; 7: none of these.

Example:
  $ printf '2\\n@-\\n--\\n-@\\n--\\n' | transformations
  1";

/// Transformations: which turn or mirror makes one square pattern of another
#[derive(Parser)]
#[command(version, after_help = FORMAT)]
struct Arguments {
    #[command(flatten)]
    options: common::cli::Options,
}

pub fn main() -> ExitCode {
    Arguments::parse().options.run(super::solve, explain::explain)
}
