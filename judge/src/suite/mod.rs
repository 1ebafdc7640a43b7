//! The tests of one run, in order: it joins the inputs, the earlier failures and the answers.

mod gathering;
mod keeping;
mod saved;

pub use gathering::Plan;
pub use keeping::{Kept, keep};
pub use saved::{Cleaning, SavedCase};

use crate::answers::{Examiner, Test};
use crate::failures::Basis;
use crate::inputs::{Amount, Generation, Input, Stage};
use crate::problem::case::guarded;
use crate::problem::{Inputs, Problem};
use crate::remark::Tell;
use crate::stop::Stoppable;
use crate::text::hash_numbers;
use anyhow::Result;
use itertools::{Itertools, chain};
use saved::take_round;
use std::iter::from_fn;

/// How many plain inputs are drawn before a steered failure is reported.
const PLAIN_INPUTS: usize = 300;

/// Tests come in rounds, so that memory does not grow with their number.
pub struct Suite<'a> {
    pub problem: &'a Problem,
    /// The problem's.
    pub name: &'a str,
    pub examiner: Examiner<'a>,
    /// The problem's own cases, or a round's worth, whether or not they are to be run.
    pub own: Vec<Test>,
    /// It has earlier failures, the smallest saved cases, and the first generated inputs.
    pub first_round: Vec<Test>,
    pub saved_count: usize,
    /// A hash of the program that is being judged, and of the generator.
    pub version: u64,
    /// The user's own cases were given, and all that fail are to be counted.
    pub runs_all: bool,
    pub seed: u64,
    /// Makes the later rounds as they are needed.
    pub generation: Generation<'a>,
    later_saved: Vec<SavedCase>,
    tell: Tell<'a>,
}

/// Tests of about one length, which the reference has not yet been asked about.
pub type Batch = Stoppable<Vec<Test>>;

impl<'a> Suite<'a> {
    /// These tests, and then the saved cases that did not fit in the first round.
    pub fn opening(&self, first_round: Vec<Test>) -> impl Iterator<Item = Batch> {
        let mut waiting = &self.later_saved[..];
        let saved = from_fn(move || (!waiting.is_empty()).then(|| Ok(take_round(&mut waiting)?)));
        chain([Ok(first_round)], saved).map_ok(in_batches).flatten_ok()
    }

    /// The generated inputs of one stage, which has to be the next.
    pub fn stage(&self, stage: Stage, generation: &mut Generation) -> impl Iterator<Item = Batch> {
        let rounds =
            from_fn(move || if generation.stage() == stage { generation.next() } else { None });
        let ordered = rounds.map(|round| Ok(in_running_order(self.problem, Vec::new(), round?)?));
        ordered.map_ok(in_batches).flatten_ok()
    }

    /// The saved cases of the first round that nothing has steered.
    pub fn plain_cases(&self) -> Vec<Test> {
        let mut saved = self.first_round.clone();
        saved.retain(|test| test.input.file().is_some() && !test.is_steered());
        saved
    }

    /// A few hundred new inputs of every size, which are left to chance. Those most like the
    /// `steered` one come first.
    pub fn plain_generation(&self, steered: &Input) -> Generation<'a> {
        let seed = hash_numbers(&[self.seed]);
        let mut generation = self.generation.another(seed, Amount::Asked(PLAIN_INPUTS));
        generation.is_plain = true;
        if steered.is_long() {
            generation.start_with_large();
        }
        generation
    }

    /// The plain input that an earlier failure was shrunk from, if that is still to be had.
    pub fn plain_basis_of(&self, test: &Test) -> Stoppable<Option<Test>> {
        let can_draw = matches!(self.problem.inputs, Some(Inputs::Drawn(_)));
        Ok(match test.history().basis {
            Basis::Draw(draw) if can_draw && !draw.is_steered() => {
                self.generation.clone().draw(draw)?.map(Test::unasked)
            }
            Basis::File(pair) => SavedCase::list(&[pair], Cleaning::Always)[0].load().ok(),
            _ => None,
        })
    }

    pub fn with_answers(&self, tests: &[Test]) -> Stoppable<Vec<Test>> {
        self.examiner.reference.ask_all(tests, self.tell)
    }
}

/// Earlier failures come first, and then small inputs before large ones.
fn in_running_order(
    problem: &Problem,
    saved: Vec<Test>,
    generated: Vec<Input>,
) -> Result<Vec<Test>> {
    let order = |Test { input, earlier, .. }: &Test| {
        let text = || String::from_utf8_lossy(&input.bytes);
        let longest_case = problem.longest_case.map(|longest_case| longest_case(&text()));
        // Saved cases go before drawn inputs, for which the reference may be slow.
        (earlier.is_none(), input.size().is_some(), longest_case, input.bytes.len())
    };
    let mut tests = chain(saved, generated.into_iter().map(Test::unasked)).collect_vec();
    guarded(|| tests.sort_by_cached_key(order))?;
    Ok(tests)
}

/// No input in a batch is much longer than its first, so a tiny failure waits for no large input.
pub fn in_batches(round: Vec<Test>) -> impl Iterator<Item = Vec<Test>> {
    const TINY_BYTES: usize = 16;
    round.into_iter().peekable().batching(move |tests| {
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
