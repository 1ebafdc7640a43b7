//! What was run without a failure, and how much of that was really checked.

use super::verdict::with_doubt;
use crate::answers::Skip;
use crate::engine::{Judgement, Skipped, Tally};
use itertools::Itertools;

pub fn accepted(Judgement { tally, doubts_of_success, .. }: &Judgement) -> String {
    let count = tally.checked();
    let how = if tally.has_inexact { "accepted" } else { "answered exactly" };
    let seconds = tally.slowest.as_secs_f64();
    let memory = tally.peak_mib.map_or("not measured".into(), |mib| format!("{mib:.1} MiB"));
    let headline = format!(
        "AC: {count} of {count} inputs {how}. Slowest {seconds:.3} s, peak memory {memory}."
    );
    let mut lines = vec![doubts_of_success.iter().fold(headline, with_doubt)];
    if let count @ 1.. = tally.by_checker_alone {
        lines.push(format!(
            "For {count} of those there was no answer, and only the checker judged them."
        ));
    }
    if let count @ 1.. = tally.by_main_rs.count {
        let why = why(&tally.by_main_rs);
        lines.push(format!("For {count} of those, the answer came from main.rs, {why}"));
    }
    lines.extend(unchecked(tally));
    lines.join("\n")
}

pub fn unchecked(tally: &Tally) -> Option<String> {
    let count = tally.unchecked.count;
    (count > 0).then(|| {
        let why = why(&tally.unchecked);
        let checker = if tally.has_checker_spoken { ", and by the checker, with no answer" } else { "" };
        format!("{count} more ran unchecked, {why} Those tested only for crashes, time and memory{checker}.")
    })
}

/// From what size the reference gave no answer, and why.
fn why(skipped: &Skipped) -> String {
    let causes = skipped.causes.iter().map(Skip::cause).join("; or ");
    let size = skipped.least_size.map(|size| format!("size {size} and ")).unwrap_or_default();
    format!("from {size}{} bytes up: {causes}.", skipped.least_bytes.unwrap_or_default())
}

pub fn interrupted(tally: &Tally) -> String {
    let compared = tally.checked();
    let passed = format!(
        "Interrupted after {} inputs. None failed, and {compared} were checked.",
        tally.runs
    );
    [passed].into_iter().chain(unchecked(tally)).join("\n")
}
