//! The inputs to run, each with what is known of its answer.

mod as_text;
mod compare;
pub mod failures;
pub mod folder;
mod gathering;
pub mod generation;
pub mod pairing;
mod patience;
mod reference;
mod saved;
mod smaller;
mod soundness;
mod test;
mod trust;
mod verdict;

pub use compare::Comparer;
pub use gathering::Plan;
pub use generation::Amount;
pub use pairing::Pair;
pub use saved::SavedCase;
pub use smaller::Candidates;
pub use test::{Answer, Input, Origin, Skip, Test, Witness};
pub use trust::{Doubt, Vetted};
pub use verdict::{Fault, Verdict};

use crate::problem::Problem;
use crate::problem::case::guarded;
use crate::stop::Stoppable;
use anyhow::Result;
use generation::Generation;
use itertools::{Itertools, chain};
use reference::Reference;
use saved::take_round;
use std::cell::OnceCell;
use std::collections::HashSet;
use std::iter::from_fn;

/// Passes a note on to the user, at once.
pub type Tell<'a> = &'a dyn Fn(&str);

/// Tests come in rounds, so that memory does not grow with their number.
pub struct Suite<'a> {
    pub problem: &'a Problem,
    pub comparer: Comparer<'a>,
    /// The problem's own cases, or a round's worth, whether or not they are to be run.
    pub own: Vec<Test>,
    /// It has earlier failures, the smallest saved cases, and the first generated inputs.
    pub first_round: Vec<Test>,
    pub saved_count: usize,
    /// The most inputs that will be generated. The generator may run out sooner.
    pub most_generated: usize,
    /// A hash of the program that is being judged.
    pub program: u64,
    /// The user's own cases were given, and all that fail are to be counted.
    pub runs_all: bool,
    /// What the reference got wrong on the saved cases.
    pub warnings: Vec<String>,
    pub reference: Reference<'a>,
    tell: Tell<'a>,
    reference_doubt: OnceCell<Doubt>,
    /// A hash of each input and answer file that the reference disagrees with.
    disputed: HashSet<u64>,
    /// The checker takes the problem's own answer files as outputs, so it can check other answers.
    answers_are_outputs: bool,
    later_saved: Vec<SavedCase>,
    /// Makes the later rounds as they are needed.
    generation: Generation<'a>,
}

impl Suite<'_> {
    /// Every test, a batch at a time. The reference is asked about each batch as it is taken.
    pub fn batches(&self) -> impl Iterator<Item = Stoppable<Vec<Test>>> {
        let mut waiting = &self.later_saved[..];
        let saved = from_fn(move || (!waiting.is_empty()).then(|| Ok(take_round(&mut waiting)?)));
        let mut generation = self.generation.clone();
        let generated = from_fn(move || {
            let round = generation.next_round(|size| self.reference.has_more_to_give_at(size));
            Some(round.transpose()?.and_then(|tests| Ok(self.sorted(tests)?)))
        });
        let rounds = chain!([Ok(self.first_round.clone())], saved, generated);
        rounds.map_ok(in_batches).flatten_ok().map(|batch| self.reference.ask_all(&batch?))
    }

    /// Earlier failures come first, and then small inputs before large ones.
    fn sorted(&self, mut tests: Vec<Test>) -> Result<Vec<Test>> {
        let order = |Test { input, .. }: &Test| {
            let text = || String::from_utf8_lossy(&input.bytes);
            let longest_case = self.problem.cases().map(|cases| (cases.longest_case)(&text()));
            // Saved cases go before drawn inputs, for which the reference may be slow.
            (!input.has_failed_before(), input.size().is_some(), longest_case, input.bytes.len())
        };
        guarded(|| tests.sort_by_cached_key(order))?;
        Ok(tests)
    }
}

/// No input in a batch is much longer than its first, so a tiny failure waits for no large input.
fn in_batches(round: Vec<Test>) -> impl Iterator<Item = Vec<Test>> {
    const TINY_BYTES: usize = 16;
    round.into_iter().peekable().batching(|tests| {
        let first = tests.peek()?.input.clone();
        let belongs = |Test { input, .. }: &Test| {
            input.bytes.len() <= 2 * first.bytes.len() + TINY_BYTES
                && input.size().is_some() == first.size().is_some()
        };
        Some(tests.peeking_take_while(belongs).collect())
    })
}

pub fn how_to_generate(problem: &str) -> String {
    format!(
        "For more, add a generator to {problem}/examples/judge.rs, as docs/new-problem.md shows."
    )
}
