//! How many inputs are drawn at each size, and in what order. An input is cheap if its size is small,
//! or if it is short, as one large number is.

use crate::problem::Problem;
use crate::problem::generator::{Aim, LARGEST_SIZE, LARGEST_SMALL_SIZE};
use crate::problem::lean::{Lean, SIMPLE_LEANS, Shape};
use itertools::{Itertools, chain};
use std::iter::successors;

pub const LARGEST_TINY_SIZE: usize = 10;
/// Up to here a shape costs little, and a slow reference may still answer it.
const LARGEST_MIDDLING_SIZE: usize = 30_000;
/// The slowest of the survey's shapes are drawn again, at each of these steps.
pub const ENLARGEMENTS: [Enlargement; 2] =
    [Enlargement { one_in: 12, part: 3 }, Enlargement { one_in: 4, part: 1 }];
/// The survey's inputs have at most this part of the bytes of the largest.
pub const SURVEY_PART: usize = 12;

pub struct Enlargement {
    /// How many of the last step's shapes there are for each that is kept.
    pub one_in: usize,
    /// As [`SURVEY_PART`].
    pub part: usize,
}

/// The parts of the schedule, in order.
#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    /// A few inputs of each small size.
    Opening,
    /// Rounds of cheap inputs, which get a head start on the large ones.
    Early,
    /// Every large size, and a few shapes at the largest.
    Large,
    /// Many shapes, at a size where a quadratic step shows and yet a run is quick.
    Survey,
    /// More cheap inputs, up to the number that is wanted.
    Rest,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Amount {
    /// A few of every size, for `just test`.
    Few,
    /// Further rounds of cheap inputs too, unless the problem is a `Case`.
    Many,
    Asked(usize),
}

#[derive(Clone)]
pub struct Round {
    pub stage: Stage,
    pub shares: Vec<Share>,
    /// How many of the wanted inputs it has to leave for later rounds.
    pub reserved: usize,
    /// Once this much has been drawn at one size, it goes on to the next.
    pub most_bytes: usize,
}

#[derive(Clone, Copy)]
pub struct Share {
    pub size: usize,
    pub count: usize,
    pub aim: Aim,
    /// With `None`, nearly a third of the inputs lean.
    pub shape: Option<Shape>,
}

impl Share {
    pub fn next_shape(&self, dice: &mut fastrand::Rng) -> Shape {
        self.shape.unwrap_or_else(|| match dice.u8(..16) {
            0..3 => Shape::Mixed,
            3..5 => Shape::All(Lean::Landmarks),
            _ => Shape::Plain,
        })
    }
}

impl Amount {
    pub fn most_inputs(self) -> usize {
        match self {
            Self::Few => 200,
            Self::Many => 2500,
            Self::Asked(count) => count,
        }
    }

    /// How often [`further_round`] may follow [`planned_rounds`].
    pub fn most_further_rounds(self) -> usize {
        match self {
            Self::Few => 0,
            // A few are enough, unless the inputs are long or hard to vary.
            Self::Many => 24,
            Self::Asked(_) => usize::MAX,
        }
    }
}

/// The steps are gentle, so that a generator with no cap is noticed in time.
pub fn sizes() -> impl Iterator<Item = usize> {
    successors(Some(1), |&size| match size {
        ..LARGEST_SMALL_SIZE => Some(size + 1 + size / 10 * 2),
        LARGEST_SMALL_SIZE..1_000_000 => Some(size * 2),
        1_000_000..LARGEST_SIZE => Some(size.saturating_mul(4).min(LARGEST_SIZE)),
        _ => None,
    })
}

fn large_sizes() -> impl Iterator<Item = usize> {
    sizes().filter(|&size| size > LARGEST_SMALL_SIZE)
}

/// Tiny inputs show most mistakes, and are the easiest to read. The large sizes get only what the
/// small ones pass on.
fn small_shares(tiny_count: usize) -> impl Iterator<Item = Share> {
    sizes().map(move |size| {
        let count = match size {
            ..=LARGEST_TINY_SIZE => tiny_count,
            // A brute force may still answer these.
            _ if size <= 2 * LARGEST_TINY_SIZE => tiny_count / 4,
            _ if size <= LARGEST_SMALL_SIZE => 4,
            _ => 0,
        };
        Share { size, count, aim: Aim::Any, shape: None }
    })
}

