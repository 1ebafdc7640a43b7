//! Which tests the checked build and the CRLF trial get, and what is made of their runs.

use super::fakes::*;
use crate::answers::{Test, Verdict};
use crate::engine::first_failure_with_crlf;
use crate::problem::Problem;
use crate::stop::Stop;
use std::time::Duration;

const OVERFLOW: Act = Act::CrashSaying("overflow");

fn no_reference() -> FakeAuthor {
    FakeAuthor::new(Problem::new())
}

fn ones(count: usize) -> String {
    "1\n".repeat(count)
}

/// Inputs of 1 to 600 ones. Only those of up to 300 have answers.
fn tests() -> Vec<Test> {
    let answered = (1..=300).map(|count| saved(&ones(count), &count.to_string()));
    answered.chain((301..=600).map(|count| unanswered(&ones(count)))).collect()
}

/// A checked build that does something else on the lists of some lengths.
fn checked<'a>(act: impl Fn(usize) -> Option<Act> + Sync + 'a) -> FakeProgram<'a> {
    FakeProgram::new(move |input| act(input.len() / 2).unwrap_or(print(input.len() / 2)))
}

fn taking(time: Duration, count: usize) -> Option<Act> {
    Some(Act::PrintAfter(time, format!("{count}\n")))
}

fn judge(checks: Checks) -> Judged {
    Judging { checks, ..Judging::of(&tests(), &no_reference(), &checked(|_| None)) }.run()
}

#[test]
fn it_gets_the_first_the_longest_and_a_spread_however_slow_it_is() {
    let (quick, slow) = (checked(|_| None), checked(|count| taking(250 * MILLISECOND, count)));
    judge(Checks::All(&quick)).says(&["AC: ", "!checked build"]);
    judge(Checks::All(&slow)).says(&["AC: ", "!checked build"]);
    let inputs = quick.inputs();
    assert_eq!(inputs, slow.inputs());
    assert_eq!(inputs.len(), 10 + (3 + 60) + (30 + 60));
    assert!((1..=10).chain(298..=300).chain(571..=600).all(|it| inputs.contains(&ones(it))));
    for start in (0..600).step_by(50) {
        assert!((start..start + 50).any(|it| inputs.contains(&ones(it))), "none from {start}");
    }
}

#[test]
fn half_a_second_on_the_longest_inputs_hides_no_overflow() {
    let program = checked(|count| match count {
        571 => Some(OVERFLOW),
        572.. => taking(SECOND / 2, count),
        _ => None,
    });
    let judged = judge(Checks::All(&program)).says(&["RE: a checked build stopped", "overflow"]);
    assert_eq!(judged.smallest(), ones(571));
}

#[test]
fn a_stop_where_the_output_was_right_is_only_a_warning() {
    let program = checked(|count| (count >= 296).then_some(OVERFLOW));
    judge(Checks::All(&program)).says(&[
        "AC: ",
        "perhaps by luck",
        "overflow",
        "nothing past that line",
    ]);
}

#[test]
fn a_wrong_output_of_that_build_alone_is_a_warning_too() {
    let program = checked(|count| (count >= 295).then(|| print(-1)));
    judge(Checks::All(&program)).says(&["AC: ", "perhaps by luck", "a wrong output: \"-1\\n\""]);
    let where_nothing_is_known = checked(|count| (count > 300).then(|| print(-1)));
    judge(Checks::All(&where_nothing_is_known)).says(&["AC: ", "!checked build"]);
}

#[test]
fn earlier_failures_do_not_crowd_out_the_first_inputs() {
    let scratch = tempdir().unwrap();
    let failures = failures_in(scratch.path(), 1);
    for number in 2..=13 {
        case_in(&failures.folder, &number.to_string(), &format!("{number}\n"), None);
    }
    let (author, usual, program) = (sums(), right(), right());
    let mut judging = Judging::generated(&author, &usual);
    judging.plan.own = vec![case_in(scratch.path(), "sample", "1 1\n", Some("2\n"))];
    Judging { failures: Some(&failures), checks: Checks::All(&program), ..judging }.run();
    assert!(usual.inputs()[..12 + 10].iter().all(|input| program.inputs().contains(input)));
}

