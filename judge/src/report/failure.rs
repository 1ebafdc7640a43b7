//! A failure, from its first sighting to the smallest input that shows it.

use super::passing::unchecked;
use super::verdict::{defect, doubt, headline, is_kept_back};
use crate::answers::{Skip, Verdict, Witness};
use crate::author::Accident;
use crate::engine::shrink::{self, Halt, Unsteady};
use crate::engine::{Finding, Judgement, Shrunk, Tally};
use crate::failures::Source;
use crate::files::as_typed;
use crate::problem::Problem;
use crate::process::Run;
use crate::suite::{Kept, Suite};
use crate::text::{LINES_SHOWN, block, block_around, last_lines, quoted};
use anyhow::Result;
use itertools::Itertools;
use std::collections::HashSet;

const EXTRA_LINES: &str = "\nThe answer is there, among extra lines. If those are for debugging, \
    print them to standard error, as with eprintln! in Rust, cerr in C++ or file=sys.stderr in Python.";

pub fn describe(failure: &Shrunk, judgement: &Judgement, suite: &Suite) -> String {
    let problem = suite.problem;
    let Shrunk { found, shown, history, .. } = failure;
    let first_input = &found.test.input.bytes;
    let input = &shown.test.input.bytes;
    let mut lines = Vec::new();
    if is_kept_back(found, problem)
        || shown.fault != found.fault
        || shown.doubt() != found.doubt()
        || shown.is_steered != found.is_steered
    {
        lines.push(format!("\n{}", headline(shown, problem)));
    }
    lines.extend(others_crashed_too(shown, judgement.main_rs_crash.as_ref(), suite.name));
    if input.len() < first_input.len() {
        let input = quoted(first_input);
        let output = quoted(&found.run.output);
        lines.push(format!("First seen on {input}, where it printed {output}"));
    }
    let Tally { runs, failed, .. } = &judgement.tally;
    if failed.is_empty() {
        lines.extend(also_failed(failure, &judgement.others));
    } else {
        lines.push(format!("{} of {runs} cases failed: {}.", failed.len(), failed.join(", ")));
    }
    let ending = if input.len() < first_input.len() {
        if failure.is_derived {
            ", and shrunk to this."
        } else {
            "; here is a smaller one that fails too."
        }
    } else if input != first_input && found.test.input.file().is_some() {
        "; here is another that fails too."
    } else {
        "."
    };
    lines.push(format!("Found on {}{ending}", found.test.input.name()));
    if shown.is_steered && !history.shape.is_empty() {
        lines.push(format!("In the input below:\n    {}", history.shape.join("\n    ")));
    }
    if let Some(earlier) = &found.test.earlier
        && let Source::File(original) = &earlier.source
    {
        lines.push(format!("That file is a copy of {}.", as_typed(&original.input)));
    }
    if shown.defect.is_some() {
        lines.extend(unchecked(&judgement.tally));
        lines.extend(defect("A checked build found", &shown.test, shown));
    } else {
        lines.extend(evidence(failure, problem));
        let comparer = &suite.examiner.comparer;
        if shown.verdict() > Verdict::Presentation
            && shown.has_finished()
            && comparer.has_only_extra_lines(&shown.test, &shown.run.output)
        {
            lines.push(EXTRA_LINES.into());
        }
    }
    // A mistake of the reference's own shows nowhere else, unless it is on a saved case.
    if shown.test.is_answered_by(Witness::Reference)
        && shown.has_finished()
        && shown.doubt().is_none()
        && !problem.knows_its_limits()
    {
        lines.push("\nThe expected answer comes from the reference, so a mistake there would show here too.".into());
    }
    lines.extend(failure.halt.as_ref().map(why_it_halted));
    lines.extend(failure.unsteady.as_ref().map(|it| how_unsteady(it, failure.is_steady)));
    lines.join("\n")
}

/// Two programs that fail on one input may both have been given an invalid one.
fn others_crashed_too(failure: &Finding, by_main_rs: Option<&Run>, name: &str) -> Vec<String> {
    let advice = if failure.test.is_generated() {
        format!("check the generator, with `just judge {name} --show-inputs`")
    } else {
        "check that the file is a valid input".into()
    };
    let mut lines = Vec::new();
    if let Some(crash) = failure.test.skip.as_ref().and_then(Skip::crash) {
        let verb = if let Accident::Panicked(_) = crash { "panicked" } else { "crashed" };
        lines.push(format!(
            "The reference {verb} on this input too. Unless it declines the input on purpose, the \
             input may be invalid: {advice}.\n    It {crash}"
        ));
    }
    if let Some(run) = by_main_rs {
        lines.push(format!(
            "main.rs refuses this input too, or crashes on it. Unless main.rs is wrong, the input \
             may be invalid: {advice}. {}",
            last_words(run)
        ));
    }
    lines
}

