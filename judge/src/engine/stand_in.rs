//! Lets `main.rs` answer the inputs that the reference could not.

use super::trial::{Outcome, Trial};
use crate::stop::Stoppable;
use crate::suite::test::{Answer, Test, Witness};

/// Runs `main_rs` on all of `tests`. If it passes, its outputs become the missing answers.
/// Otherwise nothing changes, and its failure is returned.
pub fn answer(main_rs: &Trial, tests: &mut [Test]) -> Stoppable<Option<Outcome>> {
    let mut answers = Vec::new();
    let failure = main_rs.next_where(&mut &*tests, |Outcome { test, run, fault, .. }, _| {
        answers
            .push(test.answer.clone().unwrap_or_else(|| Answer::new(&run.output, Witness::MainRs)));
        Ok(fault.is_some())
    })?;
    if failure.is_none() {
        tests.iter_mut().zip(answers).for_each(|(test, answer)| test.answer = Some(answer));
    }
    Ok(failure)
}

pub fn note(how: &str) -> String {
    format!("Note: main.rs itself fails ({how}), so it answers nothing in place of the reference.")
}
