//! Decides whether an answer is in doubt. Nothing else does.

use super::Suite;
use super::saved::SavedCase;
use super::test::{Answer, Skip, Test, Witness};
use crate::stop::Stoppable;
use crate::text::{Difference, cleaned, first_difference};

impl Suite<'_> {
    /// Asks the reference, to check the answer file or to stand in for a missing one.
    pub(super) fn review(&mut self, case: &mut SavedCase) -> Stoppable<()> {
        let test = case.load()?;
        let name = test.input.name();
        let Some(tidied) = self.problem.tidied(&cleaned(&test.input.bytes)) else { return Ok(()) };
        case.by_reference = self.reference.ask(&tidied)?;
        match (&mut case.by_reference, &test.answer) {
            // Only a `Case` can tell that the input is one that the reference ought to answer.
            (Err(Skip::Accident(accident)), _) if self.problem.cases().is_some() => {
                self.warn(format!("Warning: on {name}, the reference {accident}"));
            }
            (Ok(computed), Some(saved)) => {
                if self.comparer.fault(&test, &computed.text, self.comparer.site)?.is_some()
                    && let Some(Difference { place, expected, actual }) =
                        first_difference(&computed.text, &saved.text)
                {
                    case.doubt = Some("the answer file is in doubt.".into());
                    let doubt = "the reference is in doubt, as it disagrees with an answer file.";
                    self.reference_doubt = Some(doubt.into());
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

    fn warn(&mut self, warning: String) {
        (self.tell)(&warning);
        self.warnings.push(warning);
    }

    /// Settles any doubt of the test's answer, before that convicts a program or is saved.
    pub fn vet(&self, test: &mut Test) -> Stoppable<()> {
        if let Some(answer) = test.answer.as_mut().filter(|it| it.witness == Witness::Reference) {
            answer.doubt.clone_from(&self.reference_doubt);
        }
        Ok(())
    }
}
