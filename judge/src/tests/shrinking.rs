//! From the first failure to a small and steady one.

use super::fakes::*;
use crate::Rng;
use crate::answers::{Test, Verdict};
use crate::author::Request;
use crate::problem::Problem;
use crate::problem::case::{Case, shorter_lists};
use crate::stop::Stop;
use itertools::Itertools;
use std::fmt::{self, Display};
use std::str::SplitWhitespace;
use std::time::Duration;

/// A number, which is its own answer. It shrinks by one at a time.
#[derive(Clone)]
struct Countdown(u64);

impl Display for Countdown {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        writeln!(formatter, "{}", self.0)
    }
}

impl Case for Countdown {
    const MOST_PER_INPUT: Option<usize> = None;

    fn parse(words: &mut SplitWhitespace) -> Option<Self> {
        words.next()?.parse().ok().map(Self)
    }

    fn within_limits(&self) -> bool {
        self.0 <= 1_000_000
    }

    fn answer(input: &str) -> String {
        input.into()
    }

    fn generate(_: &mut Rng) -> Vec<Vec<Self>> {
        Vec::new()
    }

    fn smaller(&self) -> Vec<Self> {
        // 0 is offered at every step, and 1 twice.
        [0, 1, 1, self.0.saturating_sub(1)]
            .into_iter()
            .filter(|&it| it < self.0)
            .map(Self)
            .collect()
    }
}

fn number(value: u64) -> Test {
    saved(&format!("{value}\n"), &format!("{value}\n"))
}

fn counted_down(tests: &[Test], program: &FakeProgram) -> Judged {
    Judging::of(tests, &FakeAuthor::new(Problem::of_cases::<Countdown>()), program).run()
}

fn times_run(program: &FakeProgram, input: &str) -> usize {
    program.inputs().iter().filter(|it| *it == input).count()
}

#[test]
fn it_steps_down_while_the_verdict_stays_the_same_and_tries_nothing_twice() {
    let program = FakeProgram::new(|input| match numbers(input)[0] {
        5.. => print(-1),
        4 => Act::Crash,
        right => print(right),
    });
    counted_down(&[number(9)], &FakeProgram::new(|_| print(-1))).says(&[
        "Found on 9.in; here is another that fails too.",
        "!First seen",
        "!shrunk",
    ]);
    let judged = counted_down(&[number(10)], &program).says(&[
        "First seen on \"10\\n\"",
        "Found on 10.in, and shrunk to this.",
        "!always",
        "!Shrinking",
    ]);
    assert_eq!((judged.smallest(), judged.verdict), ("5\n", Some(Verdict::WrongAnswer)));
    assert_eq!(
        ["0\n", "1\n", "7\n", "9\n", "5\n"].map(|it| times_run(&program, it)),
        [1, 1, 1, 1, 21]
    );
}

#[test]
fn an_untidy_or_disputed_case_is_not_shrunk() {
    let folder = tempdir().unwrap();
    let (author, program) = (FakeAuthor::new(Problem::of_cases::<Countdown>()), wrong_if(|_| true));
    for (input, answer) in [(" 9", "9\n"), ("9\n", "8\n")] {
        let mut judging = Judging::of(&[], &author, &program);
        judging.plan.given = Some(vec![case_in(folder.path(), "9", input, Some(answer))]);
        assert_eq!(judging.run().says(&["9.in.\n"]).smallest(), input);
    }
}

#[test]
fn a_saved_failure_is_shrunk_again_only_for_another_program() {
    let folder = tempdir().unwrap();
    let (author, failures) = (sums(), failures_in(folder.path(), 1));
    let inputs_run = |version: u64, least_length: usize| {
        let program = wrong_if(|list| list.len() >= least_length);
        let mut judging =
            Judging { failures: Some(&failures), ..Judging::generated(&author, &program) };
        judging.plan.version = version;
        assert_eq!(numbers(judging.run().smallest()).len(), least_length);
        program.inputs().iter().unique().count()
    };
    assert!(inputs_run(1, 5) > 2);
    assert_eq!(inputs_run(1, 5), 2, "the saved input, and the plain one that it came from");
    assert!(inputs_run(2, 2) > 2);
}

#[test]
fn shrinking_ends_soon_once_it_finds_nothing() {
    for (time, most_runs) in [(MILLISECOND, 520), (100 * MILLISECOND, 130)] {
        let input = "100 200 300 400\n";
        let program = FakeProgram::new(|it| {
            Act::PrintAfter(time, if it == input { "0\n".into() } else { sum(it) })
        });
        Judging::of(&[saved(input, "1000\n")], &sums(), &program).run().says(&["WA: ", "!ran out"]);
        assert!(program.inputs().len() < most_runs, "{}", program.inputs().len());
    }
}

