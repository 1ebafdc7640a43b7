//! Tests of a problem's generator: it has to catch known mistakes, on small inputs.

use super::harness::{self, Harness, must};
use crate::author::{Author, Call, Request, serve};
use crate::problem::Problem;
use crate::problem::case::Case;
use crate::process::{Ending, Limits, Run, Runner, Supervised, Usage};
use crate::stop::{Cancel, Stoppable};
use crate::text::quoted;
use std::panic::catch_unwind;
use std::path::Path;
use std::time::Duration;

/// Judges `source` once for each of `expected`: the argument it is run with, its verdict, and the
/// most bytes in the shrunk input. Only generated inputs are used, so these test the generators.
pub fn verdicts<C: Case>(source: &str, expected: &[(&str, &str, usize)]) {
    let problem = Problem::of_cases::<C>();
    let harness = Harness::new(&problem);
    let solution = must(harness.builder().file(Path::new(source)));
    let runner = |argument: &str| {
        Supervised::new(harness.example, solution.program.clone().with_argument(argument))
    };
    assert_verdicts(&problem, &harness, runner, expected);
}

/// As [`verdicts`], and far quicker: `solve(argument, input)` returns the output, and a panic in
/// it is an `RE`. Nothing stops a hang.
pub fn verdicts_in_memory<C: Case>(
    solve: fn(&str, &str) -> String,
    expected: &[(&str, &str, usize)],
) {
    let author = InMemory(Problem::of_cases::<C>());
    let runner = |argument: &str| Function { solve, argument: argument.into() };
    assert_verdicts(&author.0, &author, runner, expected);
}

fn assert_verdicts<R: Runner>(
    problem: &Problem,
    author: &dyn Author,
    runner_with: impl Fn(&str) -> R,
    expected: &[(&str, &str, usize)],
) {
    let suite = harness::generated(problem, author, "", Vec::new());
    for &(argument, code, most_bytes) in expected {
        let shown =
            harness::judge(&suite, &runner_with(argument)).failure.map(|it| it.best.outcome);
        let verdict = shown.as_ref().map_or("AC", |outcome| outcome.verdict().code());
        let input = shown.map(|outcome| outcome.test.input.bytes.clone()).unwrap_or_default();
        assert!(
            verdict == code && input.len() <= most_bytes,
            "{argument}: expected {code} within {most_bytes} bytes, got {verdict} on {} bytes: {}",
            input.len(),
            quoted(&input)
        );
    }
}

struct InMemory(Problem);

impl Author for InMemory {
    fn call(&self, request: Request, texts: &[&str], _: Duration) -> Stoppable<Call> {
        let result = serve::respond(&self.0, request, texts);
        Ok(Call { result, time: Duration::ZERO, is_first: true })
    }
}

struct Function {
    solve: fn(&str, &str) -> String,
    argument: String,
}

impl Runner for Function {
    fn run(&self, input: &[u8], _: Limits, _: Cancel) -> Stoppable<Run> {
        let (ending, output) =
            match catch_unwind(|| (self.solve)(&self.argument, &String::from_utf8_lossy(input))) {
                Ok(output) => (Ending::Finished, output.into()),
                Err(_) => (Ending::Crashed("a panic".into()), Vec::new()),
            };
        let usage = Usage::new(ending, Duration::ZERO);
        Ok(Run { usage, output, ignored_stdout: None, stderr: Vec::new() })
    }
}
