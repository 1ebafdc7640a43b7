//! A failure, from its first sighting to the file that keeps it.

use super::layout::{block, name_of, place, side};
use crate::engine::search::{Event, Failure};
use crate::engine::shrink::{self, CutShort, Reruns, Shrunk};
use crate::engine::trial::Outcome;
use crate::engine::verdict::{Fault, Mismatch, Untidy, Verdict};
use crate::files::as_typed;
use crate::process::program::Files;
use crate::process::usage::Ending;
use crate::rules::sites::{Gap, Knowledge, Site};
use crate::suite::failures::Kept;
use crate::suite::test::Witness;
use crate::text::{Difference, first_difference, last_lines, quoted};
use crate::workspace::Package;
use anyhow::Result;
use bstr::ByteSlice;
use itertools::Itertools;
use std::path::Path;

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
                format!(
                    "So far, {} Looking for anything worse.",
                    self.reason(outcome.fault.as_ref()?)
                )
            }
            Event::MainRsFails(outcome) => main_rs_fails(&self.in_short(outcome)),
            Event::Decided(outcome) => format!("\n{}", self.headline(outcome)),
        })
    }

    pub fn headline(&self, outcome: &Outcome) -> String {
        let reason = outcome.fault.as_ref().map(|fault| self.reason(fault)).unwrap_or_default();
        let doubt =
            if outcome.test.is_disputed() { " But the answer file is in doubt." } else { "" };
        format!("{}: {reason}{doubt}", outcome.verdict().code())
    }

    fn reason(&self, fault: &Fault) -> String {
        match fault {
            Fault::Ended(Ending::Crashed(status)) => format!("ended with {status}."),
            Fault::Ended(Ending::TimedOut(limit)) => {
                format!("still running after {limit:?}, and stopped.")
            }
            Fault::Ended(Ending::OutOfMemory { limit_mib }) => {
                format!("used more than {limit_mib} MiB.")
            }
            Fault::Ended(Ending::Flooded) => "printed megabytes too much, and was stopped.".into(),
            Fault::Ended(Ending::WroteTooMuch { limit_mib }) => {
                format!("wrote {limit_mib} MiB or more to files, and was stopped.")
            }
            Fault::Ended(Ending::Finished) | Fault::OtherWords => "wrong answer.".into(),
            Fault::Untidy(untidy) => self.untidy(untidy),
            Fault::Word { number, mismatch } => mismatched_word(*number, mismatch),
            Fault::Rejected(objection) => objection.clone(),
            Fault::CheckerPanicked(panic) => {
                format!("is the output malformed? On it the checker {panic}")
            }
            Fault::DisagreesWithMainRs => {
                "two programs disagree, this one and main.rs, on an input \
                                           that the reference did not answer. Either may be wrong."
                    .into()
            }
        }
    }

    fn untidy(&self, untidy: &Untidy) -> String {
        let difference = match (untidy.gap, untidy.has_other_spacing) {
            (Gap::LetterCase, false) => "only letter case differs.",
            (Gap::LetterCase, true) => "only letter case and whitespace differ.",
            _ => "only whitespace differs.",
        };
        let opinion = |site: &&Site| {
            let is_known = match site.rules.comparison {
                Knowledge::All => true,
                Knowledge::NeedsFinalNewline => !untidy.has_final_newline,
                Knowledge::Nothing => false,
            };
            let view = match (untidy.gap <= site.rules.ignores, is_known) {
                (true, _) => "would accept",
                (false, true) => "would reject",
                (false, false) => "may reject",
            };
            format!("{} {view} it", site.name)
        };
        match self.opinions.iter().map(opinion).join("; ") {
            opinions if opinions.is_empty() => difference.into(),
            opinions => format!("{difference} {opinions}."),
        }
    }

    /// The verdict and its input, on one line.
    fn in_short(&self, outcome: &Outcome) -> String {
        let input = &outcome.test.input;
        let name = input.path().map_or(quoted(&input.bytes), as_typed);
        format!("{} on {name}", outcome.verdict().code())
    }

    /// All that follows the headline. `runs` is how many inputs the search ran.
    pub fn describe(&self, failure: &Failure, shrunk: &Shrunk, runs: usize) -> String {
        let (found, shown) = (&failure.outcome, &shrunk.best.outcome);
        let (first_input, input) = (&found.test.input.bytes, &shown.test.input.bytes);
        let mut lines = Vec::new();
        if first_input != input {
            let (input, output) = (quoted(first_input), quoted(&found.run.output));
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
        lines.extend(self.about_files(shown));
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

    /// Says where the answer was taken from, and how to give the program files, if either may help.
    fn about_files(&self, outcome: &Outcome) -> Vec<String> {
        let Outcome { run, .. } = outcome;
        let mut hints = Vec::new();
        if let (Some(stdout), Some(files)) = (&run.ignored_stdout, &self.files) {
            if !stdout.is_empty() {
                hints.push(ignored_stdout(files, stdout));
            } else if run.output.is_empty() {
                hints.push(format!(
                    "\nThe answer is {}, and nothing was written to it.",
                    files.output
                ));
            }
        }
        let lacks_a_file = run.stderr.to_ascii_lowercase().contains_str("no such file");
        let is_given = |name: &String| {
            self.files.as_ref().is_some_and(|it| *name == it.input || *name == it.output)
        };
        let may_want_files = match outcome.verdict() {
            Verdict::RuntimeError => run.stderr.is_empty() || lacks_a_file,
            verdict => verdict == Verdict::WrongAnswer,
        };
        if (run.output.is_empty() || lacks_a_file) && !self.opened_files.iter().all(is_given) {
            hints.push(opens_files(&self.opened_files, run.output.is_empty()));
        } else if run.output.is_empty() && may_want_files && hints.is_empty() {
            hints.push("\nIt printed nothing. If it reads and writes files, name them with --files IN OUT.".into());
        }
        hints
    }

    /// For a failing test. `how` names the build.
    pub fn in_a_test(&self, outcome: &Outcome, how: &str) -> String {
        let (name, headline) = (name_of(&outcome.test.input.origin), self.headline(outcome));
        format!("{name} ({how})\n{headline}\n{}", self.evidence(outcome).join("\n"))
    }
}

pub fn difference(first: &Difference) -> String {
    let (expected, actual) = (side(&first.expected), side(&first.actual));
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

/// Continues the line that says where a test's failure was saved.
pub fn how_to_find_again(problem: &str, seed: u64) -> String {
    format!(" To find it again, and shrink it:\n    just judge {problem} --seed {seed}")
}

fn mismatched_word(number: usize, mismatch: &Mismatch) -> String {
    match mismatch {
        Mismatch::Missing { expected } => {
            format!("the output ends before word {number}, {expected:.40}.")
        }
        Mismatch::Extra { actual } => format!("word {number}, {actual:.40}, is one too many."),
        Mismatch::Other { expected, actual } => {
            format!("word {number} is {actual:.40}, not {expected:.40}.")
        }
        Mismatch::TooFar { expected, actual, tolerance } => {
            format!(
                "word {number} is {actual:.40}, which is not within {tolerance:e} of {expected:.40}."
            )
        }
    }
}

pub fn main_rs_fails(how: &str) -> String {
    format!("Note: main.rs itself fails ({how}), so it answers nothing in place of the reference.")
}

pub fn ignored_stdout(files: &Files, stdout: &[u8]) -> String {
    block(&format!("The answer is {}, so this on standard output is ignored", files.output), stdout)
}

fn opens_files(names: &[String], is_silent: bool) -> String {
    let advice = match names {
        [input, output] if !names.iter().any(|name| name.contains(['/', '\\'])) => {
            format!("name them with --files {input} {output}")
        }
        _ => "name them with --files IN OUT".into(),
    };
    let start = if is_silent { "It printed nothing, and its" } else { "Its" };
    format!(
        "\n{start} source opens {}. If it reads and writes files, {advice}.",
        names.join(" and ")
    )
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
        notes.push(format!("\nThe same input does not always fail: one failed on {failures} of {runs} runs. {shown}"));
    }
    notes
}

pub fn kept(kept: &Result<Kept>) -> String {
    match kept {
        Ok(Kept::WithAnswer(path)) => format!("\nSaved as {}, with its .ans.", as_typed(path)),
        Ok(Kept::WithoutAnswer(path)) => format!("\nSaved as {}, with no answer.", as_typed(path)),
        Ok(Kept::Disputed) => {
            "\nNot saved: the answer file disagrees with the reference, and may be wrong.".into()
        }
        Err(error) => format!("\nNot saved: {error:#}"),
    }
}

/// Continues the line that says where `input` was saved.
pub fn how_to_explain(package: &Package, input: &Path) -> String {
    let manifest = match as_typed(&package.workspace.root.join("Cargo.toml")).as_str() {
        "Cargo.toml" => String::new(),
        elsewhere => format!(" --manifest-path {elsewhere}"),
    };
    let (name, input) = (&package.name, as_typed(input));
    format!(
        " To see why the answer is right:\n    cargo run -q{manifest} -p {name} -- --explain {input}"
    )
}
