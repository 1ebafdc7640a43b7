//! Saving The Universe Again, solved the plain way.
//!
//! A robot's beam starts at strength 1. In its program, each `C` doubles the strength, and each `S`
//! shoots, which deals the strength as damage. So `CSCS` deals 2 + 4 = 6. You may swap two adjacent
//! instructions. For each case, print the fewest swaps that bring the damage down to what your
//! shield can take, or `IMPOSSIBLE`.
//!
//! Only swapping a `CS` to `SC` helps: it halves that one shot, and changes no other. The strength
//! never falls, so the last `CS` has the strongest shot that can be halved, and saves the most.
//! This swaps the last `CS` until the shield holds. It trusts its input.

use itertools::Itertools;
use proconio::{input, marker::Bytes, source::once::OnceSource};

fn main() -> std::io::Result<()> {
    let text: String = std::io::read_to_string(std::io::stdin())?;
    print!("{}", solve(&text));
    Ok(())
}

pub fn solve(text: &str) -> String {
    // This reads a count, and then that many cases: a number, and a word as a `Vec<u8>`.
    input! { from OnceSource::from(text), cases: [(u64, Bytes)] }
    let mut output = String::new();
    for (index, (shield, program)) in cases.into_iter().enumerate() {
        let answer: String = match fewest_swaps(shield, program) {
            Some(swaps) => swaps.to_string(),
            None => "IMPOSSIBLE".to_string(),
        };
        output += &format!("Case #{}: {answer}\n", index + 1);
    }
    output
}

/// `None` if the damage is still too high when no `CS` is left.
pub fn fewest_swaps(shield: u64, mut program: Vec<u8>) -> Option<u64> {
    let mut swaps: u64 = 0;
    while damage(&program) > u128::from(shield) {
        // `windows(2)` gives each two neighbours. If none is `CS`, the `?` returns `None`.
        let last: usize = program.windows(2).positions(|pair| pair == b"CS").next_back()?;
        program.swap(last, last + 1);
        swaps += 1;
    }
    Some(swaps)
}

/// A long program would overflow, so the sums stop at 2^128 - 1, which is past any shield.
pub fn damage(program: &[u8]) -> u128 {
    let mut total: u128 = 0;
    let mut strength: u128 = 1;
    for &instruction in program {
        if instruction == b'C' {
            strength = strength.saturating_mul(2);
        } else {
            total = total.saturating_add(strength);
        }
    }
    total
}
