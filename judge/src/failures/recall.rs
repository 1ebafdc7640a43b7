//! Reads the saved failures. Each is worth only what its source is worth today.

use super::Failures;
use super::stored::{Contents, History, Note, Source, generator_hash, note_of};
use crate::inputs::pairing::{self, Pairing};
use crate::inputs::{Pair, folder};
use crate::text::{cleaned, hash};
use anyhow::Result;
use itertools::{Itertools, chain};
use std::path::PathBuf;

#[derive(Clone, Debug, PartialEq)]
pub struct Remembered {
    pub copy: Pair,
    pub source: Source,
    pub standing: Standing,
    pub history: History,
    /// Deleting these drops the input, however many times it has been saved.
    pub all_files: Vec<PathBuf>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Standing {
    Unchanged,
    /// The user's file still has this input, and this is now its answer file.
    NewAnswer(PathBuf),
    /// Its source is replaced, gone, edited or unknown.
    Stale,
}

impl Remembered {
    pub fn is_stale(&self) -> bool {
        self.standing == Standing::Stale
    }

    /// The file with the answer that the user gave, if they gave one.
    pub fn users_answer(&self) -> Option<PathBuf> {
        match (&self.standing, &self.source) {
            (Standing::NewAnswer(path), _) => Some(path.clone()),
            (_, Source::File(Pair { answer: Some(_), .. })) => self.copy.answer.clone(),
            _ => None,
        }
    }
}

impl Failures {
    /// The stale ones come last.
    pub fn list(&self) -> Result<Vec<Remembered>> {
        if !self.folder.is_dir() {
            return Ok(Vec::new());
        }
        let files = folder::files_under(&self.folder)?;
        let Pairing { pairs, left_out, .. } = pairing::by_extension(&files);
        let texts = left_out.into_iter().filter(|it| it.extension().is_some_and(|it| it == "txt"));
        let copies = chain(pairs, texts.map(|input| Pair { input, answer: None }));

        let mut by_input = Vec::new();
        for copy in copies {
            let saved = Contents::read(&copy)?;
            let Note { source, history, .. } = saved.read_note(&copy.input);
            let standing = self.standing(&saved, &source);
            let failure = Remembered { copy, source, standing, history, all_files: Vec::new() };
            by_input.push((hash(&saved.input), failure));
        }
        let groups = by_input.into_iter().into_group_map().into_values();
        let mut failures = groups.flat_map(with_all_files).collect_vec();
        failures.sort_by_key(|failure| (failure.is_stale(), failure.copy.input.clone()));
        Ok(failures)
    }

    fn standing(&self, saved: &Contents, source: &Source) -> Standing {
        match source {
            Source::File(original) => standing_of_copy(saved, original).unwrap_or(Standing::Stale),
            // Format version 2 hashed the file with whatever line endings it had.
            Source::Generator(then)
                if [self.generator(), generator_hash(&self.judge_rs)].contains(then) =>
            {
                Standing::Unchanged
            }
            _ => Standing::Stale,
        }
    }
}

/// It fails if the original cannot be read any more.
fn standing_of_copy(saved: &Contents, original: &Pair) -> Result<Standing> {
    let had_answer = original.answer.is_some();
    let has_it_still = original.answer.as_ref().is_some_and(|answer| answer.exists());
    let today = if has_it_still { original.clone() } else { folder::case_with(&original.input)? };
    let now = Contents::read(&today)?;
    if cleaned(&now.input) != cleaned(&saved.input) {
        return Ok(Standing::Stale);
    }
    let answer_in = |contents: &Contents| contents.answer.as_deref().map(cleaned);
    Ok(match today.answer {
        Some(_) if had_answer && answer_in(&now) == answer_in(saved) => Standing::Unchanged,
        Some(path) => Standing::NewAnswer(path),
        None if had_answer => Standing::Stale,
        None => Standing::Unchanged,
    })
}

/// `failures` all have one input.
fn with_all_files(mut failures: Vec<Remembered>) -> Vec<Remembered> {
    let mut all_files = Vec::new();
    for Remembered { copy, .. } in &failures {
        all_files.push(copy.input.clone());
        all_files.extend(copy.answer.clone());
        all_files.extend(Some(note_of(&copy.input)).filter(|note| note.exists()));
    }
    for failure in &mut failures {
        failure.all_files = all_files.clone();
    }
    failures
}
