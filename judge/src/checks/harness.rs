//! Runs the engine inside a test.

use crate::answers::Verdict;
use crate::author::Author;
use crate::author::remote::Remote;
use crate::build::Builder;
use crate::engine::{self, Caller, Judgement, Trial};
use crate::failures::{Failures, History};
use crate::files::as_typed;
use crate::inputs::{Amount, Pair};
use crate::paste;
use crate::problem::Problem;
use crate::process::{Limits, Program, Runner, Supervised};
use crate::remark::Remark;
use crate::report::{self, failure, verdict};
use crate::rules::languages::{Language, RUST};
use crate::rules::sites::Site;
use crate::stop::Stop;
use crate::suite::{self, Kept, Plan, Suite};
use crate::text::printable;
use crate::workspace::Package;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

/// It ends a hang where the problem states no limit.
pub const TIME_LIMIT: Duration = Duration::from_secs(300);
/// Tests run side by side, and cargo's build has checks that a judge's has not.
const TIMES_THE_PROBLEMS_LIMIT: u32 = 5;
const OTHER_JUDGES: &str = "If you paste it into another judge, name that in examples/judge.rs: \
    `.judged_as(\"luogu\")` has edition 2024, and `.judged_as(\"atcoder\")` has crates too.";
const CARGOS_CHECKS: &str = "Unlike a judge, cargo's build checks for overflow, and runs \
    debug_assert! and the code under cfg(debug_assertions). Any of those may be the cause.";
/// What a failure calls cargo's build.
pub const CARGO: &str = "cargo";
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
pub fn hear(remark: Remark) {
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
    let time = suite.problem.time_limit.map(|it| it.saturating_mul(TIMES_THE_PROBLEMS_LIMIT));
    let limits = Limits::of(time.unwrap_or(TIME_LIMIT));
    let trial = Trial::new(runner, &suite.examiner.comparer, limits);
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

    /// The lone `main.rs`, as `site` compiles it.
    pub fn pasted(&self, site: &'static Site, language: &'static Language) -> Program {
        let Self { package, example, .. } = self;
        let built = Builder { package, example, site, host_offers_crates: true }.pasted(language);
        if let Err(Stop::Refused(cause)) = &built {
            must(paste::ensure_fresh(package));
            fail(&format!("CE: as {}, {cause}\n\n{OTHER_JUDGES}", site.name));
        }
        let solution = must(built);
        solution.remarks.iter().for_each(|remark| mention(remark));
        solution.program
    }

    /// Takes the answer files on trust, and has no use for the generator or the reference.
    pub fn assert_answers(&self, program: Program, pairs: Vec<Pair>, how: &str) {
        let problem = self.problem.clone().with_only_saved_cases();
        let plan = Plan { own: pairs, ..Plan::new(&self.package.name, TIME_LIMIT) };
        let suite = must(Suite::gather(&problem, &self.author, plan, &hear));
        self.assert_passes(program, &suite, how);
    }

    /// `how` names the build in a failure's message.
    pub fn assert_passes(&self, program: Program, suite: &Suite, how: &str) -> Judgement {
        let judgement = judge(suite, &Supervised::new(self.example, program.clone()));
        let Some(failure) = &judgement.failure else { return judgement };
        let input = &failure.found.test.input;
        let mut message = report::conclusion(&judgement, suite);
        if !verdict::is_kept_back(&failure.found, self.problem) {
            message = format!("\n{}\n{message}", verdict::headline(&failure.found, self.problem));
        }
        if failure.found.verdict() == Verdict::TimeLimit && self.problem.time_limit.is_some() {
            message += &format!(
                "\nA test allows {TIMES_THE_PROBLEMS_LIMIT} times the problem's time limit."
            );
        }
        if how == CARGO && !failure.found.has_finished() {
            message += &format!("\n{CARGOS_CHECKS}");
        }
        if input.file().is_none() {
            let failures = Failures::of(&self.package, &self.package.workspace.failures());
            // `just judge` builds the program in another way, so it may shrink this further.
            let history = History { shrunk_for: None, ..failure.history.clone() };
            let kept = suite::keep(&failures, &failure.shown.test, self.problem, history);
            message += &format!("\n{}", failure::where_it_is(&kept));
            if let Ok(Kept::WithAnswer(path) | Kept::Alone(path) | Kept::AsBefore(path)) = &kept {
                let command = self.how_to_repeat(path, &program, how);
                message += &format!(" To find it again:\n    {command}");
            }
        }
        fail(&format!("{} ({how}){message}", input.name()))
    }

    /// The command runs the same build, since another may pass.
    fn how_to_repeat(&self, input: &Path, program: &Program, how: &str) -> String {
        let name = &self.package.name;
        let judge = format!("just judge {name} --cases {}", as_typed(input));
        if how == CARGO {
            // It is quoted twice, as the judge hands it to a shell of its own.
            let binary = as_typed(as_typed(program.words[0].as_ref()).as_ref());
            format!("cargo build -q -p {name} && {judge} --command {binary}")
        } else if must(self.problem.site()).refuses.contains(&RUST.name) {
            format!("{judge} --as kattis")
        } else {
            judge
        }
    }
}
