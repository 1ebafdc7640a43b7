//! Inputs with their answers, and the folders that people keep them in.

use super::package::{as_typed, read_file};
use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

#[derive(Clone)]
pub struct Pair {
    pub input: Vec<u8>,
    pub answer: Vec<u8>,
    pub origin: Origin,
}

/// Where an answer comes from.
#[derive(Clone, PartialEq)]
pub enum Origin {
    Saved {
        input: PathBuf,
        answer_bytes: Vec<u8>,
        is_disputed: bool,
    },
    Reference,
    /// The input is too large for the reference.
    MainRs,
    /// Nothing trusted could answer, so the input tests speed alone.
    Nowhere,
}

impl Pair {
    pub fn generated(input: String, answer: String) -> Self {
        Self { input: input.into(), answer: answer.into(), origin: Origin::Reference }
    }

    pub fn path(&self) -> Option<&Path> {
        if let Origin::Saved { input, .. } = &self.origin { Some(input) } else { None }
    }

    pub fn name(&self) -> String {
        self.path().map_or("a generated input".into(), as_typed)
    }

    /// Whether these are the answer's bytes, as they were saved or as they are meant.
    pub fn is_answer(&self, output: &[u8]) -> bool {
        output == self.answer
            || matches!(&self.origin, Origin::Saved { answer_bytes, .. } if output == answer_bytes)
    }

    /// Whether it is a saved answer that the reference disagrees with.
    pub fn is_disputed(&self) -> bool {
        matches!(self.origin, Origin::Saved { is_disputed: true, .. })
    }
}

/// The text without what editors add: UTF-16, a byte-order mark, CRLF, Ctrl-Z, a missing newline.
pub fn cleaned(bytes: &[u8]) -> String {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    let text = text.trim_end_matches('\x1a').replace("\r\n", "\n").replace('\r', "\n");
    if text.is_empty() || text.ends_with('\n') { text } else { text + "\n" }
}

pub struct Folder {
    /// Smallest first. There is at least one.
    pub pairs: Vec<Pair>,
    /// Files and folders that are not hidden, and are in no pair.
    pub left_out: Vec<PathBuf>,
}

/// The pairs directly in `folder` or, if it has none, all those below it.
pub fn pairs_in(folder: &Path) -> Result<Folder> {
    let own = list(folder, 1)?;
    match own.iter().any(|path| is_input(path)) {
        true => load(folder, own),
        false => pairs_under(folder),
    }
}

pub fn pairs_under(folder: &Path) -> Result<Folder> {
    load(folder, list(folder, usize::MAX)?.into_iter().filter(|path| !path.is_dir()).collect())
}

fn list(folder: &Path, depth: usize) -> Result<Vec<PathBuf>> {
    let is_visible =
        |path: &Path| !path.file_name().unwrap_or_default().as_encoded_bytes().starts_with(b".");
    let walk = WalkDir::new(folder).min_depth(1).max_depth(depth).follow_links(depth > 1);
    let entries = walk.sort_by_file_name().into_iter().filter_entry(|it| is_visible(it.path()));
    // An editor's lock is a hidden link to nothing.
    let matters =
        |error: &walkdir::Error| error.depth() == 0 || error.path().is_none_or(is_visible);
    let paths = entries
        .filter(|entry| entry.as_ref().err().is_none_or(matters))
        .map_ok(DirEntry::into_path);
    paths.try_collect().with_context(|| format!("cannot read {}", folder.display()))
}

fn is_input(path: &Path) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case("in")) && !path.is_dir()
}

fn load(folder: &Path, paths: Vec<PathBuf>) -> Result<Folder> {
    let (mut pairs, mut used) = (Vec::new(), HashSet::new());
    let listed: HashSet<&PathBuf> = paths.iter().collect();
    for path in paths.iter().filter(|path| is_input(path)) {
        let spellings =
            ["ans", "ANS", "Ans", "out", "OUT", "Out"].map(|it| path.with_extension(it));
        let answer_path = (spellings.into_iter().find(|answer| listed.contains(answer)))
            .with_context(|| format!("{} has no .ans or .out beside it", path.display()))?;
        let answer_bytes = read_file(&answer_path)?;
        let answer = cleaned(&answer_bytes).into();
        let origin = Origin::Saved { input: path.clone(), answer_bytes, is_disputed: false };
        pairs.push(Pair { input: read_file(path)?, answer, origin });
        used.extend([path.clone(), answer_path]);
    }
    ensure!(!pairs.is_empty(), "no cases in {}: expected NAME.in with NAME.ans", folder.display());
    pairs.sort_by_key(|pair| pair.input.len());
    Ok(Folder { pairs, left_out: paths.into_iter().filter(|path| !used.contains(path)).collect() })
}
