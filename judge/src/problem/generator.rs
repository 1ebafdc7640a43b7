//! Inputs from a function of their size: drawn from a seed, or played from a list of choices.

use super::Problem;
use super::choices::{COUNT, Choice, Playback, SIZE, has_new_tie};
use super::drafts::Drafter;
use super::lean::Shape;
use super::rng::Rng;
use crate::stop::unless_declined;
use itertools::{Itertools, izip};
use serde::{Deserialize, Serialize};

pub const LARGEST_SIZE: usize = 1_000_000_000;
pub const LARGEST_SMALL_SIZE: usize = 100;
/// Cases are joined only up to this length, unless the problem states a limit on their sum.
pub const MOST_JOINED_MIB: usize = 2;
/// A short input is below this.
pub const SHORT_BYTES: usize = 64;

#[derive(Clone, Copy)]
pub struct SumLimit {
    pub most: usize,
    pub amount: fn(&str) -> usize,
}

/// It leaves room for the line with the count.
const BYTES: SumLimit = SumLimit { most: (MOST_JOINED_MIB << 20) - 20, amount: str::len };

/// All that one input follows from. Saved failures hold these.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Draw {
    pub seed: u64,
    pub size: usize,
    pub shape: Shape,
    pub aim: Aim,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Aim {
    Any,
    /// One case, as it comes.
    One,
    /// One case, which is drawn again and again in the hope of a short one.
    Short,
    /// Its first case is the longest of a few.
    Long,
    /// As [`Self::Long`], with no other case.
    Alone,
    /// As many cases as there may be, which share the limit on their sum.
    ManyCases,
}

/// One case, or a whole input.
pub struct Drawn {
    pub text: String,
    /// Playing these gives the text again.
    pub choices: Vec<Choice>,
}

pub struct Generator<'a> {
    pub problem: &'a Problem,
    pub function: &'a dyn Fn(&mut Rng, usize) -> String,
    pub keeps_choices: bool,
}

impl Draw {
    pub fn is_steered(&self) -> bool {
        self.shape != Shape::Plain
    }
}

impl Generator<'_> {
    /// `None` if it declined every first case that was tried.
    pub fn draw(&self, draw: Draw) -> Option<Drawn> {
        let Draw { seed, mut size, aim, .. } = draw;
        let mut dice = fastrand::Rng::with_seed(seed);
        let mut drafter = Drafter::new(self, draw, dice.fork());
        let is_full = size == LARGEST_SIZE;
        let is_alone = matches!(aim, Aim::One | Aim::Short | Aim::Alone);
        let most = if is_alone { 1 } else { self.problem.most_cases.unwrap_or(1) };
        // Now and then there are many small cases, which even a slow reference can answer.
        let count = if is_full || dice.u8(..16) == 0 {
            most.min(size.max(100))
        } else {
            dice.usize(1..=most.min(size))
        };

        let has_limit = !self.problem.sum_limits.is_empty();
        let limits = if has_limit { &self.problem.sum_limits[..] } else { &[BYTES] };
        let mut rooms = limits.iter().map(|limit| limit.most).collect_vec();
        let mut cases = Vec::new();
        while cases.len() < count && size > 0 {
            let case_size = if aim == Aim::ManyCases {
                // A case is about half of its size.
                let share = rooms.iter().max()? / (count - cases.len());
                share.saturating_mul(2).clamp(1, size)
            } else if is_full || cases.is_empty() || dice.bool() {
                size
            } else {
                // A small case after a large one shows what the large one has left behind.
                dice.usize(1..=size)
            };
            let case_aim = if cases.is_empty() { aim } else { Aim::Any };
            let Some(case) = drafter.case(case_size, case_aim) else { break };
            let amounts = limits.iter().map(|limit| (limit.amount)(&case.text)).collect_vec();
            let fits = izip!(&amounts, &rooms).all(|(amount, room)| amount <= room);
            if fits || (cases.is_empty() && !has_limit) {
                izip!(&mut rooms, amounts).for_each(|(room, it)| *room = room.saturating_sub(it));
                cases.push(case);
            } else if has_limit {
                // A size above all that the case measures is past the generator's cap.
                size = (case_size / 2).min(amounts.into_iter().fold(case.text.len(), usize::max));
                assert!(
                    size > 0 || !cases.is_empty(),
                    "even a case of size 1 is past its `sum_limit`"
                );
            } else {
                break;
            }
        }
        (!cases.is_empty()).then(|| self.joined(cases))
    }

    /// `None` if these choices make no valid input, as far as is known.
    pub fn play(&self, choices: Vec<Choice>, largest_size: usize) -> Option<Drawn> {
        let rng = &mut Rng::with_seed(0);
        rng.playback = Some(Playback::new(choices));
        let choose = |rng: &mut Rng, call: u32, most: usize| {
            let value = unless_declined(|| Some(rng.playback.as_mut()?.next_for(call).value))??;
            Some(value.clamp(1, most as i128) as usize)
        };
        let mut cases = Vec::new();
        for _ in 0..choose(rng, COUNT, self.problem.most_cases.unwrap_or(1))? {
            let size = choose(rng, SIZE, largest_size)?;
            cases.push(self.case(rng, size)?);
        }
        let is_kept = |SumLimit { most, amount }: &SumLimit| {
            cases.iter().map(|case| amount(&case.text)).sum::<usize>() <= *most
        };
        let has_tie = cases.iter().any(|case| has_new_tie(&case.choices));
        (self.problem.sum_limits.iter().all(is_kept) && !has_tie).then(|| self.joined(cases))
    }

    /// One call of the function. `None` if the case is declined.
    pub fn case(&self, rng: &mut Rng, size: usize) -> Option<Drawn> {
        rng.record = self.keeps_choices.then(|| vec![own_choice(SIZE, size)]);
        let mut text = unless_declined(|| (self.function)(rng, size))?;
        if self.problem.most_cases.is_some() && !text.ends_with('\n') {
            text.push('\n');
        }
        Some(Drawn { text, choices: rng.record.take().unwrap_or_default() })
    }

    fn joined(&self, cases: Vec<Drawn>) -> Drawn {
        let count = cases.len();
        let mut input = Drawn {
            text: self.problem.most_cases.map_or(String::new(), |_| format!("{count}\n")),
            choices: vec![own_choice(COUNT, count)],
        };
        for case in cases {
            input.text += &case.text;
            input.choices.extend(case.choices);
        }
        input
    }
}

fn own_choice(call: u32, value: usize) -> Choice {
    Choice { call, value: value as i128, simplest: 1, ..Choice::default() }
}