#[test]
fn shrinking_has_a_deadline_and_keeps_time_to_repeat_its_result() {
    let program = FakeProgram::new(|input| match numbers(input)[0] {
        small @ ..2 => print(small),
        _ => Act::PrintAfter(SECOND / 2, "wrong\n".into()),
    });
    let judged = counted_down(&[number(1000)], &program).says(&["Shrinking ran out of time (20s)"]);
    // Of the 20 s, 1.5 is kept back. A step takes a half.
    assert_eq!(judged.smallest(), "964\n");
    assert_eq!(times_run(&program, "964\n"), 3);
    assert!(*program.elapsed.lock().unwrap() <= 21 * SECOND);
}

#[test]
fn the_deadline_also_ends_the_repeating_of_a_failure_that_turns_slow() {
    let program = FakeProgram::counting(|input, earlier| match (numbers(input)[0], earlier) {
        (small @ ..2, _) => print(small),
        (_, 0) => Act::PrintAfter(SECOND / 2, "wrong\n".into()),
        _ => Act::PrintAfter(TIME_LIMIT, input.into()),
    });
    counted_down(&[number(1000)], &program).says(&["ran out of time", "!always"]);
}

#[test]
fn a_candidate_that_hangs_is_not_waited_for_long() {
    for (usual, limit) in
        [(MILLISECOND, 2 * SECOND), (SECOND, 4 * SECOND), (3 * SECOND, TIME_LIMIT)]
    {
        let program = FakeProgram::new(|input| {
            if input == "0\n" { hang() } else { Act::PrintAfter(usual, "wrong\n".into()) }
        });
        counted_down(&[number(1)], &program).says(&["WA: "]);
        assert_eq!(program.runs.lock().unwrap()[1].1.time, limit);
    }
}

#[test]
fn a_hang_is_shrunk_under_a_short_limit_and_confirmed_under_the_real_one() {
    let mut program =
        FakeProgram::new(
            |input| if numbers(input)[0] >= 5 { hang() } else { Act::Print(input.into()) },
        );
    for workers in [1, 2] {
        program.workers = workers;
        let judged = counted_down(&[number(10)], &program).says(&[
            "TLE: still running after 10s",
            "shrunk to this",
            "!250ms",
            "!always",
        ]);
        assert_eq!(judged.smallest(), "5\n");
    }
    let runs = program.runs.lock().unwrap();
    assert_eq!(runs.iter().find(|(input, _)| input == "7\n").unwrap().1.time, SECOND / 4);
}

#[test]
fn a_smaller_input_that_is_only_slow_does_not_replace_a_hang() {
    let program = FakeProgram::new(|input| {
        if input == "9\n" { hang() } else { Act::PrintAfter(SECOND, input.into()) }
    });
    assert_eq!(
        counted_down(&[number(9)], &program).says(&["TLE: ", "!shrunk", "!always"]).smallest(),
        "9\n"
    );
}

/// Always wrong from `steady` up, and from `unsteady` up on all but every third run.
fn flaky(unsteady: u64, steady: u64) -> FakeProgram<'static> {
    FakeProgram::counting(move |input, earlier| {
        let value = numbers(input)[0];
        if value >= steady || (value >= unsteady && earlier % 3 != 2) {
            print(-1)
        } else {
            print(value)
        }
    })
}

#[test]
fn an_input_that_always_fails_is_preferred() {
    let says = ["does not always fail", "The one shown failed every time"];
    let program = flaky(3, 6);
    assert_eq!(counted_down(&[number(9)], &program).says(&says).smallest(), "6\n");
    assert_eq!(times_run(&program, "5\n"), 1 + 3, "one pass settles that it is not steady");
    let later = [number(3), number(4), number(8)];
    let judged = counted_down(&later, &flaky(3, 6))
        .says(&says)
        .says(&["Found on 3.in; here is another", "!shrunk"]);
    assert_eq!(judged.smallest(), "6\n");
}

#[test]
fn with_no_steady_input_it_says_how_often_one_failed() {
    for start in [3, 5] {
        let judged = counted_down(&[number(start)], &flaky(3, 99))
            .says(&["One pass of this input proves no fix."]);
        assert_eq!(judged.smallest(), "3\n");
        let counts = ["on 14 of 21 runs", "on 15 of 21 runs"];
        assert!(counts.iter().any(|it| judged.report.contains(it)), "{}", judged.report);
    }
}

