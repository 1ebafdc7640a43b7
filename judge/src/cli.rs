//! The command line, and which job it goes to.

use crate::author::serve;
use crate::commands::judge::options::Options;
use crate::commands::output::say;
use crate::commands::{bench, judge, new, sync};
use crate::files::as_typed;
use crate::problem::Problem;
use crate::process::{interrupt, supervisor};
use crate::stop::{Stop, Stoppable};
use crate::text::printable;
use crate::workspace::{Package, Workspace};
use anyhow::{Context, Result, anyhow, ensure};
use clap::Parser;
use itertools::Itertools;
use std::env;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

/// The recipe runs cargo in the workspace, and passes on the user's own folder in this variable.
const USERS_FOLDER: &str = "JUDGE_FROM";
/// And their own `LD_LIBRARY_PATH`. The folders that cargo adds to it slow every program's start.
const USERS_LIBRARIES: &str = "JUDGE_LIBRARIES";

#[derive(Parser)]
#[command(bin_name = "just")]
enum Recipe {
    /// Judge a program offline, on saved and generated inputs
    #[command(after_help = "Exits 0 for AC, 1 for any other verdict and 2 for wrong usage.")]
    Judge(Box<Options>),
    /// Measure speed and memory
    Bench {
        /// [default: every problem]
        problem: Option<PathBuf>,
        /// The seed of the inputs
        #[arg(long, value_name = "N", default_value_t = 1)]
        seed: u64,
    },
    /// Add a problem crate and its testdata
    New { name: String },
    /// Refresh the copy of common in each main.rs
    Sync,
}

/// The `judge` binary: hands what needs a problem's knowledge to that problem's example.
pub fn dispatch() -> ExitCode {
    let workspace = &Package::current().workspace;
    let done = |()| ExitCode::SUCCESS;
    if env::args_os().len() == 1 {
        return finish(introduce(workspace).map(done).map_err(Stop::Error));
    }
    let result = match Recipe::parse() {
        Recipe::Judge(options) => problem_to_judge(workspace, &options).and_then(hand_over),
        Recipe::Bench { problem: Some(name), .. } => {
            workspace.problems().and_then(|problems| named(&problems, &name)).and_then(hand_over)
        }
        Recipe::Bench { problem: None, .. } => bench_all(workspace).map(done),
        Recipe::New { name } => new::run(workspace, &name).map(done),
        Recipe::Sync => sync::run(workspace).map(done),
    };
    finish(result.map_err(Stop::Error))
}

/// What a bare `cargo run` prints.
fn introduce(workspace: &Workspace) -> Result<()> {
    say(format!(
        "To run a solution: cargo run -q -p PROBLEM -- FILE\n\
         For PROBLEM, {}. There are inputs in testdata/PROBLEM/.",
        choices(&workspace.problems()?)
    ));
    Ok(())
}

fn named(problems: &[Package], name: &Path) -> Result<Package> {
    let found = problems.iter().find(|problem| problem.is_named(name)).cloned();
    found.with_context(|| format!("there is no problem {name:?}; {}", choices(problems)))
}

fn choices(problems: &[Package]) -> String {
    format!("choose from {}", problems.iter().map(|problem| &problem.name).join(", "))
}

/// The one that the first word names, or else the one in whose folder the user stands.
fn problem_to_judge(workspace: &Workspace, options: &Options) -> Result<Package> {
    let problems = workspace.problems()?;
    let here = env::var_os(USERS_FOLDER).map_or(PathBuf::from("."), PathBuf::from);
    let surrounding = problems.iter().find(|problem| problem.holds(&here)).cloned();
    let Some(word) = &options.first_word else {
        return surrounding.with_context(|| format!("name a problem; {}", choices(&problems)));
    };
    let is_solution = options.second_word.is_none()
        && !problems.iter().any(|problem| problem.is_named(word))
        && (word.extension().is_some() || here.join(word).is_file());
    match surrounding {
        Some(problem) if is_solution => Ok(problem),
        _ if here.join(word).is_file() || word.extension().is_some() => {
            named(&problems, word).map_err(|error| {
                let second = options.second_word.as_ref().and_then(|it| named(&problems, it).ok());
                let problem = second.map_or("PROBLEM".into(), |problem| problem.name);
                let file = as_typed(word);
                anyhow!("{error}\nName the problem first, and then your file: just judge {problem} {file}")
            })
        }
        _ => named(&problems, word),
    }
}

/// The problem's example, with this process's arguments.
fn example_command(package: &Package) -> Result<Command> {
    let mut command = Command::new(package.build_example()?);
    command.env("CARGO_MANIFEST_DIR", &package.folder).args(env::args_os().skip(1));
    Ok(command)
}

fn hand_over(package: Package) -> Result<ExitCode> {
    let mut command = example_command(&package)?;
    if let Some(folder) = env::var_os(USERS_FOLDER) {
        command.current_dir(&folder).env("PWD", folder).env_remove(USERS_FOLDER);
    }
    if let Some(path) = env::var_os(USERS_LIBRARIES) {
        command.env_remove("LD_LIBRARY_PATH");
        if !path.is_empty() {
            command.env("LD_LIBRARY_PATH", path);
        }
    }
    // The example takes this process's place, so a signal that is sent here reaches it.
    #[cfg(unix)]
    return Err(std::os::unix::process::CommandExt::exec(&mut command).into());
    #[cfg(not(unix))]
    {
        // The example gets Ctrl-C too, and this process has to outlast its report.
        ctrlc::set_handler(|| {})?;
        let code = command.status()?.code().filter(|code| (0..=1).contains(code));
        Ok(ExitCode::from(code.unwrap_or(2) as u8))
    }
}

fn bench_all(workspace: &Workspace) -> Result<()> {
    for package in workspace.problems()? {
        let status = example_command(&package)?.status()?;
        ensure!(status.success(), "the benchmark of {} did not run to its end", package.name);
    }
    Ok(())
}

impl Problem {
    /// The `main` of a problem's `examples/judge.rs`.
    pub fn main(self) -> ExitCode {
        // The example starts copies of itself, each in one of these roles.
        let role = match env::args_os().nth(1).unwrap_or_default().to_str() {
            Some(supervisor::ROLE) => supervisor::main(),
            Some(serve::ROLE) => serve::main(&self),
            Some(bench::REFERENCE_ROLE) => bench::act_as_reference(&self),
            _ => return finish(run_recipe(&self)),
        };
        finish(role.map(|()| ExitCode::SUCCESS).map_err(Stop::Error))
    }
}

fn run_recipe(problem: &Problem) -> Stoppable<ExitCode> {
    let package = Package::current();
    let example = env::current_exe()?;
    match Recipe::parse() {
        Recipe::Judge(options) => {
            interrupt::catch()?;
            judge::run(problem, &package, &example, &options)
        }
        Recipe::Bench { seed, .. } => {
            interrupt::catch()?;
            bench::run(problem, &package, &example, seed).map(|()| ExitCode::SUCCESS)
        }
        Recipe::New { .. } | Recipe::Sync => Ok(dispatch()),
    }
}

fn finish(result: Stoppable<ExitCode>) -> ExitCode {
    let cause = match result {
        Ok(status) => return status,
        Err(Stop::Error(error)) => format!("{error:#}"),
        Err(Stop::Refused(cause)) => cause,
        Err(Stop::Interrupted | Stop::Cancelled) => "interrupted".into(),
    };
    let _ = writeln!(io::stderr(), "error: {}", printable(&cause));
    ExitCode::from(2)
}
