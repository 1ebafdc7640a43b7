//! The solution against the saved answers and the reference.

use crate::problem::reference::{self, damage};
use crate::problem::{Case, boundary, shuffled};
use crate::{BINARY, command};
use itertools::{Itertools, repeat_n};
use judge::{Rng, checks};
use std::collections::HashSet;

#[test]
fn copy_of_common_is_fresh() {
    checks::copy_is_fresh();
}

#[test]
fn testdata_through_pasted_file() {
    checks::testdata_through_pasted_file::<Case>();
}

#[test]
fn generated_inputs_agree_with_reference() {
    checks::agrees_with_reference::<Case>(BINARY);
}

fn assert_agrees(cases: &[Case]) {
    let input = format!("{}\n{}", cases.len(), cases.iter().join(""));
    let expected = reference::solve(&input);
    let run = command().write_stdin(input).assert().success();
    let actual = str::from_utf8(&run.get_output().stdout).unwrap();
    for (case, (actual, expected)) in cases.iter().zip_eq(actual.lines().zip_eq(expected.lines())) {
        assert_eq!(actual, expected, "{case}");
    }
}

fn programs_to_length_10() -> impl Iterator<Item = Vec<u8>> {
    (1..=10).flat_map(|length| repeat_n(*b"CS", length).multi_cartesian_product())
}

fn telling_shields(program: &[u8]) -> impl Iterator<Item = u64> + use<> {
    0..=damage(program) as u64 + 1
}

/// The least damage after exactly 0, 1, 2... swaps of any kind, by breadth-first search.
fn least_damages(program: &[u8]) -> Vec<u128> {
    let (mut seen, mut frontier) = (HashSet::from([program.to_vec()]), vec![program.to_vec()]);
    let mut damages = Vec::new();
    while let Some(least) = frontier.iter().map(|program| damage(program)).min() {
        damages.push(least);
        let swapped = frontier.iter().cartesian_product(1..program.len()).map(|(program, at)| {
            let mut program = program.clone();
            program.swap(at - 1, at);
            program
        });
        frontier = swapped.filter(|program| seen.insert(program.clone())).collect();
    }
    damages
}

#[test]
fn the_references_greedy_rule_matches_a_search_over_all_swaps() {
    for program in programs_to_length_10() {
        let damages = least_damages(&program);
        for shield in telling_shields(&program) {
            let fewest = damages.iter().position(|&damage| damage <= shield.into());
            let greedy = reference::fewest_swaps(shield, program.clone());
            assert_eq!(
                greedy,
                fewest.map(|swaps| swaps as u64),
                "{shield} {}",
                program.escape_ascii()
            );
        }
    }
}

#[test]
fn every_program_to_length_10_with_every_shield() {
    let cases = programs_to_length_10().flat_map(|program| {
        telling_shields(&program).map(move |shield| Case { shield, program: program.clone() })
    });
    assert_agrees(&cases.collect_vec());
}

#[test]
fn long_programs_with_shields_of_every_magnitude() {
    let rng = &mut Rng::with_seed(1);
    let mut cases = Vec::new();
    for length in (30..=200).cycle().take(500) {
        let charges = rng.usize(..=length);
        let program = shuffled(rng, charges, length);
        let shields = [boundary(rng, &program), rng.u64(..) >> rng.u32(..64), u64::MAX];
        cases.extend(shields.map(|shield| Case { shield, program: program.clone() }));
    }
    assert_agrees(&cases);
}

#[test]
fn the_longest_program_needs_over_10_to_the_15_swaps() {
    // With no slack, each of the shots has to pass each of the charges.
    let half = 50_000_000;
    let input = format!("1\n{half} {}{}\n", "C".repeat(half), "S".repeat(half));
    command().write_stdin(input).assert().success().stdout(format!("Case #1: {}\n", half * half));
}
