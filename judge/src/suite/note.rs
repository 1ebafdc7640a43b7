//! What the user should hear while the inputs are gathered.

use crate::author::Accident;
use crate::text::Difference;
use std::path::PathBuf;

pub enum Note {
    /// Files and folders that are in no case.
    LeftOut(Vec<PathBuf>),
    /// Files that could be paired in more than one way.
    Ambiguous(Vec<PathBuf>),
    /// Inputs with no answer file, which the reference did not answer either.
    Unanswered(Vec<PathBuf>),
    AnsweredByReference {
        count: usize,
    },
    Untidy(PathBuf),
    Disputed {
        input: PathBuf,
        difference: Difference,
    },
    ReferenceFailed {
        input: PathBuf,
        accident: Accident,
    },
    Uncapped {
        size: usize,
        most_mib: usize,
    },
    /// `--runs` asked for more distinct inputs than the generator makes.
    Exhausted {
        count: usize,
    },
}

pub type Tell<'a> = &'a dyn Fn(Note);
