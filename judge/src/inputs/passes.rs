//! Ways to simplify the choices behind a failing input. They know nothing of what the choices mean:
//! each candidate is played, and is kept if it makes a smaller input that still fails.

use super::cut::Cut;
use crate::problem::choices::Choice;
use crate::problem::generator::SIZE;
use crate::stop::Stoppable;
use itertools::{Itertools, iproduct};
use std::iter::successors;

pub type Pass = fn(&mut Reduction) -> Stoppable<()>;

/// The boldest come first.
pub const PASSES: [Pass; 9] = [
    fewer_and_larger,
    lower_counts,
    simplify_together,
    |reduction| cut_lists(reduction, Cut::without_items),
    |reduction| cut_lists(reduction, Cut::without_columns),
    lower_each,
    remove_runs,
    |reduction| cut_lists(reduction, Cut::with_items_merged),
    lower_pairs,
];

/// More choices than this are not tried one by one.
const MANY: usize = 500;
/// A count is mostly drawn no more often than this.
const RARE: usize = 10;

/// An input, and the choices that make it.
pub struct Played {
    pub text: String,
    pub choices: Vec<Choice>,
}

pub trait Tester {
    /// `None` if the generator makes no input of these.
    fn play(&mut self, choices: &[Choice]) -> Stoppable<Option<Played>>;

    /// It is asked only about an input that is smaller than the last one that failed.
    fn fails(&mut self, text: &str) -> Stoppable<bool>;
}

pub struct Reduction<'a> {
    pub tester: &'a mut dyn Tester,
    pub best: &'a mut Played,
}

/// Of two inputs, the shorter is the smaller, and then the earlier.
pub fn is_smaller(one: &[u8], other: &[u8]) -> bool {
    (one.len(), one) < (other.len(), other)
}

