//! Asks the reference for answers, within its time.

use super::Plan;
use super::generation::{Amount, MANY};
use super::patience::{Patience, Size};
use super::soundness::Calls;
use super::test::{Answer, Input, Origin, Skip, Test, Witness};
use crate::author::{Accident, Author, Call, Request};
use crate::parallel::{in_order, lock};
use crate::problem::Problem;
use crate::stop::{Cancel, Stoppable};
use crate::text::cleaned;
use anyhow::Result;
use std::sync::Mutex;
use std::time::Duration;

const FIRST_LIMIT: Duration = Duration::from_millis(800);
const FOR_EACH_SIZE: Duration = Duration::from_millis(200);
const FOR_ALL_FILES: Duration = Duration::from_secs(1);
/// Until the reference has answered, it is assumed to spend this long on building its tables.
const ASSUMED_SET_UP: Duration = Duration::from_secs(1);

pub struct Reference<'a> {
    problem: &'a Problem,
    author: &'a dyn Author,
    ample_time: Duration,
    for_generated: Mutex<Patience>,
    /// For files that can be run without its answer.
    for_files: Mutex<Patience>,
    /// For inputs that it is expected to answer.
    for_needed: Mutex<Patience>,
    /// The quickest answer from a new process.
    set_up: Mutex<Option<Duration>>,
    calls: Mutex<Calls>,
}

impl<'a> Reference<'a> {
    pub fn new(problem: &'a Problem, author: &'a dyn Author, plan: &Plan) -> Self {
        let mut for_generated = Patience::new(FIRST_LIMIT, FOR_EACH_SIZE);
        if let Amount::Asked(count) = plan.amount {
            for_generated.allowance *= (1 + count / MANY) as u32;
            for_generated.waits_for_answers = true;
        }
        let mut for_needed = Patience::new(plan.ample_time, plan.ample_time.saturating_mul(2));
        for_needed.waits_for_answers = true;
        Self {
            problem,
            author,
            ample_time: plan.ample_time,
            for_generated: for_generated.into(),
            for_files: Patience::new(FOR_ALL_FILES / 2, FOR_ALL_FILES).into(),
            for_needed: for_needed.into(),
            set_up: Mutex::default(),
            calls: Mutex::default(),
        }
    }

    fn patience_for(&self, input: &Input) -> &Mutex<Patience> {
        match &input.origin {
            _ if self.problem.cases().is_some() => &self.for_needed,
            Origin::File(pair) if pair.answer.is_none() => &self.for_needed,
            // It has answered this one before.
            Origin::Failure(it) if it.copy.answer.is_some() && !it.source.has_users_answer() => {
                &self.for_needed
            }
            Origin::File(_) | Origin::Failure(_) => &self.for_files,
            _ => &self.for_generated,
        }
    }

    pub fn has_more_to_give_at(&self, size: usize) -> bool {
        lock(&self.for_generated).has_more_to_give_at(Size::of(size))
    }

    /// For shrinking, which has a deadline of its own.
    pub fn lift_allowance(&self) {
        lock(&self.for_generated).allowance = Duration::MAX;
    }

    pub fn ask(&self, input: &Input) -> Stoppable<Result<Answer, Skip>> {
        let Some(text) = self.text_of(input)? else { return Ok(Err(Skip::PastLimits)) };
        if self.problem.reference.is_none() {
            return Ok(Err(Skip::NoReference));
        }
        let patience = self.patience_for(input);
        let set_up = *lock(&self.set_up);
        // Until it has answered anything, all sizes share one allowance.
        let size = set_up.and(input.size()).map_or(Size::Unknown, Size::of);
        let Some(limit) = lock(patience).limit_for(size, text.len()) else {
            return Ok(Err(Skip::NoTime));
        };
        // Set-up counts three times over, as it varies with the machine's load.
        let limit = limit.saturating_add(3 * set_up.unwrap_or(ASSUMED_SET_UP));
        let call = self.author.call(Request::Answer, &[&text], limit)?;

        lock(patience).record(size, text.len(), &call);
        lock(&self.calls).add(input, call.result.as_ref().err());
        if call.result.is_ok() && call.is_first {
            let mut quickest = lock(&self.set_up);
            *quickest = Some(quickest.map_or(call.time, |time| time.min(call.time)));
        }
        Ok(answer_in(call).map_err(Skip::Accident))
    }

    pub fn ask_afresh(&self, input: &Input) -> Stoppable<Result<Answer, Accident>> {
        let text = self.text_of(input)?.unwrap_or_default();
        Ok(answer_in(self.author.call(Request::AnswerAfresh, &[&text], self.ample_time)?))
    }

    /// Asks about those of `tests` that it has not yet been asked about, in order.
    pub fn ask_all(&self, tests: &[Test]) -> Stoppable<Vec<Test>> {
        let mut asked = Vec::new();
        let ask = |test: &Test, _: Cancel| match test.skip {
            Some(Skip::Unasked) => Ok(Test::new(test.input.clone(), self.ask(&test.input)?)),
            _ => Ok(test.clone()),
        };
        in_order(tests, self.author.workers(), ask, |test| {
            asked.push(test);
            Ok(None)
        })?;
        Ok(asked)
    }

    /// Fails if its calls so far show a mistake of its own.
    pub fn ensure_sound(&self) -> Result<()> {
        lock(&self.calls).ensure_sound()
    }

    /// A file is tidied for it. `None` if that is past the limits.
    fn text_of(&self, input: &Input) -> Result<Option<String>> {
        match input.file() {
            Some(_) => self.problem.tidied(&cleaned(&input.bytes)),
            None => Ok(Some(String::from_utf8_lossy(&input.bytes).into())),
        }
    }
}

fn answer_in(call: Call) -> Result<Answer, Accident> {
    Ok(Answer::new(call.result?.texts[0].as_bytes(), Witness::Reference))
}
