//! Draws that lean one way, and so give an input a special shape. `rng.usize(1..node)` makes a
//! star if it is always at its lowest, and a path if it is always at its highest.
//!
//! Such a case is drawn twice. In the draft, only the first few draws of each call are steered, as
//! they may be counts. That shows which calls draw items, and how many. Then the items lean too.

use super::choices::MOST_DRAWS_OF_A_COUNT;
use super::landmarks::landmark;
use crate::stop::decline;
use crate::text::hash_numbers;
use serde::{Deserialize, Serialize};

/// A case that takes this many times the draws of its draft, and this many more, may never end.
const TIMES_THE_DRAFT: usize = 8;
const SPARE_DRAWS: usize = 1000;
/// Chance reaches every value of such a range, so it has no landmarks.
const NARROW_RANGE: u128 = 100;

/// How the items of one call are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Lean {
    Even,
    Lowest,
    Highest,
    Rising,
    Falling,
    Ends,
    Runs,
    /// Two to four values, over and over.
    Cycle,
    /// A few values at one end of the range.
    Band,
    Landmarks,
}

/// These are tried at the largest size on every run.
pub const SIMPLE_LEANS: [Lean; 7] =
    [Lean::Even, Lean::Lowest, Lean::Highest, Lean::Rising, Lean::Falling, Lean::Ends, Lean::Runs];
const OTHER_LEANS: [Lean; 3] = [Lean::Cycle, Lean::Band, Lean::Landmarks];

/// How all the calls of a generator lean. Saved failures name these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shape {
    /// Nothing is steered.
    Plain,
    All(Lean),
    /// The leans follow from the seed, and so are the same at every size.
    Mixed,
}

/// How the counts of a case are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counts {
    Highest,
    /// From this seed: mostly the highest, but also the lowest, or a fraction of the range.
    Varied(u64),
    /// Likewise, but even in a narrow range. That keeps a small input within a slow reference's reach.
    Modest(u64),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Leaning {
    shape: Shape,
    seed: u64,
    pub counts: Counts,
    dice: fastrand::Rng,
    calls: Vec<Call>,
    /// A draft has no such limit.
    draws_left: Option<usize>,
    /// These calls get no lean.
    pub even_calls: Vec<u32>,
}

/// One call of `rng` in the source.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Call {
    id: u32,
    /// It decides the values of a cycle, and the width of a band.
    seed: u64,
    first_half: Lean,
    second_half: Lean,
    draws: usize,
    draws_in_draft: usize,
    last: i128,
}

impl Leaning {
    pub fn for_draft(shape: Shape, seed: u64, counts: Counts, dice: fastrand::Rng) -> Self {
        Self {
            shape,
            seed,
            counts,
            dice,
            calls: Vec::new(),
            draws_left: None,
            even_calls: Vec::new(),
        }
    }

    /// For drawing the case again, now that its draft is over.
    pub fn after_draft(mut self) -> Self {
        let draws: usize = self.calls.iter().map(|call| call.draws).sum();
        self.draws_left = Some(TIMES_THE_DRAFT * draws + SPARE_DRAWS);
        for call in &mut self.calls {
            call.draws_in_draft = std::mem::take(&mut call.draws);
        }
        self
    }

    /// The calls that have drawn far more than in the draft, as in a search for an edge that is new.
    pub fn runaways(&self) -> impl Iterator<Item = u32> {
        let has_run_away = |call: &&Call| call.draws > TIMES_THE_DRAFT * call.draws_in_draft;
        self.calls.iter().filter(has_run_away).map(|call| call.id)
    }

