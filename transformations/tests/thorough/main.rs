//! The tests of transformations, other than one for each saved file.
//!
//! Cargo runs test targets in order of name, and stops at the first that fails. So a wrong answer
//! file shows in `testdata` alone, as that file's own test.

use assert_cmd::Command;
use predicates::prelude::*;
use std::time::Duration;

const BINARY: &str = env!("CARGO_BIN_EXE_transformations");

/// The solution, which is stopped if it hangs.
fn command() -> Command {
    let mut command = Command::new(BINARY);
    command.timeout(Duration::from_secs(300));
    command
}

#[test]
fn answers_a_saved_case() {
    command()
        .pipe_stdin("../testdata/transformations/quarter-turn.in")
        .unwrap()
        .assert()
        .success()
        .stdout(predicate::path::eq_file("../testdata/transformations/quarter-turn.ans"))
        .stderr(predicate::str::is_empty());
}

#[test]
fn help_and_version() {
    let run = |flag| command().arg(flag).assert().success();
    run("--help").stdout(predicate::str::contains("Example:"));
    run("--version").stdout(predicate::str::starts_with("transformations "));
}

#[test]
fn the_pasted_file_is_small_enough_to_read() {
    assert!(std::fs::metadata("src/main.rs").unwrap().len() < 32 << 10);
}

mod answers;
mod explain;
mod input;
mod learner;
mod mistakes;

#[allow(dead_code)]
#[path = "../../examples/judge.rs"]
mod problem;
#[allow(dead_code)]
#[path = "../../src/main.rs"]
mod solution;
