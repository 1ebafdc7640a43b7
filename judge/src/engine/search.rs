//! Looks for a failure, and tells of it at once.

use super::trial::{Outcome, Trial};
use super::{Judgement, Observe, stand_in};
use crate::stop::{NEVER, Stoppable};
use crate::suite::test::{Test, Witness};
use crate::suite::verdict::Verdict;
use crate::suite::{Suite, Tell};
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

    fn let_main_rs_answer(&mut self, tests: &mut [Test]) -> Stoppable<()> {
        if let Some(main_rs) = &self.main_rs
            && let Some(failure) = stand_in::answer(main_rs, tests)?
        {
            let input = &failure.test.input;
            let name = input.file().unwrap_or_else(|| quoted(&input.bytes));
            (self.tell)(&stand_in::note(&format!("{} on {name}", failure.verdict().code())));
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
        if outcome.verdict() != Verdict::TimeLimit || self.trial.runner.workers() == 1 {
            return Ok(outcome);
        }
        let input = quoted(&outcome.test.input.bytes);
        (self.tell)(&format!("Over the time limit on {input}; running it again, alone."));
        self.trial.attempt(&outcome.test, NEVER)
    }

    fn record(&mut self, outcome: &Outcome, later: &[Test]) -> Stoppable<()> {
        let tally = &mut self.judgement.tally;
        (self.observe)(outcome, tally)?;
        tally.count(outcome);
        let Some(fault) = &outcome.fault else { return Ok(()) };
        if self.suite.runs_all {
            tally.failed.push(format!("{} ({})", outcome.test.input.name(), fault.verdict.code()));
        }
        if self.is_decided() || self.firsts.iter().any(|it| it.outcome.verdict() == fault.verdict) {
            return Ok(());
        }

        let mut outcome = outcome.clone();
        self.suite.vet(&mut outcome.test)?;
        if fault.verdict.is_serious() {
            (self.tell)(&format!("\n{}", outcome.headline()));
        } else if fault.verdict == Verdict::Presentation {
            (self.tell)(&format!("So far, {} Looking for anything worse.", fault.reason));
        }
        self.firsts.push(Failure { outcome, later: later.into() });
        Ok(())
    }
}
