//! What `just judge` and `just test` know of this problem. docs/new-problem.md has the steps.

use judge::Problem;
use std::time::Duration;

pub fn problem() -> Problem {
    // To stress test, write these two functions, and add `.stress(input, answer)`:
    //     fn input(rng: &mut judge::Rng, size: usize) -> String
    //     fn answer(input: &str) -> String
    // Let lengths follow `size`. The tool steers some draws, to reach the limits and special shapes:
    //     let count = rng.usize(1..=size.min(MOST_ITEMS));
    // On some inputs draw values from the statement's whole range, or an overflow stays hidden:
    //     let most = if rng.bool() { MOST_VALUE } else { MOST_VALUE.min(size as u64) };
    // `answer` can decline an input that is too big for it: `if count > 20 { judge::decline() }`.
    // `input` can decline a case that breaks the statement in the same way.
    // For values that have to differ, use `rng.choose_multiple(1..=MOST_VALUE, count)`.
    // If an input is one number, draw its number of digits first. See docs/generators.md.
    // If an input is a count and then that many cases, make one case and add `.counted(100)`.
    // If the statement limits a sum over the cases, add `.sum_limit(200_000, amount)` with:
    //     fn amount(case: &str) -> usize
    // If more than one output is right, add `.tolerance(1e-6)`, or `.checker(check)` with:
    //     fn check(input: &str, answer: &str, output: &str) -> Result<(), String>
    Problem::new().time_limit(Duration::from_secs(2))
}

fn main() -> std::process::ExitCode {
    problem().main()
}
