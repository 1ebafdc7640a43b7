//! Stand-ins for programs, for a problem's process, and for time.

use crate::Rng;
use crate::answers::{Answer, Comparer, Skip, Test, Verdict, Witness};
use crate::author::{Accident, Author, Call, Reply, Request, serve};
use crate::build::Solution;
use crate::build::checked::Defect;
use crate::commands::judge::aftermath;
use crate::engine::{self, Caller, CheckedBuild, Event, Finding, Outcome, Sample, Tally, Trial};
use crate::failures::Failures;
use crate::inputs::{Amount, Input, Origin, Pair};
use crate::problem::Problem;
use crate::process::{Ending, Exit, Limits, Run, Runner, Usage};
use crate::remark::Remark;
use crate::report;
use crate::stop::{Cancel, Stop, Stoppable};
use crate::suite::{Plan, Suite};
use itertools::Itertools;
use std::cell::RefCell;
use std::path::Path;
use std::sync::Mutex;
use std::time::{Duration, Instant};
use tempfile::TempDir;

pub const MILLISECOND: Duration = Duration::from_millis(1);
pub const SECOND: Duration = Duration::from_secs(1);
pub const FOR_EVER: Duration = Duration::from_secs(1 << 20);
pub const TIME_LIMIT: Duration = Duration::from_secs(10);

/// What a fake program does on one run.
pub enum Act {
    Print(String),
    PrintAfter(Duration, String),
    /// It prints nothing, and takes this long without using the processor.
    Wait(Duration),
    Crash,
    CrashSaying(&'static str),
    Stop(Stop),
}

pub fn print(value: impl ToString) -> Act {
    Act::Print(value.to_string() + "\n")
}

pub fn hang() -> Act {
    Act::PrintAfter(FOR_EVER, String::new())
}

type Behaviour<'a> = Box<dyn Fn(&str, usize) -> Act + Sync + 'a>;

/// Time passes only while it runs.
pub struct FakeProgram<'a> {
    behaviour: Behaviour<'a>,
    pub workers: usize,
    start: Instant,
    pub elapsed: Mutex<Duration>,
    pub runs: Mutex<Vec<(String, Limits)>>,
}

impl<'a> FakeProgram<'a> {
    pub fn new(behaviour: impl Fn(&str) -> Act + Sync + 'a) -> Self {
        Self::counting(move |input, _| behaviour(input))
    }

    /// `behaviour` is also told how often this input has been run before.
    pub fn counting(behaviour: impl Fn(&str, usize) -> Act + Sync + 'a) -> Self {
        let (elapsed, runs) = Default::default();
        Self { behaviour: Box::new(behaviour), workers: 1, start: Instant::now(), elapsed, runs }
    }

    pub fn inputs(&self) -> Vec<String> {
        self.runs.lock().unwrap().iter().map(|(input, _)| input.clone()).collect()
    }

    pub fn trial(&'a self, comparer: &'a Comparer) -> Trial<'a> {
        Trial::new(self, comparer, Limits { measures_small_peaks: true, ..Limits::of(TIME_LIMIT) })
    }
}

