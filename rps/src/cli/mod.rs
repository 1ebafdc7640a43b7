//! The command line of cargo's build.

mod animation;
mod explain;

use clap::Parser;
use std::path::PathBuf;
use std::process::ExitCode;

const FORMAT: &str = "\
Input: the number of cases, then for each case `ROWS COLUMNS DAYS` and its rows of R, P and S.
Output: each board after its days, with an empty line between boards.

Example:
  $ printf '1\\n2 3 1\\nRSR\\nRRP\\n' | rps
  RRP
  RPP";

/// Rock, Scissors, Paper: each day, a cell beside one that beats it becomes that kind
#[derive(Parser)]
#[command(version, after_help = FORMAT)]
struct Arguments {
    #[command(flatten)]
    options: common::cli::Options,
    /// Also write the first case's days as an animation: R orange, P white, S blue
    #[arg(long, value_name = "FILE", conflicts_with = "explain")]
    gif: Option<PathBuf>,
}

pub fn main() -> ExitCode {
    let Arguments { options, gif } = Arguments::parse();
    match gif {
        Some(path) => options.run(|console| animation::solve(console, &path), explain::explain),
        None => options.run(super::solve, explain::explain),
    }
}
