//! A right program is not blamed for the user's editor, language, terminal or toolchain.

use crate::new_problems::{RIGHT, chosen, judge, workspace};
use crate::{Folder, Says, has, path_with};
use assert_cmd::assert::{Assert, OutputAssertExt};

fn judge_with(name: &str, source: &str, options: &[&str], setting: (&str, &str)) -> Assert {
    let folder = Folder::with_one_case(&[(name, source)]);
    let mut command = folder.command("transformations", &[name, "--cases", "cases"]);
    command.args(options).env(setting.0, setting.1).assert()
}

#[test]
fn what_an_editor_adds_to_a_case_does_not_reach_the_program() {
    let folder = workspace();
    let is_clean = "[ \"$(od -An -tx1 | tr -d ' ')\" = 390a ] && echo 9";
    let utf_16 = Vec::from_iter("\u{feff}9\r\n".encode_utf16().flat_map(u16::to_le_bytes));
    for input in ["\u{feff}9\n".into(), "9\r\n".into(), utf_16] {
        folder.write("testdata/demo/a.in", input);
        judge(&folder, "", &["--command", is_clean]).ends_as(&["AC: "]);
    }
    judge(&folder, "", &["--command", is_clean, "--cases", "testdata/demo"]).ends_as(&["AC: "]);
}

#[test]
fn a_program_gets_a_plain_locale_and_no_colours() {
    let line = "[ $LC_ALL$FORCE_COLOR$PYTHONIOENCODING = C.UTF-8 ] && echo 9";
    let folder = workspace();
    let mut command = chosen(&folder, "");
    command.envs([
        ("LC_ALL", "de_DE.UTF-8"),
        ("FORCE_COLOR", "1"),
        ("PYTHONIOENCODING", "latin-1"),
    ]);
    command.args(["judge", "demo", "--command", line]).assert().ends_as(&["AC: "]);
}