impl Runner for FakeProgram<'_> {
    fn run(&self, input: &[u8], limits: Limits, cancel: Cancel) -> Stoppable<Run> {
        let input = str::from_utf8(input).unwrap();
        let mut runs = self.runs.lock().unwrap();
        let earlier = runs.iter().rev().take_while(|(earlier, _)| earlier == input).count();
        runs.push((input.into(), limits));
        assert!(runs.len() < 20_000, "this would never end");
        drop(runs);
        let act = (self.behaviour)(input, earlier);
        let stderr = if let Act::CrashSaying(words) = act { words.into() } else { Vec::new() };
        let cpu_time = matches!(act, Act::Wait(_)).then_some(Duration::ZERO);
        let (mut ending, mut time, output) = match act {
            Act::Print(output) => (Ending::Finished, MILLISECOND, output),
            Act::PrintAfter(time, output) => (Ending::Finished, time, output),
            Act::Wait(time) => (Ending::Finished, time, String::new()),
            Act::Crash | Act::CrashSaying(_) => {
                (Ending::Crashed(Exit::with_code(3)), MILLISECOND, String::new())
            }
            Act::Stop(stop) => return Err(stop),
        };
        if time > limits.time {
            (ending, time) = (Ending::TimedOut(limits.time), limits.time);
        }
        *self.elapsed.lock().unwrap() += time;
        if time > MILLISECOND && cancel() {
            return Err(Stop::Cancelled);
        }
        let usage = Usage { ending, time, cpu_time, peak_mib: Some(input.len() as f64) };
        Ok(Run { usage, output: output.into(), ignored_stdout: None, stderr })
    }

    fn workers(&self) -> usize {
        self.workers
    }

    fn now(&self) -> Instant {
        self.start + *self.elapsed.lock().unwrap()
    }
}

pub struct FakeAuthor {
    pub problem: Problem,
    /// How long a call takes, given its first text.
    pub cost: fn(Request, &str) -> Duration,
    pub elapsed: Mutex<Duration>,
}

impl FakeAuthor {
    pub fn new(problem: Problem) -> Self {
        Self { problem, cost: |_, _| Duration::ZERO, elapsed: Mutex::default() }
    }

    pub fn comparer(&self) -> Comparer<'_> {
        Comparer::new(&self.problem, self).unwrap()
    }
}

impl Author for FakeAuthor {
    fn call(&self, request: Request, texts: &[&str], limit: Duration) -> Stoppable<Call> {
        let is_choices = matches!(request, Request::Play { .. });
        let time = (self.cost)(request, if is_choices { "" } else { texts.first().unwrap_or(&"") });
        *self.elapsed.lock().unwrap() += time.min(limit);
        if time > limit {
            return Ok(call_taking(limit, request, Err(Accident::TimedOut(limit))));
        }
        Ok(call_taking(time, request, serve::respond(&self.problem, request, texts, &|| {})))
    }
}

/// Any answer may be the first of a process, so the quickest passes for the set-up.
pub fn call_taking(time: Duration, request: Request, result: Result<Reply, Accident>) -> Call {
    let has_answered = matches!(request, Request::Answer) && result.is_ok();
    Call { result, time, set_up: has_answered.then_some(time) }
}

/// A line of up to 150 numbers.
pub fn list(rng: &mut Rng, size: usize) -> String {
    let count = rng.usize(1..=size.min(150));
    format!("{}\n", (0..count).map(|_| rng.usize(..=size.min(999))).join(" "))
}

pub fn numbers(input: &str) -> Vec<u64> {
    input.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

pub fn sum(input: &str) -> String {
    format!("{}\n", numbers(input).iter().sum::<u64>())
}

pub fn sums() -> FakeAuthor {
    FakeAuthor::new(Problem::new().stress(list, sum))
}

pub fn right() -> FakeProgram<'static> {
    FakeProgram::new(|input| Act::Print(sum(input)))
}

/// Right, but for the lists that `is_wrong` picks.
pub fn wrong_if<'a>(is_wrong: impl Fn(&[u64]) -> bool + Sync + 'a) -> FakeProgram<'a> {
    FakeProgram::new(
        move |input| if is_wrong(&numbers(input)) { print(-1) } else { Act::Print(sum(input)) },
    )
}

pub fn saved(input: &str, answer: &str) -> Test {
    let name = format!("{}.in", input.trim().replace(['\n', ' '], "-"));
    let input =
        Input::new(input.as_bytes(), Origin::File(Pair { input: name.into(), answer: None }));
    Test::new(input, Ok(Answer::new(answer.as_bytes(), Witness::File)))
}

pub fn unanswered(input: &str) -> Test {
    Test::new(saved(input, "").input, Err(Skip::NoTime))
}

