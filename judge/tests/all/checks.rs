//! The checks that problems' tests share can fail, and say what they did not check.

use crate::new_problems::{RIGHT, chosen, judge, workspace};
use crate::{Folder, Says, has, in_workspace};
use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::contains;

/// Stands in for cargo: it says that it has built the problem's example.
fn fake_cargo() -> String {
    let example = env!("CARGO_BIN_EXE_judge-test-problems");
    let artifact = serde_json::json!({
        "reason": "compiler-artifact", "package_id": "demo", "manifest_path": "Cargo.toml",
        "target": {"kind": ["example"], "name": "demo-judge", "src_path": "judge.rs"},
        "profile": {"opt_level": "0", "debug_assertions": true, "overflow_checks": true, "test": false},
        "features": [], "filenames": [example], "executable": example, "fresh": true,
    });
    let warning = serde_json::json!({
        "reason": "compiler-message", "package_id": "demo", "target": artifact["target"],
        "message": {"message": "", "level": "warning", "spans": [], "children": [], "rendered": "unused variable"},
    });
    format!("#!/bin/sh\necho '{warning}'\necho '{artifact}'\necho 'warning: missing [lints]' >&2\n")
}

/// Stands in for rustc, which is slow: its program is the shell script `pasted`.
/// Its version is that script too, so that no other test's build is taken for this one's.
const FAKE_RUSTC: &str = r#"#!/bin/sh
    [ $1 != --version ] || exec cat "$PASTED"
    while [ $1 != --out-dir ]; do shift; done
    cp "$PASTED" "$2/main" && : > "$2/main.d""#;

/// Runs `check` on `problem`, with a shell line for each build of its solution.
fn check(folder: &Folder, check: &str, problem: &str, binary: &str, pasted: &str) -> Assert {
    for (name, script) in [
        ("cargo", fake_cargo()),
        ("bin/rustc", FAKE_RUSTC.into()),
        ("binary", format!("#!/bin/sh\n{binary}\n")),
        ("pasted", format!("#!/bin/sh\n{pasted}\n")),
    ] {
        folder.write(name, script);
        folder.make_executable(name);
    }
    let path = format!("{}:{}", folder.path("bin").display(), std::env::var("PATH").unwrap());
    let mut command = chosen(folder, problem);
    command.env("CHECK", check).env("PATH", path);
    for (variable, name) in [("CARGO", "cargo"), ("BINARY", "binary"), ("PASTED", "pasted")] {
        command.env(variable, folder.path(name));
    }
    command.assert()
}

fn solves(problem: &str, binary: &str, pasted: &str) -> Assert {
    check(&workspace(), "solves", problem, binary, pasted)
}

#[test]
fn a_wrong_build_fails_and_is_named() {
    let only_rustc_spoke = contains("unused variable").and(contains("[lints]").not());
    solves("", RIGHT, RIGHT)
        .success()
        .stderr(contains("Only saved cases ran").and(only_rustc_spoke));
    solves("", "echo 5", RIGHT).code(101).stderr(contains("a.in (cargo)\nWA: "));
    solves("", RIGHT, "echo 5").code(101).stderr(contains("a.in (pasted)\nWA: "));
}

#[test]
fn the_pasted_file_gets_the_generated_inputs_too() {
    solves("few-inputs", RIGHT, "echo 9").code(101).stderr(contains("(pasted)\nWA: "));
}

#[test]
#[ignore = "it waits for a hang; .ci/run runs it"]
fn an_endless_loop_is_stopped_at_five_times_the_problems_limit() {
    let says = contains("a.in (cargo)\nTLE: ").and(contains("after 250ms")).and(contains("5 9 2"));
    solves("hasty", "sleep 99", RIGHT).code(101).stderr(says.and(contains("allows 5 times")));
}

