//! `--explain`.

use crate::command;
use itertools::Itertools;
use std::fs;

fn explain(input: &str) -> String {
    let run = command().arg("--explain").write_stdin(input).assert().success();
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

#[test]
fn each_swap_shows_its_program_and_damage() {
    let ending = "  start      CSCCS    damage 10 > 5
  swap 1     CSC[SC]  damage 6 > 5
  swap 2     CS[SC]C  damage 4 <= 5
The shield first holds after 2 swaps.
Case #1: 2
";
    assert!(explain("1\n5 CSCCS\n").ends_with(ending));
}

#[test]
fn the_swaps_shown_are_as_many_as_the_answer_and_only_the_last_holds() {
    let [input, answers] = ["in", "ans"]
        .map(|it| fs::read_to_string(format!("../testdata/saving-universe/largest.{it}")).unwrap());
    for (case, answer) in input.lines().skip(1).zip_eq(answers.lines()) {
        let (text, answer) = (explain(&format!("1\n{case}\n")), answer.rsplit(' ').next().unwrap());
        assert!(text.ends_with(&format!("Case #1: {answer}\n")), "{text}");
        let steps = text.lines().filter(|line| line.starts_with("  "));
        assert_eq!(
            steps.positions(|line| line.contains("<=")).collect_vec(),
            Vec::from_iter(answer.parse::<usize>()),
            "{text}"
        );
    }
}

#[test]
fn large_input_stays_bounded() {
    for (half, left_out) in [(50, "2275 swaps left out"), (5000, "swaps are left out")] {
        let case = format!("{half} {}{}\n", "C".repeat(half), "S".repeat(half));
        let text = explain(&format!("100\n{}", case.repeat(100)));
        assert!(text.contains(left_out) && text.contains("90 cases left out"));
        assert!(
            text.ends_with(&format!("Case #100: {}\n", half * half)) && text.lines().count() < 2500
        );
    }
}

#[test]
fn at_most_225_swaps_are_shown() {
    for (charges, shots, left_out) in [(15, 15, None), (12, 19, Some("(3 swaps left out.)"))] {
        let text = explain(&format!("1\n{shots} {}{}\n", "C".repeat(charges), "S".repeat(shots)));
        assert_eq!(text.matches("  swap ").count(), 225);
        assert_eq!(text.lines().find(|line| line.contains("left out")).map(str::trim), left_out);
    }
}
