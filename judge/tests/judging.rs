//! `just judge` from the command line.
#![cfg(unix)]

use assert_cmd::{Command, assert::Assert};
use predicates::prelude::*;
use predicates::str::contains;
use std::fs;

/// Judges `transformations` from a folder that holds `files`.
fn judge(files: &[(&str, &str)], arguments: &[&str]) -> Assert {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    let mut command = Command::new(env!("CARGO_BIN_EXE_judge"));
    command.current_dir(&folder);
    command
        .args(["judge", "transformations", "--failures", env!("CARGO_TARGET_TMPDIR")])
        .args(arguments)
        .assert()
}

/// As `judge`, on one case that answers 1.
fn judge_one_case(files: &[(&str, &str)], arguments: &[&str]) -> Assert {
    let case = [("a.in", "1\n@\n@\n"), ("a.out", "1\n")];
    judge(&[&case, files].concat(), &[arguments, &["--cases", "."]].concat())
}

#[test]
fn our_own_solution_is_accepted() {
    judge(&[], &["--seed", "7"]).success().stdout(contains("--seed 7").and(contains("AC: ")));
}

#[test]
fn each_language_is_compiled_or_interpreted() {
    for (tool, name, source) in [
        ("rustc", "my try.rs", "fn main() { println!(\"1\") }"),
        ("cc", "my try.c", "#include <stdio.h>\nint main() { puts(\"1\"); }"),
        ("c++", "my try.cpp", "#include <iostream>\nint main() { std::cout << \"1\\n\"; }"),
        ("python3", "my try.py", "print(1)"),
        ("node", "my try.js", "console.log('1')"),
    ] {
        let run = judge_one_case(&[(name, source)], &[name]);
        match Command::new(tool).arg("--version").output() {
            Ok(_) => run.success().stdout(contains("AC: ")),
            Err(_) => run.code(2).stderr(contains(format!("cannot run \"{tool}\""))),
        };
    }
}

#[test]
fn a_compile_error_shows_the_compilers_words() {
    let run = judge_one_case(&[("bad.rs", "fn main() { oops }")], &["bad.rs"]);
    run.code(1).stdout(contains("CE: ").and(contains("cannot find value `oops`")));
}

#[test]
fn verdicts() {
    for (line, verdict, detail) in [
        ("echo 2", "WA: ", "line 1, column 1:\n    expected \"1\\n\"\n    actual   \"2\\n\""),
        ("yes", "WA: ", "too much"),
        ("printf 1", "PE: ", "Kattis and Luogu ignore it"),
        ("echo ' 1'", "PE: ", "Kattis ignores it; Luogu"),
        ("echo 1; seq 99 >&2; exit 3", "RE: ended with exit status: 3", "\n    99\n"),
        ("kill -SEGV $$", "RE: ", "SIGSEGV"),
    ] {
        let run = judge_one_case(&[], &["--command", line, "--time-limit", "60"]);
        run.code(1).stdout(contains(verdict).and(contains(detail)));
    }
}

#[test]
fn a_hang_is_stopped_with_its_children() {
    // The child holds a pipe open, which therefore ends only if the child is stopped.
    let folder = tempfile::tempdir().unwrap();
    let pipe = folder.path().join("pipe");
    Command::new("mkfifo").arg(&pipe).assert().success();
    let line = format!("(echo started; sleep 100; echo survived) > '{}' & wait", pipe.display());
    let reader = std::thread::spawn(|| fs::read_to_string(pipe).unwrap());
    // Untidy, so that it is run once and not shrunk.
    let files = [("a.in", "1 @ @"), ("a.ans", "1\n")];
    judge(&files, &["--cases", ".", "--command", &line, "--time-limit", "1"])
        .code(1)
        .stdout(contains("TLE: "));
    assert_eq!(reader.join().unwrap(), "started\n");
}

#[test]
fn a_wrong_answer_after_a_presentation_error_is_shrunk_and_saved() {
    let run = judge(&[], &["--command", "printf 1"]).code(1).stdout(contains("WA: "));
    let report = str::from_utf8(&run.get_output().stdout).unwrap();
    let explain = shlex::split(report.lines().last().unwrap()).unwrap();
    let saved = std::path::Path::new(explain.last().unwrap());
    assert_eq!(explain[explain.len() - 4..][..3], ["transformations", "--", "--explain"]);
    assert_eq!(fs::read_to_string(saved).unwrap(), "1\n@\n-\n");
    assert_eq!(fs::read_to_string(saved.with_extension("ans")).unwrap(), "7\n");
}

#[test]
fn wrong_usage_exits_2() {
    judge(&[], &["missing.py"]).code(2).stderr(contains("cannot read missing.py"));
    judge(&[], &["a.py", "--command", "true"]).code(2);
    judge(&[], &["--time-limit", "0"]).code(2).stderr(contains("positive"));
    judge(&[("Main.java", "")], &["Main.java"]).code(2).stderr(contains("--command"));
    judge(&[], &["--command", "true", "--cases", "."]).code(2).stderr(contains("no cases"));
    judge(&[("a.in", "")], &["--command", "true", "--cases", "."])
        .code(2)
        .stderr(contains("a.in has no .ans"));
    let unknown = Command::new(env!("CARGO_BIN_EXE_judge")).args(["judge", "chess"]).assert();
    unknown.code(2).stderr(contains("choose from"));
}
