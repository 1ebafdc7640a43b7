//! The search for a failure, and what it may claim.

use super::fakes::*;
use crate::answers::{Test, Verdict};
use crate::author::Request;
use crate::inputs::Amount;
use crate::problem::Problem;
use crate::stop::Stop;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

fn plain() -> FakeAuthor {
    FakeAuthor::new(Problem::new())
}

/// Each of these numbers, which is its own sum.
fn cases(numbers: &[u64]) -> Vec<Test> {
    numbers.iter().map(|number| saved(&number.to_string(), &format!("{number}\n"))).collect()
}

#[test]
fn a_right_program_gets_its_count_its_slowest_time_and_its_peak() {
    let program = FakeProgram::new(|input| {
        Act::PrintAfter(MILLISECOND * numbers(input)[0] as u32, sum(input))
    });
    let judged = Judging::of(&cases(&[1, 250, 30]), &plain(), &program).run();
    let line = "\nAC: 3 of 3 inputs answered exactly. Slowest 0.250 s, peak memory 3.0 MiB.";
    assert!(judged.report.ends_with(line), "{}", judged.report);
}

#[test]
fn the_first_failure_ends_the_search_unless_all_are_to_be_counted() {
    let (author, tests) = (plain(), cases(&[1, 2, 3, 4, 5, 6]));
    let behaviour = |input: &str| match input {
        "2" => print(0),
        "4" => Act::Crash,
        "5" => Act::Print("5".into()),
        _ => print(input),
    };
    let program = FakeProgram::new(behaviour);
    Judging::of(&tests, &author, &program).run().says(&[
        "WA: ",
        "Found on 2.in.",
        "!cases failed",
        "!First seen",
    ]);
    assert_eq!(program.inputs().iter().max().unwrap(), "2");
    let mut judging = Judging::of(&tests, &author, &program);
    judging.plan.given = Some(Vec::new());
    judging.run().says(&[
        "3 of 6 cases failed: 2.in (WA), 4.in (RE), 5.in (PE).",
        "Found on 2.in.",
        "!RE: ",
        "!So far",
    ]);
}

#[test]
fn a_presentation_error_stands_only_if_nothing_worse_follows() {
    let (author, program) =
        (plain(), FakeProgram::new(|input| Act::Print(input.replace('3', "0"))));
    let judged =
        Judging::of(&cases(&[1, 2]), &author, &program).run().says(&["\nPE: ", "Found on 1.in."]);
    assert_eq!(judged.report.matches("Looking for anything worse").count(), 1);
    Judging::of(&cases(&[1, 2, 3]), &author, &program).run().says(&[
        "So far",
        "\nWA: ",
        "Found on 3.in.",
        "!PE: ",
    ]);
}

#[test]
fn a_time_limit_has_to_be_passed_twice_on_any_number_of_cores() {
    let (author, tests) = (plain(), cases(&[1]));
    for workers in [1, 2] {
        let mut once = FakeProgram::counting(
            |input, earlier| if earlier == 0 { hang() } else { print(input) },
        );
        once.workers = workers;
        let says = ["again, alone", "AC: 1 of 1", "Slowest 0.001 s"];
        Judging::of(&tests, &author, &once).run().says(&says);
        let mut always = FakeProgram::new(|_| hang());
        always.workers = workers;
        let says = ["TLE: still running after 10s", "!First difference"];
        Judging::of(&tests, &author, &always).run().says(&says);
        assert_eq!(always.inputs().len(), 2);
    }
}

#[test]
fn a_crash_has_a_first_difference_only_if_it_printed_something() {
    Judging::of(&cases(&[1]), &plain(), &FakeProgram::new(|_| Act::Crash))
        .run()
        .says(&["RE: ended with exit status: 3.", "!First difference"]);
    Judging::of(&cases(&[1]), &plain(), &FakeProgram::new(|_| Act::Print(String::new())))
        .run()
        .says(&["WA: ", "actual   the end of the output"]);
}

#[test]
fn the_room_for_output_follows_the_answer_and_only_the_first_runs_are_measured_closely() {
    let program = right();
    let tests = [cases(&[1234]), vec![unanswered("1")]].concat();
    Judging::of(&tests, &sums(), &program).amount(Amount::Asked(900)).run();
    let limits = Vec::from_iter(program.runs.lock().unwrap().iter().map(|(_, limits)| *limits));
    assert_eq!([limits[0].output_bytes, limits[1].output_bytes], [(4 << 20) + 8 * 5, 512 << 20]);
    assert!(limits[0].measures_small_peaks);
    assert!(limits.iter().filter(|it| it.measures_small_peaks).count() < 400);
}

