//! Turns a failure into a small one, and into one that fails every time.

use super::search::Failure;
use super::stand_in;
use super::trial::{Outcome, Trial};
use super::verdict::Verdict;
use crate::process::usage::{Ending, Limits};
use crate::stop::{NEVER, Stop, Stoppable};
use crate::suite::smaller::Alternatives;
use crate::suite::test::{Input, Origin, Test};
use crate::text::hash;
use itertools::Itertools;
use std::collections::HashSet;
use std::ops::ControlFlow;
use std::time::Duration;

pub const TIME: Duration = Duration::from_secs(20);
const MOST_RERUNS: usize = 20;
/// For a program that fills the disk or the memory each time.
const MOST_COSTLY_RERUNS: usize = 1;
const RERUNNING_TIME: Duration = Duration::from_secs(1);
/// The least time that a candidate is given, when a hang is sought and when it is not.
const LEAST_LIMIT_FOR_HANG: Duration = Duration::from_millis(250);
const LEAST_LIMIT: Duration = Duration::from_secs(2);
/// Candidates get their answers a batch at a time.
const BATCH_LENGTH: usize = 32;
const BATCH_BYTES: usize = 1 << 20;

pub struct Shrunk {
    pub best: Best,
    pub cut_short: Option<CutShort>,
    /// The last input that did not always fail.
    pub unsteady: Option<Reruns>,
    /// Whether the best is known to have failed every time.
    pub is_steady: bool,
}

#[derive(Clone)]
pub struct Best {
    pub outcome: Outcome,
    /// It is the input that first failed, or was made from that one alone.
    pub is_derived: bool,
}

pub enum CutShort {
    Interrupted,
    OutOfTime,
    /// The generator failed.
    Error(anyhow::Error),
    MainRsFails,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reruns {
    pub failures: usize,
    pub runs: usize,
}

/// Which failures may replace the best.
#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    Any,
    Steady,
}

struct Shrinker<'a> {
    shrunk: Shrunk,
    alternatives: &'a dyn Alternatives,
    /// With the user's limits, and all the time that there is.
    trial: Trial<'a>,
    /// With a limit that waits less for a hang, and with time kept back to check the result.
    hasty: Trial<'a>,
    /// Answers candidates, when it is what the program disagrees with.
    main_rs: Option<Trial<'a>>,
}

/// `slowest` is the longest that the program took on an input that it finished.
pub fn shrink(
    trial: Trial,
    main_rs: Option<Trial>,
    alternatives: &dyn Alternatives,
    failure: &Failure,
    slowest: Duration,
) -> Stoppable<Shrunk> {
    let found = &failure.outcome;
    let is_hang = found.verdict() == Verdict::TimeLimit;
    let least_limit = if is_hang { LEAST_LIMIT_FOR_HANG } else { LEAST_LIMIT };
    let hasty_limit = (4 * slowest).max(least_limit).min(trial.limits.time);
    let end = trial.runner.now() + TIME;
    let descent_ends = Some(end - (RERUNNING_TIME + found.run.usage.time).min(TIME / 2));
    let best = Best { outcome: found.clone(), is_derived: true };
    let main_rs = match main_rs {
        Some(main_rs) if found.verdict() == Verdict::Disagreement => {
            Some(Trial { deadline: descent_ends, ..main_rs })
        }
        _ => None,
    };
    let mut shrinker = Shrinker {
        shrunk: Shrunk { best, cut_short: None, unsteady: None, is_steady: false },
        alternatives,
        trial: Trial { deadline: (!is_hang).then_some(end), ..trial },
        hasty: Trial {
            deadline: descent_ends,
            limits: Limits { time: hasty_limit, ..trial.limits },
            ..trial
        },
        main_rs,
    };
    let result =
        if is_hang { shrinker.shrink_hang() } else { shrinker.shrink_mistake(&failure.later) };
    shrinker.unless_cut_short(result)?;
    Ok(shrinker.shrunk)
}

