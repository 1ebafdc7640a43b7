//! `main.rs` answers what the reference does not, for as long as it passes everything else.

use super::trial::{Finding, Trial};
use crate::answers::{Answer, Test, Witness};
use crate::stop::Stoppable;
use crate::suite::Suite;

/// If `main_rs` passes all of the wanted `tests`, its outputs become their missing answers. Otherwise
/// nothing changes, and its failure is returned. A stale input is not held against it.
pub fn stand_in(
    main_rs: &Trial,
    suite: &Suite,
    tests: &mut [Test],
    is_wanted: impl Fn(&Test) -> bool,
) -> Stoppable<Option<Finding>> {
    let wanted = Vec::from_iter(tests.iter().filter(|test| is_wanted(test)).cloned());
    let mut answered = Vec::new();
    let mut failure = None;
    main_rs.next_where(&mut &wanted[..], |outcome| {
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
        for (test, with_answer) in tests.iter_mut().filter(|test| is_wanted(test)).zip(answered) {
            *test = with_answer;
        }
    }
    Ok(failure)
}
