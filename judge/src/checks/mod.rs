//! Assertions for a problem's tests. `binary` is the test's `env!("CARGO_BIN_EXE_<problem>")`.

mod harness;
mod mistakes;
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
use crate::rules::languages::{CHECKED_RUST, RUST, STRICT_RUST, UNOPTIMISED_RUST};
use crate::rules::sites::{KATTIS, LUOGU};
use crate::suite::{Cleaning, SavedCase, how_to_generate};
use crate::workspace::Package;
use assert_cmd::Command;
use harness::{CARGO, Harness, TIME_LIMIT, hear, mention, must};

const ONLY_PASTED: &str = "main.rs names debug_assertions, so only the pasted file got the \
    generated inputs. It checked for overflow, but ran no debug_assert!.";

/// The copy of `common` is what `just sync` would write, and the file is small enough to paste.
pub fn copy_is_fresh() {
    let package = Package::current();
    must(paste::ensure_fresh(&package));
    let bytes = must(files::read(&package.main_rs())).len();
    assert!(bytes <= KATTIS.most_source_bytes, "{}/src/main.rs has {bytes} bytes", package.name);
}

/// The solution passes the saved cases and any generated ones, built by cargo and pasted.
/// `problem` is the one that `examples/judge.rs` describes.
pub fn solves(problem: &Problem, binary: &str) {
    let harness = Harness::new(problem);
    let Harness { author, package, .. } = &harness;
    let pairs = must(folder::all_cases(&package.testdata(), &hear));
    harness.assert_answers(Program::built([binary]), pairs, CARGO);

    let site = must(problem.site());
    let site = if site.is_real() && !site.refuses.contains(&RUST.name) { site } else { KATTIS };
    // Code under that `cfg` is for a look at a small input, and may take for ever on a large one.
    let has_debug_code = must(files::read_text(&package.main_rs())).contains("debug_assertions");
    let pasted = harness.pasted(site, if has_debug_code { &CHECKED_RUST } else { &RUST });
    harness.assert_answers(pasted.clone(), pasteable_testdata(), "pasted");
    if problem.inputs.is_none() {
        return mention(&format!("Only saved cases ran. {}", how_to_generate(&package.name)));
    }

    let mut builds = vec![(Program::built([binary]), CARGO), (pasted, "pasted")];
    if has_debug_code {
        builds.remove(0);
        mention(ONLY_PASTED);
    }
    for (program, how) in builds {
        let suite = harness::generated(problem, author, &package.name, own_cases());
        let tally = harness.assert_passes(program, &suite, how).tally;
        let unchecked = passing::unchecked(&tally);
        assert!(
            problem.reference.is_none() || tally.compared > suite.saved_count,
            "the reference answered no generated input. {}",
            unchecked.as_deref().unwrap_or("The generator made none.")
        );
        if let Some(unchecked) = unchecked {
            mention(&format!("{} inputs were checked ({how}). {unchecked}", tally.compared));
        }
    }
}

/// [`solves`], for a problem that is a [`Case`].
pub fn agrees_with_reference<C: Case>(binary: &str) {
    solves(&Problem::of_cases::<C>(), binary);
}

/// What [`solves`] leaves to a finished solution: the lone `main.rs` compiles without warnings as
/// Kattis and as Luogu, and answers the saved pairs under those flags and unoptimised.
pub fn testdata_through_pasted_file<C: Case>() {
    let problem = Problem::of_cases::<C>();
    let mut pairs = pasteable_testdata();
    let harness = Harness::new(&problem);
    for site in [KATTIS, LUOGU] {
        harness.assert_answers(harness.pasted(site, &STRICT_RUST), pairs.clone(), site.name);
    }
    // Unoptimised, an input past the limits takes minutes.
    let untidy = harness.package.testdata().join(folder::UNTIDY);
    pairs.retain(|it| {
        it.input.starts_with(&untidy) || must(problem.is_clean(&must(files::read(&it.input))))
    });
    harness.assert_answers(harness.pasted(LUOGU, &UNOPTIMISED_RUST), pairs, "unoptimised");
}

/// Both builds read the saved inputs alike however they are spaced, and refuse each of
/// `refusals`: an input, and the error's text.
pub fn input_rules<C: Case>(binary: &str, refusals: &[(&str, &str)]) {
    let problem = Problem::of_cases::<C>();
    let harness = Harness::new(&problem);
    let cases = SavedCase::list(&own_cases(), Cleaning::Always);
    let mut tests: Vec<Test> = cases.iter().map(|case| must(case.load())).collect();
    tests.retain(|test| must(problem.is_clean(&test.input.bytes)));
    assert!(!tests.is_empty(), "no saved input is clean and within the limits");
    for program in [Program::built([binary]), harness.pasted(KATTIS, &STRICT_RUST)] {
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

fn own_cases() -> Vec<Pair> {
    must(folder::own_cases(&Package::current().testdata(), &|_| {}))
}

fn pasteable_testdata() -> Vec<Pair> {
    let testdata = Package::current().testdata();
    let mut pairs = must(folder::all_cases(&testdata, &|_| {}));
    pairs.retain(|pair| !pair.input.starts_with(testdata.join(folder::CARGO_ONLY)));
    assert!(!pairs.is_empty(), "every case is in cargo-only/, so none tests the pasted file");
    pairs
}
