//! Whether an input fails every time.

use crate::answers::Test;
use crate::engine::trial::{Finding, Trial};
use crate::process::Ending;
use crate::stop::Stoppable;
use std::time::Duration;

const MOST_RERUNS: usize = 20;
/// For a program that fills the disk or the memory each time.
const MOST_COSTLY_RERUNS: usize = 1;
pub const RERUNNING_TIME: Duration = Duration::from_secs(1);

/// An input failed on only some of its runs.
pub struct Unsteady {
    pub failures: usize,
    pub runs: usize,
}

/// Runs a failed test several more times. Unless it always fails, says how often it did.
pub fn unsteadiness(
    trial: &Trial,
    failed: &Finding,
    ends_at_a_pass: bool,
) -> Stoppable<Option<Unsteady>> {
    let end = trial.runner.now() + RERUNNING_TIME;
    let count = match failed.run.usage.ending {
        Ending::Finished | Ending::Crashed(_) => MOST_RERUNS,
        _ => MOST_COSTLY_RERUNS,
    };
    let mut runs: usize = 1;
    let mut failures: usize = 1;
    trial.next_where(&mut &vec![Test::clone(&failed.test); count][..], |outcome| {
        runs += 1;
        failures += usize::from(outcome.failed());
        Ok((ends_at_a_pass && failures < runs) || trial.runner.now() >= end)
    })?;
    Ok((failures < runs).then_some(Unsteady { failures, runs }))
}
