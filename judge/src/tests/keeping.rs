//! What is written to the `failures` folder, and what is made of it later.

use super::fakes::*;
use crate::problem::Problem;
use crate::suite::{Amount, Pair};
use itertools::Itertools;
use std::fs::{self, File};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::SystemTime;
use tempfile::tempdir;

fn no_reference() -> FakeAuthor {
    FakeAuthor::new(Problem::new())
}

/// The slip that a reference and a program share.
fn always_zero(_: &str) -> String {
    "0\n".into()
}

/// Runs the `given` cases, or else the earlier failures.
fn judge(folder: &Path, author: &FakeAuthor, program: &FakeProgram, given: &[Pair]) -> Judged {
    let failures = failures_in(folder, 1);
    let mut judging = Judging { failures: Some(&failures), ..Judging::of(&[], author, program) };
    if !given.is_empty() {
        (judging.plan.given, judging.plan.replays) = (Some(given.into()), false);
    }
    judging.run()
}

/// The extension and the text of each input and answer.
fn saved_in(folder: &Path) -> String {
    let paths = folder.join("failures").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let texts = paths.filter(|path| path.extension().unwrap() != "from").map(|path| {
        let text = fs::read_to_string(&path).unwrap();
        format!("{}: {}", path.extension().unwrap().display(), text.trim())
    });
    texts.sorted().join(", ")
}

#[test]
fn no_reference_overrules_a_given_answer() {
    let scratch = tempdir().unwrap();
    let folder = scratch.path();
    let (slipping, wrong) = (
        FakeAuthor::new(Problem::new().stress(list, always_zero)),
        FakeProgram::new(|it| Act::Print(always_zero(it))),
    );
    let official = case_in(folder, "official", "2 3\n", Some("5\n"));
    judge(folder, &no_reference(), &wrong, &[official]).says(&["WA: ", "with its .ans"]);

    let both = ["the file      \"5\\n\"", "the reference \"0\\n\""];
    judge(folder, &slipping, &wrong, &[])
        .says(&["WA: ", "either may be wrong", "official.in"])
        .says(&both);
    judge(folder, &slipping, &right(), &[]).says(&["AC: "]).says(&both);
    let lone = case_in(folder, "lone", "2 3\n", None);
    judge(folder, &slipping, &right(), &[lone])
        .says(&["the reference is in doubt", "left as it was"]);
    assert_eq!(saved_in(folder), "ans: 5, in: 2 3");
}

#[test]
fn a_copy_follows_its_file() {
    let scratch = tempdir().unwrap();
    let (folder, author) = (scratch.path(), &no_reference());
    let wrong = &wrong_if(|_| true);
    judge(folder, author, &right(), &[case_in(folder, "a", "2 3\n", Some("6\n"))]).says(&["WA: "]);

    case_in(folder, "a", "2 3\n", Some("5\n"));
    judge(folder, author, &right(), &[]).says(&["AC: 1 of 1"]);
    judge(folder, author, wrong, &[]).says(&["WA: ", "!But"]);

    fs::remove_file(folder.join("a.in")).unwrap();
    judge(folder, author, wrong, &[]).says(&["WA: ", "a.in, which is gone", "Expected:\n    5"]);
    assert_eq!(saved_in(folder), "ans: 5, in: 2 3");

    case_in(folder, "a", "7\n", Some("7\n"));
    judge(folder, author, wrong, &[]).says(&["AC: 0 of 0"]);
    assert_eq!(saved_in(folder), "");
}

#[test]
fn a_given_case_is_kept_beside_the_smaller_input_that_is_shown() {
    let scratch = tempdir().unwrap();
    let (folder, wrong) = (scratch.path(), &wrong_if(|_| true));
    judge(folder, &sums(), wrong, &[case_in(folder, "a", "20 30\n", Some("50\n"))])
        .says(&["a smaller one"]);
    judge(folder, &no_reference(), wrong, &[]).says(&["WA: ", "Expected:\n    50"]);
}

