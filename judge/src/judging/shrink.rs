//! Turns a failure into a small one, and into one that fails every time.

use super::inputs::is_clean;
use super::trial::{Outcome, Trial};
use super::verdict::Verdict;
use crate::problem::reference;
use crate::problem::saved::Pair;
use crate::program::Limits;
use crate::program::interrupt::{self, Stopped};
use anyhow::{Result, ensure};
use itertools::Itertools;
use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::iter::zip;
use std::time::{Duration, Instant};

const TIME: Duration = Duration::from_secs(20);
const MOST_RERUNS: usize = 20;
const RERUNNING_TIME: Duration = Duration::from_secs(1);

pub struct Shrinker<'a> {
    pub found: &'a Outcome,
    pub best: Outcome,
    /// What the user should know of how it went.
    pub notes: Vec<String>,
    /// With the user's limits, and all the time that there is.
    trial: Trial<'a>,
    /// With a limit that waits less for a hang, and with time kept back to check the result.
    hasty: Trial<'a>,
    descent_ends: Instant,
    /// The last input that did not always fail, in words.
    unsteady: Option<String>,
}

/// Which failures may replace the best.
#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    Any,
    Steady,
}

impl<'a> Shrinker<'a> {
    /// Shrinks the worst of `outcomes`, which are those of the first `pairs`, if any failed.
    pub fn run(trial: &Trial<'a>, pairs: &[Pair], outcomes: &'a [Outcome]) -> Option<Self> {
        let at = outcomes.iter().position(Outcome::is_serious);
        let at = at.or_else(|| outcomes.iter().position(Outcome::failed))?;
        let found = &outcomes[at];
        let finished = outcomes.iter().filter(|outcome| outcome.verdict != Verdict::TimeLimit);
        let slowest = finished.map(|outcome| outcome.run.usage.time).max().unwrap_or_default();
        let is_hang = found.verdict == Verdict::TimeLimit;
        let least = Duration::from_millis(if is_hang { 250 } else { 2000 });
        let limits =
            Limits { time: (4 * slowest).max(least).min(trial.limits.time), ..trial.limits };
        let end = Instant::now() + TIME;
        let descent_ends = end - (RERUNNING_TIME + found.run.usage.time).min(TIME / 2);
        let mut shrinker = Self {
            found,
            best: found.clone(),
            notes: Vec::new(),
            trial: Trial { deadline: (!is_hang).then_some(end), ..*trial },
            hasty: Trial { deadline: Some(descent_ends), limits, ..*trial },
            descent_ends,
            unsteady: None,
        };
        let is_steady = if is_hang {
            shrinker.shrink_hang()
        } else {
            shrinker.shrink_mistake(&pairs[at + 1..])
        };
        let shown = match shrinker.unless_cut_short(is_steady) {
            Some(true) => "The one shown failed every time.",
            _ => "One pass of this input proves no fix.",
        };
        if let Some(tally) = &shrinker.unsteady {
            shrinker.notes.push(format!("The same input does not always fail: {tally}. {shown}"));
        }
        shrinker.notes.dedup();
        Some(shrinker)
    }

    fn unless_cut_short<T>(&mut self, result: Result<T>) -> Option<T> {
        let note = |error: anyhow::Error| match interrupt::check() {
            Err(_) => "Interrupted: this is the smallest failing input so far.".into(),
            _ if error.is::<Stopped>() => {
                format!("Shrinking ran out of time ({TIME:?}): a smaller input may fail too.")
            }
            _ => format!("Shrinking stopped: {error:#}"),
        };
        result.map_err(|error| self.notes.push(note(error))).ok()
    }

    /// Tells whether the best always failed.
    fn shrink_hang(&mut self) -> Result<bool> {
        let found = self.found.clone();
        let descent = self.descend(Wanted::Any);
        self.unless_cut_short(descent);
        let is_same = self.best.pair.input == found.pair.input;
        // A smaller input has only outlasted the hasty limit. The first has been repeated already,
        // if it shared the cores.
        if !is_same || self.trial.workers() == 1 {
            let again = self.trial.attempt(&self.best.pair, &|| false)?;
            if is_same && !again.failed() {
                self.unsteady = Some("it failed on 1 of 2 runs".into());
            }
            self.best = if again.verdict == Verdict::TimeLimit { again } else { found };
        }
        Ok(self.unsteady.is_none())
    }

