//! `just judge` passes a right solution, and catches and shrinks wrong ones.

use crate::problem::Case;

#[test]
fn each_mistake_is_caught_on_a_small_input() {
    let expected = [
        ("no-mistake", "AC", 0),
        ("counts-lines", "RE", 7), // published
        ("no-space", "WA", 7),
        ("equal-damage-breaks-shield", "WA", 7),
        ("no-shots-is-impossible", "WA", 7),
        ("swaps-first-pair", "WA", 9),
        ("compares-as-floats", "WA", 40),
        ("gives-up-after-200", "WA", 40),
    ];
    judge::checks::verdicts_in_memory::<Case>(crate::learner::solve, &expected);
}
