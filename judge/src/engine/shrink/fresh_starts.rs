//! A file has no choices, and shrinking can come to a dead end. So other inputs are drawn, and those
//! that fail alike are shrunk in turn.

use super::clock::Shrinking;
use super::shrinker::{Shrinker, is_smaller, unless_broken};
use crate::failures::Basis;
use crate::inputs::{Amount, Input};
use crate::problem::choices::has_new_tie;
use crate::text::hash;
use std::iter::zip;

const MOST_STARTS: usize = 3;
/// Each may be this many times as long as the best so far, or as a tiny input.
const TIMES_AS_LONG: usize = 4;
const TINY_BYTES: usize = 8;

pub fn start_afresh(shrinker: &mut Shrinker) -> Shrinking<()> {
    let suite = shrinker.suite;
    let bytes = shrinker.input().bytes.len();
    // An earlier failure may not have been shrunk to the end, or was shrunk for another program.
    if let (Basis::Draw(draw), Some(_)) = (&shrinker.best.basis, shrinker.input().file())
        && let Some(input) = unless_broken(suite.generation.clone().draw(*draw))?
    {
        // It may be the saved input itself, which has no choices until it is drawn again.
        shrinker.tried.remove(&hash(&input.bytes));
        if start_from(shrinker, input)? == Some(bytes) {
            return Ok(());
        }
    }
    // What is in doubt may be no failure at all. What is still long needs a size above these.
    if !shrinker.best.outcome.is_certain() || shrinker.is_long() {
        return Ok(());
    }
    let most_bytes = TIMES_AS_LONG * bytes.max(TINY_BYTES);
    let mut starts: usize = 0;
    for round in suite.generation.another(!suite.seed, Amount::Few) {
        let mut inputs = unless_broken(round)?;
        inputs.retain(|input| input.bytes.len() <= most_bytes);
        let is_too_long = inputs.is_empty();
        for input in inputs {
            let before = shrinker.input().bytes.len();
            let Some(after) = start_from(shrinker, input)? else { continue };
            starts += 1;
            // If two starts end at one length, that is hardly a dead end.
            if starts == MOST_STARTS || after == before {
                return Ok(());
            }
        }
        // Only a file is worth a search of the larger sizes.
        if is_too_long || shrinker.input().file().is_none() {
            break;
        }
    }
    Ok(())
}

/// The length that `input` shrinks to, if it fails alike. The smaller of that and the best is kept.
fn start_from(shrinker: &mut Shrinker, input: Input) -> Shrinking<Option<usize>> {
    shrinker.clock.allow_a_try()?;
    let earlier = shrinker.best.clone();
    if !shrinker.adopt(input)? {
        return Ok(None);
    }
    let mut result = shrinker.record();
    let is_fair = !has_tie_by_leaning(shrinker);
    if is_fair {
        result = result.and_then(|()| shrinker.descend());
    }
    let after = shrinker.input().bytes.clone();
    if !is_fair || !is_smaller(&after, &earlier.outcome.test.input.bytes) {
        shrinker.best = earlier;
    }
    result.map(|()| is_fair.then_some(after.len()))
}

/// An input that stands for a plain failure may have no tie that chance would not make.
fn has_tie_by_leaning(shrinker: &Shrinker) -> bool {
    let mut choices = shrinker.best.choices.clone();
    for (choice, place) in zip(&mut choices, 0..) {
        choice.identity = choice.identity.and(Some(place));
    }
    shrinker.input().is_steered() && !shrinker.best.outcome.is_steered && has_new_tie(&choices)
}
