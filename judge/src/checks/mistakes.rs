//! Tests of a problem's generator: it has to catch known mistakes, on small inputs.

use super::Watchdog;
use super::harness;
use crate::author::{Author, Call, Request, serve};
use crate::problem::Problem;
use crate::problem::case::Case;
use crate::process::{Ending, Exit, Limits, Run, Runner, Usage};
use crate::stop::{Cancel, Stoppable, catch_panic};
use crate::text::quoted;
use std::time::Duration;

/// Judges `solve` once for each of `expected`: its first argument, its verdict, and the most bytes
/// in the shrunk input. `solve(argument, input)` returns the output, and a panic in it is an `RE`.
/// Only generated inputs are used, so this tests the generator.
pub fn verdicts_in_memory<C: Case>(
    solve: fn(&str, &str) -> String,
    expected: &[(&str, &str, usize)],
) {
    let _watchdog = Watchdog::start();
    let author = InMemory(Problem::of_cases::<C>());
    let suite = harness::generated(&author.0, &author, "", Vec::new());
    for &(argument, code, most_bytes) in expected {
        let runner = Function { solve, argument: argument.into() };
        let shown = harness::judge(&suite, &runner).failure.map(|it| it.shown);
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
        let result = serve::respond(&self.0, request, texts, &|| {});
        let has_answered = matches!(request, Request::Answer) && result.is_ok();
        Ok(Call { result, time: Duration::ZERO, set_up: has_answered.then_some(Duration::ZERO) })
    }
}

struct Function {
    solve: fn(&str, &str) -> String,
    argument: String,
}

impl Runner for Function {
    fn run(&self, input: &[u8], _: Limits, _: Cancel) -> Stoppable<Run> {
        let (ending, output) =
            match catch_panic(|| (self.solve)(&self.argument, &String::from_utf8_lossy(input))) {
                Ok(output) => (Ending::Finished, output.into()),
                Err(_) => (Ending::Crashed(Exit::with_code(101)), Vec::new()),
            };
        let usage = Usage::new(ending, Duration::ZERO);
        Ok(Run { usage, output, ignored_stdout: None, stderr: Vec::new() })
    }
}
