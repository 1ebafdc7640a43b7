//! A failure, from its first sighting to the smallest input that shows it.

use crate::engine::{Outcome, Shrunk, Tally};
use crate::problem::Problem;
use crate::suite::Witness;
use crate::text::{block, first_difference, last_lines, quoted};

pub fn describe(
    Shrunk { found, best, notes }: &Shrunk,
    tally: &Tally,
    problem: &Problem,
) -> String {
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
    if shown.headline() != found.headline() {
        lines.push(format!("\n{}", shown.headline()));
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
    lines.extend(evidence(shown, problem));
    // A mistake of the reference's own shows nowhere else, unless it is on a saved case.
    if shown.test.is_answered_by(Witness::Reference)
        && shown.has_finished()
        && shown.doubt().is_none()
        && problem.cases().is_none()
    {
        lines.push("\nThe expected answer comes from the reference, so a mistake there would show here too.".into());
    }
    lines.extend(notes.iter().map(|note| format!("\n{note}")));
    lines.join("\n")
}

/// The input, both outputs, and where they part.
fn evidence(outcome: &Outcome, problem: &Problem) -> Vec<String> {
    let Outcome { test, run, .. } = outcome;
    let mut blocks = vec![block("Input", &test.input.bytes)];
    if let Some(answer) = &test.answer {
        let title =
            if answer.witness == Witness::MainRs { "What main.rs prints" } else { "Expected" };
        blocks.push(block(title, &answer.text));
    }
    blocks.push(block("Actual", &run.output));
    if !run.stderr.is_empty() {
        blocks.push(block("End of standard error", last_lines(&run.stderr).as_bytes()));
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