impl Reduction<'_> {
    /// Tells whether `candidate` makes the best input, which may be the one that it was before.
    fn attempt(&mut self, candidate: Vec<Choice>) -> Stoppable<bool> {
        let Some(played) = self.tester.play(&candidate)? else { return Ok(false) };
        let is_same = played.text == self.best.text;
        let is_better = if is_same {
            played.choices.len() < self.best.choices.len()
        } else {
            is_smaller(played.text.as_bytes(), self.best.text.as_bytes())
                && self.tester.fails(&played.text)?
        };
        if is_better {
            *self.best = played;
        }
        Ok(is_better || is_same)
    }

    /// Lowers the choices at `places` by one amount, which keeps their ties and their differences.
    /// Those at `raised` go up by as much, which keeps a sum.
    fn lower(&mut self, places: &[usize], raised: &[usize]) -> Stoppable<()> {
        let start = self.best.choices.clone();
        let distances = places.iter().filter_map(|&at| start.get(at)).map(Choice::distance);
        let nearest = distances.min().unwrap_or(0);
        // The least distance that still fails is taken to be from `low` to `high`.
        let (mut low, mut high) = (0, nearest);
        while high - low > precision_at(high) {
            // The number of digits is found first.
            let is_wide = high / 4 >= low;
            let middle =
                if is_wide { low.max(low.isqrt() * high.isqrt()) } else { low.midpoint(high) };
            let amount = nearest - middle;
            let lowered = edited(&start, places, |it| it.at(it.distance() - amount));
            if self.attempt(edited(&lowered, raised, |it| it.at(it.distance() + amount)))? {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        Ok(())
    }

    /// The places of each call's choices, with the rarest call first.
    fn by_call(&self) -> Vec<Vec<usize>> {
        let choices = &self.best.choices;
        let groups = (0..choices.len()).into_group_map_by(|&at| choices[at].call).into_values();
        groups.sorted_by_key(|places| (places.len(), places[0])).collect()
    }

    /// How many steps are worth taking through a list.
    fn most_steps(&self) -> usize {
        if self.best.choices.len() > MANY { RARE } else { MANY }
    }

    /// The places of the choices whose calls have made no more than `most`.
    fn places(&self, most: usize) -> Vec<usize> {
        self.by_call().into_iter().filter(|places| places.len() <= most).concat()
    }
}

/// How near a search has to get. Only a shorter number reads better, so the last digits of a long
/// one are not worth the runs. Up to a million it may still be a count, which pays to lower.
fn precision_at(distance: u128) -> u128 {
    match distance {
        ..50_000 => 0,
        50_000..=1_000_000 => distance / 4,
        _ => distance - distance / 8,
    }
}

/// Gives the choices at `places` new values.
fn edited(
    choices: &[Choice],
    places: &[usize],
    mut value: impl FnMut(&Choice) -> i128,
) -> Vec<Choice> {
    let mut choices = choices.to_vec();
    for &at in places {
        if let Some(choice) = choices.get_mut(at) {
            choice.value = value(choice);
        }
    }
    choices
}

/// `most`, half of it, and so on down to 1.
fn halves(most: usize) -> impl Iterator<Item = usize> {
    successors(Some(most), |it| Some(it / 2)).take_while(|&it| it > 0)
}

/// A sum that overflows on a huge list may also do so on a few numbers, if they are the largest.
fn fewer_and_larger(reduction: &mut Reduction) -> Stoppable<()> {
    let mut larger = reduction.best.choices.clone();
    let mut counts = reduction.places(2);
    counts.retain(|&at| larger[at].call != SIZE);
    for at in (0..larger.len()).filter(|at| !counts.contains(at)) {
        larger[at].value = i128::MAX;
    }
    for (at, divisor) in iproduct!(counts, [1000, 10]) {
        reduction.attempt(edited(&larger, &[at], |it| it.value / divisor))?;
    }
    Ok(())
}

/// Cuts the ends off lists.
fn lower_counts(reduction: &mut Reduction) -> Stoppable<()> {
    let mut counts = reduction.places(2);
    // The size comes last, as it may also bound the values, which a shorter list needs to be large.
    counts.sort_by_key(|&at| reduction.best.choices[at].call == SIZE);
    counts.into_iter().try_for_each(|at| reduction.lower(&[at], &[]))
}

/// Changes all the choices of one call at once. Ranks keep their ties and their order, which most
/// mistakes depend on.
fn simplify_together(reduction: &mut Reduction) -> Stoppable<()> {
    for places in reduction.by_call().iter().rev() {
        let start = reduction.best.choices.clone();
        let mut sorted = places.iter().filter_map(|&at| Some(start.get(at)?.value)).sorted();
        let values = sorted.clone().dedup().collect_vec();
        let rank =
            |it: &Choice| it.simplest + values.partition_point(|&value| value < it.value) as i128;
        if !reduction.attempt(edited(&start, places, |it| it.simplest))? {
            reduction.attempt(edited(&start, places, |_| sorted.next().unwrap_or(0)))?;
            reduction.attempt(edited(&reduction.best.choices, places, rank))?;
            for divisor in [1_000_000, 1000, 10, 2] {
                let divided = |it: &Choice| it.at(it.distance() / divisor);
                reduction.attempt(edited(&reduction.best.choices, places, divided))?;
            }
        }
    }
    Ok(())
}

/// Lowers a count, sees which choices the generator then leaves, and takes as many out of each
/// earlier place in turn. So it removes either half of a list, each quarter, and at last each item.
fn cut_lists(reduction: &mut Reduction, shorten: fn(Cut) -> Option<Vec<Choice>>) -> Stoppable<()> {
    let most_steps = reduction.most_steps();
    for at in reduction.places(most_steps) {
        let Some(count) = reduction.best.choices.get(at) else { continue };
        for fewer in halves(count.distance() as usize).take(most_steps / 3) {
            let mut steps: usize = 0;
            while steps < most_steps {
                let lowered = |it: &Choice| it.value.saturating_sub(fewer as i128);
                let choices = edited(&reduction.best.choices, &[at], lowered);
                let Some(played) = reduction.tester.play(&choices)? else { break };
                let length = choices.len();
                let cut = Cut::new(choices, &played.choices, at, fewer, steps);
                let Some(candidate) = cut.and_then(shorten) else { break };
                reduction.attempt(candidate)?;
                // After a cut, the next items are in the same place.
                steps += usize::from(reduction.best.choices.len() >= length);
            }
        }
    }
    Ok(())
}

/// For what no count rules, such as a recursion, or draws that the generator threw away.
fn remove_runs(reduction: &mut Reduction) -> Stoppable<()> {
    for length in halves(reduction.best.choices.len() / 2) {
        let starts = (0..reduction.best.choices.len()).step_by(length.div_ceil(4));
        if starts.len() > reduction.most_steps() {
            break;
        }
        for start in starts.rev() {
            let mut choices = reduction.best.choices.clone();
            if start + length <= choices.len() {
                choices.drain(start..start + length);
                reduction.attempt(choices)?;
            }
        }
    }
    Ok(())
}

fn lower_each(reduction: &mut Reduction) -> Stoppable<()> {
    for at in reduction.places(reduction.most_steps()) {
        reduction.lower(&[at], &[])?;
        // A search by halves tries no other sign, and cannot step over a value that passes.
        let nearby = |it: &Choice| match it.value {
            2..100 => it.value - 2,
            value => value.saturating_abs(),
        };
        reduction.attempt(edited(&reduction.best.choices, &[at], nearby))?;
    }
    Ok(())
}

/// For two near numbers, whose difference or whose sum has to stay.
fn lower_pairs(reduction: &mut Reduction) -> Stoppable<()> {
    let mut places = reduction.places(RARE);
    places.sort_by_key(|&at| reduction.best.choices[at].value);
    for (one, other) in places.into_iter().tuple_windows() {
        reduction.lower(&[one, other], &[])?;
        let is_short = |choice: &Choice| precision_at(choice.distance()) == 0;
        if reduction.best.choices.get(other).is_some_and(is_short) {
            reduction.lower(&[one.min(other)], &[one.max(other)])?;
        }
    }
    Ok(())
}
