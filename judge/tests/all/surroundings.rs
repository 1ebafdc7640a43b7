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
    let line = "[ $LC_ALL$FORCE_COLOR = C.UTF-8 ] && echo 9";
    let folder = workspace();
    let mut command = chosen(&folder, "");
    command.envs([("LC_ALL", "de_DE.UTF-8"), ("FORCE_COLOR", "1")]);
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
