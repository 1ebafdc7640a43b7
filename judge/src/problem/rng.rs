//! Where a generator gets its random values. Every draw is a number from a range, which the tool
//! may steer.

use super::choices::{Choice, Playback, WIDE_RANGE};
use super::distinct::{Pick, picks};
use super::lean::Leaning;
use crate::text::hash;
use itertools::{Either, Itertools};
use std::ops::{Bound, RangeBounds};
use std::panic::Location;

const LETTERS_AND_DIGITS: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
/// A call is told from others by its line and its column, which is less than this.
const COLUMNS: u32 = 1000;

/// A source of random values. The one that a generator is given may lean, so that a draw is always
/// the lowest of its range, for example. One that you make yourself draws evenly.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rng {
    even: fastrand::Rng,
    pub(super) leaning: Option<Leaning>,
    pub(super) playback: Option<Playback>,
    /// The draws so far, if they are wanted.
    pub(super) record: Option<Vec<Choice>>,
    pub(super) draws: usize,
}

macro_rules! integer_draws {
    ($($integer:ident)*) => {$(
        /// A number in `range`, which must not be empty.
        #[track_caller]
        pub fn $integer(&mut self, range: impl RangeBounds<$integer>) -> $integer {
            let low = match range.start_bound() {
                Bound::Included(&start) => Some(start),
                Bound::Excluded(start) => start.checked_add(1),
                Bound::Unbounded => Some($integer::MIN),
            };
            let high = match range.end_bound() {
                Bound::Included(&end) => Some(end),
                Bound::Excluded(end) => end.checked_sub(1),
                Bound::Unbounded => Some($integer::MAX),
            };
            let Some((low, high)) = low.zip(high).filter(|(low, high)| low <= high) else {
                panic!("empty range: {:?}..{:?}", range.start_bound(), range.end_bound())
            };
            let even = self.even.$integer(low..=high);
            // Only the upper half of `u128` is too large to be steered.
            if high > 0 && (high as i128) < 0 {
                return even;
            }
            self.steer(caller(), low as i128, high as i128, even as i128) as $integer
        }
    )*};
}

impl Rng {
    /// With a random seed.
    pub fn new() -> Self {
        Self::default()
    }

    pub const fn with_seed(seed: u64) -> Self {
        let even = fastrand::Rng::with_seed(seed);
        Self { even, leaning: None, playback: None, record: None, draws: 0 }
    }

    /// From now on it draws evenly, from this seed.
    pub fn seed(&mut self, seed: u64) {
        *self = Self::with_seed(seed);
    }

    pub fn get_seed(&self) -> u64 {
        self.even.get_seed()
    }

    /// Another source, which draws evenly.
    #[track_caller]
    pub fn fork(&mut self) -> Self {
        // If the seed leaned, all forks would be the same.
        let leaning = self.leaning.take();
        let seed = self.u64(..);
        self.leaning = leaning;
        Self::with_seed(seed)
    }

    fn steer(&mut self, call: u32, low: i128, high: i128, mut value: i128) -> i128 {
        self.draws += 1;
        let played = self.playback.as_mut().map(|playback| playback.next_for(call));
        if let Some(played) = played {
            value = played.value.clamp(low, high);
        } else if let Some(leaning) = &mut self.leaning {
            value = leaning.value(call, low, high, value);
        }
        if let Some(record) = &mut self.record {
            let identity = match played {
                _ if low.abs_diff(high) < WIDE_RANGE => None,
                Some(played) => played.identity,
                None => Some(hash(&value.to_le_bytes()) as u32),
            };
            let (simplest, is_lowest, is_highest) =
                (0.clamp(low, high), value == low, value == high);
            record.push(Choice { call, value, simplest, is_lowest, is_highest, identity });
        }
        value
    }

    integer_draws!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

    #[track_caller]
    pub fn bool(&mut self) -> bool {
        self.u8(..2) == 1
    }

    /// From 0 up to 1, which is left out.
    #[track_caller]
    pub fn f64(&mut self) -> f64 {
        self.u64(..1 << 53) as f64 / 2f64.powi(53)
    }

