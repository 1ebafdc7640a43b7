//! Untidy input and bad input.

use crate::BINARY;
use crate::problem::Case;

#[test]
fn untidy_input_is_read_and_bad_input_is_refused() {
    #[rustfmt::skip]
    let refusals = [
        ("", "line 1: expected the number of cases (0 to 18446744073709551615), found the end of the input"),
        ("1\n2 3 1\nRRR\nRP\nR\n", "line 4: expected a row of 3 cells, found 2"),
        ("1\n2 2 1\nRPSR\nRP\n", "line 3: expected a row of 2 cells, found 4"),
        ("1\n1 2 1\nR P S\n", "line 3: expected a row of 2 cells, found 3"),
        ("1\n2 2 1\nRP\n", "line 4: expected R or P or S, found the end of the input"),
        ("1\n1 3 1\nRXS\n", "line 3: expected R or P or S, found \"XS\""),
        ("1\n1 1\nR\n", "line 3: expected the number of days (0 to 18446744073709551615), found \"R\""),
        ("1\n1000001 1 1\n", "line 2: expected the number of rows (0 to 1000000), found \"1000001\""),
        ("1\n1 -1 1\n", "line 2: expected the number of columns (0 to 1000000), found \"-1\""),
        ("1\n10001 10000 1\n", "line 2: expected at most 100000000 cells, found 10001 x 10000"),
        // Exactly the most cells are allowed, so it goes on to read the rows.
        ("1\n10000 10000 1\n", "line 3: expected R or P or S, found the end of the input"),
    ];
    judge::checks::input_rules::<Case>(BINARY, &refusals);
}
