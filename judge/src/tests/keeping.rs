//! What is written to the `failures` folder.

use super::fakes::{list, saved, unanswered};
use crate::problem::Problem;
use crate::suite::failures::keep;
use crate::suite::{Answer, Test, Witness};
use itertools::Itertools;
use std::fs;

fn answered(text: &str, witness: Witness) -> Test {
    Test::new(saved("input", "").input, Ok(Answer::new(text.as_bytes(), witness)))
}

fn doubted(witness: Witness, doubt: &str) -> Test {
    let mut test = answered("1", witness);
    test.answer.as_mut().unwrap().doubt = Some(doubt.into());
    test
}

/// The extension and the text of each file, after each of `tests` is kept.
fn files_after(tests: &[&Test], problem: Problem) -> String {
    let folder = tempfile::tempdir().unwrap();
    for test in tests {
        keep(folder.path(), test, &problem, |_| String::new());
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
fn a_trusted_answer_replaces_an_older_one() {
    let (first, second) = (&answered("1", Witness::Reference), &answered("2", Witness::File));
    assert_eq!(files_after(&[first, second], Problem::new()), "ans: 2, in: input");
    assert_eq!(files_after(&[second, first], Problem::new()), "ans: 1, in: input");
}

#[test]
fn a_doubtful_answer_is_never_saved() {
    assert_eq!(files_after(&[&answered("1", Witness::MainRs)], Problem::new()), "txt: input");
    assert_eq!(
        files_after(&[&doubted(Witness::Reference, "it slipped.")], Problem::new()),
        "txt: input"
    );
    assert_eq!(
        files_after(&[&doubted(Witness::File, "it is rejected.")], Problem::new()),
        "txt: input"
    );
    assert_eq!(
        files_after(&[&doubted(Witness::File, "the answer file is in doubt.")], Problem::new()),
        ""
    );
}

#[test]
fn a_failure_with_no_answer_is_saved_alone() {
    assert_eq!(files_after(&[&unanswered("input")], Problem::new()), "txt: input");
    assert_eq!(
        files_after(&[&unanswered("input")], Problem::new().inputs(list).checker(|_, _, _| Ok(()))),
        "in: input"
    );
}
