//! Walks the schedule, and yields the generated inputs a round at a time. None comes twice.

use super::schedule::{Amount, Round, SHORT, Share, further_round, opening_rounds};
use super::{Input, Origin};
use crate::author::{self, Author, Request};
use crate::problem::generator::{Draw, Drawn, LARGEST_SIZE, MOST_JOINED_MIB};
use crate::problem::{Inputs, Problem};
use crate::remark::{Remark, Tell};
use crate::stop::Stoppable;
use crate::text::{hash, hash_numbers};
use anyhow::anyhow;
use fastrand::Rng;
use itertools::Itertools;
use std::collections::HashSet;
use std::iter::zip;

/// Ends the growth of a generator that does not cap its size.
const MOST_MIB: usize = 16;
/// Past this many, inputs may repeat. That bounds the memory of a long run.
const MOST_REMEMBERED: usize = 1 << 20;

#[derive(Clone)]
pub struct Generation<'a> {
    problem: &'a Problem,
    author: &'a dyn Author,
    tell: Tell<'a>,
    amount: Amount,
    seed: u64,
    /// The opening rounds that have yet to be drawn.
    opening: std::vec::IntoIter<Round>,
    further_rounds_made: usize,
    inputs_made: usize,
    largest_size: usize,
    seen: HashSet<u64>,
}

impl Iterator for Generation<'_> {
    type Item = Stoppable<Vec<Input>>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_round().transpose()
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
        let opening = match problem.inputs {
            Some(Inputs::Drawn(_)) => opening_rounds(amount.most_inputs()),
            _ => Vec::new(),
        };
        Self {
            problem,
            author,
            tell,
            amount,
            seed,
            opening: opening.into_iter(),
            further_rounds_made: 0,
            inputs_made: 0,
            largest_size: LARGEST_SIZE,
            seen: HashSet::new(),
        }
    }

    /// It is exact once the last round has been made.
    pub fn most_inputs(&self) -> usize {
        if self.is_over() { self.inputs_made } else { self.amount.most_inputs() }
    }

    /// Whether the last round came after every size was covered, and was not asked for by number.
    pub fn is_past_what_is_required(&self) -> bool {
        self.amount == Amount::Many && self.further_rounds_made > 0
    }

    fn is_over(&self) -> bool {
        let most_further_rounds = match (&self.problem.inputs, self.amount) {
            (None, _) => 0,
            (Some(Inputs::Aimed(_)), Amount::Few | Amount::Many) => 1,
            _ => self.amount.most_further_rounds(),
        };
        self.inputs_made >= self.amount.most_inputs()
            || (self.opening.len() == 0 && self.further_rounds_made == most_further_rounds)
    }

    fn next_round(&mut self) -> Stoppable<Option<Vec<Input>>> {
        if self.is_over() {
            return Ok(None);
        }
        let inputs = if let Some(round) = self.opening.next() {
            self.drawn(round)?
        } else {
            self.further_rounds_made += 1;
            let is_aimed = self.problem.cases().is_some();
            let inputs = if is_aimed { self.aimed()? } else { self.drawn(further_round())? };
            if inputs.is_empty() {
                if let Amount::Asked(_) = self.amount {
                    let count = self.inputs_made;
                    self.note(format!("the generator stopped making new inputs after {count}."));
                }
                return Ok(None);
            }
            inputs
        };
        self.inputs_made += inputs.len();
        Ok(Some(inputs))
    }

    fn still_wanted(&self) -> usize {
        self.amount.most_inputs() - self.inputs_made
    }

    /// All that one call of `Case::generate` makes, unless fewer were asked for.
    fn aimed(&mut self) -> Stoppable<Vec<Input>> {
        let call = self.author.call(Request::Aim { seed: self.seed }, &[], author::TIME_LIMIT)?;
        self.seed = Rng::with_seed(self.seed).u64(..);
        let texts = call.result.map_err(|accident| anyhow!("the generator {accident}"))?.texts;
        let inputs = texts.iter().map(|text| Input::new(text.as_bytes(), Origin::Aimed));
        let inputs = self.only_new(inputs.collect());
        Ok(match self.amount {
            Amount::Asked(_) => thinned(inputs, self.still_wanted()),
            _ => inputs,
        })
    }

    /// A size that has run out of new inputs passes its share on, a third to each next size.
    fn drawn(&mut self, round: Round) -> Stoppable<Vec<Input>> {
        let mut inputs = Vec::new();
        let mut passed_on: usize = 0;
        for mut share in round.shares {
            let extra = passed_on.div_ceil(3);
            share.count += extra;
            if share.count + share.spare > 0 && share.size <= self.largest_size {
                let drawn = self.draw_share(share, round.most_bytes)?;
                if drawn.is_empty() && share.is_short {
                    break;
                }
                let drawn_count = drawn.len();
                let new = self.only_new(drawn);
                passed_on = passed_on - extra + (drawn_count - new.len());
                inputs.extend(new);
            }
        }
        Ok(thinned(inputs, round.most_inputs.min(self.still_wanted())))
    }

    fn draw_share(&mut self, share: Share, most_bytes: usize) -> Stoppable<Vec<Input>> {
        let Share { size, count, spare, is_short } = share;
        let seed = hash_numbers(&[self.seed, self.further_rounds_made as u64 + 1, size as u64]);
        let most_cases = self.problem.most_cases;
        let mut request =
            Draw { seed, size, most_cases, count: count + spare, most_bytes, below: None };
        if is_short {
            request.seed = !seed;
            request.most_cases = most_cases.map(|_| SHORT.cases);
            request.below = Some(SHORT);
        }
        let mut drawn = shortest_first(draw(self.author, request)?);
        if !is_short && let Some(longest) = drawn.last() {
            self.mind_the_length(longest, size);
        }
        Ok(drawn.split_off(drawn.len().saturating_sub(count)))
    }

    fn mind_the_length(&mut self, longest: &Input, size: usize) {
        if size < self.largest_size && longest.bytes.len() > MOST_MIB << 20 {
            self.largest_size = size;
            self.note(format!(
                "inputs pass {MOST_MIB} MiB at size {size}, so larger sizes are left out. Does the \
                 generator cap its size at the statement's limits?"
            ));
        }
        let cases = longest.case_lengths.len();
        let is_fullest = size == LARGEST_SIZE && self.further_rounds_made == 0;
        if is_fullest
            && let Some(most) = self.problem.most_cases
            && cases < most
        {
            self.note(format!(
                "no input holds {most} full cases, as cases are joined only up to \
                 {MOST_JOINED_MIB} MiB, which is {cases} of them. A program may pass and still be \
                 too slow for {most}."
            ));
        }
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

    fn note(&self, text: String) {
        (self.tell)(Remark::Note(text));
    }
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

/// At most `most` of the inputs, of every length.
pub fn thinned(inputs: Vec<Input>, most: usize) -> Vec<Input> {
    let inputs = shortest_first(inputs);
    let count = inputs.len().min(most);
    (0..count).map(|at| inputs[at * inputs.len() / count].clone()).collect()
}

pub fn shortest_first(inputs: Vec<Input>) -> Vec<Input> {
    inputs.into_iter().sorted_by_key(|input| input.bytes.len()).collect()
}
