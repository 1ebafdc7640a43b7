//! Decides whether a failure is in doubt.
//!
//! The reference is held to the answer files, to the checker and to itself. Once it has failed any
//! of them, every answer of its is in doubt.

use super::compare::{Comparer, Rejection};
use super::evidence::Proof;
use super::reference::Reference;
use super::test::{Answer, Test, Witness};
use super::tryout::{Lessons, case_hash};
use crate::author::Accident;
use crate::failures::Remembered;
use crate::stop::Stoppable;
use crate::text::quoted;
use std::cell::OnceCell;
use std::collections::HashSet;
use std::ops::Deref;
use std::sync::Arc;

/// How often the reference is asked again before its answer convicts. Once is too few, as a
/// reference that slips at random would often repeat its slip.
const FURTHER_CALLS: usize = 2;

/// Why a verdict may be wrong. Inputs and answers in it are quoted already.
#[derive(Clone, Debug, PartialEq)]
pub enum Doubt {
    /// It is an earlier failure, and nothing vouches for it any more.
    OldInput(Arc<Remembered>),
    /// An earlier run saved the answer, and no reference confirms it today.
    OldAnswer,
    /// The reference disagrees with this answer file.
    DisputedFile,
    CheckerRejectsAFile(Rejection),
    /// It had no real answer, and too few right outputs have shown that it can do without.
    CheckerUnproven,
    CheckerAcceptsEmptyOutput {
        file: String,
    },
    ReferenceDisputesAFile,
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
    /// It is private, so that only [`Examiner::vet`] makes one.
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

/// The problem's checker and reference, with what is known against them.
pub struct Examiner<'a> {
    pub comparer: Comparer<'a>,
    pub reference: Reference<'a>,
    disputed: HashSet<u64>,
    reference_doubt: OnceCell<Doubt>,
}

impl<'a> Examiner<'a> {
    pub fn new(mut comparer: Comparer<'a>, reference: Reference<'a>, lessons: Lessons) -> Self {
        comparer.record = lessons.checker;
        Self { comparer, reference, disputed: lessons.disputed, reference_doubt: OnceCell::new() }
    }

    /// Why an `AC` may claim too much.
    pub fn doubts_of_success(&self) -> Vec<Doubt> {
        let rejection = self.comparer.unexplained_rejection().cloned();
        let mut doubts = Vec::from_iter(rejection.map(Doubt::CheckerRejectsAFile));
        if let Some(file) = self.comparer.record.accepts_empty_output_for.clone() {
            doubts.push(Doubt::CheckerAcceptsEmptyOutput { file });
        }
        doubts
    }

    pub fn vet(&self, test: &Test) -> Stoppable<Vetted> {
        let mut vetted = Vetted { test: test.clone(), doubt_of_input: None, doubt_of_answer: None };
        match &test.earlier {
            Some(earlier) if earlier.is_stale() && !self.is_still_valid(test)? => {
                vetted.doubt_of_input = Some(Doubt::OldInput(earlier.clone()));
            }
            _ => vetted.doubt_of_answer = self.doubt_of_answer(test)?,
        }
        Ok(vetted)
    }

    /// An old answer of the user's is checked as well.
    fn is_still_valid(&self, test: &Test) -> Stoppable<bool> {
        let problem = self.comparer.problem;
        if !problem.knows_its_limits() || !problem.is_clean(&test.input.bytes)? {
            return Ok(false);
        }
        let Some(saved @ Answer { witness: Witness::File, .. }) = &test.answer else {
            return Ok(true);
        };
        let Some(computed) = self.reference.ask(test)?.answer else { return Ok(false) };
        self.comparer.agree(test, saved, &computed)
    }

    fn doubt_of_answer(&self, test: &Test) -> Stoppable<Option<Doubt>> {
        // That the checker wants answers in another form clears it only where it was given one.
        let rejection = match test.skip {
            None => self.comparer.unexplained_rejection(),
            Some(_) => self.comparer.record.rejection.as_ref(),
        };
        if let Some(rejection) = rejection {
            return Ok(Some(Doubt::CheckerRejectsAFile(rejection.clone())));
        }
        if test.skip.is_some() && self.comparer.proof() == Proof::Unproven {
            return Ok(Some(Doubt::CheckerUnproven));
        }
        let Some(answer) = &test.answer else { return Ok(None) };
        Ok(match answer.witness {
            Witness::File if self.disputed.contains(&case_hash(test, answer)) => {
                Some(Doubt::DisputedFile)
            }
            Witness::Reference if !self.disputed.is_empty() => Some(Doubt::ReferenceDisputesAFile),
            Witness::Reference => {
                if self.reference_doubt.get().is_none()
                    && let Some(doubt) = self.cross_examine(test, answer)?
                {
                    self.reference_doubt.get_or_init(|| doubt);
                }
                self.reference_doubt.get().cloned()
            }
            Witness::EarlierRun if !self.is_confirmed(test, answer)? => Some(Doubt::OldAnswer),
            _ => None,
        })
    }

    /// Whether today's reference gives this answer, once it has ample time.
    fn is_confirmed(&self, test: &Test, answer: &Answer) -> Stoppable<bool> {
        if self.comparer.problem.reference.is_none() || !self.disputed.is_empty() {
            return Ok(false);
        }
        match self.reference.ask_afresh(&test.input)? {
            Ok(today) => self.comparer.agree(test, answer, &today),
            Err(_) => Ok(false),
        }
    }

    fn cross_examine(&self, test: &Test, answer: &Answer) -> Stoppable<Option<Doubt>> {
        let input = quoted(&test.input.bytes);
        let record = &self.comparer.record;
        let answers_are_outputs = record.has_accepted_a_file && record.rejection.is_none();
        if answers_are_outputs
            && let Some(fault) = self.comparer.ask_checker(test, &answer.text, &answer.text)?
        {
            return Ok(Some(Doubt::ReferenceFailsChecker { input, reason: fault.reason }));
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
}
