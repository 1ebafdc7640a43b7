//! Ways to simplify a failing input. All but the first work on its choices, and know nothing of what
//! those mean: each candidate is played, and is kept if it makes a smaller input that still fails.

use super::clock::Shrinking;
use super::cut::Cut;
use super::shrinker::{Shrinker, unless_broken};
use crate::answers::Test;
use crate::inputs::{Input, Origin};
use crate::problem::case::guarded;
use crate::problem::choices::{Choice, MOST_DRAWS_OF_A_COUNT, SIZE};
use itertools::{Itertools, iproduct};
use std::iter::{from_fn, successors};

pub type Pass = fn(&mut Shrinker) -> Shrinking<()>;

/// The boldest come first.
pub const PASSES: [Pass; 12] = [
    by_the_problems_own_rules,
    keep_one_case,
    drop_lists,
    fewer_and_larger,
    lower_counts,
    simplify_together,
    |shrinker| cut_lists(shrinker, Cut::without_items),
    |shrinker| cut_lists(shrinker, Cut::without_columns),
    lower_each,
    remove_runs,
    |shrinker| cut_lists(shrinker, Cut::with_items_merged),
    lower_pairs,
];

/// More choices than this are not tried one by one.
pub const MANY: usize = 500;
/// A count is mostly drawn no more often than this.
const RARE: usize = 10;

