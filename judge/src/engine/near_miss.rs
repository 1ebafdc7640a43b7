//! A program that passes may still be too slow for a judge's machine, or for its worst input.

use super::Tally;
use super::tally::Hardest;
use crate::author::Request;
use crate::inputs::Origin;
use crate::problem::{choices, patterns};
use crate::stop::Stoppable;
use crate::suite::Suite;
use std::time::Duration;

/// A run that took over a quarter of the time limit.
pub struct NearMiss {
    pub run: Hardest,
    pub limit: Duration,
    /// In words, if its input was steered.
    pub shape: Vec<String>,
}

impl NearMiss {
    pub fn of(suite: &Suite, tally: &Tally, limit: Duration) -> Stoppable<Option<Self>> {
        let Some(run) = tally.hardest.clone().filter(|run| run.time > limit / 4) else {
            return Ok(None);
        };
        let mut shape = Vec::new();
        if let Origin::Drawn(draw) = run.input.origin
            && draw.is_steered()
            && let Ok(reply) = suite.generation.drawer.call(Request::Record(draw), "")?
        {
            shape = patterns::in_words(&choices::from_text(&reply[1]));
        }
        Ok(Some(Self { run, limit, shape }))
    }
}
