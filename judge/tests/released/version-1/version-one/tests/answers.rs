//! The solution against the saved answers and the reference.

#[allow(dead_code)]
#[path = "../examples/judge.rs"]
mod problem;

use judge::checks;

const BINARY: &str = env!("CARGO_BIN_EXE_version-one");

#[test]
fn copy_of_common_is_fresh() {
    checks::copy_is_fresh();
}

#[test]
fn testdata_through_cargo() {
    checks::testdata_through_cargo(BINARY);
}

#[test]
fn testdata_through_pasted_file() {
    checks::testdata_through_pasted_file::<problem::Case>();
}

#[test]
fn generated_inputs_agree_with_reference() {
    checks::agrees_with_reference::<problem::Case>(BINARY);
}
