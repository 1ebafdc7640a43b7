//! Decides which saved cases a run gets, has the functions tried on them, and says what will be run.

use super::saved::{Cleaning, SavedCase, take_round};
use super::{Suite, how_to_generate, in_running_order};
use crate::answers::{Comparer, Examiner, Reference, Skip, Test, try_functions};
use crate::author::Author;
use crate::failures::{Remembered, Source, Standing};
use crate::files::{as_typed, is_within};
use crate::inputs::{Amount, Generation, Pair, folder};
use crate::problem::{Checker, Problem};
use crate::remark::{Remark, Tell};
use crate::stop::Stoppable;
use crate::text::{cleaned, hash};
use anyhow::{Result, anyhow, ensure};
use itertools::{Itertools, chain};
use std::collections::HashSet;
use std::time::Duration;

/// Which inputs are wanted.
pub struct Plan<'a> {
    /// The problem's.
    pub name: &'a str,
    /// The problem's own saved cases. Those that a site could send vouch for its functions.
    pub own: Vec<Pair>,
    /// Cases to run as they are, in place of those.
    pub given: Option<Vec<Pair>>,
    /// What earlier runs have saved, with the stale ones last.
    pub failures: Vec<Remembered>,
    /// Whether those are to be run. Either way, the user's answers in them vouch as `own` does.
    pub replays: bool,
    /// A hash of the program that is being judged, and of the generator.
    pub version: u64,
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
            version: 0,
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
        plan: Plan<'a>,
        tell: Tell<'a>,
    ) -> Stoppable<Self> {
        let comparer = Comparer::new(problem, author)?;
        if !problem.sum_limits.is_empty() && problem.most_cases.is_none() {
            return Err(
                anyhow!("`.sum_limit` needs `.counted`, and a generator of one case").into()
            );
        }
        if let Some(Checker::Tolerance(error @ 1.0..)) = problem.checker {
            tell(Remark::Note(format!(
                "a tolerance of {error:e} lets nearly any number pass. Is a minus missing, as in 1e-6?"
            )));
        }
        let gatherer = Gatherer { problem, plan: &plan, tell };
        let own = gatherer.own_cases()?;
        let given =
            plan.given.as_deref().map(|it| SavedCase::list(it, Cleaning::AfterByteOrderMark));

        let reference = Reference::new(problem, author, plan.amount, plan.ample_time);
        let copies = plan.failures.iter().filter(|failure| !failure.is_stale());
        let copies = copies.map(SavedCase::remembered).collect_vec();
        let files = chain!(&own, given.iter().flatten(), &copies).map(SavedCase::load);
        let lessons = try_functions(&comparer, &reference, files, tell)?;

        let cases = match given {
            Some(given) => gatherer.only_runnable(given, &reference)?,
            None => own.clone(),
        };
        let mut saved = [gatherer.worth_trying_again(&cases)?, cases].concat();
        let mut generation = Generation::new(problem, author, plan.seed, plan.amount, tell);
        let generated = generation.next().transpose()?.unwrap_or_default();
        gatherer.list_inputs(saved.len(), generated.len(), generation.most_inputs());

        let first_saved = take_round(&mut &saved[..])?;
        Ok(Self {
            problem,
            name: plan.name,
            examiner: Examiner::new(comparer, reference, lessons),
            own: take_round(&mut &own[..])?,
            saved_count: saved.len(),
            later_saved: saved.split_off(first_saved.len()),
            first_round: in_running_order(problem, first_saved, generated)?,
            version: plan.version,
            runs_all: plan.given.is_some(),
            seed: plan.seed,
            generation,
            tell,
        })
    }
}

struct Gatherer<'a> {
    problem: &'a Problem,
    plan: &'a Plan<'a>,
    tell: Tell<'a>,
}

