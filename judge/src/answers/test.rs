//! An input, with what is known of its answer.

use crate::author::Accident;
use crate::failures::{Basis, History, Remembered, Source};
use crate::inputs::{Input, Origin};
use crate::text::cleaned;
use std::sync::Arc;

#[derive(Clone)]
pub struct Test {
    pub input: Input,
    pub answer: Option<Answer>,
    /// Why no file and no reference gave an answer. `main.rs` may have given one since.
    pub skip: Option<Skip>,
    /// What is known of it, if an earlier run saved it.
    pub earlier: Option<Arc<Remembered>>,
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
    /// The reference as it was when this failure was saved. Today's gave no answer.
    EarlierRun,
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
            Self::Accident(Accident::Declined) => "the reference declined them",
            Self::Accident(Accident::OutOfMemory) => "the reference ran out of memory on them",
            Self::Accident(Accident::Panicked(_)) => "the reference panicked on them",
            Self::Accident(Accident::Failed(_)) => "the reference ended its process on them",
        }
    }

    pub fn crash(&self) -> Option<&Accident> {
        match self {
            Self::Accident(accident) if accident.is_crash() => Some(accident),
            _ => None,
        }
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
        Self { input, skip: answer.clone().err(), answer: answer.ok(), earlier: None }
    }

    pub fn unasked(input: Input) -> Self {
        Self::new(input, Err(Skip::Unasked))
    }

    /// Such an input may not be a valid one, so it is no evidence against anybody.
    pub fn is_stale(&self) -> bool {
        self.earlier.as_ref().is_some_and(|earlier| earlier.is_stale())
    }

    /// By this run, or by an earlier one that saved it.
    pub fn is_generated(&self) -> bool {
        match &self.earlier {
            Some(earlier) => matches!(earlier.source, Source::Generator(_)),
            None => self.input.file().is_none(),
        }
    }

    /// Whether it leaned or was shrunk, in this run or in the one that saved it.
    pub fn is_steered(&self) -> bool {
        match &self.earlier {
            Some(earlier) => self.is_generated() && earlier.history.basis != Basis::Plain,
            None => self.input.is_steered(),
        }
    }

    /// As it stands before this run has shrunk it.
    pub fn history(&self) -> History {
        let mut history = self.earlier.as_ref().map(|it| it.history.clone()).unwrap_or_default();
        if !self.is_steered() {
            history.basis = Basis::Plain;
        } else if let Origin::Drawn(draw) = self.input.origin {
            history.basis = Basis::Draw(draw);
        }
        history
    }

    pub fn is_answered_by(&self, witness: Witness) -> bool {
        self.answer.as_ref().is_some_and(|answer| answer.witness == witness)
    }
}
