//! The pipeline: search for a failure, run the checked build, and shrink what failed. `just judge`
//! and every test run this, and nothing else decides a verdict of a program that compiles.
//!
//! Nothing here prints, reads a file or starts a process. Programs and time are reached through
//! `Runner`, the problem's functions through `Suite`, and all else through `Caller`.

mod crlf;
mod inspection;
mod near_miss;
mod sample;
mod search;
pub mod shrink;
mod stages;
mod stand_in;
mod tally;
mod trial;

pub use crlf::first_failure_with_crlf;
pub use inspection::{CheckedBuild, Inspection, line_at_fault};
pub use near_miss::NearMiss;
pub use sample::Sample;
pub use shrink::Shrunk;
pub use tally::{Skipped, Tally};
pub use trial::{Finding, Outcome, Trial};

use crate::answers::{Doubt, Verdict};
use crate::build::Solution;
use crate::build::checked::Defect;
use crate::inputs::Input;
use crate::process::Run;
use crate::stop::{Stop, Stoppable};
use crate::suite::Suite;
use search::Search;
use stand_in::crash_of_main_rs;
use std::cmp::Reverse;

/// What the user is told while the judging goes on.
pub enum Event<'a> {
    Ran,
    /// It is about to be run again, alone.
    OverTime(&'a Input),
    /// A `PE`, after which the search goes on.
    Untidy(&'a Finding),
    /// The failure that decides the verdict, before it is shrunk.
    Failed(&'a Finding),
    /// It answers nothing from now on, and what it has answered counts for nothing.
    MainRsFails(&'a Finding),
    MainRsDoesNotCompile,
}

/// The defaults are for a test, which shows nothing and has one program.
pub trait Caller {
    fn hear(&self, _: Event) {}

    /// `main.rs`, if another program is being judged. It is [`Stop::Refused`] if it does not compile.
    fn main_rs(&self) -> Stoppable<Option<Trial<'_>>> {
        Ok(None)
    }

    /// The program built with checks, if its language has any.
    fn checked_build(&self) -> Stoppable<Option<CheckedBuild<'_>>> {
        Ok(None)
    }

    /// What a run of that build stopped at.
    fn defect_in(&self, _: &Run) -> Option<Defect> {
        None
    }

    /// What to judge instead, if the first serious failure shows that the program started wrongly.
    fn second_attempt(&self, _failure: &Outcome, _: &Tally) -> Stoppable<Option<Solution>> {
        Ok(None)
    }
}

#[derive(Default)]
pub struct Judgement {
    pub tally: Tally,
    pub failure: Option<Shrunk>,
    /// The other failures that were met: the first of each verdict and each doubt.
    pub others: Vec<Finding>,
    /// How `main.rs` ended on the failure's input, if it crashed there though it passes the samples.
    pub main_rs_crash: Option<Run>,
    /// Why an `AC` may claim too much.
    pub doubts_of_success: Vec<Doubt>,
    pub near_miss: Option<NearMiss>,
    /// The tests that are worth running again under other conditions.
    pub sample: Sample,
    pub inspection: Inspection,
    pub was_interrupted: bool,
    /// If there is one, nothing else here counts, and the judging has to start again with it.
    pub second_attempt: Option<Solution>,
}

impl Judgement {
    /// There is none if Ctrl-C came before any failure.
    pub fn verdict(&self) -> Option<Verdict> {
        let verdict = self.failure.as_ref().map(|failure| failure.shown.verdict());
        verdict.or((!self.was_interrupted).then_some(Verdict::Accepted))
    }
}

pub fn judge(suite: &Suite, trial: Trial, caller: &dyn Caller) -> Stoppable<Judgement> {
    let mut search = Search::new(suite, trial, caller);
    match search.run().and_then(|()| search.inspect()) {
        Err(Stop::Interrupted) => search.judgement.was_interrupted = true,
        other => other?,
    }
    let Search { mut judgement, mut firsts, main_rs, is_decided, .. } = search;
    if judgement.second_attempt.is_some() {
        return Ok(judgement);
    }
    let examiner = &suite.examiner;
    judgement.doubts_of_success = examiner.doubts_of_success();
    judgement.tally.has_checker_spoken =
        suite.problem.has_function_to_check() && !examiner.comparer.checker_is_silent();

    firsts.sort_by_key(|first| Reverse(weight(first)));
    let mut findings = firsts.into_iter();
    let worst = findings.next();
    judgement.others = findings.collect();
    // A plain failure takes the place of a steered one of its kind.
    let verdict = worst.as_ref().map(Finding::verdict);
    judgement.others.retain(|other| !other.is_steered || Some(other.verdict()) != verdict);
    if !judgement.was_interrupted && worst.is_none() {
        examiner.reference.ensure_it_has_answered()?;
        judgement.near_miss = NearMiss::of(suite, &judgement.tally, trial.limits.time)?;
    }
    if let Some(worst) = worst {
        if !is_decided {
            caller.hear(Event::Failed(&worst));
        }
        let failure = shrink::shrink(suite, trial, main_rs, worst, judgement.tally.slowest)?;
        judgement.main_rs_crash = match crash_of_main_rs(suite, caller, &failure.shown) {
            // The verdict stands without it.
            Err(Stop::Interrupted) => None,
            other => other?,
        };
        judgement.failure = Some(failure);
    }
    Ok(judgement)
}

/// The heaviest failure gives the verdict. The fields are compared from the top.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Weight {
    is_more_than_untidy: bool,
    certainty: Certainty,
    verdict: Verdict,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Certainty {
    is_beyond_doubt: bool,
    is_plain: bool,
}

fn weight(failure: &Finding) -> Weight {
    let verdict = failure.verdict();
    let is_more_than_untidy = verdict != Verdict::Presentation;
    Weight { is_more_than_untidy, certainty: certainty(failure), verdict }
}

fn certainty(failure: &Finding) -> Certainty {
    Certainty { is_beyond_doubt: failure.doubt().is_none(), is_plain: !failure.is_steered }
}
