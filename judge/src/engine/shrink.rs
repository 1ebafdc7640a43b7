//! Turns a failure into a small one, and into one that fails every time.

use super::descent::{Admit, Best, Descent};
use super::note::Note;
use super::reducing::reduce;
use super::trial::{Finding, Trial};
use crate::answers::{Test, Verdict};
use crate::difference::Difference;
use crate::problem::Inputs;
use crate::process::{Ending, Limits};
use crate::stop::{NEVER, Stop, Stoppable};
use crate::suite::Suite;
use crate::text::{hash, hash_numbers};
use std::collections::HashSet;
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
    pub found: Finding,
    pub best: Best,
    /// Where the best's output leaves its answer.
    pub difference: Option<Difference>,
    /// Why a smaller input may fail too, and whether this one always does.
    pub notes: Vec<Note>,
    /// The best is known to have failed every time.
    pub is_steady: bool,
    /// If no smaller input was found, this is saved with it, so that it is not shrunk again.
    pub shrunk_for: Option<u64>,
}

struct Shrinker<'a> {
    /// Its trial waits less for a hang, and keeps time back to check the result.
    descent: Descent<'a>,
    /// With the user's limits, and all the time that there is.
    trial: Trial<'a>,
    /// An earlier run has shrunk this very failure.
    is_smallest: bool,
    /// Of the last input that did not always fail.
    unsteady: Option<Note>,
    is_steady: bool,
}

/// `slowest` is the longest that the program took on an input that it finished.
pub fn shrink(
    suite: &Suite,
    trial: Trial,
    main_rs: Option<Trial>,
    found: Finding,
    slowest: Duration,
) -> Stoppable<Shrunk> {
    let is_hang = found.verdict() == Verdict::TimeLimit;
    let least_limit = if is_hang { LEAST_LIMIT_FOR_HANG } else { LEAST_LIMIT };
    let time = (4 * slowest).max(least_limit).min(trial.limits.time);
    let end = trial.runner.now() + TIME;
    let deadline = Some(end - (RERUNNING_TIME + found.run.usage.time).min(TIME / 2));
    let shrunk_for = found.test.earlier.as_ref().and_then(|earlier| earlier.shrunk_for);
    let is_smallest = shrunk_for == Some(fingerprint(suite, &found));
    // Measuring closely slows each run, and only a memory limit can depend on it.
    let measures_small_peaks = found.verdict() == Verdict::MemoryLimit;
    let descent = Descent {
        suite,
        trial: Trial {
            deadline,
            limits: Limits { time, measures_small_peaks, ..trial.limits },
            ..trial
        },
        main_rs: main_rs.map(|it| Trial { deadline, ..it }),
        best: Best { outcome: found.clone(), is_derived: true },
        tried: HashSet::new(),
        cut_short: None,
    };
    let trial = Trial { deadline: (!is_hang).then_some(end), ..trial };
    let mut shrinker = Shrinker { descent, trial, is_smallest, unsteady: None, is_steady: false };

    suite.examiner.reference.lift_allowance();
    // What stops only the checked build is no failure on a smaller input, whose output is checked.
    if found.defect.is_none() {
        let result = if is_hang { shrinker.shrink_hang() } else { shrinker.shrink_mistake() };
        shrinker.unless_cut_short(result)?;
    }
    let Descent { best, cut_short, .. } = shrinker.descent;
    let is_finished = cut_short.is_none() && best.outcome.doubt().is_none();
    let shrunk_for = is_finished.then(|| fingerprint(suite, &best.outcome));
    let notes = cut_short.into_iter().chain(shrinker.unsteady).collect();
    let Finding { test, run, .. } = &best.outcome;
    let difference = trial.comparer.difference(test, &run.output, trial.site);
    Ok(Shrunk { found, best, difference, notes, is_steady: shrinker.is_steady, shrunk_for })
}

