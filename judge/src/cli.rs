//! The command line behind the recipes.

use crate::case::Case;
use crate::compile::{self, CompileError};
use crate::program::{INTERRUPTED, Program};
use crate::testdata::{Pair, pairs_in};
use crate::trial::{self, Outcome, Trial};
use crate::workspace::{Problem, as_typed, cargo, root};
use crate::{bench, report, scaffold, sync};
use anyhow::{Result, bail};
use clap::{Args, Parser};
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::{Command, ExitCode};
use std::sync::atomic::Ordering;
use std::time::Duration;

#[derive(Parser)]
#[command(bin_name = "just")]
enum Recipe {
    /// Judge a program offline, on saved and generated inputs
    #[command(after_help = "Exits 0 for AC, 1 for any other verdict and 2 for wrong usage.")]
    Judge(Judging),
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
struct Judging {
    /// The problem's folder name, such as rps
    problem: String,
    /// A .rs, .c, .cpp, .py or .js file, or an executable [default: the problem's main.rs]
    solution: Option<PathBuf>,
    /// Judge this shell command in place of a file
    #[arg(long, value_name = "CMD", conflicts_with = "solution")]
    command: Option<String>,
    /// The seed of the generated inputs [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Wall time allowed for each input
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = parse_seconds)]
    time_limit: Duration,
    /// Run this folder's NAME.in files, with NAME.ans or NAME.out, in place of the built-in ones
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    /// Keeps the tool's own tests out of the user's `failures` folder
    #[arg(long, hide = true)]
    failures: Option<PathBuf>,
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let limit: Option<Duration> =
        text.parse().ok().and_then(|it| Duration::try_from_secs_f64(it).ok());
    limit.filter(|limit| !limit.is_zero()).ok_or("expected a positive number of seconds")
}

/// The `judge` binary: hands what needs a problem's knowledge to that problem's example.
pub fn dispatch() -> ExitCode {
    exit_code(match Recipe::parse() {
        Recipe::Judge(Judging { problem, .. }) | Recipe::Bench { problem: Some(problem), .. } => {
            Problem::named(&problem).and_then(|problem| delegate(&[problem]))
        }
        Recipe::Bench { .. } => Problem::all().and_then(|problems| delegate(&problems)),
        Recipe::New { name } => scaffold::new_problem(&name).map(|()| 0),
        Recipe::Sync => sync::sync_all().map(|()| 0),
    })
}

fn delegate(problems: &[Problem]) -> Result<u8> {
    for problem in problems {
        let mut command: Command = cargo("run");
        command.arg("--manifest-path").arg(root().join("Cargo.toml"));
        command.args(["--example", &format!("{}-judge", problem.name), "--"]);
        match command.args(std::env::args_os().skip(1)).status()?.code() {
            Some(0) => {}
            Some(code @ (1 | 2)) => return Ok(code as u8),
            _ => bail!("{}/examples/judge.rs did not run to its end", problem.name),
        }
    }
    Ok(0)
}

/// The `main` of a problem's `examples/judge.rs`.
pub fn main<C: Case>() -> ExitCode {
    exit_code(match Recipe::parse() {
        Recipe::Judge(options) => judge::<C>(options),
        Recipe::Bench { seed, .. } => bench::run::<C>(&Problem::current(), seed).map(|()| 0),
        _ => return dispatch(),
    })
}

fn exit_code(result: Result<u8>) -> ExitCode {
    ExitCode::from(result.unwrap_or_else(|error| {
        let _ = writeln!(io::stderr(), "error: {error:#}");
        2
    }))
}

fn judge<C: Case>(options: Judging) -> Result<u8> {
    ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed))?;
    let (problem, out) = (Problem::current(), &mut io::stdout());
    let program: Result<Program> = match (&options.solution, &options.command) {
        (Some(path), _) => compile::solution(path),
        (_, Some(line)) => Program::shell(line),
        _ => compile::alone(&problem.main_rs(), compile::KATTIS),
    };
    let program: Program = match program {
        Err(error) if error.is::<CompileError>() => {
            writeln!(out, "CE: it does not compile.\n\n{error}")?;
            return Ok(1);
        }
        other => other?,
    };
    let pairs: Vec<Pair> = choose_pairs::<C>(out, &problem, &options)?;
    let count: usize = pairs.len();
    let trial = Trial { program: &program, time_limit: options.time_limit };
    let Some(found) = trial.find_failure(pairs)? else {
        writeln!(out, "AC: {count} of {count} inputs answered exactly.")?;
        return Ok(0);
    };
    let smaller: Option<Outcome> = trial.shrink::<C>(&found)?;
    let shown: &Outcome = smaller.as_ref().unwrap_or(&found);
    report::describe(out, &found, shown, options.time_limit)?;
    let folder: PathBuf = options.failures.unwrap_or_else(|| root().join("failures"));
    report::save(out, &folder, &problem, &shown.pair)?;
    Ok(1)
}

fn choose_pairs<C: Case>(
    out: &mut impl Write,
    problem: &Problem,
    options: &Judging,
) -> Result<Vec<Pair>> {
    if let Some(folder) = &options.cases {
        return pairs_in(folder);
    }
    let (saved, skipped) = trial::saved::<C>(problem)?;
    for path in skipped.iter().filter_map(|pair| pair.path.as_deref()) {
        writeln!(out, "Skipping {}: untidy, or past the statement's limits.", as_typed(path))?;
    }
    let seed: u64 = options.seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
    let generated: Vec<Pair> = trial::generated::<C>(seed)?;
    writeln!(
        out,
        "Inputs: {} saved, then {} generated with --seed {seed}.",
        saved.len(),
        generated.len()
    )?;
    Ok([saved, generated].concat())
}
