//! Turns a failure into a small one, and into one that fails every time.

mod clock;
mod cut;
mod fresh_starts;
mod passes;
mod shrinker;
mod steadiness;

pub use clock::{Halt, TIME, TIME_WITHOUT_GAIN};
pub use steadiness::Unsteady;

use super::trial::{Finding, Trial};
use crate::answers::Verdict;
use crate::difference::Difference;
use crate::failures::History;
use crate::problem::{Inputs, patterns};
use crate::process::Limits;
use crate::stop::{NEVER, Stoppable};
use crate::suite::Suite;
use crate::text::{hash, hash_numbers};
use clock::{Clock, Shrinking};
use fresh_starts::start_afresh;
use shrinker::{Best, Shrinker};
use std::collections::HashSet;
use std::time::Duration;
use steadiness::{RERUNNING_TIME, unsteadiness};

/// The least time that a candidate is given, when a hang is sought and when it is not.
const LEAST_LIMIT_FOR_HANG: Duration = Duration::from_millis(250);
const LEAST_LIMIT: Duration = Duration::from_secs(2);

pub struct Shrunk {
    pub found: Finding,
    pub shown: Finding,
    /// The shown input is the one that was found, or was made from that one alone.
    pub is_derived: bool,
    /// What is saved beside it.
    pub history: History,
    /// Where its output leaves its answer.
    pub difference: Option<Difference>,
    /// Why a smaller input may fail too.
    pub halt: Option<Halt>,
    /// Of the last input that did not always fail.
    pub unsteady: Option<Unsteady>,
    /// The shown input is known to have failed every time.
    pub is_steady: bool,
}

struct Session<'a> {
    /// Its trial waits less for a hang, and keeps time back to check the result.
    shrinker: Shrinker<'a>,
    /// With the user's limits, and all the time that there is.
    trial: Trial<'a>,
    halt: Option<Halt>,
    unsteady: Option<Unsteady>,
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
    let deadline = end - (RERUNNING_TIME + found.run.usage.time).min(TIME / 2);
    // Measuring closely slows each run, and only a memory limit can depend on it.
    let measures_small_peaks = found.verdict() == Verdict::MemoryLimit;
    let limits = Limits { time, measures_small_peaks, ..trial.limits };
    let History { basis, shape, .. } = found.test.history();
    let shrinker = Shrinker {
        suite,
        trial: Trial { deadline: Some(deadline), limits, ..trial },
        main_rs: main_rs.map(|it| Trial { deadline: Some(deadline), ..it }),
        best: Best { outcome: found.clone(), choices: Vec::new(), basis, is_derived: true },
        clock: Clock::start(trial.runner, deadline, found.test.input.bytes.len()),
        steady_under: None,
        tried: HashSet::from([hash(&found.test.input.bytes)]),
        runs_without_gain: 0,
        runs_in_a_turn: 0,
    };
    let trial = Trial { deadline: (!is_hang).then_some(end), ..trial };
    let mut session = Session { shrinker, trial, halt: None, unsteady: None, is_steady: false };

    suite.examiner.reference.lift_allowance();
    let result = session.run();
    session.note_halt(result);
    let Session { shrinker: Shrinker { best, .. }, halt, unsteady, is_steady, .. } = session;
    if let Some(Halt::Error(stop)) = halt {
        return Err(stop);
    }
    let Best { outcome: shown, choices, mut basis, is_derived } = best;
    // A later run needs the draw, to take up the work.
    if halt.is_some() && shown.test.input.size().is_some() {
        basis = basis.resting_on(&shown.test.input);
    }
    // With given cases, no plain input was tried in place of a steered one.
    let lacks_plain_inputs = shown.is_steered && suite.runs_all;
    let is_finished = halt.is_none() && shown.doubt().is_none() && !lacks_plain_inputs;
    let history = History {
        basis,
        shape: if choices.is_empty() { shape } else { patterns::in_words(&choices) },
        shrunk_for: is_finished.then(|| fingerprint(suite, &shown)),
    };
    let difference = trial.comparer.difference(&shown.test, &shown.run.output, trial.site);
    Ok(Shrunk { found, shown, is_derived, history, difference, halt, unsteady, is_steady })
}

