//! One output against one answer.

use super::fakes::*;
use crate::answers::{Answer, Test, Witness};
use crate::author::Request;
use crate::problem::Problem;
use crate::rules::sites;
use std::time::Duration;

fn verdict(problem: Problem, site: &str, test: &Test, output: &str) -> &'static str {
    let author = FakeAuthor::new(problem);
    let fault = author
        .comparer()
        .fault(test, output.as_bytes(), sites::named(site).unwrap_or(&sites::USUAL))
        .unwrap();
    fault.map_or("AC", |fault| fault.verdict.code())
}

fn judged(problem: Problem, test: &Test, output: &str) -> Judged {
    let (author, program) =
        (FakeAuthor::new(problem), FakeProgram::new(|_| Act::Print(output.into())));
    Judging::of(std::slice::from_ref(test), &author, &program).run()
}

fn by_reference(input: &str, answer: &str) -> Test {
    Test::new(saved(input, "").input, Ok(Answer::new(answer.as_bytes(), Witness::Reference)))
}

#[test]
fn each_site_compares_by_its_own_rules() {
    let test = saved("1 1 CS", "Case #1: 1\n");
    for (output, expected) in [
        ("Case #1: 1\n", ["AC", "AC", "AC", "AC"]),
        ("Case #1: 1", ["AC", "AC", "PE", "PE"]),
        ("Case #1: 1 \r\n\n", ["AC", "AC", "PE", "PE"]),
        ("Case #1: 1\t\n", ["AC", "WA", "PE", "PE"]),
        ("Case #1: 1\0 \n", ["WA", "AC", "WA", "WA"]),
        ("Case\n#1:  1\n", ["AC", "WA", "PE", "PE"]),
        ("case #1: 1\n", ["AC", "WA", "WA", "PE"]),
        ("Case #1:1\n", ["WA", "WA", "WA", "WA"]),
    ] {
        let sites = ["kattis", "luogu", "uva", "no site"];
        assert_eq!(sites.map(|site| verdict(Problem::new(), site, &test, output)), expected);
    }
}

#[test]
fn an_untidy_output_is_told_what_each_host_would_say() {
    let both: &[&str] = &["luogu", "usaco"];
    for (hosts, output, headline) in [
        (both, "Yes", "only whitespace differs. Luogu would accept it; USACO would reject it.\n"),
        (both, " Yes\n", "only whitespace differs. Luogu would reject it; USACO may reject it.\n"),
        (&["codejam"], "YES\n", "only letter case differs. Code Jam would accept it.\n"),
        (&["atcoder"], "YES", "only letter case and whitespace differ. AtCoder may reject it.\n"),
        (&["cses"], "Yes", "only whitespace differs.\n"),
        (
            &[],
            "YES\n",
            "only letter case differs. Kattis would accept it; Luogu would reject it; UVa would reject it; USACO may reject it; Code Jam would accept it.\n",
        ),
    ] {
        judged(Problem::new().hosts(hosts), &saved("1", "Yes\n"), output)
            .says(&[&format!("PE: {headline}"), "!. ."]);
    }
}

#[test]
fn an_answer_means_the_same_however_it_was_written() {
    let utf_16 = |to_bytes: fn(u16) -> [u8; 2]| {
        Vec::from_iter("\u{feff}1 2\r\n".encode_utf16().flat_map(to_bytes))
    };
    let forms = [
        b"1 2".into(),
        "\u{feff}1 2\r\n\x1a".into(),
        utf_16(u16::to_le_bytes),
        utf_16(u16::to_be_bytes),
    ];
    for written in forms {
        let answer = Answer::new(&written, Witness::File);
        assert!(
            answer.is_exactly(b"1 2\n")
                && answer.is_exactly(&written)
                && !answer.is_exactly(b"1 2 ")
        );
    }
    for output in ["3\n", "3"] {
        assert_eq!(verdict(Problem::new(), "", &by_reference("1 2", "3"), output), "AC");
    }
}