impl Shrinker<'_> {
    /// Lowers the choices at `places` by one amount, which keeps their ties and their differences.
    /// Those at `raised` go up by as much, which keeps a sum.
    fn lower(&mut self, places: &[usize], raised: &[usize]) -> Shrinking<()> {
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
        if self.is_long() { RARE } else { MANY }
    }

    /// The places of the choices that may be counts. The size is none.
    fn counts(&self) -> Vec<usize> {
        let mut counts = self.places(MOST_DRAWS_OF_A_COUNT);
        counts.retain(|&at| self.best.choices[at].call != SIZE);
        counts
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

/// What `Case::smaller` offers.
fn by_the_problems_own_rules(shrinker: &mut Shrinker) -> Shrinking<()> {
    let Some(smaller) = shrinker.suite.problem.smaller else { return Ok(()) };
    let input = String::from_utf8_lossy(&shrinker.input().bytes);
    let mut texts = unless_broken(guarded(|| smaller(&input)))?;
    let texts = from_fn(|| unless_broken(guarded(|| texts.next())).transpose());
    let test = |text: String| Test::unasked(Input::new(text.as_bytes(), Origin::Derived));
    shrinker.adopt_first(texts.map_ok(test))?;
    Ok(())
}

/// Keeps whichever half of the cases fails, again and again. Most failures need only one case.
fn keep_one_case(shrinker: &mut Shrinker) -> Shrinking<()> {
    loop {
        let choices = shrinker.best.choices.clone();
        let starts = choices.iter().positions(|it| it.call == SIZE).collect_vec();
        if starts.len() < 2 {
            return Ok(());
        }
        let half = starts.len() / 2;
        let input_of = |count: usize, cases: &[Choice]| {
            [&[Choice { value: count as i128, ..choices[0] }], cases].concat()
        };
        shrinker.attempt(input_of(half, &choices[1..starts[half]]))?;
        if shrinker.best.choices.len() == choices.len() {
            shrinker.attempt(input_of(starts.len() - half, &choices[starts[half]..]))?;
        }
        if shrinker.best.choices.len() >= choices.len() {
            return Ok(());
        }
    }
}

/// A count that does not matter goes at once. Every try on a huge input is slow, so this comes before
/// any search for the count that does.
fn drop_lists(shrinker: &mut Shrinker) -> Shrinking<()> {
    let lowerings: [fn(u128) -> u128; 2] = [|_| 0, u128::isqrt];
    for (lowered, at) in iproduct!(lowerings, shrinker.counts()) {
        shrinker
            .attempt(edited(&shrinker.best.choices, &[at], |it| it.at(lowered(it.distance()))))?;
    }
    Ok(())
}

/// A sum that overflows on a huge list may also do so on a few numbers, if they are the largest.
fn fewer_and_larger(shrinker: &mut Shrinker) -> Shrinking<()> {
    let mut larger = shrinker.best.choices.clone();
    let counts = shrinker.counts();
    for (at, choice) in larger.iter_mut().enumerate() {
        // The values of a wide range may not tie, and are large already.
        if !counts.contains(&at) && choice.identity.is_none() {
            choice.value = i128::MAX;
        }
    }
    for (at, divisor) in iproduct!(counts, [1000, 10]) {
        shrinker.attempt(edited(&larger, &[at], |it| it.value / divisor))?;
    }
    Ok(())
}

/// Cuts the ends off lists.
fn lower_counts(shrinker: &mut Shrinker) -> Shrinking<()> {
    let mut counts = shrinker.places(MOST_DRAWS_OF_A_COUNT);
    // The size comes last, as it may also bound the values, which a shorter list needs to be large.
    counts.sort_by_key(|&at| shrinker.best.choices[at].call == SIZE);
    counts.into_iter().try_for_each(|at| shrinker.lower(&[at], &[]))
}

/// Changes all the choices of one call at once. Ranks keep their ties and their order, which most
/// mistakes depend on.
fn simplify_together(shrinker: &mut Shrinker) -> Shrinking<()> {
    for places in shrinker.by_call().iter().rev() {
        let start = shrinker.best.choices.clone();
        let mut sorted = places.iter().filter_map(|&at| Some(start.get(at)?.value)).sorted();
        let values = sorted.clone().dedup().collect_vec();
        let rank =
            |it: &Choice| it.simplest + values.partition_point(|&value| value < it.value) as i128;
        if !shrinker.attempt(edited(&start, places, |it| it.simplest))? {
            shrinker.attempt(edited(&start, places, |_| sorted.next().unwrap_or(0)))?;
            shrinker.attempt(edited(&shrinker.best.choices, places, rank))?;
            for divisor in [1_000_000, 1000, 10, 2] {
                let divided = |it: &Choice| it.at(it.distance() / divisor);
                shrinker.attempt(edited(&shrinker.best.choices, places, divided))?;
            }
        }
    }
    Ok(())
}

/// Lowers a count, sees which choices the generator then leaves, and takes as many out of each
/// earlier place in turn. So it removes either half of a list, each quarter, and at last each item.
fn cut_lists(shrinker: &mut Shrinker, shorten: fn(Cut) -> Option<Vec<Choice>>) -> Shrinking<()> {
    let most_steps = shrinker.most_steps();
    for at in shrinker.places(most_steps) {
        let Some(count) = shrinker.best.choices.get(at) else { continue };
        for fewer in halves(count.distance() as usize).take(most_steps / 3) {
            let mut steps: usize = 0;
            while steps < most_steps {
                let lowered = |it: &Choice| it.value.saturating_sub(fewer as i128);
                let choices = edited(&shrinker.best.choices, &[at], lowered);
                let Some(played) = shrinker.play(&choices)? else { break };
                let length = choices.len();
                let cut = Cut::new(choices, &played.choices, at, fewer, steps);
                let Some(candidate) = cut.and_then(shorten) else { break };
                shrinker.attempt(candidate)?;
                // After a cut, the next items are in the same place.
                steps += usize::from(shrinker.best.choices.len() >= length);
            }
        }
    }
    Ok(())
}

/// For what no count rules, such as a recursion, or draws that the generator threw away.
fn remove_runs(shrinker: &mut Shrinker) -> Shrinking<()> {
    for length in halves(shrinker.best.choices.len() / 2) {
        let starts = (0..shrinker.best.choices.len()).step_by(length.div_ceil(4));
        if starts.len() > shrinker.most_steps() {
            break;
        }
        for start in starts.rev() {
            let mut choices = shrinker.best.choices.clone();
            if start + length <= choices.len() {
                choices.drain(start..start + length);
                shrinker.attempt(choices)?;
            }
        }
    }
    Ok(())
}

fn lower_each(shrinker: &mut Shrinker) -> Shrinking<()> {
    for at in shrinker.places(shrinker.most_steps()) {
        shrinker.lower(&[at], &[])?;
        // A search by halves tries no other sign, and cannot step over a value that passes.
        let nearby = |it: &Choice| match it.value {
            2..100 => it.value - 2,
            value => value.saturating_abs(),
        };
        shrinker.attempt(edited(&shrinker.best.choices, &[at], nearby))?;
    }
    Ok(())
}

/// For two near numbers, whose difference or whose sum has to stay.
fn lower_pairs(shrinker: &mut Shrinker) -> Shrinking<()> {
    let mut places = shrinker.places(RARE);
    places.sort_by_key(|&at| shrinker.best.choices[at].value);
    for (one, other) in places.into_iter().tuple_windows() {
        shrinker.lower(&[one, other], &[])?;
        let is_short = |choice: &Choice| precision_at(choice.distance()) == 0;
        if shrinker.best.choices.get(other).is_some_and(is_short) {
            shrinker.lower(&[one.min(other)], &[one.max(other)])?;
        }
    }
    Ok(())
}
