//! Looks for a failure, and tells of it at once.

use super::inputs::ask_main_rs;
use super::report::quoted;
use super::trial::{Outcome, Trial};
use super::verdict::Verdict;
use crate::problem::saved::{Origin, Pair};
use crate::program::interrupt::Stopped;
use anyhow::Result;
use itertools::Itertools;

pub struct Search {
    /// Go on after a failure, to count them all.
    pub runs_all: bool,
    /// Let `main.rs` answer the inputs that have no answer yet.
    pub asks_main_rs: bool,
}

impl Search {
    /// The outcomes of the first `pairs`. A `PE` does not end the search, as worse may follow.
    pub fn run(&self, trial: &Trial, pairs: &mut [Pair]) -> Result<Vec<Outcome>> {
        let answered = pairs.partition_point(|pair| pair.origin != Origin::Nowhere);
        let mut outcomes: Vec<Outcome> = Vec::new();
        while outcomes.len() < pairs.len() {
            let done = outcomes.len();
            let has_failed = outcomes.iter().any(Outcome::failed);
            let is_settled = outcomes.iter().any(Outcome::is_serious);
            if is_settled && !self.runs_all {
                break;
            }
            if done == answered && self.asks_main_rs {
                let (small, large) = pairs.split_at_mut(answered);
                ask_main_rs(trial, small, large)?;
            }
            let stage = &pairs[done..if done < answered { answered } else { pairs.len() }];
            let is_news = if has_failed { Outcome::is_serious } else { Outcome::failed };
            match run_until_confirmed(trial, stage, is_news) {
                Err(error) if error.is::<Stopped>() && has_failed => break,
                more => outcomes.extend(more?),
            }
            match outcomes.last().filter(|last| is_news(last) && !is_settled) {
                Some(last) if last.is_serious() => announce(last),
                Some(last) => say!("So far, {} Looking for anything worse.", last.reason),
                None => {}
            }
        }
        let failed = outcomes.iter().filter(|outcome| outcome.failed()).collect_vec();
        if !failed.is_empty() && !outcomes.iter().any(Outcome::is_serious) {
            announce(failed[0]);
        }
        if !failed.is_empty() && self.runs_all {
            let mut names =
                failed.iter().map(|it| format!("{} ({})", it.pair.name(), it.verdict.code()));
            say!("{} of {} cases failed: {}.", failed.len(), outcomes.len(), names.join(", "));
        }
        Ok(outcomes)
    }
}

/// A `TLE` among other runs has to repeat with the cores idle.
fn run_until_confirmed(
    trial: &Trial,
    pairs: &[Pair],
    is_last: fn(&Outcome) -> bool,
) -> Result<Vec<Outcome>> {
    let mut outcomes = trial.run_until(pairs, is_last)?;
    if let Some(last) = outcomes.last_mut()
        && last.verdict == Verdict::TimeLimit
        && trial.workers() > 1
    {
        say!("Over the time limit on {}; running it again, alone.", quoted(&last.pair.input));
        *last = trial.attempt(&last.pair, &|| false)?;
    }
    Ok(outcomes)
}

fn announce(outcome: &Outcome) {
    let (input, output) = (quoted(&outcome.pair.input), quoted(&outcome.run.output));
    say!("\n{}\nFirst seen on {input}, where it printed {output}", outcome.headline());
}
