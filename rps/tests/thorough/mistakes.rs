//! `just judge` passes a right solution, and catches and shrinks wrong ones.

use crate::problem::Case;

#[test]
fn each_mistake_is_caught_on_a_small_input() {
    let expected = [
        ("no-mistake", "AC", 0),
        ("blank-line-after-last-case", "PE", 10), // published
        ("updates-in-place", "WA", 20),
        ("wraps-around", "WA", 20),
        ("at-least-one-day", "WA", 15),
        ("board-not-cleared", "WA", 25),
        ("assumes-period-3", "WA", 60),
        ("assumes-period-12", "WA", 60),
        ("assumes-it-settles", "WA", 250),
        ("array-one-short", "RE", 120),
    ];
    judge::checks::verdicts_in_memory::<Case>(crate::learner::solve, &expected);
}