#[test]
fn a_failure_from_an_older_generator_is_in_doubt_and_stays_so() {
    let scratch = tempdir().unwrap();
    let (author, wrong) = (sums(), wrong_if(|_| true));
    let judge = |version: u64, amount: Amount| {
        let failures = failures_in(scratch.path(), version);
        Judging { failures: Some(&failures), ..Judging::of(&[], &author, &wrong) }
            .amount(amount)
            .run()
    };
    judge(1, Amount::Few);
    judge(1, Amount::Asked(0)).says(&["WA: ", "!But"]);
    for _ in 0..2 {
        judge(2, Amount::Asked(0)).says(&["WA: ", "judge.rs has changed", "drop it with: rm "]);
    }
    judge(2, Amount::Few).says(&["WA: ", "!But"]);
}

#[test]
fn a_failure_with_no_note_is_run_in_doubt_and_left_as_it_is() {
    let scratch = tempdir().unwrap();
    let folder = scratch.path();
    case_in(&folder.join("failures"), "old", "2 3\n", Some("6\n"));
    judge(folder, &sums(), &right(), &[]).says(&["AC: 1 of 1", "!disagrees"]);
    judge(folder, &sums(), &wrong_if(|_| true), &[]).says(&["WA: ", "But", "Expected:\n    5"]);
    judge(folder, &no_reference(), &right(), &[]).says(&["WA: ", "But", "Expected:\n    6"]);
    let copy = failures_in(folder, 1).list().remove(0).copy;
    judge(folder, &no_reference(), &right(), &[copy]).says(&["left as it was"]);
    assert_eq!(saved_in(folder), "ans: 6, in: 2 3");
}

#[test]
fn a_copy_that_was_edited_is_never_dropped() {
    let scratch = tempdir().unwrap();
    let (folder, author) = (scratch.path(), &no_reference());
    judge(folder, author, &right(), &[case_in(folder, "a", "2 3\n", Some("6\n"))]);
    fs::write(&failures_in(folder, 1).list()[0].copy.input, "2 4\n").unwrap();
    judge(folder, author, &right(), &[]).says(&["AC: 1 of 1"]);
    assert_eq!(saved_in(folder), "ans: 6, in: 2 4");
}

#[test]
fn the_newest_twenty_are_tried() {
    let scratch = tempdir().unwrap();
    for age in 1..=25 {
        let pair = case_in(
            &scratch.path().join("failures"),
            &format!("{}", age * 7 % 26),
            &format!("{age}\n"),
            None,
        );
        let file = File::options().write(true).open(pair.input).unwrap();
        file.set_modified(SystemTime::now() - age * 60 * SECOND).unwrap();
    }
    let program = right();
    judge(scratch.path(), &sums(), &program, &[]).says(&["the newest 20"]);
    let ages = program.inputs().iter().map(|input| numbers(input)[0]).sorted().collect_vec();
    assert_eq!(ages, Vec::from_iter(1..=20));
}

#[test]
fn a_failure_with_no_trusted_answer_is_saved_alone() {
    let one = |_: &mut _, _| "1\n".to_string();
    let wavering = |_: &str| {
        static CALLS: AtomicUsize = AtomicUsize::new(2);
        CALLS.fetch_add(1, Relaxed).to_string()
    };
    for (problem, program, saved) in [
        (Problem::new().inputs(one), FakeProgram::new(|_| Act::Crash), "txt: 1"),
        (Problem::new().stress(one, wavering), right(), "txt: 1"),
        (Problem::new().inputs(one).checker(|_, _, _| Err("no".into())), right(), "in: 1"),
    ] {
        let (scratch, author) = (tempdir().unwrap(), FakeAuthor::new(problem));
        let failures = failures_in(scratch.path(), 1);
        Judging { failures: Some(&failures), ..Judging::generated(&author, &program) }.run();
        assert_eq!(saved_in(scratch.path()), saved);
    }
}