/// It is in memory where the system allows, as some tests make thousands.
pub fn tempdir() -> std::io::Result<TempDir> {
    tempfile::tempdir_in("/dev/shm").or_else(|_| tempfile::tempdir())
}

/// Writes `NAME.in`, and `NAME.ans` if there is an answer.
pub fn case_in(folder: &Path, name: &str, input: &str, answer: Option<&str>) -> Pair {
    let write = |extension: &str, text: &str| {
        let path = folder.join(name).with_extension(extension);
        crate::files::write(&path, text).unwrap();
        path
    };
    Pair { input: write("in", input), answer: answer.map(|text| write("ans", text)) }
}

/// The folder `failures` in `folder`, under this version of `examples/judge.rs`.
pub fn failures_in(folder: &Path, generator: u64) -> Failures {
    Failures { folder: folder.join("failures"), judge_rs: format!("{generator}\n").into() }
}

/// What comes of compiling with checks. A checked build stops at a defect with `CrashSaying`.
#[derive(Clone, Copy)]
pub enum Checks<'a> {
    NoneInThisLanguage,
    All(&'a FakeProgram<'a>),
    Fewer(&'a FakeProgram<'a>),
    DoNotCompile,
    Interrupted,
}

/// The arguments of the pipeline.
pub struct Judging<'a> {
    pub problem: &'a Problem,
    pub author: &'a dyn Author,
    pub program: &'a FakeProgram<'a>,
    pub main_rs: Option<&'a FakeProgram<'a>>,
    pub checks: Checks<'a>,
    pub plan: Plan<'a>,
    /// They run before all that the plan asks for.
    pub tests: Vec<Test>,
    /// Where a failure is saved, and earlier ones are found.
    pub failures: Option<&'a Failures>,
    /// Whether the first serious failure is taken for a false start.
    pub starts_falsely: bool,
}

#[derive(Default)]
pub struct Judged {
    pub verdict: Option<Verdict>,
    pub report: String,
    pub tally: Tally,
    pub shown: Option<Finding>,
    pub sample: Sample,
    pub starts_again: bool,
    pub inputs_run: Vec<String>,
}

struct FakeCaller<'a> {
    lines: &'a RefCell<Vec<String>>,
    problem: &'a Problem,
    main_rs: Option<Trial<'a>>,
    checks: Checks<'a>,
    starts_falsely: bool,
}

impl Caller for FakeCaller<'_> {
    fn hear(&self, event: Event) {
        self.lines.borrow_mut().extend(report::event(event, self.problem));
    }

    fn main_rs(&self) -> Stoppable<Option<Trial<'_>>> {
        Ok(self.main_rs)
    }

    fn checked_build(&self) -> Stoppable<Option<CheckedBuild<'_>>> {
        match self.checks {
            Checks::NoneInThisLanguage => Ok(None),
            Checks::All(runner) => Ok(Some(CheckedBuild { runner, lacks: Vec::new() })),
            Checks::Fewer(runner) => Ok(Some(CheckedBuild { runner, lacks: vec!["some checks"] })),
            Checks::DoNotCompile => Err(anyhow::anyhow!("no such flag").into()),
            Checks::Interrupted => Err(Stop::Interrupted),
        }
    }

    fn defect_in(&self, run: &Run) -> Option<Defect> {
        let text = String::from_utf8(run.stderr.clone()).unwrap();
        (!text.is_empty()).then(|| Defect { is_exhaustion: text == "stack-overflow", text })
    }

    fn second_attempt(&self, _: &Outcome, _: &Tally) -> Stoppable<Option<Solution>> {
        Ok(self.starts_falsely.then(|| Solution::of_command("true")))
    }
}

impl<'a> Judging<'a> {
    pub fn of(tests: &[Test], author: &'a FakeAuthor, program: &'a FakeProgram<'a>) -> Self {
        Self { tests: tests.into(), ..Self::new(&author.problem, author, program) }
    }

