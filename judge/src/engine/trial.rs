//! Runs one program on tests, and judges each run.

use crate::parallel::in_order;
use crate::process::{Ending, Limits, Run, Runner};
use crate::rules::sites::Site;
use crate::stop::{Cancel, Stop, Stoppable};
use crate::suite::{Answer, Comparer, Fault, Test, Verdict, Witness};
use std::time::Instant;

#[derive(Clone)]
pub struct Outcome {
    pub test: Test,
    pub run: Run,
    pub fault: Option<Fault>,
    /// A wrong output would have failed.
    pub is_checked: bool,
}

impl Outcome {
    pub fn verdict(&self) -> Verdict {
        self.fault.as_ref().map_or(Verdict::Accepted, |fault| fault.verdict)
    }

    pub fn failed(&self) -> bool {
        self.fault.is_some()
    }

    pub fn has_finished(&self) -> bool {
        self.run.usage.ending == Ending::Finished
    }

    /// Why it may be no failure at all. A crash or a hang is one, whatever the answer is.
    pub fn doubt(&self) -> Option<&str> {
        self.test.answer.as_ref().filter(|_| self.has_finished())?.doubt.as_deref()
    }

    pub fn headline(&self) -> String {
        let reason = self.fault.as_ref().map_or("", |fault| &fault.reason);
        // A checker's reason may lack its full stop.
        let stop = if reason.ends_with('.') { "" } else { "." };
        let doubt = self.doubt().map(|doubt| format!("{stop} But {doubt}")).unwrap_or_default();
        format!("{}: {reason}{doubt}", self.verdict().code())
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
        Ok(Outcome { test: test.clone(), run, fault, is_checked: self.comparer.checks(test) })
    }

    /// For `main.rs`: if it passes all of `tests`, its outputs become the missing answers.
    /// Otherwise nothing changes, and its failure is returned.
    pub fn stand_in(&self, tests: &mut [Test]) -> Stoppable<Option<Outcome>> {
        let mut answered = Vec::new();
        let failure = self.next_where(&mut &*tests, |outcome, _| {
            let mut test = outcome.test.clone();
            test.answer.get_or_insert_with(|| Answer::new(&outcome.run.output, Witness::MainRs));
            answered.push(test);
            Ok(outcome.failed())
        })?;
        if failure.is_none() {
            tests.clone_from_slice(&answered);
        }
        Ok(failure)
    }

    /// Runs the tests on every core, and returns the first outcome that `is_wanted`, which is
    /// shown each in order, with the tests after it. Only those are left in `tests`.
    pub fn next_where(
        &self,
        tests: &mut &[Test],
        mut is_wanted: impl FnMut(&Outcome, &[Test]) -> Stoppable<bool>,
    ) -> Stoppable<Option<Outcome>> {
        let attempt = |test: &Test, cancel: Cancel| self.attempt(test, cancel);
        in_order(tests, self.runner.workers(), attempt, |outcome| {
            *tests = &tests[1..];
            Ok(is_wanted(&outcome, tests)?.then_some(outcome))
        })
    }
}