#[test]
fn a_tolerance_is_absolute_or_relative() {
    let test = saved("1", "Case 0.5 2000000\n");
    for (output, says) in [
        ("Case 0.5000009 2.000001e6", "AC: 1 of 1 inputs accepted."),
        ("Case 0.500002 2000000", "WA: line 1 has 0.500002, which is not within 1e-6 of 0.5."),
        ("Case 0.5\n2000003", "WA: line 2 has 2000003, which is not within"),
        ("Case nan 2000000", "WA: line 1 has nan, not 0.5."),
        ("case 0.5 2000000", "WA: line 1 has case, not Case."),
        ("Case 0.5", "WA: the output ends before 2000000, on line 1"),
        ("Case 0.5 2000000 0", "WA: line 1 has 0, which is one word too many"),
    ] {
        judged(Problem::new().tolerance(1e-6), &test, output).says(&[says]);
    }
}

#[test]
fn every_kind_of_comparison_shows_the_lines_around_the_wrong_one() {
    let answer: String = (1..=100).map(|case| format!("Case #{case}: 1\n")).collect();
    let same = |_: &str, answer: &str, output: &str| {
        if answer == output { Ok(()) } else { Err("no".into()) }
    };
    for (problem, harmless) in [
        (Problem::new(), "#2: 1"),
        (Problem::new().judged_as("kattis"), "#2:  1 "),
        (Problem::new().tolerance(1e-6), "#2: 1.0"),
        (Problem::new().checker(same), "#2: 1"),
    ] {
        let output = answer.replace("#2: 1", harmless).replace("#71: 1", "#71: 5");
        judged(problem, &saved("1", &answer), &output).says(&[
            "First difference at line 71, column 11:",
            "Expected, from line 66:\n    Case #66: 1\n",
            "Actual, from line 66:\n    Case #66: 1\n",
            "    Case #71: 5\n    Case #72: 1\n",
        ]);
    }
}

#[test]
fn a_headline_with_figures_is_printed_once_for_the_input_that_is_shown() {
    let author = FakeAuthor::new(Problem::new().stress(list, sum).tolerance(1e-6));
    let judged = Judging::of(&[saved("40 50\n", "90\n")], &author, &wrong_if(|_| true)).run();
    assert_eq!(judged.report.matches("WA:").count(), 1);
    judged.says(&["Looking for a smaller", "WA: line 1 has -1", "!of 90."]);
}

#[test]
fn a_relative_error_is_the_same_below_zero_and_a_huge_tolerance_is_remarked_on() {
    let test = saved("1", "-2000000\n");
    judged(Problem::new().tolerance(1e-6), &test, "-2000001").says(&["AC: ", "!Note"]);
    judged(Problem::new().tolerance(1e-6), &test, "-2000003").says(&["WA: "]);
    judged(Problem::new().tolerance(1e6), &test, "7").says(&["AC: ", "Note: a tolerance of 1e6"]);
}

#[test]
fn what_does_not_show_in_a_text_is_said_in_words() {
    for (answer, output, words) in [
        ("1\n", "1", "The output lacks its final newline."),
        ("1\n", "1\n\n", "The output has an extra blank line there."),
        ("1\n2\n", "1\n\n2\n", "The output has an extra blank line there."),
        ("1\n\n2\n", "1\n2\n", "The output lacks a blank line there."),
        ("1\n2\n", "1\n\n", "!The output"),
    ] {
        judged(Problem::new(), &saved("\u{feff}1", answer), output)
            .says(&[words, "    [byte-order mark]1"]);
    }
}

#[test]
fn a_long_output_is_the_checkers_to_judge() {
    let program = right();
    let author = FakeAuthor::new(Problem::new().checker(is_listed));
    Judging::of(&[saved("1", "1\n")], &author, &program).run();
    assert_eq!(program.runs.lock().unwrap()[0].1.output_bytes, 512 << 20);
}

