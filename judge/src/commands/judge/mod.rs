//! `just judge`: build the program, gather the inputs, run the engine, and report.

mod aftermath;
pub mod options;
mod setting;

use super::output::{Progress, say};
use crate::build::{Builder, Solution};
use crate::engine::{self, Outcome, Tally, Trial};
use crate::paste;
use crate::problem::Problem;
use crate::process::{Files, Limits, Supervised};
use crate::report;
use crate::rules::languages::{CHECKED_RUST, RUST};
use crate::rules::sites::{FileUse, USUAL};
use crate::stop::{Stop, Stoppable};
use crate::suite::{Suite, Verdict};
use crate::workspace::Package;
use options::Options;
use setting::Setting;
use std::cell::OnceCell;
use std::path::Path;
use std::time::Duration;

pub fn run(
    problem: &Problem,
    package: &Package,
    example: &Path,
    options: &Options,
) -> Stoppable<Verdict> {
    let setting = &Setting::new(problem, package, example, options)?;
    if let Some(site) = options.site.filter(|site| !problem.may_be_hosted_by(site)) {
        say(format!("Note: {} does not host this problem.", site.name));
    }
    match build_and_judge(setting) {
        Err(Stop::Refused(cause)) => {
            if setting.is_main_rs()
                && let Err(stale) = paste::ensure_fresh(package)
            {
                say(format!("{stale:#}\n"));
            }
            say(format!("CE: {cause}"));
            Ok(Verdict::CompileError)
        }
        other => other,
    }
}

fn build_and_judge(setting: &Setting) -> Stoppable<Verdict> {
    let solution = match (setting.file, &setting.options.command) {
        (Some(path), _) => setting.builder().file(path)?,
        (None, Some(line)) => Solution::of_command(line),
        (None, None) => setting.builder().pasted(&RUST)?,
    };
    introduce(setting, &solution);
    let plan = setting.plan(&solution)?;
    let suite = Suite::gather(setting.problem, &setting.author, plan, &|note| say(note))?;
    judge(setting, &suite, &solution)
}

/// Says what there is to say of a solution before it runs.
fn introduce(setting: &Setting, solution: &Solution) {
    solution.remarks.iter().for_each(say);
    if setting.site.file_use == FileUse::Required
        && let Some(Files { input, output, .. }) = &setting.problem.files
        && setting.files(&solution.program).is_none()
    {
        say(format!(
            "Warning: this program is given the standard streams, but {} gives only files. To \
             judge it that way, add --files {input} {output}.",
            setting.site.name
        ));
    }
}

fn judge(setting: &Setting, suite: &Suite, solution: &Solution) -> Stoppable<Verdict> {
    let runner = setting.runner(solution.program.clone());
    let trial =
        Trial { site: setting.site, ..Trial::new(&runner, &suite.comparer, setting.limits) };
    let main_rs = stand_in(setting, suite)?;
    // Its checks slow it down, and the user's limits are for the other program.
    let limits = Limits::of(setting.limits.time.max(Duration::from_secs(2)).saturating_mul(2));
    let main_rs = main_rs.as_ref().map(|runner| Trial::new(runner, &suite.comparer, limits));

    let progress = Progress::new(suite.count, setting.options.runs.is_some());
    let second_attempt = OnceCell::new();
    let observe = |outcome: &Outcome, tally: &Tally| {
        progress.advance();
        let Outcome { test, run, .. } = outcome;
        if outcome.verdict().is_serious() && second_attempt.get().is_none() {
            let attempt = setting.builder().second_attempt(
                solution,
                &test.input.bytes,
                run,
                tally.runs > 0,
            )?;
            if second_attempt.get_or_init(|| attempt).is_some() {
                return Err(Stop::Cancelled);
            }
        }
        Ok(())
    };
    let judged = engine::judge(suite, trial, main_rs, &|note| progress.say(note), &observe);
    drop(progress);
    if let Some(other) = second_attempt.into_inner().flatten() {
        introduce(setting, &other);
        return judge(setting, suite, &other);
    }

    let judgement = judged?;
    if judgement.tally.runs > 0 {
        say(report::conclusion(&judgement, setting.problem));
    }
    let verdict = judgement.verdict().ok_or(Stop::Interrupted)?;
    match &judgement.failure {
        Some(failure) => {
            aftermath::after_failure(setting, &trial, solution, failure, &judgement.tally)
        }
        None => aftermath::after_success(setting, suite, &trial, solution, &judgement)?,
    }
    Ok(verdict)
}

/// The checked build of `main.rs`, if it is needed to answer for the reference and it compiles.
fn stand_in(setting: &Setting, suite: &Suite) -> Stoppable<Option<Supervised>> {
    if suite.is_answered() || setting.problem.reference.is_none() || setting.is_main_rs() {
        return Ok(None);
    }
    match (Builder { site: &USUAL, ..setting.builder() }).pasted(&CHECKED_RUST) {
        Err(Stop::Refused(_)) => {
            say(engine::main_rs_fails(Verdict::CompileError.code()));
            Ok(None)
        }
        built => Ok(Some(Supervised::new(setting.example, built?.program))),
    }
}
