//! What `main.rs` knows, when another program is judged: answers, and which inputs are invalid.

use super::Caller;
use super::trial::{Finding, Outcome, Trial};
use crate::answers::{Answer, Test, Verdict, Witness};
use crate::process::Run;
use crate::stop::{NEVER, Stop, Stoppable};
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

/// Gives `tests` the answers that they need to show `verdict`. Returns any failure of `main_rs`.
pub fn answer_for(
    verdict: Verdict,
    suite: &Suite,
    main_rs: Option<&Trial>,
    tests: &mut Vec<Test>,
) -> Stoppable<Option<Finding>> {
    // A crash or a hang shows without an answer, so the reference is spared.
    if verdict <= Verdict::WrongAnswer {
        *tests = suite.with_answers(tests)?;
    }
    match main_rs {
        Some(main_rs) if verdict == Verdict::Disagreement => {
            stand_in(main_rs, suite, tests, |_| true)
        }
        _ => Ok(None),
    }
}

/// Its run on the input of `failure`, if it crashes there and yet passes the problem's own cases.
pub fn crash_of_main_rs(
    suite: &Suite,
    caller: &dyn Caller,
    failure: &Finding,
) -> Stoppable<Option<Run>> {
    // An answer file vouches for its input, and so does a problem that knows its limits.
    if failure.test.is_answered_by(Witness::File) || suite.problem.knows_its_limits() {
        return Ok(None);
    }
    let main_rs = match caller.main_rs() {
        Ok(Some(main_rs)) => main_rs,
        Ok(None) | Err(Stop::Refused(_)) => return Ok(None),
        Err(stop) => return Err(stop),
    };
    let Outcome { run, fault, .. } = main_rs.attempt(&failure.test, NEVER)?;
    let has_crashed = fault.is_some_and(|fault| fault.verdict == Verdict::RuntimeError);
    if has_crashed && main_rs.next_where(&mut &suite.own[..], |it| Ok(it.failed()))?.is_none() {
        return Ok(Some(run));
    }
    Ok(None)
}
