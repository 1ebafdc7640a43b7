//! Stand-ins for programs, for a problem's process, and for time.

use crate::author::{Accident, Author, Call, Request, serve};
use crate::engine::compare::Comparer;
use crate::engine::search::{Conclusion, Event, Findings, Search};
use crate::engine::shrink::{Shrunk, shrink};
use crate::engine::tally::Tally;
use crate::engine::trial::Trial;
use crate::engine::verdict::Verdict;
use crate::problem::Problem;
use crate::process::runner::{Run, Runner};
use crate::process::usage::{Ending, Limits, Usage};
use crate::report::failure::Wording;
use crate::report::{inputs, passing};
use crate::rules::sites::USUAL;
use crate::stop::{Cancel, Stop, Stoppable};
use crate::suite::Suite;
use crate::suite::generation::Amount;
use crate::suite::test::{Answer, Expected, Input, Origin, Test, Witness};
use fastrand::Rng;
use itertools::Itertools;
use std::cell::RefCell;
use std::sync::Mutex;
use std::time::{Duration, Instant};

pub const MILLISECOND: Duration = Duration::from_millis(1);
pub const SECOND: Duration = Duration::from_secs(1);
pub const FOR_EVER: Duration = Duration::from_secs(1 << 20);
pub const TIME_LIMIT: Duration = Duration::from_secs(10);

/// What a fake program does on one run.
pub enum Act {
    Print(String),
    PrintAfter(Duration, String),
    Crash,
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

    pub fn trial(&'a self, author: &'a FakeAuthor) -> Trial<'a> {
        let comparer = Comparer { checker: author.problem.checker, author, rules: &USUAL };
        let limits = Limits { measures_small_peaks: true, ..Limits::of(TIME_LIMIT) };
        Trial { runner: self, comparer, limits, deadline: None }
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
        let (mut ending, mut time, output) = match (self.behaviour)(input, earlier) {
            Act::Print(output) => (Ending::Finished, MILLISECOND, output),
            Act::PrintAfter(time, output) => (Ending::Finished, time, output),
            Act::Crash => (Ending::Crashed("exit status: 3".into()), MILLISECOND, String::new()),
            Act::Stop(stop) => return Err(stop),
        };
        if time > limits.time {
            (ending, time) = (Ending::TimedOut(limits.time), limits.time);
        }
        *self.elapsed.lock().unwrap() += time;
        if time > MILLISECOND && cancel() {
            return Err(Stop::Cancelled);
        }
        let usage = Usage { ending, time, peak_mib: Some(input.len() as f64) };
        Ok(Run { usage, output: output.into(), ignored_stdout: None, stderr: Vec::new() })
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
}

impl Author for FakeAuthor {
    fn call(
        &self,
        request: Request,
        texts: &[&str],
        limit: Duration,
        _: Cancel,
    ) -> Stoppable<Call> {
        let time = (self.cost)(request, texts.first().unwrap_or(&""));
        *self.elapsed.lock().unwrap() += time.min(limit);
        if time > limit {
            return Ok(Call {
                result: Err(Accident::TimedOut(limit)),
                time: limit,
                is_first: true,
            });
        }
        let texts = texts.iter().map(ToString::to_string).collect_vec();
        Ok(Call { result: serve::respond(&self.problem, request, &texts), time, is_first: true })
    }

    fn workers(&self) -> usize {
        1
    }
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
    Test {
        input: Input::new(
            input.as_bytes(),
            Origin::File(format!("{}.in", input.trim().replace(['\n', ' '], "-")).into()),
        ),
        expected: Expected::Answer(Answer::new(answer.as_bytes(), Witness::File)),
    }
}

/// `just judge`, as far as it needs no files.
pub struct Judging<'a> {
    pub author: &'a FakeAuthor,
    pub program: &'a FakeProgram<'a>,
    pub main_rs: Option<&'a FakeProgram<'a>>,
    /// These rounds come before any generated one.
    pub rounds: Vec<Vec<Test>>,
    pub amount: Option<Amount>,
    pub seed: u64,
    pub runs_all: bool,
}

pub struct Judged {
    pub verdict: Option<Verdict>,
    pub report: String,
    pub tally: Tally,
    pub shrunk: Option<Shrunk>,
}

impl<'a> Judging<'a> {
    pub fn generated(author: &'a FakeAuthor, program: &'a FakeProgram<'a>) -> Self {
        Self {
            author,
            program,
            main_rs: None,
            rounds: Vec::new(),
            amount: Some(Amount::Few),
            seed: 1,
            runs_all: false,
        }
    }

    pub fn of(tests: &[Test], author: &'a FakeAuthor, program: &'a FakeProgram<'a>) -> Self {
        Self { rounds: vec![tests.into()], amount: None, ..Self::generated(author, program) }
    }

    pub fn run(self) -> Judged {
        self.try_run().unwrap()
    }

    pub fn error(self) -> String {
        let Err(Stop::Error(error)) = self.try_run() else { panic!("expected an error") };
        format!("{error:#}")
    }

    fn try_run(self) -> Stoppable<Judged> {
        let (problem, lines) = (&self.author.problem, RefCell::new(Vec::new()));
        let wording = Wording {
            opinions: problem.opinions(None),
            has_checker: problem.checker.is_some(),
            ..Wording::default()
        };
        let tell = |note| lines.borrow_mut().push(inputs::note(&note));
        let mut suite = Suite::new(problem, self.author, TIME_LIMIT, &tell);
        if let Some(amount) = self.amount {
            suite.add_generated(self.seed, amount)?;
        }
        let (trial, main_rs) =
            (self.program.trial(self.author), self.main_rs.map(|it| it.trial(self.author)));
        let tell = &|event: Event| lines.borrow_mut().extend(wording.event(&event));
        let search =
            Search { trial, main_rs, runs_all: self.runs_all, cannot_start: &|_, _| false, tell };
        let Findings { conclusion, tally } =
            search.run(self.rounds.into_iter().map(Ok).chain(suite.rounds()))?;
        let (verdict, text, shrunk) = match conclusion {
            Conclusion::Accepted(_) => {
                (Some(Verdict::Accepted), passing::accepted(&tally, None), None)
            }
            Conclusion::Failed(failure) => {
                let shrunk = shrink(trial, main_rs, &suite.smaller(), &failure, tally.slowest)?;
                (
                    Some(shrunk.best.outcome.verdict()),
                    wording.describe(&failure, &shrunk, tally.runs),
                    Some(shrunk),
                )
            }
            _ => (None, passing::interrupted(&tally), None),
        };
        lines.borrow_mut().push(text);
        Ok(Judged { verdict, report: lines.borrow().join("\n"), tally, shrunk })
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

    pub fn smallest(&self) -> &str {
        str::from_utf8(&self.shrunk.as_ref().unwrap().best.outcome.test.input.bytes).unwrap()
    }
}
