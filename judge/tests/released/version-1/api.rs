//! Uses the rest of what version 1 made public, as a user's own tests might.

#[allow(dead_code)]
#[path = "../examples/judge.rs"]
mod problem;

use common::console::Console;
use common::explain::{HEADING, MARKED, begin_case, counted};
use judge::{Case, Workload, checks};

const BINARY: &str = env!("CARGO_BIN_EXE_version-one");

#[test]
fn readers() {
    let (mut input, mut output) = (&b"2 ab\nBAB\n"[..], Vec::new());
    let console = &mut Console::new(&mut input, &mut output);
    assert_eq!(console.number("a width", 0..=9).unwrap(), 2);
    assert_eq!(common::grid::read_row(console, b"AB", 2).unwrap(), b"AB");
    assert_eq!(common::letters::read_letters(console, b"AB", 9).unwrap(), b"BAB");
    assert_eq!(console.error("no").to_string(), "line 2: no");
    let output: &mut std::io::BufWriter<&mut dyn std::io::Write> = &mut console.output;
    assert!(begin_case(output, 1, 1).unwrap());
    assert_eq!(counted(2, "day"), "2 days");
    assert_ne!(HEADING, MARKED);
}

#[test]
fn shrinking_helpers() {
    let lists: Vec<Vec<u8>> = judge::shorter_lists(&[1, 2, 3]).collect();
    assert_eq!(lists, [vec![1, 2], vec![3], vec![1, 2], vec![1, 3], vec![2, 3]]);
    assert_eq!(judge::smaller_numbers(8).collect::<Vec<u64>>(), [0, 1, 4, 6, 7]);
    let case = problem::Case::parse(&mut "1 5".split_whitespace()).unwrap();
    let _: Workload = Workload::new("one number", &[case]).without_reference();
}

#[test]
fn shared_checks() {
    checks::in_both_builds(BINARY, |command| assert!(!command().output().unwrap().status.success()));
    let _: fn(&str, &[(&str, &str)]) = checks::input_rules::<problem::Case>;
    checks::verdicts::<problem::Case>("src/main.rs", &[("unused", "AC", 0)]);
}
