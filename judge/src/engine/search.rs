//! Looks for a failure, and tells of it at once.

use super::inspection::inspect;
use super::shrink::is_as_it_was_left;
use super::stages::{Effort, Timing, run_stages};
use super::stand_in::{answer_for, stand_in};
use super::trial::{Finding, Outcome, Trial};
use super::{Caller, Event, Judgement};
use crate::answers::{Skip, Test, Verdict, Witness};
use crate::inputs::{Input, Origin};
use crate::stop::{NEVER, Stop, Stoppable};
use crate::suite::{Batch, Suite};
use std::time::Instant;

/// Only this many runs get what slows a run down: having their memory measured closely, and being
/// given to `main.rs` though they have answers. That is enough for inputs of every size.
const CLOSE_LOOKS: usize = 300;

pub struct Search<'a> {
    pub suite: &'a Suite<'a>,
    trial: Trial<'a>,
    caller: &'a dyn Caller,
    pub main_rs: Option<Trial<'a>>,
    has_sought_main_rs: bool,
    has_failed_seriously: bool,
    /// Of the tests that are being run, if they may be left out.
    end: Option<Instant>,
    close_looks_left: usize,
    /// While this is set, it takes the processor time of each drawn input.
    pub timings: Option<Vec<Timing>>,
    pub judgement: Judgement,
    /// A failure is serious and certain. After any other, a worse or a surer one may follow.
    pub is_decided: bool,
    /// A steered input has failed, and now only a plain failure is sought, to take its place.
    wants_plain: bool,
    /// More is known of the checker than when it judged some outputs that had no answer.
    is_outdated: bool,
    /// The first failure of each verdict and each doubt.
    pub firsts: Vec<Finding>,
}

impl<'a> Search<'a> {
    pub fn new(suite: &'a Suite, trial: Trial<'a>, caller: &'a dyn Caller) -> Self {
        Self {
            suite,
            trial,
            caller,
            main_rs: None,
            has_sought_main_rs: false,
            is_decided: false,
            wants_plain: false,
            is_outdated: false,
            has_failed_seriously: false,
            end: None,
            close_looks_left: CLOSE_LOOKS,
            timings: None,
            judgement: Judgement::default(),
            firsts: Vec::new(),
        }
    }

    pub fn run(&mut self) -> Stoppable<()> {
        run_stages(self, self.suite.first_round.clone(), self.suite.generation.clone())?;
        if let Some(steered) = self.firsts.iter().find(|first| self.needs_plain_inputs(first)) {
            let generation = self.suite.plain_generation(&steered.test.input);
            self.wants_plain = true;
            run_stages(self, self.suite.plain_cases(), generation)?;
        }
        if self.is_outdated {
            let Self { suite, trial, caller, main_rs, has_sought_main_rs, .. } = *self;
            *self = Self { main_rs, has_sought_main_rs, ..Self::new(suite, trial, caller) };
            return self.run();
        }
        // A doubt may have come or gone since these were found.
        if !self.is_over() {
            for first in &mut self.firsts {
                first.test = self.suite.examiner.vet(&first.test)?;
            }
        }
        Ok(())
    }

    fn needs_plain_inputs(&self, failure: &Finding) -> bool {
        let is_its_match = |other: &Finding| {
            !other.is_steered
                && (other.verdict(), other.doubt()) == (failure.verdict(), failure.doubt())
        };
        // An earlier run may have tried them on this very program.
        !self.firsts.iter().any(is_its_match)
            && !self.suite.runs_all
            && !is_as_it_was_left(self.suite, failure)
    }

    /// Returns the inputs for which there was no time.
    pub fn run_batches(
        &mut self,
        mut batches: impl Iterator<Item = Batch>,
        effort: Effort,
    ) -> Stoppable<Vec<Input>> {
        self.end = match effort {
            Effort::UpTo(time) => Some(self.trial.runner.now() + time),
            Effort::All => None,
        };
        let mut left = Vec::new();
        while !self.is_over()
            && let Some(tests) = batches.next().transpose()?
        {
            if self.is_late() {
                left.extend(tests);
                continue;
            }
            let mut tests = self.suite.with_answers(&tests)?;
            let is_passed_over = |test: &Test| !matches!(test.skip, None | Some(Skip::NoReference));
            if !self.has_sought_main_rs && tests.iter().any(is_passed_over) {
                self.seek_main_rs()?;
            }
            let looks_closely = effort == Effort::All && self.close_looks_left > 0;
            if looks_closely {
                self.close_looks_left = self.close_looks_left.saturating_sub(tests.len());
            }
            // If `main.rs` disagrees with the program, it may be the one that is wrong.
            let is_on_trial = looks_closely || self.firsts.iter().any(rests_on_main_rs);
            self.let_main_rs_answer(&mut tests, |test| is_on_trial || test.skip.is_some())?;
            left.extend(self.run_batch(&tests, looks_closely)?);
        }
        Ok(left.into_iter().map(|test| test.input).collect())
    }

    /// Runs the checked build, unless that can change nothing.
    pub fn inspect(&mut self) -> Stoppable<()> {
        let is_open = !self.is_decided
            && !self.has_failed_when_steered()
            && self.judgement.second_attempt.is_none();
        if is_open && (self.firsts.is_empty() || self.judgement.tally.unchecked.count > 0) {
            self.firsts.extend(inspect(self.suite, self.trial, self.caller, &mut self.judgement)?);
        }
        Ok(())
    }

    /// Compiling it takes time, so it waits until it is needed. It then has to catch up.
    fn seek_main_rs(&mut self) -> Stoppable<()> {
        self.has_sought_main_rs = true;
        match self.caller.main_rs() {
            Err(Stop::Refused(_)) => self.caller.hear(Event::MainRsDoesNotCompile),
            other => self.main_rs = other?,
        }
        let mut so_far = [&self.suite.own[..], &self.judgement.sample.early].concat();
        self.let_main_rs_answer(&mut so_far, |_| true)
    }

