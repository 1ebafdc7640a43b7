//! Runs the checked build, which stops at an overflow, a bad index and the like.
//!
//! A stop on an input whose output was right is only a warning, and so is a wrong output there. If
//! there is none, a stop on an input whose output nothing could check is an `RE`.

use super::trial::{Finding, Outcome, Trial};
use super::{Caller, Judgement, Shrunk, Tally, certainty};
use crate::answers::{Test, Verdict, Witness};
use crate::build::checked::Defect;
use crate::process::{Limits, Runner};
use crate::stop::{Stop, Stoppable};
use crate::suite::Suite;
use crate::text::quoted;
use std::time::Duration;

/// For the inputs whose outputs were checked, and again for the others.
const TIME: Duration = Duration::from_secs(30);
/// One run gets this, and that many times what the usual build took at its slowest.
const TIME_TO_START: Duration = Duration::from_secs(3);
const SLOWDOWN: u32 = 50;
const CONVICTION: &str = "a checked build stopped, on an input whose output nothing could check. A \
    judge does not check for this, so there the output may just be wrong. If a number is meant to \
    wrap around, use an unsigned type in C or C++, and wrapping_add or wrapping_mul in Rust.";
const UNSET: &str =
    "In C and C++, that build fills local variables with junk. Is one read before it is set?";
const CHECKED: &str = "checked";

pub struct CheckedBuild<'a> {
    pub runner: &'a dyn Runner,
    /// Which of the usual checks it is without, and why.
    pub lacks: Vec<&'static str>,
}

#[derive(Default)]
pub struct Inspection {
    /// A stop on an input whose output was right.
    pub warning: Option<Finding>,
    /// What it left out. Each completes a sentence that starts with "The checked build".
    pub gaps: Vec<String>,
}

struct Inspector<'a> {
    suite: &'a Suite<'a>,
    caller: &'a dyn Caller,
    trial: Trial<'a>,
}

/// Fills in the judgement's inspection, and returns the stops that are failures.
pub fn inspect(
    suite: &Suite,
    usual: Trial,
    caller: &dyn Caller,
    Judgement { tally, sample, inspection, .. }: &mut Judgement,
) -> Stoppable<Vec<Finding>> {
    let build = match caller.checked_build() {
        Ok(Some(build)) => build,
        Ok(None) => return Ok(Vec::new()),
        Err(Stop::Error(error)) => {
            inspection.gaps.push(format!("could not be run, so it checked nothing: {error:#}"));
            return Ok(Vec::new());
        }
        Err(stop) => return Err(stop),
    };
    inspection.gaps.extend(build.lacks.iter().map(|checks| format!("lacks {checks}.")));
    let inspector = Inspector { suite, caller, trial: checked_trial(&build, usual, tally) };

    let was_checked = |test: &Test| {
        let is_discredited = test.is_answered_by(Witness::MainRs) && tally.by_main_rs.count == 0;
        usual.comparer.checks(test) && !is_discredited
    };
    let (checked, unchecked): (Vec<_>, Vec<_>) = sample.tests().into_iter().partition(was_checked);
    inspection.warning = inspector.stops(&checked, CHECKED, &mut inspection.gaps)?.pop();
    if inspection.warning.as_ref().is_some_and(|stop| stop.doubt().is_none()) {
        return Ok(Vec::new());
    }
    let stops = inspector.stops(&unchecked, "unchecked", &mut inspection.gaps)?;
    let convict =
        |stop: Finding| Finding { fault: Verdict::RuntimeError.because(CONVICTION), ..stop };
    Ok(stops.into_iter().map(convict).collect())
}

/// Where the checked build stops on the input of a failure. That changes no verdict.
pub fn line_at_fault(
    failure: &Shrunk,
    usual: Trial,
    caller: &dyn Caller,
    tally: &Tally,
) -> Stoppable<Option<Outcome>> {
    let Some(build) = caller.checked_build()? else { return Ok(None) };
    let tests = [Test::clone(&failure.shown.test), Test::clone(&failure.found.test)];
    let has_defect = |outcome: &Outcome| Ok(caller.defect_in(&outcome.run).is_some());
    let stop = checked_trial(&build, usual, tally).next_where(&mut &tests[..], has_defect)?;
    Ok(stop.map(|outcome| Outcome { defect: caller.defect_in(&outcome.run), ..outcome }))
}

fn checked_trial<'a>(build: &CheckedBuild<'a>, usual: Trial<'a>, tally: &Tally) -> Trial<'a> {
    let limits = Limits::of(TIME.min(TIME_TO_START + SLOWDOWN * tally.slowest));
    Trial { runner: build.runner, limits, ..usual }
}

impl Inspector<'_> {
    /// The first stop, and each later one that is more certain. `kind` describes `tests`.
    fn stops(&self, tests: &[Test], kind: &str, gaps: &mut Vec<String>) -> Stoppable<Vec<Finding>> {
        let trial = Trial { deadline: Some(self.trial.runner.now() + TIME), ..self.trial };
        let mut stops: Vec<Finding> = Vec::new();
        let mut finished: usize = 0;
        let mut hindrance = None;
        let result = trial.next_where(&mut &tests[..], |outcome| {
            // The checks take stack and memory of their own, so running out of those proves nothing.
            let mut defect = self.caller.defect_in(&outcome.run).filter(|it| !it.is_exhaustion);
            if kind == CHECKED
                && outcome.has_finished()
                && outcome.verdict() > Verdict::Presentation
            {
                let text = format!("a wrong output: {}\n{UNSET}", quoted(&outcome.run.output));
                defect = Some(Defect { text, is_exhaustion: false });
            }
            if defect.is_some() {
                let stop = Finding { defect, ..outcome.vetted(self.suite)? };
                let is_certain = stop.is_certain();
                if stops.last().is_none_or(|last| certainty(&stop) > certainty(last)) {
                    stops.push(stop);
                }
                return Ok(is_certain);
            }
            if outcome.has_finished() {
                finished += 1;
            } else if let Some(fault) = &outcome.fault {
                let input = quoted(&outcome.test.input.bytes);
                hindrance.get_or_insert(format!("On {input}: {}", fault.reason));
            }
            // On some systems a sanitized program hangs before `main`, and would on every input.
            Ok(outcome.verdict() == Verdict::TimeLimit)
        });
        match result {
            Err(Stop::Cancelled) => hindrance = Some(format!("It ran out of time ({TIME:?}).")),
            other => _ = other?,
        }
        if let Some(cause) = hindrance {
            let count = tests.len();
            gaps.push(format!("finished only {finished} of its {count} {kind} inputs. {cause}"));
        }
        Ok(stops)
    }
}
