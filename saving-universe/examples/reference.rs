//! Saving The Universe Again the plain way: swap the last `CS` until the shield holds.
//! It trusts its input.

use itertools::Itertools;
use proconio::{input, marker::Bytes, source::once::OnceSource};

fn main() -> std::io::Result<()> {
    print!("{}", solve(&std::io::read_to_string(std::io::stdin())?));
    Ok(())
}

pub fn solve(text: &str) -> String {
    input! { from OnceSource::from(text), cases: [(u64, Bytes)] }
    let answers = cases.into_iter().map(|(shield, program)| match fewest_swaps(shield, program) {
        Some(swaps) => swaps.to_string(),
        None => "IMPOSSIBLE".to_string(),
    });
    (1..).zip(answers).map(|(case, answer)| format!("Case #{case}: {answer}\n")).join("")
}

pub fn fewest_swaps(shield: u64, mut program: Vec<u8>) -> Option<u64> {
    let mut swaps: u64 = 0;
    while damage(&program) > shield.into() {
        let last: usize = program.windows(2).rposition(|pair| pair == b"CS")?;
        program.swap(last, last + 1);
        swaps += 1;
    }
    Some(swaps)
}

/// Stops growing at 2^128 - 1, which is past any shield.
pub fn damage(program: &[u8]) -> u128 {
    let (mut total, mut strength): (u128, u128) = (0, 1);
    for instruction in program {
        match instruction {
            b'C' => strength = strength.saturating_mul(2),
            _ => total = total.saturating_add(strength),
        }
    }
    total
}
