//! How many inputs are drawn at each size: a few of each small size, then one of each large size,
//! and then round after round of cheap ones. An input is cheap if its size is small, or if it is
//! short, as one large number is.

use crate::problem::generator::{Bulk, LARGEST_SIZE};
use itertools::{Itertools, chain};
use std::iter::successors;

pub const LARGEST_TINY_SIZE: usize = 10;
pub const LARGEST_SMALL_SIZE: usize = 100;
/// A short input is below this, and so is a single case.
pub const SHORT: Bulk = Bulk { cases: 1, bytes: 64 };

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
    pub shares: Vec<Share>,
    pub most_inputs: usize,
    /// Once this much has been drawn at one size, it goes on to the next.
    pub most_bytes: usize,
}

#[derive(Clone, Copy)]
pub struct Share {
    pub size: usize,
    pub count: usize,
    /// This many more are drawn, and the shortest are dropped.
    pub spare: usize,
    /// Only short inputs count. If there are none, the round ends, as larger sizes have fewer still.
    pub is_short: bool,
}

impl Amount {
    pub fn most_inputs(self) -> usize {
        match self {
            Self::Few => 200,
            Self::Many => 2500,
            Self::Asked(count) => count,
        }
    }

    /// How often [`further_round`] may follow [`opening_rounds`].
    pub fn most_further_rounds(self) -> usize {
        match self {
            Self::Few => 0,
            // Ten are enough, unless the inputs are long or hard to vary.
            Self::Many => 23,
            Self::Asked(_) => usize::MAX,
        }
    }
}

/// The steps are gentle, so that a generator with no cap is noticed in time.
fn sizes() -> impl Iterator<Item = usize> {
    successors(Some(1), |&size| match size {
        ..LARGEST_SMALL_SIZE => Some(size + 1 + size / 10 * 2),
        LARGEST_SMALL_SIZE..1_000_000 => Some(size * 2),
        1_000_000..LARGEST_SIZE => Some(size.saturating_mul(4).min(LARGEST_SIZE)),
        _ => None,
    })
}

/// Tiny inputs show most mistakes, and are the easiest to read.
fn share(size: usize, tiny_count: usize) -> Share {
    let count = match size {
        ..=LARGEST_TINY_SIZE => tiny_count,
        _ if size <= LARGEST_SMALL_SIZE => 4,
        _ => 0,
    };
    Share { size, count, spare: 0, is_short: false }
}

fn short_shares() -> impl Iterator<Item = Share> {
    let large = sizes().filter(|&size| size > LARGEST_SMALL_SIZE);
    large.map(|size| Share { size, count: 6, spare: 0, is_short: true })
}

/// These cover every size. However few inputs are `wanted`, a fifth of them are the largest.
pub fn opening_rounds(wanted: usize) -> Vec<Round> {
    const LARGE_SIZES_IN_A_ROUND: usize = 4;
    let (small, large): (Vec<_>, Vec<_>) = sizes().partition(|&size| size <= LARGEST_SMALL_SIZE);
    let large_count = large.len().min(wanted / 5);
    let shares = small.into_iter().map(|size| share(size, 12)).collect();
    let mut rounds =
        vec![Round { shares, most_inputs: wanted - large_count, most_bytes: 16 << 20 }];

    let first_kept = large.len() - large_count;
    let large_share = |(at, size)| Share {
        size,
        count: usize::from(at >= first_kept),
        spare: 3,
        is_short: false,
    };
    for shares in &large.into_iter().enumerate().map(large_share).chunks(LARGE_SIZES_IN_A_ROUND) {
        rounds.push(Round { shares: shares.collect(), most_inputs: wanted, most_bytes: 1 << 20 });
    }
    rounds.push(cheap_round(short_shares()));
    rounds
}

/// Beside their short inputs, the large sizes get only what the small ones pass on.
pub fn further_round() -> Round {
    cheap_round(chain(sizes().map(|size| share(size, 20)), short_shares()))
}

fn cheap_round(shares: impl Iterator<Item = Share>) -> Round {
    Round { shares: shares.collect(), most_inputs: usize::MAX, most_bytes: 128 << 10 }
}
