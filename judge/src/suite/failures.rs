//! Keeps an input that showed a fault, so that it can be run again.

use super::test::{Test, Witness};
use crate::files::{self, as_typed};
use crate::text::hash;
use anyhow::{Result, bail};
use std::path::{Path, PathBuf};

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
        None if test.is_answered_by(Witness::File) => {
            bail!("the answer file disagrees with the reference, and may be wrong.")
        }
        None if is_checked && test.answer.is_none() => {}
        None => _ = path.set_extension("txt"),
    }
    files::write(path, &test.input.bytes)?;
    Ok(trusted.is_some())
}
