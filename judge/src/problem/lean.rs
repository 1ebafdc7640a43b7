//! Draws that lean one way, and so give an input a special shape. `rng.usize(1..node)` makes a
//! star if it is always at its lowest, and a path if it is always at its highest.
//!
//! Such a case is drawn twice. In the draft, only the first few draws of each call are steered, as
//! they may be counts. That shows which calls draw items, and how many. Then the items lean too.

use super::choices::MOST_DRAWS_OF_A_COUNT;
use crate::stop::decline;
use crate::text::hash_numbers;
use serde::{Deserialize, Serialize};

/// A case that takes this many times the draws of its draft, and this many more, may never end.
const TIMES_THE_DRAFT: usize = 8;
const SPARE_DRAWS: usize = 1000;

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
}

pub const LEANS: [Lean; 7] =
    [Lean::Even, Lean::Lowest, Lean::Highest, Lean::Rising, Lean::Falling, Lean::Ends, Lean::Runs];

/// How all the calls of a generator lean. Saved failures name these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shape {
    /// Nothing is steered.
    Plain,
    All(Lean),
    /// Each call has a lean of its own.
    Mixed,
}

/// How the counts of a case are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counts {
    Highest,
    /// From this seed: mostly the highest, but also the lowest, or a fraction of the range.
    Varied(u64),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Leaning {
    shape: Shape,
    /// It decides the lean of each call in a mixed shape.
    seed: u64,
    pub counts: Counts,
    dice: fastrand::Rng,
    calls: Vec<Call>,
    /// A draft has no such limit.
    draws_left: Option<usize>,
}

/// One call of `rng` in the source.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Call {
    id: u32,
    lean: Lean,
    draws: usize,
    draws_in_draft: usize,
    last: i128,
}

impl Leaning {
    pub fn for_draft(shape: Shape, seed: u64, counts: Counts, dice: fastrand::Rng) -> Self {
        Self { shape, seed, counts, dice, calls: Vec::new(), draws_left: None }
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

    /// A value from `low` to `high`, to take the place of the `even` one.
    pub fn value(&mut self, id: u32, low: i128, high: i128, even: i128) -> i128 {
        if let Some(left) = &mut self.draws_left {
            *left = left.checked_sub(1).unwrap_or_else(|| decline());
        }
        let at = self.calls.iter().position(|call| call.id == id).unwrap_or(self.calls.len());
        if at == self.calls.len() {
            let lean = self.lean_of(id);
            self.calls.push(Call { id, lean, draws: 0, draws_in_draft: 0, last: even });
        }
        let call = &mut self.calls[at];
        call.draws += 1;
        call.last = if call.draws.max(call.draws_in_draft) <= MOST_DRAWS_OF_A_COUNT {
            self.counts.value(call, low, high)
        } else if self.draws_left.is_none() {
            even
        } else {
            call.item(&mut self.dice, low, high, even).clamp(low, high)
        };
        call.last
    }

    fn lean_of(&self, id: u32) -> Lean {
        let dice = &mut fastrand::Rng::with_seed(hash_numbers(&[self.seed, id.into()]));
        match self.shape {
            Shape::All(lean) => lean,
            Shape::Mixed if dice.u8(..4) > 0 => LEANS[dice.usize(..LEANS.len())],
            _ => Lean::Even,
        }
    }
}

impl Counts {
    /// It is the same in the draft and after it.
    fn value(self, call: &Call, low: i128, high: i128) -> i128 {
        let Self::Varied(seed) = self else { return high };
        let seed = hash_numbers(&[seed, call.id.into(), call.draws as u64]);
        let dice = &mut fastrand::Rng::with_seed(seed);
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
        let climb = (progress.fract() * (high as f64 - low as f64 + 1.0)) as i128;
        match self.lean {
            Lean::Lowest => low,
            Lean::Highest => high,
            Lean::Rising => low.saturating_add(climb),
            Lean::Falling => high.saturating_sub(climb),
            Lean::Ends => [low, high][dice.usize(..2)],
            Lean::Runs if dice.usize(..=self.draws.isqrt()) > 0 => self.last,
            Lean::Runs | Lean::Even => even,
        }
    }
}