impl Shrinker<'_> {
    /// Notes that time ran out, or that Ctrl-C came. The best so far still stands.
    fn unless_cut_short<T>(&mut self, result: Stoppable<T>) -> Stoppable<Option<T>> {
        match result {
            Ok(value) => return Ok(Some(value)),
            Err(Stop::Interrupted) => self.shrunk.cut_short = Some(CutShort::Interrupted),
            Err(Stop::Cancelled) => self.shrunk.cut_short = Some(CutShort::OutOfTime),
            Err(error) => return Err(error),
        }
        Ok(None)
    }

    fn shrink_hang(&mut self) -> Stoppable<()> {
        let found = self.shrunk.best.clone();
        self.descend(Wanted::Any)?;
        let has_moved = self.has_moved_from(&found);
        // The search has already repeated a hang that shared the cores.
        if !has_moved && self.trial.runner.workers() > 1 {
            return Ok(());
        }
        // A smaller input has only outlasted the hasty limit, so it is not the best until it has
        // outlasted the real one.
        let smaller = std::mem::replace(&mut self.shrunk.best, found);
        let again = self.trial.attempt(&smaller.outcome.test, NEVER)?;
        if again.verdict() == Verdict::TimeLimit {
            self.shrunk.best = Best { outcome: again, ..smaller };
        } else if !has_moved && !again.failed() {
            self.shrunk.unsteady = Some(Reruns { failures: 1, runs: 2 });
        }
        Ok(())
    }

    fn shrink_mistake(&mut self, mut later: &[Test]) -> Stoppable<()> {
        let mut starts_steady = self.best_is_steady()?;
        if !starts_steady {
            let search = self.adopt_first(&mut later, Wanted::Steady);
            starts_steady = self.unless_cut_short(search)? == Some(true);
        }
        let start = self.shrunk.best.clone();
        self.descend(Wanted::Any)?;
        if !self.has_moved_from(&start) {
            self.shrunk.is_steady = starts_steady;
            return Ok(());
        }
        let ends_steady = self.best_is_steady()?;
        // Repeating every step is slow, so it is done only once the quick way has gone wrong.
        if starts_steady && !ends_steady {
            self.shrunk.best = start;
            self.descend(Wanted::Steady)?;
        }
        self.shrunk.is_steady = starts_steady || ends_steady;
        Ok(())
    }

    fn has_moved_from(&self, start: &Best) -> bool {
        self.shrunk.best.outcome.test.input.bytes != start.outcome.test.input.bytes
    }

    fn best_is_steady(&mut self) -> Stoppable<bool> {
        let reruns = self.rerun(&self.shrunk.best.outcome, Wanted::Any)?;
        if reruns.failures < reruns.runs {
            self.shrunk.unsteady = Some(reruns);
        }
        Ok(reruns.failures == reruns.runs)
    }

    /// Runs a failed test several more times. If it has to be steady, one pass ends the runs.
    fn rerun(&self, failed: &Outcome, wanted: Wanted) -> Stoppable<Reruns> {
        let end = self.trial.runner.now() + RERUNNING_TIME;
        let mut reruns = Reruns { failures: 1, runs: 1 };
        let count = match failed.run.usage.ending {
            Ending::Finished | Ending::Crashed(_) => MOST_RERUNS,
            _ => MOST_COSTLY_RERUNS,
        };
        self.trial.each(&vec![failed.test.clone(); count], |outcome| {
            reruns.runs += 1;
            reruns.failures += usize::from(outcome.failed());
            let is_settled = wanted == Wanted::Steady && !outcome.failed();
            if is_settled || self.trial.runner.now() >= end {
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        })?;
        Ok(reruns)
    }

    /// Makes the first of `tests` that fails alike the best, and tells whether there was one.
    /// The tests that it has run are taken off `tests`.
    fn adopt_first(&mut self, tests: &mut &[Test], wanted: Wanted) -> Stoppable<bool> {
        let verdict = self.shrunk.best.outcome.verdict();
        // A wrong answer by the reference says more than a disagreement with `main.rs`.
        let is_alike = |outcome: &Outcome| {
            outcome.verdict() == verdict
                || (verdict == Verdict::Disagreement && outcome.verdict() == Verdict::WrongAnswer)
        };
        while let Some(outcome) = self.hasty.next_where(tests, is_alike)? {
            if wanted == Wanted::Steady {
                let reruns = self.rerun(&outcome, wanted)?;
                if reruns.failures < reruns.runs {
                    continue;
                }
            }
            let is_derived =
                self.shrunk.best.is_derived && outcome.test.input.origin == Origin::Derived;
            self.shrunk.best = Best { outcome, is_derived };
            return Ok(true);
        }
        Ok(false)
    }

    /// Moves to the first smaller input that fails alike, until there is none or time is up.
    fn descend(&mut self, wanted: Wanted) -> Stoppable<()> {
        // With a doubtful answer, it may not be a failure at all.
        if self.shrunk.best.outcome.test.is_disputed() {
            return Ok(());
        }
        // Hashes, since the inputs themselves may be large.
        let mut tried = HashSet::from([hash(&self.shrunk.best.outcome.test.input.bytes)]);
        loop {
            let step = self.step_down(wanted, &mut tried);
            if self.unless_cut_short(step)? != Some(true) {
                return Ok(());
            }
        }
    }

    /// Tells whether it found a smaller input that fails alike.
    fn step_down(&mut self, wanted: Wanted, tried: &mut HashSet<u64>) -> Stoppable<bool> {
        let current = self.shrunk.best.outcome.test.input.clone();
        let batch_length = (BATCH_BYTES / (current.bytes.len() + 1)).clamp(2, BATCH_LENGTH);
        for batch in &self.alternatives.smaller(&current).chunks(batch_length) {
            if self.hasty.is_late() {
                return Err(Stop::Cancelled);
            }
            let batch: Vec<Input> = match batch.try_collect() {
                Err(Stop::Error(error)) => {
                    self.shrunk.cut_short = Some(CutShort::Error(error));
                    return Ok(false);
                }
                other => other?,
            };
            let new = batch.into_iter().filter(|input| !tried.contains(&hash(&input.bytes)));
            let new = new.unique_by(|input| hash(&input.bytes)).collect_vec();
            let Some(tests) = self.worth_running(&new)? else {
                self.shrunk.cut_short = Some(CutShort::MainRsFails);
                return Ok(false);
            };
            let mut rest = &tests[..];
            let is_adopted = self.adopt_first(&mut rest, wanted)?;
            tried.extend(tests[..tests.len() - rest.len()].iter().map(|it| hash(&it.input.bytes)));
            if is_adopted {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The candidates that could fail as the best does. `None` if `main.rs` fails on one.
    fn worth_running(&self, inputs: &[Input]) -> Stoppable<Option<Vec<Test>>> {
        let mut tests = self.alternatives.with_answers(inputs)?;
        if let Some(main_rs) = &self.main_rs
            && stand_in::answer(main_rs, &mut tests)?.is_some()
        {
            return Ok(None);
        }
        // An input with an answer teaches more than a smaller one without.
        if !self.shrunk.best.outcome.test.is_unchecked() {
            tests.retain(|test| !test.is_unchecked());
        }
        Ok(Some(tests))
    }
}
