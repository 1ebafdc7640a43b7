//! Which tests the checked build and the CRLF trial get.

use super::fakes::*;
use crate::engine::{Outcome, Sample};
use crate::failures::{Remembered, Source, Standing};
use crate::inputs::Pair;

/// Inputs of 1 to 600 ones. That of 302 has no answer, and the second round has the longest.
fn sample() -> Sample {
    let mut tests =
        Vec::from_iter((1..=600).map(|count| saved(&"1\n".repeat(count), &count.to_string())));
    tests[301] = unanswered(&"1\n".repeat(302));
    let mut sample = Sample::default();
    tests.chunks(300).for_each(|round| sample.add(round));
    sample
}

#[test]
fn the_checked_build_gets_a_spread_the_largest_and_the_unchecked() {
    let author = sums();
    let defect_at = |count: usize| {
        let program = FakeProgram::new(|input| {
            if input.len() == 2 * count { Act::Crash } else { Act::Print(sum(input)) }
        });
        let found = sample()
            .first_defect(&program.trial(&author.comparer()), |_| true, Outcome::failed)
            .unwrap();
        (found.is_some(), program.inputs().len())
    };
    assert_eq!([6, 591, 302, 590].map(defect_at), [(true, 2), (true, 70), (true, 71), (false, 71)]);
}

#[test]
fn the_checked_build_gets_every_earlier_failure() {
    let mut round = Vec::from_iter((1..=300).map(|it| saved(&it.to_string(), "")));
    let copy = Pair { input: "a.in".into(), answer: None };
    let (source, standing) = (Source::Unknown, Standing::Stale);
    let earlier = Remembered { copy, source, standing, shrunk_for: None, all_files: Vec::new() };
    round[..3].iter_mut().for_each(|test| test.earlier = Some(earlier.clone().into()));
    let (mut sample, author, program) = (Sample::default(), sums(), right());
    sample.add(&round);
    sample.first_defect(&program.trial(&author.comparer()), |_| true, |_| false).unwrap();
    assert_eq!(program.inputs()[..4], ["1", "2", "3", "4"]);
}

#[test]
fn a_slow_checked_build_still_gets_the_longest_input() {
    let author = sums();
    let program = FakeProgram::new(|input| {
        Act::PrintAfter(if input.len() > 1000 { 2 * SECOND } else { MILLISECOND }, sum(input))
    });
    sample().first_defect(&program.trial(&author.comparer()), |_| true, Outcome::failed).unwrap();
    assert_eq!(program.inputs()[60..], ["1\n".repeat(600)]);
}

#[test]
fn a_slow_checked_build_is_given_up() {
    let (author, program) =
        (sums(), FakeProgram::new(|input| Act::PrintAfter(2 * SECOND, sum(input))));
    assert!(
        sample()
            .first_defect(&program.trial(&author.comparer()), |_| true, Outcome::failed)
            .unwrap()
            .is_none()
    );
    assert_eq!(program.inputs().len(), 5 + 1);
}

#[test]
fn a_few_inputs_are_tried_with_crlf() {
    let (author, robust) = (sums(), right());
    assert!(sample().first_failure_with_crlf(&robust.trial(&author.comparer())).unwrap().is_none());
    assert_eq!((robust.inputs().len(), &*robust.inputs()[0]), (20, "1\r\n"));
    let hangs = FakeProgram::new(|_| hang());
    assert!(sample().first_failure_with_crlf(&hangs.trial(&author.comparer())).unwrap().is_some());
}
