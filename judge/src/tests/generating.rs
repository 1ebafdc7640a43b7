//! How many inputs there are, and of what sizes.

use super::fakes::*;
use crate::Rng;
use crate::author::Request;
use crate::inputs::{Amount, Generation};
use crate::problem::Problem;
use crate::problem::generator::LARGEST_SIZE;
use itertools::Itertools;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

fn generated(author: &FakeAuthor, seed: u64, amount: Amount) -> Vec<String> {
    let rounds = Generation::new(&author.problem, author, seed, amount, &|_| {});
    let inputs = rounds.flat_map(Result::unwrap);
    inputs.map(|input| String::from_utf8(input.bytes.to_vec()).unwrap()).collect()
}

#[test]
fn a_program_gets_2500_distinct_inputs_and_most_are_small() {
    let (few, many) = (generated(&sums(), 1, Amount::Few), generated(&sums(), 1, Amount::Many));
    assert!((140..=200).contains(&few.len()) && few.iter().all(|it| many.contains(it)));
    assert_eq!(many.iter().unique().count(), 2500);
    assert!(many.iter().filter(|input| input.len() < 64).count() > 2100);
    assert!(few.iter().any(|input| numbers(input).len() > 140));
    assert_ne!(few, generated(&sums(), 2, Amount::Few));
}

#[test]
fn a_mistake_on_one_small_input_in_1200_is_met_on_most_seeds() {
    let is_rare = |input: &String| matches!(numbers(input)[..], [a, b, _, _, c, d] if a == d && b == c && a != b);
    let met = (1..=5).filter(|&seed| generated(&sums(), seed, Amount::Many).iter().any(is_rare));
    assert!(met.count() >= 3);
}

#[test]
fn sizes_grow_once_the_small_ones_have_nothing_new() {
    let one_number = Problem::new().stress(|rng, size| rng.usize(..=size).to_string(), sum);
    assert_eq!(
        generated(&FakeAuthor::new(one_number), 1, Amount::Many).iter().unique().count(),
        2500
    );
}

/// One number, which is often past anything that a brute force can answer.
fn one_number(rng: &mut Rng, size: usize) -> String {
    let most = if rng.bool() { 1_000_000_000_000 } else { size };
    format!("{}\n", rng.usize(1..=most))
}

#[test]
fn the_large_sizes_get_their_share_of_short_inputs_as_single_cases() {
    let plain = || Problem::new().inputs(one_number);
    for (problem, words) in [(plain(), 1), (plain().counted(100), 2)] {
        let inputs = generated(&FakeAuthor::new(problem), 1, Amount::Many);
        let alone = inputs.iter().map(|it| numbers(it)).filter(|it| it.len() == words);
        let digits = alone.counts_by(|it| it[words - 1].to_string().len());
        assert!((3..=8).all(|count| digits[&count] >= 15), "{digits:?}");
    }
}

#[test]
fn no_short_input_is_sought_past_the_first_size_that_has_none() {
    static DRAWN_AT_THE_LARGEST: AtomicUsize = AtomicUsize::new(0);
    let long = |rng: &mut Rng, size: usize| {
        DRAWN_AT_THE_LARGEST.fetch_add(usize::from(size == 1_000_000_000), Relaxed);
        format!("{} {}\n", rng.u64(..), "1".repeat(size.min(20_000)))
    };
    generated(&FakeAuthor::new(Problem::new().inputs(long)), 1, Amount::Many);
    // Three tries for the even input, and one more for each of the eight shapes, and for the one
    // that sets the survey's size.
    assert_eq!(DRAWN_AT_THE_LARGEST.load(Relaxed), 3 + 4 * 9);
}

#[test]
fn no_short_input_is_sought_past_the_cap_though_a_few_were_found() {
    static DRAWN_PAST_THE_CAP: AtomicUsize = AtomicUsize::new(0);
    let mostly_long = |rng: &mut Rng, size: usize| {
        DRAWN_PAST_THE_CAP.fetch_add(usize::from(size == 925_696), Relaxed);
        let length = if rng.bool() { 0 } else { size.min(11_000) };
        format!("{} {}\n", rng.u64(..), "1".repeat(length))
    };
    generated(&FakeAuthor::new(Problem::new().inputs(mostly_long)), 1, Amount::Many);
    assert!(DRAWN_PAST_THE_CAP.load(Relaxed) < 15, "{DRAWN_PAST_THE_CAP:?}");
}

