//! The order in which a search takes the stages of the schedule, and the time that each gets.
//!
//! This is the one place where time chooses an input: the shapes on which the program was slowest
//! are run again, larger.

use super::search::Search;
use crate::answers::Test;
use crate::inputs::{Amount, Draw, ENLARGEMENTS, Generation, Input, Stage};
use crate::stop::Stoppable;
use crate::suite::{Batch, in_batches};
use itertools::{Itertools, chain};
use std::cmp::Reverse;
use std::time::Duration;

/// How long the program works on small inputs before any large one.
const HEAD_START: Duration = Duration::from_secs(2);
const SURVEY: Effort = Effort::UpTo(Duration::from_secs(10));
const REST: Effort = Effort::UpTo(Duration::from_secs(60));
/// Runs that are this close to the quickest count as equally quick, and the longer input goes first.
/// So a program with no slow shape gets the same inputs whenever it has the same seed.
const NOISE: Duration = Duration::from_millis(3);

#[derive(Clone, Copy, PartialEq)]
pub enum Effort {
    All,
    UpTo(Duration),
}

pub struct Timing {
    pub time: Duration,
    pub bytes: usize,
    pub draw: Draw,
}

pub fn run_stages(
    search: &mut Search,
    first_round: Vec<Test>,
    mut generation: Generation,
) -> Stoppable<()> {
    let (suite, generation) = (search.suite, &mut generation);
    // Inputs that were asked for by number are all run, however long that takes.
    let if_default = |effort| if generation.amount == Amount::Many { effort } else { Effort::All };
    let [survey, rest] = [SURVEY, REST].map(if_default);

    search.run_batches(suite.opening(first_round), Effort::All)?;
    search.run_batches(suite.stage(Stage::Opening, generation), Effort::All)?;
    let head_start = Effort::UpTo(HEAD_START.saturating_sub(search.judgement.tally.total_time));
    let postponed = search.run_batches(suite.stage(Stage::Early, generation), head_start)?;
    search.run_batches(suite.stage(Stage::Large, generation), Effort::All)?;

    search.timings = (generation.amount != Amount::Few).then(Vec::new);
    let unsurveyed = search.run_batches(suite.stage(Stage::Survey, generation), survey)?.len();
    run_the_slowest(search, generation)?;

    let cheap = chain(unasked(postponed), suite.stage(Stage::Rest, generation));
    let left = search.run_batches(cheap, rest)?;
    if !search.is_over() {
        search.judgement.tally.left_for_time += unsurveyed + left.len();
    }
    Ok(())
}

/// A cubic step with a small constant is lost in the noise at first, so this takes two steps.
fn run_the_slowest(search: &mut Search, generation: &mut Generation) -> Stoppable<()> {
    let mut timings: Vec<Timing> = search.timings.take().unwrap_or_default();
    for step in ENLARGEMENTS {
        let Some(quickest) = timings.iter().map(|timing| timing.time).min() else { break };
        if search.is_over() {
            break;
        }
        timings.sort_by_key(|timing| Reverse((timing.time.max(quickest + NOISE), timing.bytes)));
        timings.truncate(timings.len().div_ceil(step.one_in));
        let shapes = timings.iter().map(|timing| timing.draw).collect_vec();
        let inputs = generation.enlarged(&shapes, step.part)?;
        // The survey may have been at this size already.
        if !inputs.is_empty() {
            search.timings = Some(Vec::new());
            search.run_batches(unasked(inputs), Effort::All)?;
            timings = search.timings.take().unwrap_or_default();
        }
    }
    Ok(())
}

fn unasked(inputs: Vec<Input>) -> impl Iterator<Item = Batch> {
    in_batches(inputs.into_iter().map(Test::unasked).collect()).map(Ok)
}
