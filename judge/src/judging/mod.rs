//! `just judge`, from the program to the report.

mod diagnosis;
pub mod inputs;
pub mod judges;
pub mod report;
mod search;
pub mod shrink;
pub mod trial;
pub mod verdict;

use crate::cli::Judging;
use crate::problem::Problem;
use crate::problem::package::{Package, root};
use crate::program::compile::{self, CompileError, Solution};
use crate::program::{Files, Limits, Program, interrupt};
use crate::sync;
use anyhow::{Result, ensure};
use judges::{Judge, Streams, USUAL};
use search::Search;
use shrink::Shrinker;
use std::time::Duration;
use trial::Trial;
use verdict::Verdict;

/// Long enough for plain Python.
const USUAL_TIME_LIMIT: Duration = Duration::from_secs(10);

pub fn judge(problem: &Problem, options: &Judging) -> Result<Verdict> {
    interrupt::catch()?;
    let judge = options.judge.unwrap_or(&USUAL);
    if options.judge.is_some() && !Judge::hosting(problem.hosts).any(|host| host.id == judge.id) {
        say!("Note: {} does not host this problem.", judge.name);
    }
    let Solution { program, build } = match solution(problem, options, judge) {
        Err(error) if error.is::<CompileError>() => {
            say!("CE: it does not compile.\n\n{error}");
            if is_main_rs(options)
                && let Err(stale) = sync::check_fresh(&Package::current())
            {
                say!("\n{stale:#}");
            }
            return Ok(Verdict::CompileError);
        }
        other => other?,
    };
    let checkable = build.filter(|build| build.language.has_sanitizers);
    let time = options.time_limit.or(problem.time_limit).unwrap_or(USUAL_TIME_LIMIT);
    let limits = Limits { memory_mib: options.memory_limit, ..Limits::of(time) };
    let trial = Trial { problem, judge, program: &program, limits, deadline: None };

    let patience = time.max(USUAL_TIME_LIMIT);
    let mut pairs = match &options.cases {
        Some(folder) => inputs::given(problem, folder, patience)?,
        None => inputs::built_in(problem, options.seed, patience)?,
    };
    let search = Search { runs_all: options.cases.is_some(), asks_main_rs: !is_main_rs(options) };
    let outcomes = search.run(&trial, &mut pairs)?;
    let Some(Shrinker { found, best, notes, .. }) = Shrinker::run(&trial, &pairs, &outcomes) else {
        report::accept(&outcomes, &program);
        if let Some(build) = &checkable {
            diagnosis::after_success(&trial, build, &pairs)?;
        }
        return Ok(Verdict::Accepted);
    };

    report::describe(found, &best, &trial);
    notes.iter().for_each(|note| say!("\n{note}"));
    if let Some(build) = &checkable
        && matches!(best.verdict, Verdict::WrongAnswer | Verdict::RuntimeError)
    {
        diagnosis::after_failure(&trial, build, &[best.pair.clone(), found.pair.clone()])?;
    }
    let folder = options.failures.clone().unwrap_or_else(|| root().join("failures"));
    report::save(&folder, &best).unwrap_or_else(|error| say!("\nNot saved: {error:#}"));
    Ok(best.verdict)
}

fn is_main_rs(options: &Judging) -> bool {
    match &options.solution {
        Some(path) => path.canonicalize().ok() == Package::current().main_rs().canonicalize().ok(),
        None => options.command.is_none(),
    }
}

fn solution(problem: &Problem, options: &Judging, judge: &'static Judge) -> Result<Solution> {
    let mut solution = match (&options.solution, &options.command) {
        (Some(path), _) => compile::solution(path, judge)?,
        (_, Some(line)) => Solution { program: Program::shell(line)?, build: None },
        _ => compile::pasted(&Package::current().main_rs(), judge)?,
    };
    let program = &mut solution.program;
    if let [input, output] = &options.files[..] {
        ensure!(input != output, "--files needs two different names");
        program.files = Some(Files { input: input.clone(), output: output.clone() });
    } else if !program.is_opaque && judge.streams != Streams::Standard {
        program.files = problem.files.clone();
    }
    program.must_use_files = judge.streams == Streams::Files && program.files.is_some();
    program.environment.extend(judge.environment);
    Ok(solution)
}
