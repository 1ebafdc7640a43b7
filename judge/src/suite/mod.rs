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
mod test;
mod trust;
mod verdict;

pub use compare::Comparer;
pub use gathering::Plan;
pub use generation::Amount;
pub use pairing::Pair;
pub use saved::SavedCase;
pub use test::{Answer, Input, Origin, Skip, Test, Witness};
pub use verdict::{Fault, Verdict};

use crate::problem::Problem;
use crate::problem::case::guarded;
use crate::stop::Stoppable;
use anyhow::Result;
use generation::Generation;
use itertools::chain;
use reference::Reference;
use saved::take_round;
use std::cell::OnceCell;
use std::iter::from_fn;

/// Passes a note on to the user, at once.
pub type Tell<'a> = &'a dyn Fn(&str);

/// Tests come in rounds, so that memory does not grow with their number.
pub struct Suite<'a> {
    pub problem: &'a Problem,
    pub comparer: Comparer<'a>,
    /// The problem's own cases, or a round's worth, whether or not they are to be run.
    pub own: Vec<Test>,
    /// It has earlier failures, the smallest saved cases, and generated inputs of every size.
    pub first_round: Vec<Test>,
    /// In all the rounds. If a number was asked for, the generator may yet fall short of it.
    pub count: usize,
    /// The user's own cases were given, and all that fail are to be counted.
    pub runs_all: bool,
    /// What the reference got wrong on the saved cases.
    pub warnings: Vec<String>,
    pub reference: Reference<'a>,
    tell: Tell<'a>,
    reference_doubt: OnceCell<String>,
    /// The checker takes the problem's own answer files as outputs, so it can check other answers.
    answers_are_outputs: bool,
    later_saved: Vec<SavedCase>,
    later_inputs: Vec<Vec<Input>>,
    /// Makes the rest as they are needed, where there may be too many to hold.
    generation: Generation<'a>,
}

impl Suite<'_> {
    pub fn rounds(&self) -> impl Iterator<Item = Stoppable<Vec<Test>>> {
        let mut waiting = &self.later_saved[..];
        let saved = from_fn(move || (!waiting.is_empty()).then(|| Ok(take_round(&mut waiting)?)));
        let inputs = self.later_inputs.iter().cloned().map(Ok).chain(self.generation.clone());
        let generated = inputs.map(|inputs| {
            let tests = self.reference.ask_small(&inputs?)?;
            self.reference.ensure_sound(&tests, [])?;
            Ok(self.sorted(tests)?)
        });
        chain!([Ok(self.first_round.clone())], saved, generated)
    }

    /// Whether a file or the reference has answered all of the first round.
    pub fn is_answered(&self) -> bool {
        self.first_round.iter().all(|test| test.skip.is_none())
    }

    /// Earlier failures come first, and then small inputs before large ones.
    fn sorted(&self, mut tests: Vec<Test>) -> Result<Vec<Test>> {
        let order = |Test { input, .. }: &Test| {
            let text = || String::from_utf8_lossy(&input.bytes);
            let longest_case = self.problem.cases().map(|cases| (cases.longest_case)(&text()));
            (!input.has_failed_before(), longest_case, input.bytes.len())
        };
        guarded(|| tests.sort_by_cached_key(order))?;
        Ok(tests)
    }
}

pub fn how_to_generate(problem: &str) -> String {
    format!(
        "For more, add a generator to {problem}/examples/judge.rs, as docs/new-problem.md shows."
    )
}
