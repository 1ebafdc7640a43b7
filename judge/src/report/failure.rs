//! A failure, from its first sighting to the smallest input that shows it.

use super::verdict::{doubt, headline};
use crate::engine::{Finding, Note, Shrunk, Tally};
use crate::files::as_typed;
use crate::problem::Problem;
use crate::suite::failures::{Kept, Source};
use crate::suite::{Origin, Witness};
use crate::text::{LINES_SHOWN, block, first_difference, quoted};
use anyhow::Result;
use itertools::Itertools;
use std::collections::HashSet;

pub fn describe(failure: &Shrunk, tally: &Tally, problem: &Problem) -> String {
    let Shrunk { found, best, notes, is_steady, .. } = failure;
    let shown = &best.outcome;
    let first_input = &found.test.input.bytes;
    let input = &shown.test.input.bytes;
    let mut lines = Vec::new();
    if first_input != input {
        let input = quoted(first_input);
        let output = quoted(&found.run.output);
        lines.push(format!("First seen on {input}, where it printed {output}"));
    }
    if !tally.failed.is_empty() {
        let Tally { runs, failed, .. } = tally;
        lines.push(format!("{} of {runs} cases failed: {}.", failed.len(), failed.join(", ")));
    }
    if shown.fault != found.fault || shown.doubt() != found.doubt() {
        lines.push(format!("\n{}", headline(shown)));
    }
    let ending = if first_input == input {
        "."
    } else if best.is_derived {
        ", and shrunk to this."
    } else if input.len() < first_input.len() {
        "; here is a smaller one that fails too."
    } else {
        "; here is another that fails too."
    };
    lines.push(format!("Found on {}{ending}", found.test.input.name()));
    if let Origin::Failure(earlier) = &found.test.input.origin
        && let Source::File(original) = &earlier.source
    {
        lines.push(format!("That file is a copy of {}.", as_typed(&original.input)));
    }
    lines.extend(evidence(shown, problem));
    // A mistake of the reference's own shows nowhere else, unless it is on a saved case.
    if shown.test.is_answered_by(Witness::Reference)
        && shown.has_finished()
        && shown.doubt().is_none()
        && problem.cases().is_none()
    {
        lines.push("\nThe expected answer comes from the reference, so a mistake there would show here too.".into());
    }
    lines.extend(notes.iter().map(|note| format!("\n{}", worded(note, *is_steady))));
    lines.join("\n")
}

fn worded(note: &Note, is_steady: bool) -> String {
    match note {
        Note::Interrupted => "Interrupted: this is the smallest failing input so far.".into(),
        Note::OutOfTime(time) => {
            format!("Shrinking ran out of time ({time:?}): a smaller input may fail too.")
        }
        Note::Broke(cause) => format!("Shrinking stopped: {cause}"),
        Note::MainRsFails => "Shrinking stopped: main.rs itself fails on a smaller input.".into(),
        Note::Doubted(cause) => format!("Shrinking stopped: {}", doubt(cause)),
        Note::Unsteady { failures, runs } => {
            let shown = if is_steady {
                "The one shown failed every time."
            } else {
                "One pass of this input proves no fix."
            };
            format!(
                "The same input does not always fail: one failed on {failures} of {runs} runs. {shown}"
            )
        }
    }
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
fn evidence(outcome: &Finding, problem: &Problem) -> Vec<String> {
    let Finding { test, run, .. } = outcome;
    let mut blocks = vec![block("Input", &test.input.bytes)];
    if let Some(answer) = &test.answer {
        let title =
            if answer.witness == Witness::MainRs { "What main.rs prints" } else { "Expected" };
        blocks.push(block(title, &answer.text));
    }
    blocks.push(block("Actual", &run.output));
    if !run.stderr.is_empty() {
        blocks.extend(standard_error(&run.stderr));
    }
    // With a checker, the output is not held to one text.
    let died_silent = run.output.is_empty() && !outcome.has_finished();
    if problem.checker.is_none()
        && !died_silent
        && let Some(answer) = &test.answer
        && let Some(first) = first_difference(&answer.text, &run.output)
    {
        blocks.push(format!("\n{}", first.report()));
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