impl Gatherer<'_> {
    /// With given cases, the user has said what to run, and needs no list.
    fn list(&self, text: String) {
        if self.plan.given.is_none() {
            (self.tell)(Remark::Listing(text));
        }
    }

    fn list_inputs(&self, saved: usize, generated_so_far: usize, most_generated: usize) {
        let about = if most_generated == generated_so_far { "" } else { "up to " };
        let rest = match self.problem.inputs {
            Some(_) if most_generated == 0 => ".".into(),
            Some(_) => {
                format!(", then {about}{most_generated} generated with --seed {}.", self.plan.seed)
            }
            None => format!(". {}", how_to_generate(self.plan.name)),
        };
        self.list(format!("Inputs: {saved} saved{rest}"));
    }

    fn own_cases(&self) -> Result<Vec<SavedCase>> {
        let Plan { name, own, given, .. } = self.plan;
        let mut clean = Vec::new();
        for case in SavedCase::list(own, Cleaning::Always) {
            if self.is_clean(&case.load()?)? {
                clean.push(case);
            }
        }
        ensure!(
            !clean.is_empty() || own.is_empty() || given.is_some(),
            "no saved input is clean and within the limits that {name}/examples/judge.rs \
             describes; update that file, or use --cases testdata/{name}"
        );
        Ok(clean)
    }

    /// Whether a site could send the input, as far as the problem can tell.
    fn is_clean(&self, Test { input, .. }: &Test) -> Result<bool> {
        let is_clean = self.problem.is_clean(&input.bytes)?;
        if !is_clean {
            self.list(format!(
                "Skipping {}: untidy, or past the statement's limits.",
                input.name()
            ));
        }
        Ok(is_clean)
    }

    /// The earlier failures that add something to `cases`, which are run anyway.
    fn worth_trying_again(&self, cases: &[SavedCase]) -> Result<Vec<SavedCase>> {
        if !self.plan.replays {
            return Ok(Vec::new());
        }
        let input_of = |test: &Test| hash(cleaned(&test.input.bytes).as_bytes());
        let todays_inputs: HashSet<u64> =
            cases.iter().map(SavedCase::load).map_ok(|test| input_of(&test)).try_collect()?;
        let mut taken = Taken::default();
        let mut again = Vec::new();
        for failure in &self.plan.failures {
            let case = SavedCase::remembered(failure);
            let test = case.load()?;
            let is_wanted = match &failure.source {
                // A file of the user's was run as it is, and so is its copy.
                Source::File(original) => {
                    !cases.iter().any(|case| is_within(&original.input, &case.pair.input))
                }
                _ => self.plan.given.is_some() || self.is_clean(&test)?,
            };
            if is_wanted && !todays_inputs.contains(&input_of(&test)) && taken.add(&test) {
                if let Standing::NewAnswer(path) = &failure.standing {
                    let (answer, copy) = (as_typed(path), test.input.name());
                    (self.tell)(Remark::Note(format!(
                        "the answer has changed since {copy} was saved. Today's counts: {answer}."
                    )));
                }
                again.push(case);
            }
        }
        if let Some(first) = again.first() {
            self.list(format!(
                "Trying earlier failures first: {} in {}. If one of them breaks the statement, \
                 delete its files.",
                again.len(),
                as_typed(&first.pair.input.with_file_name(""))
            ));
        }
        Ok(again)
    }

    /// A file with no answer is left out if it may be no input at all, and nothing can check it.
    fn only_runnable(
        &self,
        mut cases: Vec<SavedCase>,
        reference: &Reference,
    ) -> Stoppable<Vec<SavedCase>> {
        for case in cases.iter_mut().filter(|case| case.pair.answer.is_none()) {
            let asked = reference.ask(&case.load()?)?;
            reference.report_crash(&asked, self.tell);
            case.by_reference = asked.answer.ok_or(asked.skip.unwrap_or(Skip::Unasked));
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
            (self.tell)(Remark::Note(format!(
                "the reference answers the inputs that have no answer file, {count} in all."
            )));
        }
        Ok(cases)
    }
}

/// Hashes of the inputs that will be run, each alone and with any answer file that it has.
#[derive(Default)]
struct Taken(HashSet<(u64, Option<u64>)>);

impl Taken {
    /// Tells whether it has a new input, or a new answer file for an old one.
    fn add(&mut self, test: &Test) -> bool {
        let input = hash(&test.input.bytes);
        let is_new = self.0.insert((input, test.answer.as_ref().map(|answer| hash(&answer.text))));
        self.0.insert((input, None));
        is_new
    }
}
