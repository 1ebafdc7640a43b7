//! The command line of cargo's build.

mod explain;

use clap::Parser;
use std::process::ExitCode;

const FORMAT: &str = "\
Input: the number of cases, then for each case the shield D and a program of C (charge) and
S (shoot).
Output: `Case #x: y`, where y is the number of swaps or IMPOSSIBLE.

Example:
  $ printf '2\\n5 CSCCS\\n1 SS\\n' | saving-universe
  Case #1: 2
  Case #2: IMPOSSIBLE";

/// Saving The Universe Again: the fewest adjacent swaps that let a shield withstand a program
#[derive(Parser)]
#[command(version, after_help = FORMAT)]
struct Arguments {
    #[command(flatten)]
    options: common::cli::Options,
}

pub fn main() -> ExitCode {
    Arguments::parse().options.run(super::solve, explain::explain)
}
