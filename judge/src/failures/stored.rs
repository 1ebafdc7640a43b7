//! The files of one failure. Earlier releases wrote them too, so their form cannot change.
//!
//! The input is `NAME.in`, or `NAME.txt` if it lacks an answer that it needs. The answer is
//! `NAME.ans`. The note, `NAME.from`, says where they came from.

use crate::files;
use crate::inputs::{Draw, Input, Origin, Pair};
use crate::text::hash;
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::fs;
use std::path::{Path, PathBuf};

pub const EXTENSIONS: [&str; 4] = ["in", "txt", "ans", "from"];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Source {
    /// The user's own files.
    File(Pair),
    /// The generator, with a hash of the `examples/judge.rs` that held it.
    Generator(u64),
    /// It has no note, or it has been edited since that was written.
    #[default]
    Unknown,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Note {
    /// A hash of the saved input and answer.
    contents: u64,
    pub source: Source,
    #[serde(flatten)]
    pub history: History,
}

/// How a failure came to be as it is. Format version 2 had only the last field.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct History {
    pub basis: Basis,
    /// The shape of its draws, in words.
    pub shape: Vec<String>,
    /// A hash of the program and the failure for which no smaller input was found.
    pub shrunk_for: Option<u64>,
}

/// What an input rests on. If it was steered, it counts in full only while a plain basis fails too.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Basis {
    /// Nothing, as it is plain itself.
    Plain,
    /// It is this draw, or was shrunk from it.
    Draw(Draw),
    File(Pair),
    #[default]
    Unknown,
}

impl Basis {
    /// For what is shrunk from `input`, which has this basis.
    pub fn resting_on(&self, input: &Input) -> Self {
        match (self, &input.origin) {
            (Self::Plain, Origin::Drawn(draw)) => Self::Draw(*draw),
            (Self::Plain, Origin::File(pair)) => Self::File(pair.clone()),
            _ => self.clone(),
        }
    }
}

#[derive(PartialEq)]
pub struct Contents {
    pub input: Vec<u8>,
    pub answer: Option<Vec<u8>>,
}

impl Contents {
    pub fn read(pair: &Pair) -> Result<Self> {
        let answer = pair.answer.as_deref().map(files::read).transpose()?;
        Ok(Self { input: files::read(&pair.input)?, answer })
    }

    pub fn name(&self) -> String {
        format!("{:08x}", hash(&with_length(&self.input)) as u32)
    }

    /// The note beside `input`, if it was written for these very contents.
    pub fn read_note(&self, input: &Path) -> Note {
        let text = fs::read(note_of(input)).unwrap_or_default();
        match serde_json::from_slice::<Note>(&text) {
            Ok(note) if note.contents == self.hash() => note,
            _ => Note::default(),
        }
    }

    pub fn write_note(&self, input: &Path, source: Source, history: History) -> Result<()> {
        let note = Note { contents: self.hash(), source, history };
        files::write(&note_of(input), serde_json::to_string(&note)? + "\n")
    }

    fn hash(&self) -> u64 {
        hash(&[with_length(&self.input), optional(self.answer.as_deref())].concat())
    }
}

pub fn note_of(input: &Path) -> PathBuf {
    input.with_extension("from")
}

pub fn generator_hash(judge_rs: &[u8]) -> u64 {
    hash(&optional(Some(judge_rs)))
}

fn with_length(bytes: &[u8]) -> Vec<u8> {
    [&(bytes.len() as u64).to_le_bytes(), bytes].concat()
}

fn optional(bytes: Option<&[u8]>) -> Vec<u8> {
    let is_there = u64::from(bytes.is_some()).to_le_bytes();
    [is_there.into(), bytes.map(with_length).unwrap_or_default()].concat()
}
