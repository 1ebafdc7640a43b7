//! Keeps an input that showed a fault, and finds it again.

use super::folder;
use super::pairing::{self, Pair, Pairing};
use super::test::{Test, Witness};
use super::trust::DISPUTED_FILE;
use crate::files::{self, as_typed};
use crate::text::hash;
use anyhow::{Result, bail};
use std::cmp::Reverse;
use std::path::{Path, PathBuf};

/// So many are tried before the other inputs.
pub const MOST_TRIED_FIRST: usize = 20;

/// The inputs in `folder`, newest first. There are none if it cannot be read.
pub fn list(folder: &Path) -> Vec<Pair> {
    let files = folder::files_under(folder).unwrap_or_default();
    let Pairing { mut pairs, left_out, .. } = pairing::by_extension(&files);
    let texts = left_out.into_iter().filter(|file| file.extension().is_some_and(|it| it == "txt"));
    pairs.extend(texts.map(|input| Pair { input, answer: None }));
    pairs.sort_by_cached_key(|pair| {
        Reverse(pair.input.metadata().and_then(|it| it.modified()).ok())
    });
    pairs
}

pub struct Kept {
    /// Says where the input was saved, or why it was not.
    pub report: String,
    /// The input's file, if its answer is beside it.
    pub with_answer: Option<PathBuf>,
}

/// The test has been vetted. It `is_checked` if a right output can be told from a wrong one.
pub fn keep(folder: &Path, test: &Test, is_checked: bool) -> Kept {
    // The file is named after its contents, so that no other failure overwrites it.
    let mut path = folder.join(format!("{:08x}.in", hash(&test.input.bytes) as u32));
    let (report, has_answer) = match write(&mut path, test, is_checked) {
        Ok(true) => (format!("Saved as {}, with its .ans.", as_typed(&path)), true),
        Ok(false) => (format!("Saved as {}, with no answer.", as_typed(&path)), false),
        Err(error) => (format!("Not saved: {error:#}"), false),
    };
    Kept { report: format!("\n{report}"), with_answer: has_answer.then_some(path) }
}

/// Tells whether the answer was saved too. If nothing can check an output, `path` becomes a `.txt`.
fn write(path: &mut PathBuf, test: &Test, is_checked: bool) -> Result<bool> {
    let trusted =
        test.answer.as_ref().filter(|it| it.doubt.is_none() && it.witness != Witness::MainRs);
    let answer_path = path.with_extension("ans");
    match trusted {
        // The reference may not have checked a file's answer, so that never replaces another.
        Some(answer) if answer.witness == Witness::File && answer_path.exists() => {}
        Some(answer) => files::write(&answer_path, &answer.text)?,
        None if test
            .answer
            .as_ref()
            .is_some_and(|it| it.doubt.as_deref() == Some(DISPUTED_FILE)) =>
        {
            bail!("the answer file disagrees with the reference, and may be wrong.")
        }
        None if is_checked && test.answer.is_none() => {}
        None => _ = path.set_extension("txt"),
    }
    files::write(path, &test.input.bytes)?;
    Ok(trusted.is_some())
}
