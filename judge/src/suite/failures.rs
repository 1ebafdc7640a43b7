//! Keeps an input that showed a fault, so that it can be run again.

use super::test::{Expected, Test, Witness};
use crate::files;
use crate::text::hash;
use anyhow::Result;
use std::path::{Path, PathBuf};

pub enum Kept {
    WithAnswer(PathBuf),
    WithoutAnswer(PathBuf),
    /// Its answer file may be wrong, so nothing was written.
    Disputed,
}

/// The file is named after its contents, so that no other failure overwrites it.
pub fn keep(folder: &Path, test: &Test) -> Result<Kept> {
    let path = folder.join(format!("{:08x}.in", hash(&test.input.bytes) as u32));
    let write_alone = |path: PathBuf| {
        files::write(&path, &test.input.bytes)?;
        Ok(Kept::WithoutAnswer(path))
    };
    let answer = match &test.expected {
        Expected::Answer(answer) => answer,
        Expected::UpToChecker => return write_alone(path),
        // It is no case, since nothing can check an output for it.
        Expected::Unknown(_) => return write_alone(path.with_extension("txt")),
    };
    let answer_path = path.with_extension("ans");
    match answer.witness {
        Witness::DisputedFile => return Ok(Kept::Disputed),
        Witness::DisputedReference | Witness::MainRs(_) => {
            return write_alone(path.with_extension("txt"));
        }
        // The reference may not have checked a file's answer, so that never replaces another.
        Witness::File if answer_path.exists() => {}
        Witness::File | Witness::Reference => files::write(&answer_path, &answer.text)?,
    }
    files::write(&path, &test.input.bytes)?;
    Ok(Kept::WithAnswer(path))
}