    /// A value from `low` to `high`, to take the place of the `even` one.
    pub fn value(&mut self, id: u32, low: i128, high: i128, even: i128) -> i128 {
        if let Some(left) = &mut self.draws_left {
            *left = left.checked_sub(1).unwrap_or_else(|| decline());
        }
        let at = self.calls.iter().position(|call| call.id == id).unwrap_or(self.calls.len());
        if at == self.calls.len() {
            self.calls.push(self.new_call(id, even));
        }
        let call = &mut self.calls[at];
        call.draws += 1;
        let value = if call.draws.max(call.draws_in_draft) <= MOST_DRAWS_OF_A_COUNT {
            self.counts.value(call, low, high)
        } else if self.draws_left.is_none() || self.even_calls.contains(&id) {
            even
        } else {
            call.item(&mut self.dice, low, high, even)
        };
        call.last = value.clamp(low, high);
        call.last
    }

    fn new_call(&self, id: u32, last: i128) -> Call {
        // In a third of the mixed shapes, all calls lean alike. A text and a pattern need that.
        let is_shared = self.shape != Shape::Mixed || self.seed.is_multiple_of(3);
        let seed = hash_numbers(&[self.seed, if is_shared { 0 } else { id.into() }]);
        let dice = &mut fastrand::Rng::with_seed(!seed);
        let first_half = match self.shape {
            Shape::All(lean) => lean,
            _ if !is_shared && dice.u8(..4) == 0 => Lean::Even,
            _ => any_lean(dice),
        };
        let changes = self.shape == Shape::Mixed && dice.u8(..4) == 0;
        let second_half = if changes { any_lean(dice) } else { first_half };
        Call { id, seed, first_half, second_half, draws: 0, draws_in_draft: 0, last }
    }
}

fn any_lean(dice: &mut fastrand::Rng) -> Lean {
    let leans = [&SIMPLE_LEANS[..], &OTHER_LEANS].concat();
    leans[dice.usize(..leans.len())]
}

impl Counts {
    /// It is the same in the draft and after it.
    fn value(self, call: &Call, low: i128, high: i128) -> i128 {
        let (Self::Varied(seed) | Self::Modest(seed)) = self else { return high };
        let seed = hash_numbers(&[seed, call.id.into(), call.draws as u64]);
        let dice = &mut fastrand::Rng::with_seed(seed);
        let is_narrow = low.abs_diff(high) <= NARROW_RANGE;
        if call.first_half == Lean::Landmarks && !is_narrow {
            return landmark(dice, call.seed, low, high);
        }
        if is_narrow && matches!(self, Self::Modest(_)) {
            return dice.i128(low..=high);
        }
        match dice.u8(..8) {
            0 => low,
            1 | 2 => dice.i128(low..=high),
            _ => high,
        }
    }
}

impl Call {
    fn item(&self, dice: &mut fastrand::Rng, low: i128, high: i128, even: i128) -> i128 {
        // A list that outgrows its draft starts to climb again.
        let progress = (self.draws as f64 - dice.f64()) / self.draws_in_draft.max(1) as f64;
        let climb = || (progress.fract() * (high as f64 - low as f64 + 1.0)) as i128;
        let seeded = |turn: usize| fastrand::Rng::with_seed(self.seed ^ turn as u64);
        match if progress < 0.5 { self.first_half } else { self.second_half } {
            Lean::Lowest => low,
            Lean::Highest => high,
            Lean::Rising => low.saturating_add(climb()),
            Lean::Falling => high.saturating_sub(climb()),
            Lean::Ends => [low, high][dice.usize(..2)],
            Lean::Runs if dice.usize(..=self.draws.isqrt()) > 0 => self.last,
            Lean::Runs | Lean::Even => even,
            Lean::Cycle => seeded(1 + self.draws % seeded(0).usize(2..=4)).i128(low..=high),
            Lean::Band => {
                let band = &mut seeded(0);
                let depth =
                    dice.i128(0..2 << band.u8(..10)) % high.saturating_sub(low).saturating_add(1);
                if band.bool() { low + depth } else { high - depth }
            }
            Lean::Landmarks => landmark(dice, self.seed, low, high),
        }
    }
}
