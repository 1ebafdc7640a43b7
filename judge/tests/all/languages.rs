//! Programs as learners write them.

use crate::{Folder, Says, has, in_workspace};
use assert_cmd::assert::OutputAssertExt;
use predicates::str::contains;
use std::os::unix::fs::PermissionsExt;

struct Example {
    /// Under `tests/programs`, whose folders are named for the problems.
    path: &'static str,
    tool: &'static str,
    judge: Option<&'static str>,
    says: &'static [&'static str],
}

#[rustfmt::skip]
const EXAMPLES: [Example; 15] = [
    Example { path: "transformations/usaco.cpp", tool: "c++", judge: None, says: &["AC: ", "!Warning"] },
    Example { path: "transformations/transform.java", tool: "javac", judge: None, says: &["AC: "] },
    Example { path: "transformations/usaco-six-first.py", tool: "python3", judge: None, says: &["WA: ", "Input:\n    1\n"] },
    Example { path: "saving-universe/Solution.java", tool: "javac", judge: None, says: &["WA: ", "Input:\n    1\n    4 CCSS\n"] },
    Example { path: "saving-universe/with-proconio.rs", tool: "rustc", judge: None, says: &["WA: ", "offer no crates"] },
    Example { path: "saving-universe/with-proconio.rs", tool: "rustc", judge: Some("luogu"), says: &["CE: ", "offers no crates"] },
    Example { path: "saving-universe/gets.cpp", tool: "c++", judge: None, says: &["AC: ", "compiled as C++11"] },
    Example { path: "saving-universe/deep-stack.cpp", tool: "c++", judge: None, says: &["AC: ", "!Warning"] },
    Example { path: "saving-universe/right.py", tool: "python3", judge: None, says: &["AC: ", "Slowest 0.", "peak memory"] },
    Example { path: "saving-universe/upper-case.py", tool: "python3", judge: None, says: &["PE: only letter case", "!Kattis"] },
    Example { path: "saving-universe/upper-case.py", tool: "python3", judge: Some("codejam"), says: &["AC: "] },
    Example { path: "saving-universe/upper-case.py", tool: "python3", judge: Some("luogu"), says: &["WA: only letter case"] },
    Example { path: "saving-universe/runs-off-the-front.cpp", tool: "c++", judge: None, says: &["RE: ", "front.cpp:11: ", "!--explain", "!Shadow"] },
    Example { path: "saving-universe/sometimes-wrong.py", tool: "python3", judge: None, says: &["WA: ", "does not always fail"] },
    Example { path: "rps/reads-before-the-array.cpp", tool: "c++", judge: None, says: &["AC: ", "Warning", "array.cpp:18: "] },
];

#[test]
#[ignore = "the tests below show each kind more cheaply; .ci/run asks for it"]
fn each_example_gets_its_verdict() {
    for example in EXAMPLES.iter().filter(|example| has(example.tool)) {
        let folder = Folder::with(&[("transform.out", "mine")]);
        let (problem, _) = example.path.split_once('/').unwrap();
        let mut command = folder.command(problem, &["--seed", "1"]);
        command.arg(in_workspace("judge/tests/programs").join(example.path));
        command.args(example.judge.iter().flat_map(|judge| ["--as", judge]));
        let is_accepted = example.says[0] == "AC: ";
        command.assert().says(example.says).code(i32::from(!is_accepted));
        assert_eq!(folder.read("transform.out"), "mine");
        assert!(!is_accepted || folder.path("").read_dir().unwrap().count() == 1);
    }
}

/// Judges one source file on one case, which answers 1.
fn assert_says(tool: &str, name: &str, source: &str, options: &[&str], says: &[&str]) {
    let run = Folder::with_one_case(&[(name, source)]).judge_one_case(&[&[name], options].concat());
    match has(tool) {
        true => run.says(says).code(i32::from(says[0] != "AC: ")),
        false => run.code(2).stderr(contains(format!("cannot run \"{tool}\""))),
    };
}

#[test]
fn each_language_is_compiled_or_interpreted() {
    for (tool, name, source) in [
        ("rustc", "my try.rs", "fn main() { println!(\"1\") }"),
        (
            "cc",
            "my try.c",
            "#include <stdio.h>\n#include <stdlib.h>\nint main() { char *class = malloc(9); puts(\"1\"); return !class; }",
        ),
        (
            "c++",
            "my try.C",
            "#include <cstdio>\nint main() { volatile char big[64 << 20]; big[0] = 0; std::puts(\"1\"); return big[0]; }",
        ),
        (
            "go",
            "my_test.go",
            "package main\nimport \"os\"\nfunc main() { os.Stdout.WriteString(\"1\\n\") }",
        ),
        ("python3", "my try.PY", "print(1)"),
        (
            "node",
            "my try.js",
            "const down = n => n && 1 + down(n - 1); console.log(down(1e5) / 1e5)",
        ),
    ] {
        assert_says(tool, name, source, &[], &["AC: ", "!Note", "!Warning"]);
    }
}

#[test]
fn java_may_have_any_file_name_class_name_and_package() {
    let source = "\u{feff}package a.b; // public class Decoy {\n\
        class Aside { public static class Inner {} public static void main(String[] a) {} }\n\
        public final class Other { public static void main(String... a) { System.out.println(1); } }";
    assert_says("javac", "1 my try.java", source, &[], &["AC: "]);
    assert_says("javac", "Main.java", "class Main {}", &[], &["CE: ", "main method"]);
}

