//! Runs the checked build, which stops at an overflow, a bad index and the like.

use super::setting::{Setting, USUAL_TIME_LIMIT};
use crate::answers::{Test, Witness};
use crate::build::checked::{self, Defect};
use crate::build::compile::Build;
use crate::commands::output::say;
use crate::engine::{Outcome, Sample, Tally, Trial};
use crate::process::{Ending, Limits};
use crate::stop::{NEVER, Stop, Stoppable};
use crate::text::{block, quoted};
use anyhow::anyhow;
use std::time::Duration;

/// A run that the checked build stopped.
pub struct Catch {
    pub outcome: Outcome,
    pub defect: Defect,
    /// The usual build's output on this input was never checked.
    pub is_unchecked: bool,
}

impl Catch {
    pub fn report(&self, title: &str) -> String {
        let title = format!("{title}, on {}", quoted(&self.outcome.test.input.bytes));
        block(&title, self.defect.text.as_bytes())
    }
}

/// Tries the inputs whose outputs were checked, and then the others. If the checked build cannot be
/// run, it says so, and the verdict stands.
pub fn first_catch(
    setting: &Setting,
    trial: &Trial,
    build: &Build,
    sample: &Sample,
    tally: &Tally,
) -> Option<Catch> {
    let result = look(setting, trial, build, sample, tally);
    if let Err(Stop::Error(error)) = &result {
        say(format!("Note: the checked build could not be run, so it checked nothing: {error:#}"));
    }
    result.unwrap_or_default()
}

fn look(
    setting: &Setting,
    trial: &Trial,
    build: &Build,
    sample: &Sample,
    tally: &Tally,
) -> Stoppable<Option<Catch>> {
    let Some(program) = checked::program(build)? else { return Ok(None) };
    // It is slower and larger than the usual build.
    let limits = Limits::of(USUAL_TIME_LIMIT);
    let checked = &Trial { runner: &setting.runner(program), limits, ..*trial };
    let defect_in = |outcome: &Outcome| match outcome.run.usage.ending {
        Ending::Crashed(_) => checked::defect(&build.source, &outcome.run.stderr),
        _ => None,
    };

    // On some systems a sanitized program hangs or crashes before `main`.
    if let Some(shortest) = sample.shortest() {
        let time = (Duration::from_secs(3) + 20 * tally.slowest).min(USUAL_TIME_LIMIT);
        let probe = Trial { limits: Limits::of(time), ..*checked }.attempt(shortest, NEVER)?;
        let is_broken = match probe.run.usage.ending {
            Ending::Finished => false,
            Ending::Crashed(_) => !tally.has_crashed && defect_in(&probe).is_none(),
            _ => true,
        };
        if is_broken && let Some(fault) = probe.fault {
            let input = quoted(&shortest.input.bytes);
            return Err(anyhow!("on {input}: {}", fault.reason).into());
        }
    }

    let was_checked = |test: &Test| {
        let is_discredited = test.is_answered_by(Witness::MainRs) && tally.by_main_rs.count == 0;
        trial.comparer.checks(test) && !is_discredited
    };
    let mut found = sample.first_defect(checked, was_checked, |it| defect_in(it).is_some())?;
    let is_unchecked = found.is_none();
    if is_unchecked {
        // The checks take stack and memory of their own, so running out of those proves nothing.
        let has_defect = |it: &Outcome| defect_in(it).is_some_and(|defect| !defect.is_exhaustion);
        found = sample.first_defect(checked, |test| !was_checked(test), has_defect)?;
    }
    Ok(found
        .and_then(|outcome| Some(Catch { defect: defect_in(&outcome)?, outcome, is_unchecked })))
}
