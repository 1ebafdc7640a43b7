//! The largest sum of numbers of which no two are neighbours. N is 1 to 10^5, and each number is
//! 0 to 10^9. The variables REFERENCE and LENGTH choose among the ways that people write this file.

use itertools::Itertools;
use judge::{Problem, Rng};
use std::sync::OnceLock;
use std::time::Duration;

fn choice(name: &str) -> String {
    std::env::var(name).unwrap_or_default()
}

fn input(rng: &mut Rng, size: usize) -> String {
    let longest = size.min(100_000);
    let takes_longest = choice("LENGTH") == "size" || rng.bool();
    let count = if takes_longest { longest } else { rng.usize(1..=longest) };
    let most = if rng.bool() { 1_000_000_000 } else { size as u64 };
    format!("{count}\n{}\n", (0..count).map(|_| rng.u64(..=most)).join(" "))
}

fn by_trying_all(numbers: &[u64]) -> u64 {
    match numbers {
        [] => 0,
        [only] => *only,
        [first, rest @ ..] => by_trying_all(rest).max(first + by_trying_all(&rest[1..])),
    }
}

fn build_a_table() -> Vec<bool> {
    let mut is_prime = vec![true; 50_000_000];
    for factor in 2..is_prime.len() {
        if is_prime[factor] {
            (2 * factor..is_prime.len()).step_by(factor).for_each(|at| is_prime[at] = false);
        }
    }
    is_prime
}

fn answer(text: &str) -> String {
    static TABLE: OnceLock<Vec<bool>> = OnceLock::new();
    let numbers: Vec<u64> =
        text.split_whitespace().skip(1).map(|word| word.parse().unwrap()).collect();
    if choice("REFERENCE") == "table" {
        std::hint::black_box(TABLE.get_or_init(build_a_table));
    }
    if choice("REFERENCE") != "exponential" && numbers.len() > 16 {
        judge::decline()
    }
    format!("{}\n", by_trying_all(&numbers))
}

pub fn problem() -> Problem {
    let problem = Problem::new().time_limit(Duration::from_secs(1));
    if choice("REFERENCE") == "none" {
        problem.inputs(input)
    } else {
        problem.stress(input, answer)
    }
}

fn main() -> std::process::ExitCode {
    problem().main()
}
