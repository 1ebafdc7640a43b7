//! Untidy input and bad input.

use crate::BINARY;
use crate::problem::Case;

#[test]
fn untidy_input_is_read_and_bad_input_is_refused() {
    let shield = "expected the shield D (0 to 18446744073709551615), found";
    let too_long = format!("1\n1 {}\n", "C".repeat(100_000_001));
    #[rustfmt::skip]
    let refusals = [
        ("1\nCS 1\n", &*format!("line 2: {shield} \"CS\"")),
        ("1\n18446744073709551616 CS\n", &format!("line 2: {shield} \"18446744073709551616\"")),
        ("2\n1 CS\n", &format!("line 3: {shield} the end of the input")),
        ("1\n1", "line 2: expected C or S, found the end of the input"),
        ("2\n1\n1 CS\n", "line 3: expected C or S, found \"1\""),
        ("1\n1 CS5\n", "line 2: expected C or S, found \"5\""),
        (&too_long, "line 2: expected at most 100000000 letters, found more"),
    ];
    judge::checks::input_rules::<Case>(BINARY, &refusals);
}
