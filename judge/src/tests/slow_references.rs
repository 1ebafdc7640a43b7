//! A reference that is slow, endless or broken.

use super::fakes::*;
use crate::author::Request;
use crate::engine::Skipped;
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
        assert_eq!(tally.compared + Skipped::total(&tally.unchecked), 2500);
        assert!(tally.compared > 2000, "{}", tally.compared);
        assert!(*author.elapsed.lock().unwrap() < 6 * SECOND);
    }
}

#[test]
fn the_seed_fixes_the_inputs_however_slow_the_reference_is() {
    let inputs = |author: FakeAuthor| {
        let program = right();
        Judging::generated(&author, &program).amount(Amount::Asked(400)).run();
        program.inputs()
    };
    assert_eq!(inputs(sums()), inputs(sums_costing(exponential)));
}

#[test]
fn inputs_after_an_endless_one_are_still_compared() {
    let author =
        sums_costing(|_, input| if numbers(input).len() == 3 { FOR_EVER } else { Duration::ZERO });
    let program = right();
    let tally = Judging::generated(&author, &program).run().says(&["AC: "]).tally;
    assert_eq!(
        Skipped::total(&tally.unchecked),
        program.inputs().iter().filter(|it| numbers(it).len() == 3).count()
    );
    Judging::generated(&author, &wrong_if(|list| list.len() > 60)).run().says(&["WA: "]);
}

#[test]
fn large_inputs_do_not_use_up_the_time_of_small_ones() {
    let author = sums_costing(
        |_, input| if numbers(input).len() > 100 { SECOND / 2 } else { Duration::ZERO },
    );
    let tally = Judging::generated(&author, &right()).run().tally;
    assert_eq!(tally.unchecked.iter().map(|group| group.least_size > Some(100)).min(), Some(true));
}

#[test]
fn only_inputs_that_the_reference_was_given_are_called_too_slow() {
    let author = sums_costing(|_, input| match numbers(input).len() {
        0 => Duration::ZERO,
        1..=100 => 30 * MILLISECOND,
        _ => FOR_EVER,
    });
    let report = Judging::generated(&author, &right()).amount(Amount::Many).run().report;
    let size_before = |cause: &str| {
        let line = crate::text::pattern(&format!(r"from size (\d+) and \d+ bytes up: {cause}"));
        line.captures(&report).unwrap_or_else(|| panic!("{report}"))[1].parse::<usize>().unwrap()
    };
    assert!(size_before("the reference was too slow") > 100);
    assert!(size_before("the reference had used up its time, and was not given them") < 10);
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
    for problem in [Problem::new().stress(pair, shifts), Problem::new().stress(list, subsets)] {
        Judging::generated(&FakeAuthor::new(problem), &right()).run().says(&[
            "AC: ",
            "unchecked",
            "on them the reference panicked at",
            "too far",
        ]);
    }
}
