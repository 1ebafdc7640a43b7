//! `main.rs` answers what the reference does not, for as long as it passes everything else.

use super::trial::{Finding, Trial};
use crate::answers::{Answer, Test, Witness};
use crate::stop::Stoppable;
use crate::suite::Suite;

/// If `main_rs` passes all of `tests`, its outputs become the missing answers. Otherwise nothing
/// changes, and its failure is returned. A stale input is not held against it.
pub fn stand_in(main_rs: &Trial, suite: &Suite, tests: &mut [Test]) -> Stoppable<Option<Finding>> {
    let mut answered = Vec::new();
    let mut failure = None;
    main_rs.next_where(&mut &*tests, |outcome| {
        let mut test = outcome.test.clone();
        if outcome.failed() && !test.is_stale() {
            failure = Some(outcome.vetted(suite)?);
        } else if !outcome.failed() && test.answer.is_none() {
            test.answer = Some(Answer::new(&outcome.run.output, Witness::MainRs));
        }
        answered.push(test);
        Ok(failure.is_some())
    })?;
    if failure.is_none() {
        tests.clone_from_slice(&answered);
    }
    Ok(failure)
}
