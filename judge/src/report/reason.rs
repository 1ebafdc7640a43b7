//! What was wrong with one run, in the sentence that follows the verdict.

use crate::engine::verdict::{Fault, Mismatch, Untidy};
use crate::process::usage::Ending;
use crate::rules::sites::{Gap, Knowledge, Site};
use itertools::Itertools;

/// `opinions` are the sites to say of whether they would accept an untidy output.
pub fn reason(fault: &Fault, opinions: &[&Site]) -> String {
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
        Fault::Untidy(untidy) => untidiness(untidy, opinions),
        Fault::Word { number, mismatch } => mismatched_word(*number, mismatch),
        Fault::Rejected(objection) => objection.clone(),
        Fault::CheckerPanicked(panic) => {
            format!("is the output malformed? On it the checker {panic}")
        }
        Fault::DisagreesWithMainRs => {
            "two programs disagree, this one and main.rs, on an input that the reference did not \
             answer. Either may be wrong."
                .into()
        }
    }
}

fn untidiness(untidy: &Untidy, opinions: &[&Site]) -> String {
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
    if opinions.is_empty() {
        return difference.into();
    }
    format!("{difference} {}.", opinions.iter().map(opinion).join("; "))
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
