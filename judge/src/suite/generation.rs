//! Generated inputs, a round at a time: a few of each small size, then one of each large size, and
//! then more small ones, at the sizes where the reference still answers.

use super::Tell;
use super::test::{Input, Origin, Test};
use crate::author::{self, Author, Request};
use crate::problem::Problem;
use crate::problem::generator::{Draw, Drawn, LARGEST_SIZE, MOST_JOINED_MIB};
use crate::stop::Stoppable;
use crate::text::hash;
use anyhow::anyhow;
use fastrand::Rng;
use itertools::Itertools;
use std::collections::{HashSet, VecDeque};
use std::iter::{successors, zip};

pub const LARGEST_TINY_SIZE: usize = 10;
pub const LARGEST_SMALL_SIZE: usize = 100;
/// Ends the growth of a generator that does not cap its size.
const MOST_MIB: usize = 16;
/// A few inputs of every size come to less than this.
const FEW: usize = 200;
pub const MANY: usize = 2500;
const LARGE_ROUND_LENGTH: usize = 4;
const ROUND_LENGTH: usize = 240;
/// Many inputs take ten rounds of that length, or more if they are large or hard to vary.
const MOST_ROUNDS_FOR_MANY: usize = 24;
/// Past this many, inputs may repeat. That bounds the memory of a long run.
const MOST_REMEMBERED: usize = 1 << 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Amount {
    /// A few of every size.
    Few,
    /// Further rounds of small inputs too, unless the problem is a `Case`.
    Many,
    Asked(usize),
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

/// Tiny inputs show most mistakes, and are the easiest to read.
fn weight(size: usize) -> usize {
    if size <= LARGEST_TINY_SIZE { 5 } else { 1 }
}

pub fn draw(author: &dyn Author, request: Draw) -> Stoppable<Vec<Input>> {
    let size = request.size;
    let call = author.call(Request::Draw(request), &[], author::TIME_LIMIT)?;
    let reply =
        call.result.map_err(|accident| anyhow!("the generator, at size {size}, {accident}"))?;
    let drawn =
        zip(reply.texts, reply.head).map(|(text, case_lengths)| Drawn { text, case_lengths });
    Ok(drawn.map(|drawn| Input::of_cases(drawn, Origin::Drawn { size })).collect())
}

#[derive(Clone)]
pub struct Generation<'a> {
    problem: &'a Problem,
    author: &'a dyn Author,
    tell: Tell<'a>,
    amount: Amount,
    seed: u64,
    small_sizes: Vec<usize>,
    /// Those that have yet to be drawn.
    large_sizes: VecDeque<usize>,
    largest_size: usize,
    /// Not counting those of large inputs.
    rounds_made: usize,
    inputs_made: usize,
    is_over: bool,
    seen: HashSet<u64>,
}

impl<'a> Generation<'a> {
    pub fn new(
        problem: &'a Problem,
        author: &'a dyn Author,
        seed: u64,
        amount: Amount,
        tell: Tell<'a>,
    ) -> Self {
        Self {
            problem,
            author,
            tell,
            amount,
            seed,
            small_sizes: sizes().filter(|&size| size <= LARGEST_SMALL_SIZE).collect(),
            large_sizes: sizes().filter(|&size| size > LARGEST_SMALL_SIZE).collect(),
            rounds_made: 0,
            inputs_made: 0,
            is_over: problem.inputs.is_none() || amount == Amount::Asked(0),
            seen: HashSet::new(),
            largest_size: LARGEST_SIZE,
        }
    }

    pub fn most_inputs(&self) -> usize {
        match self.amount {
            _ if self.is_over => self.inputs_made,
            Amount::Few => FEW,
            Amount::Many => MANY,
            Amount::Asked(count) => count,
        }
    }

    /// `is_fruitful` tells whether more inputs of a size are likely to be answered.
    pub fn next_round(
        &mut self,
        is_fruitful: impl Fn(usize) -> bool,
    ) -> Stoppable<Option<Vec<Test>>> {
        let wanted = self.most_inputs() - self.inputs_made;
        if wanted == 0 {
            return Ok(None);
        }
        let is_aimed = self.problem.cases().is_some();
        let round = if is_aimed {
            self.aimed(wanted)?
        } else if self.rounds_made == 0 {
            // However few inputs are wanted, some are large ones.
            let kept_back = (wanted / 5).min(self.large_sizes.len());
            thinned(self.first_small()?, wanted - kept_back)
        } else if !self.large_sizes.is_empty() {
            let mut round = Vec::new();
            while round.len() < LARGE_ROUND_LENGTH.min(wanted)
                && let Some(size) = self.large_sizes.pop_front()
            {
                round.extend(self.one_large(size, wanted)?);
            }
            round
        } else {
            let mut round = self.more_small(is_fruitful)?;
            // Inputs that get no answer still test for crashes, and are better than none.
            if round.len() < ROUND_LENGTH / 4 {
                round.extend(self.more_small(|_| true)?);
            }
            thinned(round, wanted)
        };
        self.inputs_made += round.len();

        let has_every_size = is_aimed || self.large_sizes.is_empty();
        let has_run_dry = round.is_empty() && (is_aimed || self.rounds_made > 1);
        self.is_over = match self.amount {
            Amount::Few => has_every_size,
            Amount::Many => is_aimed || has_run_dry || self.rounds_made == MOST_ROUNDS_FOR_MANY,
            Amount::Asked(_) => has_run_dry,
        };
        if has_run_dry && let Amount::Asked(_) = self.amount {
            let count = self.inputs_made;
            (self.tell)(&format!("Note: the generator stopped making new inputs after {count}."));
        }
        Ok(Some(round.into_iter().map(Test::unasked).collect()))
    }