#[test]
fn an_ac_says_what_the_checked_build_left_out() {
    let slow = checked(|count| taking(if count > 300 { SECOND } else { MILLISECOND }, count));
    judge(Checks::All(&slow)).says(&["AC: ", "only 29 of its 90 unchecked inputs. It ran out of"]);
    let hanging = checked(|_| Some(hang()));
    judge(Checks::All(&hanging)).says(&["AC: ", "only 0 of its 73 checked", "still running"]);
    assert_eq!(hanging.inputs().len(), 2);
    let deep = checked(|count| (count == 600).then_some(Act::CrashSaying("stack-overflow")));
    judge(Checks::All(&deep)).says(&["AC: ", "only 89 of its 90 unchecked"]);
    judge(Checks::Fewer(&checked(|_| None)))
        .says(&["AC: ", "The checked build lacks some checks."]);
    judge(Checks::DoNotCompile).says(&["AC: ", "it checked nothing: no such flag"]);
}

#[test]
fn ctrl_c_while_it_compiles_or_runs_gives_no_verdict() {
    let running = checked(|count| (count == 600).then_some(Act::Stop(Stop::Interrupted)));
    for checks in [Checks::Interrupted, Checks::All(&running)] {
        assert_eq!(judge(checks).says(&["Interrupted after 600 inputs"]).verdict, None);
    }
}

#[test]
fn a_stop_on_an_old_failure_in_doubt_does_not_end_the_looking() {
    let (author, usual) = (sums(), right());
    for (last_overflow, verdict) in [(7, Verdict::Accepted), (600, Verdict::RuntimeError)] {
        let scratch = tempdir().unwrap();
        let failures = failures_in(scratch.path(), 1);
        case_in(&failures.folder, "old", &"7 ".repeat(7), None);
        let program = FakeProgram::new(|input| {
            if input.starts_with('7') || input == "2\n".repeat(last_overflow) {
                OVERFLOW
            } else {
                Act::Print(sum(input))
            }
        });
        let mut judging = Judging::of(&[unanswered(&"2\n".repeat(600))], &author, &usual);
        (judging.failures, judging.checks) = (Some(&failures), Checks::All(&program));
        assert_eq!(judging.run().verdict, Some(verdict));
        assert!(program.inputs()[0].starts_with('7'));
    }
}

#[test]
fn it_gets_every_earlier_failure() {
    let scratch = tempdir().unwrap();
    let failures = failures_in(scratch.path(), 1);
    for number in 1..=150 {
        case_in(&failures.folder, &number.to_string(), &format!("{number}\n"), None);
    }
    let (author, usual, program) = (sums(), right(), right());
    let judging = Judging::of(&[], &author, &usual);
    Judging { failures: Some(&failures), checks: Checks::All(&program), ..judging }.run();
    assert_eq!(program.inputs().len(), 150);
}

#[test]
fn a_few_inputs_are_tried_with_crlf() {
    let (author, robust) = (sums(), right());
    let sample = judge(Checks::NoneInThisLanguage).sample;
    let first_failure = |program: &FakeProgram| {
        first_failure_with_crlf(&sample, &program.trial(&author.comparer())).unwrap().is_some()
    };
    assert!(!first_failure(&robust));
    assert_eq!((robust.inputs().len(), &*robust.inputs()[0]), (19, "1\r\n"));
    assert!(first_failure(&FakeProgram::new(|_| hang())));
}

#[test]
fn of_many_cases_it_gets_a_full_one_alone_unless_nothing_checks_the_output() {
    let case = |rng: &mut crate::Rng, size: usize| ones(rng.usize(1..=size.min(2000)));
    let full_inputs = |problem: Problem| {
        let (usual, build) = (FakeProgram::new(|_| print(0)), FakeProgram::new(|_| print(0)));
        let author = FakeAuthor::new(problem.counted(100));
        Judging { checks: Checks::All(&build), ..Judging::generated(&author, &usual) }.run();
        let has = |input: String| build.inputs().contains(&input);
        (has(format!("1\n{}", ones(2000))), has(format!("100\n{}", ones(200_000))))
    };
    assert_eq!(full_inputs(Problem::new().stress(case, |_| "0\n".into())), (true, false));
    assert!(full_inputs(Problem::new().inputs(case)).1);
}

#[test]
fn an_array_that_only_many_long_cases_overrun_gets_a_warning() {
    let case = |rng: &mut crate::Rng, size: usize| ones(rng.usize(1..=size.min(4000)));
    let usual = FakeProgram::new(|_| print(0));
    let build = FakeProgram::new(|input| if input.len() > 300_000 { OVERFLOW } else { print(0) });
    let author = FakeAuthor::new(Problem::new().stress(case, |_| "0\n".into()).counted(100));
    let judging = Judging { checks: Checks::All(&build), ..Judging::generated(&author, &usual) };
    judging.run().says(&["AC: ", "perhaps by luck", "overflow"]);
}
