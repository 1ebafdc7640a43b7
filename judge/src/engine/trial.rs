//! Runs one program on tests, and judges each run.

use super::compare::Comparer;
use super::verdict::{Fault, Verdict};
use crate::parallel::in_order;
use crate::process::runner::{Run, Runner};
use crate::process::usage::{Ending, Limits};
use crate::stop::{Cancel, Stop, Stoppable};
use crate::suite::test::Test;
use std::ops::ControlFlow;
use std::time::Instant;

#[derive(Clone)]
pub struct Outcome {
    pub test: Test,
    pub run: Run,
    pub fault: Option<Fault>,
}

impl Outcome {
    pub fn verdict(&self) -> Verdict {
        self.fault.as_ref().map_or(Verdict::Accepted, Fault::verdict)
    }

    pub fn failed(&self) -> bool {
        self.fault.is_some()
    }
}

#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub runner: &'a dyn Runner,
    pub comparer: Comparer<'a>,
    pub limits: Limits,
    /// After this, every run is cancelled.
    pub deadline: Option<Instant>,
}

impl Trial<'_> {
    pub fn is_late(&self) -> bool {
        self.deadline.is_some_and(|deadline| self.runner.now() >= deadline)
    }

    pub fn attempt(&self, test: &Test, cancel: Cancel) -> Stoppable<Outcome> {
        if self.is_late() {
            return Err(Stop::Cancelled);
        }
        let mut limits = self.limits;
        if let Some(answer) = test.answer() {
            // An output with more decimals than the answer may still be right.
            limits.output_bytes = (4 << 20) + 8 * answer.text.len() as u64;
        }
        let run = self.runner.run(&test.input.bytes, limits, &|| cancel() || self.is_late())?;
        let fault = match &run.usage.ending {
            Ending::Finished => self.comparer.fault(test, &run.output)?,
            ending => Some(Fault::Ended(ending.clone())),
        };
        Ok(Outcome { test: test.clone(), run, fault })
    }

    /// Runs the tests on every core, and hands over the outcomes in order until `take` breaks.
    pub fn each<Found>(
        &self,
        tests: &[Test],
        take: impl FnMut(Outcome) -> ControlFlow<Found>,
    ) -> Stoppable<Option<Found>> {
        in_order(tests, self.runner.workers(), |test, cancel| self.attempt(test, cancel), take)
    }

    /// The first outcome that `is_wanted`. The tests up to and with it are taken off `tests`.
    pub fn next_where(
        &self,
        tests: &mut &[Test],
        mut is_wanted: impl FnMut(&Outcome) -> bool,
    ) -> Stoppable<Option<Outcome>> {
        self.each(tests, |outcome| {
            *tests = &tests[1..];
            if is_wanted(&outcome) {
                ControlFlow::Break(outcome)
            } else {
                ControlFlow::Continue(())
            }
        })
    }
}
