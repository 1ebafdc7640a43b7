//! Describes the problem to `just judge`.

#[allow(dead_code)]
#[path = "reference.rs"]
pub mod reference;

use itertools::Itertools;
use judge::{Rng, shorter_lists};
use std::fmt::{self, Display};
use std::str::SplitWhitespace;

const MOST_NUMBERS: usize = 100;
const LARGEST: i64 = 1_000_000_000;

fn main() -> std::process::ExitCode {
    judge::main::<Case>()
}

#[derive(Clone)]
pub struct Case(Vec<i64>);

impl Display for Case {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        writeln!(formatter, "{}\n{}", self.0.len(), self.0.iter().join(" "))
    }
}

impl judge::Case for Case {
    const MOST_PER_INPUT: Option<usize> = None;

    fn parse(words: &mut SplitWhitespace) -> Option<Self> {
        let count: usize = words.next()?.parse().ok()?;
        (0..count).map(|_| words.next()?.parse().ok()).collect::<Option<_>>().map(Self)
    }

    fn within_limits(&self) -> bool {
        (1..=MOST_NUMBERS).contains(&self.0.len())
            && self.0.iter().all(|number| (-LARGEST..=LARGEST).contains(number))
    }

    fn answer(input: &str) -> String {
        reference::solve(input)
    }

    fn generate(rng: &mut Rng) -> Vec<Vec<Self>> {
        let mut cases: Vec<Self> = Vec::new();
        for count in 1..=MOST_NUMBERS {
            cases.push(Self((0..count).map(|_| rng.i64(-LARGEST..=LARGEST)).collect()));
        }
        cases.extend([-LARGEST, LARGEST].map(|extreme| Self(vec![extreme; MOST_NUMBERS])));
        cases.into_iter().map(|case| vec![case]).collect()
    }

    fn smaller(&self) -> Vec<Self> {
        let halved: Vec<i64> = self.0.iter().map(|number| number / 2).collect();
        shorter_lists(&self.0).chain([halved]).map(Self).collect()
    }
}
