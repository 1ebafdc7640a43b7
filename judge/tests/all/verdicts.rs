//! Verdicts, shrinking and the report.

use crate::{Folder, Says, fixed_testdata, has, in_workspace};
use assert_cmd::Command;
use assert_cmd::assert::OutputAssertExt;
use predicates::str::contains;

fn tool(arguments: &[&str]) -> assert_cmd::assert::Assert {
    Command::new(env!("CARGO_BIN_EXE_judge")).args(arguments).assert()
}

#[test]
fn verdicts() {
    for (line, verdict, detail) in [
        ("echo 2", "WA: ", "line 1, column 1:\n    expected \"1\\n\"\n    actual   \"2\\n\""),
        ("printf 1", "PE: ", "Luogu would accept it; USACO would reject it."),
        ("echo ' 1'", "PE: ", "Luogu would reject it; USACO may reject it."),
        ("echo 1; seq 99 >&2; exit 3", "RE: ended with exit status: 3", "\n    99\n"),
        ("kill -SEGV $$", "RE: ", "SIGSEGV"),
        ("echo 'row: 1 column: 2' >&2; exit 127", "RE: ", "row: 1"),
        ("kill 0", "RE: ", "SIGTERM"),
    ] {
        let run = Folder::with_one_case(&[("cases/a.in", "1 - -")]).judge_one_case(&[
            "--command",
            line,
            "--time-limit",
            "60",
        ]);
        run.code(1).says(&[verdict, detail]);
    }
}

#[test]
#[ignore = "it waits for a hang; .ci/run runs it"]
fn a_time_limit_tells_a_busy_program_from_one_that_waits() {
    let folder = Folder::with_one_case(&[("cases/a.in", "1 - -")]);
    let cpu_seconds = |line: &str| {
        let run = folder.judge_one_case(&["--command", line, "--time-limit", "0.3"]).code(1);
        let run = if line.starts_with("sleep") {
            run.says(&["CPU time. So the machine may have been busy"])
        } else {
            run
        };
        let report = str::from_utf8(&run.get_output().stdout).unwrap();
        let (_, rest) = report.split_once("and stopped. It had used ").unwrap();
        rest[..4].parse::<f64>().unwrap()
    };
    assert!(cpu_seconds("while :; do :; done") > cpu_seconds("sleep 9"));
}

#[test]
fn an_error_is_shown_above_frames_that_repeat_or_go_on() {
    let folder = Folder::with_one_case(&[("cases/a.in", "1 - -")]);
    let judge =
        |lines: &str| folder.judge_one_case(&["--command", &format!("({lines}) >&2; exit 1")]);
    judge("seq 99; echo Overflow; yes 'at f\nat g' | head -1000")
        .says(&["Overflow", "at g [500 times in all]"]);
    judge("echo Mistake; seq 99").says(&["Start of standard error:\n    Mistake", "    99\n"]);
}

#[test]
fn a_command_that_cannot_start_is_no_crash_under_any_shell() {
    for shell in ["sh", "bash"].into_iter().filter(|shell| has(shell)) {
        let folder = Folder::with_one_case(&[("bin/.keep", ""), ("plain", "echo 1")]);
        std::os::unix::fs::symlink(which::which(shell).unwrap(), folder.path("bin/sh")).unwrap();
        let path = format!("{}:{}", folder.path("bin").display(), std::env::var("PATH").unwrap());
        for line in ["./missing", "./plain"] {
            let mut command =
                folder.command("transformations", &["--cases", "cases", "--command", line]);
            command.env("PATH", &path).assert().ends_as(&["error: ", "cannot start", line]);
        }
    }
}

#[test]
fn failures_that_an_earlier_release_saved_are_still_run() {
    let folder = Folder::with(&[]);
    folder.copy(&in_workspace("judge/tests/released-failures/version-1"), "failures");
    let arguments = ["--command", "echo 1", "--cases", "failures/transformations"];
    folder.judge("transformations", &arguments).ends_as(&["WA: ", "1 of 2 cases failed", "!But"]);
    assert_eq!(folder.read("failures/transformations/d0fbfafe.ans"), "7\n");
}

