//! The solution against the saved cases, and against whatever `examples/judge.rs` adds.

#[allow(dead_code)]
#[path = "../examples/judge.rs"]
mod description;

#[test]
fn copy_of_common_is_fresh() {
    judge::checks::copy_is_fresh();
}

#[test]
fn every_answer_is_right() {
    judge::checks::solves(&description::problem(), env!("CARGO_BIN_EXE_version-three"));
}
