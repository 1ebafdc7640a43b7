//! Assertions for a problem's tests. `binary` is the test's `env!("CARGO_BIN_EXE_<problem>")`.

use crate::judging::inputs::{self, is_clean};
use crate::judging::judges::{JUDGES, USUAL};
use crate::judging::report::{first_difference, last_lines, quoted};
use crate::judging::shrink::Shrinker;
use crate::judging::trial::{Outcome, Trial};
use crate::problem::package::{Package, read_text};
use crate::problem::saved::{Origin, Pair, pairs_under};
use crate::program::{Limits, Program, compile};
use crate::{Case, Problem, sync};
use anyhow::Result;
use assert_cmd::Command;
use itertools::Itertools;
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

/// Only there to end a hang.
const TIME_LIMIT: Duration = Duration::from_secs(300);
const REFERENCE_TIME_LIMIT: Duration = Duration::from_secs(60);
const SEED: u64 = 1;
/// Kattis's limit.
const MOST_PASTED_BYTES: u64 = 128 << 10;

/// Fails a test with the error's own words.
#[track_caller]
fn must<T>(result: Result<T>) -> T {
    result.unwrap_or_else(|error| panic!("{error:#}"))
}

/// The copy of `common` is what `just sync` would write, and the file is small enough to paste.
pub fn copy_is_fresh() {
    let package = Package::current();
    must(sync::check_fresh(&package));
    let bytes = must(read_text(&package.main_rs())).len() as u64;
    assert!(bytes <= MOST_PASTED_BYTES, "{}/src/main.rs has {bytes} bytes", package.name);
}

/// The solution passes the saved cases, built by cargo and pasted, and any generated ones.
pub fn solves(problem: &Problem, binary: &str) {
    let package = Package::current();
    assert_passes(problem, &built(binary), &testdata(), "cargo");
    let pasted = compile::pasted(&package.main_rs(), &USUAL).inspect_err(|_| copy_is_fresh());
    assert_passes(problem, &must(pasted).program, &pasteable_testdata(), "pasted");
    match problem.inputs {
        Some(_) => assert_agrees(problem, binary),
        // Unlike `eprintln!`, this shows when the test passes.
        None => _ = writeln!(io::stderr(), "Only saved cases ran. {}", inputs::how_to_generate()),
    }
}

/// Cargo's binary answers every saved pair.
pub fn testdata_through_cargo(binary: &str) {
    assert_passes(&Problem::new(), &built(binary), &testdata(), "cargo");
}

/// The lone `main.rs` compiles without warnings under each judge's flags, and answers them too.
pub fn testdata_through_pasted_file<C: Case>() {
    let (problem, mut pairs) = (Problem::of_cases::<C>(), pasteable_testdata());
    for flags in JUDGES.iter().filter_map(|judge| Some(judge.rust.first()?.flags)).unique() {
        assert_passes(&problem, &pasted(flags), &pairs, &format!("rustc {flags}"));
    }
    // Luogu can also leave it unoptimised, and then an input past the limits takes minutes.
    let untidy = Package::current().testdata().join("untidy");
    pairs.retain(|it| {
        is_clean(&problem, &it.input) || it.path().is_some_and(|it| it.starts_with(&untidy))
    });
    assert_passes(&problem, &pasted("--edition 2024"), &pairs, "unoptimised");
}

/// The reference gives the saved answers, and the binary agrees with it on generated inputs.
pub fn agrees_with_reference<C: Case>(binary: &str) {
    assert_agrees(&Problem::of_cases::<C>(), binary);
}

fn assert_agrees(problem: &Problem, binary: &str) {
    let mut saved = must(inputs::saved(problem)).clean;
    let disputes = must(inputs::dispute(problem, &mut saved, REFERENCE_TIME_LIMIT));
    assert!(disputes.is_empty(), "{}", disputes.join("\n"));
    let mut generated = must(inputs::generated(problem, SEED, REFERENCE_TIME_LIMIT));
    // Of those too large for the reference, one is enough to show a crash.
    let largest = generated.pop();
    generated.retain(|pair| pair.origin != Origin::Nowhere);
    generated.extend(largest);
    assert_passes(problem, &built(binary), &generated, "cargo");
}

