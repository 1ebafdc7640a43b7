//! `--explain`.

use crate::command;
use std::fs;

fn explain(input: &str) -> String {
    let run = command().arg("--explain").write_stdin(input).assert().success();
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

#[test]
fn the_winner_is_named_and_the_answer_comes_last() {
    for (name, winner) in [
        ("quarter-turn", "1. turn 90 degrees clockwise"),
        ("half-turn", "2. turn 180 degrees"),
        ("lowest-number-wins", "2. turn 180 degrees"),
        ("three-quarter-turn", "3. turn 270 degrees clockwise"),
        ("mirror", "4. mirror left to right"),
        ("mirror-then-quarter-turn", "5. mirror, then turn 90 degrees clockwise"),
        ("mirror-then-half-turn", "5. mirror, then turn 180 degrees"),
        ("mirror-then-three-quarter-turn", "5. mirror, then turn 270 degrees clockwise"),
        ("unchanged", "6. no change"),
    ] {
        let text =
            explain(&fs::read_to_string(format!("../testdata/transformations/{name}.in")).unwrap());
        assert!(text.contains(&format!("{winner}: fits, and wins\n")), "{text}");
        assert_eq!((text.matches("wins").count(), text.lines().last()), (1, Some(&winner[..1])));
    }
}

#[test]
fn the_first_difference_is_marked() {
    let half_turn = "2. turn 180 degrees: differs at row 1, column 2\n   - [-]  |   - [@]\n   -  @   |   -  -\n";
    assert!(explain("2\n@-\n--\n-@\n--\n").contains(half_turn));
}

#[test]
fn large_patterns_are_cut_to_where_they_differ() {
    let rows = format!("{}\n", "-".repeat(500)).repeat(1000);
    let text = explain(&format!("500\n{}@\n", &rows[..rows.len() - 2]));
    assert!(text.contains("rows 491 to 500, columns 491 to 500; the rest is left out"));
    assert!(text.contains("[@]") && text.ends_with("number 7.\n7\n") && text.lines().count() < 120);
}

#[test]
fn only_a_pattern_past_ten_is_cut_and_the_difference_is_in_the_middle() {
    let differing_at_row_20 = |side: usize| {
        let mut rows = vec!["-".repeat(side); 2 * side];
        rows[side + 19.min(side - 1)].replace_range(..1, "@");
        explain(&format!("{side}\n{}\n", rows.join("\n")))
    };
    assert!(!differing_at_row_20(10).contains("left out"));
    assert!(differing_at_row_20(40).contains("rows 15 to 24, columns 1 to 10"));
}
