//! Runs the engine inside a test.

use crate::author::remote::Remote;
use crate::author::{Accident, Author, Call, Request, serve};
use crate::build::Builder;
use crate::engine::compare::Comparer;
use crate::engine::search::{Conclusion, Findings, Search};
use crate::engine::tally::Tally;
use crate::engine::trial::Trial;
use crate::problem::{Checker, Problem};
use crate::process::program::Program;
use crate::process::runner::Supervised;
use crate::process::usage::Limits;
use crate::report::failure::Wording;
use crate::report::keeping;
use crate::rules::sites::{Site, rules_of};
use crate::stop::{Cancel, Stop, Stoppable};
use crate::suite::note::Tell;
use crate::suite::pairing::Pair;
use crate::suite::test::Test;
use crate::suite::{Rounds, Suite, failures};
use crate::workspace::Package;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::thread;
use std::time::Duration;

/// Only there to end a hang.
pub const TIME_LIMIT: Duration = Duration::from_secs(300);
pub const LIMITS: Limits = Limits { memory_mib: None, ..Limits::of(TIME_LIMIT) };
const REFERENCE_TIME_LIMIT: Duration = Duration::from_secs(60);
pub const SEED: u64 = 1;

/// Fails a test with the error's own words.
#[track_caller]
pub fn must<T>(result: Result<T, impl Into<Stop>>) -> T {
    match result.map_err(Into::into) {
        Ok(value) => value,
        Err(Stop::Error(error)) => panic!("{error:#}"),
        Err(stop) => panic!("{stop:?}"),
    }
}

/// Unlike `eprintln!`, this shows when the test passes.
pub fn mention(text: &str) {
    let _ = writeln!(io::stderr(), "{text}");
}

/// Looks for the first failure, and says nothing on the way.
pub fn search(trial: Trial, rounds: impl Iterator<Item = Stoppable<Vec<Test>>>) -> Findings {
    let search = Search {
        trial,
        main_rs: None,
        runs_all: false,
        cannot_start: &|_, _| false,
        tell: &|_| {},
    };
    must(search.run(rounds))
}

pub struct Harness<'a> {
    pub problem: &'a Problem,
    pub package: Package,
    pub example: &'static Path,
    site: Option<&'static Site>,
    remote: Remote,
}

impl<'a> Harness<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        static EXAMPLE: OnceLock<PathBuf> = OnceLock::new();
        let package = Package::current();
        let example = EXAMPLE.get_or_init(|| must(package.build_example()));
        Self { problem, package, example, site: must(problem.site()), remote: Remote::new(example) }
    }

    pub fn builder(&self) -> Builder<'_> {
        Builder { workspace: &self.package.workspace, example: self.example, site: self.site }
    }

    pub fn comparer(&self) -> Comparer<'_> {
        Comparer { checker: self.problem.checker, author: self, rules: rules_of(self.site) }
    }

    pub fn suite(&'a self, tell: Tell<'a>) -> Suite<'a> {
        Suite::new(self.problem, self, REFERENCE_TIME_LIMIT, tell)
    }

    pub fn saved(&self, pairs: Vec<Pair>) -> Suite<'_> {
        let mut suite = self.suite(&|_| {});
        suite.add_saved(pairs);
        suite
    }

    /// `how` names the build in a failure's message.
    pub fn assert_passes(&self, program: Program, rounds: Rounds, how: &str) -> Tally {
        let runner = Supervised::new(self.example, program);
        let trial =
            Trial { runner: &runner, comparer: self.comparer(), limits: LIMITS, deadline: None };
        let Findings { conclusion, tally } = search(trial, rounds);
        let Conclusion::Failed(failed) = conclusion else { return tally };
        let opinions = self.problem.opinions(self.site);
        let wording =
            Wording { opinions, has_checker: self.problem.checker.is_some(), ..Wording::default() };
        let mut message = wording.in_a_test(&failed.outcome, how);
        if failed.outcome.test.input.path().is_none() {
            let folder = self.package.workspace.failures().join(&self.package.name);
            let kept = failures::keep(&folder, &failed.outcome.test);
            message += &format!("\n{}", keeping::kept(&kept));
            message += &keeping::how_to_find_again(&self.package.name, SEED);
        }
        panic!("{message}")
    }
}

/// The generator and the reference are those of the problem's example. But a test may be given a
/// checker that the example does not have, so that is called here.
impl Author for Harness<'_> {
    fn call(
        &self,
        request: Request,
        texts: &[&str],
        limit: Duration,
        cancel: Cancel,
    ) -> Stoppable<Call> {
        // The example's checker goes first, so that a hang or an `exit` happens over there.
        let call = self.remote.call(request, texts, limit, cancel)?;
        let has_survived = matches!(call.result, Ok(_) | Err(Accident::Panicked(_)));
        if !has_survived || !matches!(request, Request::Check) {
            return Ok(call);
        }
        let Some(Checker::Function(check)) = self.problem.checker else { return Ok(call) };
        let texts = Vec::from_iter(texts.iter().map(ToString::to_string));
        let respond = move || serve::respond(&Problem::new().checker(check), request, &texts);
        let checking = thread::Builder::new().stack_size(64 << 20).spawn(respond)?;
        Ok(Call { result: checking.join().expect("`respond` catches panics"), ..call })
    }

    fn workers(&self) -> usize {
        self.remote.workers()
    }
}
