//! Tests of a problem's generator: it has to catch known mistakes, on small inputs.

use super::harness::{Harness, LIMITS, SEED, TIME_LIMIT, must, search};
use crate::author::{Author, Call, Request, serve};
use crate::engine::compare::Comparer;
use crate::engine::search::Conclusion;
use crate::engine::shrink::shrink;
use crate::engine::trial::Trial;
use crate::problem::Problem;
use crate::problem::case::Case;
use crate::process::runner::{Run, Runner, Supervised};
use crate::process::usage::{Ending, Limits, Usage};
use crate::report::building;
use crate::rules::sites::USUAL;
use crate::stop::{Cancel, Stoppable};
use crate::suite::Suite;
use crate::suite::generation::Amount;
use crate::suite::test::Test;
use crate::text::quoted;
use std::panic::catch_unwind;
use std::path::Path;
use std::time::{Duration, Instant};

/// Judges `source` once for each of `expected`: the argument it is run with, its verdict, and the
/// most bytes in the shrunk input. Only generated inputs are used, so these test the generators.
pub fn verdicts<C: Case>(source: &str, expected: &[(&str, &str, usize)]) {
    let problem = Problem::of_cases::<C>();
    let harness = Harness::new(&problem);
    let solution = must(harness.builder().file(Path::new(source)));
    let solution = solution.unwrap_or_else(|refusal| panic!("{}", building::refusal(&refusal)));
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
    let mut suite = Suite::new(problem, author, TIME_LIMIT, &|_| {});
    must(suite.add_generated(SEED, Amount::Few));
    let rounds: Vec<Vec<Test>> = must(suite.rounds().collect::<Stoppable<_>>());
    let comparer = Comparer { checker: None, author, rules: &USUAL };
    for &(argument, code, most_bytes) in expected {
        let trial =
            Trial { runner: &runner_with(argument), comparer, limits: LIMITS, deadline: None };
        let findings = search(trial, rounds.iter().cloned().map(Ok));
        let mut verdict = "AC";
        let mut input = Vec::new();
        if let Conclusion::Failed(failure) = &findings.conclusion {
            let shrunk = shrink(trial, None, &suite.smaller(), failure, findings.tally.slowest);
            let best = must(shrunk).best.outcome;
            verdict = best.verdict().code();
            input = best.test.input.bytes.to_vec();
        }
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
    fn call(&self, request: Request, texts: &[&str], _: Duration, _: Cancel) -> Stoppable<Call> {
        let texts = Vec::from_iter(texts.iter().map(ToString::to_string));
        Ok(Call {
            result: serve::respond(&self.0, request, &texts),
            time: Duration::ZERO,
            is_first: true,
        })
    }

    fn workers(&self) -> usize {
        1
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
        let usage = Usage { ending, time: Duration::ZERO, peak_mib: None };
        Ok(Run { usage, output, ignored_stdout: None, stderr: Vec::new() })
    }

    fn workers(&self) -> usize {
        1
    }

    fn now(&self) -> Instant {
        Instant::now()
    }
}
