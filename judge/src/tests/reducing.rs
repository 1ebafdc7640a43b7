//! Shrinking the choices behind a drawn input.

use super::fakes::*;
use crate::author::Request;
use crate::text::hash;
use crate::{Problem, Rng};
use itertools::{Itertools, iproduct};
use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

type Function = fn(&mut Rng, usize) -> String;

fn counted_list(rng: &mut Rng, most: usize, value: fn(&mut Rng) -> i64) -> String {
    let count = rng.usize(..=most);
    format!("{count} {}\n", (0..count).map(|_| value(rng)).join(" "))
}

fn signed(rng: &mut Rng, size: usize) -> String {
    counted_list(rng, size.min(100), |rng| rng.i64(-1_000_000..=1_000_000))
}

fn nested(rng: &mut Rng, size: usize) -> String {
    let list = |rng: &mut Rng| counted_list(rng, 20, |rng| rng.i64(-99..=99));
    (0..rng.usize(1..=size.min(9))).map(|_| list(rng)).collect()
}

/// A line of weights, and a line of parents.
fn tree(rng: &mut Rng, size: usize) -> String {
    let nodes = rng.usize(1..=size.min(3000));
    let weights = (0..nodes).map(|_| rng.u32(1..=1_000_000)).join(" ");
    format!("{weights}\n{}\n", (0..nodes).map(|node| rng.usize(..=node)).join(" "))
}

fn grid(rng: &mut Rng, size: usize) -> String {
    let (height, width) = (rng.usize(2..=size.max(2)), rng.usize(2..=size.max(2)));
    (0..height).map(|_| (0..width).map(|_| rng.u8(..9)).join(" ") + "\n").collect()
}

fn distinct(rng: &mut Rng, size: usize) -> String {
    let (count, mut seen) = (rng.usize(1..=size.min(50)), HashSet::new());
    let values = std::iter::repeat_with(|| rng.u32(1..=1_000_000));
    values.filter(|&it| seen.insert(it)).take(count).join(" ") + "\n"
}

fn pair(rng: &mut Rng, size: usize) -> String {
    format!("{} {}\n", rng.usize(1..=size), rng.usize(1..=size))
}

/// The numbers on each line.
fn rows(text: &str) -> Vec<Vec<i64>> {
    text.lines().map(|line| line.split_whitespace().flat_map(str::parse).collect()).collect()
}

/// Those of every line, but for its count.
fn items(text: &str) -> Vec<i64> {
    rows(text).iter().flat_map(|row| &row[1..]).copied().collect()
}

fn is_a_tree(text: &str) -> bool {
    let [weights, parents] = &rows(text)[..] else { return false };
    weights.len() == parents.len()
        && weights.iter().all(|it| (1..=1_000_000).contains(it))
        && (0..).zip(parents).all(|(node, parent)| (0..=node).contains(parent))
}

fn depth(text: &str) -> usize {
    let mut depths = vec![0];
    for &parent in &rows(text)[1] {
        depths.push(depths[parent as usize] + 1);
    }
    depths.into_iter().max().unwrap()
}

/// A failure with no rhyme or reason: two inputs in three have it.
fn fails(text: &str) -> bool {
    text.len() > 12 && !hash(text.as_bytes()).is_multiple_of(3)
}

#[test]
fn every_input_that_is_tried_is_valid_and_the_one_shown_fails() {
    type Rule = fn(&str) -> bool;
    let has_counts: Rule = |text| rows(text).iter().all(|row| row[0] as usize == row.len() - 1);
    let is_distinct: Rule = |text| rows(text)[0].iter().all_unique();
    let is_a_grid: Rule = |text| rows(text).iter().map(Vec::len).all_equal();
    let kinds: [(Function, Rule); 5] = [
        (grid, is_a_grid),
        (signed, has_counts),
        (nested, has_counts),
        (tree, is_a_tree),
        (distinct, is_distinct),
    ];
    for ((function, is_valid), seed) in iproduct!(kinds, 1..=3) {
        let program = wrong_on(fails, 1);
        assert!(fails(&shrunk(function, &program, seed)));
        assert_eq!(program.inputs().iter().find(|input| !is_valid(input)), None);
    }
}