    pub fn new(problem: &'a Problem, author: &'a dyn Author, program: &'a FakeProgram<'a>) -> Self {
        let (plan, tests) = (Plan::new("sums", TIME_LIMIT), Vec::new());
        Self {
            problem,
            author,
            program,
            main_rs: None,
            checks: Checks::NoneInThisLanguage,
            plan,
            tests,
            failures: None,
            starts_falsely: false,
        }
    }

    pub fn generated(author: &'a FakeAuthor, program: &'a FakeProgram<'a>) -> Self {
        Self::of(&[], author, program).amount(Amount::Few)
    }

    pub fn amount(mut self, amount: Amount) -> Self {
        self.plan.amount = amount;
        self
    }

    pub fn seed(mut self, seed: u64) -> Self {
        self.plan.seed = seed;
        self
    }

    pub fn run(self) -> Judged {
        self.try_run().unwrap()
    }

    pub fn error(self) -> String {
        let Err(Stop::Error(error)) = self.try_run() else { panic!("expected an error") };
        format!("{error:#}")
    }

    /// An error is a report with no verdict.
    pub fn run_or_error(self) -> Judged {
        self.try_run().unwrap_or_else(|stop| {
            let Stop::Error(error) = stop else { panic!("{stop:?}") };
            Judged { report: format!("error: {error:#}"), ..Judged::default() }
        })
    }

    fn try_run(mut self) -> Stoppable<Judged> {
        let lines = &RefCell::new(Vec::new());
        let say = |text: String| lines.borrow_mut().push(text);
        let tell = &|remark: Remark| say(remark.to_string());
        if let Some(failures) = self.failures {
            self.plan.failures = failures.list()?;
            self.plan.version ^= failures.generator();
        }
        let mut suite = Suite::gather(self.problem, self.author, self.plan, tell)?;
        suite.first_round.splice(..0, self.tests);
        let trial = self.program.trial(&suite.examiner.comparer);
        let main_rs = self.main_rs.map(|main_rs| main_rs.trial(&suite.examiner.comparer));
        let Self { problem, checks, starts_falsely, .. } = self;
        let caller = FakeCaller { lines, problem, main_rs, checks, starts_falsely };
        let judgement = engine::judge(&suite, trial, &caller)?;
        say(report::conclusion(&judgement, &suite));
        if let (Some(failures), Some(failure)) = (self.failures, &judgement.failure) {
            say(report::failure::where_it_is(&aftermath::keep(failures, &suite, failure)));
        }
        Ok(Judged {
            verdict: judgement.verdict(),
            report: lines.borrow().join("\n"),
            tally: judgement.tally,
            shown: judgement.failure.map(|failure| failure.shown),
            sample: judgement.sample,
            starts_again: judgement.second_attempt.is_some(),
            inputs_run: self.program.inputs(),
        })
    }
}

impl Judged {
    /// The report has each of these, but none that starts with `!`.
    #[track_caller]
    pub fn says(self, texts: &[&str]) -> Self {
        for text in texts {
            let is_wanted = !text.starts_with('!');
            let is_there = self.report.contains(text.trim_start_matches('!'));
            assert!(is_there == is_wanted, "expected {text:?} of:\n{}", self.report);
        }
        self
    }

    pub fn has_passed(&self) -> bool {
        self.verdict == Some(Verdict::Accepted)
    }

    /// Whether the verdict's own line names a doubt.
    pub fn is_in_doubt(&self) -> bool {
        let start = format!("{}: ", self.verdict.map_or("error", Verdict::code));
        self.report.lines().any(|line| line.starts_with(&start) && line.contains(". But "))
    }

    pub fn smallest(&self) -> &str {
        str::from_utf8(&self.shown.as_ref().unwrap().test.input.bytes).unwrap()
    }
}
