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
fn testdata_through_pasted_file() {
    checks::testdata_through_pasted_file::<Case>();
}

#[test]
fn generated_inputs_agree_with_reference() {
    checks::agrees_with_reference::<Case>(BINARY);
}

/// In memory and on one console, since a process for each of 262,144 pairs would take minutes.
fn agreed_answers(cases: &[Case]) -> Vec<String> {
    let _watchdog = checks::Watchdog::start();
    let inputs = cases.iter().map(Case::to_string).collect_vec();
    let (all_inputs, mut output) = (inputs.concat(), Vec::new());
    let mut unread = all_inputs.as_bytes();
    let mut console = Console::new(&mut unread, &mut output);
    inputs.iter().for_each(|_| solution::solve(&mut console).unwrap());
    drop(console);
    let expected = inputs.iter().map(|input| reference::solve(input)).collect_vec();
    let actual = str::from_utf8(&output).unwrap().split_inclusive('\n');
    for ((actual, expected), input) in actual.zip_eq(&expected).zip(inputs) {
        assert_eq!(actual, expected, "{input}");
    }
    expected
}

#[test]
fn every_pair_of_patterns_to_3x3() {
    let mut answers = Vec::new();
    for side in 1..=3 {
        let rows = repeat_n(*b"@-", side).multi_cartesian_product().collect_vec();
        let patterns = repeat_n(rows, side).multi_cartesian_product().collect_vec();
        let pairs = iproduct!(patterns.clone(), patterns);
        let cases = pairs.map(|(before, after)| Case { before, after }).collect_vec();
        answers.extend(agreed_answers(&cases));
    }
    assert_eq!(answers.len(), 4 + 256 + 262_144);
    assert_eq!(answers.iter().filter(|answer| *answer == "6\n").count(), 288);
}

#[test]
fn every_symmetry_and_near_misses_around_the_tile_size() {
    let rng = &mut Rng::with_seed(1);
    for (side, symmetry) in iproduct!((4..=17).chain([63, 64, 65, 127, 128, 129, 300]), 0..8) {
        let case = Case::fitting(noise(rng, side), symmetry);
        let cells = [(0, 0), (side - 1, side - 1), (rng.usize(..side), rng.usize(..side))];
        agreed_answers(&cells.map(|cell| case.missing_at(cell)));
        agreed_answers(&[case]);
    }
}
