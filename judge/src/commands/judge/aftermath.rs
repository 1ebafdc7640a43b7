//! What follows a verdict: the line at fault, warnings, and the saved input.

use super::setting::{Setting, USUAL_TIME_LIMIT};
use crate::build::checked::{self, Defect};
use crate::build::compile::Build;
use crate::commands::output::say;
use crate::engine::compare::Comparer;
use crate::engine::recheck::{self, Sample};
use crate::engine::trial::{Outcome, Trial};
use crate::engine::verdict::Verdict;
use crate::process::usage::{Ending, Limits};
use crate::report::{building, failure, keeping};
use crate::stop::{Stop, Stoppable};
use crate::suite::failures::Kept;

pub fn after_success(
    setting: &Setting,
    trial: &Trial,
    build: Option<&Build>,
    sample: &Sample,
) -> Stoppable<()> {
    if let Some(site) = setting.site.filter(|site| site.rules.often_sends_crlf)
        && let Some(outcome) = sample.first_failure_with_crlf(trial)?
    {
        say(failure::fails_with_crlf(site, &outcome));
    }
    let Some(build) = build else { return Ok(()) };
    let look = |checked: &Trial| sample.first_defect(checked, |it| defect(build, it).is_some());
    if let Some(outcome) = with_checked_build(setting, build, look)
        && let Some(defect) = defect(build, &outcome)
    {
        let test = &outcome.test;
        say(building::defect_after_success(&defect, &test.input.bytes, test.skip().is_none()));
        say(keeping::kept(&setting.keep(test)));
    }
    Ok(())
}

pub fn after_failure(setting: &Setting, build: Option<&Build>, found: &Outcome, shown: &Outcome) {
    let verdict = shown.verdict();
    if let Some(build) = build
        && verdict != Verdict::Presentation
    {
        let warnings = checked::telling_warnings(&build.warnings);
        if !warnings.is_empty() {
            say(building::compiler_warnings(&warnings));
        }
        if matches!(verdict, Verdict::WrongAnswer | Verdict::RuntimeError | Verdict::Disagreement) {
            let tests = [shown.test.clone(), found.test.clone()];
            let look =
                |it: &Trial| recheck::first_defect(it, &tests, |it| defect(build, it).is_some());
            if let Some(outcome) = with_checked_build(setting, build, look)
                && let Some(defect) = defect(build, &outcome)
            {
                say(building::defect_after_failure(&defect, &outcome.test.input.bytes));
            }
        }
    }
    let kept = setting.keep(&shown.test);
    let mut line = keeping::kept(&kept);
    let is_about_the_answer = !matches!(verdict, Verdict::RuntimeError | Verdict::MemoryLimit);
    if let Ok(Kept::WithAnswer(path)) = &kept
        && is_about_the_answer
        && setting.package.can_explain()
    {
        line += &keeping::how_to_explain(setting.package, path);
    }
    say(line);
}

fn defect(build: &Build, outcome: &Outcome) -> Option<Defect> {
    let Ending::Crashed(_) = outcome.run.usage.ending else { return None };
    checked::defect(&build.source, &outcome.run.stderr)
}

/// Calls `look` with the checked build, if there is one. The verdict stands whatever happens.
fn with_checked_build(
    setting: &Setting,
    build: &Build,
    look: impl FnOnce(&Trial) -> Stoppable<Option<Outcome>>,
) -> Option<Outcome> {
    let result = checked::program(build).and_then(|program| {
        let Some(program) = program else { return Ok(None) };
        let runner = setting.runner(program);
        // It is slower and larger than the usual build, and its outputs do not matter.
        let comparer = Comparer { checker: None, ..setting.comparer(None) };
        look(&Trial {
            runner: &runner,
            comparer,
            limits: Limits::of(USUAL_TIME_LIMIT),
            deadline: None,
        })
    });
    if let Err(Stop::Error(error)) = &result {
        say(building::no_checked_build(error));
    }
    result.unwrap_or_default()
}