/// An input of a few numbers has few chances of a landmark, so it gets some more at the largest size.
fn short_shares() -> impl Iterator<Item = Share> {
    let any = |size: usize| Share { size, count: 6, aim: Aim::Short, shape: None };
    let landmarks =
        Share { count: 12, shape: Some(Shape::All(Lean::Landmarks)), ..any(LARGEST_SIZE) };
    large_sizes().map(any).chain([landmarks])
}

/// One input of each large size, and one of each shape at the largest.
fn large_shares(problem: &Problem) -> Vec<Share> {
    let one =
        |size: usize, aim: Aim, shape: Shape| Share { size, count: 1, aim, shape: Some(shape) };
    let mut shares = Vec::new();
    for size in large_sizes() {
        shares.push(one(size, Aim::Long, Shape::Plain));
        if size <= LARGEST_MIDDLING_SIZE || size == LARGEST_SIZE {
            shares.push(one(size, Aim::Long, Shape::Mixed));
        }
    }
    if problem.most_cases.is_some() {
        let leans = [Lean::Even, Lean::Lowest, Lean::Highest];
        shares.extend(leans.map(|lean| one(LARGEST_SIZE, Aim::Alone, Shape::All(lean))));
    }
    if !problem.sum_limits.is_empty() {
        let shapes = [Shape::Plain, Shape::All(Lean::Highest), Shape::Mixed];
        shares.extend(shapes.map(|shape| one(LARGEST_SIZE, Aim::ManyCases, shape)));
    }
    shares.extend(SIMPLE_LEANS.map(|lean| one(LARGEST_SIZE, Aim::Long, Shape::All(lean))));
    shares
}

/// These cover every size and shape. However few inputs are wanted, a fifth are the largest.
pub fn planned_rounds(amount: Amount, problem: &Problem) -> Vec<Round> {
    const EARLY_ROUNDS: usize = 4;
    const LARGE_INPUTS_IN_A_ROUND: usize = 4;
    const MOST_SURVEYED: usize = 144;
    const SURVEYED_IN_A_ROUND: usize = 24;
    let mut large = large_shares(problem);
    let large_count = large.len().min(amount.most_inputs() / 5);
    large.iter_mut().rev().skip(large_count).for_each(|share| share.count = 0);
    let surveyed = MOST_SURVEYED.min(amount.most_inputs() / 16);
    let reserved = large_count + surveyed + surveyed.div_ceil(8);

    let shares = small_shares(12).filter(|share| share.count > 0).collect_vec();
    let mut rounds = vec![Round { stage: Stage::Opening, shares, reserved, most_bytes: 16 << 20 }];
    if amount != Amount::Few {
        rounds
            .extend(vec![Round { stage: Stage::Early, reserved, ..further_round() }; EARLY_ROUNDS]);
    }

    // With every size in one round, shrinking knows from then on how large a size may be.
    let shapes = large.split_off(large.partition_point(|share| share.size < LARGEST_SIZE) + 1);
    rounds.push(round(Stage::Large, large));
    rounds.extend(shapes.chunks(LARGE_INPUTS_IN_A_ROUND).map(|it| round(Stage::Large, it.into())));
    rounds.push(Round {
        reserved: reserved - large_count,
        ..round(Stage::Large, short_shares().collect())
    });

    // Its size is not known until the generator has been tried.
    let survey =
        vec![Share { size: 0, count: 1, aim: Aim::One, shape: Some(Shape::Mixed) }; surveyed];
    rounds.extend(survey.chunks(SURVEYED_IN_A_ROUND).map(|it| round(Stage::Survey, it.into())));
    rounds
}

pub fn further_round() -> Round {
    round(Stage::Rest, chain(small_shares(24), short_shares()).collect())
}

fn round(stage: Stage, shares: Vec<Share>) -> Round {
    Round { stage, shares, reserved: 0, most_bytes: 128 << 10 }
}
