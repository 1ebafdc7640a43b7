//! The solution against the saved answers and the reference.

use crate::problem::reference::{self, next_day};
use crate::problem::{Case, long_cycle, noise, spiral};
use crate::{BINARY, command};
use itertools::{Itertools, iproduct, repeat_n};
use judge::{Rng, checks};
use std::collections::HashMap;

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

fn input(cases: &[Case]) -> String {
    format!("{}\n{}", cases.len(), cases.iter().join(""))
}

/// The solution answers `cases` as the reference answers `equivalents`.
fn assert_same_answers(cases: &[Case], equivalents: &[Case]) {
    let run = command().write_stdin(input(cases)).assert().success();
    let actual = str::from_utf8(&run.get_output().stdout).unwrap();
    let expected = reference::solve(&input(equivalents));
    for (case, (actual, expected)) in
        cases.iter().zip_eq(actual.split("\n\n").zip_eq(expected.split("\n\n")))
    {
        assert!(actual == expected, "wrong on {:.300}", case.to_string());
    }
}

#[test]
fn every_3x3_board() {
    let rows = repeat_n(*b"RPS", 3).multi_cartesian_product().collect_vec();
    let boards = repeat_n(rows, 3).multi_cartesian_product();
    let cases =
        iproduct!(boards, [1, 2, 20]).map(|(board, days)| Case { board, days }).collect_vec();
    assert_eq!(cases.len(), 3 * 19_683);
    assert_same_answers(&cases, &cases);
}

#[test]
fn sides_around_every_band_and_vector_boundary() {
    let rng = &mut Rng::with_seed(1);
    let sides = (1..=33).chain([47, 48, 49, 63, 64, 65, 127, 128, 129, 255, 256, 257]);
    let cases = iproduct!(sides.clone(), sides)
        .map(|(rows, columns)| Case { board: noise(rng, rows, columns), days: rng.u64(1..=6) })
        .collect_vec();
    assert_same_answers(&cases, &cases);
}

#[test]
fn random_boards_up_to_the_limits() {
    let rng = &mut Rng::with_seed(2);
    let sizes =
        (0..100).map(|_| (rng.usize(1..=100), rng.usize(1..=100), rng.u64(..=100))).collect_vec();
    let cases = sizes
        .iter()
        .map(|&(rows, columns, days)| Case { board: noise(rng, rows, columns), days })
        .collect_vec();
    assert_same_answers(&cases, &cases);
}

#[test]
fn wide_boards_that_are_busy_only_in_patches() {
    let rng = &mut Rng::with_seed(5);
    let mut cases = Vec::new();
    for (columns, patches) in iproduct!([111, 112, 113, 223, 224, 225, 336, 500], [1, 1, 1, 2, 3]) {
        let rows = rng.usize(1..=18);
        let mut board = vec![vec![b"RPS"[rng.usize(..3)]; columns]; rows];
        for _ in 0..patches {
            let left = rng.usize(..columns - 2);
            for (row, patch) in board.iter_mut().skip(rng.usize(..rows)).zip(noise(rng, 3, 3)) {
                row[left..left + 3].copy_from_slice(&patch);
            }
        }
        cases.extend(
            [rng.u64(4..60), rng.u64(60..400)].map(|days| Case { board: board.clone(), days }),
        );
    }
    assert_same_answers(&cases, &cases);
}

#[test]
fn a_front_that_changes_every_band_alike_keeps_its_columns_busy() {
    let cases = [b"PR", b"RS", b"SP"].map(|&[winner, loser]| {
        let row = [vec![winner], vec![loser; 400]].concat();
        Case { board: vec![row; 8], days: 300 }
    });
    assert_same_answers(&cases, &cases);
}

#[test]
fn strips_of_a_million_cells() {
    let rng = &mut Rng::with_seed(3);
    let cases = [(1, 1_000_000), (1_000_000, 1)]
        .map(|(rows, columns)| Case { board: noise(rng, rows, columns), days: 3 });
    assert_same_answers(&cases, &cases);
}

#[test]
fn huge_day_counts_match_the_same_day_of_the_first_cycle() {
    let rng = &mut Rng::with_seed(4);
    let boards = (5..25)
        .flat_map(|side| [long_cycle(rng, 4 + side % 5), spiral(rng, side), noise(rng, side, 9)]);
    let (mut cases, mut equivalents) = (Vec::new(), Vec::new());
    for board in boards {
        let (mut seen, mut today) = (HashMap::new(), board.clone());
        while !seen.contains_key(&today) {
            seen.insert(today.clone(), seen.len() as u64);
            today = next_day(&today);
        }
        let (first, period) = (seen[&today], seen.len() as u64 - seen[&today]);
        for days in (first..first + 60).chain([1 << 32, 10u64.pow(18), u64::MAX - 1, u64::MAX]) {
            cases.push(Case { board: board.clone(), days });
            equivalents.push(Case { board: board.clone(), days: first + (days - first) % period });
        }
    }
    assert_same_answers(&cases, &equivalents);
}

#[test]
#[ignore = "it takes ten seconds; .ci/run runs it"]
fn a_period_over_a_billion_is_refused_after_the_stated_work() {
    // The manual's rule for 94 x 94: 25,000,000,000 / ((12 + 2) * 96).
    let error = "error: line 96: gave up on this board: found no repeat in 18601190 days\n";
    command().arg("tests/period-over-a-billion.in").assert().code(1).stdout("").stderr(error);
}

#[test]
#[ignore = "it takes ten seconds; .ci/run runs it"]
fn exactly_the_stated_number_of_days_is_still_simulated() {
    let board = std::fs::read_to_string("tests/period-over-a-billion.in").unwrap();
    command().write_stdin(board.replace("1000000000000000000", "18601190")).assert().success();
}
