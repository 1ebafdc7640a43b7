//! What a problem tells the tool about itself.

use fastrand::Rng;
use itertools::Itertools;
use std::fmt::Display;
use std::iter::successors;
use std::str::SplitWhitespace;

/// One case of a problem. It displays as a judge would send it, final newline included.
pub trait Case: Clone + Display {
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

pub fn render<C: Case>(cases: &[C]) -> String {
    let count: String = C::MOST_PER_INPUT.map_or(String::new(), |_| format!("{}\n", cases.len()));
    count + &cases.iter().join("")
}

pub fn within_limits<C: Case>(cases: &[C]) -> bool {
    (1..=C::MOST_PER_INPUT.unwrap_or(1)).contains(&cases.len())
        && cases.iter().all(C::within_limits)
}

/// The cases of an input that is within the limits, and exactly as a judge would send it.
pub fn parse_clean<C: Case>(input: &[u8]) -> Option<Vec<C>> {
    let text: &str = str::from_utf8(input).ok()?;
    let mut words: SplitWhitespace = text.split_whitespace();
    let count: usize = if C::MOST_PER_INPUT.is_some() { words.next()?.parse().ok()? } else { 1 };
    let cases: Vec<C> = (0..count).map(|_| C::parse(&mut words)).collect::<Option<_>>()?;
    (within_limits(&cases) && render(&cases) == text).then_some(cases)
}

/// Inputs with fewer cases, then inputs with one case simpler.
pub fn smaller_inputs<C: Case>(cases: &[C]) -> impl Iterator<Item = Vec<C>> {
    let simpler = cases.iter().enumerate().flat_map(move |(at, case)| {
        case.smaller()
            .into_iter()
            .map(move |case| [&cases[..at], &[case], &cases[at + 1..]].concat())
    });
    shorter_lists(cases).chain(simpler).filter(|cases| within_limits(cases))
}

/// The list without each half, then each quarter, and so on down to single items.
pub fn shorter_lists<T: Clone>(items: &[T]) -> impl Iterator<Item = Vec<T>> {
    let lengths = successors(Some(items.len().div_ceil(2)), |length| Some(length / 2));
    lengths.take_while(|&length| length > 0).flat_map(move |length| {
        let without =
            move |at: usize| [&items[..at], &items[items.len().min(at + length)..]].concat();
        (0..items.len()).step_by(length).rev().map(without)
    })
}

/// 0 and 1, then ever closer to `number` from below.
pub fn smaller_numbers(number: u64) -> impl Iterator<Item = u64> {
    let gaps = successors(Some(number / 2), |gap| Some(gap / 2)).take_while(|&gap| gap > 0);
    (0..number.min(2)).chain(gaps.map(move |gap| number - gap))
}