fn wrong_on(is_wrong: fn(&str) -> bool, milliseconds: u32) -> FakeProgram<'static> {
    let time = MILLISECOND * milliseconds;
    FakeProgram::new(move |it| Act::PrintAfter(time, format!("{}\n", u8::from(is_wrong(it)))))
}

fn shrunk(function: Function, program: &FakeProgram, seed: u64) -> String {
    let author = FakeAuthor::new(Problem::new().stress(function, |_| "0\n".into()));
    let judged = Judging::generated(&author, program).seed(seed).run();
    judged.says(&["WA: ", "!ran out"]).smallest().into()
}

#[test]
fn each_kind_of_mistake_comes_back_as_its_smallest_input() {
    type Mistake = fn(&str) -> bool;
    let mistakes: [(Function, Mistake, &str); 8] = [
        (signed, |it| items(it).iter().unique().count() >= 3, "3 0 1 2\n"),
        (signed, |it| items(it).iter().any(|&value| value >= 900), "1 900\n"),
        (signed, |it| items(it).iter().any(|&value| value < -41), "1 -42\n"),
        (nested, |it| items(it).len() > 10, "11 0 0 0 0 0 0 0 0 0 0 0\n"),
        (nested, |it| items(it).iter().unique().count() >= 5, "5 0 1 2 3 4\n"),
        (pair, |it| rows(it)[0][0] >= 10 && rows(it)[0].iter().all_equal(), "10 10\n"),
        (tree, |it| depth(it) >= 4, "1 1 1 1\n0 1 2 3\n"),
        (distinct, |it| rows(it)[0].len() >= 5 && rows(it)[0].is_sorted(), "1 2 3 4 5\n"),
    ];
    for ((function, mistake, smallest), seed) in iproduct!(mistakes, 1..=2) {
        assert_eq!(shrunk(function, &wrong_on(mistake, 1), seed), smallest, "seed {seed}");
    }
}

#[test]
fn a_failure_that_needs_a_huge_input_has_its_counts_lowered_in_a_few_runs() {
    let program = wrong_on(|it| depth(it) > 600, 1);
    let text = shrunk(tree, &program, 1);
    assert!(rows(&text)[0] == [1; 601] && is_a_tree(&text), "{}", rows(&text)[0].len());
    let inputs = program.inputs();
    assert!(inputs.iter().skip_while(|it| depth(it) <= 600).count() < 400);
}

#[test]
fn no_small_input_is_drawn_in_place_of_one_that_has_to_be_long() {
    static DRAWS_SINCE_A_PLAY: AtomicUsize = AtomicUsize::new(0);
    let mut author = FakeAuthor::new(Problem::new().stress(tree, |_| "0\n".into()));
    author.cost = |request, _| {
        match request {
            Request::Draw(_) => _ = DRAWS_SINCE_A_PLAY.fetch_add(1, Relaxed),
            Request::Play { .. } => DRAWS_SINCE_A_PLAY.store(0, Relaxed),
            _ => {}
        }
        Duration::ZERO
    };
    let program = wrong_on(|it| rows(it)[0].len() > 600, 1);
    Judging::generated(&author, &program).run().says(&["shrunk to this", "!But"]);
    assert_eq!(DRAWS_SINCE_A_PLAY.load(Relaxed), 0);
}

#[test]
fn an_overflow_that_first_shows_on_a_long_list_comes_back_as_a_few_large_numbers() {
    let follows_size: Function = |rng, size| {
        let count = rng.usize(1..=size.min(10_000));
        format!("{count} {}\n", (0..count).map(|_| rng.usize(..=size.min(1_000_000))).join(" "))
    };
    let program = wrong_on(|it| items(it).iter().sum::<i64>() > 2_500_000, 100);
    assert_eq!(items(&shrunk(follows_size, &program, 1)).len(), 3);
}

#[test]
fn a_slow_program_gets_the_bold_steps_and_not_the_last_digits() {
    let program = wrong_on(|it| items(it).iter().sum::<i64>() > 2_500_000, 100);
    let author = FakeAuthor::new(Problem::new().stress(signed, |_| "0\n".into()));
    let judged = Judging::generated(&author, &program).run();
    assert_eq!(items(judged.smallest()).len(), 3);
    let runs_while_shrinking = judged.inputs_run.len() - judged.tally.runs;
    assert!(runs_while_shrinking < 120, "{runs_while_shrinking}");
}

