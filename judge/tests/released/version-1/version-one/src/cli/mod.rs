//! The command line of cargo's build.

mod explain;

use clap::Parser;
use std::process::ExitCode;

const FORMAT: &str = "\
Input: a count, then that many integers.
Output: their sum.

Example:
  $ printf '3\\n1 -2 4\\n' | version-one
  3";

/// Adds up integers
#[derive(Parser)]
#[command(version, after_help = FORMAT)]
struct Arguments {
    #[command(flatten)]
    options: common::cli::Options,
}

pub fn main() -> ExitCode {
    Arguments::parse().options.run(super::solve, explain::explain)
}
