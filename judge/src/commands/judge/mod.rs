//! `just judge`: build the program, gather the inputs, run the engine, and report.

pub mod aftermath;
pub mod options;
mod setting;
mod show_inputs;
mod terminal;

use super::output::{say, tell};
use crate::answers::Verdict;
use crate::build::Solution;
use crate::engine::{self, Judgement, Trial};
use crate::files;
use crate::paste;
use crate::problem::Problem;
use crate::process::Files;
use crate::report;
use crate::rules::languages::RUST;
use crate::rules::sites::FileUse;
use crate::stop::{Stop, Stoppable};
use crate::suite::Suite;
use crate::workspace::Package;
use options::Options;
use setting::Setting;
use std::path::Path;
use std::process::ExitCode;
use terminal::Terminal;

pub fn run(
    problem: &Problem,
    package: &Package,
    example: &Path,
    options: &Options,
) -> Stoppable<ExitCode> {
    let setting = &Setting::new(problem, package, example, options)?;
    if options.show_inputs {
        return show_inputs::run(setting).map(|()| ExitCode::SUCCESS);
    }
    if let Some(site) = options.site.filter(|site| !problem.may_be_hosted_by(site)) {
        say(format!("Note: {} does not host this problem.", site.name));
    }
    let staleness = || setting.is_main_rs().then(|| paste::ensure_fresh(package).err())?;
    let verdict = match build_and_judge(setting) {
        Err(Stop::Refused(cause)) => {
            // A stale copy may be the cause of every error.
            if let Some(stale) = staleness() {
                say(format!("{stale:#}\n"));
            }
            say(format!("CE: {cause}"));
            return Ok(ExitCode::FAILURE);
        }
        other => other?,
    };
    // This goes last, where a long report cannot push it out of sight.
    if files::read_text(&package.main_rs()).is_ok_and(|it| paste::has_markers(&it))
        && let Some(stale) = staleness()
    {
        say(format!("\n{stale:#}"));
    }
    Ok(if verdict == Verdict::Accepted { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn build_and_judge(setting: &Setting) -> Stoppable<Verdict> {
    let mut solution = match (setting.file, &setting.options.command) {
        (Some(path), _) => setting.builder().file(path)?,
        (None, Some(line)) => Solution::of_command(line),
        (None, None) => setting.builder().pasted(&RUST)?,
    };
    introduce(setting, &solution);
    let plan = setting.plan(&solution)?;
    let suite = &Suite::gather(setting.problem, &setting.author, plan, &tell)?;
    loop {
        let runner = setting.runner(solution.program.clone());
        let trial = Trial {
            site: setting.site,
            ..Trial::new(&runner, &suite.examiner.comparer, setting.limits)
        };
        let terminal = Terminal::new(setting, suite, &solution);
        let mut judgement = engine::judge(suite, trial, &terminal)?;
        terminal.progress.finish();
        match judgement.second_attempt.take() {
            Some(other) => solution = other,
            None => return conclude(&terminal, trial, &judgement),
        }
        introduce(setting, &solution);
    }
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

fn conclude(terminal: &Terminal, trial: Trial, judgement: &Judgement) -> Stoppable<Verdict> {
    if judgement.tally.runs > 0 || !judgement.was_interrupted {
        say(report::conclusion(judgement, terminal.suite));
    }
    let verdict = judgement.verdict().ok_or(Stop::Interrupted)?;
    match &judgement.failure {
        Some(failure) => aftermath::after_failure(terminal, trial, failure, &judgement.tally),
        None => aftermath::after_success(terminal, trial, judgement)?,
    }
    Ok(verdict)
}
