//! What was run without a failure, and how much of that was really checked.

use super::verdict::{defect, doubt, steering, with_doubt};
use crate::answers::{Skip, Witness};
use crate::engine::{Finding, Judgement, NearMiss, Skipped, Tally};
use crate::inputs::Amount;
use crate::text::quoted;
use itertools::Itertools;

const ON_TRUST: &str = "So what it cannot tell from the output alone, such as an IMPOSSIBLE or a \
                        claim to be the best, was taken on trust.";
const HIDES_THE_REST: &str = "That build ends at its first finding, so nothing past that line or \
    that input was checked. A worse mistake may be hidden: mend this one, and judge again.";

pub fn accepted(judgement: &Judgement) -> String {
    let Judgement { tally, doubts_of_success, inspection, .. } = judgement;
    let count = tally.checked();
    let how = if tally.has_inexact { "accepted" } else { "answered exactly" };
    let seconds = tally.slowest.as_secs_f64();
    let memory = tally.peak_mib.map_or("not measured".into(), |mib| format!("{mib:.1} MiB"));
    let headline = format!(
        "AC: {count} of {count} inputs {how}. Slowest {seconds:.3} s, peak memory {memory}."
    );
    let mut lines = vec![doubts_of_success.iter().map(doubt).fold(headline, with_doubt)];
    if let count @ 1.. = tally.by_checker_alone {
        lines.push(format!(
            "For {count} of those there was no answer, and only the checker judged them. {ON_TRUST}"
        ));
    }
    if let count @ 1.. = tally.by_main_rs.count {
        let why = why(&tally.by_main_rs);
        lines.push(format!("For {count} of those, the answer came from main.rs, {why}"));
    }
    lines.extend(unchecked(tally));
    lines.extend(judgement.near_miss.as_ref().map(near_miss));
    lines.extend(inspection.gaps.iter().map(|gap| format!("The checked build {gap}")));
    if let Some(stop) = &inspection.warning {
        lines.extend(defect(warning_title(stop), &stop.test, stop));
        lines.push(match stop.doubt().map(doubt).or(steering(stop)) {
            Some(cause) => format!("But {cause}"),
            None => HIDES_THE_REST.into(),
        });
    }
    lines.join("\n")
}

fn near_miss(NearMiss { run, limit, shape }: &NearMiss) -> String {
    let (seconds, bytes) = (run.time.as_secs_f64(), run.input.bytes.len());
    let mut text = format!(
        "The slowest input took {seconds:.2} s of processor time, where the limit is {limit:?}. It \
         has {bytes} bytes: {}",
        run.input.name_or_text()
    );
    if !shape.is_empty() {
        text += &format!("\nIn that input:\n    {}", shape.join("\n    "));
    }
    text
}

fn warning_title(stop: &Finding) -> &'static str {
    if stop.test.is_answered_by(Witness::MainRs) {
        "Warning: the output is that of main.rs, but perhaps by luck. A checked build found"
    } else {
        "Warning: the answers are right, but perhaps by luck. A checked build found"
    }
}

pub fn unchecked(tally: &Tally) -> Option<String> {
    let count = tally.unchecked.count;
    if count == 0 {
        return None;
    }
    let why = why(&tally.unchecked);
    let mut text =
        format!("{count} more ran unchecked, {why} Those tested only for crashes, time and memory");
    if tally.has_checker_spoken {
        text += &format!(", and by the checker, with no answer. {ON_TRUST}");
    } else {
        text += ".";
    }
    if tally.compared > 0 {
        let (bytes, start) = (tally.longest_compared.len(), quoted(&tally.longest_compared));
        text += &format!("\nThe longest checked input has {bytes} bytes: {start}");
    }
    Some(text)
}

pub fn left_for_time(tally: &Tally, seed: u64) -> String {
    format!(
        "The search stopped to spare you a longer wait, with every size covered and {} inputs left. \
         To run them all, use --seed {seed} --runs {}.",
        tally.left_for_time,
        Amount::Many.most_inputs()
    )
}

/// From what length the reference gave no answer, and why.
fn why(skipped: &Skipped) -> String {
    let causes = skipped.causes.iter().map(Skip::cause).join("; or ");
    format!("from {} bytes up: {causes}.", skipped.least_bytes.unwrap_or_default())
}

pub fn interrupted(tally: &Tally) -> String {
    let compared = tally.checked();
    let passed = format!(
        "Interrupted after {} inputs. None failed, and {compared} were checked.",
        tally.runs
    );
    [passed].into_iter().chain(unchecked(tally)).join("\n")
}