#[test]
fn runs_asks_for_a_number_and_says_if_there_are_fewer() {
    for count in [1, 50, 700] {
        assert_eq!(generated(&sums(), 1, Amount::Asked(count)).iter().unique().count(), count);
    }
    let author = FakeAuthor::new(Problem::new().stress(|rng, _| rng.usize(..7).to_string(), sum));
    let program = right();
    Judging::generated(&author, &program)
        .amount(Amount::Asked(99))
        .run()
        .says(&["stopped making new inputs after 7.", "AC: 7 of 7"]);
}

#[test]
fn even_a_few_runs_have_the_largest_size() {
    let author = FakeAuthor::new(Problem::new().stress(|_, size| size.to_string(), sum));
    assert!(generated(&author, 1, Amount::Asked(10)).contains(&"1000000000".into()));
}

#[test]
fn a_counted_input_has_its_count_and_never_too_many_cases() {
    let author = FakeAuthor::new(
        Problem::new().inputs(|rng, size| rng.usize(..=size).to_string()).counted(30),
    );
    let counts = generated(&author, 1, Amount::Few).into_iter().map(|input| {
        assert_eq!(numbers(&input)[0] as usize, input.lines().count() - 1);
        numbers(&input)[0]
    });
    assert_eq!(counts.minmax().into_option(), Some((1, 30)));
}

#[test]
fn the_largest_counted_input_is_full_or_says_that_it_is_not() {
    let small = |_: &mut _, size: usize| "1".repeat(size.min(100));
    let large = |_: &mut _, size: usize| "1".repeat(if size < 500_000_000 { 1 } else { 100_000 });
    let program = FakeProgram::new(|_| print(0));
    let run = |problem: Problem| {
        Judging::generated(&FakeAuthor::new(problem.counted(100)), &program).run()
    };
    run(Problem::new().inputs(small)).says(&["AC: ", "!full cases"]);
    assert!(program.inputs().iter().any(|input| input.len() == "100\n".len() + 100 * 101));
    run(Problem::new().inputs(large)).says(&[
        "AC: ",
        "no input holds 100 full cases",
        "2 MiB, which is 20",
        "!`.sum_limit`",
    ]);
    assert!(program.inputs().iter().all(|input| input.len() <= 2 << 20));
}

/// N, and then N letters.
fn letters(rng: &mut Rng, size: usize) -> String {
    let count = rng.usize(1..=size.min(2000));
    format!("{count}\n{}\n", "a".repeat(count))
}

fn first_number(case: &str) -> usize {
    case.lines().next().unwrap().parse().unwrap()
}

fn counts_in(input: &str) -> Vec<usize> {
    input.lines().skip(1).step_by(2).map(first_number).collect()
}

#[test]
fn a_sum_limit_is_kept_and_is_reached_by_one_case_and_by_many() {
    let problem = Problem::new().inputs(letters).counted(200).sum_limit(2000, first_number);
    for seed in 1..=5 {
        let inputs = generated(&FakeAuthor::new(problem.clone()), seed, Amount::Few);
        let counts = inputs.iter().map(|input| counts_in(input)).collect_vec();
        assert!(counts.iter().all(|it| it.len() <= 200 && it.iter().sum::<usize>() <= 2000));
        let full = counts.iter().filter(|it| it.iter().sum::<usize>() == 2000);
        let (fewest, most) = full.map(Vec::len).minmax().into_option().unwrap();
        assert!(fewest == 1 && most > 180, "seed {seed}: {fewest} to {most} cases");
    }
}

#[test]
fn every_sum_limit_holds_and_one_can_count_the_large_cases() {
    let is_large = |case: &str| usize::from(first_number(case) > 60);
    let problem = Problem::new().inputs(letters).counted(50);
    let author = FakeAuthor::new(problem.sum_limit(10, is_large).sum_limit(15_000, first_number));
    let inputs = generated(&author, 1, Amount::Few).iter().map(|it| counts_in(it)).collect_vec();
    let large = |counts: &Vec<usize>| counts.iter().filter(|&&count| count > 60).count();
    assert_eq!(inputs.iter().map(|counts| counts.iter().sum::<usize>()).max(), Some(15_000));
    assert_eq!(inputs.iter().map(large).max(), Some(10));
    assert!(inputs.iter().any(|counts| large(counts) == 10 && counts.len() == 50));
}

