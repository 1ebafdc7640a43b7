//! The problem solved the plain way, sharing no code with the solution. It trusts its input.

use proconio::{input, source::once::OnceSource};

fn main() -> std::io::Result<()> {
    print!("{}", solve(&std::io::read_to_string(std::io::stdin())?));
    Ok(())
}

pub fn solve(text: &str) -> String {
    input! { from OnceSource::from(text), numbers: [i128] }
    format!("{}\n", numbers.iter().sum::<i128>())
}
