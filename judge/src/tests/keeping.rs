//! What is written to the `failures` folder.

use super::fakes::saved;
use crate::suite::failures::{Kept, keep};
use crate::suite::test::{Answer, Expected, Skip, Test, Witness};
use itertools::Itertools;
use std::fs;

fn answered(text: &str, witness: Witness) -> Expected {
    Expected::Answer(Answer::new(text.as_bytes(), witness))
}

/// The extension and the text of each file, after one input is kept with each of `expectations`.
fn files_after(expectations: Vec<Expected>) -> String {
    let folder = tempfile::tempdir().unwrap();
    for expected in expectations {
        let kept = keep(folder.path(), &Test { expected, ..saved("input", "") }).unwrap();
        if let Kept::WithAnswer(path) | Kept::WithoutAnswer(path) = kept {
            assert_eq!(fs::read(path).unwrap(), b"input");
        }
    }
    let paths = folder.path().read_dir().unwrap().map(|entry| entry.unwrap().path()).sorted();
    let describe = |path: std::path::PathBuf| {
        format!(
            "{}: {}",
            path.extension().unwrap().display(),
            fs::read_to_string(&path).unwrap().trim()
        )
    };
    paths.map(describe).join(", ")
}

#[test]
fn only_the_reference_replaces_a_saved_answer() {
    let (first, second) = (answered("1", Witness::Reference), answered("2", Witness::File));
    assert_eq!(files_after(vec![first.clone(), second.clone()]), "ans: 1, in: input");
    assert_eq!(files_after(vec![second.clone(), first]), "ans: 1, in: input");
    assert_eq!(files_after(vec![second]), "ans: 2, in: input");
}

#[test]
fn a_doubtful_answer_is_never_saved() {
    assert_eq!(files_after(vec![answered("1", Witness::MainRs(Skip::NoTime))]), "txt: input");
    assert_eq!(files_after(vec![answered("1", Witness::DisputedReference)]), "txt: input");
    assert_eq!(files_after(vec![answered("1", Witness::DisputedFile)]), "");
}

#[test]
fn a_failure_with_no_answer_is_saved_alone() {
    assert_eq!(files_after(vec![Expected::Unknown(Skip::NoTime)]), "txt: input");
    assert_eq!(files_after(vec![Expected::UpToChecker]), "in: input");
}
