//! Generators that decline a case, or that a lean sends astray.

use super::fakes::*;
use crate::author::Request;
use crate::inputs::Amount;
use crate::{Problem, Rng, decline};
use itertools::Itertools;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

fn run(problem: Problem) -> Judged {
    Judging::generated(&FakeAuthor::new(problem), &right()).run()
}

fn distinct_digits(rng: &mut Rng, size: usize) -> String {
    let digits = (0..rng.usize(1..=size.min(5))).map(|_| rng.u8(..10)).collect_vec();
    if digits.len() < 3 || !digits.iter().all_unique() {
        decline()
    }
    format!("{}\n", digits.iter().join(" "))
}

#[test]
fn a_declined_case_is_drawn_again_and_is_never_run() {
    let plain = Problem::new().stress(distinct_digits, sum);
    for (problem, lines_before) in [(plain.clone(), 0), (plain.counted(20), 1)] {
        let author = FakeAuthor::new(problem);
        assert!(run(author.problem.clone()).says(&["AC: ", "!Note"]).tally.runs > 120);
        let program = wrong_if(|list| list.len() > 3 + lines_before);
        Judging::generated(&author, &program).run().says(&["WA: ", "!But"]);
        for input in program.inputs() {
            let mut cases = input.lines().skip(lines_before).map(numbers);
            assert!(cases.all(|case| case.len() >= 3 && case.iter().all_unique()), "{input}");
        }
    }
}

#[test]
fn it_says_once_if_nearly_every_case_is_declined() {
    let only_small = |rng: &mut Rng, size: usize| {
        if size > 1000 {
            decline()
        }
        list(rng, size)
    };
    let report = run(Problem::new().stress(only_small, sum))
        .says(&["AC: ", "at size 1808", "longest so far", "!has 0 bytes"])
        .report;
    assert_eq!(report.matches("declines nearly every case").count(), 1);
    run(Problem::new().stress(|_, _| decline(), sum))
        .says(&["AC: 0 of 0", "declines nearly every"]);
}

#[test]
fn a_loop_that_a_lean_makes_endless_is_abandoned_by_its_draws() {
    static DRAWS: AtomicUsize = AtomicUsize::new(0);
    let seeks_a_free_cell = |rng: &mut Rng, size: usize| {
        let mut cells = (0..size.clamp(20, 500)).map(|_| rng.u8(..10) / 8).collect_vec();
        loop {
            DRAWS.fetch_add(1, Relaxed);
            let place = rng.usize(..cells.len());
            if cells[place] == 0 {
                cells[place] = 2;
                return cells.iter().join(" ");
            }
        }
    };
    run(Problem::new().stress(seeks_a_free_cell, sum)).says(&["AC: ", "!Note"]);
    assert!((1000..200_000).contains(&DRAWS.load(Relaxed)), "{DRAWS:?}");
}

#[test]
fn steered_calls_that_hang_cost_ten_seconds_in_all() {
    let cost = |request, _: &str| match request {
        Request::Draw(draw) if draw.is_steered() => FOR_EVER,
        Request::Play { .. } => FOR_EVER,
        _ => Duration::ZERO,
    };
    let programs = [
        (right(), "no more special shapes"),
        (wrong_if(|it| it.len() > 9), "Shrinking stopped: the generator"),
    ];
    for (program, words) in programs {
        let author = FakeAuthor { cost, ..sums() };
        let judged = Judging::generated(&author, &program).amount(Amount::Many).run();
        judged.says(&["some special shapes are left out", words]);
        assert_eq!(*author.elapsed.lock().unwrap(), 10 * SECOND);
    }
}

#[test]
fn a_slow_generator_loses_no_shape() {
    let cost = |request, _: &str| match request {
        Request::Draw(draw) if draw.size > 1000 => SECOND * if draw.is_steered() { 5 } else { 1 },
        _ => Duration::ZERO,
    };
    Judging::generated(&FakeAuthor { cost, ..sums() }, &right()).run().says(&["AC: ", "!Note"]);
}

#[test]
fn a_generator_that_always_hangs_is_named_after_ten_seconds() {
    for seed in 1..=9 {
        let author = FakeAuthor { cost: |_, _| FOR_EVER, ..sums() };
        assert!(Judging::generated(&author, &right()).seed(seed).error().contains("after 10.0s"));
        assert_eq!(*author.elapsed.lock().unwrap(), 10 * SECOND);
    }
}