#[test]
fn files_that_a_program_writes_are_limited() {
    let flood = ["--files", "a", "b", "--command", "yes > b"];
    let folder = Folder::with_one_case(&[("cases/a.in", "1 - -")]);
    folder.judge_one_case(&flood).code(1).says(&["WA: printed megabytes too much"]);
    // Sparse files, which are long without taking room. The first is past the limit on one file.
    let grow = |name: &str, mib: u32| format!("dd if=/dev/null of={name} bs=1048576 seek={mib}");
    for line in [
        format!("exec {}", grow("log", 999)),
        format!("{}; {}; sleep 99", grow("x", 99), grow("y", 99)),
    ] {
        let run = folder.judge_one_case(&["--files", "a", "b", "--command", &line]);
        run.code(1).says(&["RE: wrote 128 MiB or more to files"]);
    }
}

#[test]
fn resident_memory_is_measured_and_limited() {
    // It reserves 1 GiB and uses 100 MiB of that. With an argument, it then never ends.
    let hog = "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <unistd.h>\n\
        int main(int words, char **_) { memset(malloc(1 << 30), 1, 100 << 20); if (words > 1) pause(); puts(\"1\"); }";
    // The case is untidy, so that it is not shrunk.
    let folder = Folder::with_one_case(&[("hog.c", hog), ("cases/a.in", "1 - -")]);
    if has("cc") {
        Command::new("cc")
            .args(["-fno-builtin", "hog.c", "-o", "hog"])
            .current_dir(folder.path(""))
            .assert()
            .success();
        let peak = predicates::str::is_match(r"peak memory 1[0-4]\d\.\d MiB").unwrap();
        folder.judge_one_case(&["hog", "--memory-limit", "200"]).success().stdout(peak);
        for line in ["./hog", "./hog for-ever"] {
            folder
                .judge_one_case(&["--command", line, "--memory-limit", "50"])
                .code(1)
                .says(&["MLE: "]);
        }
    }
}

#[test]
fn a_wrong_answer_is_saved_with_the_command_that_explains_it() {
    let folder = Folder::with_one_case(&[("cases/b.in", "1\n@\n-\n"), ("cases/b.ans", "7\n")]);
    let run = folder.judge_one_case(&["--command", "printf 1"]).code(1).says(&["WA: ", "!PE: "]);
    let report = str::from_utf8(&run.get_output().stdout).unwrap();
    let explain = shlex::split(report.lines().last().unwrap()).unwrap();
    assert_eq!(explain[explain.len() - 4..][..3], ["transformations", "--", "--explain"]);
    assert_eq!(folder.read(explain.last().unwrap()), "1\n@\n-\n");
    assert_eq!(folder.failure("transformations", "ans"), "7\n");
}

#[test]
#[ignore = "it takes seconds to shrink; .ci/run runs it"]
fn a_mistake_that_needs_the_largest_side_keeps_one_marked_cell() {
    let input = format!("10\n{}{}", "@-@-------\n".repeat(10), "@@@@@-----\n".repeat(10));
    let folder = Folder::with(&[("a.in", &input), ("a.ans", "7\n")]);
    let example = folder.command("transformations", &[]).get_program().display().to_string();
    let line = &format!(
        "read n; [ $n -lt 10 ] || {{ echo 1; exit; }}; (echo $n; cat) | '{example}' --as-reference"
    );
    let run = folder.judge("transformations", &["--cases", ".", "--command", line]).code(1);
    let report = str::from_utf8(&run.get_output().stdout).unwrap();
    let saved = report.split_whitespace().last().unwrap();
    assert_eq!(folder.read(saved).matches('@').count(), 1);
}