#[test]
fn a_mismatch_with_main_rs_shows_the_checkers_reason() {
    let needs_answer = |_: &str, answer: &str, output: &str| {
        if answer == output { Ok(()) } else { Err("that is not the best".into()) }
    };
    let author = FakeAuthor::new(Problem::new().checker(needs_answer));
    let (program, main_rs) = (wrong_if(|list| list[0] > 1), right());
    let judging = Judging::of(&[by_reference("1", "1\n"), unanswered("22")], &author, &program);
    Judging { main_rs: Some(&main_rs), ..judging }.run().says(&["DIFF: ", "that is not the best"]);
}

#[test]
fn exactly_the_tolerance_passes_and_kattis_still_ignores_case() {
    let test = saved("1", "Case 0.3\n");
    for (site, output, expected) in [
        ("", "Case 0.300001", "AC"),
        ("", "Case 0.299999", "AC"),
        ("", "Case 0.3000011", "WA"),
        ("kattis", "CASE 0.3", "AC"),
        ("kattis", "CAST 0.3", "WA"),
        ("luogu", "CASE 0.3", "WA"),
    ] {
        assert_eq!(
            verdict(Problem::new().tolerance(1e-6), site, &test, output),
            expected,
            "{output}"
        );
    }
}

fn is_listed(input: &str, _answer: &str, output: &str) -> Result<(), String> {
    let chosen: u64 = output.trim().parse().unwrap();
    if numbers(input).contains(&chosen) { Ok(()) } else { Err(format!("{chosen} is not listed")) }
}

#[test]
fn a_checker_accepts_or_says_why_not() {
    let (problem, test) = (|| Problem::new().checker(is_listed), saved("5 9 2", "9\n"));
    judged(problem(), &test, "5\n").says(&["AC: 1 of 1 inputs accepted."]);
    judged(problem(), &test, "7\n").says(&["WA: 7 is not listed"]);
    judged(problem(), &test, "x\n")
        .says(&["WA: is the output malformed? On it the checker panicked at"]);
    // A saved answer is right by definition, and the reference's is not.
    assert_eq!(verdict(problem(), "", &saved("1", "7\n"), "7\n"), "AC");
    assert_eq!(verdict(problem(), "", &by_reference("1", "7\n"), "7\n"), "WA");
}

#[test]
fn a_checker_with_no_reference_checks_every_output() {
    let author = FakeAuthor::new(Problem::new().inputs(list).checker(is_listed));
    let first = FakeProgram::new(|input| print(numbers(input)[0]));
    let judged = Judging::generated(&author, &first).run().says(&["AC: ", "!unchecked"]);
    assert_eq!(judged.tally.compared, first.inputs().len());
    Judging::generated(&author, &right()).run().says(&["WA: ", "is not listed", "!Expected"]);
}

#[test]
fn a_hanging_checker_is_stopped_and_named() {
    let cost =
        |request, _: &str| if let Request::Check = request { FOR_EVER } else { Duration::ZERO };
    let author = FakeAuthor { cost, ..FakeAuthor::new(Problem::new().checker(is_listed)) };
    let error = Judging::of(&[saved("1 2", "1\n")], &author, &right()).error();
    assert_eq!(
        error,
        "the checker, on the input \"1 2\", was still running after 10.0s, and was stopped"
    );
}

#[test]
fn an_answer_among_extra_lines_gets_a_word_on_standard_error() {
    for (problem, output, has_hint) in [
        (Problem::new(), "n = 2\n1\nsum\n2.0\n", true),
        (Problem::new().tolerance(1e-6), "1\n2.0000001\ndone\n", true),
        (Problem::new(), "n = 2\n2.0\n1\n", false),
        (Problem::new(), "1\n3.0\n", false),
        (Problem::new(), "1\n\n2.0\n", false),
        (Problem::new().checker(|_, _, _| Err("no".into())), "1\n2.0 \n", false),
    ] {
        let program = FakeProgram::new(|_| Act::Print(output.into()));
        let judged =
            Judging::of(&[saved("2\n", "1\n2.0\n")], &FakeAuthor::new(problem), &program).run();
        assert_eq!(judged.report.contains("eprintln!"), has_hint, "{}", judged.report);
    }
}