    fn let_main_rs_answer(
        &mut self,
        tests: &mut [Test],
        is_wanted: impl Fn(&Test) -> bool,
    ) -> Stoppable<()> {
        if let Some(main_rs) = &self.main_rs
            && let Some(failure) = stand_in(main_rs, self.suite, tests, is_wanted)?
        {
            self.caller.hear(Event::MainRsFails(&failure));
            self.main_rs = None;
            self.firsts.retain(|first| !rests_on_main_rs(first));
            self.judgement.tally.distrust_main_rs();
        }
        Ok(())
    }

    pub fn is_over(&self) -> bool {
        let is_found = self.is_decided || (self.has_failed_when_steered() && !self.wants_plain);
        self.is_outdated
            || self.judgement.second_attempt.is_some()
            || (is_found && !self.suite.runs_all)
    }

    /// Whether a failure would have decided the verdict, had its input been plain.
    fn has_failed_when_steered(&self) -> bool {
        let would_decide = |it: &Finding| it.doubt().is_none() && it.verdict().is_serious();
        self.firsts.iter().any(|first| first.is_steered && would_decide(first))
    }

    fn is_late(&self) -> bool {
        self.end.is_some_and(|end| self.trial.runner.now() >= end)
    }

    /// Returns the tests that it did not get to.
    fn run_batch(&mut self, mut tests: &[Test], looks_closely: bool) -> Stoppable<Vec<Test>> {
        let mut trial = self.trial;
        trial.limits.measures_small_peaks &= looks_closely || self.suite.runs_all;
        while !tests.is_empty() && !self.is_over() && !self.is_late() {
            let last = trial.next_where(&mut tests, |outcome| {
                if outcome.verdict() == Verdict::TimeLimit {
                    return Ok(true);
                }
                self.record(outcome)?;
                Ok(self.is_over() || self.is_late())
            })?;
            // The other runs have been stopped, and so cannot slow it down this time.
            if let Some(late) = last.filter(|outcome| outcome.verdict() == Verdict::TimeLimit) {
                self.caller.hear(Event::OverTime(&late.test.input));
                self.record(&trial.attempt(&late.test, NEVER)?)?;
            }
        }
        Ok(tests.into())
    }

    fn record(&mut self, outcome: &Outcome) -> Stoppable<()> {
        self.caller.hear(Event::Ran);
        if outcome.verdict().is_serious() && !self.has_failed_seriously {
            self.has_failed_seriously = true;
            self.judgement.second_attempt =
                self.caller.second_attempt(outcome, &self.judgement.tally)?;
        }
        if !outcome.failed() {
            let (comparer, before) = (self.trial.comparer, self.trial.comparer.proof());
            comparer.note_pass(&outcome.test, &outcome.run.output)?;
            self.is_outdated |= comparer.proof() != before
                && self.judgement.tally.has_run_unanswered()
                && !self.is_decided;
        } else if !self.is_decided && !self.is_over() {
            self.consider(outcome)?;
        }
        if outcome.verdict() <= Verdict::Presentation {
            self.judgement.sample.add(outcome, self.suite.problem);
        }
        if let (Some(timings), Origin::Drawn(draw)) =
            (&mut self.timings, &outcome.test.input.origin)
        {
            let time = outcome.run.usage.processor_time();
            timings.push(Timing { time, bytes: outcome.test.input.bytes.len(), draw: *draw });
        }
        let tally = &mut self.judgement.tally;
        tally.count(outcome);
        if outcome.failed() && self.suite.runs_all {
            let name = outcome.test.input.name();
            tally.failed.push(format!("{name} ({})", outcome.verdict().code()));
        }
        Ok(())
    }

    fn consider(&mut self, failure: &Outcome) -> Stoppable<()> {
        let verdict = failure.verdict();
        if self.firsts.iter().any(|first| first.verdict() == verdict && first.is_certain()) {
            return Ok(());
        }
        let mut finding = failure.vetted(self.suite)?;
        if finding.is_steered && self.fails_on_basis_of(&finding)? {
            finding.is_steered = false;
        }
        let is_alike = |first: &Finding| {
            (first.verdict(), first.doubt(), first.is_steered)
                == (verdict, finding.doubt(), finding.is_steered)
        };
        if self.firsts.iter().any(is_alike) {
            return Ok(());
        }
        if finding.is_certain() && verdict.is_serious() {
            self.is_decided = true;
            self.caller.hear(Event::Failed(&finding));
        } else if finding.is_certain() && verdict == Verdict::Presentation {
            self.caller.hear(Event::Untidy(&finding));
        }
        self.firsts.push(finding);
        Ok(())
    }

    /// A shrunk input counts in full while the plain one that it came from fails as badly.
    fn fails_on_basis_of(&self, shrunk: &Finding) -> Stoppable<bool> {
        let Some(basis) = self.suite.plain_basis_of(&shrunk.test)? else { return Ok(false) };
        let mut tests = vec![basis];
        answer_for(shrunk.verdict(), self.suite, self.main_rs.as_ref(), &mut tests)?;
        let outcome = self.trial.attempt(&tests[0], NEVER)?;
        let is_as_bad = outcome.verdict() >= shrunk.verdict().min(Verdict::Disagreement);
        Ok(is_as_bad && outcome.vetted(self.suite)?.doubt() == shrunk.doubt())
    }
}

fn rests_on_main_rs(failure: &Finding) -> bool {
    failure.test.is_answered_by(Witness::MainRs) && !failure.verdict().is_serious()
}
