//! Chance convicts, and steering only raises a doubt: the five promises, on steered inputs.

use super::fakes::*;
use crate::answers::Verdict;
use crate::author::Request;
use crate::failures::{Basis, Failures};
use crate::inputs::Amount;
use crate::problem::choices::Choice;
use crate::problem::patterns::in_words;
use crate::{Problem, Rng};
use itertools::{Itertools, iproduct};
use std::fs;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

const STEERED: &str = "But only steered inputs have failed";
const NO_WORD_OF_STEERING: [&str; 3] = ["!But", "!steered", "!every draw"];

/// The statement says that the numbers differ.
const LINE_OF_ITEMS: u32 = line!() + 3;
fn by_luck(rng: &mut Rng, size: usize) -> String {
    let count = rng.usize(1..=size.min(30));
    format!("{}\n", (0..count).map(|_| rng.u64(1..=1 << 50)).join(" "))
}

fn lucky() -> FakeAuthor {
    FakeAuthor::new(Problem::new().stress(by_luck, sum))
}

fn has_tie(list: &[u64]) -> bool {
    !list.iter().all_unique()
}

/// A slip that shows on valid inputs.
fn falls_at_first(list: &[u64]) -> bool {
    list.len() >= 2 && list[0] > list[1]
}

/// A slip that shows on valid inputs, but not by chance.
fn is_long_and_sorted(list: &[u64]) -> bool {
    list.len() >= 15 && list.is_sorted_by(|one, next| one < next)
}

fn judge(
    author: &FakeAuthor,
    program: &FakeProgram,
    failures: &Failures,
    amount: Amount,
) -> Judged {
    Judging { failures: Some(failures), ..Judging::of(&[], author, program) }.amount(amount).run()
}

#[test]
fn a_right_program_is_not_blamed_outright_now_or_later() {
    let acts: [fn() -> Act; 4] = [|| print(-1), || Act::Crash, hang, || print("0 ")];
    for act in acts {
        let folder = tempdir().unwrap();
        let failures = failures_in(folder.path(), 1);
        let author = FakeAuthor::new(Problem::new().stress(by_luck, |_| "0\n".into()));
        let program = FakeProgram::new(|it| if has_tie(&numbers(it)) { act() } else { print(0) });
        for amount in [Amount::Few, Amount::Asked(0), Amount::Few] {
            let judged = judge(&author, &program, &failures, amount);
            assert!(judged.is_in_doubt(), "{}", judged.report);
            let shape = format!("at line {LINE_OF_ITEMS} of the generator");
            assert_eq!(judged.says(&[STEERED, "judge::decline()", &shape]).smallest(), "1 1\n");
        }
    }
}

#[test]
fn the_shape_describes_the_input_that_is_shown() {
    type Slip = fn(&[u64]) -> bool;
    let slips: [(Slip, &str); 3] = [
        (is_long_and_sorted, "    every draw at LINE was no lower than the one before"),
        (|it| it.len() > 9 && it.iter().all(|&it| it == 1 << 50), "at LINE took its highest value"),
        // It is found on values that are not the lowest.
        (
            |it| it.len() > 9 && it[0] > 1 && it.iter().all_equal(),
            "at LINE was equal to the one before",
        ),
    ];
    for (slip, words) in slips {
        let words = words.replace("LINE", &format!("line {LINE_OF_ITEMS} of the generator"));
        Judging::generated(&lucky(), &wrong_if(slip))
            .amount(Amount::Many)
            .run()
            .says(&[STEERED, &words]);
    }
}

#[test]
fn a_shape_that_has_exceptions_is_not_told_as_a_rule() {
    let words = |values: &[i128]| {
        let choice = |&value| Choice {
            call: 7001,
            value,
            is_lowest: value == 0,
            identity: Some(0),
            ..Choice::default()
        };
        in_words(&values.iter().map(choice).collect_vec()).concat()
    };
    let place = "at line 7 of the generator";
    let nearly_flat = [0, 0, 0, 5, 0, 0, 0, 0, 0, 0];
    assert_eq!(words(&nearly_flat), format!("nearly every draw {place} took its lowest value"));
    assert_eq!(words(&[0, 5, 0, 7]), format!("some draws {place} were equal"));
    assert_eq!(words(&[0, 5, 1, 7]), "");
    let first = format!("in the first half of its list, every draw {place} took its lowest value");
    assert_eq!(words(&[vec![0; 20], (1..=20).map(|it| it * 7 % 23).collect()].concat()), first);
}

