//! What is written to the `failures` folder, and what is made of it later.

use super::fakes::*;
use crate::failures::{Basis, Contents, Failures, Source, Standing};
use crate::inputs::{Amount, Pair};
use crate::problem::Problem;
use itertools::Itertools;
use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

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
        .says(&["the reference is in doubt", "-2.txt, with no answer"]);
    assert_eq!(saved_in(folder), "ans: 5, in: 2 3, txt: 2 3");
}

#[test]
fn a_copy_is_worth_what_its_file_is_today_and_is_never_touched() {
    let scratch = tempdir().unwrap();
    let (folder, author, wrong) = (scratch.path(), &no_reference(), &wrong_if(|_| true));
    judge(folder, author, wrong, &[case_in(folder, "a", "2 3\n", Some("5\n"))]);
    for (input, answer, says) in [
        ("7\n", "7\n", ["WA: wrong answer. But", "a.in, which has changed or is gone"]),
        ("2 3\r\n", "5\r\n", ["WA: wrong answer.\n", "!changed"]),
        ("2 3\n", "-1\n", ["AC: 1 of 1", "the answer has changed"]),
        ("2 3\n", "5\n", ["WA: wrong answer.\n", "!changed"]),
    ] {
        case_in(folder, "a", input, Some(answer));
        judge(folder, author, wrong, &[]).says(&says);
        assert_eq!(saved_in(folder), "ans: 5, in: 2 3");
    }
    fs::remove_file(folder.join("a.ans")).unwrap();
    let in_doubt = ["WA: wrong answer. But", "Expected:\n    5", "left as it was"];
    judge(folder, author, wrong, &[]).says(&in_doubt);
}

#[test]
fn a_failure_on_a_corrected_answer_is_saved_beside_the_old_copy() {
    let scratch = tempdir().unwrap();
    let (folder, author, wrong) = (scratch.path(), &no_reference(), &wrong_if(|_| true));
    judge(folder, author, wrong, &[case_in(folder, "a", "2 3\n", Some("6\n"))]);
    case_in(folder, "a", "2 3\n", Some("5\n"));
    judge(folder, author, wrong, &[]).says(&["Expected:\n    5", "-2.in, with its .ans"]);
    judge(folder, author, wrong, &[]).says(&["first: 1 in", "-2.in, with its .ans", "!changed"]);
    assert_eq!(saved_in(folder), "ans: 5, ans: 6, in: 2 3, in: 2 3");
}

#[test]
fn the_copy_of_a_case_that_every_run_takes_is_not_used() {
    let scratch = tempdir().unwrap();
    let (author, failures) = (no_reference(), failures_in(scratch.path(), 1));
    let program = wrong_if(|list| list == [1]);
    for (sample, says) in [("1\n", "WA: "), ("2\n", "AC: 1 of 1")] {
        let mut judging =
            Judging { failures: Some(&failures), ..Judging::of(&[], &author, &program) };
        judging.plan.own = vec![case_in(scratch.path(), "sample", sample, Some(sample))];
        judging.run().says(&[says]);
    }
    assert_eq!(saved_in(scratch.path()), "ans: 1, in: 1");
}

#[test]
fn a_mistyped_answer_that_is_gone_is_no_evidence_against_the_reference() {
    let scratch = tempdir().unwrap();
    let (folder, author, wrong) = (scratch.path(), sums(), wrong_if(|list| list.len() == 4));
    judge(folder, &author, &right(), &[case_in(folder, "a", "2 3\n", Some("6\n"))]);
    fs::remove_file(folder.join("a.in")).unwrap();
    let failures = failures_in(folder, 1);
    Judging { failures: Some(&failures), ..Judging::generated(&author, &wrong) }.run().says(&[
        "WA: wrong answer.\n",
        ".in (WA, in doubt). For the first of these, this earlier failure",
        "!disagrees",
    ]);
}

#[test]
fn an_answer_file_that_is_added_later_counts() {
    let scratch = tempdir().unwrap();
    let (folder, slipping) = (
        scratch.path(),
        FakeAuthor::new(Problem::new().stress(|_, _| "2 3\n".into(), always_zero)),
    );
    judge(folder, &slipping, &right(), &[case_in(folder, "a", "2 3\n", None)]).says(&["WA: "]);
    judge(folder, &slipping, &right(), &[]).says(&["WA: ", "!But"]);
    case_in(folder, "a", "2 3\n", Some("5\n"));
    judge(folder, &slipping, &right(), &[]).says(&["AC: 1 of 1", "disagrees with the reference"]);
}

#[test]
fn a_failure_whose_copy_was_edited_is_saved_again() {
    let scratch = tempdir().unwrap();
    let (author, failures) = (sums(), failures_in(scratch.path(), 1));
    let wrong = wrong_if(|list| list == [1]);
    let find =
        || Judging { failures: Some(&failures), ..Judging::generated(&author, &wrong) }.run();
    find();
    fs::write(&failures.list().unwrap()[0].copy.input, "2\n").unwrap();
    assert_eq!(failures.list().unwrap()[0].source, Source::Unknown);
    find().says(&["-2.in, with its .ans"]);
    judge(scratch.path(), &author, &wrong, &[]).says(&["WA: wrong answer.\n", "with its .ans"]);
    assert_eq!(saved_in(scratch.path()), "ans: 1, ans: 1, in: 1, in: 2");
}

#[test]
fn an_untidy_output_hides_no_failure_that_is_in_doubt() {
    let scratch = tempdir().unwrap();
    let (folder, author) = (scratch.path(), sums());
    let program = FakeProgram::new(|input| print(if input == "2 3\n" { "0 " } else { "1 " }));
    let failures = failures_in(folder, 1);
    case_in(&failures.folder, "old", "2 3\n", None);
    let mut judging = Judging { failures: Some(&failures), ..Judging::of(&[], &author, &program) };
    judging.plan.own = vec![case_in(folder, "sample", "1\n", Some("1\n"))];
    judging.run().says(&["So far, only whitespace", "\nWA: wrong answer. But", "!PE"]);
}

