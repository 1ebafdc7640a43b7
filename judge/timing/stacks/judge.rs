use itertools::Itertools;
use judge::{Problem, Rng};
use proconio::{input, source::once::OnceSource};
use std::time::Duration;

fn input(rng: &mut Rng, size: usize) -> String {
    let (n, k) = (rng.usize(1..=size.min(50)), rng.usize(1..=size.min(30)));
    let rows = (0..n).map(|_| (0..k).map(|_| rng.usize(1..=100)).join(" ")).join("\n");
    format!("{n} {k} {}\n{rows}\n", rng.usize(1..=n * k))
}

fn best(stacks: &[Vec<i64>], left: usize) -> i64 {
    let Some((top, rest)) = stacks.split_first() else {
        return if left == 0 { 0 } else { i64::MIN / 2 };
    };
    (0..=left.min(top.len()))
        .map(|t| top[..t].iter().sum::<i64>() + best(rest, left - t))
        .max()
        .unwrap()
}

fn answer(text: &str) -> String {
    let mut src = OnceSource::from(text);
    input! { from &mut src, t: usize }
    (1..=t)
        .map(|case| {
            input! { from &mut src, n: usize, k: usize, p: usize, stacks: [[i64; k]; n] }
            format!("Case #{case}: {}\n", best(&stacks, p))
        })
        .collect()
}

pub fn problem() -> Problem {
    Problem::new().time_limit(Duration::from_secs(2)).stress(input, answer).counted(100)
}

fn main() -> std::process::ExitCode {
    problem().main()
}
