//! Assertions for a problem's tests. `binary` is the test's `env!("CARGO_BIN_EXE_<problem>")`.

use crate::case::{Case, parse_clean};
use crate::compile::{self, KATTIS};
use crate::program::Program;
use crate::sync::synced;
use crate::testdata::{Pair, pairs_under};
use crate::trial::{self, Outcome, Trial};
use crate::verdict::first_difference;
use crate::workspace::{Problem, read_text};
use anyhow::Result;
use assert_cmd::{Command, assert::Assert};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Only there to end a hang.
const TIME_LIMIT: Duration = Duration::from_secs(300);
const SEED: u64 = 1;
const MOST_PASTED_BYTES: usize = 32 << 10;

/// Fails a test with the error's own words.
#[track_caller]
fn must<T>(result: Result<T>) -> T {
    result.unwrap_or_else(|error| panic!("{error:#}"))
}

/// The copy of `common` is what `just sync` would write, and the file is small enough to paste.
pub fn copy_is_fresh() {
    let problem = Problem::current();
    let source: String = must(read_text(&problem.main_rs()));
    let name: &str = &problem.name;
    assert!(
        must(synced(&source)) == source,
        "{name}/src/main.rs has a stale copy of common: run `just sync`"
    );
    assert!(source.len() < MOST_PASTED_BYTES, "{name}/src/main.rs has {} bytes", source.len());
}

/// Cargo's binary answers every saved pair.
pub fn testdata_through_cargo(binary: &str) {
    for pair in must(pairs_under(&Problem::current().testdata())) {
        assert_answers(Command::new(binary), &pair, "cargo");
    }
}

/// The lone `main.rs` compiles without warnings under each judge's flags, and answers them too.
pub fn testdata_through_pasted_file<C: Case>() {
    let mut pairs: Vec<Pair> = must(pairs_under(&Problem::current().testdata()));
    // Of all that is not ASCII, a pasted file reads only a UTF-8 byte-order mark.
    pairs.retain(|pair| {
        pair.input.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&pair.input).is_ascii()
    });
    // Unoptimised, an input past the statement's limits can take minutes.
    let untidy: PathBuf = Problem::current().testdata().join("untidy");
    let is_quick = |pair: &Pair| {
        parse_clean::<C>(&pair.input).is_some()
            || pair.path.as_ref().is_some_and(|path| path.starts_with(&untidy))
    };
    for (flags, is_optimised) in
        [(KATTIS, true), ("--edition 2024 -O", true), ("--edition 2024", false)]
    {
        let program: Program = pasted(flags);
        for pair in pairs.iter().filter(|pair| is_optimised || is_quick(pair)) {
            assert_answers(program.command().into(), pair, &format!("rustc {flags}"));
        }
    }
}

/// The reference gives the saved answers, and the binary agrees with it on generated inputs.
pub fn agrees_with_reference<C: Case>(binary: &str) {
    for pair in must(trial::saved::<C>(&Problem::current())).0 {
        let answer: String = C::answer(&String::from_utf8_lossy(&pair.input));
        assert_same(&pair, answer.as_bytes(), "the reference");
    }
    for pair in must(trial::generated::<C>(SEED)) {
        assert_answers(Command::new(binary), &pair, "cargo");
    }
}

/// Calls `check` with a maker of commands: for cargo's binary, then for the pasted file.
pub fn in_both_builds(binary: &str, check: impl Fn(&dyn Fn() -> std::process::Command)) {
    check(&|| std::process::Command::new(binary));
    let program: Program = pasted(KATTIS);
    check(&|| program.command());
}

/// Both builds read the saved inputs alike however they are spaced, and refuse each of
/// `refusals`: an input, and the error's text.
pub fn input_rules<C: Case>(binary: &str, refusals: &[(&str, &str)]) {
    let pairs: Vec<Pair> = must(trial::saved::<C>(&Problem::current())).0;
    in_both_builds(binary, |command| {
        for pair in &pairs {
            for (form, input) in untidy_forms(&String::from_utf8_lossy(&pair.input)) {
                let untidy = Pair { input: input.into(), ..pair.clone() };
                assert_answers(command().into(), &untidy, form).stderr(predicates::str::is_empty());
            }
        }
        for (input, error) in refusals {
            let run = Command::from(command()).timeout(TIME_LIMIT).write_stdin(*input).assert();
            run.code(1).stderr(format!("error: {error}\n"));
        }
    });
}

fn untidy_forms(text: &str) -> [(&'static str, String); 9] {
    let spaced =
        |letter: char| if letter.is_ascii_digit() { letter.into() } else { format!("{letter} ") };
    [
        ("CRLF", text.replace('\n', "\r\n")),
        ("lone CR", text.replace('\n', "\r")),
        ("a byte-order mark and Ctrl-Z", format!("\u{feff}{text}\x1a")),
        ("no final newline", text.trim_end().into()),
        (
            "blank lines and tabs",
            format!("\n{}", text.replace(' ', " \t ").replace('\n', " \n\n\t")),
        ),
        ("one line", text.replace('\n', " ")),
        ("lower case", text.to_lowercase()),
        ("spaced letters", text.chars().map(spaced).collect()),
        ("spaced letters on one line", text.replace('\n', " ").chars().map(spaced).collect()),
    ]
}

/// Judges `source` once for each of `expected`: the argument it is run with, its verdict, and the
/// most bytes in the shrunk input. Only generated inputs are used, so these test the generators.
pub fn verdicts<C: Case>(source: &str, expected: &[(&str, &str, usize)]) {
    let mut program: Program = must(compile::solution(Path::new(source)));
    let pairs: Vec<Pair> = must(trial::generated::<C>(SEED));
    for &(argument, code, most_bytes) in expected {
        program.words.splice(1.., [argument.into()]);
        let trial = Trial { program: &program, time_limit: TIME_LIMIT };
        let failure: Option<Outcome> = must(trial.find_failure(pairs.clone()))
            .map(|found| must(trial.shrink::<C>(&found)).unwrap_or(found));
        let (verdict, input) =
            failure.map_or(("AC", Vec::new()), |it| (it.verdict.code(), it.pair.input));
        assert!(
            verdict == code && input.len() <= most_bytes,
            "{argument}: expected {code} within {most_bytes} bytes, got {verdict} on {} bytes: {:.300}",
            input.len(),
            input.escape_ascii().to_string()
        );
    }
}

fn pasted(flags: &str) -> Program {
    let flags: String = format!("{flags} -D warnings -F unsafe-code");
    must(compile::alone(&Problem::current().main_rs(), &flags))
}

fn name(pair: &Pair) -> String {
    let quoted = || format!("{:?}", String::from_utf8_lossy(&pair.input));
    pair.path.as_ref().map_or_else(quoted, |path| path.display().to_string())
}

fn assert_answers(mut command: Command, pair: &Pair, how: &str) -> Assert {
    let run = command.timeout(TIME_LIMIT).write_stdin(pair.input.clone()).assert();
    let run = run.append_context("case", format!("{} ({how})", name(pair))).success();
    assert_same(pair, &run.get_output().stdout, how);
    run
}

fn assert_same(pair: &Pair, output: &[u8], how: &str) {
    if let Some(difference) = first_difference(&pair.answer, output) {
        panic!("{} ({how})\n{difference}", name(pair));
    }
}
