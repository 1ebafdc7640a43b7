//! Draws the cases of one input. A case may take many calls of the generator: to get one that is not
//! declined, to get one of the length that is aimed at, and to make its items lean.

use super::generator::{
    Aim, Draw, Drawn, Generator, LARGEST_SIZE, LARGEST_SMALL_SIZE, SHORT_BYTES,
};
use super::lean::{Counts, Leaning, Shape};
use super::rng::Rng;

/// A draft is declined this often before it is given up. That ends sooner if each takes many draws.
const MOST_DECLINES: usize = 100;
const LEAST_DECLINES: usize = 20;
const MOST_DECLINED_DRAWS: usize = 1_000_000;
/// A lean that is declined this often is at fault itself.
const TRIES_FOR_A_LEAN: usize = 3;
/// The highest counts may not give the longest case, as in `if rng.bool() { 10 } else { size }`.
const TRIES_FOR_LONG: usize = 3;
const TRIES_FOR_SHORT: usize = 50;
/// A case of this length is far from short, and costs too much to draw again.
const HOPELESS_BYTES: usize = 10_000;

pub struct Drafter<'a> {
    generator: &'a Generator<'a>,
    draw: Draw,
    dice: fastrand::Rng,
    /// For the next draft. Without these, its counts are varied anew.
    counts: Option<Counts>,
    /// Calls that ran away when they leaned. They now draw evenly, so that the others can lean.
    runaways: Vec<u32>,
}

/// A case whose items do not lean yet.
struct Draft {
    case: Drawn,
    seed: u64,
    leaning: Option<Leaning>,
}

impl<'a> Drafter<'a> {
    pub fn new(generator: &'a Generator, draw: Draw, dice: fastrand::Rng) -> Self {
        let is_large = matches!(draw.aim, Aim::Long | Aim::Alone | Aim::ManyCases);
        let counts = (is_large && draw.shape != Shape::Mixed).then_some(Counts::Highest);
        Self { generator, draw, dice, counts, runaways: Vec::new() }
    }

    /// `None` if all that were tried were declined.
    pub fn case(&mut self, size: usize, aim: Aim) -> Option<Drawn> {
        for _ in 0..TRIES_FOR_A_LEAN {
            let Draft { case, seed, leaning } = self.aimed_draft(size, aim)?;
            let Some(mut leaning) = leaning else { return Some(case) };
            leaning.even_calls.clone_from(&self.runaways);
            let counts = leaning.counts;
            let rng = &mut Rng::with_seed(seed);
            rng.leaning = Some(leaning.after_draft());
            if let Some(case) = self.generator.case(rng, size) {
                // The time limit is tested by cases that are all as large as the first.
                self.counts = (self.draw.size == LARGEST_SIZE).then_some(counts);
                return Some(case);
            }
            self.runaways.extend(rng.leaning.iter().flat_map(Leaning::runaways));
        }
        None
    }

    fn aimed_draft(&mut self, size: usize, aim: Aim) -> Option<Draft> {
        let mut draft = self.draft(size)?;
        for tries in 1.. {
            let bytes = draft.case.text.len();
            let is_wanted = match aim {
                Aim::Long | Aim::Alone => tries < TRIES_FOR_LONG,
                Aim::Short => {
                    tries < TRIES_FOR_SHORT && (SHORT_BYTES..HOPELESS_BYTES).contains(&bytes)
                }
                Aim::Any | Aim::One | Aim::ManyCases => false,
            };
            if !is_wanted {
                break;
            }
            let Some(other) = self.draft(size) else { break };
            if aim == Aim::Short || other.case.text.len() >= bytes {
                draft = other;
            }
        }
        Some(draft)
    }

    fn draft(&mut self, size: usize) -> Option<Draft> {
        let mut declined_draws: usize = 0;
        for declines in 1..=MOST_DECLINES {
            let seed = self.dice.u64(..);
            let mut rng = Rng::with_seed(seed);
            if self.draw.is_steered() {
                let Draw { shape, seed, size, aim } = self.draw;
                let is_small = aim == Aim::Any && size <= LARGEST_SMALL_SIZE;
                let varied = if is_small { Counts::Modest } else { Counts::Varied };
                let counts = self.counts.take().unwrap_or(varied(self.dice.u64(..)));
                rng.leaning = Some(Leaning::for_draft(shape, seed, counts, self.dice.fork()));
            }
            if let Some(case) = self.generator.case(&mut rng, size) {
                return Some(Draft { case, seed, leaning: rng.leaning });
            }
            declined_draws += rng.draws;
            if declines >= LEAST_DECLINES && declined_draws > MOST_DECLINED_DRAWS {
                break;
            }
        }
        None
    }
}
