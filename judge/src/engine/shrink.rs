//! Turns a failure into a small one, and into one that fails every time.

use super::descent::{Admit, Best, Descent};
use super::search::Failure;
use super::trial::{Outcome, Trial};
use crate::process::{Ending, Limits};
use crate::stop::{NEVER, Stop, Stoppable};
use crate::suite::{Suite, Test, Verdict};
use std::time::Duration;

const TIME: Duration = Duration::from_secs(20);
const MOST_RERUNS: usize = 20;
/// For a program that fills the disk or the memory each time.
const MOST_COSTLY_RERUNS: usize = 1;
const RERUNNING_TIME: Duration = Duration::from_secs(1);
/// The least time that a candidate is given, when a hang is sought and when it is not.
const LEAST_LIMIT_FOR_HANG: Duration = Duration::from_millis(250);
const LEAST_LIMIT: Duration = Duration::from_secs(2);
const ANY: Admit = &|_| Ok(true);

pub struct Shrunk {
    pub found: Outcome,
    pub best: Best,
    /// Why a smaller input may fail too, and whether this one always does.
    pub notes: Vec<String>,
}

struct Shrinker<'a> {
    /// Its trial waits less for a hang, and keeps time back to check the result.
    descent: Descent<'a>,
    /// With the user's limits, and all the time that there is.
    trial: Trial<'a>,
    /// How often the last input that did not always fail did.
    unsteady: Option<String>,
    /// Whether the best is known to have failed every time.
    is_steady: bool,
}

/// `slowest` is the longest that the program took on an input that it finished.
pub fn shrink(
    suite: &Suite,
    trial: Trial,
    main_rs: Option<Trial>,
    failure: Failure,
    slowest: Duration,
) -> Stoppable<Shrunk> {
    let found = failure.outcome;
    let is_hang = found.verdict() == Verdict::TimeLimit;
    let least_limit = if is_hang { LEAST_LIMIT_FOR_HANG } else { LEAST_LIMIT };
    let time = (4 * slowest).max(least_limit).min(trial.limits.time);
    let end = trial.runner.now() + TIME;
    let deadline = Some(end - (RERUNNING_TIME + found.run.usage.time).min(TIME / 2));
    let needs_main_rs = found.verdict() == Verdict::Disagreement;
    let descent = Descent {
        suite,
        trial: Trial { deadline, limits: Limits { time, ..trial.limits }, ..trial },
        main_rs: main_rs.filter(|_| needs_main_rs).map(|it| Trial { deadline, ..it }),
        best: Best { outcome: found.clone(), is_derived: true },
        cut_short: None,
    };
    let trial = Trial { deadline: (!is_hang).then_some(end), ..trial };
    let mut shrinker = Shrinker { descent, trial, unsteady: None, is_steady: false };

    suite.reference.grant_for_shrinking();
    let result =
        if is_hang { shrinker.shrink_hang() } else { shrinker.shrink_mistake(&failure.later) };
    shrinker.unless_cut_short(result)?;
    Ok(Shrunk { found, notes: shrinker.notes(), best: shrinker.descent.best })
}

impl Shrinker<'_> {
    /// Notes that time ran out, or that Ctrl-C came. The best so far still stands.
    fn unless_cut_short<T: Default>(&mut self, result: Stoppable<T>) -> Stoppable<T> {
        self.descent.cut_short = Some(match result {
            Err(Stop::Interrupted) => {
                "Interrupted: this is the smallest failing input so far.".into()
            }
            Err(Stop::Cancelled) => {
                format!("Shrinking ran out of time ({TIME:?}): a smaller input may fail too.")
            }
            other => return other,
        });
        Ok(T::default())
    }

    /// Tells whether the best has changed.
    fn descend(&mut self, admit: Admit) -> Stoppable<bool> {
        let start = self.descent.best.outcome.test.input.clone();
        let result = self.descent.descend(admit);
        self.unless_cut_short(result)?;
        Ok(self.descent.best.outcome.test.input.bytes != start.bytes)
    }

    fn shrink_hang(&mut self) -> Stoppable<()> {
        let found = self.descent.best.clone();
        if self.descend(ANY)? {
            // A smaller input has only outlasted the hasty limit, so it is not the best until it
            // has outlasted the real one.
            let smaller = std::mem::replace(&mut self.descent.best, found);
            let outcome = self.trial.attempt(&smaller.outcome.test, NEVER)?;
            if outcome.verdict() == Verdict::TimeLimit {
                self.descent.best = Best { outcome, ..smaller };
            }
        }
        Ok(())
    }

    fn shrink_mistake(&mut self, mut later: &[Test]) -> Stoppable<()> {
        let trial = self.trial;
        let steady: Admit = &|outcome| Ok(unsteadiness(&trial, outcome, true)?.is_none());
        let mut starts_steady = self.best_is_steady()?;
        if !starts_steady {
            let search = self.descent.adopt_first(&mut later, steady);
            starts_steady = self.unless_cut_short(search)?;
        }
        let start = self.descent.best.clone();
        let ends_steady = if self.descend(ANY)? { self.best_is_steady()? } else { starts_steady };
        // Repeating every step is slow, so it is done only once the quick way has gone wrong.
        if starts_steady && !ends_steady {
            self.descent.best = start;
            self.descend(steady)?;
        }
        self.is_steady = starts_steady || ends_steady;
        Ok(())
    }

    fn best_is_steady(&mut self) -> Stoppable<bool> {
        let Some(count) = unsteadiness(&self.trial, &self.descent.best.outcome, false)? else {
            return Ok(true);
        };
        self.unsteady = Some(count);
        Ok(false)
    }

    fn notes(&self) -> Vec<String> {
        let mut notes = Vec::from_iter(self.descent.cut_short.clone());
        if let Some(count) = &self.unsteady {
            let shown = if self.is_steady {
                "The one shown failed every time."
            } else {
                "One pass of this input proves no fix."
            };
            notes.push(format!(
                "The same input does not always fail: one failed on {count} runs. {shown}"
            ));
        }
        notes
    }
}

/// Runs a failed test several more times. Unless it always fails, says how often it did.
fn unsteadiness(
    trial: &Trial,
    failed: &Outcome,
    ends_at_a_pass: bool,
) -> Stoppable<Option<String>> {
    let end = trial.runner.now() + RERUNNING_TIME;
    let count = match failed.run.usage.ending {
        Ending::Finished | Ending::Crashed(_) => MOST_RERUNS,
        _ => MOST_COSTLY_RERUNS,
    };
    let mut runs: usize = 1;
    let mut failures: usize = 1;
    trial.next_where(&mut &vec![failed.test.clone(); count][..], |outcome, _| {
        runs += 1;
        failures += usize::from(outcome.failed());
        Ok((ends_at_a_pass && failures < runs) || trial.runner.now() >= end)
    })?;
    Ok((failures < runs).then(|| format!("{failures} of {runs}")))
}
