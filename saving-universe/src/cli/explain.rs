//! `--explain`: each swap, and what it does to the damage.

use crate::{count_shots_and_pairs, fewest_swaps, read_case, read_case_count, write_answer};
use common::console::Console;
use common::explain::{HEADING, MARKED, begin_case, counted};
use std::io::{Result, Write};

/// Short enough for a line, and for the damage to fit in 128 bits.
const LONGEST_PROGRAM_SHOWN: usize = 100;
/// The statement's programs need 225 at most.
const SWAPS_SHOWN: u64 = 225;

pub fn explain(console: &mut Console) -> Result<()> {
    let count: u64 = read_case_count(console)?;
    for case in 1..=count {
        let (shield, program) = read_case(console)?;
        let mut program: Vec<u8> = program.to_vec();
        let output = &mut console.output;
        if !begin_case(output, case, count)? {
            continue;
        }
        let swaps: Option<u64> = fewest_swaps(shield, &program);
        let (shots, pairs) = count_shots_and_pairs(&program);
        writeln!(output, "{HEADING}Case {case}: shield {shield}{HEADING:#}")?;
        if program.len() <= LONGEST_PROGRAM_SHOWN {
            writeln!(output, "Swapping the last CS saves the most damage. [ ] marks the swap.")?;
            write_swaps(output, shield, &mut program, swaps.unwrap_or(pairs))?;
        } else {
            let length: usize = program.len();
            writeln!(output, "(The swaps are left out: the program has {length} instructions.)")?;
        }
        let least: String = format!("With every shot at strength 1 the damage is {shots}");
        match swaps {
            None => writeln!(output, "{least}, still more than the shield.")?,
            Some(0) => writeln!(output, "The shield holds without a swap.")?,
            Some(swaps) => {
                writeln!(output, "The shield first holds after {}.", counted(swaps, "swap"))?
            }
        }
        write_answer(console, case, swaps)?;
    }
    Ok(())
}

/// Acts out the swaps that the solution only counts.
fn write_swaps(output: &mut impl Write, shield: u64, program: &mut [u8], swaps: u64) -> Result<()> {
    let against_shield = |program: &[u8]| match damage(program) {
        damage if damage > shield.into() => format!("damage {damage} > {shield}"),
        damage => format!("damage {damage} <= {shield}"),
    };
    writeln!(output, "  start      {}    {}", program.escape_ascii(), against_shield(program))?;
    for swap in 1..=swaps {
        let Some(at) = program.windows(2).rposition(|pair| pair == b"CS") else { break };
        program.swap(at, at + 1);
        if swap == swaps && swap > SWAPS_SHOWN {
            writeln!(output, "  ({} left out.)", counted(swaps - SWAPS_SHOWN, "swap"))?;
        }
        if swap < SWAPS_SHOWN || swap == swaps {
            let (left, right) = (program[..at].escape_ascii(), program[at + 2..].escape_ascii());
            let result: String = against_shield(program);
            writeln!(output, "  swap {swap:<5} {left}{MARKED}[SC]{MARKED:#}{right}  {result}")?;
        }
    }
    Ok(())
}

fn damage(program: &[u8]) -> u128 {
    // From the right: a charge doubles all the damage that follows it.
    program
        .iter()
        .rfold(0, |later, &instruction| if instruction == b'C' { 2 * later } else { later + 1 })
}
