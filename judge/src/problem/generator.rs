//! Inputs from a function of their size.

use fastrand::Rng;
use serde::{Deserialize, Serialize};

pub const LARGEST_SIZE: usize = 1_000_000_000;
/// No more cases are joined to an input of this length, as a statement may limit their sum.
pub const MOST_JOINED_MIB: usize = 2;

pub type Generator = fn(&mut Rng, usize) -> String;

/// A request for inputs of one size.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Draw {
    pub seed: u64,
    pub size: usize,
    /// `None` if the generator makes whole inputs.
    pub most_cases: Option<usize>,
    pub count: usize,
    /// Drawing ends early once this much has been drawn, kept or not.
    pub most_bytes: usize,
    /// Only inputs that are smaller than this are kept.
    pub below: Option<Bulk>,
}

/// Of two inputs, the one with fewer cases is the smaller, and then the shorter one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Bulk {
    pub cases: usize,
    pub bytes: usize,
}

pub struct Drawn {
    pub text: String,
    /// The cases that end the text. There are none unless the problem is counted.
    pub case_lengths: Vec<usize>,
}

impl Drawn {
    /// The count, then the cases.
    pub fn joined(cases: &[impl AsRef<str>]) -> Self {
        let mut text = format!("{}\n", cases.len());
        text.extend(cases.iter().map(AsRef::as_ref));
        Self { text, case_lengths: cases.iter().map(|case| case.as_ref().len()).collect() }
    }

    pub fn bulk(&self) -> Bulk {
        Bulk { cases: self.case_lengths.len().max(1), bytes: self.text.len() }
    }
}

impl Draw {
    pub fn from(&self, generator: Generator) -> Vec<Drawn> {
        const TRIES_FOR_EACH: usize = 50;
        let mut rng = Rng::with_seed(self.seed);
        let mut kept = Vec::new();
        let mut bytes = 0;
        for _ in 0..TRIES_FOR_EACH * self.count {
            let drawn = match self.most_cases {
                Some(most) => draw_cases(generator, &mut rng, self.size, most),
                None => Drawn { text: generator(&mut rng, self.size), case_lengths: Vec::new() },
            };
            bytes += drawn.text.len();
            if self.below.is_none_or(|bound| drawn.bulk() < bound) {
                kept.push(drawn);
            }
            if kept.len() == self.count || bytes > self.most_bytes {
                break;
            }
        }
        kept
    }
}

fn draw_cases(generator: Generator, rng: &mut Rng, size: usize, most: usize) -> Drawn {
    let is_full = size == LARGEST_SIZE;
    // Now and then there are many small cases, which even a slow reference can answer.
    let count = if is_full || rng.u8(..16) == 0 {
        most.min(size.max(100))
    } else {
        rng.usize(1..=most.min(size))
    };
    let mut cases = Vec::new();
    let mut bytes = 0;
    while cases.len() < count && bytes < MOST_JOINED_MIB << 20 {
        // A small case after a large one shows what the large one has left behind.
        let size =
            if is_full || cases.is_empty() || rng.bool() { size } else { rng.usize(1..=size) };
        let mut case = generator(rng, size);
        if !case.ends_with('\n') {
            case.push('\n');
        }
        bytes += case.len();
        cases.push(case);
    }
    Drawn::joined(&cases)
}
