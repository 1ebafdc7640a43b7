//! `just sync` and `just new`, on a scratch workspace.

use crate::{Folder, in_workspace};
use assert_cmd::{Command, assert::Assert};
use predicates::prelude::*;
use predicates::str::contains;
use std::fs;
use std::os::unix::process::CommandExt;

const START: &str =
    "// ---- Copied from common/src by `just sync`; edits here are overwritten. ----\n";
const END: &str = "// ---- End of copy. ----\n";
pub const MAIN: &str = "old/src/main.rs";

/// A workspace with one problem, `old`.
pub fn workspace(main_rs: &str) -> Folder {
    let scratch = Folder::with(&[
        ("Cargo.toml", "[workspace]\nmembers = [\"old\"]\n"),
        ("Cargo.lock", "[[package]]\nname = \"clap\"\nversion = \"4.0.0\"\n"),
        ("old/Cargo.toml", "[package]\nname = \"old\"\n"),
        ("old/examples/judge.rs", ""),
        (MAIN, main_rs),
    ]);
    for folder in ["common/src", "judge/template"] {
        for file in in_workspace(folder).read_dir().unwrap().map(Result::unwrap) {
            let name = format!("{folder}/{}", file.file_name().display());
            scratch.write(&name, fs::read(file.path()).unwrap());
        }
    }
    scratch
}

impl Folder {
    pub fn just(&self, arguments: &[&str]) -> Assert {
        let mut command = Command::new(env!("CARGO_BIN_EXE_judge"));
        command.env("CARGO_MANIFEST_DIR", self.path("judge")).args(arguments).assert()
    }
}

