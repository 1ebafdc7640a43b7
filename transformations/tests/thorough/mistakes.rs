//! `just judge` passes a right solution, and catches and shrinks wrong ones.

use crate::problem::Case;

#[test]
fn each_mistake_is_caught_on_a_small_input() {
    let expected = [
        ("no-mistake", "AC", 0),
        ("never-prints-6", "WA", 26), // published; 26 bytes is 3x3
        ("tries-no-change-first", "WA", 6),
        ("skips-last-cell", "WA", 6),
        ("turns-anticlockwise", "WA", 14),
        ("tries-5-before-4", "WA", 42),
        ("forgets-a-combination", "WA", 26),
        ("skips-centre", "WA", 26),
    ];
    judge::checks::verdicts_in_memory::<Case>(crate::learner::solve, &expected);
}