#[test]
fn each_run_starts_in_an_empty_folder() {
    let folder = Folder::with_one_case(&[("cases/b.in", "1\n@\n@\n"), ("cases/b.ans", "1\n")]);
    let line = "[ -e left-behind ] || echo 1; : > left-behind";
    folder.judge_one_case(&["--files", "a", "b", "--command", line]).ends_as(&["AC: ", "2 of 2"]);
}

#[test]
fn a_program_that_has_answered_on_standard_output_gets_no_hint_about_files() {
    let folder =
        Folder::with_one_case(&[("cases/b.in", "2 -- -- -- --\n"), ("cases/b.ans", "1\n")]);
    let line = "read side rest; [ $side = 2 ] || echo 1";
    folder.judge_one_case(&["--command", line]).ends_as(&["WA: ", "Actual: nothing", "!--files"]);
}

#[test]
fn an_untidy_saved_case_is_skipped() {
    let folder = Folder::with(&[
        ("testdata/rps/clean.in", "1\n1 1 0\nR\n"),
        ("testdata/rps/clean.ans", "R\n"),
        ("testdata/rps/spaced.in", "1 1 1 0 S"),
        ("testdata/rps/spaced.ans", "S\n"),
    ]);
    let mut command = folder.command("rps", &["--command", "echo R", "--runs", "1"]);
    let run = command.env("CARGO_MANIFEST_DIR", folder.path("rps")).assert();
    run.says(&["Skipping testdata/rps/spaced.in: untidy", "Inputs: 1 saved", "!Found on testdata"]);
}

#[test]
fn inside_a_problems_folder_its_name_can_be_left_out() {
    let folder = Folder::with_one_case(&[("a.sh", "#!/bin/sh\necho 1")]);
    folder.make_executable("a.sh");
    let (script, case) = (folder.path("a.sh"), folder.path("cases/a.in"));
    let judge = |place: &str, words: &[&str]| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_judge"));
        command.env("JUDGE_FROM", in_workspace(place)).arg("judge").args(words);
        command.arg("--testdata").arg(fixed_testdata("transformations"));
        command.arg("--failures").arg(folder.path("failures")).arg("--cases").arg(&case).assert()
    };
    judge("transformations/src", &[script.to_str().unwrap()]).success().says(&["AC: 1 of 1"]);
    judge("testdata/transformations", &["--command", "echo 1"]).success();
    judge("rps", &["transformations/", "--command", "echo 1"]).success();
    judge("rps", &["chess"]).code(2).stderr(contains("there is no problem"));
    judge("docs", &["my.rs"]).code(2).stderr(contains("just judge PROBLEM my.rs"));
    judge("docs", &["my.rs", "rps"]).code(2).stderr(contains("just judge rps my.rs"));
    judge("docs", &["--command", "echo 1"]).code(2).stderr(contains("name a problem"));
}

#[test]
fn a_failure_that_cannot_be_saved_keeps_its_verdict() {
    let folder = Folder::with_one_case(&[("failures", "not a folder")]);
    folder.judge_one_case(&["--command", "echo 2"]).code(1).says(&["WA: ", "Not saved"]);
}

#[test]
fn wrong_usage_exits_2() {
    let folder = Folder::with_one_case(&[("lone/a.in", ""), ("empty/.keep", "")]);
    for (arguments, error) in [
        (&["missing.py"][..], "cannot read missing.py"),
        (&["a.py", "--command", "true"], "cannot be used with"),
        (&["--time-limit", "0"], "positive"),
        (&["--memory-limit", "0"], "not in 1"),
        (&["--as", "poj"], "kattis, luogu"),
        (&["--files", "../a", "b"], "without a folder"),
        (&["--command", "true", "--files", "a", "a"], "two different"),
        (&["--command", "true", "--cases", "empty"], "no cases"),
        (&["--command", "true", "--cases", "lone"], "a.in has no .ans"),
        (&["--command", "no-such-command", "--cases", "cases"], "no-such-command"),
    ] {
        folder.judge("transformations", arguments).code(2).stderr(contains(error));
    }
    tool(&["judge", "chess"]).code(2).stderr(contains("choose from"));
}
