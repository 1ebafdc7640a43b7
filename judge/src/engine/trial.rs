//! Runs one program on tests, and judges each run.

use crate::answers::{Comparer, Doubt, Fault, Test, Verdict, Vetted};
use crate::build::checked::Defect;
use crate::parallel::in_order;
use crate::process::{Ending, Limits, Run, Runner};
use crate::rules::sites::Site;
use crate::stop::{Cancel, Stop, Stoppable};
use crate::suite::Suite;
use std::time::Instant;

#[derive(Clone)]
pub struct Outcome<T = Test> {
    pub test: T,
    pub run: Run,
    pub fault: Option<Fault>,
    /// A wrong output would have failed.
    pub is_checked: bool,
    /// Its input may be invalid: that was steered, and rests on no plain input that fails.
    pub is_steered: bool,
    /// What stopped it, if it is a run of the checked build.
    pub defect: Option<Defect>,
}

/// An outcome that can be reported and saved.
pub type Finding = Outcome<Vetted>;

impl<T> Outcome<T> {
    pub fn verdict(&self) -> Verdict {
        self.fault.as_ref().map_or(Verdict::Accepted, |fault| fault.verdict)
    }

    pub fn failed(&self) -> bool {
        self.fault.is_some()
    }

    pub fn has_finished(&self) -> bool {
        self.run.usage.ending == Ending::Finished
    }
}

impl Outcome {
    pub fn vetted(&self, suite: &Suite) -> Stoppable<Finding> {
        let Self { test, run, fault, is_checked, is_steered, defect } = self.clone();
        Ok(Finding { test: suite.examiner.vet(&test)?, run, fault, is_checked, is_steered, defect })
    }
}

impl Finding {
    pub fn is_certain(&self) -> bool {
        self.doubt().is_none() && !self.is_steered
    }

    /// Why it may be no failure at all, steering aside. A crash or a hang is one, whatever the answer is.
    pub fn doubt(&self) -> Option<&Doubt> {
        if self.test.doubt_of_input.is_some() || !self.has_finished() {
            self.test.doubt_of_input.as_ref()
        } else {
            self.test.doubt_of_answer.as_ref()
        }
    }
}

#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub runner: &'a dyn Runner,
    pub comparer: &'a Comparer<'a>,
    pub site: &'static Site,
    pub limits: Limits,
    /// After this, every run is cancelled.
    pub deadline: Option<Instant>,
}

impl<'a> Trial<'a> {
    /// By the rules of the problem's own site.
    pub fn new(runner: &'a dyn Runner, comparer: &'a Comparer, limits: Limits) -> Self {
        Self { runner, comparer, site: comparer.site, limits, deadline: None }
    }

    pub fn is_late(&self) -> bool {
        self.deadline.is_some_and(|deadline| self.runner.now() >= deadline)
    }

    pub fn attempt(&self, test: &Test, cancel: Cancel) -> Stoppable<Outcome> {
        if self.is_late() {
            return Err(Stop::Cancelled);
        }
        let mut limits = self.limits;
        if let Some(answer) = &test.answer
            && !self.comparer.problem.has_function_to_check()
        {
            // An output with more decimals than the answer may still be right.
            limits.output_bytes = (4 << 20) + 8 * answer.text.len() as u64;
        }
        let run = self.runner.run(&test.input.bytes, limits, &|| cancel() || self.is_late())?;
        let fault = match Fault::of_ending(&run.usage.ending) {
            None => self.comparer.fault(test, &run.output, self.site)?,
            fault => fault,
        };
        let is_checked = self.comparer.checks(test);
        // A stale input has a doubt of its own.
        let is_steered =
            test.is_steered() && !test.is_stale() && !self.comparer.problem.knows_its_limits();
        Ok(Outcome { test: test.clone(), run, fault, is_checked, is_steered, defect: None })
    }

    /// Runs the tests on every core, and returns the first outcome that `is_wanted`, which is
    /// shown each in order. Only the tests after it are left in `tests`.
    pub fn next_where(
        &self,
        tests: &mut &[Test],
        mut is_wanted: impl FnMut(&Outcome) -> Stoppable<bool>,
    ) -> Stoppable<Option<Outcome>> {
        let attempt = |test: &Test, cancel: Cancel| self.attempt(test, cancel);
        in_order(tests, self.runner.workers(), attempt, |outcome| {
            *tests = &tests[1..];
            Ok(is_wanted(&outcome)?.then_some(outcome))
        })
    }
}
