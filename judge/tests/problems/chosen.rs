//! Problems about a list of numbers. The variable PROBLEM picks one.

use itertools::Itertools;
use judge::{Problem, Rng};
use std::process::ExitCode;
use std::thread::sleep;
use std::time::Duration;

fn input(rng: &mut Rng, size: usize) -> String {
    let count = rng.usize(1..=size.min(2000));
    format!("{}\n", (0..count).map(|_| rng.usize(..=size.min(1000))).join(" "))
}

fn numbers(input: &str) -> Vec<u64> {
    input.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

fn largest(input: &str) -> String {
    format!("{}\n", numbers(input).iter().max().unwrap())
}

fn slow(input: &str) -> String {
    sleep(Duration::from_nanos(numbers(input).len().pow(3) as u64 * 5));
    largest(input)
}

fn hangs(input: &str) -> String {
    if numbers(input).len() == 3 {
        sleep(Duration::from_secs(1000));
    }
    largest(input)
}

fn is_any_of_them(input: &str, _answer: &str, output: &str) -> Result<(), String> {
    let chosen: u64 = output.trim().parse().unwrap();
    if numbers(input).contains(&chosen) { Ok(()) } else { Err(format!("{chosen} is not listed")) }
}

fn main() -> ExitCode {
    let problem = Problem::new();
    let problem = match &*std::env::var("PROBLEM").unwrap_or_default() {
        "largest" => problem.stress(input, largest),
        "slow-reference" => problem.stress(input, slow),
        "hanging-reference" => problem.stress(input, hangs),
        "panicking-reference" => problem.stress(input, |text| numbers(text)[1].to_string()),
        "panicking-generator" => {
            problem.stress(|rng, size| rng.usize(3..=size).to_string(), largest)
        }
        "uncapped-generator" => {
            problem.stress(|_, size| " ".repeat(size) + "1\n", |_| "1\n".into())
        }
        "tolerance" => problem.tolerance(1e-6),
        "checker" => problem.checker(is_any_of_them),
        "checker-and-generator" => problem.stress(input, largest).checker(is_any_of_them),
        _ => problem,
    };
    problem.main()
}
