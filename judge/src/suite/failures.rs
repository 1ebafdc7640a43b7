//! Keeps an input that showed a fault, and finds it again.
//!
//! A saved failure is worth only what its source is worth today. So beside `NAME.in` and
//! `NAME.ans` there is a note, `NAME.from`, of where they came from.

use super::folder;
use super::pairing::{self, Pair, Pairing};
use super::test::{Origin, Witness};
use super::trust::Vetted;
use crate::files;
use crate::problem::Problem;
use crate::text::hash;
use crate::workspace::Package;
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::fs;
use std::path::{self, Path, PathBuf};

/// The folder of one problem's failures.
pub struct Failures {
    pub folder: PathBuf,
    /// A hash of today's `examples/judge.rs`.
    pub generator: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Source {
    /// The user's own files.
    File(Pair),
    /// The generator, with a hash of the `examples/judge.rs` that held it.
    Generator(u64),
    /// It has no note, or it has been edited since that was written.
    Unknown,
}

impl Source {
    pub fn has_users_answer(&self) -> bool {
        matches!(self, Self::File(Pair { answer: Some(_), .. }))
    }
}

#[derive(Serialize, Deserialize)]
struct Note {
    /// A hash of the saved input and answer.
    contents: u64,
    source: Source,
    shrunk_for: Option<u64>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Remembered {
    pub copy: Pair,
    pub source: Source,
    /// Its file is still there, or its generator is still the same.
    pub is_current: bool,
    /// A hash of the program and the failure for which no smaller input was found.
    pub shrunk_for: Option<u64>,
}

pub enum Kept {
    WithAnswer(PathBuf),
    Alone(PathBuf),
    /// It was there already, and its files have not been touched.
    AsBefore(PathBuf),
}

impl Failures {
    /// `root` holds a folder for each problem.
    pub fn of(package: &Package, root: &Path) -> Self {
        let generator = hash(fs::read(package.judge_rs()).ok());
        Self { folder: root.join(&package.name), generator }
    }

    /// Newest first. There are none if the folder cannot be read.
    pub fn list(&self) -> Vec<Remembered> {
        let files = folder::files_under(&self.folder).unwrap_or_default();
        let Pairing { mut pairs, left_out, .. } = pairing::by_extension(&files);
        let texts =
            left_out.into_iter().filter(|file| file.extension().is_some_and(|it| it == "txt"));
        pairs.extend(texts.map(|input| Pair { input, answer: None }));
        pairs.sort_by_cached_key(|pair| {
            Reverse(pair.input.metadata().and_then(|it| it.modified()).ok())
        });
        pairs.into_iter().filter_map(|copy| self.recall(copy).ok()?).collect()
    }

    /// The copy of a file follows that file: it takes a corrected answer, and it is dropped once
    /// the input has been replaced.
    fn recall(&self, copy: Pair) -> Result<Option<Remembered>> {
        let saved = Contents::of(&copy)?;
        let Note { source, shrunk_for, .. } = saved.note(&copy.input);
        let mut is_current = source == Source::Generator(self.generator);
        if let Source::File(original) = &source
            && let Ok(now) = Contents::of(original)
        {
            is_current = true;
            if now.input != saved.input {
                remove(&copy.input);
                return Ok(None);
            }
            if now.answer.is_some() && now.answer != saved.answer {
                now.write(&copy.input, source.clone(), None)?;
            }
        }
        Ok(Some(Remembered { copy, source, is_current, shrunk_for }))
    }

    pub fn keep(&self, test: &Vetted, problem: &Problem, shrunk_for: Option<u64>) -> Result<Kept> {
        let source = match &test.input.origin {
            // Saving it again would pass it off as new.
            Origin::Failure(earlier) if test.doubt_of_input.is_some() => {
                return Ok(Kept::AsBefore(earlier.copy.input.clone()));
            }
            // As under `--cases failures`. A copy is not a file of the user's.
            Origin::File(pair) if files::is_within(&pair.input, &self.folder) => {
                return Ok(Kept::AsBefore(pair.input.clone()));
            }
            Origin::Failure(Remembered { source: file @ Source::File(_), .. }) => file.clone(),
            Origin::File(Pair { input, answer }) => Source::File(Pair {
                input: path::absolute(input)?,
                answer: answer.as_ref().map(path::absolute).transpose()?,
            }),
            _ => Source::Generator(self.generator),
        };
        let answer = test.answer.as_ref().filter(|answer| match answer.witness {
            Witness::File => true,
            Witness::Reference => test.doubt_of_answer.is_none(),
            Witness::MainRs => false,
        });
        let contents = Contents {
            input: test.input.bytes.to_vec(),
            answer: answer.map(|answer| answer.as_written.to_vec()),
        };

        // The file is named after its contents, so that no other failure overwrites it.
        let mut path = self.folder.join(format!("{:08x}.in", hash(&contents.input) as u32));
        if !test.is_answered_by(Witness::File) && may_hold_users_answer(&path) {
            return Ok(Kept::AsBefore(path));
        }
        // With no trusted answer, it must not be mistaken for a case to copy into `testdata`.
        if answer.is_none() && !problem.needs_no_answer() {
            path.set_extension("txt");
        }
        remove(&path);
        contents.write(&path, source, shrunk_for)?;
        Ok(if answer.is_some() { Kept::WithAnswer(path) } else { Kept::Alone(path) })
    }
}

#[derive(Hash)]
struct Contents {
    input: Vec<u8>,
    answer: Option<Vec<u8>>,
}

impl Contents {
    fn of(pair: &Pair) -> Result<Self> {
        let answer = pair.answer.as_deref().map(files::read).transpose()?;
        Ok(Self { input: files::read(&pair.input)?, answer })
    }

    fn write(&self, path: &Path, source: Source, shrunk_for: Option<u64>) -> Result<()> {
        if let Some(answer) = &self.answer {
            files::write(&path.with_extension("ans"), answer)?;
        }
        files::write(path, &self.input)?;
        let note = Note { contents: hash(self), source, shrunk_for };
        files::write(&path.with_extension("from"), serde_json::to_string(&note)? + "\n")
    }

    /// The note beside `path`, if it was written for these very contents.
    fn note(&self, path: &Path) -> Note {
        let contents = hash(self);
        let text = fs::read(path.with_extension("from")).unwrap_or_default();
        match serde_json::from_slice::<Note>(&text) {
            Ok(note) if note.contents == contents => note,
            _ => Note { contents, source: Source::Unknown, shrunk_for: None },
        }
    }
}

/// Whether `input` is saved with an answer that the reference is not known to have given.
fn may_hold_users_answer(input: &Path) -> bool {
    let copy = Pair { input: input.into(), answer: Some(input.with_extension("ans")) };
    let Ok(saved) = Contents::of(&copy) else { return false };
    let source = saved.note(input).source;
    source == Source::Unknown || source.has_users_answer()
}

/// Removes all the files of one failure.
fn remove(input: &Path) {
    for extension in ["in", "ans", "txt", "from"] {
        let _ = fs::remove_file(input.with_extension(extension));
    }
}
