//! A failure, from its first sighting to the smallest input that shows it.

use super::file_hints;
use super::layout::{block, name_of, place, side};
use super::reason::reason;
use crate::engine::search::{Event, Failure};
use crate::engine::shrink::{self, CutShort, Reruns, Shrunk};
use crate::engine::trial::Outcome;
use crate::files::as_typed;
use crate::process::program::Files;
use crate::process::usage::Ending;
use crate::rules::sites::Site;
use crate::suite::test::Witness;
use crate::text::{Difference, first_difference, last_lines, quoted};
use itertools::Itertools;

/// What the wording of a failure depends on, beside the failure itself.
#[derive(Default)]
pub struct Wording {
    /// The sites to say of whether they would accept an untidy output.
    pub opinions: Vec<&'static Site>,
    /// Then the output is not held to one text, and has no first difference.
    pub has_checker: bool,
    /// The files that the program was given.
    pub files: Option<Files>,
    /// The files that its source seems to open.
    pub opened_files: Vec<String>,
    /// Its source seems to take a file's name from the command line.
    pub reads_arguments: bool,
}

impl Wording {
    pub fn event(&self, event: &Event) -> Option<String> {
        Some(match event {
            Event::Ran => return None,
            Event::RunningAlone(test) => {
                format!(
                    "Over the time limit on {}; running it again, alone.",
                    quoted(&test.input.bytes)
                )
            }
            Event::LookingForWorse(outcome) => {
                format!("So far, {} Looking for anything worse.", self.reason(outcome))
            }
            Event::MainRsFails(outcome) => main_rs_fails(&self.in_short(outcome)),
            Event::Decided(outcome) => format!("\n{}", self.headline(outcome)),
        })
    }

    pub fn headline(&self, outcome: &Outcome) -> String {
        let reason = self.reason(outcome);
        let doubt = match outcome.test.answer().map(|answer| &answer.witness) {
            Some(Witness::DisputedFile) => " But the answer file is in doubt.",
            // A crash or a hang is the program's own, whatever the answer is.
            Some(Witness::DisputedReference) if outcome.run.usage.ending == Ending::Finished => {
                " But the reference is in doubt, as it disagrees with an answer file."
            }
            _ => "",
        };
        format!("{}: {reason}{doubt}", outcome.verdict().code())
    }

    fn reason(&self, outcome: &Outcome) -> String {
        outcome.fault.as_ref().map(|fault| reason(fault, &self.opinions)).unwrap_or_default()
    }

    /// The verdict and its input, on one line.
    fn in_short(&self, outcome: &Outcome) -> String {
        let input = &outcome.test.input;
        let name = input.path().map_or(quoted(&input.bytes), as_typed);
        format!("{} on {name}", outcome.verdict().code())
    }

    /// All that follows the headline. `runs` is how many inputs the search ran.
    pub fn describe(&self, failure: &Failure, shrunk: &Shrunk, runs: usize) -> String {
        let found = &failure.outcome;
        let shown = &shrunk.best.outcome;
        let first_input = &found.test.input.bytes;
        let input = &shown.test.input.bytes;
        let mut lines = Vec::new();
        if first_input != input {
            let input = quoted(first_input);
            let output = quoted(&found.run.output);
            lines.push(format!("First seen on {input}, where it printed {output}"));
        }
        if !failure.all.is_empty() {
            let mut names = failure
                .all
                .iter()
                .map(|it| format!("{} ({})", name_of(&it.origin), it.verdict.code()));
            lines.push(format!(
                "{} of {runs} cases failed: {}.",
                failure.all.len(),
                names.join(", ")
            ));
        }
        if self.headline(shown) != self.headline(found) {
            lines.push(format!("\n{}", self.headline(shown)));
        }
        let ending = if first_input == input {
            "."
        } else if shrunk.best.is_derived {
            ", and shrunk to this."
        } else if input.len() < first_input.len() {
            "; here is a smaller one that fails too."
        } else {
            "; here is another that fails too."
        };
        lines.push(format!("Found on {}{ending}", name_of(&found.test.input.origin)));
        lines.extend(self.evidence(shown));
        lines.extend(file_hints::after_failure(shown, self.files.as_ref(), &self.opened_files));
        if self.reads_arguments {
            lines.extend(file_hints::about_arguments(shown));
        }
        lines.extend(about_shrinking(shrunk));
        lines.join("\n")
    }

    /// The input, both outputs, and where they part.
    fn evidence(&self, outcome: &Outcome) -> Vec<String> {
        let Outcome { test, run, .. } = outcome;
        let mut blocks = vec![block("Input", &test.input.bytes)];
        if let Some(answer) = test.answer() {
            let by_main_rs = matches!(answer.witness, Witness::MainRs(_));
            blocks.push(block(
                if by_main_rs { "What main.rs prints" } else { "Expected" },
                &answer.text,
            ));
        }
        blocks.push(block("Actual", &run.output));
        if !run.stderr.is_empty() {
            blocks.push(block("End of standard error", last_lines(&run.stderr).as_bytes()));
        }
        let died_silent = run.output.is_empty() && run.usage.ending != Ending::Finished;
        if !self.has_checker
            && !died_silent
            && let Some(answer) = test.answer()
            && let Some(first) = first_difference(&answer.text, &run.output)
        {
            blocks.push(format!("\n{}", difference(&first)));
        }
        blocks
    }

    /// For a failing test. `how` names the build.
    pub fn in_a_test(&self, outcome: &Outcome, how: &str) -> String {
        let name = name_of(&outcome.test.input.origin);
        let headline = self.headline(outcome);
        format!("{name} ({how})\n{headline}\n{}", self.evidence(outcome).join("\n"))
    }
}

pub fn difference(first: &Difference) -> String {
    let expected = side(&first.expected);
    let actual = side(&first.actual);
    format!("First difference at {}:\n    expected {expected}\n    actual   {actual}", place(first))
}

pub fn fails_with_crlf(site: &Site, outcome: &Outcome) -> String {
    format!(
        "\nWarning: it fails on CRLF, which {}'s inputs often have: {} on {}. Read words in place \
         of lines, or trim each line.",
        site.name,
        outcome.verdict().code(),
        quoted(&outcome.test.input.bytes)
    )
}

pub fn main_rs_fails(how: &str) -> String {
    format!("Note: main.rs itself fails ({how}), so it answers nothing in place of the reference.")
}

fn about_shrinking(shrunk: &Shrunk) -> Vec<String> {
    let mut notes = Vec::from_iter(shrunk.cut_short.as_ref().map(|cause| match cause {
        CutShort::Interrupted => "\nInterrupted: this is the smallest failing input so far.".into(),
        CutShort::OutOfTime => {
            format!(
                "\nShrinking ran out of time ({:?}): a smaller input may fail too.",
                shrink::TIME
            )
        }
        CutShort::Error(error) => format!("\nShrinking stopped: {error:#}"),
        CutShort::MainRsFails => {
            "\nShrinking stopped: main.rs itself fails on a smaller input.".into()
        }
    }));
    if let Some(Reruns { failures, runs }) = shrunk.unsteady {
        let shown = if shrunk.is_steady {
            "The one shown failed every time."
        } else {
            "One pass of this input proves no fix."
        };
        let count = format!("one failed on {failures} of {runs} runs");
        notes.push(format!("\nThe same input does not always fail: {count}. {shown}"));
    }
    notes
}
