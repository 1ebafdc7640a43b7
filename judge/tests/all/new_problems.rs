//! A problem's own functions and settings, in real processes. They are in `problems/chosen.rs`.

use crate::{Folder, Says};
use assert_cmd::{Command, assert::Assert};

pub const RIGHT: &str = "tr ' ' '\\n' | sort -n | tail -1";
/// It prints the largest number, and on the way adds them all up in 16 bits.
const OVERFLOWING_MAIN_RS: &str = "fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers = || text.split_whitespace().map(|it| it.parse::<u16>().unwrap());
    std::hint::black_box(numbers().sum::<u16>());
    println!(\"{}\", dbg!(numbers().max().unwrap()));
}";

pub fn workspace() -> Folder {
    Folder::with(&[
        ("demo/src/main.rs", OVERFLOWING_MAIN_RS),
        ("testdata/demo/a.in", "5 9 2\n"),
        ("testdata/demo/a.ans", "9\n"),
    ])
}

pub fn chosen(folder: &Folder, problem: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_judge-test-problems"));
    command.env("PROBLEM", problem).env("CARGO_MANIFEST_DIR", folder.path("demo"));
    command.env("RUST_BACKTRACE", "0").current_dir(folder.path(""));
    command
}

pub fn judge(folder: &Folder, problem: &str, arguments: &[&str]) -> Assert {
    chosen(folder, problem).args(["judge", "demo", "--seed", "1"]).args(arguments).assert()
}

#[test]
fn a_sample_is_enough_and_it_says_how_to_go_further() {
    let folder = workspace();
    judge(&folder, "", &["--command", RIGHT])
        .success()
        .says(&["AC: 1 of 1", "docs/new-problem.md"]);
    judge(&folder, "", &["--command", "echo 5"]).code(1).says(&["WA: ", "Saved as", "!--explain"]);
    judge(&folder, "", &["--runs", "9"]).ends_as(&["error: ", "needs a generator"]);
}

#[test]
fn a_mistake_comes_back_as_a_tiny_input() {
    let folder = workspace();
    folder.write("testdata/demo/a.in", "9 5 2\n");
    let first = ["--command", "read first rest; echo $first"];
    judge(&folder, "largest", &first).code(1).says(&["WA: "]);
    assert_eq!(folder.failure("demo", "in").len(), "0 1\n".len());
}

#[test]
fn a_reference_that_fails_the_sample_is_doubted_and_saves_no_answer() {
    let folder = workspace();
    let says = ["WA: wrong answer. But the reference is in doubt", ".txt, with no answer"];
    judge(&folder, "wrong-reference", &["--command", RIGHT]).ends_as(&says);
    folder.write("lone.in", "1000\n");
    judge(&folder, "wrong-reference", &["--command", RIGHT, "--cases", "lone.in"]).ends_as(&says);
    assert!(
        folder.path("failures/demo").read_dir().unwrap().all(|it| it
            .unwrap()
            .path()
            .extension()
            .unwrap()
            != "ans")
    );
}

#[test]
fn the_inputs_can_be_seen_with_no_program() {
    let folder = workspace();
    folder.write("demo/src/main.rs", "It does not compile.");
    let show = || judge(&folder, "few-inputs", &["--show-inputs"]).success();
    show().says(&["--seed 1", "Size 1:\n    1000\n", "Size 2:", "has 500 bytes, and starts:"]);
    judge(&folder, "cases", &["--show-inputs"]).success().says(&[" bytes:", "The largest"]);
    judge(&folder, "", &["--show-inputs"]).ends_as(&["error: ", "add a generator"]);
}

#[test]
fn a_failure_is_found_from_another_folder_and_its_command_drops_it() {
    let folder = workspace();
    for (name, text) in [("my cases/1.in", "4\n"), ("my cases/1.ans", "4\n"), ("other/.keep", "")] {
        folder.write(name, text);
    }
    let nine = ["judge", "demo", "--command", "echo 9"];
    chosen(&folder, "").args(nine).args(["--cases", "my cases"]).assert().code(1);
    let elsewhere = || chosen(&folder, "").args(nine).current_dir(folder.path("other")).assert();
    elsewhere().ends_as(&["WA: wrong answer.\n"]);

    folder.write("my cases/1.in", "5\n");
    let run = elsewhere().ends_as(&["WA: wrong answer. But"]);
    let report = str::from_utf8(&run.get_output().stdout).unwrap();
    let drop = report.split_once("drop it with: ").unwrap().1.lines().next().unwrap();
    Command::new("sh").args(["-c", drop]).current_dir(folder.path("other")).assert().success();
    elsewhere().ends_as(&["AC: ", "!earlier failures"]);
}

