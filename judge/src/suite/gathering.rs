//! Decides which inputs a run gets, and says so.

use super::compare::Comparer;
use super::failures::{Remembered, Source};
use super::generation::{Amount, Generation};
use super::pairing::Pair;
use super::reference::Reference;
use super::saved::{SavedCase, take_round};
use super::test::Skip;
use super::{Suite, Tell, folder, how_to_generate};
use crate::author::Author;
use crate::files::as_typed;
use crate::problem::{Checker, Problem};
use crate::stop::Stoppable;
use anyhow::{Result, anyhow};
use itertools::{Itertools, chain};
use std::cell::OnceCell;
use std::collections::HashSet;
use std::time::Duration;

/// A run starts with at most this many earlier failures.
const MOST_TRIED_FIRST: usize = 20;

/// Which inputs are wanted.
pub struct Plan<'a> {
    /// The problem's.
    pub name: &'a str,
    /// The problem's own saved cases. Those that a site could send vouch for its functions.
    pub own: Vec<Pair>,
    /// Cases to run as they are, in place of those.
    pub given: Option<Vec<Pair>>,
    /// What earlier runs have saved, newest first.
    pub failures: Vec<Remembered>,
    /// Whether those are to be run. Either way, the user's answers in them vouch as `own` does.
    pub replays: bool,
    /// A hash of the program that is being judged.
    pub program: u64,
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
            replays: true,
            program: 0,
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
            saved_count: 0,
            most_generated: 0,
            program: plan.program,
            runs_all: plan.given.is_some(),
            warnings: Vec::new(),
            tell,
            reference: Reference::new(problem, author, &plan),
            reference_doubt: OnceCell::new(),
            disputed: HashSet::new(),
            answers_are_outputs: false,
            later_saved: Vec::new(),
            generation: Generation::new(problem, author, plan.seed, plan.amount, tell),
        };
        if let Some(Checker::Tolerance(error @ 1.0..)) = problem.checker {
            tell(&format!(
                "Note: a tolerance of {error:e} lets nearly any number pass. Is a minus missing, \
                 as in 1e-6?"
            ));
        }
        let mut saved = suite.saved_cases(&plan)?;
        suite.saved_count = saved.len();
        let generated = suite.generation.next_round(|_| true)?.unwrap_or_default();
        suite.most_generated = suite.generation.most_inputs();
        if !suite.runs_all {
            let count = suite.most_generated;
            let about = if count == generated.len() { "" } else { "up to " };
            let rest = match problem.inputs {
                Some(_) if count == 0 => ".".into(),
                Some(_) => format!(", then {about}{count} generated with --seed {}.", plan.seed),
                None => format!(". {}", how_to_generate(plan.name)),
            };
            tell(&format!("Inputs: {} saved{rest}", saved.len()));
        }
        let first_saved = take_round(&mut &saved[..])?;
        suite.later_saved = saved.split_off(first_saved.len());
        suite.first_round = suite.sorted([first_saved, generated].concat())?;
        Ok(suite)
    }

    /// All the files to run, once every answer file has been reviewed.
    fn saved_cases(&mut self, plan: &Plan) -> Stoppable<Vec<SavedCase>> {
        let mut own = Vec::new();
        for case in SavedCase::list(&plan.own) {
            if self.is_clean(&case)? {
                own.push(case);
            }
        }
        if own.is_empty() && !plan.own.is_empty() && !self.runs_all {
            let name = plan.name;
            return Err(anyhow!(
                "no saved input is clean and within the limits that {name}/examples/judge.rs \
                 describes; update that file, or use --cases testdata/{name}"
            )
            .into());
        }
        self.own = take_round(&mut &own[..])?;
        let given = plan.given.as_deref().map(SavedCase::list);
        let copies = plan.failures.iter().filter(|failure| failure.source.has_users_answer());
        let copies = copies.map(|copy| SavedCase::remembered(copy, true)).collect_vec();
        for case in chain!(&own, given.iter().flatten(), &copies) {
            self.review(&case.load()?)?;
        }
        self.try_checker_on_own_answers()?;

        let failures = self.worth_trying_again(plan)?;
        let rest = match given {
            Some(given) => self.only_runnable(given)?,
            None => own,
        };
        Ok([failures, rest].concat())
    }

    /// Whether a site could send the case, as far as the problem can tell.
    fn is_clean(&self, case: &SavedCase) -> Result<bool> {
        let input = case.load()?.input;
        let is_clean = self.problem.is_clean(&input.bytes)?;
        if !is_clean && !self.runs_all {
            let name = input.name();
            (self.tell)(&format!("Skipping {name}: untidy, or past the statement's limits."));
        }
        Ok(is_clean)
    }

    fn worth_trying_again(&self, plan: &Plan) -> Result<Vec<SavedCase>> {
        let has_reference = self.problem.reference.is_some();
        let case_of = |failure: &Remembered| SavedCase::remembered(failure, has_reference);
        if !plan.replays {
            return Ok(Vec::new());
        }
        if self.runs_all {
            return Ok(plan.failures.iter().map(case_of).collect());
        }
        let mut cases = Vec::new();
        for failure in plan.failures.iter().take(MOST_TRIED_FIRST) {
            let case = case_of(failure);
            let bytes = case.load()?.input.bytes;
            // The problem's own case is run anyway, and its answer may have been mended.
            let is_own = self.own.iter().any(|own| own.input.bytes == bytes);
            // A file of the user's was run as it is, and so is its copy.
            if !is_own && (matches!(failure.source, Source::File(_)) || self.is_clean(&case)?) {
                cases.push(case);
            }
        }
        if let Some(first) = cases.first() {
            (self.tell)(&format!(
                "Trying earlier failures first: the newest {} in {}. To drop one that is no valid \
                 input, delete its file.",
                cases.len(),
                as_typed(&first.pair.input.with_file_name(""))
            ));
        }
        Ok(cases)
    }

    /// A file with no answer is left out if it may be no input at all, and nothing can check it.
    fn only_runnable(&self, mut cases: Vec<SavedCase>) -> Stoppable<Vec<SavedCase>> {
        for case in cases.iter_mut().filter(|case| case.pair.answer.is_none()) {
            case.by_reference = self.reference.ask(&case.load()?.input)?;
        }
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
            return Err(anyhow!("{}, and no reference answers it", folder::no_answer(first)).into());
        }
        folder::leave_out(&left_out, "no file and no reference has their answers", self.tell);
        let count = cases.iter().filter(|case| case.by_reference.is_ok()).count();
        if count > 0 {
            (self.tell)(&format!(
                "Note: the reference answers the inputs that have no answer file, {count} in all."
            ));
        }
        Ok(cases)
    }
}
