//! Problems with a generator, a tolerance or a checker, from `problems/chosen.rs`.

use crate::{Folder, Says};
use assert_cmd::{Command, assert::Assert};
use itertools::Itertools;
use predicates::prelude::*;
use predicates::str::contains;

const RIGHT: &str = "tr ' ' '\\n' | sort -n | tail -1";
const MAIN_RS: &str = "fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    println!(\"{}\", text.split_whitespace().map(|it| it.parse::<u64>().unwrap()).max().unwrap());
}";

fn workspace() -> Folder {
    Folder::with(&[
        ("demo/src/main.rs", MAIN_RS),
        ("testdata/demo/a.in", "5 9 2\n"),
        ("testdata/demo/a.ans", "9\n"),
    ])
}

fn judge(folder: &Folder, problem: &str, arguments: &[&str]) -> Assert {
    let mut command = Command::new(env!("CARGO_BIN_EXE_judge-test-problems"));
    command.env("PROBLEM", problem).env("CARGO_MANIFEST_DIR", folder.path("demo"));
    command.args(["judge", "demo", "--seed", "1"]).args(arguments).assert()
}

#[test]
fn a_sample_is_enough_and_it_says_how_to_go_further() {
    let folder = workspace();
    judge(&folder, "", &[]).success().says(&["AC: 1 of 1", "docs/new-problem.md"]);
    judge(&folder, "", &["--command", "echo 5"]).code(1).says(&["WA: ", "Saved as", "!--explain"]);
}

#[test]
fn a_mistake_comes_back_as_a_tiny_input() {
    let folder = workspace();
    let line = format!("cut -d' ' -f1-3 | {RIGHT}");
    judge(&folder, "largest", &["--command", &line]).code(1).says(&["WA: "]);
    assert_eq!(folder.failure("demo", "in").len(), "0 0 0 1\n".len());
}

#[test]
#[ignore = "it waits for a slow reference; .ci/run asks for it"]
fn main_rs_answers_what_is_too_large_for_the_reference_if_it_is_right() {
    let folder = workspace();
    let line = format!("awk '{{ print (NF > 999 ? 0 : $0) }}' | {RIGHT}");
    judge(&folder, "slow-reference", &["--command", &line]).code(1).says(&["WA: ", "by main.rs"]);
    folder.write("demo/src/main.rs", "fn main() { println!(\"9\") }");
    judge(&folder, "slow-reference", &["--command", &line]).success().says(&["test speed alone"]);
}

#[test]
fn the_culprit_is_named() {
    for (problem, culprit, detail) in [
        ("hanging-reference", "the reference", "was stopped"),
        ("panicking-reference", "the reference", "index out of bounds"),
        ("panicking-generator", "the generator, at size 1,", "empty range"),
    ] {
        let run = judge(&workspace(), problem, &["--command", RIGHT]);
        run.code(2).stderr(contains(culprit).and(contains(detail)));
    }
}

#[test]
fn a_generator_with_no_cap_is_stopped() {
    let run = judge(&workspace(), "uncapped-generator", &["--command", "echo 0"]);
    run.code(1).says(&["larger sizes are left out"]);
}

#[test]
fn a_tolerance_is_absolute_or_relative() {
    let folder = workspace();
    folder.write("testdata/demo/a.ans", "Case 0.5 2000000\n");
    for (output, says) in [
        ("Case 0.5000009 2.000001e6", "AC: "),
        ("Case 0.500002 2000000", "WA: word 2 is 0.500002, which is not within 1e-6 of 0.5."),
        ("Case nan 2000000", "WA: word 2 is nan, not 0.5."),
        ("case 0.5 2000000", "WA: word 1"),
        ("Case 0.5", "WA: the output ends before word 3"),
        ("Case 0.5 2000000 0", "WA: word 4, 0, is one too many"),
    ] {
        judge(&folder, "tolerance", &["--command", &format!("echo {output}")]).says(&[says]);
    }
}

#[test]
fn a_checker_accepts_or_says_why_not() {
    let folder = workspace();
    for problem in ["checker", "checker-and-generator"] {
        judge(&folder, problem, &["--command", "cut -d' ' -f1"]).success();
        judge(&folder, problem, &["--command", "echo 7"]).code(1).says(&["WA: 7 is not listed"]);
        judge(&folder, problem, &["--command", "echo x"])
            .code(1)
            .says(&["checker panicked"])
            .stderr("");
    }
}

#[test]
fn the_shorter_lists_of_a_long_list_fit_in_memory() {
    let list = (0..100_000).collect_vec();
    let lengths = judge::shorter_lists(&list).map(|it| it.len()).take(1000).collect_vec();
    assert!(lengths.iter().sum::<usize>() < 50 * list.len());
    assert_eq!((lengths.first(), lengths.last()), (Some(&50_000), Some(&99_999)));
    assert_eq!(judge::shorter_lists(&list[..100]).filter(|it| it.len() == 99).count(), 100 + 1);
}
