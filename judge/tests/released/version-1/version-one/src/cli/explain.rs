//! `--explain`: the working, ending in the answer.

use crate::{read_case, sum};
use common::console::Console;
use std::io::{Result, Write};

const STEPS_SHOWN: usize = 20;

pub fn explain(console: &mut Console) -> Result<()> {
    let numbers: Vec<i64> = read_case(console)?;
    for (at, number) in numbers.iter().enumerate().take(STEPS_SHOWN) {
        writeln!(console.output, "Adding {number} makes {}.", sum(&numbers[..=at]))?;
    }
    if numbers.len() > STEPS_SHOWN {
        writeln!(console.output, "({} more left out.)", numbers.len() - STEPS_SHOWN)?;
    }
    writeln!(console.output, "{}", sum(&numbers))
}