#[test]
fn an_input_with_no_answer_is_never_counted_as_accepted() {
    let tests = [cases(&[1]), vec![unanswered("4000"), unanswered("200")]].concat();
    let wrong = wrong_if(|list| list[0] > 1);
    Judging::of(&tests, &plain(), &wrong).run().says(&[
        "AC: 1 of 1 inputs answered exactly.",
        "2 more ran unchecked, from 3 bytes up: the reference was too slow",
    ]);
    let crashing = FakeProgram::new(|input| if input == "1" { print(1) } else { Act::Crash });
    Judging::of(&tests, &plain(), &crashing).run().says(&["RE: ", "!Expected"]);
}

#[test]
fn a_generator_alone_checks_nothing() {
    let author = FakeAuthor::new(Problem::new().inputs(list).tolerance(1.0));
    Judging::generated(&author, &right())
        .run()
        .says(&["AC: 0 of 0", "more ran unchecked, from 2 bytes up: the problem has no reference"]);
}

fn with_main_rs(tests: &[&[Test]], program: &FakeProgram, main_rs: &FakeProgram) -> Judged {
    Judging { main_rs: Some(main_rs), ..Judging::of(&tests.concat(), &plain(), program) }.run()
}

#[test]
fn main_rs_stands_in_for_the_reference_and_a_mismatch_blames_neither() {
    let round = [cases(&[1]), vec![unanswered("50"), unanswered("60")]].concat();
    with_main_rs(&[&round], &right(), &right()).says(&[
        "AC: 3 of 3",
        "For 2 of those, the answer came from main.rs",
        "!unchecked",
    ]);
    let wrong = wrong_if(|list| list[0] > 9);
    for (program, main_rs) in [(&wrong, &right()), (&right(), &wrong)] {
        let judged = with_main_rs(&[&round], program, main_rs).says(&[
            "DIFF: two programs disagree",
            "What main.rs prints",
            "Found on 50.in",
            "!WA",
            "!So far",
        ]);
        assert_eq!(judged.verdict, Some(Verdict::Disagreement));
    }
    with_main_rs(&[&round, &cases(&[70])], &wrong, &right()).says(&[
        "WA: ",
        "Found on 70.in",
        "It also failed on 50.in (DIFF).",
    ]);
}

#[test]
fn main_rs_answers_nothing_once_it_has_failed_anything() {
    let round = [cases(&[1]), vec![unanswered("50"), unanswered("60")]].concat();
    let overflows = FakeProgram::new(|input| if input == "60" { Act::Crash } else { print(1) });
    with_main_rs(&[&round], &right(), &overflows).says(&[
        "main.rs itself fails (RE on 60.in)",
        "AC: 1 of 1",
        "2 more ran unchecked",
    ]);
    // It has disagreed with the program by the time that it fails, in a later round.
    let cost = |request, input: &str| match request {
        Request::Answer if numbers(input).len() > 140 => FOR_EVER,
        _ => Duration::ZERO,
    };
    let runs = AtomicUsize::new(0);
    let late = wrong_if(|list| runs.fetch_add(1, Relaxed) > 250 || list.len() > 140);
    let (author, program) = (FakeAuthor { cost, ..sums() }, right());
    let judging = Judging::generated(&author, &program).amount(Amount::Asked(300));
    let says = ["main.rs itself fails (WA", "AC: ", "more ran unchecked", "!DIFF", "!of those"];
    let tally = Judging { main_rs: Some(&late), ..judging }.run().says(&says).tally;
    assert_eq!(tally.compared + tally.unchecked.count, 300);
}

#[test]
fn main_rs_has_to_pass_the_small_inputs_that_came_before_it_was_needed() {
    let cost = |_, input: &str| if numbers(input).len() > 50 { FOR_EVER } else { Duration::ZERO };
    let (author, program) = (FakeAuthor { cost, ..sums() }, right());
    let main_rs = wrong_if(|list| list.len() == 1);
    let judging = Judging { main_rs: Some(&main_rs), ..Judging::generated(&author, &program) };
    judging.run().says(&["main.rs itself fails (WA", "AC: ", "more ran unchecked", "!of those"]);
}

