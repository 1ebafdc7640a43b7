//! Decides whether an answer is in doubt. Nothing else does.
//!
//! The reference is held to the answer files, to the checker and to itself. Once it has failed any
//! of them, every answer of its is in doubt.

use super::Suite;
use super::saved::SavedCase;
use super::test::{Answer, Input, Skip, Test, Witness};
use crate::stop::Stoppable;
use crate::text::{Difference, cleaned, first_difference, quoted};
use anyhow::Result;

pub const DISPUTED_FILE: &str = "the answer file is in doubt.";

impl Suite<'_> {
    /// Asks the reference, to check the answer file or to stand in for it.
    pub(super) fn review(&mut self, case: &mut SavedCase) -> Stoppable<()> {
        let test = case.load()?;
        let name = test.input.name();
        let Some(text) = self.text_for_reference(&test.input)? else { return Ok(()) };
        case.by_reference = self.reference.ask(&text)?;
        match (&mut case.by_reference, &test.answer) {
            // Only a `Case` can tell that the input is one that the reference ought to answer.
            (Err(Skip::Accident(accident)), _) if self.problem.cases().is_some() => {
                self.warn(format!("Warning: on {name}, the reference {accident}"));
            }
            (Ok(computed), Some(saved)) if !case.has_failed_before => {
                if !self.comparer.agree(&test, saved, computed)?
                    && let Some(Difference { place, expected, actual, .. }) =
                        first_difference(&computed.text, &saved.text)
                {
                    case.doubt = Some(DISPUTED_FILE.into());
                    self.doubt_reference("it disagrees with an answer file.");
                    self.warn(format!(
                        "Warning: the answer file of {name} disagrees with the reference, first \
                         at {place}:\n    the file      {actual}\n    the reference {expected}"
                    ));
                }
                *computed = Answer::new(b"", Witness::Reference);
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

    /// Settles any doubt of the test's answer, before that convicts a program or is saved.
    pub fn vet(&self, test: &mut Test) -> Stoppable<()> {
        let Some(mut answer) = test.answer.clone() else { return Ok(()) };
        if answer.witness == Witness::Reference {
            if self.reference_doubt.get().is_none() {
                self.cross_examine(test, &answer)?;
            }
            answer.doubt = self.reference_doubt.get().cloned();
        } else if answer.witness == Witness::File && answer.doubt.is_none() {
            let objection = self.objection_to(test, &answer)?;
            answer.doubt =
                objection.map(|it| format!("the checker rejects the answer file too: {it}"));
        }
        test.answer = Some(answer);
        Ok(())
    }

    fn cross_examine(&self, test: &Test, answer: &Answer) -> Stoppable<()> {
        let input = quoted(&test.input.bytes);
        if let Some(reason) = self.objection_to(test, answer)? {
            self.doubt_reference(&format!("it fails its own checker on {input}: {reason}"));
            return Ok(());
        }
        let text = self.text_for_reference(&test.input)?.unwrap_or_default();
        match self.reference.ask_afresh(&text)? {
            Ok(second) if self.comparer.agree(test, answer, &second)? => {}
            Ok(second) => {
                let (first, second) = (quoted(&answer.text), quoted(&second.text));
                self.doubt_reference(&format!(
                    "it gave two answers to {input}: {first} and {second}."
                ));
            }
            Err(accident) => {
                self.doubt_reference(&format!("on a second call for {input} it {accident}"))
            }
        }
        Ok(())
    }

    /// What the checker has against an answer as an output, if that can be believed.
    fn objection_to(&self, test: &Test, answer: &Answer) -> Stoppable<Option<String>> {
        if !self.answers_are_outputs {
            return Ok(None);
        }
        Ok(self.comparer.ask_checker(test, &answer.text, &answer.text)?.map(|fault| fault.reason))
    }

    /// A file is tidied for it. `None` if that is past the limits.
    fn text_for_reference(&self, input: &Input) -> Result<Option<String>> {
        match input.file() {
            Some(_) => self.problem.tidied(&cleaned(&input.bytes)),
            None => Ok(Some(String::from_utf8_lossy(&input.bytes).into())),
        }
    }

    fn doubt_reference(&self, cause: &str) {
        self.reference_doubt.get_or_init(|| format!("the reference is in doubt, as {cause}"));
    }

    fn warn(&mut self, warning: String) {
        // A case may be both the problem's own and given.
        if !self.warnings.contains(&warning) {
            (self.tell)(&warning);
            self.warnings.push(warning);
        }
    }
}
