//! Keeps an input that showed a fault, and finds it again.

use super::folder;
use super::pairing::{self, Pair, Pairing};
use super::test::{Answer, Test, Witness};
use super::trust::DISPUTED_FILE;
use crate::files::{self, as_typed};
use crate::problem::Problem;
use crate::text::hash;
use anyhow::bail;
use std::cmp::Reverse;
use std::path::Path;

/// A run starts with at most this many earlier failures.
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

/// Saves a vetted test, and returns the line that says where. If the answer is saved too,
/// `about` is given the input's path, and its text ends that line.
pub fn keep(
    folder: &Path,
    test: &Test,
    problem: &Problem,
    about: impl Fn(&Path) -> String,
) -> String {
    let save = || {
        // The file is named after its contents, so that no other failure overwrites it.
        let mut path = folder.join(format!("{:08x}.in", hash(&test.input.bytes) as u32));
        let mut rest = "with no answer.".to_string();
        match &test.answer {
            Some(Answer {
                doubt: None, witness: Witness::File | Witness::Reference, text, ..
            }) => {
                files::write(&path.with_extension("ans"), text)?;
                rest = format!("with its .ans.{}", about(&path));
            }
            Some(Answer { doubt: Some(doubt), .. }) if doubt == DISPUTED_FILE => {
                bail!("the answer file disagrees with the reference, and may be wrong.")
            }
            None if problem.needs_no_answer() => {}
            // With no trusted answer, it must not be mistaken for a case to copy into `testdata`.
            _ => _ = path.set_extension("txt"),
        }
        files::write(&path, &test.input.bytes)?;
        Ok(format!("\nSaved as {}, {rest}", as_typed(&path)))
    };
    save().unwrap_or_else(|error| format!("\nNot saved: {error:#}"))
}
