//! What was run without a failure, and how much of that was really checked.

use crate::engine::{Skipped, Tally};
use itertools::Itertools;
use std::slice::from_ref;

pub fn accepted(tally: &Tally) -> String {
    let count = tally.checked();
    let how = if tally.has_inexact { "accepted" } else { "answered exactly" };
    let seconds = tally.slowest.as_secs_f64();
    let memory = tally.peak_mib.map_or("not measured".into(), |mib| format!("{mib:.1} MiB"));
    let mut lines = vec![format!(
        "AC: {count} of {count} inputs {how}. Slowest {seconds:.3} s, peak memory {memory}."
    )];
    if let count @ 1.. = Skipped::total(&tally.by_main_rs) {
        let why = why(&tally.by_main_rs);
        lines.push(format!("For {count} of those, the answer came from main.rs, {why}"));
    }
    lines.extend(unchecked(tally));
    lines.join("\n")
}

pub fn unchecked(tally: &Tally) -> Option<String> {
    let count = Skipped::total(&tally.unchecked);
    (count > 0).then(|| {
        let why = why(&tally.unchecked);
        let checker = if tally.has_checker_spoken { ", and by the checker, with no answer" } else { "" };
        format!("{count} more ran unchecked, {why}\nThose tested only for crashes, time and memory{checker}.")
    })
}

/// From what size the reference gave no answer, and why. Each of several causes gets a line.
fn why(groups: &[Skipped]) -> String {
    let cause = |Skipped { first, .. }: &Skipped| match first.crash() {
        Some(crash) => format!("{} {crash}", first.cause()),
        None => first.cause().into(),
    };
    if let [only] = groups {
        return format!("{}: {}", start(groups), cause(only));
    }
    let line = |it: &Skipped| format!("\n    {} {}: {}", it.count, start(from_ref(it)), cause(it));
    format!("{}:{}", start(groups), groups.iter().map(line).join(""))
}

fn start(groups: &[Skipped]) -> String {
    let bytes = groups.iter().map(|group| group.least_bytes).min().unwrap_or_default();
    match groups.iter().filter_map(|group| group.least_size).min() {
        Some(size) => format!("from size {size} and {bytes} bytes up"),
        None => format!("from {bytes} bytes up"),
    }
}

pub fn interrupted(tally: &Tally) -> String {
    let compared = tally.checked();
    let passed = format!(
        "Interrupted after {} inputs. None failed, and {compared} were checked.",
        tally.runs
    );
    [passed].into_iter().chain(unchecked(tally)).join("\n")
}
