//! One test for each file under `testdata`, with only assert_cmd between it and the binary.

use super::harness::{TIME_LIMIT, must};
use crate::files;
use crate::suite::folder;
use crate::suite::pairing::{self, Pair};
use crate::text::cleaned;
use crate::workspace::Package;
use assert_cmd::Command;
use libtest_mimic::{Arguments, Failed, Trial};
use predicates::prelude::*;
use std::process::ExitCode;

/// The `main` of a test target with `harness = false`. The folder is read when the tests run, so a
/// new file needs no rebuild.
pub fn each_testdata_file(binary: &'static str) -> ExitCode {
    let root = Package::current().testdata();
    let pairs = pairing::by_extension(&must(folder::files_under(&root))).pairs;
    assert!(!pairs.is_empty(), "no cases in {}", root.display());
    let test = |pair: Pair| {
        let name = pair.input.strip_prefix(&root).unwrap_or(&pair.input).display().to_string();
        Trial::test(name, move || answers(binary, &pair))
    };
    libtest_mimic::run(&Arguments::from_args(), pairs.into_iter().map(test).collect()).exit_code()
}

fn answers(binary: &str, Pair { input, answer }: &Pair) -> Result<(), Failed> {
    let answer = files::read(answer.as_ref().ok_or_else(|| folder::no_answer(input))?)?;
    let as_meant = predicate::str::diff(cleaned(&answer)).from_utf8();
    let as_saved = predicate::function(|output: &[u8]| output == answer);
    let run = Command::new(binary).timeout(TIME_LIMIT).pipe_stdin(input)?.assert();
    run.try_success()?.try_stdout(as_meant.or(as_saved))?;
    Ok(())
}
