//! Which choices to take out once a count is lowered. Left alone, the generator drops the last items
//! of its list. Those may be the ones that the failure needs, so others are cut in their place.

use crate::problem::choices::{Choice, SIZE};
use itertools::Itertools;
use std::ops::Range;

pub struct Cut {
    /// With the count lowered.
    choices: Vec<Choice>,
    /// The place of the count, and by how much it was lowered.
    count: usize,
    fewer: usize,
    /// How far from the end of the list to cut, in steps of `fewer` items.
    steps: usize,
    /// The choices that the generator passed over: a run for each loop that the count rules.
    dropped: Vec<Range<usize>>,
}

impl Cut {
    /// Playing `choices` took only those in `taken`. If it took them all, that was no count.
    pub fn new(
        choices: Vec<Choice>,
        taken: &[Choice],
        count: usize,
        fewer: usize,
        steps: usize,
    ) -> Option<Self> {
        let mut taken = taken.iter().peekable();
        let mut dropped: Vec<Range<usize>> = Vec::new();
        for (at, choice) in choices.iter().enumerate() {
            if taken.next_if(|it| it.call == choice.call).is_none() {
                let start = dropped.pop_if(|run| run.end == at).map_or(at, |run| run.start);
                dropped.push(start..at + 1);
            }
        }
        (!dropped.is_empty()).then_some(Self { choices, count, fewer, steps, dropped })
    }

    /// Takes the same items out of each loop.
    pub fn without_items(self) -> Option<Vec<Choice>> {
        self.without(self.dropped.iter().map_while(|run| self.items_for(run)).flatten())
    }

    /// For the width of a grid whose cells all come from one call.
    pub fn without_columns(self) -> Option<Vec<Choice>> {
        let Self { choices, count, fewer, steps, dropped } = &self;
        let cells = dropped[0].clone();
        let width = usize::try_from(choices[*count].value).ok()?.checked_add(*fewer)?;
        let rows = cells.len() / fewer;
        if rows < 2 || !choices[cells.clone()].iter().map(|it| it.call).all_equal() {
            return None;
        }
        let grid = (count + 1..cells.end).rev().take(rows.saturating_mul(width));
        self.without(grid.filter(|at| (cells.end - 1 - at) % width / fewer == *steps))
    }

    /// Adds the choice that starts an item to the one that starts the item before. That makes one
    /// number of two, or one list of two.
    pub fn with_items_merged(mut self) -> Option<Vec<Choice>> {
        let start = self.items_for(&self.dropped[0])?.start;
        let Choice { call, value, .. } = self.choices.remove(start);
        let earlier = self.choices[..start].iter_mut().rfind(|it| it.call == call)?;
        earlier.value = earlier.value.saturating_add(value);
        // The sum may be more than the size allows.
        for size in self.choices.iter_mut().filter(|it| it.call == SIZE) {
            size.value *= 2;
        }
        Some(self.choices)
    }

    /// The run to cut in place of a `dropped` one. Items may differ in length, but each starts with
    /// the same call.
    fn items_for(&self, dropped: &Range<usize>) -> Option<Range<usize>> {
        let starts_an_item =
            |&at: &usize| self.choices[at].call == self.choices[dropped.start].call;
        let items = dropped.clone().filter(starts_an_item).count();
        let starts = (self.count + 1..=dropped.start).rev().filter(starts_an_item).step_by(items);
        let (end, start) =
            [dropped.end].into_iter().chain(starts).tuple_windows().nth(self.steps)?;
        Some(start..end)
    }

    /// `None` if there are no such places, as once the steps have passed the start of the list.
    fn without(&self, places: impl Iterator<Item = usize>) -> Option<Vec<Choice>> {
        let mut slots = self.choices.iter().copied().map(Some).collect_vec();
        places.for_each(|at| slots[at] = None);
        slots.contains(&None).then(|| slots.into_iter().flatten().collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_step_cuts_the_next_column_from_every_row() {
        let choice = |call, value| Choice { call, value, ..Choice::default() };
        // The width was 3, and has been lowered to 2. The cells of three rows are numbered from 0.
        let choices = [vec![choice(7, 2)], (0..9).map(|it| choice(8, it)).collect()].concat();
        for (steps, cells) in
            [(0, [0, 1, 3, 4, 6, 7]), (1, [0, 2, 3, 5, 6, 8]), (2, [1, 2, 4, 5, 7, 8])]
        {
            let cut = Cut::new(choices.clone(), &choices[..7], 0, 1, steps).unwrap();
            let left = cut.without_columns().unwrap();
            assert_eq!(left[1..].iter().map(|it| it.value).collect_vec(), cells);
        }
    }
}
