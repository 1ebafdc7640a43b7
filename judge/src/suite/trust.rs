//! Decides whether an input or its answer is in doubt.
//!
//! The reference is held to the answer files, to the checker and to itself. Once it has failed any
//! of them, every answer of its is in doubt.

use super::Suite;
use super::failures::Remembered;
use super::test::{Answer, Origin, Skip, Test, Witness};
use crate::author::Accident;
use crate::stop::Stoppable;
use crate::text::{Difference, first_difference, hash, quoted};
use std::ops::Deref;

/// How often the reference is asked again before its answer convicts. Once is too few, as a
/// reference that slips at random would often repeat its slip.
const FURTHER_CALLS: usize = 2;

/// Why a failure may not be the program's fault. Inputs and answers in it are quoted already.
#[derive(Clone, Debug, PartialEq)]
pub enum Doubt {
    /// It is an earlier failure, and nothing vouches for it any more.
    OldInput(Remembered),
    /// The reference disagrees with this answer file.
    DisputedFile,
    /// The checker rejects this answer file, for this reason.
    RejectedFile(String),
    ReferenceDisputesAFile,
    ReferenceBreaksElsewhere,
    ReferenceFailsChecker {
        input: String,
        reason: String,
    },
    ReferenceWavers {
        input: String,
        first: String,
        second: String,
    },
    ReferenceFailsSecondCall {
        input: String,
        accident: Accident,
    },
}

/// A test whose doubts have been settled. Only such a test can be reported or saved.
#[derive(Clone)]
pub struct Vetted {
    /// It is private, so that only [`Suite::vet`] makes one.
    test: Test,
    pub doubt_of_input: Option<Doubt>,
    pub doubt_of_answer: Option<Doubt>,
}

impl Deref for Vetted {
    type Target = Test;

    fn deref(&self) -> &Test {
        &self.test
    }
}

impl Suite<'_> {
    /// Compares the test's answer file with the reference's answer.
    pub(super) fn review(&mut self, test: &Test) -> Stoppable<()> {
        let name = test.input.name();
        let Some(saved) = &test.answer else { return Ok(()) };
        match self.reference.ask(&test.input)? {
            // Only a `Case` can tell that the input is one that the reference ought to answer.
            Err(Skip::Accident(accident)) if self.problem.cases().is_some() => {
                self.warn(format!("Warning: on {name}, the reference {accident}"));
            }
            Ok(computed) if !self.comparer.agree(test, saved, &computed)? => {
                self.reference_doubt.get_or_init(|| Doubt::ReferenceDisputesAFile);
                // One case may be the problem's own, given and remembered all at once.
                if self.disputed.insert(case_hash(test, saved))
                    && let Some(Difference { place, expected, actual, .. }) =
                        first_difference(&computed.text, &saved.text)
                {
                    self.warn(format!(
                        "Warning: the answer file of {name} disagrees with the reference, first \
                         at {place}:\n    the file      {actual}\n    the reference {expected}"
                    ));
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// The problem's own answer files show whether the checker takes an answer as an output.
    pub(super) fn try_checker_on_own_answers(&mut self) -> Stoppable<()> {
        self.answers_are_outputs = !self.own.is_empty();
        for test in &self.own {
            match &test.answer {
                Some(Answer { text, .. })
                    if self.comparer.ask_checker(test, text, text)?.is_none() =>
                {
                    self.comparer.learn_from_right_output(test, text)?;
                }
                _ => self.answers_are_outputs = false,
            }
        }
        Ok(())
    }

    pub fn vet(&self, test: &Test) -> Stoppable<Vetted> {
        let mut vetted = Vetted { test: test.clone(), doubt_of_input: None, doubt_of_answer: None };
        // Only a `Case` can tell that an old input is still a valid one.
        if let Origin::Failure(earlier) = &test.input.origin
            && !earlier.is_current
            && (self.problem.cases().is_none() || !self.problem.is_clean(&test.input.bytes)?)
        {
            vetted.doubt_of_input = Some(Doubt::OldInput(earlier.clone()));
            // What the reference or the checker makes of an invalid input is nothing against them.
            return Ok(vetted);
        }
        let Some(answer) = &test.answer else { return Ok(vetted) };
        vetted.doubt_of_answer = match answer.witness {
            Witness::File if self.disputed.contains(&case_hash(test, answer)) => {
                Some(Doubt::DisputedFile)
            }
            Witness::File => self.objection_to(test, answer)?.map(Doubt::RejectedFile),
            Witness::Reference => {
                if self.reference_doubt.get().is_none()
                    && let Some(doubt) = self.cross_examine(test, answer)?
                {
                    self.reference_doubt.get_or_init(|| doubt);
                }
                self.reference_doubt.get().cloned()
            }
            Witness::MainRs => None,
        };
        Ok(vetted)
    }

    fn cross_examine(&self, test: &Test, answer: &Answer) -> Stoppable<Option<Doubt>> {
        let input = quoted(&test.input.bytes);
        if self.reference.ensure_sound().is_err() {
            return Ok(Some(Doubt::ReferenceBreaksElsewhere));
        }
        if let Some(reason) = self.objection_to(test, answer)? {
            return Ok(Some(Doubt::ReferenceFailsChecker { input, reason }));
        }
        for _ in 0..FURTHER_CALLS {
            match self.reference.ask_afresh(&test.input)? {
                Ok(second) if self.comparer.agree(test, answer, &second)? => {}
                Ok(second) => {
                    let (first, second) = (quoted(&answer.text), quoted(&second.text));
                    return Ok(Some(Doubt::ReferenceWavers { input, first, second }));
                }
                Err(accident) => {
                    return Ok(Some(Doubt::ReferenceFailsSecondCall { input, accident }));
                }
            }
        }
        Ok(None)
    }

    /// What the checker has against an answer as an output, if that can be believed.
    fn objection_to(&self, test: &Test, answer: &Answer) -> Stoppable<Option<String>> {
        if !self.answers_are_outputs {
            return Ok(None);
        }
        Ok(self.comparer.ask_checker(test, &answer.text, &answer.text)?.map(|fault| fault.reason))
    }

    fn warn(&mut self, warning: String) {
        // A case may be both the problem's own and given.
        if !self.warnings.contains(&warning) {
            (self.tell)(&warning);
            self.warnings.push(warning);
        }
    }
}

/// It is the same for a case and for a saved copy of it.
fn case_hash(test: &Test, answer: &Answer) -> u64 {
    hash((&test.input.bytes, &answer.text))
}
