use itertools::Itertools;
use judge::{Problem, Rng};
use proconio::{input, source::once::OnceSource};
use std::time::Duration;

fn input(rng: &mut Rng, size: usize) -> String {
    let n = rng.usize(1..=size.min(100_000));
    let most = if rng.bool() { 1_000_000_000 } else { 1_000_000_000.min(size as u64) };
    let fun = (0..n).map(|_| rng.u64(1..=most)).join(" ");
    let path = rng.usize(0..4) == 0;
    let parents = (0..n).map(|i| if path { i } else { rng.usize(0..=i) }).join(" ");
    format!("{n}\n{fun}\n{parents}\n")
}

fn answer(text: &str) -> String {
    let mut src = OnceSource::from(text);
    input! { from &mut src, t: usize }
    let mut out = String::new();
    for case in 1..=t {
        input! { from &mut src, n: usize, fun: [u64; n], parent: [usize; n] }
        let leaves = (1..=n).filter(|i| !parent.contains(i)).collect_vec();
        let best = leaves
            .iter()
            .permutations(leaves.len())
            .map(|order| {
                let mut seen = vec![false; n + 1];
                let mut total = 0;
                for &leaf in order {
                    let (mut at, mut top) = (leaf, 0);
                    while at != 0 && !seen[at] {
                        seen[at] = true;
                        top = top.max(fun[at - 1]);
                        at = parent[at - 1];
                    }
                    total += top;
                }
                total
            })
            .max()
            .unwrap();
        out += &format!("Case #{case}: {best}\n");
    }
    out
}

pub fn problem() -> Problem {
    Problem::new().time_limit(Duration::from_secs(2)).stress(input, answer).counted(100)
}

fn main() -> std::process::ExitCode {
    problem().main()
}