#[test]
fn a_failure_is_shrunk_once_there_is_a_generator() {
    let scratch = tempdir().unwrap();
    let (folder, wrong) = (scratch.path(), &wrong_if(|_| true));
    judge(folder, &no_reference(), wrong, &[case_in(folder, "a", "20 30\n", Some("50\n"))]);
    let (author, failures) = (sums(), failures_in(folder, 2));
    let judging = Judging { failures: Some(&failures), ..Judging::of(&[], &author, wrong) };
    judging.run().says(&["here is a smaller one"]);
}

#[test]
fn what_each_release_saved_opens_whole() {
    let frozen = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released-failures");
    let list = |version: &str, judge_rs: &str| {
        let folder = frozen.join(version).join("transformations");
        Failures { folder, judge_rs: judge_rs.into() }.list().unwrap()
    };
    let first = list("version-1", "");
    assert!(first.len() == 2 && first.iter().all(|it| it.copy.answer.is_some() && it.is_stale()));

    let judge_rs = fs::read_to_string(frozen.join("version-2/judge.rs.txt")).unwrap();
    for judge_rs in [judge_rs.replace('\n', "\r\n"), judge_rs] {
        let [generated, copy] = &list("version-2", &judge_rs)[..] else { panic!() };
        assert!(
            generated.standing == Standing::Unchanged && generated.history.shrunk_for.is_some()
        );
        assert_eq!(generated.history.basis, Basis::Unknown);
        assert!(matches!(&copy.source, Source::File(it) if it.input.ends_with("official/1.in")));
        assert_eq!(fs::read_to_string(copy.users_answer().unwrap()).unwrap(), "7\n");
        // Under another name, the same failure would be saved a second time.
        let name = Contents::read(&copy.copy).unwrap().name();
        assert_eq!(copy.copy.input.file_stem().unwrap(), &*name);
    }
}

#[test]
fn the_notes_of_format_3_give_what_each_input_rests_on() {
    let frozen = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released-failures/version-3");
    let judge_rs = fs::read(frozen.join("judge.rs.txt")).unwrap();
    let failures = Failures { folder: frozen.join("sums"), judge_rs }.list().unwrap();
    let [on_a_file, leaning, shrunk, copy] = &failures[..] else { panic!() };
    assert!([on_a_file, leaning, shrunk].iter().all(|it| it.standing == Standing::Unchanged));
    assert!(matches!(&on_a_file.history.basis, Basis::File(it) if it.input.ends_with("1.in")));
    assert!(matches!(leaning.history.basis, Basis::Draw(it) if it.is_steered() && it.size == 4));
    assert!(leaning.history.shape[0].ends_with("took its lowest value"));
    assert!(matches!(shrunk.history.basis, Basis::Draw(it) if !it.is_steered() && it.size == 8));
    assert!(copy.history.basis == Basis::Plain && matches!(copy.source, Source::File(_)));
}

#[test]
fn a_given_case_is_kept_beside_the_smaller_input_that_is_shown() {
    let scratch = tempdir().unwrap();
    let (folder, wrong) = (scratch.path(), &wrong_if(|_| true));
    judge(folder, &sums(), wrong, &[case_in(folder, "a", "20 30\n", Some("50\n"))])
        .says(&["a smaller one"]);
    assert!(saved_in(folder).contains("ans: 50") && saved_in(folder).contains("in: 20 30"));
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
    let copy = failures_in(folder, 1).list().unwrap().remove(0).copy;
    judge(folder, &no_reference(), &right(), &[copy]).says(&["left as it was"]);
    assert_eq!(saved_in(folder), "ans: 6, in: 2 3");
}

#[test]
fn a_copy_that_was_edited_is_never_dropped() {
    let scratch = tempdir().unwrap();
    let (folder, author) = (scratch.path(), &no_reference());
    judge(folder, author, &right(), &[case_in(folder, "a", "2 3\n", Some("6\n"))]);
    fs::write(&failures_in(folder, 1).list().unwrap()[0].copy.input, "2 4\n").unwrap();
    judge(folder, author, &right(), &[]).says(&["AC: 1 of 1"]);
    assert_eq!(saved_in(folder), "ans: 6, in: 2 4");
}

#[test]
fn every_saved_failure_is_tried() {
    let scratch = tempdir().unwrap();
    for number in 1..=25 {
        case_in(
            &scratch.path().join("failures"),
            &number.to_string(),
            &format!("{number}\n"),
            None,
        );
    }
    judge(scratch.path(), &sums(), &right(), &[]).says(&["first: 25 in", "AC: 25 of 25"]);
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

#[test]
fn a_copy_is_not_used_if_todays_cases_hold_its_input_under_any_name() {
    let scratch = tempdir().unwrap();
    let (folder, author, program) = (scratch.path(), no_reference(), right());
    let failures = failures_in(folder, 1);
    let judge = |case: Pair| {
        let mut judging = Judging::of(&[], &author, &program);
        (judging.failures, judging.plan.own) = (Some(&failures), vec![case]);
        judging.run()
    };
    judge(case_in(&folder.join("before"), "a", "2 3\n", Some("6\n"))).says(&["WA: "]);
    fs::remove_dir_all(folder.join("before")).unwrap();
    judge(case_in(&folder.join("after"), "b", "2 3\r\n", Some("5\n")))
        .says(&["AC: 1 of 1", "!earlier failures"]);
    assert_eq!(saved_in(folder), "ans: 6, in: 2 3");
}