/// It stays the same while the program, the generator, the verdict and the output do.
fn fingerprint(suite: &Suite, failure: &Finding) -> u64 {
    let verdict = hash(failure.verdict().code().as_bytes());
    hash_numbers(&[suite.version, verdict, hash(&failure.run.output)])
}

impl Shrinker<'_> {
    /// Notes that time ran out, or that Ctrl-C came. The best so far still stands.
    fn unless_cut_short<T: Default>(&mut self, result: Stoppable<T>) -> Stoppable<T> {
        self.descent.cut_short = Some(match result {
            Err(Stop::Interrupted) => Note::Interrupted,
            Err(Stop::Cancelled) => Note::OutOfTime(TIME),
            other => return other,
        });
        Ok(T::default())
    }

    /// Tells whether the best has changed.
    fn descend(&mut self, admit: Admit) -> Stoppable<bool> {
        let best = &self.descent.best.outcome;
        // The doubt may be about that very file, so the file is what has to be shown.
        if self.is_smallest || (best.doubt().is_some() && best.test.input.file().is_some()) {
            return Ok(false);
        }
        let start = self.descent.input().bytes.clone();
        self.descent.tried = HashSet::from([hash(&start)]);
        let result = self.seek_smaller(admit);
        self.unless_cut_short(result)?;
        Ok(self.descent.input().bytes != start)
    }

    fn seek_smaller(&mut self, admit: Admit) -> Stoppable<()> {
        let descent = &mut self.descent;
        let problem = descent.suite.problem;
        match &problem.inputs {
            Some(_) if !problem.is_clean(&descent.input().bytes)? => {}
            Some(Inputs::Aimed(cases)) => while descent.step_down(cases, admit)? {},
            Some(Inputs::Drawn(_)) => reduce(descent, admit)?,
            None => {}
        }
        Ok(())
    }

    fn shrink_hang(&mut self) -> Stoppable<()> {
        let found = self.descent.best.clone();
        if self.descend(ANY)? {
            // A smaller input has only outlasted the hasty limit, so it is not the best until it
            // has outlasted the real one.
            let smaller = std::mem::replace(&mut self.descent.best, found);
            let outcome = self.trial.attempt(&smaller.outcome.test, NEVER)?;
            if outcome.verdict() == Verdict::TimeLimit {
                self.descent.best =
                    Best { outcome: outcome.vetted(self.descent.suite)?, ..smaller };
            }
        }
        Ok(())
    }

    /// Repeating every step is slow, so it is done only once the quick way has gone wrong.
    fn shrink_mistake(&mut self) -> Stoppable<()> {
        let found = self.descent.best.clone();
        let has_shrunk = self.descend(ANY)?;
        self.is_steady = self.best_is_steady()?;
        if self.is_steady || self.is_smallest {
            return Ok(());
        }

        let trial = self.trial;
        let steady: Admit = &|outcome| Ok(unsteadiness(&trial, outcome, true)?.is_none());
        if has_shrunk && steady(&found.outcome)? {
            self.descent.best = found;
        } else {
            let mut others = self.descent.suite.first_round.clone();
            others.retain(|test| test.earlier.is_none());
            if !self.descent.adopt_first(others.into_iter().map(Ok), steady)? {
                return Ok(());
            }
        }
        self.is_steady = true;
        self.descend(steady)?;
        Ok(())
    }

    fn best_is_steady(&mut self) -> Stoppable<bool> {
        let Some(note) = unsteadiness(&self.trial, &self.descent.best.outcome, false)? else {
            return Ok(true);
        };
        self.unsteady = Some(note);
        Ok(false)
    }
}

/// Runs a failed test several more times. Unless it always fails, says how often it did.
fn unsteadiness(trial: &Trial, failed: &Finding, ends_at_a_pass: bool) -> Stoppable<Option<Note>> {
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
    Ok((failures < runs).then_some(Note::Unsteady { failures, runs }))
}