#[test]
fn older_and_newer_dialects_are_tried_and_named() {
    let gets = "#include <cstdio>\nint main() { char line[9]; puts(gets(line)); }";
    assert_says("c++", "a.c++", gets, &[], &["AC: ", "compiled as C++11"]);
    assert_says("c++", "a.cpp", gets, &["--as", "kattis"], &["CE: "]);
    let chain = "fn main() { if let Some(one) = Some(1) && one > 0 { println!(\"{one}\") } }";
    assert_says("rustc", "a.rs", chain, &[], &["AC: ", "compiled as edition 2024"]);
}

#[test]
fn rust_may_use_the_references_crates_but_not_on_a_judge() {
    let source = "use itertools::Itertools;\n#[proconio::fastout]\n\
        fn main() { proconio::input! { n: u8 } println!(\"{}\", [n].iter().join(\"\")); }";
    assert_says("rustc", "a.rs", source, &[], &["AC: ", "offer no crates"]);
    assert_says("rustc", "a.rs", source, &["--as", "luogu"], &["CE: ", "Luogu offers no crates"]);
    assert_says("rustc", "a.rs", source, &["--as", "uva"], &["CE: ", "UVa takes no Rust"]);
}

#[test]
fn a_compile_error_shows_only_the_start_of_the_errors() {
    let source: String =
        (0..99).map(|at| format!("int f{at}() {{ return oops{at}; }}\n")).collect();
    assert_says("c++", "a.cpp", &source, &[], &["CE: ", "\na.cpp:1:", "oops0", "!oops98"]);
}

#[test]
fn each_judge_defines_what_it_does() {
    let source = "#include <stdio.h>\nint main() {\n#ifdef ONLINE_JUDGE\nputs(\"1\");\n#endif\n}";
    assert_says("cc", "a.c", source, &["--as", "uva"], &["AC: "]);
    assert_says("cc", "a.c", source, &["--as", "kattis"], &["WA: "]);
    let arguments = ["--as", "luogu", "--command", "[ $ONLINE_JUDGE = luogu ] && echo 1"];
    Folder::with_one_case(&[]).judge_one_case(&arguments).success();
}

#[test]
fn the_line_at_fault_is_named() {
    let program =
        |line: &str| format!("#include <cstdio>\n#include <vector>\nint main() {{\n{line}\n}}");
    let lucky = program("std::vector<int> v(1); v.reserve(9); volatile int x = v[1]; puts(\"1\");");
    assert_says("c++", "a.cpp", &lucky, &[], &["AC: ", "Warning", "a.cpp:4: "]);
    let crash = program(
        "int *volatile p = new int[1]; long n; scanf(\"%d\", &n); delete[] p; return 3 | *p;",
    );
    let says =
        ["RE: ", "a.cpp:4: heap-use-after-free", "-Wformat", "!-Wunused", "!Shadow", "!--explain"];
    assert_says("c++", "a.cpp", &crash, &[], &says);
}

#[test]
fn the_compiler_can_be_chosen_and_a_missing_one_is_named() {
    let folder = Folder::with_one_case(&[
        ("a.c", "#include <stdio.h>\nint main() { printf(\"%d\\n\", ONE); }"),
        ("a.cpp", ""),
        ("a.kt", "fun main() {}"),
    ]);
    let judge = |file, variable, value| {
        folder.command("transformations", &[file, "--cases", "cases"]).env(variable, value).assert()
    };
    judge("a.c", "CC", "cc -DONE=1").success();
    judge("a.cpp", "CXX", "g++-0").code(2).stderr(contains("\"g++-0\""));
    for mode in [0o644, 0o755] {
        std::fs::set_permissions(folder.path("a.kt"), PermissionsExt::from_mode(mode)).unwrap();
        folder.judge_one_case(&["a.kt"]).code(2).stderr(contains("--command"));
    }
}

#[test]
fn files_stand_in_for_streams_in_a_scratch_folder() {
    let usaco = "print('debug'); open('transform.out', 'w').write(open('transform.in').readline())";
    let folder = Folder::with_one_case(&[
        ("transform.out", "mine"),
        ("usaco.py", usaco),
        ("empty.py", "print(1); open('transform.out', 'w')"),
        ("streams.py", "print(input())"),
        ("other.sh", "[ ! -e a.txt ] || head -1 a.txt > b.txt"),
    ]);
    if has("python3") {
        folder
            .judge_one_case(&["usaco.py", "--as", "usaco"])
            .success()
            .says(&["ignored:\n    debug"]);
        folder.judge_one_case(&["usaco.py", "--as", "luogu"]).code(1).says(&["RE: "]);
        folder.judge_one_case(&["empty.py"]).code(1).says(&["WA: ", "Actual: nothing", "ignored"]);
        folder.judge_one_case(&["streams.py", "--as", "usaco"]).code(1).says(&["transform.out"]);
    }
    folder.judge_one_case(&["--command", "sh other.sh", "--files", "a.txt", "b.txt"]).success();
    folder.judge_one_case(&["--command", "sh other.sh"]).code(1).says(&["WA: ", "--files IN OUT"]);
    assert_eq!(folder.read("transform.out"), "mine");
    assert!(!folder.path("b.txt").exists() && !folder.path("transform.in").exists());
}
