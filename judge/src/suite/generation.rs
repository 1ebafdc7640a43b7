//! Generated inputs, a round at a time. The seed fixes them and their order.

use super::Tell;
use super::test::{Input, Origin};
use crate::author::{self, Author, Request};
use crate::problem::Problem;
use crate::problem::generator::{Draw, Drawn, LARGEST_SIZE, MOST_JOINED_MIB};
use crate::stop::Stoppable;
use crate::text::hash;
use anyhow::anyhow;
use fastrand::Rng;
use itertools::Itertools;
use std::collections::HashSet;
use std::iter::{successors, zip};

pub const LARGEST_TINY_SIZE: usize = 10;
pub const LARGEST_SMALL_SIZE: usize = 100;
/// Ends the growth of a generator that does not cap its size.
const MOST_MIB: usize = 16;
const MANY: usize = 2500;
/// Many inputs take about ten rounds, unless they are large or hard to vary.
const MOST_ROUNDS_FOR_MANY: usize = 12;
/// Past this many, inputs may repeat. That bounds the memory of a long run.
const MOST_REMEMBERED: usize = 1 << 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Amount {
    /// The first round, which has every size.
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
    /// For the next round.
    seed: u64,
    rounds_made: usize,
    inputs_made: usize,
    is_over: bool,
    seen: HashSet<u64>,
    largest_size: usize,
}

/// Each round is in the order in which to ask the reference, which may not get through it.
impl Iterator for Generation<'_> {
    type Item = Stoppable<Vec<Input>>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.is_over {
            return None;
        }
        let round = self.next_round();
        self.is_over |= round.is_err();
        Some(round)
    }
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
            rounds_made: 0,
            inputs_made: 0,
            is_over: problem.inputs.is_none() || amount == Amount::Asked(0),
            seen: HashSet::new(),
            largest_size: LARGEST_SIZE,
        }
    }

    /// Every round, or only the first if a number was asked for.
    pub fn listed(&mut self) -> Stoppable<Vec<Vec<Input>>> {
        let count = if let Amount::Asked(_) = self.amount { 1 } else { usize::MAX };
        self.take(count).collect()
    }

    fn next_round(&mut self) -> Stoppable<Vec<Input>> {
        let is_aimed = self.problem.cases().is_some();
        let mut rng = Rng::with_seed(self.seed);
        let mut round = if is_aimed {
            self.aimed()?
        } else if self.rounds_made == 0 {
            self.every_size(&mut rng)?
        } else {
            self.small_sizes(&mut rng)?
        };
        self.seed = rng.u64(..);
        self.rounds_made += 1;
        match self.amount {
            Amount::Few => self.is_over = true,
            Amount::Many if is_aimed => self.is_over = true,
            Amount::Many => {
                self.keep_up_to(MANY, &mut round);
                self.is_over |= self.rounds_made == MOST_ROUNDS_FOR_MANY;
            }
            Amount::Asked(_) if round.is_empty() => {
                self.is_over = true;
                let count = self.inputs_made;
                (self.tell)(&format!(
                    "Note: the generator stopped making new inputs after {count}."
                ));
            }
            Amount::Asked(total) => self.keep_up_to(total, &mut round),
        }
        self.inputs_made += round.len();
        Ok(round)
    }

    /// Thins the round evenly if it would take the count past `total`.
    fn keep_up_to(&mut self, total: usize, round: &mut Vec<Input>) {
        let wanted = total - self.inputs_made;
        self.is_over = round.len() >= wanted || round.is_empty();
        if round.len() > wanted {
            *round = (0..wanted).map(|at| round[at * round.len() / wanted].clone()).collect();
        }
    }

    fn aimed(&mut self) -> Stoppable<Vec<Input>> {
        let call = self.author.call(Request::Aim { seed: self.seed }, &[], author::TIME_LIMIT)?;
        let texts = call.result.map_err(|accident| anyhow!("the generator {accident}"))?.texts;
        let inputs = texts.iter().map(|text| Input::new(text.as_bytes(), Origin::Aimed));
        Ok(shortest_first(self.only_new(inputs.collect())))
    }

    /// A few inputs of each small size come first, so that even a reference with a slow set-up
    /// sees all those sizes. Then come the large inputs, and then the rest.
    fn every_size(&mut self, rng: &mut Rng) -> Stoppable<Vec<Input>> {
        let mut scouts = Vec::new();
        let mut large = Vec::new();
        let mut rest = Vec::new();
        for size in sizes() {
            let is_tiny = size <= LARGEST_TINY_SIZE;
            let drawn = self.draw(rng, size, if is_tiny { 12 } else { 4 }, MOST_MIB << 20)?;
            let is_too_long = drawn.iter().any(|input| input.bytes.len() > MOST_MIB << 20);
            if size <= LARGEST_SMALL_SIZE {
                let mut drawn = self.only_new(drawn).into_iter();
                scouts.extend(drawn.by_ref().take(if is_tiny { 2 } else { 1 }));
                rest.extend(drawn);
            } else {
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
                large.extend(self.only_new(Vec::from_iter(longest)));
            }
            if is_too_long {
                (self.tell)(&format!(
                    "Note: inputs pass {MOST_MIB} MiB at size {size}, so larger sizes are left \
                     out. Does the generator cap its size at the statement's limits?"
                ));
                self.largest_size = size;
                break;
            }
        }
        Ok([scouts, large, rest].map(shortest_first).concat())
    }

    /// About 250 inputs. A size that has run out of new inputs passes its share to the next ones.
    fn small_sizes(&mut self, rng: &mut Rng) -> Stoppable<Vec<Input>> {
        const MOST_BYTES_PER_SIZE: usize = 128 << 10;
        let mut round = Vec::new();
        let mut passed_on: usize = 0;
        let largest_size = self.largest_size;
        for size in sizes().take_while(|&size| size <= largest_size) {
            let extra = passed_on.div_ceil(3);
            let own_share = if size <= LARGEST_TINY_SIZE {
                20
            } else if size <= LARGEST_SMALL_SIZE {
                4
            } else {
                0
            };
            let count = own_share + extra;
            if count == 0 {
                break;
            }
            let drawn = self.draw(rng, size, count, MOST_BYTES_PER_SIZE)?;
            let drawn_count = drawn.len();
            let new = self.only_new(drawn);
            passed_on = passed_on - extra + (drawn_count - new.len());
            round.extend(new);
        }
        Ok(shortest_first(round))
    }

    fn draw(
        &self,
        rng: &mut Rng,
        size: usize,
        count: usize,
        most_bytes: usize,
    ) -> Stoppable<Vec<Input>> {
        let most_cases = self.problem.most_cases;
        draw(
            self.author,
            Draw { seed: rng.u64(..), size, most_cases, count, most_bytes, below: None },
        )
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

pub fn is_large(input: &Input) -> bool {
    input.size().is_some_and(|size| size > LARGEST_SMALL_SIZE)
}

pub fn shortest_first(inputs: Vec<Input>) -> Vec<Input> {
    inputs.into_iter().sorted_by_key(|input| input.bytes.len()).collect()
}
