//! When the checker is believed about an input that the reference did not answer.

use super::fakes::*;
use crate::inputs::Amount;
use crate::{Problem, Rng, decline};
use itertools::Itertools;

const UNPROVEN: &str = "But the checker is in doubt. The reference gave it no answer";

fn positive(rng: &mut Rng, size: usize) -> String {
    (0..rng.usize(1..=size.min(60))).map(|_| rng.usize(1..=size.min(999))).join(" ") + "\n"
}

/// Of a list of up to `MOST` numbers.
fn largest<const MOST: usize>(input: &str) -> String {
    let list = numbers(input);
    if list.len() > MOST {
        decline()
    }
    format!("{}\n", list.iter().max().unwrap())
}

/// The answer is a value, and the output is its place, from 1.
fn is_its_place(input: &str, answer: &str, output: &str) -> Result<(), String> {
    let value = numbers(input).get(numbers(output)[0] as usize - 1).copied();
    if value == Some(numbers(answer)[0]) { Ok(()) } else { Err("another value is there".into()) }
}

fn is_listed(input: &str, _: &str, output: &str) -> Result<(), String> {
    if numbers(input).contains(&numbers(output)[0]) { Ok(()) } else { Err("not listed".into()) }
}

fn place_of_the_largest() -> FakeProgram<'static> {
    FakeProgram::new(|input| print(numbers(input).iter().position_max().unwrap() + 1))
}

fn wrong_past_30() -> FakeProgram<'static> {
    FakeProgram::new(|it| if numbers(it).len() > 30 { print(0) } else { print(numbers(it)[0]) })
}

#[test]
fn an_output_that_passes_for_an_answer_by_chance_proves_nothing() {
    let author =
        FakeAuthor::new(Problem::new().stress(positive, largest::<30>).checker(is_its_place));
    let (folder, program) = (tempdir().unwrap(), place_of_the_largest());
    for seed in 1..=3 {
        let mut judging = Judging::generated(&author, &program).seed(seed);
        judging.plan.own = vec![case_in(folder.path(), "sample", "1 2\n", Some("2\n"))];
        // It comes before any output has shown the checker's ways.
        judging.tests = vec![unanswered(&("7 ".repeat(40) + "\n"))];
        judging.run().says(&["AC: ", "more ran unchecked", "!by the checker", "!But"]);
    }
}

#[test]
fn a_rejection_is_in_doubt_until_many_right_outputs_have_passed() {
    let folder = tempdir().unwrap();
    let author = FakeAuthor::new(Problem::new().stress(positive, largest::<30>).checker(is_listed));
    let judge = |amount: Amount| {
        let program = wrong_past_30();
        let mut judging = Judging::generated(&author, &program).amount(amount);
        judging.plan.own = vec![case_in(folder.path(), "sample", "1 2\n", Some("2\n"))];
        judging.tests = vec![unanswered(&("7 ".repeat(40) + "\n"))];
        judging.run()
    };
    judge(Amount::Asked(0)).says(&["WA: not listed", UNPROVEN]);
    // The search ends as soon as the doubt does.
    assert!(judge(Amount::Many).says(&["WA: not listed", "!But"]).tally.runs < 50);
}

#[test]
fn one_output_proves_nothing_however_often_it_passes_but_two_can() {
    let ones: fn(&mut Rng, usize) -> String = |rng, size| format!("1 {}", positive(rng, size));
    let author = FakeAuthor::new(Problem::new().stress(ones, largest::<30>).checker(is_listed));
    Judging::generated(&author, &wrong_past_30()).run().says(&[UNPROVEN]);
    let one_or_two: fn(&mut Rng, usize) -> String =
        |rng, size| format!("{} {}", rng.u8(1..=2), positive(rng, size));
    let author =
        FakeAuthor::new(Problem::new().stress(one_or_two, largest::<30>).checker(is_listed));
    Judging::generated(&author, &wrong_past_30()).run().says(&["WA: not listed", "!But"]);
}

#[test]
fn one_right_output_that_is_rejected_ends_the_belief_however_late_it_comes() {
    let late: fn(&str, &str, &str) -> Result<(), String> = |input, answer, output| {
        let needs_the_answer = numbers(input).len() > 12;
        let is_right = !needs_the_answer || answer == largest::<99>(input);
        if is_right { is_listed(input, answer, output) } else { Err("no answer".into()) }
    };
    let author = FakeAuthor::new(Problem::new().stress(positive, largest::<30>).checker(late));
    let first = FakeProgram::new(|input| print(numbers(input)[0]));
    Judging::generated(&author, &first).run().says(&["AC: ", "more ran unchecked"]);
}
