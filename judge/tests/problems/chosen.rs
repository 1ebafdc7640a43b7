//! Problems about a list of numbers. The variable PROBLEM picks one.
//!
//! With the variable CHECK, it runs one of `judge::checks` in place of the command line.

use itertools::Itertools;
use judge::{Case, Problem, Rng, Workload, checks};
use std::env;
use std::fmt::{self, Display};
use std::hint::black_box;
use std::process::{ExitCode, exit};
use std::str::SplitWhitespace;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::sleep;
use std::time::Duration;

fn input(rng: &mut Rng, size: usize) -> String {
    let count = rng.usize(1..=size.min(200));
    format!("{}\n", (0..count).map(|_| rng.usize(..=size.min(1000))).join(" "))
}

/// Only a few distinct inputs, of which the longest has 100 numbers.
fn few_inputs(_: &mut Rng, size: usize) -> String {
    let count = if size < 100 { size.min(2) } else { 100 };
    format!("{}\n", vec!["1000"; count].join(" "))
}

/// Only at the largest size, 300 calls take longer than any one call may.
fn slow_case(_: &mut Rng, size: usize) -> String {
    if size == 1_000_000_000 {
        sleep(Duration::from_millis(40));
    }
    "1 ".repeat(40)
}

fn numbers(input: &str) -> Vec<u64> {
    input.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

fn largest(input: &str) -> String {
    format!("{}\n", numbers(input).iter().max().unwrap())
}

fn only_short_lists(input: &str) -> String {
    if numbers(input).len() >= 64 {
        judge::decline()
    }
    largest(input)
}

fn hangs_on_long_lists(input: &str) -> String {
    if numbers(input).len() > 50 {
        sleep(Duration::from_secs(30));
    }
    largest(input)
}

fn right_only_once(input: &str) -> String {
    static HAS_ANSWERED: AtomicBool = AtomicBool::new(false);
    if HAS_ANSWERED.swap(true, Relaxed) { "0\n".into() } else { largest(input) }
}

fn is_any_of_them(input: &str, _answer: &str, output: &str) -> Result<(), String> {
    let chosen: u64 = output.trim().parse().unwrap();
    if numbers(input).contains(&chosen) { Ok(()) } else { Err(format!("{chosen} is not listed")) }
}

/// On a thread with a small stack, which is quicker to fill.
fn bottomless(_: &mut Rng, size: usize) -> String {
    let recurse = move || deeper(size).to_string();
    std::thread::Builder::new().stack_size(64 << 10).spawn(recurse).unwrap().join().unwrap()
}

#[allow(unconditional_recursion)]
fn deeper(depth: usize) -> usize {
    black_box(deeper(black_box(depth + 1))) + 1
}

/// A list, for a problem that can be benchmarked.
#[derive(Clone)]
struct List(String);

impl Display for List {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}", self.0)
    }
}

impl Case for List {
    const MOST_PER_INPUT: Option<usize> = None;

    fn parse(words: &mut SplitWhitespace) -> Option<Self> {
        Some(Self(words.join(" ") + "\n"))
    }

    fn within_limits(&self) -> bool {
        true
    }

    fn answer(input: &str) -> String {
        largest(input)
    }

    fn generate(rng: &mut Rng) -> Vec<Vec<Self>> {
        if env::var("PROBLEM").is_ok_and(|problem| problem == "no-inputs") {
            return Vec::new();
        }
        vec![vec![Self(input(rng, 9))]]
    }

    fn smaller(&self) -> Vec<Self> {
        Vec::new()
    }

    fn workloads(_: &mut Rng) -> Vec<Workload> {
        vec![Workload::new("zeros", &[Self("0 ".repeat(10_000))])]
    }
}

fn problem() -> Problem {
    let problem = Problem::new();
    match &*env::var("PROBLEM").unwrap_or_default() {
        "cases" | "no-inputs" => Problem::of_cases::<List>(),
        "largest" => problem.stress(input, largest),
        "few-inputs" => problem.stress(few_inputs, largest),
        "no-reference" => problem.inputs(few_inputs),
        "short-reference" => problem.stress(few_inputs, only_short_lists),
        "hanging-reference" => problem.stress(few_inputs, hangs_on_long_lists),
        "panicking-reference" => problem.stress(few_inputs, |text| numbers(text)[999].to_string()),
        "wrong-reference" => problem.stress(few_inputs, |text| numbers(text).len().to_string()),
        "tiring-reference" => problem.stress(few_inputs, right_only_once),
        "useless-reference" => problem.stress(|_, _| "1 ".repeat(100), only_short_lists),
        "exiting-generator" => problem.stress(|_, _| exit(0), largest),
        "overflowing-generator" => problem.stress(bottomless, largest),
        "exiting-checker" => problem.inputs(input).checker(|_, _, _| exit(0)),
        "checker" => problem.inputs(few_inputs).checker(is_any_of_them),
        "chatty" => {
            print!("Hello");
            problem.stress(few_inputs, |text| {
                println!("thinking");
                largest(text).trim().into()
            })
        }
        "hasty" => problem.time_limit(Duration::from_millis(50)),
        "kattis" => problem.judged_as("kattis"),
        "luogu" => problem.judged_as("luogu"),
        "uva" => problem.judged_as("uva"),
        "usaco" => problem.judged_as("usaco"),
        "slow-generator" => problem.inputs(slow_case).counted(300),
        "cses" => problem.judged_as("cses"),
        _ => problem,
    }
}

fn main() -> ExitCode {
    let is_helper = env::args().len() > 1;
    match env::var("CHECK").as_deref() {
        Ok("each_testdata_file") => return checks::each_testdata_file("./binary"),
        _ if is_helper => return problem().main(),
        Ok("copy_is_fresh") => checks::copy_is_fresh(),
        _ => checks::solves(&problem(), &env::var("BINARY").unwrap()),
    }
    ExitCode::SUCCESS
}