#[test]
#[ignore = "a table of languages; .ci/run runs it"]
fn java_and_node_print_as_on_a_judge() {
    let java = "class Main { public static void main(String[] a) {
        System.out.println(String.format(\"%.1f\", 1.0).equals(\"1.0\") ? 1 : 2); } }";
    if has("javac") {
        judge_with("Main.java", java, &[], ("LANG", "de_DE.UTF-8")).ends_as(&["AC: "]);
        // This has the effect of that locale, even where it is not installed.
        let german = ("JAVA_TOOL_OPTIONS", "-Duser.language=de -Duser.country=DE");
        judge_with("Main.java", java, &[], german).ends_as(&["AC: "]);
    }
    if has("node") {
        judge_with("a.js", "console.log(1)", &[], ("FORCE_COLOR", "1")).ends_as(&["AC: "]);
    }
}

#[test]
fn no_line_passes_an_escape_through() {
    let red = r"printf '\033[31m9\n'";
    for (problem, line) in [("", red), ("checker", red), ("", &format!("{red} >&2; exit 1"))] {
        judge(&workspace(), problem, &["--command", line]).code(1).says(&["[31m9", "!\x1b"]);
    }
}

#[test]
#[ignore = "a table of languages; .ci/run runs it"]
fn a_bare_java_main_may_have_any_file_name() {
    if let Some(path) = path_with("NEW_JAVA") {
        let source = "class Helper {}\nvoid main() { IO.println(1); }";
        judge_with("1873b.java", source, &[], ("PATH", &path)).ends_as(&["AC: "]);
    }
}

#[test]
#[ignore = "it waits for a compiler; .ci/run runs it"]
fn a_site_without_crates_refuses_one_whatever_cargo_would_say() {
    let source = "fn main() { proconio::input! { n: u8 } println!(\"{n}\") }";
    judge_with("a.rs", source, &["--as", "luogu"], ("CARGO", "false"))
        .ends_as(&["CE: ", "Luogu offers no crates"]);
}

#[test]
fn an_answer_from_a_reference_that_is_gone_is_in_doubt() {
    let folder = workspace();
    folder.write("lone.in", "3 4\n");
    let nine = ["judge", "demo", "--command", "echo 9"];
    chosen(&folder, "largest").args(nine).args(["--cases", "lone.in"]).assert().code(1);
    chosen(&folder, "").args(nine).assert().ends_as(&["WA: wrong answer. But", "!panicked"]);
    chosen(&folder, "").args(["judge", "demo", "--command", RIGHT]).assert().ends_as(&["AC: "]);
}

#[test]
#[ignore = "it takes seconds to shrink; .ci/run runs it"]
fn a_crash_is_shrunk_again_after_an_edit_to_a_script() {
    let folder = workspace();
    for (least, says) in [(4, "RE: "), (1, "a smaller one")] {
        folder.write("a.sh", format!("set -- $(cat); [ $# -lt {least} ] && echo $* | {RIGHT}"));
        let run =
            chosen(&folder, "largest").args(["judge", "demo", "--command", "sh a.sh"]).assert();
        run.ends_as(&["RE: ", says]);
    }
    assert_eq!(folder.failure("demo", "in").split(' ').count(), 1);
}

#[test]
#[ignore = "a table of languages; .ci/run runs it"]
fn java_comes_from_the_same_installation_as_javac() {
    let (Some(_), Ok(new_java)) = (path_with("NEW_JAVA"), std::env::var("NEW_JAVA")) else {
        return;
    };
    let folder = Folder::with(&[]);
    std::os::unix::fs::symlink(format!("{new_java}/javac"), folder.path("javac")).unwrap();
    let path = format!("{}:{}", folder.path("").display(), std::env::var("PATH").unwrap());
    let source = "class Main { public static void main(String[] a) { System.out.println(1); } }";
    judge_with("Main.java", source, &[], ("PATH", &path)).ends_as(&["AC: "]);

    // A version manager's shim is a link to one program, which may stand beside another Java.
    folder.write("bin/manager", format!("#!/bin/sh\nexec '{new_java}/javac' \"$@\"\n"));
    folder.write("bin/java", "#!/bin/sh\nexit 1\n");
    ["bin/manager", "bin/java"].iter().for_each(|name| folder.make_executable(name));
    std::fs::remove_file(folder.path("javac")).unwrap();
    std::os::unix::fs::symlink("bin/manager", folder.path("javac")).unwrap();
    judge_with("Main.java", source, &[], ("PATH", &path)).ends_as(&["AC: "]);

    folder.write("bin/manager", format!("#!/bin/sh\nexec '{new_java}/javac' \"$@\" 2>&-\n"));
    judge_with("Main.java", source, &[], ("PATH", &path))
        .ends_as(&["error: ", "does not tell which java it belongs to"]);
}

const ODD_NAME: &str = "OneDrive - A, Inc's \"x=1\" 题目";

#[test]
fn a_rust_program_compiles_in_a_folder_of_any_name() {
    let name = format!("{ODD_NAME}/a.rs");
    let folder = Folder::with_one_case(&[(&name, "fn main() { println!(\"1\") }")]);
    let mut command =
        folder.command("transformations", &[&name, "--cases", "cases", "--as", "kattis"]);
    command.env("TMPDIR", folder.path(ODD_NAME)).assert().ends_as(&["AC: ", "!checked build"]);
}

#[test]
#[ignore = "a table of languages; .ci/run runs it"]
fn every_other_language_does_too() {
    for (tool, name, source) in [
        ("cc", "a.c", "#include <stdio.h>\nint main() { puts(\"1\"); }"),
        ("go", "a.go", "package main\nimport \"fmt\"\nfunc main() { fmt.Println(1) }"),
        (
            "javac",
            "A.java",
            "class A { public static void main(String[] a) { System.out.println(1); } }",
        ),
        ("node", "a.js", "console.log(1)"),
        ("fpc", "a.pas", "begin writeln(1) end."),
        ("python3", "a.py", "print(1)"),
        ("ruby", "a.rb", "puts 1"),
    ] {
        // Free Pascal cannot pass a double quote on to its linker.
        let place = if tool == "fpc" { &ODD_NAME.replace('"', "") } else { ODD_NAME };
        let name = format!("{place}/{name}");
        let folder = Folder::with_one_case(&[(&name, source)]);
        if has(tool) {
            let mut command = folder.command("transformations", &[&name, "--cases", "cases"]);
            command.env("TMPDIR", folder.path(place)).assert().ends_as(&["AC: ", "!checked build"]);
        }
    }
}

/// `PATH`, with a `tool` first that runs the shell line `setting` and then the real one.
fn path_with_wrapped(folder: &Folder, tool: &str, setting: &str) -> String {
    let real = which::which(tool).unwrap();
    folder.write(tool, format!("#!/bin/sh\n{setting}\nexec '{}' \"$@\"\n", real.display()));
    folder.make_executable(tool);
    format!("{}:{}", folder.path("").display(), std::env::var("PATH").unwrap())
}

#[test]
#[ignore = "a table of languages; .ci/run runs it"]
fn each_language_is_told_to_use_utf_8_where_the_locale_does_not() {
    let java = "class Main { public static void main(String[] a) {
        System.out.println(\"é\".getBytes().length - 1); } }";
    let ruby = "puts Encoding.default_external == Encoding::UTF_8 ? 1 : 2";
    for (tools, name, source) in [
        (&["javac", "java"][..], "Main.java", java),
        (&["ruby"], "a.rb", ruby),
        (&["python3"], "a.py", "import sys; print(sys.flags.utf8_mode)"),
    ] {
        if has(tools[0]) {
            let folder = Folder::with(&[]);
            let wrap = |tool: &&str| path_with_wrapped(&folder, tool, "export LC_ALL=C");
            let paths = Vec::from_iter(tools.iter().map(wrap));
            judge_with(name, source, &[], ("PATH", &paths[0])).ends_as(&["AC: "]);
        }
    }
}

#[test]
#[ignore = "it waits for a compiler; .ci/run runs it"]
fn a_char_is_signed_even_where_the_compiler_has_it_unsigned() {
    let source =
        "#include <stdio.h>\nint main() { char end = EOF; puts(end == EOF ? \"1\" : \"2\"); }";
    for (name, variable, compiler) in [("a.c", "CC", "cc"), ("a.cpp", "CXX", "c++")] {
        if has(compiler) {
            let as_on_arm = format!("{compiler} -funsigned-char");
            judge_with(name, source, &[], (variable, &as_on_arm)).ends_as(&["AC: "]);
        }
    }
}

#[test]
#[ignore = "a table of languages; .ci/run runs it"]
fn kattis_runs_python_on_pypy_unless_that_is_older_and_says_which() {
    let prints_1_on_pypy = "import os\nprint(1 if 'IS_PYPY' in os.environ else 2)";
    if !has("python3") {
        return;
    }
    for (version, source, says) in [
        ("3, 11", prints_1_on_pypy, ["AC: ", "so pypy3 runs it here"]),
        ("3, 9", prints_1_on_pypy, ["WA: ", "older, so python3 runs it here"]),
        ("3, 11", "print(", ["CE: ", "so pypy3 runs it here"]),
    ] {
        // It stands for a PyPy of that version.
        let folder = Folder::with(&[]);
        let pretence = format!("import sys; sys.version_info = ({version}); sys.executable = '$0'");
        let locate = format!("[ \"$1\" != -Ic ] || exec python3 -c \"{pretence}; $2\"");
        folder.write("pypy3", format!("#!/bin/sh\n{locate}\nIS_PYPY=1 exec python3 \"$@\"\n"));
        folder.make_executable("pypy3");
        let path = format!("{}:{}", folder.path("").display(), std::env::var("PATH").unwrap());
        judge_with("a.py", source, &["--as", "kattis"], ("PATH", &path)).ends_as(&says);
    }
}

#[test]
#[ignore = "it waits for a compiler; .ci/run runs it"]
fn atcoder_limits_the_work_of_a_constant_where_the_compiler_can() {
    let source = "#include <cstdio>
        constexpr int one() { int sum = 0; for (int at = 0; at < STEPS; at++) sum |= 1; return sum; }
        int main() { constexpr int it = one(); printf(\"%d\\n\", it); }";
    for (compiler, steps, verdict) in
        [("g++", "250000", "CE: "), ("g++", "9", "AC: "), ("clang++", "9", "AC: ")]
    {
        if has(compiler) {
            let source = source.replace("STEPS", steps);
            judge_with("a.cpp", &source, &["--as", "atcoder"], ("CXX", compiler))
                .ends_as(&[verdict]);
        }
    }
}
