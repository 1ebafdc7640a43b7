//! An input, with what is known of its answer.

use crate::author::Accident;
use crate::problem::generator::Drawn;
use crate::text::cleaned;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Clone)]
pub struct Test {
    pub input: Input,
    pub expected: Expected,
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
    File(PathBuf),
    /// From `Case::generate`.
    Aimed,
    Drawn {
        size: usize,
    },
    /// Made smaller from another input.
    Derived,
}

#[derive(Clone)]
pub enum Expected {
    Answer(Answer),
    /// The problem's checker needs no answer.
    UpToChecker,
    /// Any output passes, so the input tests only for crashes, time and memory.
    Unknown(Skip),
}

#[derive(Clone)]
pub struct Answer {
    pub text: Arc<[u8]>,
    /// As it was before cleaning. An output that equals this is right too.
    as_written: Arc<[u8]>,
    pub witness: Witness,
}

/// Who says that an answer is right.
#[derive(Clone, Debug, PartialEq)]
pub enum Witness {
    File,
    /// A file that the reference disagrees with.
    DisputedFile,
    Reference,
    /// A reference that disagrees with some answer file.
    DisputedReference,
    /// It stands in for the reference, and is trusted less.
    MainRs(Skip),
}

/// Why the reference gave no answer.
#[derive(Clone, Debug, PartialEq)]
pub enum Skip {
    NoReference,
    /// It had used up its time, and was not asked.
    NoTime,
    Accident(Accident),
}

impl Skip {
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

    pub fn path(&self) -> Option<&Path> {
        if let Origin::File(path) = &self.origin { Some(path) } else { None }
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
}

impl Test {
    pub fn answer(&self) -> Option<&Answer> {
        if let Expected::Answer(answer) = &self.expected { Some(answer) } else { None }
    }

    /// Why the reference did not answer, whether or not `main.rs` then did.
    pub fn skip(&self) -> Option<&Skip> {
        match &self.expected {
            Expected::Unknown(skip) => Some(skip),
            Expected::Answer(Answer { witness: Witness::MainRs(skip), .. }) => Some(skip),
            _ => None,
        }
    }

    pub fn is_unchecked(&self) -> bool {
        matches!(self.expected, Expected::Unknown(_))
    }

    pub fn is_disputed(&self) -> bool {
        self.answer().is_some_and(|answer| answer.witness == Witness::DisputedFile)
    }
}