#[test]
fn choices_that_crash_the_generator_are_dropped() {
    let fragile: Function = |rng, _| {
        let value = rng.u64(..1 << 60);
        assert!(value >= 77);
        format!("{value}\n")
    };
    assert_eq!(shrunk(fragile, &wrong_on(|_| true, 1), 1), "77\n");
}

#[test]
fn two_numbers_whose_sum_matters_trade_until_the_first_is_least() {
    let any_two: Function = |rng, _| format!("{} {}\n", rng.u32(..1000), rng.u32(..1000));
    for seed in 1..=3 {
        let program = wrong_on(|it| rows(it)[0].iter().sum::<i64>() >= 1500, 1);
        assert_eq!(shrunk(any_two, &program, seed), "501 999\n");
    }
}

#[test]
fn a_grid_loses_the_columns_before_the_one_that_matters() {
    // The first failure is on a wide grid.
    let wide: Function = |rng, _| {
        let width = rng.usize(1..=200);
        (0..4).map(|_| (0..width).map(|_| rng.u8(..9)).join(" ") + "\n").collect()
    };
    let has_even_column = |text: &str| {
        let rows = rows(text);
        (0..rows[0].len()).any(|at| rows[0][at] > 0 && rows.iter().map(|row| row[at]).all_equal())
    };
    for seed in 1..=3 {
        let has_failed = AtomicBool::new(false);
        let program = FakeProgram::new(|text| {
            let is_wrong =
                has_even_column(text) && (rows(text)[0].len() > 100 || has_failed.load(Relaxed));
            has_failed.fetch_or(is_wrong, Relaxed);
            print(u8::from(is_wrong))
        });
        assert_eq!(rows(&shrunk(wide, &program, seed))[0].len(), 1);
    }
}

#[test]
fn with_many_cases_the_first_steps_keep_one() {
    let case: Function = |rng, _| (0..50).map(|_| rng.u32(..1000)).join(" ") + "\n";
    let author = FakeAuthor::new(Problem::new().stress(case, |_| "0\n".into()).counted(94));
    let failing_case = std::sync::OnceLock::new();
    let program = FakeProgram::new(|input| {
        if input.starts_with("94\n") {
            failing_case.get_or_init(|| input.lines().nth(10).unwrap().to_string());
        }
        let is_wrong = failing_case.get().is_some_and(|it| input.contains(it));
        Act::PrintAfter(
            if is_wrong { SECOND } else { MILLISECOND },
            format!("{}\n", u8::from(is_wrong)),
        )
    });
    Judging::generated(&author, &program).run();
    let inputs = program.inputs();
    let mut first_steps =
        inputs.iter().rev().take_while(|it| !it.starts_with("94\n")).collect_vec();
    first_steps.reverse();
    assert!(first_steps[..14].contains(&&format!("1\n{}\n", failing_case.get().unwrap())));
}

#[test]
fn a_count_that_does_not_matter_goes_before_the_search_for_one_that_does() {
    let table: Function = |rng, size| {
        let [height, width] = [0; 2].map(|_| rng.usize(1..=size.min(140)));
        (0..height).map(|_| (0..width).map(|_| rng.u8(..9)).join(" ") + "\n").collect()
    };
    let program = wrong_on(|it| it.lines().count() > 120, 1);
    assert_eq!(shrunk(table, &program, 1), "0\n".repeat(121));
    let is_wide = |input: &&String| input.len() > 1000 && input.lines().count() > 120;
    let wide_failures = program.inputs().iter().filter(is_wide).count();
    assert!(wide_failures <= 4, "{wide_failures}");
}

#[test]
fn the_generator_is_given_no_larger_size_than_the_search_gave_it() {
    static LARGEST: AtomicUsize = AtomicUsize::new(0);
    let watched: Function = |rng, size| {
        LARGEST.fetch_max(size, Relaxed);
        nested(rng, size)
    };
    let by_the_search = std::sync::OnceLock::new();
    let program = FakeProgram::new(|input| {
        by_the_search.get_or_init(|| LARGEST.load(Relaxed));
        print(u8::from(input.lines().count() > 2))
    });
    shrunk(watched, &program, 1);
    assert_eq!(Some(&LARGEST.load(Relaxed)), by_the_search.get());
}

