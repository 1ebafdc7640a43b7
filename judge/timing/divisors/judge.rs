//! Count the divisors of N, which is 1 to 10^12. Half of the numbers are declined at every size.
//! With CASES set, an input is a count and then up to 100 such numbers.
use judge::{Problem, Rng};
use std::time::Duration;

fn is_counted() -> bool {
    std::env::var_os("CASES").is_some()
}

fn input(rng: &mut Rng, size: usize) -> String {
    let most = if rng.bool() { 1_000_000_000_000 } else { size as u64 };
    format!("{}\n", rng.u64(1..=most))
}

fn answer(text: &str) -> String {
    let count_divisors = |word: &str| {
        let number: u32 = word.parse().unwrap_or(u32::MAX);
        if number > 2_000_000 {
            judge::decline()
        }
        format!("{}\n", (1..=number).filter(|&it| number.is_multiple_of(it)).count())
    };
    text.split_whitespace().skip(usize::from(is_counted())).map(count_divisors).collect()
}

pub fn problem() -> Problem {
    let problem = Problem::new().time_limit(Duration::from_secs(5)).stress(input, answer);
    if is_counted() { problem.counted(100) } else { problem }
}

fn main() -> std::process::ExitCode {
    problem().main()
}
