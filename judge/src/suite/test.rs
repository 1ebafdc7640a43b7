//! An input, with what is known of its answer.

use super::failures::Remembered;
use super::pairing::Pair;
use crate::author::Accident;
use crate::files::as_typed;
use crate::problem::generator::Drawn;
use crate::text::cleaned;
use std::sync::Arc;

#[derive(Clone)]
pub struct Test {
    pub input: Input,
    pub answer: Option<Answer>,
    /// Why no file and no reference gave an answer. `main.rs` may have given one since.
    pub skip: Option<Skip>,
}

#[derive(Clone)]
pub struct Input {
    pub bytes: Arc<[u8]>,
    pub origin: Origin,
    /// The cases that end it, if the tool joined them itself.
    pub case_lengths: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    File(Pair),
    /// An earlier run saved it.
    Failure(Remembered),
    /// From `Case::generate`.
    Aimed,
    Drawn {
        size: usize,
    },
    /// Made smaller from another input.
    Derived,
}

#[derive(Clone)]
pub struct Answer {
    pub text: Arc<[u8]>,
    /// As it was before cleaning. An output that equals this is right too.
    pub as_written: Arc<[u8]>,
    pub witness: Witness,
}

/// Who gave an answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Witness {
    File,
    Reference,
    MainRs,
}

/// Why the reference gave no answer.
#[derive(Clone, Debug, PartialEq)]
pub enum Skip {
    /// Not yet: the reference is asked just before the input is run.
    Unasked,
    NoReference,
    PastLimits,
    /// Other inputs of this size had used up its time.
    NoTime,
    Accident(Accident),
}

impl Skip {
    /// The same for skips of one kind. It speaks of all their inputs.
    pub fn cause(&self) -> &'static str {
        match self {
            Self::NoReference => {
                "the problem has no reference and no checker that works without one"
            }
            Self::PastLimits => "they are past the statement's limits",
            Self::Unasked | Self::NoTime | Self::Accident(Accident::TimedOut(_)) => {
                "the reference was too slow for them, or for others of their size"
            }
            Self::Accident(Accident::OutOfMemory) => "the reference ran out of memory on them",
            Self::Accident(_) => "on them the reference",
        }
    }

    pub fn crash(&self) -> Option<&Accident> {
        match self {
            Self::Accident(accident) if accident.is_crash() => Some(accident),
            _ => None,
        }
    }
}

impl Input {
    pub fn new(bytes: &[u8], origin: Origin) -> Self {
        Self { bytes: bytes.into(), origin, case_lengths: Vec::new() }
    }

    pub fn of_cases(drawn: Drawn, origin: Origin) -> Self {
        Self { case_lengths: drawn.case_lengths, ..Self::new(drawn.text.as_bytes(), origin) }
    }

    /// Its file, as the user would type that.
    pub fn file(&self) -> Option<String> {
        match &self.origin {
            Origin::File(pair) => Some(as_typed(&pair.input)),
            Origin::Failure(earlier) => Some(as_typed(&earlier.copy.input)),
            _ => None,
        }
    }

    pub fn has_failed_before(&self) -> bool {
        matches!(self.origin, Origin::Failure(_))
    }

    pub fn name(&self) -> String {
        self.file().unwrap_or("a generated input".into())
    }

    /// What the generator was given, if it drew this input.
    pub fn size(&self) -> Option<usize> {
        if let Origin::Drawn { size } = self.origin { Some(size) } else { None }
    }
}

impl Answer {
    /// Takes no notice of what editors add to a text, or of a missing final newline.
    pub fn new(written: &[u8], witness: Witness) -> Self {
        let text: Arc<[u8]> = cleaned(written).as_bytes().into();
        let as_written = if *text == *written { Arc::clone(&text) } else { written.into() };
        Self { text, as_written, witness }
    }

    pub fn is_exactly(&self, output: &[u8]) -> bool {
        *output == *self.text || *output == *self.as_written
    }

    pub fn is_file_copied_by(&self, output: &[u8]) -> bool {
        self.witness == Witness::File && self.is_exactly(output)
    }
}

impl Test {
    pub fn new(input: Input, answer: Result<Answer, Skip>) -> Self {
        Self { input, skip: answer.clone().err(), answer: answer.ok() }
    }

    pub fn unasked(input: Input) -> Self {
        Self::new(input, Err(Skip::Unasked))
    }

    pub fn is_answered_by(&self, witness: Witness) -> bool {
        self.answer.as_ref().is_some_and(|answer| answer.witness == witness)
    }
}
