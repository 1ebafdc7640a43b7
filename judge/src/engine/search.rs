//! Looks for a failure, and tells of it at once.

use super::recheck::Sample;
use super::stand_in;
use super::tally::Tally;
use super::trial::{Outcome, Trial};
use super::verdict::Verdict;
use crate::stop::{NEVER, Stop, Stoppable};
use crate::suite::test::{Origin, Test};

pub enum Event<'a> {
    /// One more input has been run.
    Ran,
    /// A `TLE` among other runs has to repeat with the cores idle.
    RunningAlone(&'a Test),
    /// The first `PE`.
    LookingForWorse(&'a Outcome),
    MainRsFails(&'a Outcome),
    /// The failure that decides the verdict.
    Decided(&'a Outcome),
}

pub struct Search<'a> {
    pub trial: Trial<'a>,
    /// It answers what the reference did not, for as long as it passes everything else.
    pub main_rs: Option<Trial<'a>>,
    /// Go on after a serious failure, to count them all.
    pub runs_all: bool,
    /// Whether a failure is no input's fault: the program could not start, or not as it was meant.
    pub cannot_start: &'a dyn Fn(&Outcome, &Tally) -> bool,
    pub tell: &'a dyn Fn(Event),
}

pub struct Findings {
    pub conclusion: Conclusion,
    pub tally: Tally,
}

pub enum Conclusion {
    /// With the tests that are worth running again under other conditions.
    Accepted(Sample),
    Failed(Failure),
    CannotStart(Outcome),
    /// Nothing had failed by then.
    Interrupted,
}

pub struct Failure {
    pub outcome: Outcome,
    /// The rest of its round.
    pub later: Vec<Test>,
    /// Every saved case that failed. No output is kept, so that memory follows the largest case.
    pub all: Vec<FailedCase>,
}

pub struct FailedCase {
    pub origin: Origin,
    pub verdict: Verdict,
}

/// The first failure of one kind.
struct First {
    outcome: Outcome,
    later: Vec<Test>,
}

#[derive(Default)]
struct Progress {
    tally: Tally,
    sample: Sample,
    serious: Option<First>,
    disagreement: Option<First>,
    presentation: Option<First>,
    failed: Vec<FailedCase>,
    could_not_start: Option<Outcome>,
}

impl Search<'_> {
    pub fn run(
        mut self,
        rounds: impl Iterator<Item = Stoppable<Vec<Test>>>,
    ) -> Stoppable<Findings> {
        let mut progress = Progress::default();
        let was_interrupted = match self.run_rounds(rounds, &mut progress) {
            Ok(()) => false,
            Err(Stop::Interrupted) => true,
            Err(stop) => return Err(stop),
        };
        let Progress { tally, sample, serious, disagreement, presentation, failed, .. } = progress;
        let conclusion = if let Some(outcome) = progress.could_not_start {
            Conclusion::CannotStart(outcome)
        } else if let Some(First { outcome, later }) = serious.or(disagreement).or(presentation) {
            if !outcome.verdict().is_serious() {
                (self.tell)(Event::Decided(&outcome));
            }
            Conclusion::Failed(Failure { outcome, later, all: failed })
        } else if was_interrupted {
            Conclusion::Interrupted
        } else {
            Conclusion::Accepted(sample)
        };
        Ok(Findings { conclusion, tally })
    }

    fn run_rounds(
        &mut self,
        rounds: impl Iterator<Item = Stoppable<Vec<Test>>>,
        progress: &mut Progress,
    ) -> Stoppable<()> {
        for round in rounds {
            let mut tests = round?;
            if let Some(main_rs) = &self.main_rs
                && let Some(failure) = stand_in::answer(main_rs, &mut tests)?
            {
                (self.tell)(Event::MainRsFails(&failure));
                self.main_rs = None;
                progress.disagreement = None;
                progress.tally.distrust_main_rs();
            }
            self.run_round(&tests, progress)?;
            if self.is_over(progress) {
                break;
            }
            progress.sample.add(&tests);
            // The first round has the largest generated inputs, so the others can go faster.
            self.trial.limits.measures_small_peaks &= self.runs_all;
        }
        Ok(())
    }

    fn is_over(&self, progress: &Progress) -> bool {
        progress.could_not_start.is_some() || (progress.serious.is_some() && !self.runs_all)
    }

    fn run_round(&self, tests: &[Test], progress: &mut Progress) -> Stoppable<()> {
        let mut rest = tests;
        while !rest.is_empty() && !self.is_over(progress) {
            // The other runs stop at a serious failure. Anything less is recorded on the way.
            let mut position = tests.len() - rest.len();
            let serious = self.trial.next_where(&mut rest, |outcome| {
                position += 1;
                let is_serious = outcome.verdict().is_serious();
                if !is_serious {
                    self.record(outcome, &tests[position..], progress);
                }
                is_serious
            })?;
            if let Some(outcome) = serious {
                self.record(&self.confirmed(outcome)?, rest, progress);
            }
        }
        Ok(())
    }

    fn confirmed(&self, outcome: Outcome) -> Stoppable<Outcome> {
        if outcome.verdict() != Verdict::TimeLimit || self.trial.runner.workers() == 1 {
            return Ok(outcome);
        }
        (self.tell)(Event::RunningAlone(&outcome.test));
        self.trial.attempt(&outcome.test, NEVER)
    }

    fn record(&self, outcome: &Outcome, later: &[Test], progress: &mut Progress) {
        let verdict = outcome.verdict();
        if verdict.is_serious() && (self.cannot_start)(outcome, &progress.tally) {
            progress.could_not_start = Some(outcome.clone());
            return;
        }
        progress.tally.count(outcome);
        (self.tell)(Event::Ran);
        let is_decided = progress.serious.is_some();
        let first = match verdict {
            Verdict::Accepted => return,
            Verdict::Presentation => &mut progress.presentation,
            Verdict::Disagreement => &mut progress.disagreement,
            _ => &mut progress.serious,
        };
        if self.runs_all {
            progress.failed.push(FailedCase { origin: outcome.test.input.origin.clone(), verdict });
        }
        if first.is_some() || is_decided {
            return;
        }
        *first = Some(First { outcome: outcome.clone(), later: later.to_vec() });
        if verdict.is_serious() {
            (self.tell)(Event::Decided(outcome));
        } else if verdict == Verdict::Presentation {
            (self.tell)(Event::LookingForWorse(outcome));
        }
    }
}