#[test]
fn a_case_under_another_name_is_run_or_named() {
    for (input, answer, status, says) in [
        ("b.in.txt", "b.ans.txt", 101, "b.in.txt"),
        ("b.in", "b.out.txt", 101, "WA: "),
        ("input1.txt", "output1.txt", 101, "input1.txt"),
        ("input1.txt", "result1.txt", 101, "input1.txt has no .ans"),
        ("mine.txt", "wanted.txt", 0, "mine.txt is not run"),
    ] {
        let folder = workspace();
        folder.write(&format!("testdata/demo/{input}"), "7\n");
        folder.write(&format!("testdata/demo/{answer}"), "7\n");
        check(&folder, "solves", "", "echo 9", "echo 9").code(status).stderr(contains(says));
        check(&folder, "each_testdata_file", "", "echo 9", "").code(status);
        let judged = judge(&folder, "", &["--command", "echo 9"]).get_output().clone();
        assert_eq!(judged.status.success(), status == 0);
        assert!(String::from_utf8([judged.stdout, judged.stderr].concat()).unwrap().contains(says));
    }
}

#[test]
#[ignore = "it waits for a compiler; .ci/run runs it"]
fn the_pasted_file_is_built_again_after_an_edit_and_only_as_its_judge_would() {
    let folder = workspace();
    check(&folder, "solves", "", RIGHT, RIGHT).success();
    let with_real_rustc = |problem: &str, main_rs: &str| {
        folder.write("demo/src/main.rs", main_rs);
        let mut command = chosen(&folder, problem);
        command.env("CHECK", "solves").env("CARGO", folder.path("cargo"));
        command.env("BINARY", folder.path("binary")).assert()
    };
    folder.copy(&in_workspace("common/src"), "common/src");
    let chain = "fn main() { if let Some(it) = Some(9) && it > 0 { println!(\"{it}\") } }";
    with_real_rustc("luogu", chain).success();
    with_real_rustc("luogu", &chain.replace('9', "8")).code(101).stderr(contains("(pasted)\nWA"));
    with_real_rustc("", chain).code(101).stderr(contains("`.judged_as(\"luogu\")`"));
    let with_a_crate = "fn main() { proconio::input! { _a: u8, b: u8 } println!(\"{b}\") }";
    let says = contains("Kattis offers no crates").and(contains("`.judged_as(\"atcoder\")`"));
    with_real_rustc("", with_a_crate).code(101).stderr(says);

    folder.write("demo/nine.rs", "9");
    let whole_path = format!("{:?}", folder.path("demo/nine.rs"));
    for path in [&whole_path, "concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/nine.rs\")"] {
        let main_rs = format!("fn main() {{ println!(\"{{}}\", include!({path})) }}");
        let says = contains("a judge gets only this one file").and(contains("nine.rs"));
        with_real_rustc("", &main_rs).code(101).stderr(says);
        judge(&folder, "", &[]).ends_as(&["CE: ", "nine.rs"]);
    }
}

#[test]
fn a_failure_on_a_generated_input_is_saved() {
    let folder = workspace();
    let run = check(&folder, "solves", "few-inputs", "echo 9", RIGHT).code(101);
    assert_eq!(folder.failure("demo", "ans"), "1000\n");

    // Only cargo's build is wrong, so the command has to run that one.
    let report = str::from_utf8(&run.get_output().stderr).unwrap();
    let command = report.split_once("cargo build -q -p demo && just ").unwrap().1;
    let words = shlex::split(command.lines().next().unwrap()).unwrap();
    let path = format!("{}:{}", folder.path("").display(), std::env::var("PATH").unwrap());
    chosen(&folder, "few-inputs")
        .env("PATH", path)
        .args(words)
        .assert()
        .ends_as(&["WA: ", "1 of 1 cases failed"]);
}

#[test]
fn code_under_debug_assertions_is_kept_from_the_generated_inputs_or_named() {
    let folder = workspace();
    let run = check(&folder, "solves", "few-inputs", "grep -q 5 && echo 9", RIGHT);
    run.code(101).stderr(contains("(cargo)\nRE: ").and(contains("cfg(debug_assertions)")));
    folder.write("demo/src/main.rs", "#[cfg(debug_assertions)] fn show() {}");
    let run = check(&folder, "solves", "few-inputs", "grep -q 5 && echo 9", RIGHT);
    run.success().stderr(contains("only the pasted file got the generated inputs"));
}

#[test]
#[ignore = "it takes gigabytes; .ci/run runs it"]
fn a_test_has_the_usual_memory_limit() {
    let hungry = "exec python3 -c 'import time; kept = b\"x\" * (5 << 29); time.sleep(9)'";
    if has("python3") {
        solves("", hungry, RIGHT).code(101).stderr(contains("MLE: used more than 2048 MiB"));
    }
}

