//! The tests of rps, other than one for each saved file.

use assert_cmd::Command;
use predicates::prelude::*;

const BINARY: &str = env!("CARGO_BIN_EXE_rps");

#[test]
fn answers_a_saved_case() {
    Command::new(BINARY)
        .pipe_stdin("../testdata/rps/one-day.in")
        .unwrap()
        .assert()
        .success()
        .stdout(predicate::path::eq_file("../testdata/rps/one-day.ans"))
        .stderr(predicate::str::is_empty());
}

#[test]
fn help_and_version() {
    let run = |flag| Command::new(BINARY).arg(flag).assert().success();
    run("--help").stdout(predicate::str::contains("Example:"));
    run("--version").stdout(predicate::str::starts_with("rps "));
}

mod answers;
mod explain;
mod input;
mod learner;
mod mistakes;

#[allow(dead_code)]
#[path = "../../examples/judge.rs"]
mod problem;
