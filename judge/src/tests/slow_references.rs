//! A reference that is slow, endless or broken.

use super::fakes::*;
use crate::author::Request;
use crate::problem::Problem;
use crate::suite::Amount;
use fastrand::Rng;
use std::time::Duration;

fn sums_costing(cost: fn(Request, &str) -> Duration) -> FakeAuthor {
    FakeAuthor { cost, ..sums() }
}

fn exponential(_: Request, input: &str) -> Duration {
    Duration::from_micros(1 << numbers(input).len().min(40))
}

#[test]
fn a_slow_set_up_still_finds_a_plain_mistake() {
    let costs: [fn(Request, &str) -> Duration; 2] = [
        |_, input| if input.is_empty() { Duration::ZERO } else { SECOND / 10 },
        |_, input| if input.is_empty() { Duration::ZERO } else { 2 * SECOND },
    ];
    for (seed, cost) in (1..=5).zip(costs.into_iter().cycle()) {
        let (author, program) = (sums_costing(cost), wrong_if(|list| list.len() > 5));
        let judged = Judging::generated(&author, &program).seed(seed).run().says(&["WA: "]);
        assert!(seed % 2 == 0 || numbers(judged.smallest()).len() <= 7, "{}", judged.smallest());
    }
}

#[test]
fn an_exponential_reference_gets_a_few_seconds_and_no_blame() {
    for seed in 1..=2 {
        let (author, program) = (sums_costing(exponential), right());
        let judging = Judging::generated(&author, &program).seed(seed).amount(Amount::Many);
        let tally =
            judging.run().says(&["AC: ", "more ran unchecked, from size", "too slow"]).tally;
        assert_eq!(tally.compared + tally.unchecked.count, 2500);
        assert!(tally.compared > 2250, "{}", tally.compared);
        assert!(*author.elapsed.lock().unwrap() < 4 * SECOND);
    }
}

#[test]
fn a_tiny_mistake_does_not_wait_for_large_inputs() {
    let author = sums_costing(exponential);
    Judging::generated(&author, &wrong_if(|list| list.len() == 3))
        .amount(Amount::Many)
        .run()
        .says(&["WA: "]);
    assert!(*author.elapsed.lock().unwrap() < SECOND / 10);
}

#[test]
fn the_seed_fixes_the_inputs_of_every_size_however_slow_the_reference_is() {
    let inputs = |author: FakeAuthor| {
        let program = right();
        Judging::generated(&author, &program).run();
        program.inputs()
    };
    assert_eq!(inputs(sums()), inputs(sums_costing(exponential)));
}

#[test]
fn inputs_go_to_the_sizes_that_the_reference_does_not_decline() {
    let up_to_five = |input: &str| {
        assert!(numbers(input).len() <= 5);
        sum(input)
    };
    let wide = |rng: &mut Rng, size: usize| format!("{} {}", rng.u32(..), list(rng, size));
    let (author, program) = (FakeAuthor::new(Problem::new().stress(wide, up_to_five)), right());
    let judged = Judging::generated(&author, &program).amount(Amount::Many).run();
    assert!(judged.tally.compared > 2250, "{}", judged.report);
}

#[test]
fn inputs_after_an_endless_one_are_still_compared() {
    let author =
        sums_costing(|_, input| if numbers(input).len() == 3 { FOR_EVER } else { Duration::ZERO });
    let program = right();
    let tally = Judging::generated(&author, &program).run().says(&["AC: "]).tally;
    assert_eq!(
        tally.unchecked.count,
        program.inputs().iter().filter(|it| numbers(it).len() == 3).count()
    );
    Judging::generated(&author, &wrong_if(|list| list.len() > 60)).run().says(&["WA: "]);
}

#[test]
fn large_inputs_do_not_use_up_the_time_of_small_ones() {
    let author =
        sums_costing(|_, input| if numbers(input).len() > 100 { FOR_EVER } else { Duration::ZERO });
    let tally = Judging::generated(&author, &right()).run().tally;
    assert!(tally.unchecked.least_size > Some(100));
}

#[test]
fn what_went_unchecked_takes_one_line() {
    let declines = |input: &str| {
        assert_eq!(numbers(input).len() / 100, 0);
        sum(input)
    };
    let cost = |_, input: &str| {
        if (9..99).contains(&numbers(input).len()) { FOR_EVER } else { Duration::ZERO }
    };
    let author = FakeAuthor { cost, ..FakeAuthor::new(Problem::new().stress(list, declines)) };
    let report = Judging::generated(&author, &right()).run().report;
    let last = report.lines().last().unwrap();
    assert!(
        ["more ran unchecked", "too slow", "panicked"].iter().all(|it| last.contains(it)),
        "{report}"
    );
}

#[test]
fn with_runs_a_slow_answer_is_waited_for() {
    let author = sums_costing(|_, _| 50 * MILLISECOND);
    let run = |amount| Judging::generated(&author, &right()).amount(amount).run();
    run(Amount::Asked(500)).says(&["AC: 500 of 500", "!unchecked"]);
    run(Amount::Few).says(&["unchecked"]);
}

#[test]
fn a_reference_that_answers_nothing_is_the_culprit() {
    let endless = sums_costing(|_, input| if input.is_empty() { Duration::ZERO } else { FOR_EVER });
    let error = Judging::generated(&endless, &right()).error();
    assert!(
        error.starts_with("the reference is at fault, not the program")
            && error.contains("was stopped. Does it read standard input"),
        "{error}"
    );
    assert!(*endless.elapsed.lock().unwrap() < 10 * SECOND);
}

#[test]
fn a_panic_is_blamed_only_on_an_input_no_larger_than_one_that_is_answered() {
    let broken =
        FakeAuthor::new(Problem::new().stress(list, |input| numbers(input)[1].to_string()));
    let error = Judging::generated(&broken, &right()).error();
    assert!(
        error.contains("the reference is at fault") && error.contains("index out of bounds"),
        "{error}"
    );

    let wrong = wrong_if(|list| list.len() == 2);
    let judged = Judging::generated(&broken, &wrong).run_or_error();
    assert_eq!(judged.verdict, None, "{}", judged.report);

    // 64 is no longer than 20, and other inputs have a far larger second number.
    let pair = |rng: &mut Rng, size: usize| {
        format!("{} {}\n", rng.usize(..=size.min(99)), rng.usize(..=size))
    };
    let shifts = |input: &str| {
        assert!(numbers(input)[0] < 64, "too far");
        sum(input)
    };
    let subsets = |input: &str| {
        assert!(numbers(input).len() < 64, "too far");
        sum(input)
    };
    // The words of one long case are no larger than those of many short ones.
    let short_cases = |input: &str| {
        assert!(input.lines().all(|line| numbers(line).len() < 4), "too far");
        sum(input)
    };
    for problem in [
        Problem::new().stress(pair, shifts),
        Problem::new().stress(list, subsets),
        Problem::new().stress(list, short_cases).counted(100),
    ] {
        Judging::generated(&FakeAuthor::new(problem), &right()).run().says(&[
            "AC: ",
            "unchecked",
            "on them the reference panicked at",
            "too far",
        ]);
    }
}
