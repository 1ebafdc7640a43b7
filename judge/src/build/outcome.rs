//! What can come of building a source.

use crate::rules::languages::Language;
use crate::rules::sites::{Dialect, Header, Site};
use crate::stop::Stoppable;
use std::path::PathBuf;

/// The inner error is the user's, and a verdict. The outer one means that judging cannot go on.
pub type Attempt<T> = Stoppable<Result<T, Refusal>>;

/// The reason for a `CE`.
pub enum Refusal {
    /// The compiler's words.
    Errors(String),
    Utf16(PathBuf),
    NoMainMethod,
    NoCrates {
        site: &'static Site,
        errors: String,
    },
    Language {
        site: &'static Site,
        language: &'static Language,
    },
    TooLarge {
        site: &'static Site,
        bytes: usize,
        most_bytes: usize,
    },
    Optimises {
        site: &'static Site,
        code: String,
    },
    ClassName {
        site: &'static Site,
        required: &'static str,
    },
}

/// Something to tell the user of a source that was built.
pub enum Remark {
    OtherDialect { refused: &'static Dialect, used: &'static Dialect },
    OtherLanguage(&'static Language),
    UsesCrates,
    NeedsAnotherFile { site: &'static Site, complaint: String },
    NoHeader { site: &'static Site, header: &'static Header },
}