#[test]
fn two_calls_on_one_line_are_told_apart() {
    let lowest = Choice { call: 7012, is_lowest: true, ..Choice::default() };
    let other = Choice { call: 7030, ..Choice::default() };
    let words = "a draw at line 7, column 12 of the generator took its lowest value";
    assert_eq!(in_words(&[lowest, other]), [words]);
}

#[test]
fn a_shuffle_is_told_as_the_one_call_that_was_written() {
    fn shuffled(rng: &mut Rng, size: usize) -> String {
        let mut items = (1..=size.min(30)).collect_vec();
        rng.shuffle(&mut items);
        format!("{}\n", items.iter().join(" "))
    }
    let author = FakeAuthor::new(Problem::new().stress(shuffled, sum));
    let judged = Judging::generated(&author, &wrong_if(is_long_and_sorted)).run();
    judged.says(&[STEERED, "took its lowest value", "!a draw at"]);
}

#[test]
fn a_plain_failure_takes_the_place_of_a_steered_one() {
    // Ties come long before a list of 30.
    let program = wrong_if(|list| has_tie(list) || (list.len() > 27 && falls_at_first(list)));
    let judged = Judging::generated(&lucky(), &program).run().says(&NO_WORD_OF_STEERING);
    assert_eq!(
        numbers(judged.says(&["WA: ", "!also failed"]).smallest()).iter().unique().count(),
        28
    );
    assert!(has_tie(&numbers(program.inputs().iter().find(|it| has_tie(&numbers(it))).unwrap())));
}

#[test]
fn a_steered_failure_hides_no_other_and_is_mentioned_if_it_is_of_another_kind() {
    let program = FakeProgram::new(|input| match numbers(input) {
        list if has_tie(&list) => Act::Crash,
        list if list.len() > 27 => print(-1),
        _ => Act::Print(sum(input)),
    });
    let judged = Judging::generated(&lucky(), &program).run().says(&NO_WORD_OF_STEERING);
    assert_eq!(judged.says(&["(RE, in doubt)"]).verdict, Some(Verdict::WrongAnswer));
}

#[test]
fn only_a_few_hundred_even_inputs_follow_a_steered_failure_and_none_the_next_time() {
    let folder = tempdir().unwrap();
    let failures = failures_in(folder.path(), 1);
    let runs = |version: u64| {
        let (author, program) = (lucky(), wrong_if(has_tie));
        let mut judging =
            Judging { failures: Some(&failures), ..Judging::of(&[], &author, &program) };
        judging.plan.version = version;
        judging.amount(Amount::Many).run().says(&[STEERED]).tally.runs
    };
    assert!((300..500).contains(&runs(1)));
    assert_eq!(runs(1), 1);
    assert_eq!(runs(2), 301, "another program may fail on a plain input");

    let (author, program) = (lucky(), wrong_if(has_tie));
    let mut given = Judging { failures: Some(&failures), ..Judging::of(&[], &author, &program) };
    (given.plan.given, given.plan.version) = (Some(Vec::new()), 3);
    given.run().says(&[STEERED]);
    assert_eq!(runs(3), 301, "none were tried on the given cases");
}

#[test]
fn only_plain_inputs_follow_a_steered_failure_and_they_are_long_if_it_is() {
    let long_list = |rng: &mut Rng, size: usize| {
        (0..rng.usize(1..=size.min(900))).map(|_| rng.u64(1..=1 << 50)).join(" ")
    };
    let is_wrong = |list: &[u64]| list.len() > 800 && has_tie(list);
    let program = wrong_if(is_wrong);
    let judged =
        Judging::generated(&FakeAuthor::new(Problem::new().stress(long_list, sum)), &program).run();
    let lists = judged.says(&[STEERED]).inputs_run.iter().map(|it| numbers(it)).collect_vec();
    let later = lists.into_iter().skip_while(|list| !is_wrong(list)).skip(1).collect_vec();
    assert!(later[..300].iter().all(|list| !has_tie(list)));
    assert!(later[..20].iter().any(|list| list.len() > 400));
}

