//! Looks for a failure, and tells of it at once.

use super::trial::{Outcome, Trial};
use super::{Judgement, Observe, main_rs_fails};
use crate::stop::{NEVER, Stoppable};
use crate::suite::{Fault, Suite, Tell, Test, Verdict, Witness};
use crate::text::quoted;

pub struct Search<'a> {
    pub suite: &'a Suite<'a>,
    pub trial: Trial<'a>,
    pub main_rs: Option<Trial<'a>>,
    pub tell: Tell<'a>,
    pub observe: Observe<'a>,
    pub judgement: Judgement,
    /// The first failure of each verdict, up to the first serious one.
    pub firsts: Vec<Failure>,
}

pub struct Failure {
    pub outcome: Outcome,
    /// The rest of its round.
    pub later: Vec<Test>,
}

impl Search<'_> {
    pub fn run(&mut self) -> Stoppable<()> {
        if !self.suite.is_answered() {
            self.rehearse()?;
        }
        for round in self.suite.rounds() {
            let mut tests = round?;
            self.let_main_rs_answer(&mut tests)?;
            self.run_round(&tests)?;
            if self.is_over() {
                break;
            }
            self.judgement.sample.add(&tests);
            // The first round has the largest generated inputs, so the others can go faster.
            self.trial.limits.measures_small_peaks &= self.suite.runs_all;
        }
        Ok(())
    }

    /// The problem's own cases show whether `main.rs` and the checker can do without the reference.
    /// They may not be among the tests, or may come too late.
    fn rehearse(&mut self) -> Stoppable<()> {
        if self.suite.problem.has_function_to_check() {
            self.trial.next_where(&mut &self.suite.own[..], |outcome, _| Ok(outcome.failed()))?;
        }
        self.let_main_rs_answer(&mut self.suite.own.clone())
    }

    fn let_main_rs_answer(&mut self, tests: &mut [Test]) -> Stoppable<()> {
        if let Some(main_rs) = &self.main_rs
            && let Some(failure) = main_rs.stand_in(tests)?
        {
            let input = &failure.test.input;
            let name = input.file().unwrap_or_else(|| quoted(&input.bytes));
            (self.tell)(&main_rs_fails(&format!("{} on {name}", failure.verdict().code())));
            self.main_rs = None;
            self.firsts.retain(|first| {
                !first.outcome.test.is_answered_by(Witness::MainRs)
                    || first.outcome.verdict().is_serious()
            });
            self.judgement.tally.distrust_main_rs();
        }
        Ok(())
    }

    fn is_decided(&self) -> bool {
        self.firsts.iter().any(|first| first.outcome.verdict().is_serious())
    }

    fn is_over(&self) -> bool {
        self.is_decided() && !self.suite.runs_all
    }

    fn run_round(&mut self, tests: &[Test]) -> Stoppable<()> {
        let trial = self.trial;
        let mut rest = tests;
        while !rest.is_empty() && !self.is_over() {
            // The other runs stop at a serious failure. Anything less is recorded on the way.
            let serious = trial.next_where(&mut rest, |outcome, later| {
                let is_serious = outcome.verdict().is_serious();
                if !is_serious {
                    self.record(outcome, later)?;
                }
                Ok(is_serious)
            })?;
            if let Some(outcome) = serious {
                self.record(&self.confirmed(outcome)?, rest)?;
            }
        }
        Ok(())
    }

    fn confirmed(&self, outcome: Outcome) -> Stoppable<Outcome> {
        if outcome.verdict() != Verdict::TimeLimit {
            return Ok(outcome);
        }
        let input = quoted(&outcome.test.input.bytes);
        (self.tell)(&format!("Over the time limit on {input}; running it again, alone."));
        self.trial.attempt(&outcome.test, NEVER)
    }

    fn record(&mut self, outcome: &Outcome, later: &[Test]) -> Stoppable<()> {
        (self.observe)(outcome, &self.judgement.tally)?;
        if let Some(Fault { verdict, reason }) = &outcome.fault
            && !self.is_decided()
            && self.firsts.iter().all(|first| first.outcome.verdict() != *verdict)
        {
            let mut outcome = outcome.clone();
            self.suite.vet(&mut outcome.test)?;
            if verdict.is_serious() {
                (self.tell)(&format!("\n{}", outcome.headline()));
            } else if *verdict == Verdict::Presentation {
                (self.tell)(&format!("So far, {reason} Looking for anything worse."));
            }
            self.firsts.push(Failure { outcome, later: later.into() });
        }
        let tally = &mut self.judgement.tally;
        tally.count(outcome);
        if outcome.failed() && self.suite.runs_all {
            tally.failed.push(format!(
                "{} ({})",
                outcome.test.input.name(),
                outcome.verdict().code()
            ));
        }
        Ok(())
    }
}
