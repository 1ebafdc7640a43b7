//! Hints for a program that reads and writes files, or seems to.

use super::layout::block;
use crate::engine::trial::Outcome;
use crate::engine::verdict::Verdict;
use crate::process::program::Files;
use crate::process::runner::Run;
use bstr::ByteSlice;

/// The program was `given` these files, and its source seems to open those in `opened`.
pub fn after_failure(outcome: &Outcome, given: Option<&Files>, opened: &[String]) -> Vec<String> {
    let run = &outcome.run;
    let mut hints = Vec::from_iter(given.and_then(|files| where_the_answer_was(run, files)));
    let is_silent = run.output.is_empty();
    let lacks_a_file = run.stderr.to_ascii_lowercase().contains_str("no such file");
    let is_given = |name: &String| given.is_some_and(|it| *name == it.input || *name == it.output);
    let may_want_files = match outcome.verdict() {
        Verdict::RuntimeError => run.stderr.is_empty() || lacks_a_file,
        Verdict::WrongAnswer => true,
        _ => false,
    };
    if (is_silent || lacks_a_file) && !opened.iter().all(is_given) {
        hints.push(opens_files(opened, is_silent));
    } else if is_silent && may_want_files && hints.is_empty() {
        let advice = "If it reads and writes files, name them with --files IN OUT.";
        hints.push(format!("\nIt printed nothing. {advice}"));
    }
    hints
}

/// For a source that seems to read its command line. Silence suggests that it needed to.
pub fn about_arguments(outcome: &Outcome) -> Option<String> {
    let hint = "\nIts source seems to read a command-line argument, and a judge gives none. If that \
                names the input, judge it with --command 'YOUR-PROGRAM /dev/stdin'.";
    outcome.run.output.is_empty().then(|| hint.into())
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
