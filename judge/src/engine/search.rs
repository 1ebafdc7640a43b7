//! Looks for a failure, and tells of it at once.

use super::stand_in::stand_in;
use super::trial::{Finding, Outcome, Trial};
use super::{Caller, Event, Judgement};
use crate::stop::{NEVER, Stoppable};
use crate::suite::{Suite, Test, Verdict, Witness};

/// Measuring memory closely slows a run. The largest inputs come within this many runs.
const CLOSELY_MEASURED_RUNS: usize = 300;

pub struct Search<'a> {
    suite: &'a Suite<'a>,
    trial: Trial<'a>,
    caller: &'a dyn Caller,
    pub main_rs: Option<Trial<'a>>,
    has_rehearsed: bool,
    has_failed_seriously: bool,
    pub judgement: Judgement,
    /// The first failure of each verdict. One that is in doubt gives way to one that is not.
    pub firsts: Vec<Finding>,
}

impl<'a> Search<'a> {
    pub fn new(suite: &'a Suite, trial: Trial<'a>, caller: &'a dyn Caller) -> Self {
        Self {
            suite,
            trial,
            caller,
            main_rs: None,
            has_rehearsed: false,
            has_failed_seriously: false,
            judgement: Judgement::default(),
            firsts: Vec::new(),
        }
    }

    pub fn run(&mut self) -> Stoppable<()> {
        for batch in self.suite.batches() {
            let mut tests = batch?;
            let lacks_answers = tests.iter().any(|test| test.skip.is_some());
            if lacks_answers && !self.has_rehearsed {
                self.rehearse()?;
            }
            if lacks_answers || self.main_rs_objects() {
                self.let_main_rs_answer(&mut tests)?;
            }
            self.run_batch(&tests)?;
            if self.is_over() {
                return Ok(());
            }
            self.judgement.sample.add(&tests);
            self.trial.limits.measures_small_peaks &=
                self.suite.runs_all || self.judgement.tally.runs < CLOSELY_MEASURED_RUNS;
        }
        if self.main_rs_objects() {
            self.let_main_rs_answer(&mut self.judgement.sample.early.clone())?;
        }
        // The reference may have come into doubt since these were found.
        for first in self.firsts.iter_mut().filter(|first| !first.verdict().is_serious()) {
            first.test = self.suite.vet(&first.test)?;
        }
        Ok(())
    }

    /// Inputs with answers show whether the checker and `main.rs` can do without the reference.
    /// The problem's own cases may not be among the tests, or may come too late.
    fn rehearse(&mut self) -> Stoppable<()> {
        self.has_rehearsed = true;
        if self.suite.problem.has_function_to_check() {
            self.trial.next_where(&mut &self.suite.own[..], |outcome| Ok(outcome.failed()))?;
        }
        self.main_rs = self.caller.main_rs()?;
        self.let_main_rs_answer(&mut self.suite.own.clone())
    }

    fn let_main_rs_answer(&mut self, tests: &mut [Test]) -> Stoppable<()> {
        if let Some(main_rs) = &self.main_rs
            && let Some(failure) = stand_in(main_rs, self.suite, tests)?
        {
            self.caller.hear(Event::MainRsFails(&failure));
            self.main_rs = None;
            self.firsts.retain(|first| !rests_on_main_rs(first));
            self.judgement.tally.distrust_main_rs();
        }
        Ok(())
    }

    /// Whether the program has failed against an answer from `main.rs`. If it has, `main.rs` is run
    /// on inputs that have answers too, in case it is the one that is wrong.
    fn main_rs_objects(&self) -> bool {
        self.firsts.iter().any(rests_on_main_rs)
    }

    /// After any other failure the search goes on, as a worse or a surer one may follow.
    pub fn is_decided(&self) -> bool {
        self.firsts.iter().any(|first| first.verdict().is_serious() && first.doubt().is_none())
    }

    fn is_over(&self) -> bool {
        self.judgement.second_attempt.is_some() || (self.is_decided() && !self.suite.runs_all)
    }

    fn run_batch(&mut self, mut tests: &[Test]) -> Stoppable<()> {
        let trial = self.trial;
        while !tests.is_empty() && !self.is_over() {
            let last = trial.next_where(&mut tests, |outcome| {
                if outcome.verdict() == Verdict::TimeLimit {
                    return Ok(true);
                }
                self.record(outcome)?;
                Ok(self.is_over())
            })?;
            // The other runs have been stopped, and so cannot slow it down this time.
            if let Some(late) = last.filter(|outcome| outcome.verdict() == Verdict::TimeLimit) {
                self.caller.hear(Event::OverTime(&late.test.input));
                self.record(&trial.attempt(&late.test, NEVER)?)?;
            }
        }
        Ok(())
    }

    fn record(&mut self, outcome: &Outcome) -> Stoppable<()> {
        self.caller.hear(Event::Ran);
        if outcome.verdict().is_serious() && !self.has_failed_seriously {
            self.has_failed_seriously = true;
            self.judgement.second_attempt =
                self.caller.second_attempt(outcome, &self.judgement.tally)?;
        }
        if outcome.failed() && !self.is_decided() && !self.is_over() {
            self.consider(outcome)?;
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
        let earlier = self.firsts.iter().find(|first| first.verdict() == verdict);
        if earlier.is_some_and(|first| first.doubt().is_none()) {
            return Ok(());
        }
        let finding = failure.vetted(self.suite)?;
        match finding.doubt() {
            Some(_) if earlier.is_some() => return Ok(()),
            None if verdict.is_serious() => self.caller.hear(Event::Failed(&finding)),
            None if verdict == Verdict::Presentation => self.caller.hear(Event::Untidy(&finding)),
            _ => {}
        }
        self.firsts.retain(|first| first.verdict() != verdict);
        self.firsts.push(finding);
        Ok(())
    }
}

fn rests_on_main_rs(failure: &Finding) -> bool {
    failure.test.is_answered_by(Witness::MainRs) && !failure.verdict().is_serious()
}
