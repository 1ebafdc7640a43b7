//! What earlier runs saved, and whether its source is unchanged.
//!
//! The folder may hold the only copy of a case. So an input or an answer there is written once, and
//! is never changed or deleted. Only a note is ever written again.

mod recall;
mod stored;

pub use recall::{Remembered, Standing};
pub use stored::{Basis, Contents, History, Source};

use crate::files;
use crate::inputs::Pair;
use crate::text::cleaned;
use crate::workspace::Package;
use anyhow::Result;
use std::fs;
use std::path::{Path, PathBuf};
use stored::{EXTENSIONS, generator_hash};

/// The folder of one problem's failures.
pub struct Failures {
    pub folder: PathBuf,
    /// Today's `examples/judge.rs`.
    pub judge_rs: Vec<u8>,
}

/// A failure to save.
pub struct Entry {
    pub contents: Contents,
    pub source: Source,
    /// Without one, it must not be mistaken for a case to copy into `testdata`.
    pub needs_answer: bool,
    pub history: History,
}

impl Failures {
    /// `root` holds a folder for each problem.
    pub fn of(package: &Package, root: &Path) -> Self {
        let judge_rs = fs::read(package.judge_rs()).unwrap_or_default();
        Self { folder: root.join(&package.name), judge_rs }
    }

    /// A hash of today's generator, whatever its line endings are.
    pub fn generator(&self) -> u64 {
        generator_hash(cleaned(&self.judge_rs).as_bytes())
    }

    /// Returns the files that now hold it. They are named after the input. If that name holds
    /// anything else, `-2` is added to it, or else `-3`, and so on.
    pub fn keep(&self, entry: Entry) -> Result<Pair> {
        let name = entry.contents.name();
        let mut copy = self.files_for(&entry, &name);
        let mut number: usize = 1;
        while !is_free(&copy) && !holds(&copy, &entry) {
            number += 1;
            copy = self.files_for(&entry, &format!("{name}-{number}"));
        }
        let Entry { contents, source, history, .. } = entry;
        if is_free(&copy) {
            // The input goes last, so that another run never finds it without its answer.
            if let (Some(path), Some(answer)) = (&copy.answer, &contents.answer) {
                files::write(path, answer)?;
            }
            files::write(&copy.input, &contents.input)?;
        }
        contents.write_note(&copy.input, source, history)?;
        Ok(copy)
    }

    fn files_for(&self, entry: &Entry, name: &str) -> Pair {
        let path = |extension: &str| self.folder.join(name).with_extension(extension);
        match entry.contents.answer {
            Some(_) => Pair { input: path("in"), answer: Some(path("ans")) },
            None if entry.needs_answer => Pair { input: path("txt"), answer: None },
            None => Pair { input: path("in"), answer: None },
        }
    }
}

fn is_free(copy: &Pair) -> bool {
    EXTENSIONS.iter().all(|it| copy.input.with_extension(it).symlink_metadata().is_err())
}

/// Whether `copy` is this very failure already, from the same file or from any generator.
fn holds(copy: &Pair, entry: &Entry) -> bool {
    if !Contents::read(copy).is_ok_and(|saved| saved == entry.contents) {
        return false;
    }
    match (&entry.contents.read_note(&copy.input).source, &entry.source) {
        (Source::Generator(_), Source::Generator(_)) => true,
        (saved, new) => saved == new,
    }
}
