//! How many inputs there are, and of what sizes.

use super::fakes::*;
use crate::author::Request;
use crate::inputs::{Amount, Generation};
use crate::problem::Problem;
use fastrand::Rng;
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
        format!("{} {}\n", rng.u64(..), "1".repeat(size.min(200)))
    };
    generated(&FakeAuthor::new(Problem::new().inputs(long)), 1, Amount::Many);
    assert_eq!(DRAWN_AT_THE_LARGEST.load(Relaxed), 4);
}

#[test]
fn a_slow_program_is_stopped_after_a_minute_but_not_before_every_size() {
    let (author, all) = (sums(), generated(&sums(), 7, Amount::Many));
    let opening = generated(&sums(), 7, Amount::Few);
    for (time, least, most) in [(SECOND / 10, 600, 601), (SECOND, opening.len(), 350)] {
        let program = FakeProgram::new(|input| Act::PrintAfter(time, sum(input)));
        let judged = Judging::generated(&author, &program).amount(Amount::Many).seed(7).run();
        let runs = judged.inputs_run.len();
        assert!((least..most).contains(&runs), "{runs}");
        assert!(opening.iter().all(|input| judged.inputs_run.contains(input)));
        let left = format!("and {} inputs left", all.len() - runs);
        judged.says(&[&format!("AC: {runs} of {runs}"), &left, "--seed 7 --runs 2500."]);
    }
    let program = FakeProgram::new(|input| Act::PrintAfter(SECOND, sum(input)));
    let asked = Judging::generated(&author, &program).amount(Amount::Asked(2500)).seed(7).run();
    assert_eq!(
        asked.says(&["!left"]).inputs_run.iter().sorted().collect_vec(),
        all.iter().sorted().collect_vec()
    );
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
        "2 MiB, which is 21",
    ]);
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