#[test]
#[ignore = "it waits for a compiler; .ci/run runs it"]
fn a_main_rs_that_is_still_the_template_fails_without_remark() {
    let folder = workspace();
    let main_rs = "fn main() {} // {{name}}\n";
    folder.write("judge/template/main.rs", main_rs);
    for (name, remark) in [("demo", "!main.rs"), ("edited", "main.rs itself fails")] {
        folder.write("demo/src/main.rs", main_rs.replace("{{name}}", name));
        judge(&folder, "short-reference", &["--command", RIGHT]).ends_as(&["AC: ", remark]);
    }
}

#[test]
fn a_failure_is_tried_first_on_the_next_run_with_an_answer_or_without() {
    let crashes_when_long = format!("read line; [ ${{#line}} -lt 99 ] && echo $line | {RIGHT}");
    for (problem, extension) in [("few-inputs", "in"), ("no-reference", "txt")] {
        let folder = workspace();
        let run = |arguments: &[&str]| {
            let mut command = chosen(&folder, problem);
            command
                .args(["judge", "demo", "--command", &crashes_when_long])
                .args(arguments)
                .assert()
        };
        run(&["--runs", "0"]).ends_as(&["AC: ", "1 of 1", "!earlier failures"]);
        run(&[]).ends_as(&["RE: ", &format!(".{extension}, with")]);
        run(&["--runs", "0"]).ends_as(&["RE: ", "first: 1 in failures/demo.", "delete its file"]);
        run(&["--cases", "failures/demo"]).ends_as(&["RE: ", "1 of 1 cases failed"]);
        run(&["--runs", "0", "--seed", "1"]).ends_as(&["AC: "]);
    }
}

#[test]
fn the_reference_is_asked_again_in_a_new_process() {
    let folder = workspace();
    judge(&folder, "tiring-reference", &["--command", RIGHT]).ends_as(&[
        "WA: ",
        "gave two answers",
        "!.ans",
    ]);
}

#[test]
fn a_stale_copy_is_named_before_the_compilers_errors() {
    let folder = workspace();
    folder.copy(&crate::in_workspace("common/src"), "common/src");
    folder.write("demo/src/main.rs", "use common::console::Console; fn main() {}");
    let report = judge(&folder, "", &[]).code(1).get_output().stdout.clone();
    let hint = "demo/src/main.rs has a stale copy of common: run `just sync`";
    assert!(report.starts_with(format!("{hint}\n\nCE: ").as_bytes()));
}

#[test]
#[ignore = "it waits for a compiler; .ci/run runs it"]
fn a_panic_and_dbg_name_the_users_own_file() {
    let folder = workspace();
    folder.write("demo/src/main.rs", "fn main() {\n    dbg!(1);\n    panic!();\n}");
    judge(&folder, "", &[]).ends_as(&[
        "RE: ",
        "demo/src/main.rs:2:5] 1 = 1",
        "demo/src/main.rs:3:5",
    ]);
}

#[test]
#[ignore = "it waits for a compiler; .ci/run runs it"]
fn main_rs_answers_for_the_reference_only_from_a_checked_build() {
    let folder = workspace();
    let wrong_when_long = ["--command", &format!("awk '{{ print (NF > 99 ? 0 : $0) }}' | {RIGHT}")];
    let says = ["AC: 3 of 3", "main.rs itself fails (RE", "1 more ran unchecked"];
    judge(&folder, "short-reference", &wrong_when_long).success().says(&says);
    folder.write("demo/src/main.rs", OVERFLOWING_MAIN_RS.replace("u16", "u64"));
    judge(&folder, "short-reference", &wrong_when_long).ends_as(&[
        "DIFF: ",
        "What main.rs prints",
        "!.ans",
    ]);
}

#[test]
#[ignore = "it waits for a compiler; .ci/run runs it"]
fn an_endless_call_of_the_reference_is_stopped_and_skipped() {
    let folder = workspace();
    folder.write("demo/src/main.rs", "It does not compile.");
    let says = ["AC: 3 of 3", "main.rs itself fails (CE)", "1 more ran unchecked", "too slow"];
    judge(&folder, "hanging-reference", &["--command", RIGHT]).success().says(&says);
}

#[test]
#[ignore = "it waits for a slow generator; .ci/run runs it"]
fn the_generators_time_limit_is_for_one_call() {
    judge(&workspace(), "slow-generator", &["--command", "echo 9", "--runs", "5"])
        .ends_as(&["AC: "]);
}

