//! Lets `main.rs` answer the inputs that the reference could not.

use super::trial::{Outcome, Trial};
use crate::stop::Stoppable;
use crate::suite::test::{Answer, Expected, Test, Witness};
use std::ops::ControlFlow;

/// Runs `main_rs` on all of `tests`. If it passes, its outputs become the missing answers.
/// Otherwise nothing changes, and its failure is returned.
pub fn answer(main_rs: &Trial, tests: &mut [Test]) -> Stoppable<Option<Outcome>> {
    let mut answered = Vec::new();
    let failure = main_rs.each(tests, |outcome| {
        if outcome.failed() {
            return ControlFlow::Break(outcome);
        }
        answered.push(match outcome.test.expected {
            Expected::Unknown(skip) => {
                Expected::Answer(Answer::new(&outcome.run.output, Witness::MainRs(skip)))
            }
            known => known,
        });
        ControlFlow::Continue(())
    })?;
    if failure.is_none() {
        tests.iter_mut().zip(answered).for_each(|(test, expected)| test.expected = expected);
    }
    Ok(failure)
}