#[test]
fn shrinking_keeps_every_sum_limit_though_a_shorter_text_would_pass_one() {
    // The fewer letters a case has, the more it weighs.
    let word: Function = |rng, _| "a".repeat(rng.usize(1..=30)) + "\n";
    let problem = Problem::new().stress(word, |_| "0\n".into()).counted(3);
    let author = FakeAuthor::new(problem.sum_limit(40, |it| 31 - it.len()).sum_limit(99, str::len));
    let judged = Judging::generated(&author, &wrong_on(|it| it.starts_with('2'), 1)).run();
    assert_eq!(judged.smallest().matches('a').count(), 2 * 30 - 40);
}

#[test]
fn under_a_tolerance_the_error_stays_plain_to_see() {
    let fraction: Function = |rng, _| format!("{:.9}\n", rng.f64());
    let square = |input: &str| format!("{:.9}\n", input.trim().parse::<f64>().unwrap().powi(2));
    let author = FakeAuthor::new(Problem::new().stress(fraction, square).tolerance(1e-6));
    let doubles = FakeProgram::new(|input| print(2.0 * input.trim().parse::<f64>().unwrap()));
    let judged = Judging::generated(&author, &doubles).run().says(&["!shrunk"]);
    assert!(judged.smallest() > "0.005", "{}", judged.smallest());
}

#[test]
fn a_shrink_that_stopped_early_says_so_and_a_later_run_takes_it_up() {
    let folder = tempdir().unwrap();
    let failures = failures_in(folder.path(), 1);
    let author = FakeAuthor::new(Problem::new().stress(tree, |_| "0\n".into()));
    let judge = |milliseconds: u32| {
        let program = wrong_on(|it| depth(it) > 20, milliseconds);
        Judging { failures: Some(&failures), ..Judging::generated(&author, &program) }.run()
    };
    let on_a_busy_machine = judge(4000).says(&["a smaller input may fail too"]);
    let quiet = judge(1).says(&["!may fail too"]);
    assert_eq!(rows(quiet.smallest())[0], [1; 21]);
    assert_ne!(quiet.smallest(), on_a_busy_machine.smallest());
}

#[test]
fn a_later_run_takes_up_a_long_plain_input_that_there_was_no_time_to_shrink_at_all() {
    let folder = tempdir().unwrap();
    let failures = failures_in(folder.path(), 1);
    let author = FakeAuthor::new(Problem::new().stress(tree, |_| "0\n".into()));
    let judge = |milliseconds: u32| {
        let program = wrong_on(|it| rows(it)[0].len() > 400, milliseconds);
        Judging { failures: Some(&failures), ..Judging::generated(&author, &program) }.run()
    };
    judge(9000).says(&["a smaller input may fail too", "!shrunk", "!But"]);
    let quiet = judge(1).says(&["!may fail too", "!But"]);
    assert_eq!(rows(quiet.smallest())[0].len(), 401);
}

#[test]
fn no_other_input_is_sought_in_place_of_one_in_doubt() {
    // No choice of the first failure leads to the shorter one.
    let by_size: Function = |rng, size| match size {
        1 => format!("{}\n", rng.fork().u8(..2)),
        _ => "1 1 1\n".into(),
    };
    let folder = tempdir().unwrap();
    let author = FakeAuthor::new(Problem::new().stress(by_size, |_| "0\n".into()));
    let has_met_it = std::sync::OnceLock::new();
    let program = FakeProgram::new(|input| {
        if input == "1 1 1\n" {
            has_met_it.get_or_init(|| ());
        }
        print(if input == "9\n" { 9 } else { u8::from(has_met_it.get().is_some()) })
    });
    let mut judging = Judging::generated(&author, &program);
    judging.plan.own = vec![case_in(folder.path(), "sample", "9\n", Some("9\n"))];
    judging.run().says(&["the reference is in doubt", "!here is a"]);
}
