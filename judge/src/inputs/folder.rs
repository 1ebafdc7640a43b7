//! Finds the cases in a folder.

use super::pairing::{self, Pair, Pairing, has_input_extension};
use crate::files::{as_typed, is_within};
use crate::remark::{Remark, Tell};
use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use std::path::{self, Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// The subfolders of `testdata/PROBLEM` whose cases no judge would send.
const SET_APART: [&str; 3] = [UNTIDY, CARGO_ONLY, "past-limits"];
pub const UNTIDY: &str = "untidy";
pub const CARGO_ONLY: &str = "cargo-only";
const ARCHIVES: [&str; 9] = ["7z", "bz2", "gz", "rar", "tar", "tgz", "xz", "zip", "zst"];

/// The `testdata` cases that `just judge` runs: all but those that are set apart.
pub fn own_cases(folder: &Path, tell: Tell) -> Result<Vec<Pair>> {
    complete(in_testdata(folder, &own_files(folder)?, tell)?)
}

/// Those of them that have an answer, whatever state the folder is in.
pub fn answered_cases(folder: &Path) -> Vec<Pair> {
    let files = own_files(folder).unwrap_or_default();
    let mut pairs = pairing::by_any_form(folder, &files).pairs;
    pairs.retain(|pair| pair.answer.is_some());
    pairs
}

fn own_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = files_under(folder)?;
    files.retain(|file| !SET_APART.iter().any(|name| file.starts_with(folder.join(name))));
    Ok(files)
}

/// Every `testdata` case in or below `folder`.
pub fn all_cases(folder: &Path, tell: Tell) -> Result<Vec<Pair>> {
    complete(in_testdata(folder, &files_under(folder)?, tell)?)
}

/// No file that may be a part of a case is passed over in silence.
pub fn in_testdata(folder: &Path, files: &[PathBuf], tell: Tell) -> Result<Vec<Pair>> {
    let Pairing { pairs, ambiguous, left_out } = pairing::by_any_form(folder, files);
    refuse_ambiguous(&ambiguous)?;
    ensure!(!pairs.is_empty(), no_cases(folder));
    for file in left_out.iter().filter(|file| pairing::may_be_data(file)) {
        let name = as_typed(file);
        tell(Remark::Note(format!("{name} is not run. A case is NAME.in with NAME.ans.")));
    }
    Ok(pairs)
}

/// In `testdata`, an input with no answer is a mistake.
fn complete(pairs: Vec<Pair>) -> Result<Vec<Pair>> {
    match pairs.iter().find(|pair| pair.answer.is_none()) {
        Some(lone) => bail!(no_answer(&lone.input)),
        None => Ok(pairs),
    }
}

pub fn no_answer(input: &Path) -> String {
    format!("{} has no .ans or .out beside it", input.display())
}

fn no_cases(folder: &Path) -> String {
    format!("no cases in {}: expected NAME.in with NAME.ans", folder.display())
}

fn refuse_ambiguous(files: &[PathBuf]) -> Result<()> {
    ensure!(
        files.is_empty(),
        "the pairing of {} is ambiguous; keep one input and one answer for each case",
        files.iter().map(|file| file.display()).join(", ")
    );
    Ok(())
}

/// The cases of `--cases`, which names a folder in any published form, or one input.
pub fn given_cases(path: &Path, tell: Tell) -> Result<Vec<Pair>> {
    if path.is_file() {
        refuse_archive(path)?;
        return Ok(vec![case_with(path)?]);
    }
    // Subfolders are entered, unless there is an `.in` file at the top.
    let (mut subfolders, mut files): (Vec<_>, Vec<_>) =
        list(path, 1)?.into_iter().partition(|it| it.is_dir());
    if !files.iter().any(|file| has_input_extension(file)) {
        subfolders.clear();
        files = files_under(path)?;
    }
    let Pairing { pairs, ambiguous, mut left_out } = with_answers_beside(path, &files)?;
    if pairs.is_empty() {
        refuse_ambiguous(&ambiguous)?;
        files.iter().try_for_each(|file| refuse_archive(file))?;
        bail!(no_cases(path));
    }
    let other_files = left_out.extract_if(.., |file| !pairing::may_be_data(file)).count();
    left_out.extend(subfolders);
    left_out.sort();
    leave_out(&left_out, "subfolders or as no part of a case", tell);
    if other_files > 0 {
        tell(Remark::Listing(format!("Left out, as files of other kinds: {other_files} in all.")));
    }
    leave_out(&ambiguous, "their pairing is ambiguous", tell);
    Ok(pairs)
}

/// The case that this file is a part of.
pub fn case_with(path: &Path) -> Result<Pair> {
    let folder = path::absolute(path)?.with_file_name("");
    let is_it = |file: &PathBuf| is_within(file, path);
    let mut pairs = with_answers_beside(&folder, &list(&folder, 1)?)?.pairs.into_iter();
    let pair = pairs.find(|pair| is_it(&pair.input) || pair.answer.as_ref().is_some_and(is_it));
    Ok(pair.unwrap_or(Pair { input: path.into(), answer: None }))
}

pub fn leave_out(paths: &[PathBuf], reason: &str, tell: Tell) {
    if !paths.is_empty() {
        let names = paths.iter().map(|path| as_typed(path)).join(", ");
        tell(Remark::Listing(format!("Left out, as {reason}: {names}.")));
    }
}

/// Pairs `files` with each other or, if `folder` is such as `set/in`, with those of `set/out`.
fn with_answers_beside(folder: &Path, files: &[PathBuf]) -> Result<Pairing> {
    let inputs = folder.canonicalize()?;
    let root = inputs.parent().unwrap_or(&inputs);
    let siblings = list(root, 1).unwrap_or_default();
    let Some(answers) =
        siblings.iter().find(|it| it.is_dir() && pairing::holds_answers_of(it, &inputs))
    else {
        return Ok(pairing::by_any_form(folder, files));
    };
    let mut pairing =
        pairing::by_any_form(root, &[files_under(&inputs)?, files_under(answers)?].concat());
    pairing.left_out.retain(|file| file.starts_with(&inputs));
    Ok(pairing)
}

fn refuse_archive(file: &Path) -> Result<()> {
    let extension = file.extension().unwrap_or_default();
    let is_archive = ARCHIVES.iter().any(|it| extension.eq_ignore_ascii_case(it));
    ensure!(!is_archive, "{} is an archive; unpack it, and give the folder", file.display());
    Ok(())
}

pub fn files_under(folder: &Path) -> Result<Vec<PathBuf>> {
    Ok(list(folder, usize::MAX)?.into_iter().filter(|path| !path.is_dir()).collect())
}

/// All that is not hidden, in order of name.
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
