//! The pipeline: search for a failure, and shrink it. `just judge` and every test run this.
//!
//! Nothing here prints, reads a file or starts a process. Programs and time are reached through
//! `Runner`, and the problem's functions through `Suite`.

mod descent;
mod recheck;
mod search;
mod shrink;
mod tally;
mod trial;

pub use recheck::Sample;
pub use shrink::Shrunk;
pub use tally::{Skipped, Tally};
pub use trial::{Outcome, Trial};

use crate::stop::{Stop, Stoppable};
use crate::suite::{Suite, Tell, Verdict};
use search::Search;
use shrink::shrink;

/// Is called with each outcome before the tally counts it. An error from it stops the judging.
pub type Observe<'a> = &'a dyn Fn(&Outcome, &Tally) -> Stoppable<()>;

#[derive(Default)]
pub struct Judgement {
    pub tally: Tally,
    pub failure: Option<Shrunk>,
    /// The tests that are worth running again under other conditions.
    pub sample: Sample,
    pub was_interrupted: bool,
}

impl Judgement {
    /// There is none if Ctrl-C came before any failure.
    pub fn verdict(&self) -> Option<Verdict> {
        let verdict = self.failure.as_ref().map(|failure| failure.best.outcome.verdict());
        verdict.or((!self.was_interrupted).then_some(Verdict::Accepted))
    }
}

/// `main_rs` answers what the reference did not, for as long as it passes everything else.
pub fn judge(
    suite: &Suite,
    trial: Trial,
    main_rs: Option<Trial>,
    tell: Tell,
    observe: Observe,
) -> Stoppable<Judgement> {
    let judgement = Judgement::default();
    let mut search = Search { suite, trial, main_rs, tell, observe, judgement, firsts: Vec::new() };
    match search.run() {
        Err(Stop::Interrupted) => search.judgement.was_interrupted = true,
        other => other?,
    }

    let Search { mut judgement, firsts, .. } = search;
    judgement.tally.has_checker_spoken =
        suite.problem.has_function_to_check() && !suite.comparer.checker_is_silent();
    if let Some(worst) = firsts.into_iter().max_by_key(|first| first.outcome.verdict()) {
        if !worst.outcome.verdict().is_serious() {
            tell(&format!("\n{}", worst.outcome.headline()));
        }
        judgement.failure = Some(shrink(suite, trial, main_rs, worst, judgement.tally.slowest)?);
    }
    Ok(judgement)
}

pub fn main_rs_fails(how: &str) -> String {
    format!("Note: main.rs itself fails ({how}), so it answers nothing in place of the reference.")
}
