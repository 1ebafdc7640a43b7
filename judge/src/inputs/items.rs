//! Which choices belong to the items of a list. Once a count is lowered, the generator drops the last
//! items. Those may be the ones that the failure needs, so others are taken out in their place.

use crate::problem::choices::Choice;
use crate::problem::generator::SIZE;
use itertools::Itertools;
use std::ops::Range;

/// The places of the choices of some items.
pub type Run = Range<usize>;

/// `given` has a lowered count, and playing it took only the choices `taken`. For each loop that
/// the count rules, this finds as many items as were dropped, but `steps` such runs earlier.
pub fn to_cut(given: &[Choice], taken: &[Choice], steps: usize) -> Vec<Run> {
    let mut taken = taken.iter().peekable();
    let mut dropped: Vec<Run> = Vec::new();
    for (at, choice) in given.iter().enumerate() {
        if taken.next_if(|it| it.call == choice.call).is_none() {
            let start = dropped.pop_if(|run| run.end == at).map_or(at, |run| run.start);
            dropped.push(start..at + 1);
        }
    }
    dropped.into_iter().map_while(|run| moved_back(given, run, steps)).collect()
}

/// Items may differ in length, but each starts with the same call.
fn moved_back(choices: &[Choice], run: Run, steps: usize) -> Option<Run> {
    let starts_an_item = |&at: &usize| choices[at].call == choices[run.start].call;
    let items = run.clone().filter(starts_an_item).count();
    let starts = (0..=run.start).rev().filter(starts_an_item).step_by(items);
    let (end, start) = [run.end].into_iter().chain(starts).tuple_windows().nth(steps)?;
    Some(start..end)
}

pub fn without(choices: &mut Vec<Choice>, runs: &[Run]) {
    let mut slots = choices.drain(..).map(Some).collect_vec();
    runs.iter().for_each(|run| slots[run.clone()].fill(None));
    choices.extend(slots.into_iter().flatten());
}

/// Adds the choice that starts an item to the one that starts the item before. That makes one
/// number of two, or one list of two.
pub fn merged(choices: &mut Vec<Choice>, runs: &[Run]) {
    let Choice { call, value, .. } = choices.remove(runs[0].start);
    if let Some(earlier) = choices[..runs[0].start].iter_mut().rfind(|it| it.call == call) {
        earlier.value = earlier.value.saturating_add(value);
    }
    // The sum may be more than the size allows.
    choices.iter_mut().filter(|it| it.call == SIZE).for_each(|size| size.value *= 2);
}
