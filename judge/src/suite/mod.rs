//! The inputs to run, each with what is known of its answer.

pub mod failures;
pub mod folder;
pub mod generation;
pub mod note;
pub mod pairing;
mod patience;
mod reference;
pub mod saved;
pub mod smaller;
pub mod test;

use crate::author::Author;
use crate::problem::Problem;
use crate::problem::case::AnyCase;
use crate::stop::Stoppable;
use anyhow::{Result, anyhow, ensure};
use generation::{Amount, Generation, is_large};
use itertools::Itertools;
use note::{Note, Tell};
use pairing::Pair;
use patience::Grant;
use reference::Reference;
use saved::{Passes, SavedCase};
use smaller::Smaller;
use std::iter::{from_fn, zip};
use std::time::Duration;
use test::{Input, Test};

/// A round holds about this much of saved input.
const ROUND_BYTES: u64 = 32 << 20;

// A brute force gets about five seconds in all, shared among the cores.
const FOR_SAVED: Grant =
    Grant { time: Duration::from_secs(1), limit: Duration::from_millis(500), free_answers: 0 };
/// The free answers cover a few inputs of every small size.
const FOR_EVERY_SIZE: Grant =
    Grant { time: Duration::from_secs(2), limit: Duration::from_millis(800), free_answers: 32 };
const FOR_SMALL_INPUTS: Grant =
    Grant { time: Duration::from_millis(200), limit: Duration::from_millis(60), free_answers: 0 };
const FOR_SHRINKING: Grant =
    Grant { time: Duration::from_secs(12), limit: Duration::from_secs(1), free_answers: 0 };

/// Tests come in rounds, so that memory does not grow with their number.
pub type Rounds<'a> = Box<dyn Iterator<Item = Stoppable<Vec<Test>>> + 'a>;

pub struct Suite<'a> {
    problem: &'a Problem,
    author: &'a dyn Author,
    tell: Tell<'a>,
    reference: Reference<'a>,
    /// The reference's time for an input that it is expected to answer.
    ample_time: Duration,
    saved: Vec<SavedCase>,
    generated: Generated,
}

enum Generated {
    Listed(Vec<Vec<Input>>),
    /// There may be too many to hold, so they are made as they are needed.
    Asked {
        seed: u64,
        count: usize,
    },
}

impl<'a> Suite<'a> {
    pub fn new(
        problem: &'a Problem,
        author: &'a dyn Author,
        ample_time: Duration,
        tell: Tell<'a>,
    ) -> Self {
        let reference = Reference::new(problem, author);
        let generated = Generated::Listed(Vec::new());
        Self { problem, author, tell, reference, ample_time, saved: Vec::new(), generated }
    }

    /// Adds cases as they are, and takes their answers on trust.
    pub fn add_saved(&mut self, pairs: Vec<Pair>) {
        self.saved.extend(SavedCase::list(pairs));
    }

    /// Drops the saved cases that a site could not send, as far as the problem can tell.
    pub fn keep_only_clean(&mut self, name: &str) -> Result<()> {
        for case in std::mem::take(&mut self.saved) {
            if self.problem.is_clean(&case.load()?.input.bytes) {
                self.saved.push(case);
            } else {
                (self.tell)(Note::Untidy(case.path()));
            }
        }
        ensure!(
            !self.saved.is_empty(),
            "no saved input is clean and within the limits that {name}/examples/judge.rs \
             describes; update that file, or use --cases testdata/{name}"
        );
        Ok(())
    }

    /// Has the reference check the saved answers and supply those that are missing. An input that
    /// still has none is left out.
    pub fn review_saved(&mut self, passes: Passes) -> Stoppable<()> {
        let is_needed =
            self.problem.cases().is_some() || self.saved.iter().any(SavedCase::is_unanswered);
        self.reference.grant(if is_needed { self.ample(self.saved.len()) } else { FOR_SAVED });
        // Those with answer files go first, as they show how far the reference can be trusted.
        for case in self.saved.iter_mut().sorted_by_key(|case| !case.has_answer_file()) {
            case.review(self.problem, &mut self.reference, passes, self.tell)?;
        }
        let unanswered = self.saved.extract_if(.., |case| case.is_unanswered());
        let unanswered = unanswered.map(|case| case.path()).collect_vec();
        if let Some(first) = unanswered.first() {
            if self.saved.is_empty() {
                let cause = folder::no_answer(first);
                return Err(anyhow!("{cause}, and no reference answers it").into());
            }
            (self.tell)(Note::Unanswered(unanswered));
        }
        let count = self.saved.iter().filter(|case| !case.has_answer_file()).count();
        if count > 0 && self.problem.reference.is_some() {
            (self.tell)(Note::AnsweredByReference { count });
        }
        Ok(())
    }