#[test]
fn every_case_is_run_but_those_in_the_three_named_folders() {
    let folder = workspace();
    let write = |name: &str, text: &str| folder.write(&format!("testdata/demo/{name}"), text);
    for name in ["untidy/b", "past-limits/b", "cargo-only/b"] {
        write(&format!("{name}.in"), "7\n");
        write(&format!("{name}.ans"), "7\n");
    }
    for stray in ["a.in~", "a.ans~", "a.in:Zone.Identifier", "a.ans:Zone.Identifier"] {
        write(stray, "7\n");
    }
    write("input/input00.txt", "9\n");
    write("output/output00.txt", "9\n");
    judge(&folder, "", &["--command", "echo 9"]).ends_as(&["AC: ", "2 of 2", "!Note"]);
    for name in ["a.in", "a.ans"] {
        std::fs::remove_file(folder.path("testdata/demo").join(name)).unwrap();
    }
    judge(&folder, "", &["--command", "echo 9"]).ends_as(&["AC: ", "1 of 1"]);
}

#[test]
#[ignore = "it waits for a compiler; .ci/run runs it"]
fn any_verdict_on_a_stale_copy_says_that_it_is_stale() {
    let folder = workspace();
    folder.write("common/src/lib.rs", "pub mod best;\n");
    folder.write("common/src/best.rs", "pub const BEST: u8 = 9;\n");
    for (copied, verdict) in [(8, "WA: "), (9, "AC: ")] {
        let main_rs = format!(
            "fn main() {{ println!(\"{{}}\", common::best::BEST) }}
            // ---- Copied from common/src by `just sync`; edits here are overwritten. ----
            mod common {{ pub mod best {{ pub const BEST: u8 = {copied}; }} }}
            // ---- End of copy. ----\n"
        );
        folder.write("demo/src/main.rs", main_rs);
        judge(&folder, "", &[]).ends_as(&[verdict, "stale copy of common: run `just sync`"]);
    }
}

#[test]
fn the_culprit_is_named() {
    for (problem, culprit, detail) in [
        ("panicking-reference", "the reference is at fault", "index out of bounds"),
        ("exiting-generator", "the generator, at size 1,", "exit status: 0"),
        ("overflowing-generator", "the generator, at size 1,", "overflowed its stack"),
        ("exiting-checker", "the checker, on the input", "exit status: 0"),
        ("cses", "judged_as", "choose from kattis"),
    ] {
        judge(&workspace(), problem, &["--command", RIGHT]).ends_as(&["error: ", culprit, detail]);
    }
}

#[test]
fn what_a_problem_prints_and_a_reference_without_its_newline_do_no_harm() {
    judge(&workspace(), "chatty", &["--command", RIGHT]).success().says(&["AC: 4 of 4"]);
}

#[test]
fn a_checker_accepts_or_says_why_not() {
    let folder = workspace();
    judge(&folder, "checker", &["--command", "cut -d' ' -f1"])
        .success()
        .says(&["AC: 4 of 4", "!unchecked"]);
    judge(&folder, "checker", &["--command", "echo x"])
        .code(1)
        .says(&["checker panicked"])
        .stderr("");
    let again = ["--command", "echo 7", "--cases", "failures/demo"];
    judge(&folder, "checker", &again).code(1).says(&["WA: 7 is not listed", "1 of 1 cases failed"]);
}

#[test]
fn a_problem_sets_the_default_time_limit_and_judge() {
    let folder = workspace();
    judge(&folder, "hasty", &["--command", "sleep 9; echo 9"]).ends_as(&["TLE: ", "after 50ms"]);
    judge(&folder, "hasty", &["--command", "sleep 0.1; echo 9", "--time-limit", "60"]).success();
    judge(&folder, "kattis", &["--command", "printf '9 '"]).success();
    judge(&folder, "kattis", &["--command", "printf '9 '", "--as", "uva"]).ends_as(&["PE: "]);
}

#[test]
#[ignore = "it is a whole benchmark; .ci/run runs it"]
fn a_benchmark_needs_no_reference_example() {
    let row = predicates::str::is_match(r"\| zeros( +\| +\d+\.\d){5} \|").unwrap();
    chosen(&workspace(), "cases").args(["bench", "demo"]).assert().success().stdout(row);
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_temporary_folder_is_named() {
    // No file can be made there, and it reports no free space.
    let folder = workspace();
    for arguments in [&["--command", RIGHT][..], &[]] {
        let mut command = chosen(&folder, "");
        command.env("TMPDIR", "/proc").args(["judge", "demo"]).args(arguments);
        command
            .assert()
            .ends_as(&["error: ", "the disk that holds the temporary folder /proc is full"]);
    }
}
