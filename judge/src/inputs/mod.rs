//! Which inputs a run gets: files, generated ones and smaller ones.
//!
//! They follow from the files, the generator, the seed and their number. So nothing here can see an
//! answer being worked out, or how long anything takes.

pub mod folder;
mod generation;
pub mod pairing;
mod schedule;
mod smaller;

pub use generation::{Generation, thinned};
pub use pairing::Pair;
pub use schedule::Amount;
pub use smaller::{Candidates, smaller};

use crate::files::as_typed;
use crate::problem::generator::Drawn;
use crate::text::quoted;
use std::sync::Arc;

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
    /// From `Case::generate`.
    Aimed,
    Drawn {
        size: usize,
    },
    /// Made smaller from another input.
    Derived,
}

impl Input {
    pub fn new(bytes: &[u8], origin: Origin) -> Self {
        Self { bytes: bytes.into(), origin, case_lengths: Vec::new() }
    }

    fn of_cases(drawn: Drawn, origin: Origin) -> Self {
        Self { case_lengths: drawn.case_lengths, ..Self::new(drawn.text.as_bytes(), origin) }
    }

    /// Its file, as the user would type that.
    pub fn file(&self) -> Option<String> {
        if let Origin::File(pair) = &self.origin { Some(as_typed(&pair.input)) } else { None }
    }

    pub fn name(&self) -> String {
        self.file().unwrap_or("a generated input".into())
    }

    pub fn name_or_text(&self) -> String {
        self.file().unwrap_or_else(|| quoted(&self.bytes))
    }

    /// What the generator was given, if it drew this input.
    pub fn size(&self) -> Option<usize> {
        if let Origin::Drawn { size } = self.origin { Some(size) } else { None }
    }
}
