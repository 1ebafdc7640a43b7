//! Arguments, and which job they go to.

use crate::judging::{self, judges::Judge};
use crate::problem::package::Package;
use crate::problem::{Problem, reference};
use crate::program::{self, supervisor};
use crate::{bench, scaffold, sync};
use anyhow::{Result, ensure};
use clap::{Args, Parser};
use std::env;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

#[derive(Parser)]
#[command(bin_name = "just")]
enum Recipe {
    /// Judge a program offline, on saved and generated inputs
    #[command(after_help = "Exits 0 for AC, 1 for any other verdict and 2 for wrong usage.")]
    Judge(Box<Judging>),
    /// Measure speed and memory
    Bench {
        /// [default: every problem]
        problem: Option<String>,
        /// The seed of the inputs
        #[arg(long, value_name = "N", default_value_t = 1)]
        seed: u64,
    },
    /// Add a problem crate and its testdata
    New { name: String },
    /// Refresh the copy of common in each main.rs
    Sync,
}

#[derive(Args)]
pub struct Judging {
    /// The problem's folder name, such as rps
    problem: String,
    /// A C, C++, Go, Java, JavaScript, Python or Rust file, or an executable [default: the
    /// problem's main.rs]
    pub solution: Option<PathBuf>,
    /// Judge this shell command in place of a file
    #[arg(long, value_name = "CMD", conflicts_with = "solution")]
    pub command: Option<String>,
    /// Compile and compare as this judge does
    #[arg(long = "as", value_name = "JUDGE", value_parser = Judge::parser(), ignore_case = true)]
    pub judge: Option<&'static Judge>,
    /// The program reads the file IN and writes the file OUT
    #[arg(long, num_args = 2, value_names = ["IN", "OUT"], value_parser = parse_file_name)]
    #[arg(action = clap::ArgAction::Set)]
    pub files: Vec<String>,
    /// The seed of the generated inputs [default: random]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Wall time allowed for each input [default: the problem's own, or 10]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    pub time_limit: Option<Duration>,
    /// Resident memory allowed
    #[arg(long, value_name = "MIB", default_value_t = program::USUAL_MEMORY_MIB)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    pub memory_limit: u32,
    /// Run this folder's NAME.in files, with NAME.ans or NAME.out, in place of the built-in ones
    #[arg(long, value_name = "DIR")]
    pub cases: Option<PathBuf>,
    /// Keeps the tool's own tests out of the user's `failures` folder
    #[arg(long, hide = true)]
    pub failures: Option<PathBuf>,
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let limit = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    limit.filter(|limit| !limit.is_zero()).ok_or("expected a positive number of seconds")
}

fn parse_file_name(text: &str) -> Result<String, &'static str> {
    let is_name = Path::new(text).file_name().is_some_and(|name| name == text);
    is_name.then(|| text.into()).ok_or("expected a file's name, without a folder")
}

/// The `judge` binary: hands what needs a problem's knowledge to that problem's example.
pub fn dispatch() -> ExitCode {
    exit_code(match Recipe::parse() {
        Recipe::Judge(options) => Package::problem(&options.problem).and_then(hand_over),
        Recipe::Bench { problem: Some(name), .. } => Package::problem(&name).and_then(hand_over),
        Recipe::Bench { .. } => bench_all().map(|()| 0),
        Recipe::New { name } => scaffold::new_problem(&name).map(|()| 0),
        Recipe::Sync => sync::sync_all().map(|()| 0),
    })
}

fn hand_over(package: Package) -> Result<u8> {
    let mut command = package.judge_command()?;
    // The recipe leaves the user's folder, whose toolchain and cargo settings may not build us.
    if let Some(folder) = env::var_os("JUDGE_FROM") {
        command.current_dir(&folder).env("PWD", folder).env_remove("JUDGE_FROM");
    }
    // As one process, the tool cannot be ended by half.
    #[cfg(unix)]
    return Err(std::os::unix::process::CommandExt::exec(&mut command).into());
    #[cfg(not(unix))]
    Ok(command.status()?.code().filter(|&code| code <= 1).unwrap_or(2) as u8)
}

fn bench_all() -> Result<()> {
    for package in Package::problems()? {
        let status = package.judge_command()?.status()?;
        ensure!(status.success(), "the benchmark of {} did not run to its end", package.name);
    }
    Ok(())
}

/// A problem's `examples/judge.rs`. It also starts itself, for the first two jobs here.
pub fn run(problem: &Problem) -> ExitCode {
    let _ = env::current_exe().map(program::helper_is);
    exit_code(match env::args_os().nth(1) {
        Some(job) if job == supervisor::JOB => supervisor::main().map(|()| 0),
        Some(job) if job == reference::JOB => reference::main(problem).map(|()| 0),
        _ => match Recipe::parse() {
            Recipe::Judge(options) => judging::judge(problem, &options).map(|it| it.status()),
            Recipe::Bench { seed, .. } => bench::run(problem, seed).map(|()| 0),
            _ => return dispatch(),
        },
    })
}

fn exit_code(result: Result<u8>) -> ExitCode {
    ExitCode::from(result.unwrap_or_else(|error| {
        let _ = writeln!(io::stderr(), "error: {error:#}");
        2
    }))
}
