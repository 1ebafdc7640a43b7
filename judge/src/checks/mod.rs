//! Assertions for a problem's tests. `binary` is the test's `env!("CARGO_BIN_EXE_<problem>")`.

mod harness;
mod mistakes;
mod pasted;
mod testdata;
mod untidy;
mod watchdog;

pub use mistakes::verdicts_in_memory;
pub use testdata::each_testdata_file;
pub use watchdog::Watchdog;

use crate::answers::Test;
use crate::files;
use crate::inputs::{Pair, folder};
use crate::paste;
use crate::problem::Problem;
use crate::problem::case::Case;
use crate::process::Program;
use crate::report::passing;
use crate::rules::languages::RUST;
use crate::rules::sites::{KATTIS_MOST_BYTES, KATTIS_RUST, SITES};
use crate::suite::{Cleaning, SavedCase, how_to_generate};
use crate::workspace::Package;
use assert_cmd::Command;
use harness::{Harness, TIME_LIMIT, mention, must};
use itertools::Itertools;

/// The copy of `common` is what `just sync` would write, and the file is small enough to paste.
pub fn copy_is_fresh() {
    let package = Package::current();
    must(paste::ensure_fresh(&package));
    let bytes = must(files::read(&package.main_rs())).len();
    assert!(bytes <= KATTIS_MOST_BYTES, "{}/src/main.rs has {bytes} bytes", package.name);
}

/// The solution passes the saved cases, built by cargo and pasted, and any generated ones.
/// `problem` is the one that `examples/judge.rs` describes.
pub fn solves(problem: &Problem, binary: &str) {
    let harness = Harness::new(problem);
    harness.assert_answers(Program::built([binary]), testdata(), "cargo");
    let pasted = must(harness.builder().pasted(&RUST).inspect_err(|_| copy_is_fresh()));
    harness.assert_answers(pasted.program, pasteable_testdata(), "pasted");
    if problem.inputs.is_some() {
        assert_agrees(&harness, binary);
    } else {
        mention(&format!("Only saved cases ran. {}", how_to_generate(&harness.package.name)));
    }
}

/// The lone `main.rs` compiles without warnings under the flags of each judge that offers bare
/// `rustc`, and answers the saved pairs too.
pub fn testdata_through_pasted_file<C: Case>() {
    let problem = Problem::of_cases::<C>();
    let mut pairs = pasteable_testdata();
    let harness = Harness::new(&problem);
    let sites = SITES.iter().filter(|site| !site.offers_crates);
    for flags in sites.map(|site| site.rust[0].flags).unique() {
        harness.assert_answers(pasted(flags), pairs.clone(), &format!("rustc {flags}"));
    }
    // Luogu can also leave it unoptimised, and then an input past the limits takes minutes.
    let untidy = harness.package.testdata().join(folder::UNTIDY);
    pairs.retain(|it| {
        it.input.starts_with(&untidy) || must(problem.is_clean(&must(files::read(&it.input))))
    });
    harness.assert_answers(pasted("--edition 2024"), pairs, "unoptimised");
}

/// The reference gives the saved answers, and the binary agrees with it on generated inputs.
pub fn agrees_with_reference<C: Case>(binary: &str) {
    assert_agrees(&Harness::new(&Problem::of_cases::<C>()), binary);
}

fn assert_agrees(harness: &Harness, binary: &str) {
    let own = must(folder::own_cases(&harness.package.testdata()));
    let suite = harness::generated(harness.problem, &harness.author, &harness.package.name, own);
    let tally = harness.assert_passes(Program::built([binary]), &suite, "cargo").tally;
    let unchecked = passing::unchecked(&tally);
    assert!(
        harness.problem.reference.is_none() || tally.compared > suite.saved_count,
        "the reference answered no generated input. {}",
        unchecked.as_deref().unwrap_or("The generator made none.")
    );
    if let Some(unchecked) = unchecked {
        mention(&format!("{} inputs were checked. {unchecked}", tally.compared));
    }
}

/// Both builds read the saved inputs alike however they are spaced, and refuse each of
/// `refusals`: an input, and the error's text.
pub fn input_rules<C: Case>(binary: &str, refusals: &[(&str, &str)]) {
    let problem = Problem::of_cases::<C>();
    let package = Package::current();
    let cases = SavedCase::list(&must(folder::own_cases(&package.testdata())), Cleaning::Always);
    let mut tests: Vec<Test> = cases.iter().map(|case| must(case.load())).collect();
    tests.retain(|test| must(problem.is_clean(&test.input.bytes)));
    assert!(!tests.is_empty(), "no saved input is clean and within the limits");
    for program in [Program::built([binary]), pasted(KATTIS_RUST.flags)] {
        let run = |input: &str| {
            Command::from(program.command()).timeout(TIME_LIMIT).write_stdin(input).assert()
        };
        for test in &tests {
            let is_answer =
                |output: &[u8]| test.answer.as_ref().is_some_and(|it| it.is_exactly(output));
            for form in untidy::forms(&String::from_utf8_lossy(&test.input.bytes)) {
                let case = format!("{:?}, with {}", test.input.origin, form.name);
                let run = run(&form.text).append_context("case", case);
                run.success().stderr("").stdout(predicates::function::function(is_answer));
            }
        }
        for (input, error) in refusals {
            run(input).code(1).stderr(format!("error: {error}\n"));
        }
    }
}

fn testdata() -> Vec<Pair> {
    must(folder::all_cases(&Package::current().testdata()))
}

fn pasteable_testdata() -> Vec<Pair> {
    let cargo_only = Package::current().testdata().join(folder::CARGO_ONLY);
    let mut pairs = testdata();
    pairs.retain(|pair| !pair.input.starts_with(&cargo_only));
    assert!(!pairs.is_empty(), "every case is in cargo-only/, so none tests the pasted file");
    pairs
}

fn pasted(flags: &str) -> Program {
    must(pasted::build(&Package::current(), flags).inspect_err(|_| copy_is_fresh()))
}
