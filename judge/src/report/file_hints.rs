//! Hints for a program that reads and writes files, or seems to.

use crate::answers::Verdict;
use crate::build::clues;
use crate::build::compile::Source;
use crate::engine::{Finding, Tally};
use crate::process::{Files, Run};
use crate::text::block;
use bstr::ByteSlice;

const ARGUMENT_HINT: &str = "\nIts source seems to read a command-line argument, and a judge gives \
    none. If that names the input, judge it with --command 'YOUR-PROGRAM /dev/stdin'.";

/// The program was `given` these files.
pub fn after_failure(
    outcome: &Finding,
    given: Option<&Files>,
    source: Option<&Source>,
    tally: &Tally,
) -> Vec<String> {
    let run = &outcome.run;
    let opened = source.map(clues::opened_files).unwrap_or_default();
    let mut hints = Vec::from_iter(given.and_then(|files| where_the_answer_was(run, files)));
    if tally.has_answered_on_stdout {
        return hints;
    }
    let is_silent = run.output.is_empty();
    let lacks_a_file = run.stderr.to_ascii_lowercase().contains_str("no such file");
    let is_given = |name: &String| given.is_some_and(|it| *name == it.input || *name == it.output);
    let may_want_files = match outcome.verdict() {
        _ if source.is_some_and(|source| !clues::may_open_files(source)) => false,
        Verdict::RuntimeError => run.stderr.is_empty() || lacks_a_file,
        Verdict::WrongAnswer => true,
        _ => false,
    };
    if (is_silent || lacks_a_file) && !opened.iter().all(is_given) {
        hints.push(opens_files(&opened, is_silent));
    } else if is_silent && may_want_files && hints.is_empty() {
        let advice = "If it reads and writes files, name them with --files IN OUT.";
        hints.push(format!("\nIt printed nothing. {advice}"));
    }
    if is_silent && source.is_some_and(clues::reads_arguments) {
        hints.push(ARGUMENT_HINT.into());
    }
    hints
}

fn where_the_answer_was(run: &Run, files: &Files) -> Option<String> {
    let stdout = run.ignored_stdout.as_ref()?;
    if !stdout.is_empty() {
        Some(ignored_stdout(files, stdout))
    } else if run.output.is_empty() {
        Some(format!("\nThe answer is {}, and nothing was written to it.", files.output))
    } else {
        None
    }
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
