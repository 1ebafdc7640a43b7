//! The step before the search: tries the reference and the checker against the answer files.

use super::compare::{CheckerRecord, Comparer, Rejection};
use super::reference::Reference;
use super::test::{Answer, Skip, Test};
use crate::author::Accident;
use crate::difference::Difference;
use crate::remark::{Remark, Tell};
use crate::stop::Stoppable;
use crate::text::{hash, hash_numbers};
use anyhow::Result;
use std::collections::HashSet;

/// What the answer files have shown.
#[derive(Default)]
pub struct Lessons {
    pub checker: CheckerRecord,
    /// The [`case_hash`] of each file that the reference disagrees with.
    pub disputed: HashSet<u64>,
}

pub fn try_functions(
    comparer: &Comparer,
    reference: &Reference,
    files: impl Iterator<Item = Result<Test>>,
    tell: Tell,
) -> Stoppable<Lessons> {
    let mut lessons = Lessons::default();
    let mut tried = HashSet::new();
    for test in files {
        let test = &test?;
        let Some(saved) = &test.answer else { continue };
        // One case may be the problem's own, given and remembered all at once.
        if !tried.insert(case_hash(test, saved)) {
            continue;
        }
        let passes_checker = try_checker(comparer, test, saved, &mut lessons.checker, tell)?;
        let asked = reference.ask(test)?;
        let name = test.input.name();
        match (&asked.answer, &asked.skip) {
            (Some(computed), _) if !comparer.agree(test, saved, computed)? => {
                lessons.disputed.insert(case_hash(test, saved));
                // A checker that rejects the file itself would reject a right answer too.
                if passes_checker && let Some(it) = Difference::first(&computed.text, &saved.text) {
                    tell(Remark::Warning(format!(
                        "the answer file of {name} disagrees with the reference, first at \
                         {}:\n    the file      {}\n    the reference {}",
                        it.place(),
                        it.actual.quoted(),
                        it.expected.quoted()
                    )));
                }
            }
            // Otherwise the input may not be one that the reference ought to answer.
            (_, Some(Skip::Accident(accident)))
                if comparer.problem.knows_its_limits() && *accident != Accident::Declined =>
            {
                tell(Remark::Warning(format!("on {name}, the reference {accident}")));
            }
            _ => reference.report_crash(&asked, tell),
        }
    }
    Ok(lessons)
}

/// Gives the checker the answer file as an output, and an empty output. Tells whether the file passed.
fn try_checker(
    comparer: &Comparer,
    test: &Test,
    Answer { text, .. }: &Answer,
    record: &mut CheckerRecord,
    tell: Tell,
) -> Stoppable<bool> {
    let file = test.input.name();
    if record.accepts_empty_output_for.is_none()
        && !text.trim_ascii().is_empty()
        && comparer.accepts_empty_output(test, text)?
    {
        tell(Remark::Note(format!("the checker accepts an empty output for {file}.")));
        record.accepts_empty_output_for = Some(file.clone());
    }
    let Some(fault) = comparer.ask_checker(test, text, text)? else {
        comparer.note_right_output(test, text)?;
        record.has_accepted_a_file = true;
        return Ok(true);
    };
    if record.rejection.is_none() {
        let reason = fault.reason;
        tell(Remark::Note(format!(
            "the checker rejects the answer of {file} as an output: {reason}"
        )));
        record.rejection = Some(Rejection { file, reason });
    }
    Ok(false)
}

/// It is the same for a case and for a saved copy of it.
pub fn case_hash(test: &Test, answer: &Answer) -> u64 {
    hash_numbers(&[hash(&test.input.bytes), hash(&answer.text)])
}
