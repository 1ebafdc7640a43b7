//! Cargo's build of the reader against the pasted one, through `calls/solution.rs`.

use assert_cmd::Command;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use std::path::{Path, PathBuf};
use std::time::Duration;
use tempfile::TempDir;

const BY_CARGO: &str = env!("CARGO_BIN_EXE_common-test-calls");
const TIME_LIMIT: Duration = Duration::from_secs(300);
const MODULES: &str = "console end letters line number_grid program row run value grid grid_border \
    grid_diagonals grid_filled grid_find grid_from_rows grid_get grid_map grid_mirrors \
    grid_neighbours grid_places grid_rows grid_spaced grid_step grid_transposed grid_turned";

/// Each call, with a text that it reads.
const PIECES: &[(char, &str)] = &[
    ('n', "7"),
    ('n', "042"),
    ('i', "-3"),
    ('w', "caf\u{e9}"),
    ('w', "a\u{a0}b"),
    ('w', "\u{3000}\u{4e2d}"),
    ('l', "two\u{a0}words \u{3000}\n"),
    ('l', "\u{2003}\n"),
    ('e', ""),
    ('e', "\0"),
    ('r', "aB"),
    ('s', "AB b\n"),
    ('g', "AB\nBB"),
    ('m', "1 2 3\n4 5 6"),
    ('m', "1 2\n3 4\n5 6"),
];
const GAPS: &[&str] = &[" ", "\t ", "\n", "\n", "\n", "\r\n", "\r", "\n\n", " \n", "\u{a0}", ""];

/// Compiled as Kattis would: by bare `rustc`, in edition 2021, with no feature. CI names the folder
/// of Rust 1.70 in `OLD_RUST`.
fn pasted(folder: &TempDir) -> PathBuf {
    let read = |path: &str| std::fs::read_to_string(path).unwrap();
    let module = |name| format!("pub mod {name} {{\n{}}}\n", read(&format!("src/{name}.rs")));
    let copy: String = MODULES.split(' ').map(module).collect();
    let source = format!("{}mod common {{\n{copy}}}", read("tests/calls/solution.rs"));
    let binary = folder.path().join("pasted");
    let mut rustc = Command::new("rustc");
    if let Some(folder) = std::env::var_os("OLD_RUST") {
        rustc = Command::new(Path::new(&folder).join("rustc"));
        rustc.arg("-Clinker=cc");
    }
    rustc
        .args(["--edition=2021", "-", "-o"])
        .arg(&binary)
        .timeout(TIME_LIMIT)
        .write_stdin(source)
        .assert()
        .success();
    binary
}

#[derive(Debug, PartialEq)]
struct Reading {
    status: Option<i32>,
    output: String,
    errors: String,
}

fn read(binary: &Path, calls: &str, input: &str) -> Reading {
    let run = Command::new(binary)
        .timeout(TIME_LIMIT)
        .env("CALLS", calls)
        .write_stdin(input)
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Reading { status: run.status.code(), output: text(run.stdout), errors: text(run.stderr) }
}

#[test]
fn the_two_builds_are_one_reader() {
    // One test, so that the slow compiler runs once.
    let folder = TempDir::new().unwrap();
    let pasted = &pasted(&folder);
    a_split_row_gets_one_warning(pasted);
    only_a_pasted_file_refuses_a_no_break_space(pasted);
    the_same_calls_read_the_same(pasted);
}

fn a_split_row_gets_one_warning(pasted: &Path) {
    for binary in [Path::new(BY_CARGO), pasted] {
        let split = read(binary, "mmm", "1 2 3 4 5 6\n1 2\n3 4\n5 6\n1 2 3\n4\n5 6\n");
        let warning = "warning: line 2: a row of 3 values starts here and ends on a later line\n";
        let output = "1 2 3\n4 5 6\n\"\"\n".repeat(3);
        assert_eq!(split, Reading { status: Some(0), output, errors: warning.into() });
    }
}

fn only_a_pasted_file_refuses_a_no_break_space(pasted: &Path) {
    assert_eq!(read(Path::new(BY_CARGO), "nn", "1\u{a0}2 \u{a0}\n").errors, "");
    assert!(read(pasted, "nn", "1\u{a0}2").errors.ends_with("a no-break or ideographic space\n"));
}

fn the_same_calls_read_the_same(pasted: &Path) {
    let config = Config {
        cases: 150,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    };
    let starts = select(&["", "\u{feff}", "\n"][..]);
    proptest!(config, |(start in starts, pieces in vec((select(PIECES), select(GAPS)), 1..7))| {
        let calls: String = pieces.iter().map(|((call, _), _)| call).collect();
        let texts = pieces.iter().flat_map(|((_, text), gap)| [*text, *gap]);
        let input: String = [start].into_iter().chain(texts).collect();
        let by_cargo = read(Path::new(BY_CARGO), &calls, &input);
        let pasted = read(pasted, &calls, &input);
        // Cargo's build may read on where the pasted one complains of a Unicode space.
        let signs = ["no-break", "\\u{2003}", "ignored input"];
        if !input.is_ascii() && signs.iter().any(|sign| pasted.errors.contains(sign)) {
            prop_assert!(by_cargo.output.starts_with(&pasted.output), "{:?}", (by_cargo, pasted));
        } else {
            prop_assert_eq!(by_cargo, pasted);
        }
    });
}
