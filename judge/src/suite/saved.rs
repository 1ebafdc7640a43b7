//! Cases in files. They are read when they are needed, so that a large folder fits in memory.

use super::note::{Note, Tell};
use super::pairing::Pair;
use super::reference::Reference;
use super::test::{Answer, Expected, Input, Origin, Skip, Test, Witness};
use crate::files;
use crate::problem::Problem;
use crate::stop::Stoppable;
use crate::text::{cleaned, first_difference};
use anyhow::Result;
use std::path::PathBuf;

/// Whether an output passes a test. The reference's answers are held to the saved ones with it.
pub type Passes<'a> = &'a dyn Fn(&Test, &[u8]) -> Stoppable<bool>;

pub struct SavedCase {
    input: PathBuf,
    pub bytes: u64,
    answer: SavedAnswer,
    pub reference_answers_it: bool,
}

enum SavedAnswer {
    File {
        path: PathBuf,
        witness: Witness,
    },
    /// It has no answer file.
    Other(Expected),
}

impl SavedCase {
    /// The cases of `pairs`, smallest first.
    pub fn list(pairs: Vec<Pair>) -> Vec<Self> {
        let mut cases = Vec::from_iter(pairs.into_iter().map(|Pair { input, answer }| {
            let answer = match answer {
                Some(path) => SavedAnswer::File { path, witness: Witness::File },
                None => SavedAnswer::Other(Expected::Unknown(Skip::NoReference)),
            };
            // A file that cannot be read is reported when it is loaded.
            let bytes = input.metadata().map_or(0, |file| file.len());
            Self { input, bytes, answer, reference_answers_it: false }
        }));
        cases.sort_by_key(|case| case.bytes);
        cases
    }

    pub fn load(&self) -> Result<Test> {
        let input = Input::new(&files::read(&self.input)?, Origin::File(self.input.clone()));
        let expected = match &self.answer {
            SavedAnswer::File { path, witness } => {
                Expected::Answer(Answer::new(&files::read(path)?, witness.clone()))
            }
            SavedAnswer::Other(expected) => expected.clone(),
        };
        Ok(Test { input, expected })
    }

    pub fn path(&self) -> PathBuf {
        self.input.clone()
    }

    pub fn has_answer_file(&self) -> bool {
        matches!(self.answer, SavedAnswer::File { .. })
    }

    pub fn is_unanswered(&self) -> bool {
        matches!(self.answer, SavedAnswer::Other(Expected::Unknown(_)))
    }

    /// Asks the reference, to check the answer file or to stand in for a missing one.
    pub fn review(
        &mut self,
        problem: &Problem,
        reference: &mut Reference,
        passes: Passes,
        tell: Tell,
    ) -> Stoppable<()> {
        let test = self.load()?;
        let Some(tidied) = problem.tidied(&cleaned(&test.input.bytes)) else { return Ok(()) };
        let second_opinion = reference.ask(&tidied)?;
        self.reference_answers_it = matches!(second_opinion, Expected::Answer(_));
        // Only a `Case` can tell that the input is one that the reference ought to answer.
        if let Expected::Unknown(Skip::Accident(accident)) = &second_opinion
            && problem.cases().is_some()
        {
            tell(Note::ReferenceFailed { input: self.path(), accident: accident.clone() });
        }
        match (&mut self.answer, second_opinion) {
            (SavedAnswer::Other(expected), second_opinion) => *expected = second_opinion,
            (SavedAnswer::File { witness, .. }, Expected::Answer(computed)) => {
                if !passes(&test, &computed.text)?
                    && let Some(saved) = test.answer()
                    && let Some(difference) = first_difference(&computed.text, &saved.text)
                {
                    *witness = Witness::DisputedFile;
                    reference.is_disputed = true;
                    tell(Note::Disputed { input: self.path(), difference });
                }
            }
            (SavedAnswer::File { .. }, _) => {}
        }
        Ok(())
    }
}
