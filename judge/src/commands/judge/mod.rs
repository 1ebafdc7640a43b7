//! `just judge`: build the program, gather the inputs, search, shrink, and report.

mod aftermath;
mod obstacle;
pub mod options;
mod setting;

use super::output::{Progress, say};
use crate::build::clues::MissingModule;
use crate::build::outcome::{Refusal, Remark};
use crate::build::{Builder, Solution, clues};
use crate::engine::search::{Conclusion, Event, Findings, Search};
use crate::engine::shrink::shrink;
use crate::engine::tally::Tally;
use crate::engine::trial::{Outcome, Trial};
use crate::engine::verdict::Verdict;
use crate::paste;
use crate::problem::Problem;
use crate::process::runner::Supervised;
use crate::process::usage::Limits;
use crate::report::failure::{self, Wording};
use crate::report::{building, inputs, passing};
use crate::rules::sites::FileUse;
use crate::stop::{Stop, Stoppable};
use crate::suite::generation::Amount;
use crate::suite::note::Note;
use crate::suite::test::Test;
use crate::suite::{Suite, folder};
use crate::workspace::Package;
use anyhow::anyhow;
use obstacle::{Obstacle, Relatives};
use options::{Options, Subject};
use setting::{Setting, USUAL_TIME_LIMIT};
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
        say(building::not_a_host(site));
    }
    let attempt = match setting.subject {
        Subject::MainRs => setting.builder().pasted(&package.main_rs())?,
        Subject::File(path) => setting.builder().file(path)?,
        Subject::Command(line) => Ok(Solution::of_command(line)),
    };
    let solution = match attempt {
        Ok(solution) => solution,
        Err(refusal) => return Ok(refuse(setting, &refusal)),
    };
    introduce(setting, &solution);
    judge(setting, &gather(setting, &solution)?, &solution, Relatives::Considered)
}

fn refuse(setting: &Setting, refusal: &Refusal) -> Verdict {
    say(building::refusal(refusal));
    if setting.is_main_rs()
        && let Err(stale) = paste::ensure_fresh(setting.package)
    {
        say(format!("\n{stale:#}"));
    }
    Verdict::CompileError
}

/// Says what there is to say of a solution before it runs.
fn introduce(setting: &Setting, solution: &Solution) {
    let problem = setting.problem;
    let host_has_crates = problem.opinions(None).iter().any(|site| site.rules.offers_crates);
    for remark in &solution.remarks {
        if !(matches!(remark, Remark::UsesCrates) && host_has_crates) {
            say(building::remark(remark));
        }
    }
    if let Some(site) = setting.site.filter(|site| site.rules.file_use == FileUse::Required)
        && let Some(files) = &problem.files
        && setting.streams(&solution.program).files().is_none()
    {
        say(building::given_the_streams(site, files));
    }
}

fn gather<'a>(setting: &'a Setting, solution: &Solution) -> Stoppable<Suite<'a>> {
    let Setting { problem, package, options, .. } = setting;
    let tell = &|note: Note| say(inputs::note(&note));
    let mut suite =
        Suite::new(problem, &setting.author, setting.limits.time.max(USUAL_TIME_LIMIT), tell);
    if let Some(path) = &options.cases {
        suite.add_saved(folder::given_cases(path, tell)?);
    } else {
        suite.add_saved(folder::own_cases(&package.testdata())?);
        suite.keep_only_clean(&package.name)?;
    }
    let comparer = setting.comparer(problem.site()?);
    suite.review_saved(&|test, output| Ok(comparer.fault(test, output)?.is_none()))?;
    if options.cases.is_some() {
        return Ok(suite);
    }
    if problem.inputs.is_none() {
        say(inputs::only_saved(suite.saved_count(), &package.name));
        return Ok(suite);
    }
    let seed = options.seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
    let amount = match options.runs {
        Some(count) => Amount::Asked(count as usize),
        None if solution.is_native => Amount::Many,
        None => Amount::Few,
    };
    suite.add_generated(seed, amount)?;
    say(inputs::saved_and_generated(suite.saved_count(), suite.generated_count(), amount, seed));
    Ok(suite)
}

