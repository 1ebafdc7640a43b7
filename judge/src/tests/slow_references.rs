//! A reference that is slow, endless or broken.

use super::fakes::*;
use crate::author::Request;
use crate::inputs::Amount;
use crate::problem::Problem;
use itertools::Itertools;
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
        let tally = judging.run().says(&["AC: ", "more ran unchecked, from", "too slow"]).tally;
        assert_eq!(tally.compared + tally.unchecked.count, 2500);
        assert!(tally.compared > 2000, "{}", tally.compared);
        let elapsed = *author.elapsed.lock().unwrap();
        assert!(elapsed < 9 * SECOND, "{elapsed:?}");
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

fn inputs_under(author: FakeAuthor, time_for_each: Duration, seed: u64) -> Vec<String> {
    let program = FakeProgram::new(|input| Act::PrintAfter(time_for_each, sum(input)));
    Judging::generated(&author, &program).amount(Amount::Asked(600)).seed(seed).run();
    // The clock decides how many small inputs come before the large ones.
    program.inputs().into_iter().sorted().collect()
}

#[test]
fn the_inputs_are_the_same_for_every_reference_and_every_clock() {
    let up_to_five = |input: &str| {
        assert!(numbers(input).len() <= 5);
        sum(input)
    };
    let alone = inputs_under(FakeAuthor::new(Problem::new().inputs(list)), MILLISECOND, 1);
    for (author, time_for_each) in [
        (sums(), SECOND),
        (sums_costing(exponential), MILLISECOND),
        (sums_costing(|_, _| SECOND / 2), MILLISECOND),
        (FakeAuthor::new(Problem::new().stress(list, up_to_five)), MILLISECOND),
    ] {
        assert!(inputs_under(author, time_for_each, 1) == alone);
    }
    assert!(inputs_under(sums(), MILLISECOND, 2) != alone, "the comparison can fail");
}

#[test]
fn inputs_after_an_endless_one_are_still_compared() {
    let author =
        sums_costing(|_, input| if numbers(input).len() == 7 { FOR_EVER } else { Duration::ZERO });
    let program = right();
    let tally = Judging::generated(&author, &program).run().says(&["AC: "]).tally;
    assert_eq!(
        tally.unchecked.count,
        program.inputs().iter().filter(|it| numbers(it).len() == 7).count()
    );
    Judging::generated(&author, &wrong_if(|list| list.len() > 60)).run().says(&["WA: "]);
}

#[test]
fn a_quick_reference_checks_every_input_and_a_short_one_outlasts_the_allowance() {
    let quick = sums_costing(|_, _| 19 * MILLISECOND);
    Judging::generated(&quick, &right()).amount(Amount::Many).run().says(&["AC: 2500 of 2500"]);
    let author = sums_costing(|_, input| if input.len() > 9 { FOR_EVER } else { Duration::ZERO });
    let program = right();
    let tally = Judging::generated(&author, &program).amount(Amount::Many).run().tally;
    assert_eq!(tally.compared, program.inputs().iter().filter(|input| input.len() <= 9).count());
}

#[test]
fn large_inputs_do_not_use_up_the_time_of_small_ones() {
    let author =
        sums_costing(|_, input| if numbers(input).len() > 100 { FOR_EVER } else { Duration::ZERO });
    let tally = Judging::generated(&author, &right()).run().tally;
    assert!(tally.unchecked.least_bytes > Some(200));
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
    let last = report.lines().nth_back(1).unwrap();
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
    run(Amount::Many).says(&["unchecked"]);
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
fn each_place_where_the_reference_panics_is_reported_once_and_at_once() {
    let declines_and_slips = |input: &str| {
        assert!(numbers(input).len() < 20, "too long");
        assert!(numbers(input) != [1], "a slip");
        sum(input)
    };
    let author = FakeAuthor::new(Problem::new().stress(list, declines_and_slips));
    let says = ["AC: ", "more ran unchecked", "on \"1\\n\", the reference panicked at", "a slip"];
    let report = Judging::generated(&author, &right()).run().says(&says).report;
    assert_eq!(report.matches("panicked at").count(), 2, "{report}");
    let wrong = wrong_if(|list| list.len() == 2);
    Judging::generated(&author, &wrong).run().says(&["a slip\n\nWA: ", "!But"]);
}

#[test]
fn a_failure_on_which_the_reference_panics_too_points_to_the_generator() {
    let second = |input: &str| numbers(input)[1].to_string();
    let author = FakeAuthor::new(Problem::new().stress(list, second));
    Judging::generated(&author, &FakeProgram::new(|_| Act::Crash)).run().says(&[
        "RE: ended with exit status: 3.\nThe reference panicked on this input too.",
        "check the generator, with `just judge sums --show-inputs`",
    ]);
}
