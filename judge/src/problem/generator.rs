//! Inputs from a function of their size: drawn from a seed, or played from a list of choices.

use super::Problem;
use super::choices::{Choice, Playback};
use super::lean::{Lean, Leaning};
use super::rng::Rng;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

pub const LARGEST_SIZE: usize = 1_000_000_000;
/// Cases are joined only up to this length, unless the problem states a limit on their sum.
pub const MOST_JOINED_MIB: usize = 2;
/// A short input is below this.
pub const SHORT_BYTES: usize = 64;
/// The calls of the tool's own choices: the number of cases, and the size of each.
const COUNT: u64 = 0;
pub const SIZE: u64 = 1;

#[derive(Clone, Copy)]
pub struct SumLimit {
    pub most: usize,
    pub amount: fn(&str) -> usize,
}

/// It leaves room for the line with the count.
const BYTES: SumLimit = SumLimit { most: (MOST_JOINED_MIB << 20) - 20, amount: str::len };

/// All that one input follows from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Draw {
    pub seed: u64,
    pub size: usize,
    pub lean: Lean,
    pub aim: Aim,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Aim {
    Any,
    /// One case, which is drawn again and again in the hope of a short one.
    Short,
    /// Its first case is the longest of a few.
    Long,
    /// As many cases as there may be, which share the limit on their sum.
    ManyCases,
}

/// One case, or a whole input.
pub struct Drawn {
    pub text: String,
    /// Playing these gives the text again.
    pub choices: Vec<Choice>,
    /// How its draws leaned, in words.
    pub leans: Vec<String>,
}

pub struct Generator<'a> {
    pub problem: &'a Problem,
    pub function: &'a dyn Fn(&mut Rng, usize) -> String,
    pub keeps_choices: bool,
}

impl Generator<'_> {
    pub fn draw(&self, Draw { seed, mut size, lean, aim }: Draw) -> Drawn {
        let mut dice = fastrand::Rng::with_seed(seed);
        let rng = &mut Rng::with_seed(dice.u64(..));
        if lean != Lean::Even {
            rng.leaning = Some(Leaning::new(lean, dice.fork()));
        }
        let is_full = size == LARGEST_SIZE;
        let most = self.problem.most_cases.filter(|_| aim != Aim::Short).unwrap_or(1);
        // Now and then there are many small cases, which even a slow reference can answer.
        let count = if is_full || dice.u8(..16) == 0 {
            most.min(size.max(100))
        } else {
            dice.usize(1..=most.min(size))
        };

        let has_limit = self.problem.sum_limit.is_some();
        let SumLimit { most: mut room, amount } = self.problem.sum_limit.unwrap_or(BYTES);
        let mut cases = Vec::new();
        while cases.len() < count && size > 0 {
            let case_size = if aim == Aim::ManyCases {
                // A case is about half of its size.
                (room / (count - cases.len())).saturating_mul(2).clamp(1, size)
            } else if is_full || cases.is_empty() || dice.bool() {
                size
            } else {
                // A small case after a large one shows what the large one has left behind.
                dice.usize(1..=size)
            };
            let case =
                self.aimed_case(rng, case_size, if cases.is_empty() { aim } else { Aim::Any });
            let amount = amount(&case.text);
            if amount <= room || (cases.is_empty() && !has_limit) {
                room = room.saturating_sub(amount);
                cases.push(case);
            } else if has_limit {
                size = room.min(case_size / 2);
            } else {
                break;
            }
        }
        assert!(!cases.is_empty(), "even a case of size 1 is past its `sum_limit`");
        self.joined(cases)
    }

    /// It panics if these choices make no input.
    pub fn play(&self, choices: Vec<Choice>) -> Drawn {
        let rng = &mut Rng::with_seed(0);
        rng.playback = Some(Playback::new(choices));
        let choose = |rng: &mut Rng, call: u64, most: usize| {
            let value = rng.playback.as_mut().map_or(1, |playback| playback.value_for(call));
            value.clamp(1, most as i128) as usize
        };
        let mut cases = Vec::new();
        for _ in 0..choose(rng, COUNT, self.problem.most_cases.unwrap_or(1)) {
            let size = choose(rng, SIZE, LARGEST_SIZE);
            cases.push(self.case(rng, size, Aim::Any));
        }
        if let Some(SumLimit { most, amount }) = self.problem.sum_limit {
            assert!(cases.iter().map(|case| amount(&case.text)).sum::<usize>() <= most);
        }
        self.joined(cases)
    }

    fn aimed_case(&self, rng: &mut Rng, size: usize, aim: Aim) -> Drawn {
        const TRIES_FOR_LONG: usize = 4;
        const TRIES_FOR_SHORT: usize = 50;
        /// A case of this length is far from short, and costs too much to draw again.
        const HOPELESS_BYTES: usize = 10_000;
        let mut case = self.case(rng, size, aim);
        for tries in 1.. {
            match aim {
                Aim::Long if tries < TRIES_FOR_LONG => {
                    case =
                        std::cmp::max_by_key(case, self.case(rng, size, aim), |it| it.text.len());
                }
                Aim::Short
                    if tries < TRIES_FOR_SHORT
                        && (SHORT_BYTES..HOPELESS_BYTES).contains(&case.text.len()) =>
                {
                    case = self.case(rng, size, aim);
                }
                _ => break,
            }
        }
        case
    }

    fn case(&self, rng: &mut Rng, size: usize, aim: Aim) -> Drawn {
        rng.record = self.keeps_choices.then(|| vec![own_choice(SIZE, size)]);
        if let Some(leaning) = &mut rng.leaning {
            leaning.start_case(size, aim == Aim::Long);
        }
        let mut text = (self.function)(rng, size);
        if self.problem.most_cases.is_some() && !text.ends_with('\n') {
            text.push('\n');
        }
        let leans = rng.leaning.iter().flat_map(Leaning::in_words).collect();
        Drawn { text, choices: rng.record.take().unwrap_or_default(), leans }
    }

    fn joined(&self, cases: Vec<Drawn>) -> Drawn {
        let count = cases.len();
        let mut input = Drawn {
            text: self.problem.most_cases.map_or(String::new(), |_| format!("{count}\n")),
            choices: vec![own_choice(COUNT, count)],
            leans: cases.iter().flat_map(|case| &case.leans).unique().cloned().collect(),
        };
        for case in cases {
            input.text += &case.text;
            input.choices.extend(case.choices);
        }
        input
    }
}

fn own_choice(call: u64, value: usize) -> Choice {
    Choice { call, value: value as i128, simplest: 1 }
}
