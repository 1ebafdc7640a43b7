//! Verdicts, shrinking and the report.

use crate::{Folder, Says, has, in_workspace};
use assert_cmd::Command;
use predicates::str::contains;

fn tool(arguments: &[&str]) -> assert_cmd::assert::Assert {
    Command::new(env!("CARGO_BIN_EXE_judge")).args(arguments).assert()
}

#[test]
fn our_own_solutions_are_accepted_and_small_enough_to_read() {
    tool(&["judge", "rps/", "--seed", "7"]).success().says(&["--seed 7", "answered exactly."]);
    for problem in ["rps", "saving-universe", "transformations"] {
        assert!(in_workspace(problem).join("src/main.rs").metadata().unwrap().len() < 32 << 10);
    }
}

#[test]
fn verdicts() {
    for (line, verdict, detail) in [
        ("echo 2", "WA: ", "line 1, column 1:\n    expected \"1\\n\"\n    actual   \"2\\n\""),
        ("printf 1", "PE: ", "Luogu would accept it; USACO would reject it."),
        ("echo ' 1'", "PE: ", "Luogu would reject it; USACO may reject it."),
        ("echo 1; seq 99 >&2; exit 3", "RE: ended with exit status: 3", "\n    99\n"),
        ("kill -SEGV $$", "RE: ", "SIGSEGV"),
        ("kill 0", "RE: ", "SIGTERM"),
        ("yes", "WA: ", "too much"),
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
fn a_long_line_is_quoted_for_40_bytes_around_the_difference() {
    let half = "a".repeat(50);
    let folder = Folder::with(&[("a.in", "untidy"), ("a.ans", &format!("{half}b{half}\n"))]);
    let run = folder.judge("rps", &["--cases", ".", "--command", &format!("echo {half}c{half}")]);
    run.code(1).says(&[&format!("expected ...\"{}b{}\"...\n", &half[..40], &half[..39])]);
}

#[test]
fn each_judge_compares_by_its_own_rules() {
    let folder = Folder::with(&[("a.in", "1 1 CS"), ("a.ans", "Case #1: 1\n")]);
    for (output, verdicts) in [
        ("Case #1: 1", ["AC", "AC", "PE", "PE"]),
        ("Case #1: 1 \\r\\n\\n", ["AC", "AC", "PE", "PE"]),
        ("Case\\n#1:  1\\n", ["AC", "WA", "PE", "PE"]),
        ("case #1: 1\\n", ["AC", "WA", "WA", "PE"]),
        ("Case #1:1\\n", ["WA", "WA", "WA", "WA"]),
    ] {
        let line = format!("printf '{output}'");
        let judges: [&[&str]; 4] = [&["--as", "kattis"], &["--as", "luogu"], &["--as", "uva"], &[]];
        for (judge, verdict) in judges.into_iter().zip(verdicts) {
            let run = folder
                .judge("saving-universe", &[judge, &["--cases", ".", "--command", &line]].concat());
            run.says(&[&format!("{verdict}: ")]).code(i32::from(verdict != "AC"));
        }
    }
}

#[test]
fn resident_memory_is_measured_and_limited() {
    let hog = "import mmap\nspace = mmap.mmap(-1, 1 << 30)\nused = b'x' * (100 << 20)\nprint(1)";
    let endless = "import time\nused = b'x' * (100 << 20)\ntime.sleep(1000)";
    let folder = Folder::with_one_case(&[("hog.py", hog), ("endless.py", endless)]);
    if has("python3") {
        let peak = predicates::str::is_match(r"peak memory 1[0-4]\d\.\d MiB").unwrap();
        folder.judge_one_case(&["hog.py", "--memory-limit", "200"]).success().stdout(peak);
        // Untidy, so that it is not shrunk.
        folder.write("cases/a.in", "1 - -");
        for file in ["hog.py", "endless.py"] {
            folder.judge_one_case(&[file, "--memory-limit", "50"]).code(1).says(&["MLE: "]);
        }
    }
}

#[test]
fn a_wrong_answer_after_a_presentation_error_is_shrunk_and_saved() {
    let folder = Folder::with(&[]);
    let run = folder
        .judge("transformations", &["--command", "printf 1"])
        .code(1)
        .says(&["WA: ", "!PE: "]);
    let report = str::from_utf8(&run.get_output().stdout).unwrap();
    let explain = shlex::split(report.lines().last().unwrap()).unwrap();
    assert_eq!(explain[explain.len() - 4..][..3], ["transformations", "--", "--explain"]);
    assert_eq!(folder.read(explain.last().unwrap()), "1\n@\n-\n");
    assert_eq!(folder.failure("transformations", "ans"), "7\n");
}

#[test]
fn a_mistake_that_needs_the_largest_side_keeps_one_marked_cell() {
    let folder = Folder::with(&[]);
    let source = in_workspace("transformations/tests/wrong-programs/chosen-mistake.rs");
    Command::new("rustc")
        .args(["--edition=2021", "-o"])
        .arg(folder.path("wrong"))
        .arg(source)
        .assert()
        .success();
    let largest = in_workspace("testdata/transformations/largest-last-cell-differs");
    for extension in ["in", "ans"] {
        folder.write(
            &format!("a.{extension}"),
            std::fs::read(largest.with_extension(extension)).unwrap(),
        );
    }
    let line = "read n; [ $n -lt 10 ] || { echo 1; exit; }; (echo $n; cat) | ./wrong";
    folder.judge("transformations", &["--cases", ".", "--command", line]).code(1);
    assert_eq!(folder.failure("transformations", "in").matches('@').count(), 1);
}

#[test]
fn a_hang_is_shrunk() {
    let folder = Folder::with(&[
        ("a.in", "2\n9 CSCSS\n1 SSS\n"),
        ("a.ans", "Case #1: 1\nCase #2: IMPOSSIBLE\n"),
    ]);
    let line = "grep -q SSS && sleep 1000";
    let run =
        folder.judge("saving-universe", &["--cases", ".", "--command", line, "--time-limit", "1"]);
    run.code(1).says(&["TLE: ", "and shrunk to this"]);
    assert_eq!(folder.failure("saving-universe", "in"), "1\n1 SSS\n");
}

#[test]
fn a_time_limit_passed_only_in_company_is_no_failure() {
    let source = "import os, time\nfirst = os.environ['FIRST']\n\
        if not os.path.exists(first): open(first, 'w'); time.sleep(1000)\nprint(1)";
    let folder = Folder::with_one_case(&[("a.py", source)]);
    if has("python3") && std::thread::available_parallelism().unwrap().get() > 1 {
        let mut command =
            folder.command("transformations", &["a.py", "--cases", "cases", "--time-limit", "2"]);
        command.env("FIRST", folder.path("first"));
        Command::from(command).assert().success().says(&["again, alone", "AC: "]);
    }
}

#[test]
fn an_input_that_always_fails_is_preferred() {
    // Wrong on every program with SSS, and on every third run with SS.
    let line = "input=$(cat); echo >> runs; case $input in *SSS*) exit 1;; \
        *SS*) [ $(($(wc -l < runs) % 3)) = 0 ] || exit 1;; esac; echo Case \\#1: IMPOSSIBLE";
    let folder = Folder::with(&[("a.in", "1\n1 SSSS\n"), ("a.ans", "Case #1: IMPOSSIBLE\n")]);
    let says = ["RE: ", "does not always fail", "The one shown failed every time"];
    folder.judge("saving-universe", &["--cases", ".", "--command", line]).code(1).says(&says);
    assert_eq!(folder.failure("saving-universe", "in"), "1\n1 SSS\n");
}

#[test]
fn a_failure_that_cannot_be_saved_keeps_its_verdict() {
    let folder = Folder::with_one_case(&[("failures", "not a folder")]);
    folder.judge_one_case(&["--command", "echo 2"]).code(1).says(&["WA: ", "Not saved"]);
}

#[test]
fn wrong_usage_exits_2() {
    let folder = Folder::with(&[("lone/a.in", ""), ("empty/.keep", "")]);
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
    ] {
        folder.judge("transformations", arguments).code(2).stderr(contains(error));
    }
    tool(&["judge", "chess"]).code(2).stderr(contains("choose from"));
}