#[test]
fn ctrl_c_reports_how_far_it_got() {
    let stop_at_3 = |ending: &'static str| {
        FakeProgram::new(move |input| {
            if input == "3" {
                Act::Stop(Stop::Interrupted)
            } else {
                Act::Print(format!("{input}{ending}"))
            }
        })
    };
    let tests = [cases(&[1]), vec![unanswered("2")], cases(&[3, 4])].concat();
    let judged = Judging::of(&tests, &plain(), &stop_at_3("\n")).run();
    assert_eq!(
        judged
            .says(&[
                "Interrupted after 2 inputs. None failed, and 1 were checked.",
                "1 more ran unchecked"
            ])
            .verdict,
        None
    );
    Judging::of(&tests, &plain(), &stop_at_3("")).run().says(&["PE: "]);
}

#[test]
fn an_accident_of_the_machine_is_no_verdict() {
    let program = FakeProgram::new(|_| Act::Stop(Stop::Error(anyhow::anyhow!("the disk is full"))));
    assert_eq!(Judging::of(&cases(&[1]), &plain(), &program).error(), "the disk is full");
}

#[test]
fn a_false_start_ends_the_search_before_any_verdict() {
    let (author, tests) = (plain(), cases(&[1, 2, 3]));
    let program = FakeProgram::new(|input| if input == "1" { print(1) } else { Act::Crash });
    let judging = Judging { starts_falsely: true, ..Judging::of(&tests, &author, &program) };
    assert!(judging.run().says(&["!RE"]).starts_again);
    assert_eq!(program.inputs().len(), 2);
}

#[test]
fn a_checker_with_no_answers_says_so() {
    let author = FakeAuthor::new(Problem::new().inputs(list).checker(|_, _, _| Ok(())));
    let program = right();
    let judging = Judging::of(&cases(&[1]), &author, &program).amount(Amount::Asked(9));
    judging.run().says(&["AC: 10 of 10", "For 9 of those there was no answer", "taken on trust"]);
}

fn only_one_number(input: &str) -> String {
    if numbers(input).len() > 1 {
        crate::decline()
    }
    sum(input)
}

#[test]
fn a_declined_input_is_only_counted_as_unchecked() {
    let ones = |_: &mut _, size: usize| {
        "1 ".repeat(if size > 4 { 2 } else { 1 }) + &" ".repeat(size.min(9))
    };
    let author = FakeAuthor::new(Problem::new().stress(ones, only_one_number));
    Judging::generated(&author, &right()).run().says(&[
        "AC: 4 of 4",
        "5 more ran unchecked, from 9 bytes up: the reference declined them.",
        "The longest checked input has 6 bytes: \"1     \"",
        "!panicked",
        "!Note",
    ]);
    let crashes =
        FakeProgram::new(|input| if numbers(input).len() > 1 { Act::Crash } else { print(1) });
    Judging::generated(&author, &crashes).run().says(&["RE: ", "!reference", "!generator"]);
}

#[test]
fn a_checker_cannot_decline() {
    let author = FakeAuthor::new(sums().problem.checker(|_, _, _| crate::decline()));
    Judging::generated(&author, &right())
        .run()
        .says(&["searching.rs", "only a generator or a reference"]);
}

#[test]
fn a_failing_input_that_main_rs_refuses_too_points_to_the_generator() {
    let refuses_from = |length: usize| {
        FakeProgram::new(move |input| match numbers(input).len() >= length {
            true => Act::CrashSaying("error: too many numbers"),
            false => Act::Print(sum(input)),
        })
    };
    let slow = |_, input: &str| if numbers(input).len() > 5 { FOR_EVER } else { Duration::ZERO };
    let no_reference = FakeAuthor::new(Problem::new().inputs(list));
    let folder = tempdir().unwrap();
    let pointer = "main.rs refuses this input too, or crashes on it. Unless main.rs is wrong, the \
                   input may be invalid: check the generator, with `just judge sums \
                   --show-inputs`. It said:\n    error: too many numbers\n";
    for author in [&sums(), &FakeAuthor { cost: slow, ..sums() }, &no_reference] {
        let judge = |main_rs: &FakeProgram| {
            let program = FakeProgram::new(|input| match numbers(input).len() >= 9 {
                true => Act::Crash,
                false => Act::Print(sum(input)),
            });
            let mut judging =
                Judging { main_rs: Some(main_rs), ..Judging::generated(author, &program) };
            judging.plan.own = vec![case_in(folder.path(), "sample", "1 2\n", Some("3\n"))];
            judging.run()
        };
        judge(&refuses_from(9)).says(&["RE: ", pointer]);
        judge(&right()).says(&["RE: ", "!check the generator"]);
        // One that refuses the sample too knows nothing of the limits.
        judge(&refuses_from(1)).says(&["RE: ", "!check the generator"]);
    }
}