#[test]
fn the_users_own_case_convicts_though_a_steered_failure_was_saved() {
    let folder = tempdir().unwrap();
    let (author, failures) = (lucky(), failures_in(folder.path(), 1));
    judge(&author, &wrong_if(has_tie), &failures, Amount::Few);
    let program = wrong_if(|list| has_tie(list) || list == [20, 30]);
    let mut judging = Judging { failures: Some(&failures), ..Judging::of(&[], &author, &program) };
    judging.plan.version = 2;
    judging.plan.own = vec![case_in(folder.path(), "sample", "20 30\n", Some("50\n"))];
    // No other input fails in its place, as only those with ties do.
    assert_eq!(judging.run().says(&NO_WORD_OF_STEERING).smallest(), "20 30\n");
}

#[test]
fn shrinking_makes_no_tie_that_chance_would_not() {
    let in_cases = Problem::new().stress(by_luck, |_| "0\n".into()).counted(50);
    let program =
        FakeProgram::new(|it| print(u8::from(it.lines().any(|it| numbers(it).len() > 3))));
    for seed in 1..=3 {
        let judged =
            Judging::generated(&FakeAuthor::new(in_cases.clone()), &program).seed(seed).run();
        let case = numbers(&judged.says(&NO_WORD_OF_STEERING).smallest()[2..]);
        assert_eq!(case.into_iter().sorted().collect_vec(), [1, 2, 3, 4]);
    }
    let narrow = FakeAuthor::new(Problem::new().stress(list, sum));
    let judged = Judging::generated(&narrow, &wrong_if(|list| list.len() > 3)).run();
    assert_eq!(judged.smallest(), "0 0 0 0\n");
}

#[test]
fn a_shrunk_input_counts_in_full_only_while_its_plain_origin_fails() {
    let folder = tempdir().unwrap();
    let (author, failures) = (lucky(), failures_in(folder.path(), 1));
    let again = |program: &FakeProgram| judge(&author, program, &failures, Amount::Asked(0));
    let first = judge(&author, &wrong_if(falls_at_first), &failures, Amount::Few);
    assert_eq!(first.says(&NO_WORD_OF_STEERING).smallest(), "2 1\n");
    let basis = failures.list().unwrap().remove(0).history.basis;
    assert!(matches!(basis, Basis::Draw(draw) if !draw.is_steered()), "{basis:?}");

    let unchanged = again(&wrong_if(falls_at_first)).says(&NO_WORD_OF_STEERING);
    assert_eq!(unchanged.says(&["WA: ", "failures/"]).tally.runs, 1);
    again(&wrong_if(|list| list == [2, 1])).says(&["WA: ", STEERED]);
    // An origin that is only untidy does not vouch for a wrong answer.
    let untidy = FakeProgram::new(|it| if it == "2 1\n" { print(-1) } else { print(sum(it)) });
    again(&untidy).says(&["WA: ", STEERED]);
    again(&right()).says(&["AC: 1 of 1"]);
}

#[test]
fn an_origin_whose_answer_is_in_doubt_vouches_for_nothing() {
    static CALLS: AtomicU64 = AtomicU64::new(0);
    let wavers =
        |it: &str| if it.len() > 9 { CALLS.fetch_add(1, Relaxed).to_string() } else { sum(it) };
    let folder = tempdir().unwrap();
    let failures = failures_in(folder.path(), 1);
    judge(&lucky(), &wrong_if(falls_at_first), &failures, Amount::Few);
    let author = FakeAuthor::new(Problem::new().stress(by_luck, wavers));
    let judged = judge(&author, &wrong_if(|list| list == [2, 1]), &failures, Amount::Asked(0));
    assert!(judged.is_in_doubt(), "{}", judged.report);
}

