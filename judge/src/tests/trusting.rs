//! What the laws leave to examples: the checker against answers, and a `Case` that panics.

use super::fakes::*;
use crate::Rng;
use crate::author::Request;
use crate::inputs::Amount;
use crate::problem::Problem;
use crate::problem::case::Case;
use std::fmt::{self, Display};
use std::str::SplitWhitespace;
use std::time::Duration;

fn is_the_sum(input: &str, _answer: &str, output: &str) -> Result<(), String> {
    if output == sum(input) { Ok(()) } else { Err("that is not the sum".into()) }
}

fn at_most_9(input: &str) -> String {
    format!("{}\n", numbers(input).iter().sum::<u64>().min(9))
}

#[test]
fn an_answer_that_the_checker_rejects_is_in_doubt() {
    let folder = tempdir().unwrap();
    let author = FakeAuthor::new(Problem::new().stress(list, at_most_9).checker(is_the_sum));
    let no_reference = FakeAuthor::new(Problem::new().checker(is_the_sum));
    let program = FakeProgram::new(|input| Act::Print(at_most_9(input)));
    let wrong_file = case_in(folder.path(), "given", "1\n", Some("2\n"));
    for (author, given, program, doubt) in [
        (&author, None, &program, "But the reference is in doubt, as it fails its own checker on"),
        (
            &no_reference,
            Some(vec![wrong_file]),
            &wrong_if(|_| true),
            "But the checker is in doubt, as it rejects the answer of",
        ),
    ] {
        let mut judging = Judging::generated(author, program);
        judging.plan.own = vec![case_in(folder.path(), "sample", "1 2\n", Some("3\n"))];
        judging.plan.given = given;
        judging.run().says(&["WA: that is not the sum. But", doubt]);
    }
}

#[test]
fn a_checker_that_rejects_the_sample_is_named_though_other_outputs_pass_it() {
    let too_strict = |input: &str, _: &str, output: &str| {
        let has_slack = numbers(input).len() < 2;
        if has_slack { is_the_sum(input, "", output) } else { Err("too large".into()) }
    };
    let folder = tempdir().unwrap();
    let author = FakeAuthor::new(Problem::new().stress(list, sum).checker(too_strict));
    let untidy = FakeProgram::new(|input| Act::Print(sum(input).replace('\n', " ")));
    for (program, amount, verdict) in [
        (&right(), Amount::Few, "WA: too large. But the checker is in doubt"),
        (&untidy, Amount::Asked(0), "WA: too large. But the checker is in doubt"),
        (&right(), Amount::Asked(0), "MiB. But the checker is in doubt"),
    ] {
        let mut judging = Judging::of(&[], &author, program).amount(amount);
        judging.plan.own = vec![case_in(folder.path(), "sample", "1 2\n", Some("3\n"))];
        judging.run().says(&[verdict, "!disagrees", "!reference is in doubt", "!file is in doubt"]);
    }
}

#[test]
fn an_ac_says_that_the_checker_accepts_an_empty_output() {
    let zips = |_: &str, answer: &str, output: &str| {
        let is_same = answer.lines().zip(output.lines()).all(|(one, other)| one == other);
        if is_same { Ok(()) } else { Err("a line differs".into()) }
    };
    let (folder, author) = (tempdir().unwrap(), FakeAuthor::new(Problem::new().checker(zips)));
    let silent = FakeProgram::new(|_| Act::Print(String::new()));
    for (answer, says) in [("3\n", "MiB. But the checker accepts an empty output"), ("\n", "!But")]
    {
        let mut judging = Judging::of(&[], &author, &silent);
        judging.plan.own = vec![case_in(folder.path(), "sample", "1 2\n", Some(answer))];
        judging.run().says(&["AC: ", says]);
    }
}

#[test]
fn a_wrong_answer_file_does_not_silence_the_checker() {
    let author = FakeAuthor::new(Problem::new().inputs(list).checker(is_the_sum));
    let (folder, program) = (tempdir().unwrap(), FakeProgram::new(|it| Act::Print(at_most_9(it))));
    let mut judging = Judging::generated(&author, &program);
    judging.plan.own = vec![case_in(folder.path(), "sample", "7 8\n", Some("9\n"))];
    judging.run().says(&["WA: that is not the sum"]);
}