pub fn last_words(run: &Run) -> String {
    block("It said", last_lines(run.stderr.trim_ascii()).as_bytes()).trim_start().into()
}

/// A `PE` that is not in doubt has been told already.
fn also_failed(failure: &Shrunk, others: &[Finding]) -> Option<String> {
    let is_news = |other: &&Finding| {
        let is_shown = |shown: &Finding| shown.test.input.bytes == other.test.input.bytes;
        let was_told = other.verdict() == Verdict::Presentation && other.is_certain();
        !was_told && !is_shown(&failure.found) && !is_shown(&failure.shown)
    };
    let others = others.iter().filter(is_news).collect_vec();
    let entry = |other: &&Finding| {
        let doubt = if other.is_certain() { "" } else { ", in doubt" };
        format!("{} ({}{doubt})", other.test.input.name_or_text(), other.verdict().code())
    };
    let first_doubt = others.first()?.doubt();
    let mut text = format!("It also failed on {}.", others.iter().map(entry).join(", "));
    if let Some(cause) = first_doubt {
        text += &format!(" For the first of these, {}", doubt(cause));
    }
    Some(text)
}

fn why_it_halted(halt: &Halt) -> String {
    let cause = match halt {
        Halt::Interrupted => {
            return "\nInterrupted: this is the smallest failing input so far.".into();
        }
        Halt::Broke(cause) => return format!("\nShrinking stopped: {cause}"),
        Halt::Doubted(cause) => return format!("\nShrinking stopped: {}", doubt(cause)),
        Halt::MainRsFails => {
            return "\nShrinking stopped: main.rs itself fails on a smaller input.".into();
        }
        Halt::NoGain => format!("stopped after {:?} with little gain", shrink::TIME_WITHOUT_GAIN),
        _ => format!("ran out of time ({:?})", shrink::TIME),
    };
    format!("\nShrinking {cause}: a smaller input may fail too.")
}

fn how_unsteady(Unsteady { failures, runs }: &Unsteady, is_shown_steady: bool) -> String {
    let shown = if is_shown_steady {
        "The one shown failed every time."
    } else {
        "One pass of this input proves no fix."
    };
    format!(
        "\nThe same input does not always fail: one failed on {failures} of {runs} runs. {shown}"
    )
}

pub fn where_it_is(kept: &Result<Kept>) -> String {
    match kept {
        Ok(Kept::WithAnswer(path)) => format!("\nSaved as {}, with its .ans.", as_typed(path)),
        Ok(Kept::Alone(path)) => format!("\nSaved as {}, with no answer.", as_typed(path)),
        Ok(Kept::AsBefore(path)) => {
            format!("\nSaved as {}, by an earlier run, and left as it was.", as_typed(path))
        }
        Err(error) => format!("\nNot saved: {error:#}"),
    }
}

/// The input, both outputs, and where they part.
fn evidence(failure: &Shrunk, problem: &Problem) -> Vec<String> {
    let outcome = &failure.shown;
    let Finding { test, run, .. } = outcome;
    let died_silent = run.output.is_empty() && !outcome.has_finished();
    let difference = if died_silent { None } else { failure.difference.as_ref() };

    let mut blocks = vec![block("Input", &test.input.bytes)];
    if let Some(answer) = &test.answer {
        let title =
            if answer.witness == Witness::MainRs { "What main.rs prints" } else { "Expected" };
        blocks.push(block_around(title, &answer.text, difference.map_or(1, |it| it.expected.line)));
    }
    blocks.push(block_around("Actual", &run.output, difference.map_or(1, |it| it.actual.line)));
    if !run.stderr.is_empty() {
        blocks.extend(standard_error(&run.stderr));
    }
    if let Some(difference) = difference {
        blocks.push(format!("\n{}", difference.report()));
        if problem.has_function_to_check() {
            blocks.push("The checker may allow that difference, and object to another.".into());
        }
    }
    blocks
}

/// Python names an error at the end, but Java names it first, above frames that may repeat.
fn standard_error(bytes: &[u8]) -> Vec<String> {
    const FIRST_LINES: usize = 5;
    const MOST_REPEATS: usize = 9;
    let text = String::from_utf8_lossy(bytes);
    let counts = text.lines().counts();
    let mut folded = HashSet::new();
    let mut lines = Vec::new();
    for line in text.lines() {
        let count = counts[line];
        if count <= MOST_REPEATS || line.trim().is_empty() {
            lines.push(line.to_string());
        } else if folded.insert(line) {
            lines.push(format!("{line} [{count} times in all]"));
        }
    }
    let end = lines.split_off(lines.len().saturating_sub(LINES_SHOWN));
    lines.truncate(FIRST_LINES);
    let mut blocks = Vec::new();
    if !lines.is_empty() {
        blocks.push(block("Start of standard error", lines.join("\n").as_bytes()));
    }
    blocks.push(block("End of standard error", end.join("\n").as_bytes()));
    blocks
}
