//! The order of the stages and their time, the search for the slowest shape, and landmarks.

use super::fakes::*;
use crate::inputs::Amount;
use crate::{Problem, Rng};
use itertools::Itertools;
use std::time::Duration;

const LONGEST: usize = 2400;

/// A width, and a list of long numbers, so that a short list is already worth making smaller.
fn width_and_list(rng: &mut Rng, size: usize) -> String {
    let count = rng.usize(1..=size.min(LONGEST));
    let width = rng.usize(1..=count);
    let item = |_| format!("{:40}", rng.u32(..1_000_000_000));
    format!("{width} {}\n", (0..count).map(item).join(" "))
}

fn lists() -> FakeAuthor {
    FakeAuthor::new(Problem::new().inputs(width_and_list))
}

fn is_full(input: &str) -> bool {
    input.len() > 41 * LONGEST
}

/// It is quadratic on a list that falls, with a middling width. At worst it takes `most`.
fn slow_on_one_shape(most: Duration) -> FakeProgram<'static> {
    FakeProgram::new(move |input| {
        let numbers = numbers(input);
        let (width, list) = (numbers[0] as f64, &numbers[1..]);
        let falls = list.len() > 9 && list[..list.len() / 2].is_sorted_by(|one, next| one >= next);
        let is_flat = list[0] == list[list.len() / 3];
        let steps = if falls && !is_flat { width * (list.len() as f64 - width) } else { 0.0 };
        let time = most.mul_f64(4.0 * steps / (LONGEST * LONGEST) as f64);
        Act::PrintAfter(MILLISECOND + time, "0\n".into())
    })
}

#[test]
fn the_slowest_shape_is_run_at_full_size_and_an_ac_describes_it() {
    let (author, program) = (lists(), slow_on_one_shape(TIME_LIMIT * 9 / 10));
    let judged = Judging::generated(&author, &program).amount(Amount::Many).run();
    let hardest = judged.tally.hardest.clone().unwrap();
    assert!(hardest.input.bytes.len() > 41 * LONGEST && hardest.time > TIME_LIMIT / 4);
    // The even input, the eight fixed shapes, a few of the sizes past the cap, and the three.
    let full = judged.inputs_run.iter().filter(|input| is_full(input)).count();
    assert!(full < 20, "{full}");
    judged.says(&["AC: ", "where the limit is 10s", "was no higher than the one before"]);

    let quick = slow_on_one_shape(TIME_LIMIT / 5);
    Judging::generated(&author, &quick).run().says(&["AC: ", "!The slowest input"]);
}

#[test]
fn the_slowest_shape_gets_all_its_cases_though_the_survey_was_at_full_size() {
    let letters = |rng: &mut Rng, size: usize| {
        (0..rng.usize(1..=size.min(60))).map(|_| rng.lowercase()).collect::<String>()
    };
    let alternates =
        |case: &&str| case.len() == 60 && case[..58] == case[2..] && case[..1] != case[1..2];
    let program = FakeProgram::new(|input| {
        let slow_cases = input.lines().filter(alternates).count() as u32;
        Act::PrintAfter(MILLISECOND + SECOND / 20 * slow_cases, String::new())
    });
    let author = FakeAuthor::new(Problem::new().inputs(letters).counted(100));
    let judged = Judging::generated(&author, &program).amount(Amount::Many).run();
    judged.says(&["took 5.00 s", "repeated in a cycle of 2"]);
}

#[test]
fn neither_a_wait_nor_a_little_noise_chooses_an_input() {
    let inputs_of = |program: FakeProgram| {
        Judging::generated(&lists(), &program).amount(Amount::Asked(400)).run().inputs_run
    };
    let unsteady = FakeProgram::new(|it| Act::Wait(it.len() as u32 % 7 * MILLISECOND));
    let noisy =
        FakeProgram::new(|it| Act::PrintAfter(it.len() as u32 % 3 * MILLISECOND, "".into()));
    assert!([unsteady, noisy, FakeProgram::new(|_| print(0))].map(inputs_of).iter().all_equal());
}

#[test]
fn a_test_chooses_nothing_by_the_clock() {
    let inputs_of = |program: FakeProgram| Judging::generated(&lists(), &program).run().inputs_run;
    let by_length =
        FakeProgram::new(|it| Act::PrintAfter(it.len() as u32 * MILLISECOND / 99, "".into()));
    let at_random =
        FakeProgram::new(|it| Act::PrintAfter(it.len() as u32 % 7 * MILLISECOND, "".into()));
    assert!(inputs_of(by_length) == inputs_of(at_random));
}

