//! The verdict's own line, with any doubt of it, and the line at fault.

use crate::answers::{Doubt, Rejection, Test};
use crate::engine::{Finding, Outcome};
use crate::failures::{Basis, Remembered, Source};
use crate::files::as_typed;
use crate::problem::Problem;
use crate::process::Ending;
use crate::text::{block, quoted};
use itertools::{Itertools, chain};

/// No statement limits the sum of its cases to less than this.
const LARGE_SUM_BYTES: usize = 2000;

pub fn headline(failure: &Finding, problem: &Problem) -> String {
    let reason = failure.fault.as_ref().map_or("", |fault| &fault.reason);
    let mut line = format!("{}: {reason}", failure.verdict().code());
    let usage = &failure.run.usage;
    if let (Ending::TimedOut(limit), Some(time)) = (&usage.ending, usage.cpu_time) {
        line += &format!(" It had used {:.2} s of CPU time.", time.as_secs_f64());
        if time < *limit / 2 {
            line += " So the machine may have been busy, or the program was waiting.";
        }
    }
    if may_pass_a_sum_limit(failure, problem) {
        line = format!(
            "{}. But the statement may forbid this input, as its cases add up to {} bytes. If it \
             limits their sum, add `.sum_limit` to examples/judge.rs.",
            line.trim_end_matches('.'),
            failure.test.input.bytes.len()
        );
    }
    let doubts = chain(failure.doubt().map(doubt), steering(failure));
    doubts.fold(line, with_doubt)
}

/// It completes a sentence that starts with "But".
pub fn steering(failure: &Finding) -> Option<String> {
    const REMEDY: &str =
        "If it forbids this one, have the generator call judge::decline() on such a case.";
    if !failure.is_steered {
        return None;
    }
    let cause = match failure.test.history().basis {
        Basis::Unknown if failure.test.earlier.is_some() => {
            "an earlier release saved this input, and may have steered it. The statement may forbid \
             steered inputs."
        }
        _ => "only steered inputs have failed, and the statement may forbid those.",
    };
    Some(format!("{cause} {REMEDY}"))
}

fn may_pass_a_sum_limit(Finding { test, .. }: &Finding, problem: &Problem) -> bool {
    let has_several = problem.cases_joined_freely(&test.input.bytes) > Some(1);
    has_several && test.is_generated() && test.input.bytes.len() > LARGE_SUM_BYTES
}

/// A headline that speaks of this very input or output has to wait until shrinking is over.
pub fn is_kept_back(failure: &Finding, problem: &Problem) -> bool {
    (problem.checker.is_some() && failure.has_finished()) || may_pass_a_sum_limit(failure, problem)
}

/// What the checked build stopped at, on `test`.
pub fn defect<T>(title: &str, test: &Test, stop: &Outcome<T>) -> Option<String> {
    let title = format!("{title}, on {}", quoted(&test.input.bytes));
    Some(block(&title, stop.defect.as_ref()?.text.as_bytes()))
}

pub fn with_doubt(line: String, cause: String) -> String {
    // A checker's reason may lack its full stop.
    let stop = if line.ends_with('.') { "" } else { "." };
    format!("{line}{stop} But {cause}")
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
        Doubt::CheckerUnproven => {
            "the checker is in doubt. The reference gave it no answer to this input, and too few \
             right outputs have shown that it can do without one."
                .into()
        }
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
