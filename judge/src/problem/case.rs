//! Inputs aimed at likely mistakes, which can be parsed and so shrunk step by step. A [`Case`] only
//! fills in parts of a [`Problem`], so the rest of the tool sees nothing but text.

use super::rng::Rng;
use super::{Inputs, Problem, Texts};
use crate::stop::catch_panic;
use anyhow::{Result, anyhow};
use itertools::Itertools;
use std::fmt::Display;
use std::iter::successors;
use std::str::SplitWhitespace;

/// One case of a problem. It displays as a judge would send it, final newline included.
pub trait Case: Clone + Display + 'static {
    /// The most cases in an input that starts with their count; `None` if an input is one case.
    const MOST_PER_INPUT: Option<usize>;

    fn parse(words: &mut SplitWhitespace) -> Option<Self>;

    /// Whether the statement allows it. A user's program meets no other case.
    fn within_limits(&self) -> bool;

    /// The reference's output for a whole input.
    fn answer(input: &str) -> String;

    /// Inputs aimed at likely mistakes.
    fn generate(rng: &mut Rng) -> Vec<Vec<Self>>;

    /// Simpler cases to try when this one fails, boldest first. Those past the limits are dropped.
    fn smaller(&self) -> Vec<Self>;

    /// What `just bench` measures.
    fn workloads(_rng: &mut Rng) -> Vec<Workload> {
        Vec::new()
    }
}

pub struct Workload {
    pub(crate) name: String,
    pub(crate) input: String,
    pub(crate) has_reference: bool,
}

impl Workload {
    pub fn new<C: Case>(name: &str, cases: &[C]) -> Self {
        Self { name: name.into(), input: render(cases), has_reference: true }
    }

    /// For an input that the reference would never finish.
    pub fn without_reference(self) -> Self {
        Self { has_reference: false, ..self }
    }
}

impl Problem {
    /// A problem whose inputs are aimed at likely mistakes. It finds more than [`Self::stress`].
    pub fn of_cases<C: Case>() -> Self {
        Self {
            inputs: Some(Inputs::Aimed(generate::<C>)),
            reference: Some(C::answer),
            tidy: Some(tidied::<C>),
            smaller: Some(smaller::<C>),
            longest_case: Some(longest_case::<C>),
            workloads: Some(C::workloads),
            ..Self::new()
        }
    }
}

/// For calls that are made in the tool's own process.
pub fn guarded<T>(call: impl FnOnce() -> T) -> Result<T> {
    catch_panic(call).map_err(|panic| anyhow!("the problem's `Case` is at fault: it {panic}"))
}

fn generate<C: Case>(seed: u64) -> Option<Vec<String>> {
    let inputs = C::generate(&mut Rng::with_seed(seed));
    inputs.iter().map(|cases| within_limits(cases).then(|| render(cases))).collect()
}

fn smaller<C: Case>(input: &str) -> Texts {
    let cases: Vec<C> = parse(input).unwrap_or_default();
    let fewer = shorter_lists(&cases).collect_vec();
    let simpler = (0..cases.len()).flat_map(move |at| {
        let cases = cases.clone();
        let smaller = cases[at].smaller().into_iter();
        smaller.map(move |case| [&cases[..at], &[case], &cases[at + 1..]].concat())
    });
    let allowed = fewer.into_iter().chain(simpler).filter(|cases| within_limits(cases));
    Box::new(allowed.map(|cases| render(&cases)))
}

fn tidied<C: Case>(input: &str) -> Option<String> {
    let tidied = render(&parse::<C>(input)?);
    tidied.split_whitespace().eq(input.split_whitespace()).then_some(tidied)
}

fn longest_case<C: Case>(input: &str) -> usize {
    let cases: Vec<C> = parse(input).unwrap_or_default();
    cases.iter().map(|case| case.to_string().len()).max().unwrap_or(input.len())
}

fn render<C: Case>(cases: &[C]) -> String {
    let count = C::MOST_PER_INPUT.map_or(String::new(), |_| format!("{}\n", cases.len()));
    count + &cases.iter().join("")
}

fn within_limits<C: Case>(cases: &[C]) -> bool {
    (1..=C::MOST_PER_INPUT.unwrap_or(1)).contains(&cases.len())
        && cases.iter().all(C::within_limits)
}

/// The cases of an input that is within the limits.
fn parse<C: Case>(input: &str) -> Option<Vec<C>> {
    let mut words = input.split_whitespace();
    let count: usize = if C::MOST_PER_INPUT.is_some() { words.next()?.parse().ok()? } else { 1 };
    let cases: Vec<C> = (0..count).map(|_| C::parse(&mut words)).collect::<Option<_>>()?;
    within_limits(&cases).then_some(cases)
}

/// The list without each half, then each quarter, and so on down to single items. A long list
/// loses its finer parts only at its two ends, so that all the lists together still fit in memory.
pub fn shorter_lists<T: Clone>(items: &[T]) -> impl Iterator<Item = Vec<T>> {
    let most_parts = ((1 << 17) / items.len().max(1)).clamp(9, 256);
    let lengths = successors(Some(items.len().div_ceil(2)), |length| Some(length / 2));
    lengths.take_while(|&length| length > 0).flat_map(move |length| {
        let parts = items.len().div_ceil(length);
        let step = if parts <= most_parts { length } else { length * (parts - 1) };
        let without =
            move |at: usize| [&items[..at], &items[items.len().min(at + length)..]].concat();
        (0..items.len()).step_by(step).rev().map(without)
    })
}

/// 0 and 1, then ever closer to `number` from below.
pub fn smaller_numbers(number: u64) -> impl Iterator<Item = u64> {
    let gaps = successors(Some(number / 2), |gap| Some(gap / 2)).take_while(|&gap| gap > 0);
    (0..number.min(2)).chain(gaps.map(move |gap| number - gap))
}