#[test]
fn each_stage_of_a_slow_program_has_its_own_time() {
    let time = |input: &str| SECOND / 10 + Duration::from_nanos(input.len() as u64);
    let program = FakeProgram::new(|input| Act::PrintAfter(time(input), String::new()));
    let judged = Judging::generated(&lists(), &program).amount(Amount::Many).run();
    let (runs, limits): (Vec<_>, Vec<_>) = program.runs.lock().unwrap().iter().cloned().unzip();
    // Only what is never left out has its memory measured closely, and that tells the stages apart.
    let stages = limits.iter().map(|it| it.measures_small_peaks).dedup_with_count();
    // The opening has taken up the whole head start.
    let [_opening_and_large, survey, slowest, rest] = stages.map(|it| it.0).collect_vec()[..]
    else {
        panic!()
    };
    assert_eq!([survey, slowest, rest], [100, 9 + 3, 600]);

    let in_a_test = Judging::generated(&lists(), &FakeProgram::new(|_| print(0))).run().inputs_run;
    assert!(in_a_test.iter().filter(|it| is_full(it)).all(|input| runs.contains(input)));
    judged.says(&[&format!("and {} inputs left", 2500 - runs.len()), "--seed 1 --runs 2500."]);
}

#[test]
fn a_quick_program_meets_over_a_thousand_small_inputs_before_any_large_one() {
    let program = right();
    let runs = Judging::generated(&sums(), &program).amount(Amount::Many).run().inputs_run;
    assert!(runs.iter().position(|input| numbers(input).len() == 150) > Some(1000));
}

#[test]
fn small_inputs_get_two_seconds_in_all_before_a_large_one() {
    let program = FakeProgram::new(|input| Act::PrintAfter(5 * MILLISECOND, sum(input)));
    let runs = Judging::generated(&sums(), &program).amount(Amount::Many).run().inputs_run;
    let first_large = runs.iter().position(|input| numbers(input).len() == 150).unwrap();
    assert!((400..460).contains(&first_large), "{first_large}");
}

#[test]
fn inputs_that_are_asked_for_by_number_are_all_run() {
    let program = FakeProgram::new(|input| Act::PrintAfter(SECOND, sum(input)));
    let judged = Judging::generated(&sums(), &program).amount(Amount::Asked(900)).run();
    assert_eq!(judged.says(&["!left"]).inputs_run.iter().unique().count(), 900);
}

#[test]
fn landmarks_reach_single_numbers_and_the_items_of_a_list() {
    const HUGE: i64 = 1_000_000_000_000_000_000;
    let drawn = |generator: fn(&mut Rng, usize) -> String| -> Vec<Vec<i64>> {
        let (author, program) =
            (FakeAuthor::new(Problem::new().inputs(generator)), FakeProgram::new(|_| print(0)));
        let runs = Judging::generated(&author, &program).amount(Amount::Many).run().inputs_run;
        runs.iter().map(|it| it.split(' ').map(|word| word.parse().unwrap()).collect()).collect()
    };
    let singles = drawn(|rng, _| rng.i64(-HUGE..=HUGE).to_string()).concat();
    assert!(singles.iter().all(|it| it.abs() <= HUGE));
    assert!([-HUGE, -1, 0, 1, HUGE - 1].iter().all(|it| singles.contains(it)));
    let kinds: [fn(u64) -> bool; 3] = [
        u64::is_power_of_two,
        |it| it == 10_u64.pow(it.ilog10()),
        |it| it == it.isqrt().pow(2) && it % 2 == 1,
    ];
    for is_landmark in kinds {
        for (sign, nudge) in [(1, -1), (1, 0), (1, 1), (-1, 0)] {
            let landmarks = singles.iter().map(|it| it * sign - nudge);
            assert!(
                landmarks
                    .filter(|it| (1 << 30..HUGE).contains(it))
                    .any(|it| is_landmark(it as u64))
            );
        }
    }
    let pairs = drawn(|rng, _| format!("{} {}", rng.i64(..HUGE), rng.i64(..HUGE)));
    assert!(
        pairs.iter().any(|it| it[0].abs_diff(it[1]) == 1
            && (1 << 40..HUGE / 2).contains(&it[0].saturating_abs()))
    );
    let lists = drawn(|rng, _| (0..9).map(|_| rng.i64(-HUGE..HUGE)).join(" "));
    assert!(lists.iter().any(|list| list[8] == 0));
}

#[test]
fn a_number_whose_digits_are_drawn_first_meets_a_large_landmark_early() {
    let number = |rng: &mut Rng, size: usize| {
        let digits = rng.usize(1..=size.min(18)) as u32;
        rng.u64(..=10_u64.pow(digits)).to_string()
    };
    let author = FakeAuthor::new(Problem::new().inputs(number));
    let slips =
        |it: &&String| matches!(numbers(it)[..], [n] if (n as f64).sqrt() as u64 != n.isqrt());
    let slips_of = |seed| {
        let program = FakeProgram::new(|_| print(0));
        let judged = Judging::generated(&author, &program).seed(seed).amount(Amount::Many).run();
        judged.inputs_run[..1000].iter().filter(slips).count()
    };
    let counts = (1..=5).map(slips_of).collect_vec();
    assert!(!counts.contains(&0) && counts.iter().sum::<usize>() > 12, "{counts:?}");
}
