//! What follows a verdict: the line at fault, warnings, and the saved input.

use super::setting::{Setting, USUAL_TIME_LIMIT};
use crate::build::compile::Build;
use crate::build::{Solution, checked};
use crate::commands::output::say;
use crate::engine::{Judgement, Outcome, Sample, Shrunk, Tally, Trial};
use crate::files::as_typed;
use crate::process::{Ending, Limits};
use crate::report::failure::where_it_is;
use crate::report::{file_hints, verdict};
use crate::stop::{Stop, Stoppable};
use crate::suite::failures::{Failures, Kept};
use crate::suite::{Suite, Test, Verdict, Witness};
use crate::text::{block, quoted};
use crate::workspace::Package;
use anyhow::Result;
use std::path::Path;

pub fn after_success(
    setting: &Setting,
    suite: &Suite,
    trial: &Trial,
    solution: &Solution,
    judgement: &Judgement,
) -> Stoppable<()> {
    let Judgement { tally, sample, .. } = judgement;
    if let (Some(stdout), Some(files)) = (&tally.ignored_stdout, setting.files(&solution.program)) {
        say(file_hints::ignored_stdout(&files, stdout));
    }
    if setting.site.often_sends_crlf
        && let Some(outcome) = sample.first_failure_with_crlf(trial)?
    {
        say(format!(
            "\nWarning: it fails on CRLF, which {}'s inputs often have: {} on {}. Read words in \
             place of lines, or trim each line.",
            setting.site.name,
            outcome.verdict().code(),
            quoted(&outcome.test.input.bytes)
        ));
    }
    if let Some(build) = &solution.build
        && let Some(outcome) = first_defect(setting, trial, build, sample)
    {
        let title = if outcome.test.skip.is_none()
            || (outcome.is_checked && outcome.test.answer.is_none())
        {
            "Warning: the answers are right, but perhaps by luck. A checked build found"
        } else {
            "Warning: an output that the reference did not check may be wrong. A checked build found"
        };
        say_defect(title, build, &outcome);
        let test = suite.vet(&outcome.test)?;
        if let Some(doubt) = &test.doubt_of_input {
            say(format!("But {}", verdict::doubt(doubt)));
        }
        say(where_it_is(&setting.failures.keep(&test, setting.problem, None)));
    }
    Ok(())
}

pub fn after_failure(
    setting: &Setting,
    suite: &Suite,
    trial: &Trial,
    solution: &Solution,
    failure: &Shrunk,
    tally: &Tally,
) {
    let shown = &failure.best.outcome;
    let verdict = shown.verdict();
    if let Some(build) = &solution.build
        && verdict != Verdict::Presentation
    {
        let warnings = checked::telling_warnings(&build.warnings).join("\n");
        if !warnings.is_empty() {
            say(block("The compiler warns", warnings.as_bytes()));
        }
        let mut sample = Sample::default();
        sample.add(&[Test::clone(&shown.test), Test::clone(&failure.found.test)]);
        if matches!(verdict, Verdict::WrongAnswer | Verdict::RuntimeError | Verdict::Disagreement)
            && let Some(outcome) = first_defect(setting, trial, build, &sample)
        {
            say_defect("A checked build found", build, &outcome);
        }
    }
    let source = solution.build.as_ref().map(|build| &build.source);
    let files = setting.files(&solution.program);
    file_hints::after_failure(shown, files.as_ref(), source, tally).iter().for_each(say);

    let kept = keep(&setting.failures, suite, failure);
    let mut line = where_it_is(&kept);
    if let Ok(Kept::WithAnswer(path)) = &kept
        && !matches!(verdict, Verdict::RuntimeError | Verdict::MemoryLimit)
        && shown.test.doubt_of_answer.is_none()
        && setting.package.can_explain()
    {
        line += &how_to_explain(setting.package, path);
    }
    say(line);
}

pub fn keep(failures: &Failures, suite: &Suite, failure: &Shrunk) -> Result<Kept> {
    // The smaller input has only the reference's answer, which an edit could spoil. So the user's
    // own case is saved too.
    if suite.runs_all && failure.found.test.is_answered_by(Witness::File) {
        failures.keep(&failure.found.test, suite.problem, None)?;
    }
    failures.keep(&failure.best.outcome.test, suite.problem, failure.shrunk_for)
}

fn how_to_explain(package: &Package, input: &Path) -> String {
    let manifest = match as_typed(&package.workspace.root.join("Cargo.toml")).as_str() {
        "Cargo.toml" => String::new(),
        elsewhere => format!(" --manifest-path {elsewhere}"),
    };
    let (name, input) = (&package.name, as_typed(input));
    format!(
        " To see why the answer is right:\n    cargo run -q{manifest} -p {name} -- --explain {input}"
    )
}

fn defect(build: &Build, outcome: &Outcome) -> Option<String> {
    let Ending::Crashed(_) = outcome.run.usage.ending else { return None };
    checked::defect(&build.source, &outcome.run.stderr)
}

fn say_defect(title: &str, build: &Build, outcome: &Outcome) {
    let title = format!("{title}, on {}", quoted(&outcome.test.input.bytes));
    say(block(&title, defect(build, outcome).unwrap_or_default().as_bytes()));
}

/// Runs the checked build, if there is one. The verdict stands whatever happens.
fn first_defect(
    setting: &Setting,
    trial: &Trial,
    build: &Build,
    sample: &Sample,
) -> Option<Outcome> {
    let result = checked::program(build).and_then(|program| {
        let Some(program) = program else { return Ok(None) };
        // It is slower and larger than the usual build.
        let limits = Limits::of(USUAL_TIME_LIMIT);
        let checked = Trial { runner: &setting.runner(program), limits, ..*trial };
        sample.first_defect(&checked, |outcome| defect(build, outcome).is_some())
    });
    if let Err(Stop::Error(error)) = &result {
        say(format!("\nNote: the checked build could not be run: {error:#}"));
    }
    result.unwrap_or_default()
}
