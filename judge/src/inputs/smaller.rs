//! Inputs to try in place of one that fails.

use super::generation::{self, shortest_first};
use super::schedule::{LARGEST_SMALL_SIZE, LARGEST_TINY_SIZE};
use super::{Input, Origin};
use crate::author::Author;
use crate::problem::Problem;
use crate::problem::case::{guarded, shorter_lists};
use crate::problem::generator::{Bulk, Draw, Drawn, LARGEST_SIZE};
use crate::stop::Stoppable;
use crate::text::words;
use anyhow::Result;
use itertools::Itertools;
use std::iter::{empty, from_fn, once, successors};

/// How many inputs each pass draws at each size, with more at a tiny one. The first
/// is short, so that even a slow program meets every size.
const FIRST_PASS: usize = 1;
const LATER_PASSES: [usize; 2] = [4, 20];
const LONG_BYTES: usize = 1000;
const MOST_POOL_BYTES: usize = 32 << 20;
/// In an input of more cases, none is swapped for a new one.
const MOST_CASES_TO_SWAP: usize = 4;

type Inputs<'a> = Box<dyn Iterator<Item = Stoppable<Input>> + 'a>;

/// In each list, the most promising come first.
pub struct Candidates<'a> {
    /// Made from the input itself.
    pub derived: Inputs<'a>,
    pub fresh: Inputs<'a>,
    /// These are worth only a little time, once none of the others has failed.
    pub long_shots: Inputs<'a>,
}

pub fn smaller<'a>(
    problem: &'a Problem,
    author: &'a dyn Author,
    input: &Input,
) -> Result<Candidates<'a>> {
    let none = || Box::new(empty());
    let mut candidates = Candidates { derived: none(), fresh: none(), long_shots: none() };
    if problem.inputs.is_none() || !problem.is_clean(&input.bytes)? {
        return Ok(candidates);
    }
    if let Some(cases) = problem.cases() {
        let mut texts = guarded(|| (cases.smaller)(&String::from_utf8_lossy(&input.bytes)))?;
        let texts = from_fn(move || guarded(|| texts.next()).transpose());
        candidates.derived =
            Box::new(texts.map(|text| Ok(Input::new(text?.as_bytes(), Origin::Derived))));
        return Ok(candidates);
    }
    // Nothing parses a drawn input. Cases can be dropped from it; all else is drawn afresh.
    let cases = cases_of(input);
    let bound = bulk(problem, input);
    let fewer = fewer_cases(cases.clone()).map(Ok);
    let pass = move |count| {
        let pool = pool(problem, author, bound, count)?;
        Ok(pool.clone().into_iter().chain(with_a_case_swapped(cases.clone(), pool)))
    };
    Ok(Candidates {
        derived: Box::new(fewer),
        fresh: Box::new(once(FIRST_PASS).map(pass.clone()).flatten_ok()),
        long_shots: Box::new(LATER_PASSES.into_iter().map(pass).flatten_ok()),
    })
}

fn bulk(problem: &Problem, input: &Input) -> Bulk {
    let first_word = words(&input.bytes).next();
    let count = first_word.and_then(|word| str::from_utf8(word).ok()?.parse().ok());
    let cases = match (problem.most_cases, count) {
        (Some(most), Some(count)) => usize::clamp(count, 1, most),
        _ => 1,
    };
    Bulk { cases, bytes: input.bytes.len() }
}

/// Inputs below `bound`, from every size that still gives any.
fn pool(
    problem: &Problem,
    author: &dyn Author,
    bound: Bulk,
    count: usize,
) -> Stoppable<Vec<Input>> {
    const MOST_BARREN_SIZES: usize = 4;
    let mut pool = Vec::new();
    let mut bytes = 0;
    let mut barren_sizes = 0;
    // A failure that first showed on a long input is unlikely to show on a tiny one.
    let tiny_count = if bound.bytes < LONG_BYTES { 4 * count } else { count };
    for size in fine_sizes() {
        let request = Draw {
            // With the same seeds at every step, what has passed is not run again.
            seed: (size * 100 + count) as u64,
            size,
            most_cases: problem.most_cases.map(|_| bound.cases),
            count: if size <= LARGEST_TINY_SIZE { tiny_count } else { count },
            most_bytes: count * (20 * bound.bytes).clamp(100, 64 << 10),
            below: Some(bound),
        };
        let mut drawn = generation::draw(author, request)?;
        // One case fewer is not worth a far longer input.
        drawn.retain(|input| input.bytes.len() < 4 * bound.bytes);
        if size > LARGEST_SMALL_SIZE {
            drawn.retain(|input| input.bytes.len() < bound.bytes);
            barren_sizes = if drawn.is_empty() { barren_sizes + 1 } else { 0 };
        }
        bytes += drawn.iter().map(|input| input.bytes.len()).sum::<usize>();
        pool.extend(drawn);
        if barren_sizes == MOST_BARREN_SIZES || bytes > MOST_POOL_BYTES {
            break;
        }
    }
    Ok(shortest_first(pool))
}

/// Closer together than the search's sizes, so as to land near where a mistake starts to show.
fn fine_sizes() -> impl Iterator<Item = usize> {
    successors(Some(1), |&size| match size {
        ..10_000 => Some(size + 1 + size / 10),
        10_000..LARGEST_SIZE => Some((size + size / 2).min(LARGEST_SIZE)),
        _ => None,
    })
}

/// Empty unless the tool joined the cases itself.
fn cases_of(input: &Input) -> Vec<String> {
    let mut start = input.bytes.len() - input.case_lengths.iter().sum::<usize>();
    let mut cases = Vec::new();
    for length in &input.case_lengths {
        cases.push(String::from_utf8_lossy(&input.bytes[start..][..*length]).into());
        start += length;
    }
    cases
}

/// Each case alone, and then the list with parts left out.
fn fewer_cases(cases: Vec<String>) -> impl Iterator<Item = Input> {
    const MOST_TRIED_ALONE: usize = 100;
    let places = Vec::from_iter(0..cases.len());
    let shortest = places.iter().sorted_by_key(|&&at| cases[at].len()).take(MOST_TRIED_ALONE);
    let mut choices = shortest.map(|&at| vec![at]).chain(shorter_lists(&places)).collect_vec();
    choices.retain(|kept| (1..cases.len()).contains(&kept.len()));
    choices.into_iter().map(move |kept| {
        let kept = kept.into_iter().map(|at| &cases[at]).collect_vec();
        Input::of_cases(Drawn::joined(&kept), Origin::Derived)
    })
}

/// For a failure that needs several cases: the list with one replaced by a shorter one of `pool`.
fn with_a_case_swapped(cases: Vec<String>, pool: Vec<Input>) -> impl Iterator<Item = Input> {
    let places = if (2..=MOST_CASES_TO_SWAP).contains(&cases.len()) { cases.len() } else { 0 };
    let singles = pool.into_iter().filter(|input| input.case_lengths.len() == 1);
    singles.cartesian_product(0..places).filter_map(move |(single, at)| {
        let shorter = cases_of(&single).pop().filter(|case| case.len() < cases[at].len())?;
        let mut cases = cases.clone();
        cases[at] = shorter;
        Some(Input::of_cases(Drawn::joined(&cases), single.origin))
    })
}
