//! Saved inputs and their answers.

use anyhow::{Context, Result, ensure};
use std::fs;
use std::path::{Path, PathBuf};

#[derive(Clone)]
pub struct Pair {
    /// Where the input is saved; `None` if it was generated.
    pub path: Option<PathBuf>,
    pub input: Vec<u8>,
    pub answer: Vec<u8>,
}

/// The pairs directly in `folder`, smallest first. There is at least one.
pub fn pairs_in(folder: &Path) -> Result<Vec<Pair>> {
    load(folder, false)
}

/// As `pairs_in`, with those in subfolders.
pub fn pairs_under(folder: &Path) -> Result<Vec<Pair>> {
    load(folder, true)
}

fn load(folder: &Path, with_subfolders: bool) -> Result<Vec<Pair>> {
    let mut pairs: Vec<Pair> = Vec::new();
    let mut folders: Vec<PathBuf> = vec![folder.into()];
    while let Some(folder) = folders.pop() {
        for entry in
            folder.read_dir().with_context(|| format!("cannot read {}", folder.display()))?
        {
            let path: PathBuf = entry?.path();
            if path.is_dir() {
                folders.extend(with_subfolders.then_some(path));
            } else if path.extension().is_some_and(|extension| extension == "in") {
                pairs.push(read_pair(path)?);
            }
        }
    }
    ensure!(!pairs.is_empty(), "no cases in {}: expected NAME.in with NAME.ans", folder.display());
    pairs.sort_by_key(|pair| (pair.input.len(), pair.path.clone()));
    Ok(pairs)
}

fn read_pair(path: PathBuf) -> Result<Pair> {
    let read =
        |path: &Path| fs::read(path).with_context(|| format!("cannot read {}", path.display()));
    let answer: PathBuf = (["ans", "out"].iter().map(|extension| path.with_extension(extension)))
        .find(|answer| answer.exists())
        .with_context(|| format!("{} has no .ans or .out beside it", path.display()))?;
    Ok(Pair { input: read(&path)?, answer: read(&answer)?, path: Some(path) })
}
