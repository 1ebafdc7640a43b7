//! Inputs from a function of their size. Nothing parses them, so smaller ones are drawn afresh.

use super::Inputs;
use super::guard::guarded;
use anyhow::Result;
use fastrand::Rng;
use itertools::Itertools;
use std::iter::successors;

const LARGEST_SIZE: usize = 1_000_000_000;
const LARGEST_SMALL_SIZE: usize = 100;
/// Ends the growth of a generator that does not cap its size.
const MOST_MIB: usize = 16;

pub struct Generator {
    pub input: fn(&mut Rng, usize) -> String,
    pub answer: fn(&str) -> String,
}

/// The steps are gentle, so that a slow reference or an uncapped generator is noticed in time.
fn sizes() -> impl Iterator<Item = usize> {
    successors(Some(1), |&size| match size {
        ..LARGEST_SMALL_SIZE => Some(size + 1 + size / 10 * 2),
        LARGEST_SMALL_SIZE..1_000_000 => Some(size * 2),
        1_000_000..LARGEST_SIZE => Some(size.saturating_mul(4).min(LARGEST_SIZE)),
        _ => None,
    })
}

impl Generator {
    fn draw(&self, rng: &mut Rng, size: usize, count: usize) -> Result<Vec<String>> {
        let (input, mut rng) = (self.input, rng.fork());
        let draw_all = move || (0..count).map(|_| input(&mut rng, size)).collect();
        guarded(&format!("the generator, at size {size},"), draw_all)
    }
}

impl Inputs for Generator {
    fn generate(&self, seed: u64) -> Result<Vec<String>> {
        let (mut rng, mut inputs) = (Rng::with_seed(seed), Vec::new());
        for size in sizes() {
            let drawn = self.draw(&mut rng, size, if size <= 10 { 12 } else { 4 })?;
            match size <= LARGEST_SMALL_SIZE {
                true => inputs.extend(drawn),
                false => inputs.extend(drawn.into_iter().max_by_key(String::len)),
            }
            if inputs.last().is_some_and(|input| input.len() > MOST_MIB << 20) {
                say!(
                    "Note: inputs pass {MOST_MIB} MiB at size {size}, so larger sizes are left \
                     out. Does the generator cap its size at the statement's limits?"
                );
                break;
            }
        }
        Ok(inputs)
    }

    fn smaller(&self, input: &str) -> Result<Box<dyn Iterator<Item = String>>> {
        let (mut rng, mut inputs) = (Rng::with_seed(input.len() as u64), Vec::new());
        for size in sizes().take_while(|&size| size <= LARGEST_SMALL_SIZE) {
            let drawn = self.draw(&mut rng, size, if size <= 10 { 80 } else { 20 })?;
            inputs.extend(drawn.into_iter().filter(|drawn| drawn.len() < input.len()));
        }
        Ok(Box::new(inputs.into_iter().sorted_by_key(String::len)))
    }

    fn answer(&self, input: &str) -> String {
        (self.answer)(input)
    }

    fn outgrows_reference(&self) -> bool {
        true
    }
}