    fn aimed(&mut self, wanted: usize) -> Stoppable<Vec<Input>> {
        let call = self.author.call(Request::Aim { seed: self.seed }, &[], author::TIME_LIMIT)?;
        self.seed = Rng::with_seed(self.seed).u64(..);
        let texts = call.result.map_err(|accident| anyhow!("the generator {accident}"))?.texts;
        let inputs = texts.iter().map(|text| Input::new(text.as_bytes(), Origin::Aimed));
        let round = self.only_new(inputs.collect());
        Ok(if let Amount::Asked(_) = self.amount { thinned(round, wanted) } else { round })
    }

    fn first_small(&mut self) -> Stoppable<Vec<Input>> {
        self.rounds_made += 1;
        let mut round = Vec::new();
        for size in self.small_sizes.clone() {
            let count = if size <= LARGEST_TINY_SIZE { 12 } else { 4 };
            if size <= self.largest_size {
                round.extend(self.draw(size, count, MOST_MIB << 20)?);
            }
        }
        Ok(self.only_new(round))
    }

    /// The longest of a few. If there are more sizes to come than inputs `wanted`, it is dropped.
    fn one_large(&mut self, size: usize, wanted: usize) -> Stoppable<Vec<Input>> {
        const LONG_ENOUGH_BYTES: usize = 1 << 20;
        let drawn = self.draw(size, 4, LONG_ENOUGH_BYTES)?;
        let longest = drawn.into_iter().max_by_key(|input| input.bytes.len());
        if size == LARGEST_SIZE
            && let (Some(most), Some(input)) = (self.problem.most_cases, &longest)
            && input.case_lengths.len() < most
        {
            (self.tell)(&format!(
                "Note: no input holds {most} full cases, as cases are joined only up to \
                 {MOST_JOINED_MIB} MiB, which is {} of them. A program may pass and still \
                 be too slow for {most}.",
                input.case_lengths.len()
            ));
        }
        if self.large_sizes.len() >= wanted {
            return Ok(Vec::new());
        }
        Ok(self.only_new(Vec::from_iter(longest)))
    }

    /// A size that has run out of new inputs passes its share to the next ones.
    fn more_small(&mut self, is_fruitful: impl Fn(usize) -> bool) -> Stoppable<Vec<Input>> {
        const MOST_BYTES_PER_SIZE: usize = 128 << 10;
        self.rounds_made += 1;
        let chosen =
            self.small_sizes.iter().copied().filter(|&size| is_fruitful(size)).collect_vec();
        let total_weight: usize = chosen.iter().map(|&size| weight(size)).sum();
        // Large sizes get what is passed on only if the reference has kept up with all the others.
        let sizes = if chosen == self.small_sizes { sizes().collect() } else { chosen };
        let mut round = Vec::new();
        let mut passed_on: usize = 0;
        for size in sizes {
            let extra = passed_on.div_ceil(3);
            let mut count = extra;
            if size <= LARGEST_SMALL_SIZE {
                count += (ROUND_LENGTH * weight(size)).div_ceil(total_weight);
            }
            if count > 0 && size <= self.largest_size {
                let drawn = self.draw(size, count, MOST_BYTES_PER_SIZE)?;
                let drawn_count = drawn.len();
                let new = self.only_new(drawn);
                passed_on = passed_on - extra + (drawn_count - new.len());
                round.extend(new);
            }
        }
        Ok(round)
    }

    fn draw(&mut self, size: usize, count: usize, most_bytes: usize) -> Stoppable<Vec<Input>> {
        // What is drawn at one size does not depend on which others the reference kept up with.
        let seed = hash((self.seed, self.rounds_made, size));
        let most_cases = self.problem.most_cases;
        let drawn =
            draw(self.author, Draw { seed, size, most_cases, count, most_bytes, below: None })?;
        if size < self.largest_size && drawn.iter().any(|it| it.bytes.len() > MOST_MIB << 20) {
            (self.tell)(&format!(
                "Note: inputs pass {MOST_MIB} MiB at size {size}, so larger sizes are left out. \
                 Does the generator cap its size at the statement's limits?"
            ));
            self.largest_size = size;
            self.large_sizes.clear();
        }
        Ok(drawn)
    }

    fn only_new(&mut self, mut inputs: Vec<Input>) -> Vec<Input> {
        inputs.retain(|input| {
            if self.seen.len() < MOST_REMEMBERED {
                self.seen.insert(hash(&input.bytes))
            } else {
                !self.seen.contains(&hash(&input.bytes))
            }
        });
        inputs
    }
}

/// At most `most` of the inputs, of every length.
fn thinned(inputs: Vec<Input>, most: usize) -> Vec<Input> {
    let inputs = shortest_first(inputs);
    let count = inputs.len().min(most);
    (0..count).map(|at| inputs[at * inputs.len() / count].clone()).collect()
}

pub fn shortest_first(inputs: Vec<Input>) -> Vec<Input> {
    inputs.into_iter().sorted_by_key(|input| input.bytes.len()).collect()
}
