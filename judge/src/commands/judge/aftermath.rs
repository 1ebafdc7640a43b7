//! What follows a verdict: the line at fault, hints, and the saved input.

use super::setting::Setting;
use super::terminal::Terminal;
use crate::answers::Verdict;
use crate::build::checked::{self, UNSET};
use crate::commands::output::say;
use crate::engine::{self, Judgement, Shrunk, Tally, Trial};
use crate::failures::Failures;
use crate::files::as_typed;
use crate::report::failure::where_it_is;
use crate::report::file_hints;
use crate::report::verdict::defect;
use crate::stop::{Stop, Stoppable};
use crate::suite::{self, Kept, Suite};
use crate::text::{block, quoted};
use crate::workspace::Package;
use anyhow::Result;
use std::path::Path;

const MAY_BE_UNSET: &str = "Warning: the compiler cannot tell that every variable is set before it \
    is read. If one is not, the answers were right only by luck. The compiler says";

pub fn after_success(terminal: &Terminal, trial: Trial, judgement: &Judgement) -> Stoppable<()> {
    let Terminal { setting, solution, .. } = terminal;
    let Setting { failures, problem, site, .. } = setting;
    if let Some(stop) = &judgement.inspection.warning {
        say(where_it_is(&suite::keep(failures, &stop.test, problem, stop.test.history())));
    }
    if let Some(warnings) = terminal.unset_variables.get().filter(|it| !it.is_empty()) {
        say(block(MAY_BE_UNSET, warnings.as_bytes()));
    }
    if let Some(stdout) = &judgement.tally.ignored_stdout
        && let Some(files) = setting.files(&solution.program)
    {
        say(file_hints::ignored_stdout(&files, stdout));
    }
    if site.often_sends_crlf
        && let Some(outcome) = engine::first_failure_with_crlf(&judgement.sample, &trial)?
    {
        say(format!(
            "\nWarning: it fails on CRLF, which {}'s inputs often have: {} on {}. Read words in \
             place of lines, or trim each line.",
            site.name,
            outcome.verdict().code(),
            quoted(&outcome.test.input.bytes)
        ));
    }
    Ok(())
}

pub fn after_failure(terminal: &Terminal, trial: Trial, failure: &Shrunk, tally: &Tally) {
    let Terminal { setting, suite, solution, .. } = terminal;
    let shown = &failure.shown;
    let verdict = shown.verdict();
    if matches!(verdict, Verdict::WrongAnswer | Verdict::RuntimeError | Verdict::Disagreement)
        && shown.defect.is_none()
    {
        match engine::line_at_fault(failure, trial, terminal, tally) {
            Ok(Some(stop)) => {
                defect("A checked build found", &stop.test, &stop).iter().for_each(say)
            }
            Err(Stop::Error(error)) => {
                say(format!("\nThe checked build could not be run: {error:#}"))
            }
            _ => {}
        }
    }
    if let Some(build) = &solution.build
        && verdict != Verdict::Presentation
    {
        // Both builds may warn of one unset variable, at different lines.
        let unset = terminal.unset_variables.get().filter(|_| !build.warnings.contains(UNSET));
        let said = format!("{}\n{}", unset.cloned().unwrap_or_default(), build.warnings);
        let warnings = checked::telling_warnings(&said).join("\n");
        if !warnings.is_empty() {
            say(block("The compiler warns", warnings.as_bytes()));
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
        suite::keep(failures, &failure.found.test, suite.problem, failure.found.test.history())?;
    }
    suite::keep(failures, &failure.shown.test, suite.problem, failure.history.clone())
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