/// Calls `check` with a maker of commands: for cargo's binary, then for the pasted file.
pub fn in_both_builds(binary: &str, check: impl Fn(&dyn Fn() -> std::process::Command)) {
    for program in [built(binary), pasted(USUAL.rust[0].flags)] {
        check(&|| program.command());
    }
}

/// Both builds read the saved inputs alike however they are spaced, and refuse each of
/// `refusals`: an input, and the error's text.
pub fn input_rules<C: Case>(binary: &str, refusals: &[(&str, &str)]) {
    let pairs = must(inputs::saved(&Problem::of_cases::<C>())).clean;
    in_both_builds(binary, |command| {
        let run =
            |input: &str| Command::from(command()).timeout(TIME_LIMIT).write_stdin(input).assert();
        for pair in &pairs {
            for (form, input) in untidy_forms(&String::from_utf8_lossy(&pair.input)) {
                let run = run(&input).append_context("case", format!("{} ({form})", pair.name()));
                run.success()
                    .stderr("")
                    .stdout(predicates::function::function(|it| pair.is_answer(it)));
            }
        }
        for (input, error) in refusals {
            run(input).code(1).stderr(format!("error: {error}\n"));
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
    let problem = Problem::of_cases::<C>();
    let mut program = must(compile::solution(Path::new(source), &USUAL)).program;
    let pairs = must(inputs::generated(&problem, SEED, REFERENCE_TIME_LIMIT));
    let words = program.words.clone();
    for &(argument, code, most_bytes) in expected {
        program.words = [&words[..], &[argument.into()]].concat();
        let trial = trial(&problem, &program);
        let outcomes = must(trial.run_until(&pairs, Outcome::is_serious));
        let shrunk = Shrinker::run(&trial, &pairs, &outcomes).map(|shrinker| shrinker.best);
        let (verdict, input) =
            shrunk.map_or(("AC", Vec::new()), |it| (it.verdict.code(), it.pair.input));
        assert!(
            verdict == code && input.len() <= most_bytes,
            "{argument}: expected {code} within {most_bytes} bytes, got {verdict} on {} bytes: {}",
            input.len(),
            quoted(&input)
        );
    }
}

fn testdata() -> Vec<Pair> {
    must(pairs_under(&Package::current().testdata())).pairs
}

/// Of all that is not ASCII, a pasted file reads only a UTF-8 byte-order mark.
fn pasteable_testdata() -> Vec<Pair> {
    let is_ascii =
        |text: &[u8]| text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text).is_ascii();
    testdata().into_iter().filter(|pair| is_ascii(&pair.input)).collect()
}

fn built(binary: &str) -> Program {
    must(Program::new(vec![binary.into()]))
}

fn pasted(flags: &str) -> Program {
    let source = must(read_text(&Package::current().main_rs()));
    let flags = format!("{flags} -D warnings -F unsafe-code");
    must(compile::rust_alone(&source, &flags).inspect_err(|_| copy_is_fresh()))
}

fn trial<'a>(problem: &'a Problem, program: &'a Program) -> Trial<'a> {
    let limits = Limits { memory_mib: u32::MAX, ..Limits::of(TIME_LIMIT) };
    Trial { problem, judge: &USUAL, program, limits, deadline: None }
}

fn assert_passes(problem: &Problem, program: &Program, pairs: &[Pair], how: &str) {
    let outcomes = must(trial(problem, program).run_until(pairs, Outcome::failed));
    if let Some(outcome @ Outcome { pair, run, .. }) = outcomes.last().filter(|it| it.failed()) {
        let difference =
            first_difference(&pair.answer, &run.output).filter(|_| problem.checker.is_none());
        let details = [outcome.headline(), difference.iter().join(""), last_lines(&run.stderr)];
        panic!(
            "{}, {} ({how})\n{}",
            pair.name(),
            quoted(&pair.input),
            details.join("\n").trim_end()
        );
    }
}
