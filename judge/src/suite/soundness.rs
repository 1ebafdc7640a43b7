//! Tells a reference that is broken from one that only declines large inputs.

use super::test::Input;
use crate::author::Accident;
use crate::text::{quoted, words};
use anyhow::{Result, bail};
use bstr::ByteSlice;

/// Inputs come small before large, and the smallest crashes are the likeliest to be mistakes.
const MOST_ACCIDENTS_KEPT: usize = 20;
const MOST_ANSWERED_KEPT: usize = 300;
const MOST_BYTES_KEPT: usize = 4096;

/// The reference's first calls.
#[derive(Default)]
pub struct Calls {
    /// The start of each input that it answered.
    answered: Vec<Vec<u8>>,
    /// Only generated inputs count against it, as a file may be no valid input.
    accidents: Vec<(Input, Accident)>,
}

impl Calls {
    pub fn add(&mut self, input: &Input, accident: Option<&Accident>) {
        match accident {
            None if self.answered.len() < MOST_ANSWERED_KEPT => {
                self.answered.push(input.bytes[..input.bytes.len().min(MOST_BYTES_KEPT)].into());
            }
            Some(it) if input.file().is_none() && self.accidents.len() < MOST_ACCIDENTS_KEPT => {
                self.accidents.push((input.clone(), it.clone()));
            }
            _ => {}
        }
    }

    /// Fails if it has answered nothing, or has crashed on an input that is no larger than one
    /// that it answered. A crash on a larger one, as from an `assert!`, is only a skip.
    pub fn ensure_sound(&self) -> Result<()> {
        for (input, accident) in &self.accidents {
            // Past the first case, the lines of two inputs no longer mean the same.
            let is_mistake = accident.is_crash()
                && input.case_lengths.len() <= 1
                && self.answered.iter().any(|other| is_no_larger(&input.bytes, other));
            if is_mistake || self.answered.is_empty() {
                let hint = match accident {
                    Accident::TimedOut(_) => {
                        ". Does it read standard input in place of its argument?"
                    }
                    _ => "",
                };
                let input = quoted(&input.bytes);
                bail!(
                    "the reference is at fault, not the program: on the input {input} it {accident}{hint}"
                );
            }
        }
        Ok(())
    }
}

/// Whether each word of `input` has one at the same place in `other` that is at least as large: as
/// a number if both are numbers, and otherwise in length. Bytes alone would put 64 level with 20.
fn is_no_larger(input: &[u8], other: &[u8]) -> bool {
    let magnitude = |word: &[u8]| str::from_utf8(word).ok()?.parse::<f64>().ok().map(f64::abs);
    let mut other_lines = other.lines();
    input.lines().all(|line| {
        let mut others = words(other_lines.next().unwrap_or_default());
        words(line).all(|word| {
            others.next().is_some_and(|other| match (magnitude(word), magnitude(other)) {
                (Some(number), Some(other_number)) => number <= other_number,
                _ => word.len() <= other.len(),
            })
        })
    })
}