    #[track_caller]
    pub fn f64_inclusive(&mut self) -> f64 {
        self.u64(..=1 << 53) as f64 / 2f64.powi(53)
    }

    /// From 0 up to 1, which is left out.
    #[track_caller]
    pub fn f32(&mut self) -> f32 {
        self.u32(..1 << 24) as f32 / 2f32.powi(24)
    }

    #[track_caller]
    pub fn f32_inclusive(&mut self) -> f32 {
        self.f64_inclusive() as f32
    }

    #[track_caller]
    pub fn char(&mut self, range: impl RangeBounds<char>) -> char {
        let code = |letter: &char| u32::from(*letter);
        let end = match range.end_bound() {
            Bound::Unbounded => Bound::Included(&char::MAX),
            end => end,
        };
        // A few codes in the middle are no characters.
        loop {
            if let Ok(letter) = self.u32((range.start_bound().map(code), end.map(code))).try_into()
            {
                return letter;
            }
        }
    }

    #[track_caller]
    pub fn lowercase(&mut self) -> char {
        self.char('a'..='z')
    }

    #[track_caller]
    pub fn uppercase(&mut self) -> char {
        self.char('A'..='Z')
    }

    #[track_caller]
    pub fn alphabetic(&mut self) -> char {
        LETTERS_AND_DIGITS[self.usize(..52)].into()
    }

    #[track_caller]
    pub fn alphanumeric(&mut self) -> char {
        LETTERS_AND_DIGITS[self.usize(..62)].into()
    }

    /// `base` is 1 to 36.
    #[track_caller]
    pub fn digit(&mut self, base: u32) -> char {
        char::from_digit(self.u32(..base), 36).expect("the base should be 36 at most")
    }

    /// One of `items`, if there are any.
    #[track_caller]
    pub fn choice<I: IntoIterator<IntoIter: ExactSizeIterator>>(
        &mut self,
        items: I,
    ) -> Option<I::Item> {
        let mut items = items.into_iter();
        let last = items.len().checked_sub(1)?;
        items.nth(self.usize(..=last))
    }

    /// `amount` of the `items` in random order, or all if there are fewer. None is taken twice. A
    /// range takes no time, however wide it is.
    #[track_caller]
    pub fn choose_multiple<I: IntoIterator>(&mut self, items: I, amount: usize) -> Vec<I::Item> {
        let items = items.into_iter();
        let (least, most) = items.size_hint();
        let is_length_known = least == most.unwrap_or(usize::MAX);
        let mut items = if is_length_known {
            Either::Left(items)
        } else {
            Either::Right(items.collect_vec().into_iter())
        };
        let length = items.size_hint().0;
        let mut ranks = Vec::new();
        for taken in 0..amount.min(length) {
            ranks.push(self.usize(..length - taken));
        }
        let mut chosen = ranks.iter().map(|_| None).collect_vec();
        let mut passed: usize = 0;
        for Pick { turn, place } in picks(&ranks) {
            chosen[turn] = items.nth(place - passed);
            passed = place + 1;
        }
        chosen.into_iter().flatten().collect()
    }

    /// With its lowest draws, this leaves the items in order.
    #[track_caller]
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        // This changes no odds, but it lets a lean give the opposite order too. It counts as a call
        // of its own, one column on.
        let even = self.even.bool().into();
        if self.steer(caller() + 1, 0, 1, even) == 1 {
            items.reverse();
        }
        for at in 1..items.len() {
            items.swap(at, at - self.usize(..=at));
        }
    }

    #[track_caller]
    pub fn fill(&mut self, bytes: &mut [u8]) {
        for byte in bytes {
            *byte = self.u8(..);
        }
    }
}

#[track_caller]
fn caller() -> u32 {
    let place = Location::caller();
    place.line() * COLUMNS + place.column()
}

pub fn line_of(call: u32) -> u32 {
    call / COLUMNS
}

pub fn column_of(call: u32) -> u32 {
    call % COLUMNS
}