    pub fn add_generated(&mut self, seed: u64, amount: Amount) -> Stoppable<()> {
        self.generated = match amount {
            Amount::Asked(count) => Generated::Asked { seed, count },
            _ => Generated::Listed(self.generation(seed, amount).try_collect()?),
        };
        Ok(())
    }

    /// If a number was asked for, the generator may yet fall short of it.
    pub fn generated_count(&self) -> usize {
        match &self.generated {
            Generated::Listed(rounds) => rounds.iter().map(Vec::len).sum(),
            Generated::Asked { count, .. } => *count,
        }
    }

    pub fn saved_count(&self) -> usize {
        self.saved.len()
    }

    /// The first round has the smallest saved cases, and generated inputs of every size.
    pub fn rounds(&self) -> Rounds<'_> {
        let mut generated: Box<dyn Iterator<Item = Stoppable<Vec<Input>>>> = match self.generated {
            Generated::Listed(ref rounds) => Box::new(rounds.iter().cloned().map(Ok)),
            Generated::Asked { seed, count } => {
                Box::new(self.generation(seed, Amount::Asked(count)))
            }
        };
        let mut saved = &self.saved[..];
        let mut is_first = true;
        Box::new(from_fn(move || {
            let inputs = generated.next();
            if inputs.is_none() && saved.is_empty() {
                return None;
            }
            let (cases, later) = saved.split_at(round_length(saved));
            let round = inputs.transpose().and_then(|inputs| self.round(cases, inputs, is_first));
            saved = later;
            is_first = false;
            Some(round)
        }))
    }

    pub fn smaller(&self) -> Smaller<'_> {
        let is_aimed = self.problem.cases().is_some();
        self.reference.grant(if is_aimed { self.ample(0) } else { FOR_SHRINKING });
        Smaller { problem: self.problem, author: self.author, reference: &self.reference }
    }

    fn generation(&self, seed: u64, amount: Amount) -> Generation<'a> {
        Generation::new(self.problem, self.author, seed, amount, self.tell)
    }

    fn round(
        &self,
        saved: &[SavedCase],
        inputs: Option<Vec<Input>>,
        is_first: bool,
    ) -> Stoppable<Vec<Test>> {
        let mut tests: Vec<Test> = saved.iter().map(SavedCase::load).try_collect()?;
        let Some(inputs) = inputs else { return Ok(tests) };
        let generated = if is_first {
            self.ask_first_round(&inputs)?
        } else {
            self.ask(&inputs, FOR_SMALL_INPUTS)?
        };
        let also_answered = zip(saved, &tests).filter(|(case, _)| case.reference_answers_it);
        let also_answered = also_answered.map(|(_, test)| test).collect_vec();
        self.reference.ensure_sound(&generated, &also_answered)?;
        tests.extend(generated);
        tests.sort_by_cached_key(|Test { input, .. }| {
            let longest_case =
                |cases| AnyCase::longest_case(cases, &String::from_utf8_lossy(&input.bytes));
            (self.problem.cases().map(longest_case), input.bytes.len())
        });
        Ok(tests)
    }

    /// The inputs after the last large one get time of their own, which it cannot use up.
    fn ask_first_round(&self, inputs: &[Input]) -> Stoppable<Vec<Test>> {
        let past_large = inputs.iter().rposition(is_large).map_or(inputs.len(), |at| at + 1);
        let (every_size, small) = inputs.split_at(past_large);
        let mut tests = self.ask(every_size, FOR_EVERY_SIZE)?;
        tests.extend(self.ask(small, FOR_SMALL_INPUTS)?);
        Ok(tests)
    }

    fn ask(&self, inputs: &[Input], mut grant: Grant) -> Stoppable<Vec<Test>> {
        if self.problem.cases().is_some() {
            grant = self.ample(inputs.len());
        } else if let Generated::Asked { .. } = self.generated {
            // The user has chosen to wait, so only the calls that give nothing are charged.
            grant.free_answers = inputs.len();
        }
        self.reference.grant(grant);
        self.reference.ask_all(inputs)
    }

    fn ample(&self, free_answers: usize) -> Grant {
        Grant { time: self.ample_time.saturating_mul(2), limit: self.ample_time, free_answers }
    }
}

/// How many of the first `cases` make a round: at least one, if there is one.
fn round_length(cases: &[SavedCase]) -> usize {
    let mut bytes: u64 = 0;
    let fits = |case: &&SavedCase| {
        let had_room = bytes < ROUND_BYTES;
        bytes += case.bytes;
        had_room
    };
    cases.iter().take_while(fits).count()
}
