//! What was run without a failure, and how much of that was really checked.

use crate::engine::tally::{Skipped, Tally};
use itertools::Itertools;

pub fn accepted(tally: &Tally) -> String {
    let count = tally.checked();
    let how = if tally.has_inexact { "accepted" } else { "answered exactly" };
    let seconds = tally.slowest.as_secs_f64();
    let memory = tally.peak_mib.map_or("not measured".into(), |mib| format!("{mib:.1} MiB"));
    let mut lines = vec![format!(
        "AC: {count} of {count} inputs {how}. Slowest {seconds:.3} s, peak memory {memory}."
    )];
    if tally.by_main_rs.count > 0 {
        let skipped = &tally.by_main_rs;
        lines.push(format!(
            "For {} of those, the answer came from main.rs, {}",
            skipped.count,
            why(skipped)
        ));
    }
    lines.extend(unchecked(tally));
    lines.join("\n")
}

pub fn unchecked(tally: &Tally) -> Option<String> {
    let Skipped { count, .. } = tally.unchecked;
    let why = why(&tally.unchecked);
    (count > 0).then(|| {
        format!(
            "{count} more ran unchecked, {why}\nThose tested only for crashes, time and memory."
        )
    })
}

/// From what size the reference gave no answer, and why.
fn why(skipped: &Skipped) -> String {
    let size = skipped.least_size.map(|size| format!("size {size}"));
    let bytes = skipped.least_bytes.map(|bytes| format!("{bytes} bytes"));
    let cause = match (skipped.was_slow, &skipped.first_crash) {
        (false, None) => "the problem has no reference and no checker.".into(),
        (true, None) => "the reference was too slow for them.".into(),
        (false, Some(crash)) => format!("on them the reference {crash}"),
        (true, Some(crash)) => {
            format!("the reference was too slow for some, and on others it {crash}")
        }
    };
    format!("from {} up: {cause}", size.into_iter().chain(bytes).join(" and "))
}

pub fn interrupted(tally: &Tally) -> String {
    let compared = tally.checked();
    let passed = format!(
        "Interrupted after {} inputs. None failed, and {compared} were checked.",
        tally.runs
    );
    [passed].into_iter().chain(unchecked(tally)).join("\n")
}
