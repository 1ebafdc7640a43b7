//! Runs tests again under other conditions: with a checked build, or with CRLF.

use super::trial::{Outcome, Trial};
use crate::answers::Test;
use crate::inputs::Input;
use crate::stop::{Stop, Stoppable};
use bstr::ByteSlice;
use itertools::{Itertools, chain};
use std::cmp::Reverse;
use std::time::Duration;

const MOST_EARLY: usize = 300;
const MOST_EARLY_BYTES: usize = 256 << 10;
const SPREAD: usize = 60;
const MOST_ANSWERED: usize = 10;
const MOST_UNANSWERED: usize = 2500;
const MOST_BYTES: usize = 32 << 20;
const TRIED_WITH_CRLF: usize = 20;
const MOST_TIME: Duration = Duration::from_secs(10);
/// Long inputs are slow under checks. The longest is always run, and others until this has passed.
const TIME_FOR_LONG: Duration = Duration::from_millis(500);

/// A bounded choice of the tests that a program has passed.
#[derive(Default)]
pub struct Sample {
    failures: Vec<Test>,
    /// The first of the others, leaving out long ones.
    pub early: Vec<Test>,
    /// Long inputs are the ones to overrun an array or an integer. Longest first.
    answered: Vec<Test>,
    /// No file and no reference has answered these. Longest first.
    unanswered: Vec<Test>,
}

impl Sample {
    pub fn add(&mut self, batch: &[Test]) {
        for test in batch {
            if test.earlier.is_some() {
                self.failures.push(test.clone());
            } else if self.early.len() < MOST_EARLY && test.input.bytes.len() < MOST_EARLY_BYTES {
                self.early.push(test.clone());
            }
        }
        let keep_longest = |kept: &mut Vec<Test>, most: usize| {
            kept.sort_by_key(|test| Reverse(test.input.bytes.len()));
            kept.truncate(most);
            let mut bytes: usize = 0;
            kept.retain(|test| {
                let has_room = bytes < MOST_BYTES;
                bytes += test.input.bytes.len();
                has_room
            });
        };
        self.answered.extend(batch.iter().filter(|test| test.skip.is_none()).cloned());
        keep_longest(&mut self.answered, MOST_ANSWERED);
        self.unanswered.extend(batch.iter().filter(|test| test.skip.is_some()).cloned());
        keep_longest(&mut self.unanswered, MOST_UNANSWERED);
    }

    /// The earlier failures, and a few of the early tests.
    fn spread(&self) -> Vec<Test> {
        [self.failures.clone(), evenly(&self.early, SPREAD)].concat()
    }

    pub fn shortest(&self) -> Option<&Test> {
        chain!(&self.early, &self.answered, &self.unanswered).min_by_key(|it| it.input.bytes.len())
    }

    /// The first run of the `checked` build that `has_defect`, among the tests that are `wanted`.
    pub fn first_defect(
        &self,
        checked: &Trial,
        wanted: impl Fn(&Test) -> bool,
        has_defect: impl Fn(&Outcome) -> bool,
    ) -> Stoppable<Option<Outcome>> {
        let spread = self.spread().into_iter().filter(&wanted).collect_vec();
        if let Some(found) = first_within(MOST_TIME, checked, &spread, &has_defect)? {
            return Ok(Some(found));
        }
        let mut long = chain(&self.answered, &self.unanswered).cloned().collect_vec();
        long.retain(wanted);
        long.sort_by_key(|test| Reverse(test.input.bytes.len()));
        let end = checked.runner.now() + TIME_FOR_LONG;
        let is_last = |outcome: &Outcome| has_defect(outcome) || checked.runner.now() >= end;
        let last = first_within(MOST_TIME, checked, &long, is_last)?;
        Ok(last.filter(has_defect))
    }

    /// The first of a few tests that fails once its lines end in CRLF.
    pub fn first_failure_with_crlf(&self, trial: &Trial) -> Stoppable<Option<Outcome>> {
        let with_crlf = |test: Test| {
            let bytes = test.input.bytes.replace("\r\n", "\n").replace("\n", "\r\n");
            Test { input: Input::new(&bytes, test.input.origin), ..test }
        };
        let tests =
            evenly(&self.spread(), TRIED_WITH_CRLF).into_iter().map(with_crlf).collect_vec();
        // A hang is a usual way to fail, so there is time for one to show.
        first_within(MOST_TIME.saturating_add(trial.limits.time), trial, &tests, Outcome::failed)
    }
}

fn evenly(tests: &[Test], most: usize) -> Vec<Test> {
    tests.iter().step_by(tests.len().div_ceil(most).max(1)).cloned().collect()
}

/// The verdict is already known, so running out of time or Ctrl-C only ends the looking.
fn first_within(
    time: Duration,
    trial: &Trial,
    mut tests: &[Test],
    is_wanted: impl Fn(&Outcome) -> bool,
) -> Stoppable<Option<Outcome>> {
    let trial = Trial { deadline: trial.runner.now().checked_add(time), ..*trial };
    match trial.next_where(&mut tests, |outcome| Ok(is_wanted(outcome))) {
        Err(Stop::Cancelled | Stop::Interrupted) => Ok(None),
        other => other,
    }
}
