//! The inputs to run, each with what is known of its answer.

mod as_text;
pub mod compare;
pub mod failures;
pub mod folder;
pub mod generation;
pub mod pairing;
mod patience;
mod reference;
pub mod saved;
mod smaller;
pub mod test;
mod trust;
pub mod verdict;

use crate::author::Author;
use crate::problem::Problem;
use crate::stop::Stoppable;
use anyhow::{Result, anyhow, ensure};
use compare::Comparer;
use generation::{Amount, Generation};
use itertools::{Itertools, chain};
use pairing::Pair;
use reference::Reference;
use saved::{SavedCase, take_round};
use std::iter::{from_fn, zip};
use std::time::Duration;
use test::{Input, Test};

/// Passes a note on to the user, at once.
pub type Tell<'a> = &'a dyn Fn(&str);

/// Which inputs are wanted.
pub struct Plan<'a> {
    /// The problem's.
    pub name: &'a str,
    /// The problem's own saved cases. Only those that a site could send are run.
    pub own: Vec<Pair>,
    /// Cases to run as they are, in place of those.
    pub given: Option<Vec<Pair>>,
    pub amount: Amount,
    pub seed: u64,
    /// The reference's time for an input that it is expected to answer.
    pub ample_time: Duration,
}

impl<'a> Plan<'a> {
    /// It wants nothing yet.
    pub fn new(name: &'a str, ample_time: Duration) -> Self {
        Self { name, own: Vec::new(), given: None, amount: Amount::Asked(0), seed: 1, ample_time }
    }
}

/// Tests come in rounds, so that memory does not grow with their number.
pub struct Suite<'a> {
    pub problem: &'a Problem,
    pub comparer: Comparer<'a>,
    /// It has the smallest saved cases, and generated inputs of every size.
    pub first_round: Vec<Test>,
    /// In all the rounds. If a number was asked for, the generator may yet fall short of it.
    pub count: usize,
    /// The user's own cases were given, and all that fail are to be counted.
    pub runs_all: bool,
    /// What the reference got wrong on the saved cases.
    pub warnings: Vec<String>,
    tell: Tell<'a>,
    reference: Reference<'a>,
    reference_doubt: Option<String>,
    later_saved: Vec<SavedCase>,
    later_inputs: Vec<Vec<Input>>,
    /// Makes the rest as they are needed, where there may be too many to hold.
    generation: Generation<'a>,
}

impl<'a> Suite<'a> {
    pub fn gather(
        problem: &'a Problem,
        author: &'a dyn Author,
        plan: Plan,
        tell: Tell<'a>,
    ) -> Stoppable<Self> {
        let mut suite = Self {
            problem,
            comparer: Comparer::new(problem, author)?,
            first_round: Vec::new(),
            count: 0,
            runs_all: plan.given.is_some(),
            warnings: Vec::new(),
            tell,
            reference: Reference::new(problem, author, plan.ample_time),
            reference_doubt: None,
            later_saved: Vec::new(),
            later_inputs: Vec::new(),
            generation: Generation::new(problem, author, plan.seed, plan.amount, tell),
        };
        let saved = match plan.given {
            Some(pairs) => SavedCase::list(pairs),
            None => suite.only_clean(plan.own, plan.name)?,
        };
        let saved = suite.reviewed(saved)?;

        let mut generated = suite.generation.listed()?;
        let (about, count) = match plan.amount {
            Amount::Asked(count) => ("up to ", count),
            _ => ("", generated.iter().map(Vec::len).sum()),
        };
        suite.count = saved.len() + count;
        if !suite.runs_all {
            let rest = match problem.inputs {
                Some(_) => format!(", then {about}{count} generated with --seed {}.", plan.seed),
                None => format!(". {}", how_to_generate(plan.name)),
            };
            tell(&format!("Inputs: {} saved{rest}", saved.len()));
        }

        suite.later_inputs = generated.split_off(generated.len().min(1));
        suite.make_first_round(saved, &generated.concat())?;
        Ok(suite)
    }

