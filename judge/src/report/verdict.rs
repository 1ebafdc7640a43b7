//! The verdict's own line, with any doubt of it.

use crate::engine::Finding;
use crate::files::as_typed;
use crate::suite::failures::{Remembered, Source};
use crate::suite::{Doubt, Verdict};

pub fn headline(failure: &Finding) -> String {
    let reason = failure.fault.as_ref().map_or("", |fault| &fault.reason);
    let mut line = format!("{}: {reason}", failure.verdict().code());
    if failure.verdict() == Verdict::TimeLimit
        && let Some(time) = failure.run.usage.cpu_time
    {
        line += &format!(" It had used {:.2} s of CPU time.", time.as_secs_f64());
    }
    if let Some(cause) = failure.doubt() {
        // A checker's reason may lack its full stop.
        let stop = if line.ends_with('.') { "" } else { "." };
        line += &format!("{stop} But {}", doubt(cause));
    }
    line
}

/// It completes a sentence that starts with "But".
pub fn doubt(doubt: &Doubt) -> String {
    let slip = match doubt {
        Doubt::OldInput(failure) => return old_input(failure),
        Doubt::DisputedFile => {
            return "the answer file is in doubt. It and the reference disagree, and either may \
                    be wrong."
                .into();
        }
        Doubt::RejectedFile(reason) => {
            return format!("the checker rejects the answer file too: {reason}");
        }
        Doubt::ReferenceDisputesAFile => "it disagrees with an answer file.".into(),
        Doubt::ReferenceBreaksElsewhere => "it crashes on a small input.".into(),
        Doubt::ReferenceFailsChecker { input, reason } => {
            format!("it fails its own checker on {input}: {reason}")
        }
        Doubt::ReferenceWavers { input, first, second } => {
            format!("it gave two answers to {input}: {first} and {second}.")
        }
        Doubt::ReferenceFailsSecondCall { input, accident } => {
            format!("on a second call for {input} it {accident}")
        }
    };
    format!("the reference is in doubt, as {slip}")
}

fn old_input(Remembered { copy, source, .. }: &Remembered) -> String {
    let cause = match source {
        Source::File(original) => {
            format!("it is a copy of {}, which is gone", as_typed(&original.input))
        }
        Source::Generator(_) => "examples/judge.rs has changed since it was saved".into(),
        Source::Unknown => "nothing says where it came from".into(),
    };
    let files = as_typed(&copy.input.with_extension(""));
    format!(
        "this earlier failure is in doubt, as {cause}. If it is no longer valid, drop it with: rm {files}.*"
    )
}
