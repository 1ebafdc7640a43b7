//! What follows a verdict: the line at fault, warnings, and the saved input.

use super::checked_run::{Catch, first_catch};
use super::setting::Setting;
use crate::answers::{Test, Verdict, Witness};
use crate::build::compile::Build;
use crate::build::{Solution, checked};
use crate::commands::output::say;
use crate::engine::{Finding, Judgement, Sample, Shrunk, Tally, Trial};
use crate::failures::Failures;
use crate::files::as_typed;
use crate::report::failure::{others_crashed_too, where_it_is};
use crate::report::{file_hints, passing, verdict};
use crate::stop::Stoppable;
use crate::suite::{self, Kept, Suite};
use crate::text::{block, quoted};
use crate::workspace::Package;
use anyhow::Result;
use std::path::Path;

/// The search has found no failure, but the checked build still may.
pub fn after_success(
    setting: &Setting,
    suite: &Suite,
    trial: &Trial,
    solution: &Solution,
    judgement: &Judgement,
) -> Stoppable<Verdict> {
    let Judgement { tally, sample, .. } = judgement;
    let build = solution.build.as_ref();
    let catch = build.and_then(|build| first_catch(setting, trial, build, sample, tally));
    if let (Some(build), Some(catch @ Catch { is_unchecked: true, .. })) = (build, &catch) {
        convict(setting, suite, build, catch, tally)?;
        return Ok(Verdict::RuntimeError);
    }

    say(crate::report::conclusion(judgement, suite));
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
    if let Some(catch) = catch {
        let test = suite.examiner.vet(&catch.outcome.test)?;
        say(catch.report(if test.is_answered_by(Witness::MainRs) {
            "Warning: the output is that of main.rs, but perhaps by luck. A checked build found"
        } else {
            "Warning: the answers are right, but perhaps by luck. A checked build found"
        }));
        if let Some(doubt) = &test.doubt_of_input {
            say(format!("But {}", verdict::doubt(doubt)));
        }
        say(where_it_is(&suite::keep(&setting.failures, &test, setting.problem, None)));
    }
    Ok(Verdict::Accepted)
}

/// Nothing shows that the output survived the defect, so it is a failure.
fn convict(
    setting: &Setting,
    suite: &Suite,
    build: &Build,
    catch: &Catch,
    tally: &Tally,
) -> Stoppable<()> {
    let way_to_wrap = build.source.language.checks.map_or("", |checks| checks.way_to_wrap);
    let fault = Verdict::RuntimeError.because(format!(
        "a checked build stopped, on an input whose output nothing could check. A judge does not \
         check for this, so there the output may just be wrong. If a number is meant to wrap \
         around, use {way_to_wrap}."
    ));
    let finding = Finding { fault, ..catch.outcome.vetted(suite)? };
    say(format!("\n{}", verdict::headline(&finding)));
    others_crashed_too(&finding, None, suite.name).into_iter().for_each(say);
    let unchecked = passing::unchecked(tally).unwrap_or_default();
    let checked = tally.checked();
    say(format!("{checked} of {checked} checked outputs were right. {unchecked}"));
    say(catch.report("A checked build found"));
    say(where_it_is(&suite::keep(&setting.failures, &finding.test, setting.problem, None)));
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
            && let Some(catch) = first_catch(setting, trial, build, &sample, tally)
        {
            say(catch.report("A checked build found"));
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
    if suite.runs_all {
        suite::keep(failures, &failure.found.test, suite.problem, None)?;
    }
    suite::keep(failures, &failure.best.outcome.test, suite.problem, failure.shrunk_for)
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