fn judge(
    setting: &Setting,
    suite: &Suite,
    solution: &Solution,
    relatives: Relatives,
) -> Stoppable<Verdict> {
    let runner = setting.runner(solution.program.clone());
    let trial = setting.trial(&runner);
    let wording = wording(setting, solution);
    let mut rounds = suite.rounds().peekable();
    let main_rs_runner = match rounds.peek() {
        Some(Ok(first_round)) => stand_in(setting, first_round)?,
        _ => None,
    };
    let main_rs = match &main_rs_runner {
        Some(runner) => Some(stand_in_trial(setting, runner)?),
        None => None,
    };

    let progress = Progress::new(
        suite.saved_count() + suite.generated_count(),
        setting.options.runs.is_some(),
    );
    let tell = |event: Event| match wording.event(&event) {
        Some(text) => progress.say(&text),
        None => progress.advance(),
    };
    let obstacle_in = |failure: &Outcome, tally: &Tally| {
        obstacle::find(solution, failure, tally.runs > 0, relatives)
    };
    let cannot_start = &|failure: &Outcome, tally: &Tally| obstacle_in(failure, tally).is_some();
    let search = Search {
        trial,
        main_rs,
        runs_all: setting.options.cases.is_some(),
        cannot_start,
        tell: &tell,
    };
    let Findings { conclusion, tally } = search.run(rounds)?;
    drop(progress);

    let build = solution.build.as_ref();
    match conclusion {
        Conclusion::Accepted(sample) => {
            say(passing::accepted(&tally, wording.files.as_ref()));
            aftermath::after_success(setting, &trial, build, &sample)?;
            Ok(Verdict::Accepted)
        }
        Conclusion::Failed(failure) => {
            let shrunk = shrink(trial, main_rs, &suite.smaller(), &failure, tally.slowest)?;
            say(wording.describe(&failure, &shrunk, tally.runs));
            aftermath::after_failure(setting, build, &failure.outcome, &shrunk.best.outcome);
            Ok(shrunk.best.outcome.verdict())
        }
        Conclusion::CannotStart(failure) => {
            overcome(setting, suite, solution, obstacle_in(&failure, &tally))
        }
        Conclusion::Interrupted => {
            if tally.runs > 0 {
                say(passing::interrupted(&tally));
            }
            Err(Stop::Interrupted)
        }
    }
}

/// Starts again in the source's real language, or says what is missing.
fn overcome(
    setting: &Setting,
    suite: &Suite,
    solution: &Solution,
    obstacle: Option<Obstacle>,
) -> Stoppable<Verdict> {
    let error = match (obstacle, &solution.build) {
        (Some(Obstacle::OtherLanguage(language)), Some(build)) => {
            return match setting.builder().as_relative(&build.source, language)? {
                Ok(other) => {
                    introduce(setting, &other);
                    judge(setting, suite, &other, Relatives::RuledOut)
                }
                // It is not that language either, so the first failure stands.
                Err(Refusal::Errors(_)) => judge(setting, suite, solution, Relatives::RuledOut),
                Err(refusal) => Ok(refuse(setting, &refusal)),
            };
        }
        (Some(Obstacle::SyntaxError(words)), _) => {
            return Ok(refuse(setting, &Refusal::Errors(words)));
        }
        (Some(Obstacle::MissingModule(MissingModule { name, complaint })), _) => {
            anyhow!("the program needs `{name}`, which is not installed:\n    {complaint:.300}")
        }
        (Some(Obstacle::MissingCommand(words)), _) => anyhow!("the command cannot start: {words}"),
        _ => anyhow!("the program cannot start"),
    };
    Err(error.into())
}

/// The checked build of `main.rs`, if it is needed to answer for the reference and it compiles.
fn stand_in(setting: &Setting, first_round: &[Test]) -> Stoppable<Option<Supervised>> {
    let has_skips =
        setting.problem.reference.is_some() && first_round.iter().any(Test::is_unchecked);
    if !has_skips || setting.is_main_rs() {
        return Ok(None);
    }
    let builder = Builder { site: None, ..setting.builder() };
    let Ok(solution) = builder.pasted_with_checks(&setting.package.main_rs())? else {
        say(failure::main_rs_fails(Verdict::CompileError.code()));
        return Ok(None);
    };
    Ok(Some(Supervised::new(setting.example, solution.program)))
}

fn stand_in_trial<'a>(setting: &'a Setting, runner: &'a Supervised) -> Stoppable<Trial<'a>> {
    // Its checks slow it down, and the user's limits are for the other program.
    let time = setting.limits.time.max(Duration::from_secs(2)).saturating_mul(2);
    let comparer = setting.comparer(setting.problem.site()?);
    Ok(Trial { runner, comparer, limits: Limits::of(time), deadline: None })
}

fn wording(setting: &Setting, solution: &Solution) -> Wording {
    let source = solution.build.as_ref().map(|build| &build.source);
    Wording {
        opinions: setting.problem.opinions(setting.site),
        has_checker: setting.problem.checker.is_some(),
        files: setting.streams(&solution.program).files().cloned(),
        reads_arguments: source.is_some_and(clues::reads_arguments),
        opened_files: source.map(clues::opened_files).unwrap_or_default(),
    }
}