#[test]
fn ctrl_c_keeps_the_smallest_so_far_and_a_full_disk_keeps_nothing() {
    let stopping = |stop: fn() -> Stop| {
        FakeProgram::new(move |input| match numbers(input)[0] {
            6 => Act::Stop(stop()),
            small @ ..2 => print(small),
            _ => print(-1),
        })
    };
    let judged = counted_down(&[number(9)], &stopping(|| Stop::Interrupted));
    assert_eq!(judged.says(&["smallest failing input so far"]).smallest(), "7\n");
    let (author, program) = (
        FakeAuthor::new(Problem::of_cases::<Countdown>()),
        stopping(|| anyhow::anyhow!("full").into()),
    );
    assert_eq!(Judging::of(&[number(9)], &author, &program).error(), "full");
}

#[test]
fn a_drawn_input_is_replaced_by_a_smaller_one_and_not_called_shrunk() {
    let adds_only_three = wrong_if(|list| list.iter().skip(3).any(|&it| it > 0));
    let judged =
        Judging::of(&[saved("10 20 30 40 50\n", "150\n")], &sums(), &adds_only_three).run();
    assert_eq!(
        judged.says(&["; here is a smaller one", "!shrunk"]).smallest().len(),
        "0 0 0 1\n".len()
    );
}

#[test]
fn a_generator_that_fails_while_shrinking_costs_no_verdict() {
    let cost =
        |request, _: &str| if let Request::Draw(_) = request { FOR_EVER } else { Duration::ZERO };
    let author = FakeAuthor { cost, ..sums() };
    Judging::of(&[saved("1 2\n", "3\n")], &author, &wrong_if(|_| true))
        .run()
        .says(&["WA: ", "Shrinking stopped: the generator, at size 1,"]);
}

fn word(rng: &mut Rng, size: usize) -> String {
    "a".repeat(rng.usize(1..=size.min(1000))) + "\n"
}

fn lengths(input: &str) -> Vec<usize> {
    input.lines().skip(1).map(str::len).collect()
}

fn each_length(input: &str) -> String {
    lengths(input).iter().map(|length| format!("{length}\n")).collect()
}

fn wrong_on_words(is_wrong: fn(&[usize]) -> bool) -> FakeProgram<'static> {
    FakeProgram::new(move |input| {
        if is_wrong(&lengths(input)) { print(-1) } else { Act::Print(each_length(input)) }
    })
}

#[test]
fn a_mistake_past_256_letters_comes_back_near_that_size() {
    let whole_input = |rng: &mut Rng, size: usize| {
        let count = rng.usize(1..=size.min(100));
        format!("{count}\n{}", (0..count).map(|_| word(rng, size)).join(""))
    };
    let problems = [
        Problem::new().stress(whole_input, each_length),
        Problem::new().stress(word, each_length).counted(100),
    ];
    for (problem, most_bytes) in problems.into_iter().zip([500, 275]) {
        let program = wrong_on_words(|lengths| lengths.iter().any(|&length| length > 256));
        let judged = Judging::generated(&FakeAuthor::new(problem), &program).run();
        assert!(judged.smallest().len() <= most_bytes, "{:?}", lengths(judged.smallest()));
    }
}

#[test]
fn a_counted_failure_comes_back_as_the_fewest_cases() {
    let author = FakeAuthor::new(Problem::new().counted(100).stress(word, each_length));
    for seed in 1..=3 {
        // A buffer is not cleared, so a short word goes wrong after a long one.
        let stale = wrong_on_words(|lengths| {
            lengths.windows(2).any(|pair| pair[0] > 20 && pair[1] < pair[0])
        });
        let judged = Judging::generated(&author, &stale).seed(seed).run();
        let lengths = lengths(judged.smallest());
        assert!(
            judged.smallest().starts_with("2\n")
                && lengths.len() == 2
                && lengths[0] < 30
                && lengths[1] == 1,
            "{lengths:?}"
        );
    }
    // The sample cannot be taken apart, and one case is fewer even though it is longer.
    let program = wrong_on_words(|lengths| lengths.iter().sum::<usize>() >= 6);
    let sample = saved("3\naa\naa\naa\n", "2\n2\n2\n");
    assert_eq!(
        Judging::of(&[sample], &author, &program).run().says(&["!shrunk"]).smallest(),
        "1\naaaaaa\n"
    );
}

