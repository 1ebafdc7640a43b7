//! The solution against the saved answers and the reference.

use crate::BINARY;
use crate::problem::{Case, noise, reference};
use crate::solution;
use common::console::Console;
use itertools::{Itertools, iproduct, repeat_n};
use judge::{Rng, checks};

#[test]
fn copy_of_common_is_fresh() {
    checks::copy_is_fresh();
}

#[test]
fn testdata_through_cargo() {
    checks::testdata_through_cargo(BINARY);
}

#[test]
fn testdata_through_pasted_file() {
    checks::testdata_through_pasted_file::<Case>();
}

#[test]
fn generated_inputs_agree_with_reference() {
    checks::agrees_with_reference::<Case>(BINARY);
}

/// In memory, since a process for each of 262,144 pairs would take minutes.
fn agreed_answer(case: &Case) -> String {
    let (input, mut output) = (case.to_string(), Vec::new());
    solution::solve(&mut Console::new(&mut input.as_bytes(), &mut output)).unwrap();
    let expected = reference::solve(&input);
    assert_eq!(str::from_utf8(&output), Ok(&*expected), "{input}");
    expected
}

#[test]
fn every_pair_of_patterns_to_3x3() {
    let mut answers = Vec::new();
    for side in 1..=3 {
        let rows = repeat_n(*b"@-", side).multi_cartesian_product().collect_vec();
        let patterns = repeat_n(rows, side).multi_cartesian_product().collect_vec();
        let pairs = iproduct!(patterns.clone(), patterns);
        answers.extend(pairs.map(|(before, after)| agreed_answer(&Case { before, after })));
    }
    assert_eq!(answers.len(), 4 + 256 + 262_144);
    assert_eq!(answers.iter().filter(|answer| *answer == "6\n").count(), 288);
}

#[test]
fn every_symmetry_and_near_misses_around_the_tile_size() {
    let rng = &mut Rng::with_seed(1);
    for (side, symmetry) in iproduct!((4..=17).chain([63, 64, 65, 127, 128, 129, 300]), 0..8) {
        let case = Case::fitting(noise(rng, side), symmetry);
        agreed_answer(&case);
        for cell in [(0, 0), (side - 1, side - 1), (rng.usize(..side), rng.usize(..side))] {
            agreed_answer(&case.missing_at(cell));
        }
    }
}
