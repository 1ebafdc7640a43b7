//! The verdict's own line, with any doubt of it.

use crate::answers::{Doubt, Rejection};
use crate::engine::Finding;
use crate::failures::{Remembered, Source};
use crate::files::as_typed;
use crate::problem::Problem;
use crate::process::Ending;
use itertools::Itertools;

pub fn headline(failure: &Finding) -> String {
    let reason = failure.fault.as_ref().map_or("", |fault| &fault.reason);
    let mut line = format!("{}: {reason}", failure.verdict().code());
    let usage = &failure.run.usage;
    if let (Ending::TimedOut(limit), Some(time)) = (&usage.ending, usage.cpu_time) {
        line += &format!(" It had used {:.2} s of CPU time.", time.as_secs_f64());
        if time < *limit / 2 {
            line += " So the machine may have been busy, or the program was waiting.";
        }
    }
    failure.doubt().into_iter().fold(line, with_doubt)
}

/// Whether the headline speaks of this very output. It is then kept back until shrinking is over.
pub fn has_figures(failure: &Finding, problem: &Problem) -> bool {
    problem.checker.is_some() && failure.has_finished()
}

pub fn with_doubt(line: String, cause: &Doubt) -> String {
    // A checker's reason may lack its full stop.
    let stop = if line.ends_with('.') { "" } else { "." };
    format!("{line}{stop} But {}", doubt(cause))
}

/// It completes a sentence that starts with "But".
pub fn doubt(doubt: &Doubt) -> String {
    let of_reference = |slip: &str| format!("the reference is in doubt, as {slip}");
    match doubt {
        Doubt::OldInput(failure) => old_input(failure),
        Doubt::OldAnswer => {
            "the answer is in doubt, as it was saved by an earlier run, and no reference confirms it."
                .into()
        }
        Doubt::DisputedFile => {
            "the answer file is in doubt. It and the reference disagree, and either may be wrong."
                .into()
        }
        Doubt::CheckerRejectsAFile(Rejection { file, reason }) => format!(
            "the checker is in doubt, as it rejects the answer of {file} as an output: {reason}"
        ),
        Doubt::CheckerAcceptsEmptyOutput { file } => {
            format!("the checker accepts an empty output for {file}, whose answer is not empty.")
        }
        Doubt::ReferenceDisputesAFile => of_reference("it disagrees with an answer file."),
        Doubt::ReferenceFailsChecker { input, reason } => {
            of_reference(&format!("it fails its own checker on {input}: {reason}"))
        }
        Doubt::ReferenceWavers { input, first, second } => {
            of_reference(&format!("it gave two answers to {input}: {first} and {second}."))
        }
        Doubt::ReferenceFailsSecondCall { input, accident } => {
            of_reference(&format!("on a second call for {input} it {accident}"))
        }
    }
}

fn old_input(Remembered { source, all_files, .. }: &Remembered) -> String {
    let cause = match source {
        Source::File(original) => {
            format!("it is a copy of {}, which has changed or is gone", as_typed(&original.input))
        }
        Source::Generator(_) => "examples/judge.rs has changed since it was saved".into(),
        Source::Unknown => "nothing says where it came from".into(),
    };
    let files = all_files.iter().map(|file| as_typed(file)).join(" ");
    format!(
        "this earlier failure is in doubt, as {cause}. If it is no longer valid, drop it with: rm {files}"
    )
}
