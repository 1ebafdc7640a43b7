//! Draws that lean one way, and so give an input a special shape. `rng.usize(1..node)` makes a
//! star if it is always at its lowest, and a path if it is always at its highest.

use serde::{Deserialize, Serialize};
use std::panic::Location;

/// A list is taken to have `size` items, but no more than this.
const LONGEST_LIST: usize = 200_000;
const MOST_LEANING_DRAWS: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Lean {
    Even,
    Lowest,
    Highest,
    Rising,
    Falling,
    Ends,
    Runs,
    /// Each call of `rng` in the source has one of the others, or none.
    Mixed,
}

/// Those that give a shape.
pub const LEANS: [Lean; 7] =
    [Lean::Lowest, Lean::Highest, Lean::Rising, Lean::Falling, Lean::Ends, Lean::Runs, Lean::Mixed];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Leaning {
    lean: Lean,
    size: usize,
    /// This case is meant to be long, so its counts should often be at their highest.
    wants_many: bool,
    dice: fastrand::Rng,
    calls: Vec<Call>,
}

/// One call of `rng` in the source, and what it has drawn in this case.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Call {
    place: &'static Location<'static>,
    first_lean: Lean,
    later_lean: Lean,
    draws: usize,
    last: i128,
    /// It seemed to draw until it had distinct values, which never ends under a lean.
    is_stuck: bool,
}

impl Leaning {
    pub fn new(lean: Lean, dice: fastrand::Rng) -> Self {
        Self { lean, size: 1, wants_many: false, dice, calls: Vec::new() }
    }

    pub fn start_case(&mut self, size: usize, wants_many: bool) {
        (self.size, self.wants_many) = (size, wants_many);
        self.calls.iter_mut().for_each(|call| call.draws = 0);
    }

    /// A value from `low` to `high`, to take the place of the `even` one.
    pub fn value(&mut self, place: &'static Location, low: i128, high: i128, even: i128) -> i128 {
        let Self { lean, size, wants_many, dice, calls } = self;
        let at = calls.iter().position(|call| call.place == place).unwrap_or(calls.len());
        if at == calls.len() {
            let later_lean =
                if *lean == Lean::Mixed { LEANS[dice.usize(..LEANS.len())] } else { *lean };
            let first_lean = later_lean;
            calls.push(Call { place, first_lean, later_lean, draws: 0, last: 0, is_stuck: false });
        }
        let call = &mut calls[at];
        if call.is_stuck {
            return even;
        }
        let mut lean = call.later_lean;
        if call.draws == 0 {
            // A first draw is mostly a count, which cannot always share the lean of its items.
            let options = if *wants_many {
                [Lean::Highest, Lean::Highest, Lean::Even, lean]
            } else {
                [Lean::Even, lean, Lean::Even, lean]
            };
            lean = options[dice.usize(..4)];
            call.first_lean = lean;
            call.last = even;
        }
        let progress = (call.draws as f64 + dice.f64()) / (*size).min(LONGEST_LIST) as f64;
        let climb = progress * (high as f64 - low as f64 + 1.0);
        call.draws += 1;
        // There is room for a grid whose sides follow `size`.
        call.is_stuck = call.draws > MOST_LEANING_DRAWS.min(size.saturating_mul(*size + 4) + 200);
        let value = match lean {
            Lean::Lowest => low,
            Lean::Highest => high,
            Lean::Rising => low.saturating_add(climb as i128),
            Lean::Falling => high.saturating_sub(climb as i128),
            Lean::Ends => [low, high][dice.usize(..2)],
            Lean::Runs if dice.usize(..=call.draws.isqrt()) > 0 => call.last,
            _ => even,
        };
        call.last = value.clamp(low, high);
        call.last
    }

    /// How the draws of this case have leaned, in a sentence for each call.
    pub fn in_words(&self) -> Vec<String> {
        self.calls.iter().filter_map(Call::in_words).collect()
    }
}

impl Call {
    fn in_words(&self) -> Option<String> {
        let (which, lean) = match self.draws {
            0 => return None,
            1 => ("a draw", self.first_lean),
            _ if self.is_stuck => ("for a long time, every draw", self.later_lean),
            _ if self.first_lean == self.later_lean => ("every draw", self.later_lean),
            _ => ("after the first, every draw", self.later_lean),
        };
        let how = match lean {
            Lean::Lowest => "took its lowest value",
            Lean::Highest => "took its highest value",
            Lean::Ends => "took its lowest or its highest value",
            Lean::Rising if self.draws > 1 => "rose through its range",
            Lean::Falling if self.draws > 1 => "fell through its range",
            Lean::Runs if self.draws > 1 => "was likely to repeat the one before",
            _ => return None,
        };
        // The path starts with the problem's folder.
        let (_, file) = self.place.file().split_once(['/', '\\']).unwrap_or_default();
        Some(format!("{which} at line {} of {file} {how}", self.place.line()))
    }
}
