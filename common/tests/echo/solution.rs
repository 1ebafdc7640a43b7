//! A solution for `streams.rs`: it prints each grid that it reads.

use clap::Parser;
use common::console::Console;
use common::grid::read_grid;
use std::env;
use std::io::{Error, Result, Write};
use std::process::ExitCode;

#[derive(Parser)]
struct Arguments {
    #[command(flatten)]
    options: common::cli::Options,
}

fn main() -> ExitCode {
    if env::var("ENTRY").is_ok_and(|entry| entry == "on_stdio") {
        return common::run::on_stdio(solve);
    }
    if env::var("ENTRY").is_ok_and(|entry| entry == "program") {
        return common::program::run(solve);
    }
    Arguments::parse().options.run(solve, |console| {
        writeln!(console.output, "explained")?;
        solve(console)
    })
}

fn solve(console: &mut Console) -> Result<()> {
    write!(console.output, "{}", env::var("GREETING").unwrap_or_default())?;
    for _ in 0..console.number("the count", 0..=9)? {
        let rows = console.number("the rows", 0..=9)? as usize;
        let columns = console.number("the columns", 0..=9)? as usize;
        let grid = read_grid(console, b"RPS", rows, columns)?;
        write!(console.output, "{grid}")?;
    }
    env::var("FAIL").map_or(Ok(()), |cause| Err(Error::other(cause)))
}
