//! Decides which inputs a run gets, and says so.

use super::compare::Comparer;
use super::generation::{Amount, Generation};
use super::pairing::Pair;
use super::reference::Reference;
use super::saved::{SavedCase, take_round};
use super::test::{Input, Skip};
use super::{Suite, Tell, folder, how_to_generate};
use crate::author::Author;
use crate::files::as_typed;
use crate::problem::{Checker, Problem};
use crate::stop::Stoppable;
use anyhow::{Result, anyhow};
use itertools::Itertools;
use std::cell::OnceCell;
use std::iter::zip;
use std::time::Duration;

/// Which inputs are wanted.
pub struct Plan<'a> {
    /// The problem's.
    pub name: &'a str,
    /// The problem's own saved cases. Those that a site could send vouch for its functions.
    pub own: Vec<Pair>,
    /// Cases to run as they are, in place of those.
    pub given: Option<Vec<Pair>>,
    /// What earlier runs have saved. These run first.
    pub failures: Vec<Pair>,
    pub amount: Amount,
    pub seed: u64,
    /// The reference's time for an input that it is expected to answer.
    pub ample_time: Duration,
}

impl<'a> Plan<'a> {
    /// It wants nothing yet.
    pub fn new(name: &'a str, ample_time: Duration) -> Self {
        let amount = Amount::Asked(0);
        Self {
            name,
            own: Vec::new(),
            given: None,
            failures: Vec::new(),
            amount,
            seed: 1,
            ample_time,
        }
    }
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
            own: Vec::new(),
            first_round: Vec::new(),
            count: 0,
            runs_all: plan.given.is_some(),
            warnings: Vec::new(),
            tell,
            reference: Reference::new(problem, author, &plan),
            reference_doubt: OnceCell::new(),
            answers_are_outputs: false,
            later_saved: Vec::new(),
            later_inputs: Vec::new(),
            generation: Generation::new(problem, author, plan.seed, plan.amount, tell),
        };
        if let Some(Checker::Tolerance(error @ 1.0..)) = problem.checker {
            tell(&format!(
                "Note: a tolerance of {error:e} lets nearly any number pass. Is a minus missing, \
                 as in 1e-6?"
            ));
        }
        let saved = suite.saved_cases(&plan)?;
        let mut generated = suite.generation.listed()?;
        let (about, count) = match plan.amount {
            Amount::Asked(count) => ("up to ", count),
            _ => ("", generated.iter().map(Vec::len).sum()),
        };
        suite.count = saved.len() + count;
        if !suite.runs_all {
            let rest = match problem.inputs {
                Some(_) if count == 0 => ".".into(),
                Some(_) => format!(", then {about}{count} generated with --seed {}.", plan.seed),
                None => format!(". {}", how_to_generate(plan.name)),
            };
            tell(&format!("Inputs: {} saved{rest}", saved.len()));
        }
        suite.later_inputs = generated.split_off(generated.len().min(1));
        suite.make_first_round(saved, &generated.concat())?;
        Ok(suite)
    }

    /// All the files to run, each reviewed.
    fn saved_cases(&mut self, plan: &Plan) -> Stoppable<Vec<SavedCase>> {
        let own = self.only_clean(SavedCase::list(plan.own.clone(), false))?;
        if own.is_empty() && !plan.own.is_empty() && !self.runs_all {
            let name = plan.name;
            return Err(anyhow!(
                "no saved input is clean and within the limits that {name}/examples/judge.rs \
                 describes; update that file, or use --cases testdata/{name}"
            )
            .into());
        }
        let own = self.reviewed(own)?;
        self.own = take_round(&mut &own[..])?;
        self.try_checker_on_own_answers()?;

        let mut failures = SavedCase::list(plan.failures.clone(), true);
        let rest = match &plan.given {
            Some(pairs) => {
                let given = self.reviewed(SavedCase::list(pairs.clone(), false))?;
                self.only_runnable(given)?
            }
            None => {
                failures = self.worth_trying_again(failures)?;
                own
            }
        };
        Ok(self.reviewed(failures)?.into_iter().chain(rest).collect())
    }

    fn reviewed(&mut self, mut cases: Vec<SavedCase>) -> Stoppable<Vec<SavedCase>> {
        self.reference.grant_for_saved(&cases);
        // Answer files show how far the reference can be trusted, so they have its time first.
        for case in cases.iter_mut().sorted_by_key(|case| case.pair.answer.is_none()) {
            self.review(case)?;
        }
        Ok(cases)
    }

    /// Drops the cases that a site could not send, as far as the problem can tell.
    fn only_clean(&self, cases: Vec<SavedCase>) -> Result<Vec<SavedCase>> {
        let mut clean = Vec::new();
        for case in cases {
            let input = case.load()?.input;
            if self.problem.is_clean(&input.bytes)? {
                clean.push(case);
            } else if !self.runs_all {
                let name = input.name();
                (self.tell)(&format!("Skipping {name}: untidy, or past the statement's limits."));
            }
        }
        Ok(clean)
    }

    /// Drops copies of the problem's own cases, whose answers may have been mended since.
    fn worth_trying_again(&self, mut failures: Vec<SavedCase>) -> Result<Vec<SavedCase>> {
        let is_own = |input: Input| self.own.iter().any(|own| own.input.bytes == input.bytes);
        failures.retain(|case| case.load().is_ok_and(|test| !is_own(test.input)));
        let failures = self.only_clean(failures)?;
        if let Some(first) = failures.first() {
            (self.tell)(&format!(
                "Trying earlier failures first: the newest {} in {}. To drop one that is no valid \
                 input, delete its file.",
                failures.len(),
                as_typed(&first.pair.input.with_file_name(""))
            ));
        }
        Ok(failures)
    }

    /// A file with no answer is left out if it may be no input at all, and nothing can check it.
    fn only_runnable(&self, mut cases: Vec<SavedCase>) -> Result<Vec<SavedCase>> {
        let is_left_out = |case: &mut SavedCase| match (&case.pair.answer, &case.by_reference) {
            (None, Err(Skip::PastLimits)) => true,
            (None, Err(skip)) => {
                let was_slow = *skip != Skip::NoReference && skip.crash().is_none();
                !was_slow && !self.problem.has_function_to_check()
            }
            _ => false,
        };
        let left_out = cases.extract_if(.., is_left_out).map(|case| case.pair.input).collect_vec();
        if let (Some(first), []) = (left_out.first(), &cases[..]) {
            return Err(anyhow!("{}, and no reference answers it", folder::no_answer(first)));
        }
        folder::leave_out(&left_out, "no file and no reference has their answers", self.tell);
        let count =
            cases.iter().filter(|it| it.pair.answer.is_none() && it.by_reference.is_ok()).count();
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
            let generated = self.reference.ask_first_round(inputs)?;
            let also_answered = zip(&saved, &tests).filter(|(case, _)| case.by_reference.is_ok());
            self.reference.ensure_sound(&generated, also_answered.map(|(_, test)| test))?;
            tests.extend(generated);
            tests = self.sorted(tests)?;
        }
        self.first_round = tests;
        Ok(())
    }
}