#[test]
fn sync_copies_only_what_is_used_and_keeps_the_code_around_it() {
    let (above, below) =
        ("use common::{grid::read_grid}; // not common::cli\r\n", "use common::value::read_value;");
    let scratch = workspace(&format!("{above}{START}stale\n{END}{below}"));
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
fn sync_serves_a_crate_that_has_markers_and_no_judge_rs() {
    let scratch = workspace(&format!("use common::value::read_value;\n{START}{END}"));
    fs::remove_file(scratch.path("old/examples/judge.rs")).unwrap();
    scratch.just(&["sync"]).success();
    assert!(scratch.read(MAIN).contains("pub fn read_value"));
}

#[test]
#[ignore = "it waits for a compiler; .ci/run runs it"]
fn sync_refuses_what_it_cannot_inline_and_changes_nothing() {
    for (main_rs, error) in [
        (format!("{START}fn mine() {{}}\n"), "needs these two lines"),
        (format!("{END}{START}"), "needs these two lines"),
        (format!("{START}{END}{START}{END}"), "needs these two lines"),
        (format!("use common::missing;\n{START}{END}"), "`common::missing` is not a module"),
        (format!("use common::*;\n{START}{END}"), "`common::*` is not a module"),
        (format!("use common::cli;\n{START}{END}"), "alone; pasted modules can use only std"),
        (format!("use common::rooted;\n{START}{END}"), "`common::LIMIT` is not a module"),
        (format!("use common::chained;\n{START}{END}"), "needs edition 2024"),
        (format!("mod inner {{ use common::run; }}\n{START}{END}"), "use crate::common;`"),
        (format!("fn f() {{\n{START}{END}"), "unclosed"),
        (
            format!("use common as c; fn f() {{ c::row::x() }}\n{START}{END}"),
            "`row`, which would be",
        ),
        ("#[cfg(not(feature = \"common\"))]\nmod common {}\n".into(), "needs these two lines"),
    ] {
        let scratch = workspace(&main_rs);
        scratch.write("common/src/rooted.rs", "macro_rules! limit { () => { $crate::LIMIT } }");
        scratch
            .write("common/src/chained.rs", "fn f() { if let Some(one) = Some(true) && one {} }");
        scratch.just(&["sync"]).code(2).stderr(contains(error));
        assert_eq!(scratch.read(MAIN), main_rs);
    }
}

#[test]
#[ignore = "it waits for a compiler; .ci/run runs it"]
fn a_library_written_for_cargo_pastes_and_runs() {
    let main_rs = "use common::{area, macros::double};
        mod inner {
            #[cfg(not(feature = \"common\"))] use crate::common;
            pub fn one() -> usize { common::area::inner::one() }
        }
        fn main() { println!(\"{}\", double!(area::of(2, 3)) + inner::one()) }";
    let scratch = workspace(main_rs);
    for (name, text) in [
        (
            "area",
            "\u{feff}use crate::{grid::Grid, sums};\r\n// not crate::cli\r\nconst ONE: usize = 1;
            pub fn of(rows: usize, columns: usize) -> usize {
                #[cfg(feature = \"common\")]
                crate::explain::counted(1, \"é\"); // Only under cargo.
                sums::add(Grid::filled(rows, columns, 0).rows().flatten().count(), 0)
            }
            pub struct Shown;
            impl Shown {
                #[cfg(feature = \"common\")]
                pub fn style() { let _ = crate::explain::HEADING; }
            }
            pub mod inner { use super::*; pub fn one() -> usize { ONE * super::of(1, 1) } }",
        ),
        ("sums", "pub fn add(a: usize, b: usize) -> usize { a + b }"),
        (
            "plus",
            "#[macro_export] macro_rules! plus { ($a:expr) => { $crate::sums::add($a, $a) } }",
        ),
        (
            "macros",
            "#[macro_export] macro_rules! twice { ($a:expr) => { $crate::plus!($a) } }
            pub use twice as double;",
        ),
    ] {
        scratch.write(&format!("common/src/{name}.rs"), text);
    }
    scratch.just(&["sync"]).success();
    for edition in ["--edition=2021", "--edition=2024"] {
        Command::new("rustc")
            .args([edition, MAIN])
            .current_dir(scratch.path(""))
            .assert()
            .success();
        Command::new(scratch.path("main")).assert().stdout("13\n");
    }
}

#[test]
fn each_name_in_braces_is_copied() {
    let scratch = workspace("use common::{line::read_line, letters, value::{read_value}};");
    scratch.just(&["sync"]).success();
    let text = scratch.read(MAIN);
    let modules: Vec<_> = text.lines().filter_map(|line| line.strip_prefix("pub mod ")).collect();
    assert_eq!(modules, ["console {", "letters {", "line {", "value {"]);
    assert!(!text.contains("make_next_space_ascii"), "a judge never needs that");
}

/// Runs a recipe in a process group of its own, with a shell line in place of `tool`.
fn with_fake(scratch: &Folder, tool: &str, line: &str, arguments: &[&str]) -> Assert {
    let real = which::which(tool).unwrap();
    scratch
        .write(&format!("bin/{tool}"), format!("#!/bin/sh\nreal='{}'\n{line}\n", real.display()));
    scratch.make_executable(&format!("bin/{tool}"));
    let path = format!("{}:{}", scratch.path("bin").display(), std::env::var("PATH").unwrap());
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_judge"));
    command.env("CARGO_MANIFEST_DIR", scratch.path("judge")).env("PATH", path).env_remove("CARGO");
    command.env("MAIN", scratch.path(MAIN)).args(arguments).process_group(0);
    Command::from(command).assert()
}

#[test]
fn a_text_that_has_passed_is_not_compiled_again() {
    let scratch = workspace("use common::run;\n");
    scratch.just(&["sync"]).success();
    let refuses = r#"[ "$1" != --edition ] || kill $$; exec "$real" "$@""#;
    with_fake(&scratch, "rustc", refuses, &["sync"]).success().stdout(contains("up to date"));
    scratch.write(MAIN, format!("// Edited.\n{}", scratch.read(MAIN)));
    with_fake(&scratch, "rustc", refuses, &["sync"]).code(2);
}

#[test]
fn an_edit_saved_during_the_checks_is_kept() {
    let scratch = workspace("use common::run;\n");
    let saves = r#"[ "$1" != --edition ] || echo '// Mine.' >> "$MAIN"; exec "$real" "$@""#;
    with_fake(&scratch, "rustc", saves, &["sync"]).code(2).stderr(contains("`just sync` again"));
    assert_eq!(scratch.read(MAIN), "use common::run;\n// Mine.\n");
}

#[test]
#[ignore = "it waits for a compiler; .ci/run runs it"]
fn ctrl_c_during_new_leaves_the_name_free() {
    for (tool, line) in [("rustc", "kill -INT 0"), ("cargo", r#""$real" "$@"; kill -INT 0"#)] {
        let scratch = workspace("");
        let manifest = scratch.read("Cargo.toml");
        with_fake(&scratch, tool, line, &["new", "half"]).code(2);
        assert!(!scratch.path("half").exists() && scratch.read("Cargo.toml") == manifest);
        scratch.just(&["new", "half"]).success();
    }
}

#[test]
#[ignore = "it waits for a compiler; .ci/run runs it"]
fn sync_leaves_plain_programs_alone_and_adds_missing_markers() {
    for plain in ["fn main() {}", "mod common { pub fn f() {} }\nfn main() { common::f() }"] {
        let scratch = workspace(plain);
        scratch.write("Cargo.toml", "[workspace]\nmembers = [\"old\", \"extra/*\"]\n");
        for (name, file) in [("library", "lib.rs"), ("tool", "main.rs")] {
            scratch.write(
                &format!("extra/{name}/Cargo.toml"),
                format!("[package]\nname = \"{name}\""),
            );
            scratch.write(&format!("extra/{name}/src/{file}"), "use common::cli;");
        }
        scratch.just(&["sync"]).success().stdout(contains("up to date"));
    }
    let scratch = workspace("use common::value::read_value;");
    scratch.just(&["sync"]).success();
    assert!(scratch.read(MAIN).contains("pub fn read_value") && scratch.read(MAIN).ends_with(END));
}

#[test]
#[ignore = "it waits for a compiler; .ci/run runs it"]
fn sync_keeps_a_link_and_crlf() {
    let scratch = workspace("");
    scratch.write("elsewhere.rs", format!("use common::run;\n{START}{END}").replace('\n', "\r\n"));
    fs::remove_file(scratch.path(MAIN)).unwrap();
    std::os::unix::fs::symlink(scratch.path("elsewhere.rs"), scratch.path(MAIN)).unwrap();
    scratch.just(&["sync"]).success().stdout(contains("Refreshed"));
    let text = scratch.read("elsewhere.rs");
    assert!(scratch.path(MAIN).is_symlink() && text.contains("pub fn on_stdio"));
    assert_eq!(text.matches('\n').count(), text.matches("\r\n").count());
    scratch.just(&["sync"]).success().stdout(contains("up to date"));
}

#[test]
#[ignore = "it waits for a compiler; .ci/run runs it"]
fn unit_tests_and_doc_comments_are_not_copied() {
    let scratch = workspace(&format!("use common::mine;\n{START}{END}"));
    let tests = "/// Tests.\n#[cfg(test)]\nmod tests {\n    use super::*;\n}\n#[test]\nfn lone() {}
        #[cfg(all(unix, test))]\nfn on_unix() {}\n";
    scratch.write(
        "common/src/mine.rs",
        format!("//! Mine.\n\npub fn before() {{}}\n{tests}pub fn after() {{}}\n"),
    );
    scratch.just(&["sync"]).success();
    assert!(
        scratch.read(MAIN).contains("pub mod mine {\npub fn before() {}\npub fn after() {}\n}")
    );
}

#[test]
#[ignore = "it waits for a compiler; .ci/run runs it"]
fn a_string_that_looks_like_a_doc_comment_is_copied_whole() {
    let scratch = workspace(&format!("use common::mine;\n{START}{END}"));
    let slashes = "pub const SLASHES: &str = \"\n/// one\n  //! two\n\";";
    scratch.write("common/src/mine.rs", format!("/// Dropped.\n{slashes}\n"));
    scratch.just(&["sync"]).success();
    assert!(scratch.read(MAIN).contains(&format!("pub mod mine {{\n{slashes}\n}}")));
}

#[test]
#[ignore = "it waits for a compiler; .ci/run runs it"]
fn a_method_of_the_console_brings_its_module() {
    let scratch =
        workspace("fn f(c: &mut common::console::Console) -> bool { c.is_at_end().is_ok() }");
    scratch.just(&["sync"]).success();
    assert!(scratch.read(MAIN).contains("pub fn is_at_end"));
}

#[test]
fn code_between_the_markers_is_kept_in_a_file_that_git_ignores() {
    let old = format!("use common::run;\n{START}fn mine() {{}}\n{END}");
    let scratch = workspace(&old);
    let run = scratch.just(&["sync"]).success();
    let backup = scratch.path(".before-sync").read_dir().unwrap().next().unwrap().unwrap();
    assert_eq!(fs::read_to_string(backup.path()).unwrap(), old);
    run.stdout(contains(backup.file_name().to_str().unwrap()));
    assert!(scratch.read(MAIN).contains(&format!("{START}// The solution ends here.")));
    assert!(fs::read_to_string(in_workspace(".gitignore")).unwrap().contains("/.before-sync/"));
}

#[test]
fn a_new_problem_joins_the_workspace_and_pastes_at_once() {
    let scratch = workspace(&format!("{START}{END}"));
    scratch.just(&["new", "two-sum"]).success().stdout(contains("`just sync`"));
    assert!(scratch.read("Cargo.toml").contains("\"two-sum\""));
    let folder = scratch.path("two-sum");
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
#[ignore = "it waits for a compiler; .ci/run runs it"]
fn taken_and_invalid_names_change_nothing() {
    let scratch = workspace("mine");
    scratch.write("testdata/kept/sample.in", "mine");
    scratch.write("target/.keep", "");
    let state = || {
        (
            scratch.root.path().read_dir().unwrap().count(),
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
    for (name, suggestion) in [("1873b", "p1873b"), ("P1205", "p1205"), ("Two Sum", "two-sum")] {
        scratch.just(&["new", name]).code(2).stderr(contains(format!("`just new {suggestion}`")));
    }
    scratch.just(&["new", "Old"]).code(2).stderr(contains("Try").not());
    // This one fails only once the crate has been written.
    fs::remove_file(scratch.path("judge/template/sample.ans")).unwrap();
    scratch.just(&["new", "late"]).code(2).stderr(contains("sample.ans"));
    assert!(state() == before && !scratch.path("testdata/late").exists());
}

#[test]
fn a_bare_cargo_run_names_the_problems_and_how_to_run_one() {
    let said = contains("cargo run -q -p PROBLEM").and(contains("choose from old."));
    workspace("").just(&[]).success().stdout(said);
}
