//! The checked build, with real compilers. What the engine makes of it is tested with fakes.

use crate::new_problems::{chosen, judge, workspace};
use crate::{Folder, Says, has, path_with};
use assert_cmd::assert::Assert;

/// It prints the largest number, and overflows only on the longest input, which has no answer.
const OVERFLOWING_C: &str = "#include <stdio.h>
inline int larger(int a, int b) { return a > b ? a : b; }
int main() {
    int number, largest = 0;
    volatile int sum = 0;
    while (scanf(\"%d\", &number) == 1) largest = larger(largest, number), sum += number * 100000;
    printf(\"%d\\n\", largest);
}";

fn judge_with(folder: &Folder, file: &str, variable: &str, value: &str) -> Assert {
    let mut command = chosen(folder, "no-reference");
    command.args(["judge", "demo", file, "--seed", "1"]).env(variable, value).assert()
}

/// With `a.c`, which overflows, `right.c`, and a `cc` that first runs this shell line.
fn with_a_compiler_that(refuses: &str) -> Folder {
    let folder = workspace();
    folder.write("a.c", OVERFLOWING_C);
    folder.write("right.c", OVERFLOWING_C.replace("100000", "1"));
    folder.write("cc", format!("#!/bin/sh\n{refuses}\nexec cc \"$@\"\n"));
    folder.make_executable("cc");
    folder
}

#[test]
#[ignore = "it waits for a compiler; .ci/run runs it"]
fn an_overflow_where_nothing_is_compared_is_no_ac_and_stays_found() {
    let folder = workspace();
    for runs in ["9", "0"] {
        let run =
            chosen(&folder, "short-reference").args(["judge", "demo", "--runs", runs]).assert();
        run.ends_as(&[
            "RE: a checked build stopped",
            "A judge does not check for this",
            "wrapping_add",
            "1 more ran unchecked",
            "main.rs:4: attempt to add with overflow",
            ".txt",
            "!AC",
        ]);
    }
}

#[test]
#[ignore = "it waits for a compiler; .ci/run runs it"]
fn an_overflow_on_an_output_that_is_right_is_only_a_warning() {
    let folder = workspace();
    folder.write("testdata/demo/b.in", "40000 40000\n");
    folder.write("testdata/demo/b.ans", "40000\n");
    let says = ["AC: ", "the answers are right, but perhaps by luck", "main.rs:4: attempt to add"];
    judge(&folder, "short-reference", &[]).ends_as(&says);
}

#[test]
#[ignore = "it waits for a compiler; .ci/run runs it"]
fn debug_assertions_run_unless_the_source_names_them() {
    let folder = workspace();
    let past_the_end = "unsafe { [1].get_unchecked(std::hint::black_box(1)) };";
    let local = "#[cfg(debug_assertions)] std::fs::read(\"input.txt\").unwrap();";
    for (line, problem, says) in [
        ("debug_assert!(1 > 2);", "", ["AC: ", "main.rs:2: assertion failed: 1 > 2"]),
        (past_the_end, "", ["AC: ", "main.rs:2: unsafe precondition"]),
        (local, "no-reference", ["AC: ", "The checked build lacks debug_assert!"]),
    ] {
        folder.write("demo/src/main.rs", format!("fn main() {{\n{line}\nprintln!(\"9\") }}"));
        judge(&folder, problem, &[]).ends_as(&says);
    }
}

#[test]
#[ignore = "it waits for a compiler; .ci/run runs it"]
fn a_plain_inline_function_keeps_every_check() {
    for compiler in ["cc", "clang"].into_iter().filter(|it| has(it)) {
        let folder = workspace();
        folder.write("a.c", OVERFLOWING_C);
        judge_with(&folder, "a.c", "CC", compiler).ends_as(&["RE: ", "a.c:6: signed integer"]);
    }
}

#[test]
#[ignore = "it waits for a compiler; .ci/run runs it"]
fn a_compiler_with_no_sanitizer_libraries_still_finds_an_overflow_and_says_what_it_lacks() {
    let folder = with_a_compiler_that(
        r#"case "$*" in *trap-on-error*) ;; *-fsanitize*) echo 'cannot find -lasan' >&2; exit 1;; esac"#,
    );
    if has("cc") {
        judge_with(&folder, "right.c", "CC", "./cc").ends_as(&["AC: ", "lacks the checks of poin"]);
        judge_with(&folder, "a.c", "CC", "./cc").ends_as(&["RE: ", "such as an overflow"]);
    }
}

#[test]
#[ignore = "it waits for a compiler; .ci/run runs it"]
fn a_local_that_is_never_set_gets_a_warning_though_its_judge_clears_it() {
    let folder = workspace();
    folder.write(
        "a.cpp",
        "#include <cstdio>
        int main() {
            unsigned best[4];
            for (int at = 1; at < 4 && scanf(\"%u\", best + at) == 1; at++)
                if (best[at - 1] > best[at]) best[at] = best[at - 1];
            printf(\"%u\\n\", best[3]);
        }",
    );
    let says = ["AC: ", "perhaps by luck", "a wrong output", "read before it is set"];
    if has("c++") {
        judge(&folder, "", &["a.cpp", "--as", "atcoder"]).ends_as(&says);
    }
}

#[test]
#[ignore = "it waits for a compiler; .ci/run runs it"]
fn a_compiler_that_cannot_fill_unset_locals_keeps_the_other_checks_and_says_so() {
    let folder = with_a_compiler_that(
        r#"for flag; do case $flag in -ftrivial*) echo "unknown option '$flag'" >&2; exit 1;; esac; done"#,
    );
    if has("cc") {
        judge_with(&folder, "right.c", "CC", "./cc").ends_as(&["AC: ", "lacks the check of unset"]);
        judge_with(&folder, "a.c", "CC", "./cc").ends_as(&["RE: ", "a.c:6: signed integer"]);
    }
}

#[test]
#[ignore = "it waits for a compiler; .ci/run runs it"]
fn a_compiler_that_fails_to_seek_unset_variables_keeps_the_other_checks_and_says_so() {
    let folder = with_a_compiler_that(r#"case "$*" in *' -S '*) exit 1;; esac"#);
    if has("cc") {
        judge_with(&folder, "right.c", "CC", "./cc").ends_as(&["AC: ", "lacks the warnings of un"]);
        judge_with(&folder, "a.c", "CC", "./cc").ends_as(&["RE: ", "a.c:6: signed integer"]);
    }
}

#[test]
#[ignore = "it waits for a compiler; .ci/run runs it"]
fn a_static_const_member_given_to_min_keeps_the_sanitizers() {
    let folder = workspace();
    let start = "#include <algorithm>\nstruct K { static const int M = 5000; };\n";
    let source =
        OVERFLOWING_C.replace("larger(largest, number)", "larger(largest, std::min(number, K::M))");
    folder.write("a.cpp", format!("{start}{source}"));
    for compiler in ["c++", "clang++"].into_iter().filter(|it| has(it)) {
        judge_with(&folder, "a.cpp", "CXX", compiler).ends_as(&["RE: ", "a.cpp:8: signed integer"]);
    }
}

#[test]
#[ignore = "it waits for a compiler; .ci/run runs it"]
fn the_oldest_rust_of_any_judge_is_understood() {
    if let Some(path) = path_with("OLD_RUST") {
        judge_with(&workspace(), "demo/src/main.rs", "PATH", &path)
            .ends_as(&["RE: a checked build stopped", "attempt to add with overflow"]);
    }
}

#[test]
#[ignore = "it waits for a compiler; .ci/run runs it"]
fn an_unset_variable_whose_junk_does_no_harm_is_named_with_its_line() {
    let start = "#include <algorithm>\n#include <cstdio>\nint main() {\n    int number;\n";
    let each = "while (scanf(\"%d\", &number) == 1)";
    let maximum =
        format!("int best;\n{each} best = std::max(best, number);\nprintf(\"%d\\n\", best); }}");
    let flag =
        format!("bool has_0;\n{each} if (!number) has_0 = true;\nputs(has_0 ? \"0\" : \"9\"); }}");
    let folder = workspace();
    for compiler in ["c++", "clang++"].into_iter().filter(|it| has(it)) {
        let judge = |rest: &str, options: &[&str]| {
            folder.write("a.cpp", format!("{start}{rest}"));
            let mut command = chosen(&folder, "");
            command.args(["judge", "demo", "a.cpp"]).args(options).env("CXX", compiler).assert()
        };
        // What such a program prints is a matter of luck, and so is its verdict.
        for options in [&[][..], &["--as", "atcoder"]] {
            judge(&maximum, options).says(&["a.cpp:", "best", "uninitialized]"]);
            judge(&flag, options).says(&["a.cpp:7:", "has_0", "uninitialized]"]);
        }
        judge(&maximum.replace("best;", "best = 0;"), &[]).ends_as(&["AC: ", "!Warning"]);
    }
}
