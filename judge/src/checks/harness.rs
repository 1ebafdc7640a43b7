//! Runs the engine inside a test.

use crate::author::Author;
use crate::author::remote::Remote;
use crate::build::Builder;
use crate::engine::{self, Caller, Judgement, Trial};
use crate::failures::Failures;
use crate::inputs::{Amount, Pair};
use crate::problem::Problem;
use crate::process::{Limits, Program, Runner, Supervised};
use crate::remark::Remark;
use crate::report::{self, failure, verdict};
use crate::stop::Stop;
use crate::suite::{self, Plan, Suite};
use crate::text::printable;
use crate::workspace::Package;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

/// Only there to end a hang.
pub const TIME_LIMIT: Duration = Duration::from_secs(300);
const LIMITS: Limits = Limits { memory_mib: None, ..Limits::of(TIME_LIMIT) };
const SEED: u64 = 1;
const REFERENCE_TIME_LIMIT: Duration = Duration::from_secs(60);

/// Fails a test with the error's own words.
#[track_caller]
pub fn must<T>(result: Result<T, impl Into<Stop>>) -> T {
    match result.map_err(Into::into) {
        Ok(value) => value,
        Err(Stop::Error(error)) => fail(&format!("{error:#}")),
        Err(Stop::Refused(cause)) => fail(&format!("CE: {cause}")),
        Err(stop) => panic!("{stop:?}"),
    }
}

#[track_caller]
fn fail(text: &str) -> ! {
    panic!("{}", printable(text))
}

/// Unlike `eprintln!`, this shows when the test passes.
pub fn mention(text: &str) {
    let _ = writeln!(io::stderr(), "{}", printable(text));
}

/// A warning fails the test.
fn hear(remark: Remark) {
    match remark {
        Remark::Listing(_) => {}
        Remark::Note(_) => mention(&remark.to_string()),
        Remark::Warning(text) => fail(&text),
    }
}

/// The problem's `own` cases, and a round of generated inputs.
pub fn generated<'a>(
    problem: &'a Problem,
    author: &'a dyn Author,
    name: &'a str,
    own: Vec<Pair>,
) -> Suite<'a> {
    let plan =
        Plan { own, amount: Amount::Few, seed: SEED, ..Plan::new(name, REFERENCE_TIME_LIMIT) };
    must(Suite::gather(problem, author, plan, &hear))
}

struct Silent;

impl Caller for Silent {}

pub fn judge(suite: &Suite, runner: &dyn Runner) -> Judgement {
    let trial = Trial::new(runner, &suite.examiner.comparer, LIMITS);
    must(engine::judge(suite, trial, &Silent))
}

pub struct Harness<'a> {
    pub problem: &'a Problem,
    pub package: Package,
    pub example: &'static Path,
    /// The generator, the reference and the checker are always those of the example.
    pub author: Remote,
}

impl<'a> Harness<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        static EXAMPLE: OnceLock<PathBuf> = OnceLock::new();
        let package = Package::current();
        let example = EXAMPLE.get_or_init(|| must(package.build_example()));
        Self { problem, package, example, author: Remote::new(example) }
    }

    pub fn builder(&self) -> Builder<'_> {
        let site = must(self.problem.site());
        Builder { package: &self.package, example: self.example, site, host_offers_crates: true }
    }

    /// Takes the answer files on trust, and has no use for the generator or the reference.
    pub fn assert_answers(&self, program: Program, pairs: Vec<Pair>, how: &str) {
        let Problem { checker, hosts, ref judged_as, .. } = *self.problem;
        let problem = Problem { checker, hosts, judged_as: judged_as.clone(), ..Problem::new() };
        let plan = Plan { own: pairs, ..Plan::new(&self.package.name, TIME_LIMIT) };
        let suite = must(Suite::gather(&problem, &self.author, plan, &hear));
        self.assert_passes(program, &suite, how);
    }

    /// `how` names the build in a failure's message.
    pub fn assert_passes(&self, program: Program, suite: &Suite, how: &str) -> Judgement {
        let judgement = judge(suite, &Supervised::new(self.example, program));
        let Some(failure) = &judgement.failure else { return judgement };
        let input = &failure.found.test.input;
        let name = &self.package.name;
        let mut message = report::conclusion(&judgement, suite);
        if !verdict::has_figures(&failure.found, self.problem) {
            message = format!("\n{}\n{message}", verdict::headline(&failure.found));
        }
        if input.file().is_none() {
            let failures = Failures::of(&self.package, &self.package.workspace.failures());
            let kept = suite::keep(&failures, &failure.best.outcome.test, self.problem, None);
            let kept = failure::where_it_is(&kept);
            message += &format!("\n{kept} To find it again:\n    just judge {name} --seed {SEED}");
        }
        fail(&format!("{} ({how}){message}", input.name()))
    }
}