#[test]
fn a_leaning_input_that_stands_for_a_file_rests_on_that_file() {
    let folder = tempdir().unwrap();
    let (author, failures) = (lucky(), failures_in(folder.path(), 1));
    let text = (1..=20).map(|it| it * 1_000_000_007_u64).join(" ") + "\n";
    let file = case_in(folder.path(), "long", &text, Some(&sum(&text)));
    let program = wrong_if(is_long_and_sorted);
    let mut judging = Judging { failures: Some(&failures), ..Judging::of(&[], &author, &program) };
    judging.plan.own = vec![file.clone()];
    assert_eq!(numbers(judging.run().says(&NO_WORD_OF_STEERING).smallest()).len(), 15);
    assert_eq!(failures.list().unwrap()[0].history.basis, Basis::File(file.clone()));

    judge(&author, &program, &failures, Amount::Asked(0))
        .says(&["WA: "])
        .says(&NO_WORD_OF_STEERING);
    fs::remove_file(file.input).unwrap();
    judge(&author, &program, &failures, Amount::Asked(0)).says(&["WA: ", STEERED]);
}

#[test]
fn the_answer_to_a_steered_input_is_saved_only_if_it_is_trusted() {
    let is_the_sum = |input: &str, _: &str, output: &str| {
        if output == sum(input) { Ok(()) } else { Err("that is not the sum".into()) }
    };
    let slips_on_ties =
        |input: &str| if has_tie(&numbers(input)) { "0\n".into() } else { sum(input) };
    for (reference, saved) in
        [(sum as fn(&str) -> String, "with its .ans"), (slips_on_ties, "with no answer")]
    {
        let folder = tempdir().unwrap();
        let author = FakeAuthor::new(Problem::new().stress(by_luck, reference).checker(is_the_sum));
        let (program, failures) = (wrong_if(has_tie), failures_in(folder.path(), 1));
        let mut judging =
            Judging { failures: Some(&failures), ..Judging::generated(&author, &program) };
        judging.plan.own = vec![case_in(folder.path(), "sample", "2 3\n", Some("5\n"))];
        judging.run().says(&[STEERED, saved]);
    }
}

#[test]
fn a_steered_failure_stays_found_and_is_found_whatever_the_reference() {
    let crashes = FakeProgram::new(|it| {
        if is_long_and_sorted(&numbers(it)) { Act::Crash } else { Act::Print(sum(it)) }
    });
    let slow =
        |request, _: &str| if let Request::Answer = request { SECOND / 10 } else { Duration::ZERO };
    let authors = [
        FakeAuthor::new(Problem::new().inputs(by_luck)),
        lucky(),
        FakeAuthor { cost: slow, ..lucky() },
    ];
    for author in authors {
        let folder = tempdir().unwrap();
        for amount in [Amount::Few, Amount::Asked(0)] {
            judge(&author, &crashes, &failures_in(folder.path(), 1), amount)
                .says(&["RE: ", STEERED]);
        }
    }
}

#[test]
fn a_stop_of_the_checked_build_on_a_steered_input_is_in_doubt_too() {
    let checked = FakeProgram::new(|it| {
        if has_tie(&numbers(it)) { Act::CrashSaying("overflow") } else { Act::Print(sum(it)) }
    });
    let unchecked = FakeAuthor::new(Problem::new().inputs(by_luck));
    for (author, start) in [(lucky(), "AC: "), (unchecked, "RE: ")] {
        let program = right();
        Judging { checks: Checks::All(&checked), ..Judging::generated(&author, &program) }
            .run()
            .says(&[start, "overflow", STEERED]);
    }
}

#[test]
fn what_chance_makes_too_is_plain() {
    let digit = FakeAuthor::new(Problem::new().inputs(|rng, _| format!("{}\n", rng.u8(..2))));
    for (seed, value) in iproduct!(1..=10, ["0\n", "1\n"]) {
        let program = FakeProgram::new(|it| if it == value { Act::Crash } else { print(0) });
        let judged = Judging::generated(&digit, &program).seed(seed).run();
        assert!(judged.says(&NO_WORD_OF_STEERING).tally.runs <= 2);
    }
}
