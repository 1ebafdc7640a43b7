//! Describes the problem to `just judge` and `just bench`.

#[allow(dead_code)]
#[path = "reference.rs"]
pub mod reference;

use itertools::Itertools;
use judge::{Rng, Workload, shorter_lists, smaller_numbers};
use reference::damage;
use std::fmt::{self, Display};
use std::iter::repeat_n;
use std::str::SplitWhitespace;

const MAX_SHIELD: u64 = 1_000_000_000;
const MAX_LENGTH: usize = 30;

fn main() -> std::process::ExitCode {
    judge::Problem::of_cases::<Case>().hosts(&["luogu", "codejam"]).main()
}

#[derive(Clone)]
pub struct Case {
    pub shield: u64,
    pub program: Vec<u8>,
}

impl Display for Case {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        writeln!(formatter, "{} {}", self.shield, String::from_utf8_lossy(&self.program))
    }
}

impl judge::Case for Case {
    const MOST_PER_INPUT: Option<usize> = Some(100);

    fn parse(words: &mut SplitWhitespace) -> Option<Self> {
        Some(Self { shield: words.next()?.parse().ok()?, program: words.next()?.into() })
    }

    fn within_limits(&self) -> bool {
        (1..=MAX_SHIELD).contains(&self.shield)
            && (2..=MAX_LENGTH).contains(&self.program.len())
            && self.program.iter().all(|instruction| b"CS".contains(instruction))
    }

    fn answer(input: &str) -> String {
        reference::solve(input)
    }

    fn generate(rng: &mut Rng) -> Vec<Vec<Self>> {
        let mut inputs: Vec<Vec<Self>> = Vec::new();
        // Every short program against every shield that matters, so that most mistakes start small.
        for length in 2..=5 {
            let programs = repeat_n(*b"CS", length).multi_cartesian_product();
            let cases = programs.flat_map(|program| {
                (1..=damage(&program) as u64 + 1)
                    .map(move |shield| Self { shield, program: program.clone() })
            });
            inputs.extend(cases.collect_vec().chunks(100).map(<[Self]>::to_vec));
        }
        let few_or_many = |length: usize| [(length, 1 + length % 3), (length, 100)];
        for (length, count) in (2..=MAX_LENGTH).flat_map(few_or_many) {
            let mut case = |at: usize| {
                let length = if at.is_multiple_of(2) { length } else { rng.usize(2..=MAX_LENGTH) };
                let charges = rng.usize(0..=length);
                let program = shuffled(rng, charges, length);
                Self { shield: boundary(rng, &program).clamp(1, MAX_SHIELD), program }
            };
            inputs.push((0..count).map(&mut case).collect());
        }
        // Every charge before every shot: the most damage and the most swaps, up to no shots.
        for charges in 0..=MAX_LENGTH {
            let program = charges_first(charges, MAX_LENGTH);
            let (least, most) = ((MAX_LENGTH - charges) as u64, damage(&program) as u64);
            let edges = [1, least, most / 2, most, MAX_SHIELD];
            let shields =
                edges.into_iter().flat_map(|edge| [edge.saturating_sub(1), edge, edge + 1]);
            let shields = shields.chain((0..20).map(|_| boundary(rng, &program)));
            let case = |shield: u64| Self {
                shield: shield.clamp(1, MAX_SHIELD),
                program: program.clone(),
            };
            inputs.push(shields.map(case).collect());
        }
        inputs
    }

    fn smaller(&self) -> Vec<Self> {
        let Self { shield, program } = self;
        let mut cases: Vec<Self> = Vec::new();
        // A mistake at a boundary survives a shorter program only if the shield follows it.
        let excess: i128 = damage(program) as i128 - i128::from(*shield);
        for program in shorter_lists(program) {
            let following = (damage(&program) as i128 - excess).max(1) as u64;
            let shields = [*shield, shield / 2, shield - 1, following];
            cases.extend(shields.map(|shield| Self { shield, program: program.clone() }));
        }
        cases.extend(
            smaller_numbers(*shield).map(|shield| Self { shield, program: program.clone() }),
        );
        cases
    }

    fn workloads(rng: &mut Rng) -> Vec<Workload> {
        let mut load = |name: &str, count: usize, length: usize, shield: fn(&mut Rng) -> u64| {
            let case = |_| Self {
                shield: shield(rng),
                program: (0..length).map(|_| b"CS"[rng.usize(..2)]).collect(),
            };
            Workload::new(name, &(0..count).map(case).collect_vec())
        };
        let any_magnitude = |rng: &mut Rng| rng.u64(..1 << 16) >> rng.u32(..13);
        vec![
            load("100 programs of 30", 100, 30, any_magnitude),
            load("10^5 programs of 30", 100_000, 30, any_magnitude),
            load("10^6 programs of 30", 1_000_000, 30, any_magnitude),
            load("one program of 10^6", 1, 1_000_000, |_| u64::MAX).without_reference(),
            load("one program of 10^7", 1, 10_000_000, |_| u64::MAX).without_reference(),
        ]
    }
}

fn charges_first(charges: usize, length: usize) -> Vec<u8> {
    repeat_n(b'C', charges).chain(repeat_n(b'S', length - charges)).collect()
}

pub fn shuffled(rng: &mut Rng, charges: usize, length: usize) -> Vec<u8> {
    let mut program = charges_first(charges, length);
    rng.shuffle(&mut program);
    program
}

/// A damage that the best swaps pass through, or one either side of it.
pub fn boundary(rng: &mut Rng, program: &[u8]) -> u64 {
    let mut program = program.to_vec();
    let mut damages: Vec<u128> = vec![damage(&program)];
    while let Some(last) = program.windows(2).rposition(|pair| pair == b"CS") {
        program.swap(last, last + 1);
        damages.push(damage(&program));
    }
    let at = [0, damages.len() - 1, rng.usize(..damages.len())][rng.usize(..6).min(2)];
    u64::try_from(damages[at]).unwrap_or(u64::MAX).saturating_add_signed(rng.i64(-1..=1))
}
