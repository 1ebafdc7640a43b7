//! Which inputs a run gets: files and generated ones.
//!
//! They follow from the files, the generator, the seed and their number. So nothing here can see an
//! answer being worked out, or how long a program takes. A steered draw that hangs gives no input.

pub mod folder;
mod generation;
pub mod pairing;
mod schedule;

pub use crate::problem::generator::Draw;
pub use generation::{Generation, thinned};
pub use pairing::Pair;
pub use schedule::{Amount, ENLARGEMENTS, Stage};

use crate::files::as_typed;
use crate::text::quoted;
use std::sync::Arc;

const LONG_BYTES: usize = 2000;

#[derive(Clone)]
pub struct Input {
    pub bytes: Arc<[u8]>,
    pub origin: Origin,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    File(Pair),
    /// From `Case::generate`.
    Aimed,
    Drawn(Draw),
    /// Made smaller from another input.
    Derived,
}

impl Input {
    pub fn new(bytes: &[u8], origin: Origin) -> Self {
        Self { bytes: bytes.into(), origin }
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

    /// Whether it leaned or was shrunk. Any other input is plain: it is a file, or chance made it.
    pub fn is_steered(&self) -> bool {
        match self.origin {
            Origin::Drawn(draw) => draw.is_steered(),
            Origin::Derived => true,
            Origin::File(_) | Origin::Aimed => false,
        }
    }

    /// Whether it is too long for anyone to read.
    pub fn is_long(&self) -> bool {
        self.bytes.len() > LONG_BYTES
    }

    /// What the generator was given, if it drew this input.
    pub fn size(&self) -> Option<usize> {
        if let Origin::Drawn(draw) = self.origin { Some(draw.size) } else { None }
    }
}
