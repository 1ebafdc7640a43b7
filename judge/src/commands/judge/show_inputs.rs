//! `--show-inputs`: a look at what the generator makes.

use super::setting::Setting;
use crate::commands::output::{say, tell};
use crate::inputs::{Amount, Generation, Input, thinned};
use crate::stop::Stoppable;
use crate::suite::how_to_generate;
use crate::text::block;
use anyhow::anyhow;
use itertools::chain;

const SIZES: [usize; 5] = [1, 2, 3, 5, 10];

/// They are among the inputs that a run with the same seed gets.
pub fn run(Setting { problem, package, options, author, .. }: &Setting) -> Stoppable<()> {
    if problem.inputs.is_none() {
        return Err(anyhow!("it has only saved inputs. {}", how_to_generate(&package.name)).into());
    }
    let seed = options.seed_or_random();
    say(format!("Some of the inputs that are generated with --seed {seed}."));
    let mut rounds = Generation::new(problem, author, seed, Amount::Few, &tell);
    let first_round = rounds.next().transpose()?.unwrap_or_default();
    if first_round.iter().all(|input| input.size().is_none()) {
        for input in thinned(first_round.clone(), SIZES.len()) {
            say(block(&format!("{} bytes", input.bytes.len()), &input.bytes));
        }
    }
    for size in SIZES {
        let even = first_round.iter().filter(|it| it.size() == Some(size) && !it.is_steered());
        if let Some(input) = longest(even) {
            say(block(&format!("Size {size}"), &input.bytes));
        }
    }

    let mut largest = longest(&first_round);
    for round in rounds {
        largest = longest(chain(&largest, &round?));
    }
    if let Some(input) = largest {
        say(block(
            &format!("The largest has {} bytes, and starts", input.bytes.len()),
            &input.bytes,
        ));
    }
    Ok(())
}

fn longest<'a>(inputs: impl IntoIterator<Item = &'a Input>) -> Option<Input> {
    inputs.into_iter().max_by_key(|input| input.bytes.len()).cloned()
}