    /// Drops the cases that a site could not send, as far as the problem can tell.
    fn only_clean(&self, pairs: Vec<Pair>, name: &str) -> Result<Vec<SavedCase>> {
        let had_none = pairs.is_empty();
        let mut clean = Vec::new();
        for case in SavedCase::list(pairs) {
            let input = case.load()?.input;
            if self.problem.is_clean(&input.bytes) {
                clean.push(case);
            } else {
                (self.tell)(&format!(
                    "Skipping {}: untidy, or past the statement's limits.",
                    input.name()
                ));
            }
        }
        ensure!(
            had_none || !clean.is_empty(),
            "no saved input is clean and within the limits that {name}/examples/judge.rs \
             describes; update that file, or use --cases testdata/{name}"
        );
        Ok(clean)
    }

    /// Has the reference check the saved answers and supply those that are missing. An input that
    /// still has none is left out.
    fn reviewed(&mut self, mut cases: Vec<SavedCase>) -> Stoppable<Vec<SavedCase>> {
        let lacks_file = |case: &SavedCase| case.pair.answer.is_none();
        self.reference.grant_for_saved(cases.len(), cases.iter().any(lacks_file));
        for case in &mut cases {
            self.review(case)?;
        }
        let can_run = |case: &SavedCase| {
            !lacks_file(case) || case.by_reference.is_ok() || self.problem.needs_no_answer()
        };
        let left_out =
            cases.extract_if(.., |case| !can_run(case)).map(|it| it.pair.input).collect_vec();
        if let (Some(first), []) = (left_out.first(), &cases[..]) {
            let cause = folder::no_answer(first);
            return Err(anyhow!("{cause}, and no reference answers it").into());
        }
        folder::leave_out(&left_out, "no file and no reference has their answers", self.tell);
        let count =
            cases.iter().filter(|case| lacks_file(case) && case.by_reference.is_ok()).count();
        if count > 0 {
            (self.tell)(&format!(
                "Note: the reference answers the inputs that have no answer file, {count} in all."
            ));
        }
        Ok(cases)
    }

    fn make_first_round(&mut self, mut saved: Vec<SavedCase>, inputs: &[Input]) -> Stoppable<()> {
        let mut tests = take_round(&mut &saved[..])?;
        self.later_saved = saved.split_off(tests.len());
        if !inputs.is_empty() {
            let generated = self.reference.ask_first_round(inputs, self.generation.is_asked())?;
            let also_answered = zip(&saved, &tests).filter(|(case, _)| case.by_reference.is_ok());
            self.reference.ensure_sound(&generated, also_answered.map(|(_, test)| test))?;
            tests.extend(generated);
            self.sort(&mut tests);
        }
        self.first_round = tests;
        Ok(())
    }

    pub fn rounds(&self) -> impl Iterator<Item = Stoppable<Vec<Test>>> {
        let mut waiting = &self.later_saved[..];
        let saved = from_fn(move || (!waiting.is_empty()).then(|| Ok(take_round(&mut waiting)?)));
        let inputs = self.later_inputs.iter().cloned().map(Ok).chain(self.generation.clone());
        let generated = inputs.map(|inputs| {
            let mut tests = self.reference.ask_small(&inputs?, self.generation.is_asked())?;
            self.reference.ensure_sound(&tests, [])?;
            self.sort(&mut tests);
            Ok(tests)
        });
        chain!([Ok(self.first_round.clone())], saved, generated)
    }

    fn sort(&self, tests: &mut [Test]) {
        tests.sort_by_cached_key(|Test { input, .. }| {
            let text = || String::from_utf8_lossy(&input.bytes);
            (self.problem.cases().map(|cases| (cases.longest_case)(&text())), input.bytes.len())
        });
    }
}

pub fn how_to_generate(problem: &str) -> String {
    format!(
        "For more, add a generator to {problem}/examples/judge.rs, as docs/new-problem.md shows."
    )
}
