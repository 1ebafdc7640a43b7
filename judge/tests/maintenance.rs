//! `just sync` and `just new`, on a scratch workspace.

use assert_cmd::{Command, assert::Assert};
use predicates::str::contains;
use std::fs;
use std::path::Path;
use tempfile::TempDir;

const START: &str =
    "// ---- Copied from common/src by `just sync`; edits here are overwritten. ----\n";
const END: &str = "// ---- End of copy. ----\n";
const MAIN: &str = "old/src/main.rs";

struct Scratch(TempDir);

impl Scratch {
    fn new(main_rs: &str) -> Self {
        let scratch = Self(tempfile::tempdir().unwrap());
        for folder in ["common/src", "judge/template"] {
            for file in Path::new("..").join(folder).read_dir().unwrap().map(Result::unwrap) {
                let text = fs::read_to_string(file.path()).unwrap();
                scratch.write(&format!("{folder}/{}", file.file_name().display()), &text);
            }
        }
        scratch.write("Cargo.toml", "[workspace]\nmembers = [\"old\"]\n");
        scratch.write("Cargo.lock", "[[package]]\nname = \"clap\"\nversion = \"4.0.0\"\n");
        scratch.write("old/Cargo.toml", "[package]\nname = \"old\"\n");
        scratch.write(MAIN, main_rs);
        scratch
    }

    fn write(&self, path: &str, text: &str) {
        let path = self.0.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn read(&self, path: &str) -> String {
        fs::read_to_string(self.0.path().join(path)).unwrap()
    }

    fn just(&self, arguments: &[&str]) -> Assert {
        let mut command = Command::new(env!("CARGO_BIN_EXE_judge"));
        command.env("CARGO_MANIFEST_DIR", self.0.path().join("judge")).args(arguments).assert()
    }
}

#[test]
fn sync_copies_only_what_is_used_and_keeps_the_code_around_it() {
    let (above, below) =
        ("use common::{grid::read_row}; // not common::cli\r\n", "fn f() { common::value::x() }");
    let scratch = Scratch::new(&format!("{above}{START}stale\n{END}{below}"));
    scratch.just(&["sync"]).success().stdout(contains("Refreshed"));
    let text = scratch.read(MAIN);
    assert!(
        text.starts_with(&format!("{above}{START}")) && text.ends_with(&format!("{END}{below}"))
    );
    let modules: Vec<_> = text.lines().filter_map(|line| line.strip_prefix("pub mod ")).collect();
    assert_eq!(modules, ["console {", "grid {", "row {", "value {"]);
    scratch.just(&["sync"]).success().stdout(contains("up to date"));
}

#[test]
fn sync_refuses_what_it_cannot_inline_and_changes_nothing() {
    for (main_rs, error) in [
        (format!("{START}fn mine() {{}}\n"), "needs these two lines"),
        (format!("{END}{START}"), "needs these two lines"),
        (format!("{START}{END}{START}{END}"), "needs these two lines"),
        (format!("use common::missing;\n{START}{END}"), "`common::missing` is not a module"),
        (format!("use common::*;\n{START}{END}"), "`common::*` is not a module"),
        (format!("use common::cli;\n{START}{END}"), "does not compile alone"),
        (format!("use common::rooted;\n{START}{END}"), "crate::console"),
        (format!("fn f() {{\n{START}{END}"), "unclosed"),
    ] {
        let scratch = Scratch::new(&main_rs);
        scratch.write("common/src/rooted.rs", "pub use crate::console::Console;");
        scratch.just(&["sync"]).code(2).stderr(contains(error));
        assert_eq!(scratch.read(MAIN), main_rs);
    }
}

#[test]
fn a_new_problem_joins_the_workspace_and_pastes_at_once() {
    let scratch = Scratch::new(&format!("{START}{END}"));
    scratch.just(&["new", "two-sum"]).success();
    assert!(scratch.read("Cargo.toml").contains("\"two-sum\""));
    let folder = scratch.0.path().join("two-sum");
    Command::new("rustc")
        .args(["--edition=2021", "-Dwarnings", "src/main.rs"])
        .current_dir(&folder)
        .assert()
        .success();
    let run = Command::new(folder.join("main"))
        .write_stdin(scratch.read("testdata/two-sum/sample.in"))
        .assert();
    run.success().stdout(scratch.read("testdata/two-sum/sample.ans"));
}

#[test]
fn taken_and_invalid_names_change_nothing() {
    let scratch = Scratch::new("mine");
    scratch.write("testdata/kept/sample.in", "mine");
    let state = || {
        (
            scratch.0.path().read_dir().unwrap().count(),
            scratch.read("Cargo.toml"),
            scratch.read(MAIN),
        )
    };
    let before = state();
    for name in [
        "old", "kept", "common", "clap", "std", "test", "fn", "deps", "", "../up", "a b", "1st",
        "Big",
    ] {
        scratch.just(&["new", name]).code(2).stderr(contains(format!("{name:?}")));
        assert_eq!(state(), before);
    }
}
