//! Asks the reference for answers within its time, and says where it crashes.

use super::patience::{Measure, Patience};
use super::test::{Answer, Skip, Test, Witness};
use crate::author::{Accident, Author, Call, Request};
use crate::files;
use crate::inputs::{Amount, Input, Origin};
use crate::parallel::{in_order, lock};
use crate::problem::Problem;
use crate::remark::{Remark, Tell};
use crate::stop::{Cancel, Stoppable};
use crate::text::cleaned;
use anyhow::{Result, bail};
use std::collections::HashSet;
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

const FIRST_LIMIT: Duration = Duration::from_millis(800);
const FIRST_LIMIT_FOR_FILES: Duration = Duration::from_millis(500);
/// Until the reference has answered, it is assumed to spend this long on building its tables.
const ASSUMED_SET_UP: Duration = Duration::from_secs(2);

pub struct Reference<'a> {
    problem: &'a Problem,
    author: &'a dyn Author,
    ample_time: Duration,
    /// Under `--runs`, its answers cost nothing of the allowance.
    for_generated: Mutex<Patience>,
    /// For files that can be run without its answer.
    for_files: Mutex<Patience>,
    /// For inputs that it is expected to answer.
    for_needed: Mutex<Patience>,
    /// The quickest first answer of a process. It is `None` until there has been an answer.
    set_up: Mutex<Option<Duration>>,
    /// The places of the crashes that have been reported.
    crashes: Mutex<HashSet<String>>,
    /// The first generated input that it was asked about in vain, and what happened.
    first_miss: OnceLock<String>,
}

impl<'a> Reference<'a> {
    /// `ample_time` is the limit for an input that it is expected to answer.
    pub fn new(
        problem: &'a Problem,
        author: &'a dyn Author,
        amount: Amount,
        ample_time: Duration,
    ) -> Self {
        let mut for_generated = Patience::new(FIRST_LIMIT);
        for_generated.waits_for_answers = matches!(amount, Amount::Asked(_));
        let mut for_needed = Patience::new(ample_time);
        for_needed.has_allowance = false;
        Self {
            problem,
            author,
            ample_time,
            for_generated: for_generated.into(),
            for_files: Patience::new(FIRST_LIMIT_FOR_FILES).into(),
            for_needed: for_needed.into(),
            set_up: Mutex::default(),
            crashes: Mutex::default(),
            first_miss: OnceLock::new(),
        }
    }

    /// For shrinking, which has a deadline of its own.
    pub fn lift_allowance(&self) {
        lock(&self.for_generated).has_allowance = false;
    }

    /// Asks about those of `tests` that it has not yet been asked about, in order.
    pub fn ask_all(&self, tests: &[Test], tell: Tell) -> Stoppable<Vec<Test>> {
        let mut asked = Vec::new();
        let ask = |test: &Test, _: Cancel| match test.skip {
            Some(Skip::Unasked) => self.ask(test),
            _ => Ok(test.clone()),
        };
        in_order(tests, self.author.workers(), ask, |test| {
            self.report_crash(&test, tell);
            asked.push(test);
            Ok(None)
        })?;
        Ok(asked)
    }

    /// The test with the reference's answer in place of any other, or with the reason for none.
    pub fn ask(&self, test: &Test) -> Stoppable<Test> {
        let mut answer = self.answer(test)?;
        // An earlier failure keeps its saved answer, for a day on which the reference has none.
        if answer.as_ref().is_err_and(|skip| skip.crash().is_none())
            && let Some(earlier) = &test.earlier
            && let (Some(saved), None) = (&earlier.copy.answer, earlier.users_answer())
        {
            answer = Ok(Answer::new(&files::read(saved)?, Witness::EarlierRun));
        }
        Ok(Test { earlier: test.earlier.clone(), ..Test::new(test.input.clone(), answer) })
    }

    fn answer(&self, test: &Test) -> Stoppable<Result<Answer, Skip>> {
        let Some(text) = self.text_of(&test.input)? else { return Ok(Err(Skip::PastLimits)) };
        if self.problem.reference.is_none() {
            return Ok(Err(Skip::NoReference));
        }
        let patience = self.patience_for(test);
        let known_set_up = *lock(&self.set_up);
        // Until it has answered anything, all sizes share one allowance.
        let size = if known_set_up.is_some() { test.input.size() } else { None };
        let measure = Measure { size, bytes: text.len() };
        let Some(limit) = lock(patience).limit_for(measure) else { return Ok(Err(Skip::NoTime)) };
        // Set-up varies from one process to the next, so there is room for it twice over.
        let set_up = 2 * known_set_up.unwrap_or(ASSUMED_SET_UP);
        let call = self.author.call(Request::Answer, &[&text], limit.saturating_add(set_up))?;

        lock(patience).record(measure, &call, limit, set_up);
        if let Some(time) = call.set_up {
            let mut quickest = lock(&self.set_up);
            *quickest = Some(quickest.unwrap_or(time).min(time));
        }
        if let (Err(accident), None) = (&call.result, test.input.file())
            && *accident != Accident::Declined
        {
            self.first_miss.get_or_init(|| describe_miss(&test.input, accident));
        }
        Ok(answer_in(call).map_err(Skip::Accident))
    }

    fn patience_for(&self, test: &Test) -> &Mutex<Patience> {
        match &test.input.origin {
            _ if self.problem.knows_its_limits() => &self.for_needed,
            Origin::File(pair) if pair.answer.is_none() && test.earlier.is_none() => {
                &self.for_needed
            }
            Origin::File(_) => &self.for_files,
            _ => &self.for_generated,
        }
    }

    pub fn ask_afresh(&self, input: &Input) -> Stoppable<Result<Answer, Accident>> {
        let text = self.text_of(input)?.unwrap_or_default();
        Ok(answer_in(self.author.call(Request::AnswerAfresh, &[&text], self.ample_time)?))
    }

    /// Each place where it crashes is reported once.
    pub fn report_crash(&self, test: &Test, tell: Tell) {
        let Some(crash) = test.skip.as_ref().and_then(Skip::crash) else { return };
        let place = match crash {
            Accident::Panicked(panic) => panic.place.clone(),
            // Its last words may differ each time, and name no place.
            _ => "the end of its process".into(),
        };
        if !test.is_stale() && lock(&self.crashes).insert(place) {
            let input = test.input.name_or_text();
            tell(Remark::Note(format!("on {input}, the reference {crash}")));
        }
    }

    /// Fails if it was asked about generated inputs, and has answered nothing at all.
    pub fn ensure_it_has_answered(&self) -> Result<()> {
        if let (None, Some(miss)) = (*lock(&self.set_up), self.first_miss.get()) {
            bail!("the reference is at fault, not the program. It answered no input: {miss}");
        }
        Ok(())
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
    Ok(Answer::new(call.result?[0].as_bytes(), Witness::Reference))
}

fn describe_miss(input: &Input, accident: &Accident) -> String {
    let hint = match accident {
        Accident::TimedOut(_) => ". Does it read standard input in place of its argument?",
        _ => "",
    };
    format!("on {} it {accident}{hint}", input.name_or_text())
}
