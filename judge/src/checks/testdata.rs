//! One test for each file under `testdata`, with only assert_cmd between it and the binary.

use super::harness::{TIME_LIMIT, hear, must};
use crate::files;
use crate::inputs::{Pair, folder};
use crate::text::cleaned;
use crate::workspace::Package;
use assert_cmd::Command;
use clap::{Arg, ArgAction, CommandFactory, FromArgMatches};
use libtest_mimic::{Arguments, Failed, Trial};
use predicates::prelude::*;
use std::process::ExitCode;

/// The `main` of a test target with `harness = false`. The folder is read when the tests run, so a
/// new file needs no rebuild.
pub fn each_testdata_file(binary: &'static str) -> ExitCode {
    let root = Package::current().testdata();
    let pairs = must(folder::in_testdata(&root, &must(folder::files_under(&root)), &hear));
    let test = |pair: Pair| {
        let name = pair.input.strip_prefix(&root).unwrap_or(&pair.input).display().to_string();
        Trial::test(name, move || answers(binary, &pair))
    };
    let tests: Vec<Trial> = pairs.into_iter().map(test).collect();
    libtest_mimic::run(&arguments(&tests), tests).exit_code()
}

/// Libtest also takes `--no-capture` and several filters, and its mimic does not.
fn arguments(tests: &[Trial]) -> Arguments {
    let command = Arguments::command().mut_arg("nocapture", |flag| flag.alias("no-capture"));
    let given =
        command.mut_arg("filter", |filter: Arg| filter.action(ArgAction::Append)).get_matches();
    let arguments = must(Arguments::from_arg_matches(&given));
    let Some(filters) = given.get_many::<String>("filter") else { return arguments };
    let each = Vec::from_iter(
        filters.map(|it| Arguments { filter: Some(it.into()), ..arguments.clone() }),
    );
    let unwanted = tests.iter().filter(|test| each.iter().all(|one| one.is_filtered_out(test)));
    let skip = unwanted.map(|test| test.name().into()).collect();
    Arguments { filter: None, exact: true, skip, ..arguments }
}

fn answers(binary: &str, Pair { input, answer }: &Pair) -> Result<(), Failed> {
    let answer = files::read(answer.as_ref().ok_or_else(|| folder::no_answer(input))?)?;
    let as_meant = predicate::str::diff(cleaned(&answer)).from_utf8();
    let as_saved = predicate::function(|output: &[u8]| output == answer);
    let run = Command::new(binary).timeout(TIME_LIMIT).pipe_stdin(input)?.assert();
    run.try_success()?.try_stdout(as_meant.or(as_saved))?;
    Ok(())
}