#[test]
fn dropping_cases_is_shrinking() {
    let author = FakeAuthor::new(
        Problem::new()
            .stress(|rng, _| format!("{:06}\n", rng.u32(..1_000_000)), |_| "0\n".into())
            .counted(100),
    );
    let first_seen = std::sync::OnceLock::new();
    let program = FakeProgram::new(|input| {
        let cases = input.lines().skip(1).collect_vec();
        let chosen = if cases.len() >= 8 {
            Some(first_seen.get_or_init(|| cases[5].to_string()))
        } else {
            first_seen.get()
        };
        print(u8::from(chosen.is_some_and(|it| cases.contains(&it.as_str()))))
    });
    let judged = Judging::generated(&author, &program).run().says(&["and shrunk to this."]);
    assert_eq!(judged.smallest(), format!("1\n{}\n", first_seen.get().unwrap()));
}

fn slow_from_five(request: Request, input: &str) -> Duration {
    if matches!(request, Request::Answer) && numbers(input)[0] >= 5 {
        FOR_EVER
    } else {
        Duration::ZERO
    }
}

#[test]
fn a_disagreement_shrinks_and_the_reference_may_settle_it() {
    let author =
        FakeAuthor { cost: slow_from_five, ..FakeAuthor::new(Problem::of_cases::<Countdown>()) };
    let judge = |program: &FakeProgram, main_rs: &FakeProgram| {
        let test = unanswered("9\n");
        Judging { main_rs: Some(main_rs), ..Judging::of(&[test], &author, program) }.run()
    };
    assert_eq!(
        judge(&wrong_if(|it| it[0] >= 7), &right()).says(&["DIFF: ", "!WA"]).smallest(),
        "7\n"
    );
    let settled = judge(&wrong_if(|it| it[0] >= 3), &right());
    assert_eq!((settled.smallest(), settled.verdict), ("3\n", Some(Verdict::WrongAnswer)));
    judge(&right(), &wrong_if(|it| it[0] >= 1)).says(&["main.rs itself fails on a smaller input"]);
}

#[test]
fn a_crash_is_not_traded_for_a_wrong_answer() {
    let program = FakeProgram::new(|input| if input == "9\n" { Act::Crash } else { print(-1) });
    assert_eq!(counted_down(&[number(9)], &program).smallest(), "9\n");
}

#[test]
fn a_crash_with_an_answer_is_not_traded_for_one_without() {
    let author =
        FakeAuthor { cost: slow_from_five, ..FakeAuthor::new(Problem::of_cases::<Countdown>()) };
    let program = FakeProgram::new(|input| {
        if numbers(input)[0] >= 7 { Act::Crash } else { Act::Print(input.into()) }
    });
    assert_eq!(Judging::of(&[number(9)], &author, &program).run().smallest(), "9\n");
    assert_eq!(Judging::of(&[unanswered("9\n")], &author, &program).run().smallest(), "7\n");
}

#[test]
fn the_shorter_lists_of_a_long_list_fit_in_memory() {
    let list = (0..100_000).collect_vec();
    let lengths = shorter_lists(&list).map(|it| it.len()).take(1000).collect_vec();
    assert!(lengths.iter().sum::<usize>() < 50 * list.len());
    assert_eq!((lengths.first(), lengths.last()), (Some(&50_000), Some(&99_999)));
    assert_eq!(shorter_lists(&list[..100]).filter(|it| it.len() == 99).count(), 100 + 1);
}

#[test]
fn a_failure_in_doubt_is_cut_down_to_its_failing_case() {
    let fixed_cases = |rng: &mut Rng, _| format!("{:06}\n", rng.u32(..1_000_000));
    let author = FakeAuthor::new(Problem::new().stress(fixed_cases, |_| "0\n".into()).counted(100));
    let failing_case = std::sync::OnceLock::new();
    let program = FakeProgram::new(|input| {
        let cases = input.lines().skip(1).collect_vec();
        if cases.len() >= 8 {
            failing_case.get_or_init(|| cases[5].to_string());
        }
        match input {
            "1\nsample\n" => print(2),
            _ => print(u8::from(failing_case.get().is_some_and(|it| cases.contains(&it.as_str())))),
        }
    });
    let folder = tempdir().unwrap();
    let mut judging = Judging::generated(&author, &program);
    judging.plan.own = vec![case_in(folder.path(), "sample", "1\nsample\n", Some("2\n"))];
    let judged = judging.run().says(&["But the reference is in doubt", "and shrunk to this."]);
    assert_eq!(judged.smallest(), format!("1\n{}\n", failing_case.get().unwrap()));
}