#[test]
fn shrinking_stops_at_an_input_on_which_the_reference_slips() {
    let slips_on_short = |input: &str| if input.len() < 4 { "-1\n".into() } else { sum(input) };
    let as_the_answer = |input: &str, answer: &str, output: &str| {
        is_the_sum(input, "", answer).and(is_the_sum(input, "", output))
    };
    let author =
        FakeAuthor::new(Problem::new().stress(list, slips_on_short).checker(as_the_answer));
    let (folder, program) = (tempdir().unwrap(), wrong_if(|list| list.len() > 3));
    let mut judging = Judging::of(&[], &author, &program);
    judging.plan.own = vec![case_in(folder.path(), "sample", "1 2 3 4\n", Some("10\n"))];
    let judged = judging.run().says(&["Shrinking stopped: the reference is in doubt", "!But"]);
    assert_eq!(judged.smallest(), "1 2 3 4\n");
}

#[test]
fn answer_files_get_the_references_time_before_lone_inputs() {
    let cost = |request, input: &str| match request {
        Request::Answer if input.len() == 2 => FOR_EVER,
        Request::Answer => SECOND,
        _ => Duration::ZERO,
    };
    let author = FakeAuthor { cost, ..FakeAuthor::new(Problem::new().stress(list, at_most_9)) };
    let (folder, program) = (tempdir().unwrap(), right());
    let mut given = Vec::from_iter(
        (1..9).map(|it| case_in(folder.path(), &it.to_string(), &format!("{it}\n"), None)),
    );
    given.push(case_in(folder.path(), "longer", "7 8\n", Some("15\n")));
    let mut judging = Judging::of(&[], &author, &program);
    judging.plan.given = Some(given);
    judging.run().says(&["longer.in disagrees with the reference"]);
}

/// A number, which is its own answer. `smaller` panics below 5, and `parse` at 13.
#[derive(Clone)]
struct Fragile(u64);

impl Display for Fragile {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        writeln!(formatter, "{}", self.0)
    }
}

impl Case for Fragile {
    const MOST_PER_INPUT: Option<usize> = None;

    fn parse(words: &mut SplitWhitespace) -> Option<Self> {
        let value = words.next()?.parse().ok()?;
        assert!(value != 13, "unlucky");
        Some(Self(value))
    }

    fn within_limits(&self) -> bool {
        true
    }

    fn answer(input: &str) -> String {
        input.into()
    }

    fn generate(_: &mut Rng) -> Vec<Vec<Self>> {
        vec![vec![Self(12)], vec![Self(13)]]
    }

    fn smaller(&self) -> Vec<Self> {
        assert!(self.0 >= 5, "too small");
        vec![Self(self.0 - 1)]
    }
}

#[test]
fn a_case_that_is_both_own_and_given_is_warned_of_once() {
    let mut problem = Problem::of_cases::<Fragile>();
    problem.reference = Some(|_| panic!("broken"));
    let author = FakeAuthor::new(problem);
    let (folder, program) = (tempdir().unwrap(), right());
    let mut judging = Judging::of(&[], &author, &program);
    judging.plan.own = vec![case_in(folder.path(), "sample", "7\n", Some("7\n"))];
    judging.plan.given = Some(judging.plan.own.clone());
    let report = judging.run().report;
    assert_eq!(report.matches("Warning: on ").count(), 1, "{report}");
}

#[test]
fn a_panic_in_a_case_is_the_problems_fault_and_costs_no_verdict() {
    let (author, wrong) = (FakeAuthor::new(Problem::of_cases::<Fragile>()), wrong_if(|_| true));
    for (start, smallest, words) in [("7\n", "4\n", "too small"), ("15\n", "13\n", "unlucky")] {
        let judged = Judging::of(&[saved(start, start)], &author, &wrong).run();
        let says = ["WA: ", "Shrinking stopped: the problem's `Case` is at fault", words];
        assert_eq!(judged.says(&says).smallest(), smallest);
    }
    let error = Judging::generated(&author, &right()).error();
    assert!(error.starts_with("the problem's `Case` is at fault: it panicked at"), "{error}");
}