/// Whether an earlier run ended on this very failure, and had tried all that it could.
pub fn is_as_it_was_left(suite: &Suite, failure: &Finding) -> bool {
    failure.test.history().shrunk_for == Some(fingerprint(suite, failure))
}

/// It stays the same while the program, the generator, the verdict and the output do.
fn fingerprint(suite: &Suite, failure: &Finding) -> u64 {
    let verdict = hash(failure.verdict().code().as_bytes());
    hash_numbers(&[suite.version, verdict, hash(&failure.run.output)])
}

impl Session<'_> {
    fn run(&mut self) -> Shrinking<()> {
        self.shrinker.record()?;
        let found = &self.shrinker.best.outcome;
        if found.defect.is_some() {
            // What stops only the checked build is no failure on a smaller, checked input.
            Ok(())
        } else if found.verdict() == Verdict::TimeLimit {
            self.shrink_hang()
        } else {
            self.shrink_mistake()
        }
    }

    /// The best so far still stands.
    fn note_halt(&mut self, result: Shrinking<()>) {
        self.halt = result.err().or(self.halt.take());
    }

    /// Tells whether the best has changed.
    fn seek_smaller(&mut self) -> Shrinking<bool> {
        let start = self.shrinker.input().bytes.clone();
        match smallest(&mut self.shrinker) {
            Err(halt @ Halt::Error(_)) => return Err(halt),
            result => self.note_halt(result),
        }
        Ok(self.shrinker.input().bytes != start)
    }

    fn shrink_hang(&mut self) -> Shrinking<()> {
        let found = self.shrinker.best.clone();
        if self.seek_smaller()? {
            // A smaller input has only outlasted the hasty limit, so it is not the best until it
            // has outlasted the real one.
            let smaller = std::mem::replace(&mut self.shrinker.best, found);
            let outcome = self.trial.attempt(&smaller.outcome.test, NEVER)?;
            if outcome.verdict() == Verdict::TimeLimit {
                let is_steered = smaller.outcome.is_steered;
                let outcome = Finding { is_steered, ..outcome.vetted(self.shrinker.suite)? };
                self.shrinker.best = Best { outcome, ..smaller };
            }
        }
        Ok(())
    }

    /// Repeating every step is slow, so it is done only once the quick way has gone wrong.
    fn shrink_mistake(&mut self) -> Shrinking<()> {
        let (suite, found) = (self.shrinker.suite, self.shrinker.best.clone());
        let has_shrunk = self.seek_smaller()?;
        self.unsteady = unsteadiness(&self.trial, &self.shrinker.best.outcome, false)?;
        self.is_steady = self.unsteady.is_none();
        if self.is_steady || is_as_it_was_left(suite, &found.outcome) {
            return Ok(());
        }

        self.shrinker.steady_under = Some(self.trial);
        if has_shrunk && unsteadiness(&self.trial, &found.outcome, true)?.is_none() {
            self.shrinker.best = found;
        } else {
            let others =
                suite.first_round.iter().filter(|it| it.earlier.is_none() && !it.is_steered());
            if !self.shrinker.adopt_first(others.cloned().map(Ok))? {
                return Ok(());
            }
            self.shrinker.best.choices.clear();
            self.shrinker.record()?;
        }
        self.is_steady = true;
        self.shrinker.start_over();
        self.seek_smaller()?;
        Ok(())
    }
}

fn smallest(shrinker: &mut Shrinker) -> Shrinking<()> {
    let (suite, found) = (shrinker.suite, &shrinker.best.outcome);
    let is_in_doubt = found.doubt().is_some();
    // The doubt may be about that very file, so the file is what has to be shown.
    if is_as_it_was_left(suite, found)
        || (is_in_doubt && found.test.input.file().is_some())
        || !shrinker::unless_broken(suite.problem.is_clean(&found.test.input.bytes))?
    {
        return Ok(());
    }
    shrinker.descend()?;
    match suite.problem.inputs {
        Some(Inputs::Drawn(_)) => start_afresh(shrinker),
        _ => Ok(()),
    }
}