#[test]
fn a_sum_limit_lifts_the_cap_on_bytes_and_needs_cases_that_fit() {
    let program = FakeProgram::new(|_| print(0));
    let limited = |problem: Problem, most| FakeAuthor::new(problem.sum_limit(most, first_number));
    let plain = || Problem::new().inputs(letters);
    let wide = |_: &mut _, size| {
        format!("1\n{}", "a".repeat(if size == LARGEST_SIZE { 900_000 } else { 1 }))
    };
    Judging::generated(&limited(Problem::new().inputs(wide).counted(3), 3), &program)
        .run()
        .says(&["AC: ", "!MiB, which"]);
    assert!(program.inputs().iter().any(|input| input.len() > 2_500_000));
    let error = Judging::generated(&limited(plain(), 9), &program).error();
    assert!(error.contains("needs `.counted`"), "{error}");
    let error = Judging::generated(&limited(plain().counted(9), 0), &program).error();
    assert!(error.contains("even a case of size 1 is past"), "{error}");
}

#[test]
fn a_failure_that_needs_several_large_cases_may_be_past_a_limit_on_their_sum() {
    let judge = |problem: Problem, crashes: fn(&[usize]) -> bool| {
        let program =
            FakeProgram::new(|it| if crashes(&counts_in(it)) { Act::Crash } else { print(0) });
        Judging::generated(&FakeAuthor::new(problem), &program).run()
    };
    let problem = || Problem::new().inputs(letters).counted(10);
    let fills_a_pool = |counts: &[usize]| counts.iter().sum::<usize>() > 3000;
    let judged = judge(problem(), fills_a_pool).says(&["may forbid this input", "`.sum_limit`"]);
    assert!(judged.is_in_doubt() && judged.report.matches("RE: ").count() == 1);
    judge(problem().sum_limit(3000, first_number), fills_a_pool).says(&["AC: "]);
    judge(problem().sum_limit(4000, first_number), fills_a_pool).says(&["RE: ", "!`.sum_limit`"]);
    judge(problem(), |counts| counts.iter().any(|&it| it > 1900)).says(&["RE: ", "!`.sum_limit`"]);
    judge(problem(), |counts| counts.len() > 1).says(&["RE: ", "!`.sum_limit`"]);
}

#[test]
fn short_inputs_past_the_generators_cap_do_not_crowd_out_small_ones() {
    let capped = |rng: &mut Rng, size: usize| {
        format!("{} {}\n", rng.usize(2..=size.clamp(2, 100)), rng.usize(1..=1000))
    };
    let inputs = generated(&FakeAuthor::new(Problem::new().inputs(capped)), 1, Amount::Many);
    let small = inputs.iter().filter(|input| numbers(input)[0] <= 8).count();
    assert!(small > 1800, "{small}");
}

#[test]
fn a_generator_with_no_cap_is_stopped() {
    let author = FakeAuthor::new(
        Problem::new()
            .inputs(|_, size| if size < 1000 { "1\n".into() } else { " ".repeat(17 << 20) }),
    );
    Judging::generated(&author, &FakeProgram::new(|_| print(0)))
        .run()
        .says(&["pass 16 MiB at size 1808, so larger sizes are left out"]);
}

#[test]
fn a_generator_that_panics_or_hangs_is_named() {
    let panics =
        FakeAuthor::new(Problem::new().stress(|rng, size| rng.usize(3..=size).to_string(), sum));
    let error = Judging::generated(&panics, &right()).error();
    assert!(
        error.starts_with("the generator, at size 1, panicked") && error.contains("empty range")
    );
    let cost =
        |request, _: &str| if let Request::Draw(_) = request { FOR_EVER } else { Duration::ZERO };
    let error = Judging::generated(&FakeAuthor { cost, ..sums() }, &right()).error();
    assert_eq!(error, "the generator, at size 1, was still running after 10.0s, and was stopped");
}
