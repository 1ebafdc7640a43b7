//! Untidy input and bad input.

use crate::BINARY;
use crate::problem::Case;

#[test]
fn untidy_input_is_read_and_bad_input_is_refused() {
    let refusals = [
        ("0\n", "line 1: expected the side N (1 to 10000), found \"0\""),
        ("10001\n", "line 1: expected the side N (1 to 10000), found \"10001\""),
        ("Sample Input\n1\n@\n@\n", "line 1: expected the side N (1 to 10000), found \"Sample\""),
        ("1\n@@\n@\n", "line 2: expected a row of 1 cell, found 2"),
        ("2\n@- --\n-- @-\n", "line 2: expected a row of 2 cells, found 4"),
        ("2\n@-\n--\n@.\n--\n", "line 4: expected @ or -, found \".\""),
        ("2\n@-\n--\n@-", "line 4: expected @ or -, found the end of the input"),
    ];
    judge::checks::input_rules::<Case>(BINARY, &refusals);
}