#[test]
fn a_judge_that_takes_no_rust_has_the_file_compiled_as_kattis() {
    for site in ["uva", "usaco"] {
        solves(site, RIGHT, RIGHT).success();
        solves(site, RIGHT, "echo 5").code(101).stderr(contains("(pasted)\nWA: "));
    }
}

#[test]
fn unchecked_inputs_are_mentioned_and_cannot_be_all() {
    solves("short-reference", RIGHT, RIGHT).success().stderr(contains("1 more ran unchecked"));
    solves("useless-reference", RIGHT, RIGHT)
        .code(101)
        .stderr(contains("answered no generated input"));
}

#[test]
fn a_generator_that_makes_nothing_fails() {
    solves("cases", RIGHT, RIGHT).success();
    solves("no-inputs", RIGHT, RIGHT).code(101).stderr(contains("The generator made none."));
}

#[test]
fn an_answer_file_that_the_reference_disputes_fails() {
    let folder = workspace();
    folder.write("testdata/demo/a.ans", "5\n");
    check(&folder, "solves", "few-inputs", "echo 5", "echo 5")
        .code(101)
        .stderr(contains("disagrees with the reference"));
}

#[test]
fn a_function_that_calls_exit_fails() {
    solves("exiting-generator", RIGHT, RIGHT).code(101).stderr(contains("the generator"));
    solves("exiting-checker", "echo 5", RIGHT).code(101).stderr(contains("the checker"));
}

#[test]
fn a_problems_judge_applies_to_its_tests() {
    solves("", "printf '9 '", RIGHT).code(101).stderr(contains("PE: "));
    solves("kattis", "printf '9 '", "printf '9 '").success();
}

#[test]
fn each_file_is_a_test_of_its_own() {
    let folder = workspace();
    for (name, text) in [("deep/b.in", "7\n"), ("deep/b.ans", "7\r\n"), ("lone.in", "")] {
        folder.write(&format!("testdata/demo/{name}"), text);
    }
    let lines = |run: Assert| {
        let report = String::from_utf8_lossy(&run.code(101).get_output().stdout).into_owned();
        let results = report.lines().filter(|line| line.contains(" ... "));
        let mut results =
            Vec::from_iter(results.map(|line| Vec::from_iter(line.split_whitespace()).join(" ")));
        results.sort();
        results
    };
    let expected = ["test a.in ... FAILED", "test deep/b.in ... ok", "test lone.in ... FAILED"];
    assert_eq!(lines(check(&folder, "each_testdata_file", "", "echo 7", "")), expected);
}

#[test]
fn the_testdata_target_takes_libtests_arguments() {
    let folder = workspace();
    for name in ["b.in", "b.ans", "ab.in", "ab.ans", "c.in", "c.ans"] {
        folder.write(&format!("testdata/demo/{name}"), "9\n");
    }
    check(&folder, "each_testdata_file", "", "echo 9", "").success();
    for (arguments, count) in [
        ("--no-capture", "4 passed"),
        ("b.in c.in", "3 passed; 0 failed; 0 ignored; 0 measured; 1 filtered out"),
        ("--exact b.in c.in", "2 passed"),
        ("b.in --skip ab c.in", "2 passed"),
    ] {
        let mut command = chosen(&folder, "");
        command.env("CHECK", "each_testdata_file").args(arguments.split(' '));
        command.assert().success().stdout(contains(count));
    }
}

#[test]
fn only_cargo_only_is_kept_from_the_pasted_file() {
    let folder = workspace();
    let only_ascii = "! LC_ALL=C grep -q '[^ -~]' && echo 9";
    for (name, is_kept) in [("cargo-only/b", true), ("b", false)] {
        folder.write(&format!("testdata/demo/{name}.in"), "é\n");
        folder.write(&format!("testdata/demo/{name}.ans"), "9\n");
        check(&folder, "solves", "", "echo 9", only_ascii).code(if is_kept { 0 } else { 101 });
    }
}

#[test]
fn a_stale_copy_fails() {
    let folder = workspace();
    folder.copy(&in_workspace("common/src"), "common/src");
    folder.write("demo/src/main.rs", "use common::run;");
    let run = chosen(&folder, "").env("CHECK", "copy_is_fresh").assert();
    run.code(101).stderr(contains("stale copy of common: run `just sync`"));
}