    /// Tells whether the best always failed.
    fn shrink_mistake(&mut self, later: &[Pair]) -> Result<bool> {
        let mut is_steady = self.best_is_steady()?;
        if !is_steady {
            let search = self.adopt_first(later, Wanted::Steady);
            is_steady = self.unless_cut_short(search).flatten().is_some();
        }
        let start = self.best.clone();
        let descent = self.descend(Wanted::Any);
        self.unless_cut_short(descent);
        if self.best.pair.input == start.pair.input {
            return Ok(is_steady);
        }
        let ends_steady = self.best_is_steady()?;
        // Repeating every step is slow, so it is done only once the quick way has gone wrong.
        if is_steady && !ends_steady {
            self.best = start;
            let descent = self.descend(Wanted::Steady);
            self.unless_cut_short(descent);
        }
        Ok(is_steady || ends_steady)
    }

    fn best_is_steady(&mut self) -> Result<bool> {
        let runs = self.rerun(&self.best.pair, |_| false)?;
        let failures = runs.iter().filter(|outcome| outcome.failed()).count();
        if failures < runs.len() {
            self.unsteady =
                Some(format!("one failed on {} of {} runs", failures + 1, runs.len() + 1));
        }
        Ok(failures == runs.len())
    }

    fn rerun(&self, pair: &Pair, is_enough: fn(&Outcome) -> bool) -> Result<Vec<Outcome>> {
        let (start, round) = (Instant::now(), vec![pair.clone(); self.trial.workers()]);
        let mut runs = Vec::new();
        while runs.len() < MOST_RERUNS
            && start.elapsed() < RERUNNING_TIME
            && !runs.iter().any(is_enough)
        {
            runs.extend(self.trial.run_until(&round, |_| false)?);
        }
        Ok(runs)
    }

    /// Makes the first of `pairs` that fails alike the best, and gives its place.
    fn adopt_first(&mut self, pairs: &[Pair], wanted: Wanted) -> Result<Option<usize>> {
        let (verdict, mut done) = (self.best.verdict, 0);
        while done < pairs.len() {
            let mut outcomes = self.hasty.run_until(&pairs[done..], |it| it.verdict == verdict)?;
            done += outcomes.len();
            if let Some(last) = outcomes.pop_if(|last| last.verdict == verdict)
                && (wanted == Wanted::Any
                    || self.rerun(&last.pair, |it| !it.failed())?.iter().all(Outcome::failed))
            {
                self.best = last;
                return Ok(Some(done - 1));
            }
        }
        Ok(None)
    }

    /// Moves to the first smaller input that fails alike, until there is none.
    fn descend(&mut self, wanted: Wanted) -> Result<()> {
        let problem = self.trial.problem;
        let can_shrink = is_clean(problem, &self.best.pair.input) && !self.best.pair.is_disputed();
        let Some(inputs) = problem.inputs.as_ref().filter(|_| can_shrink) else { return Ok(()) };
        // Hashes, since the inputs themselves may be large.
        let (hasher, mut tried) = (RandomState::new(), HashSet::new());
        'descent: loop {
            let current = String::from_utf8_lossy(&self.best.pair.input).into_owned();
            tried.insert(hasher.hash_one(&current));
            // The reference answers a batch at a time.
            let batch_length =
                ((1 << 20) / (current.len() + 1)).clamp(self.trial.workers().min(32), 32);
            for batch in &inputs.smaller(&current)?.chunks(batch_length) {
                let batch =
                    batch.filter(|it| !tried.contains(&hasher.hash_one(it))).unique().collect_vec();
                let time_left = self.descent_ends.saturating_duration_since(Instant::now());
                let answers = reference::answer_some(&batch, time_left)?;
                ensure!(Instant::now() < self.descent_ends, Stopped);
                let pairs = zip(batch.clone(), answers.texts)
                    .map(|(it, answer)| Pair::generated(it, answer));
                let adopted = self.adopt_first(&pairs.collect_vec(), wanted)?;
                let passed = &batch[..adopted.unwrap_or(batch.len())];
                tried.extend(passed.iter().map(|input| hasher.hash_one(input)));
                if adopted.is_some() {
                    continue 'descent;
                }
                answers.fault.map_or(Ok(()), Err)?;
            }
            return Ok(());
        }
    }
}
