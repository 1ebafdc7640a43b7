//! The five promises of a verdict, for every kind of reference, comparison, program and start.
//!
//! The problem is to double a number. Its saved case is 3, and its one large input is 500.

use super::fakes::*;
use crate::Rng;
use crate::answers::Verdict;
use crate::author::{Accident, Author, Call, Request, serve};
use crate::inputs::Amount;
use crate::parallel::{cores, in_order};
use crate::problem::Problem;
use crate::problem::case::Case;
use crate::problem::generator::LARGEST_SIZE;
use crate::stop::{Panic, Stoppable};
use itertools::{Itertools, iproduct};
use std::fmt::{self, Display};
use std::fs;
use std::path::Path;
use std::str::SplitWhitespace;
use std::sync::LazyLock;
use std::time::Duration;

const LARGE: u64 = 500;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Reference {
    Absent,
    Right,
    Slow,
    WrongOnSaved,
    WrongElsewhere,
    Unsteady,
    Panics,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Comparison {
    Exact,
    Tolerance,
    IgnoresAnswer,
    NeedsAnswer,
    OtherForm,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Program {
    Right,
    /// `main.rs` is then wrong on the large input too. Otherwise it is right.
    CopyOfWrongMainRs,
    WrongOnSmall,
    WrongOnLarge,
    CrashesOnLarge,
    HangsOnLarge,
    UntidyOnLarge,
    /// It is wrong there, and its checked build stops there.
    OverflowsOnLarge,
    /// It is right, but its checked build stops on the saved case and on the large input.
    OverflowsHarmlessly,
}

/// How the checked build fares.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Build {
    Whole,
    Blind,
    Hangs,
    DoesNotCompile,
    Interrupted,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Start {
    Default,
    Cases,
    Runs,
    JustTest,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Setup {
    Plain,
    /// The problem is a `Case`.
    Aimed,
    /// A second saved case has a wrong answer.
    WrongFile,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct World {
    setup: Setup,
    reference: Reference,
    comparison: Comparison,
    program: Program,
    build: Build,
    start: Start,
}

/// What a run did, and then two more runs on nothing but what it saved.
struct History {
    world: World,
    first: Judged,
    saved_answers: Vec<(u64, String)>,
    again: Vec<Judged>,
}

fn input(_: &mut Rng, size: usize) -> String {
    match size {
        1..=3 => format!("{size}\n"),
        LARGEST_SIZE => format!("{LARGE}\n"),
        // It is long, so that shrinking soon stops drawing it.
        _ => format!("4{}\n", " ".repeat(99)),
    }
}

#[derive(Clone)]
struct Number(u64);

impl Display for Number {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        writeln!(formatter, "{}", self.0)
    }
}

impl Case for Number {
    const MOST_PER_INPUT: Option<usize> = None;

    fn parse(words: &mut SplitWhitespace) -> Option<Self> {
        words.next()?.parse().ok().map(Self)
    }

    fn within_limits(&self) -> bool {
        true
    }

    fn answer(_: &str) -> String {
        unreachable!("`Functions` answers")
    }

    fn generate(_: &mut Rng) -> Vec<Vec<Self>> {
        [1, 2, 4, LARGE].map(|it| vec![Self(it)]).into()
    }

    fn smaller(&self) -> Vec<Self> {
        (1..self.0.min(4)).map(Self).collect()
    }
}

fn number(text: &str) -> Result<u64, String> {
    text.trim().parse().map_err(|_| format!("{text:?} is no number"))
}

fn equal(expected: u64, output: &str) -> Result<(), String> {
    if number(output)? == expected { Ok(()) } else { Err("that is not the double".into()) }
}

impl World {
    fn problem(self) -> Problem {
        let problem = match self.reference {
            _ if self.setup == Setup::Aimed => Problem::of_cases::<Number>(),
            Reference::Absent => Problem::new().inputs(input),
            _ => Problem::new().stress(input, |_| unreachable!("`Functions` answers")),
        };
        match self.comparison {
            Comparison::Exact => problem,
            Comparison::Tolerance => problem.tolerance(1e-6),
            Comparison::IgnoresAnswer => problem.checker(|it, _, out| equal(2 * number(it)?, out)),
            Comparison::NeedsAnswer => problem.checker(|_, it, out| equal(number(it)?, out)),
            Comparison::OtherForm => problem
                .checker(|_, it, out| equal(number(it.strip_prefix('=').ok_or("no =")?)?, out)),
        }
    }

    fn answer(self, value: u64) -> String {
        format!("{}{value}\n", if self.comparison == Comparison::OtherForm { "=" } else { "" })
    }

    /// The reference or an answer file is wrong, and nothing can show it.
    fn is_undetectable(self) -> bool {
        let is_wrong = match self.setup {
            Setup::WrongFile => self.reference == Reference::Absent,
            _ => self.reference == Reference::WrongElsewhere,
        };
        is_wrong && self.comparison != Comparison::IgnoresAnswer
    }

    /// Only an exact comparison minds a space.
    fn is_right(self) -> bool {
        matches!(self.program, Program::Right | Program::OverflowsHarmlessly)
            || (self.program == Program::UntidyOnLarge && self.comparison != Comparison::Exact)
    }

    fn judge(self, folder: &Path, prepare: impl Fn(&mut Judging)) -> Judged {
        let functions = Functions { world: self, problem: self.problem() };
        let program = fake(self.program);
        let is_copy = self.program == Program::CopyOfWrongMainRs;
        let main_rs = fake(if is_copy { self.program } else { Program::Right });
        let failures = failures_in(folder, 1);
        let (checked, hanging) = (checked(self.program), FakeProgram::new(|_| hang()));
        let blind = fake(self.program);
        let mut judging = Judging::new(&functions.problem, &functions, &program);
        judging.checks = match self.build {
            Build::Whole => Checks::All(&checked),
            Build::Blind => Checks::Fewer(&blind),
            Build::Hangs => Checks::All(&hanging),
            Build::DoesNotCompile => Checks::DoNotCompile,
            Build::Interrupted => Checks::Interrupted,
        };
        judging.failures = Some(&failures);
        if self.start != Start::JustTest && self.reference != Reference::Absent {
            judging.main_rs = Some(&main_rs);
        }
        judging.plan.own = vec![case_in(folder, "sample", "3\n", Some(&self.answer(6)))];
        if self.setup == Setup::WrongFile {
            judging.plan.own.push(case_in(folder, "wrong", "5\n", Some(&self.answer(11))));
        }
        prepare(&mut judging);
        judging.run_or_error()
    }

    fn history(self) -> History {
        let scratch = tempdir().unwrap();
        let folder = scratch.path();
        let first = self.judge(folder, |Judging { plan, .. }| match self.start {
            Start::Default | Start::JustTest => plan.amount = Amount::Few,
            Start::Runs => plan.amount = Amount::Asked(6),
            Start::Cases => {
                let lone = |it: u64| case_in(folder, &it.to_string(), &format!("{it}\n"), None);
                plan.given = Some([plan.own.clone(), [1, 2, LARGE].map(lone).into()].concat());
            }
        });
        if first.shown.is_none() {
            return History { world: self, first, saved_answers: Vec::new(), again: Vec::new() };
        }
        let saved = failures_in(folder, 1).list().unwrap().into_iter().filter_map(|failure| {
            let input = fs::read_to_string(failure.copy.input).unwrap();
            Some((number(&input).unwrap(), fs::read_to_string(failure.copy.answer?).unwrap()))
        });
        let saved_answers = saved.collect();
        let again = [None, Some(Vec::new())]
            .map(|given| self.judge(folder, |judging| judging.plan.given = given.clone()));
        History { world: self, first, saved_answers, again: again.into() }
    }
}

fn fake(program: Program) -> FakeProgram<'static> {
    FakeProgram::new(move |input| act(program, number(input).unwrap()))
}

fn checked(program: Program) -> FakeProgram<'static> {
    FakeProgram::new(move |input| match (program, number(input).unwrap()) {
        (Program::OverflowsOnLarge, LARGE) | (Program::OverflowsHarmlessly, 3 | LARGE) => {
            Act::CrashSaying("overflow")
        }
        (_, value) => act(program, value),
    })
}

fn act(program: Program, value: u64) -> Act {
    match (program, value) {
        (Program::WrongOnSmall, 1) => print(0),
        (Program::WrongOnLarge | Program::CopyOfWrongMainRs | Program::OverflowsOnLarge, LARGE) => {
            print(0)
        }
        (Program::CrashesOnLarge, LARGE) => Act::Crash,
        (Program::HangsOnLarge, LARGE) => hang(),
        (Program::UntidyOnLarge, LARGE) => print("1000 "),
        _ => print(2 * value),
    }
}

struct Functions {
    world: World,
    problem: Problem,
}

impl Author for Functions {
    fn call(&self, request: Request, texts: &[&str], limit: Duration) -> Stoppable<Call> {
        let result = if let Request::Answer | Request::AnswerAfresh = request {
            let value = number(texts[0]).unwrap();
            let is_wrong = match self.world.reference {
                Reference::WrongOnSaved => value == 2 || value == 3,
                Reference::WrongElsewhere => value == 2,
                Reference::Unsteady => value == 2 && matches!(request, Request::Answer),
                _ => false,
            };
            let texts = vec![self.world.answer(2 * value + u64::from(is_wrong))];
            match (self.world.reference, value) {
                (Reference::Slow, LARGE) => Err(Accident::TimedOut(limit)),
                (Reference::Panics, 2) => Err(Accident::Panicked(Panic::default())),
                _ => Ok(texts),
            }
        } else {
            serve::respond(&self.problem, request, texts, &|| {})
        };
        Ok(call_taking(MILLISECOND, request, result))
    }
}

static HISTORIES: LazyLock<Vec<History>> = LazyLock::new(|| {
    use {Comparison::*, Program::*, Reference::*};
    let worlds = iproduct!(
        [Setup::Plain, Setup::Aimed, Setup::WrongFile],
        [Absent, Reference::Right, Slow, WrongOnSaved, WrongElsewhere, Unsteady, Panics],
        [Exact, Tolerance, IgnoresAnswer, NeedsAnswer, OtherForm],
        [
            Program::Right,
            CopyOfWrongMainRs,
            WrongOnSmall,
            WrongOnLarge,
            CrashesOnLarge,
            HangsOnLarge,
            UntidyOnLarge,
            OverflowsOnLarge,
            OverflowsHarmlessly
        ],
        [Build::Whole, Build::Blind, Build::Hangs, Build::DoesNotCompile, Build::Interrupted],
        [Start::Default, Start::Cases, Start::Runs, Start::JustTest]
    );
    let worlds = worlds.map(|(setup, reference, comparison, program, build, start)| World {
        setup,
        reference,
        comparison,
        program,
        build,
        start,
    });
    // How the checked build fares matters only where an overflow goes unchecked.
    let worlds = worlds.filter(|world| {
        world.build == Build::Whole
            || (world.program == OverflowsOnLarge && matches!(world.reference, Absent | Slow))
    });
    let worlds = worlds.filter(|world| {
        !matches!(world.program, OverflowsOnLarge | OverflowsHarmlessly)
            || (world.setup == Setup::Plain && matches!(world.start, Start::Default | Start::Cases))
    });
    let worlds = worlds.filter(|world| match world.setup {
        Setup::Plain => true,
        Setup::Aimed => world.comparison == Exact && world.reference != Absent,
        Setup::WrongFile => matches!(world.comparison, Exact | IgnoresAnswer),
    });
    let mut histories = Vec::new();
    let keep = |history| {
        histories.push(history);
        Ok(None)
    };
    in_order(&worlds.collect_vec(), cores(), |world, _| Ok(world.history()), keep).unwrap();
    histories
});

/// `law` gives `None` where it does not apply, and that must not be everywhere.
#[track_caller]
fn always(law: impl Fn(&History) -> Option<bool>) {
    assert!(HISTORIES.iter().any(|history| law(history).is_some()), "the law never applies");
    if let Some(History { world, first, again, .. }) =
        HISTORIES.iter().find(|it| law(it) == Some(false))
    {
        let reports = [first].into_iter().chain(again).map(|judged| &judged.report);
        panic!("{world:?}\n{}", reports.format("\n---- and then ----\n"));
    }
}

/// A `Case` always has a reference, so it is compared with a plain problem.
fn first_run_with(reference: Reference, world: World) -> &'static Judged {
    let setup = if world.setup == Setup::Aimed { Setup::Plain } else { world.setup };
    &HISTORIES.iter().find(|it| it.world == World { setup, reference, ..world }).unwrap().first
}

#[test]
fn a_right_program_is_not_blamed() {
    always(|History { world, first, again, .. }| {
        let excuse = match (world.setup, world.reference) {
            (Setup::WrongFile, Reference::Absent) => "wrong.in",
            (_, Reference::WrongOnSaved) => {
                "But the reference is in doubt, as it disagrees with an answer"
            }
            (_, Reference::Unsteady) => "But the reference is in doubt, as it gave two answers",
            // A `Case` is written with more care, and its reports do without this line.
            (Setup::Aimed, Reference::WrongElsewhere) => return None,
            _ if world.is_undetectable() => "comes from the reference, so a mistake there",
            _ => "AC: ",
        };
        let is_fair = |it: &Judged| {
            let doubts_file = world.setup == Setup::WrongFile && it.is_in_doubt();
            // Until an output has passed it, such a checker cannot be told from a broken one.
            let doubts_checker = world.comparison == Comparison::OtherForm
                && it.report.contains("But the checker is in doubt");
            it.has_passed() || doubts_checker || doubts_file || it.report.contains(excuse)
        };
        world.is_right().then(|| is_fair(first) && again.iter().all(is_fair))
    });
    always(|History { world, first, .. }| {
        (world.program == Program::CopyOfWrongMainRs).then(|| !first.report.contains("DIFF"))
    });
}

#[test]
fn what_is_saved_as_an_answer_is_trusted() {
    always(|History { world, saved_answers, .. }| {
        let is_trusted = |(value, answer): &(u64, String)| match value {
            3 => *answer == world.answer(6),
            5 => *answer == world.answer(11),
            _ => *answer == world.answer(2 * value) && world.reference != Reference::WrongOnSaved,
        };
        let applies = !saved_answers.is_empty() && !world.is_undetectable();
        applies.then(|| saved_answers.iter().all(is_trusted))
    });
}

#[test]
fn a_failure_stays_found() {
    always(|History { world, first, again, .. }| {
        // A checker that needs an answer may reject the wrong output before that need is known.
        let is_alike = |judged: &Judged| {
            judged.verdict == first.verdict
                || (world.program == Program::OverflowsOnLarge && judged.is_in_doubt())
        };
        first.shown.is_some().then(|| again.iter().all(is_alike))
    });
}

#[test]
fn telling_the_tool_more_never_weakens_it() {
    always(|History { world, first, .. }| {
        let without = first_run_with(Reference::Absent, *world);
        let is_misled = world.is_undetectable()
            || World { reference: Reference::Absent, ..*world }.is_undetectable();
        // An answer turns the checked build's `RE` into a `WA`.
        let is_as_bad = first.verdict == without.verdict
            || (world.program == Program::OverflowsOnLarge && first.shown.is_some());
        (!without.has_passed() && !is_misled).then_some(is_as_bad)
    });
    always(|History { world, first, .. }| {
        let told_all = first_run_with(Reference::Right, World { build: Build::Whole, ..*world });
        let was_untidy = told_all.verdict == Some(Verdict::Presentation);
        was_untidy.then(|| first.verdict != Some(Verdict::Disagreement))
    });
    // These need no answer, so they are found wherever their input is run.
    always(|History { world, first, .. }| {
        let verdict = match world.program {
            _ if world.is_right() || world.is_undetectable() => return None,
            Program::CrashesOnLarge => Verdict::RuntimeError,
            Program::HangsOnLarge => Verdict::TimeLimit,
            _ if world.comparison == Comparison::IgnoresAnswer => Verdict::WrongAnswer,
            _ => return None,
        };
        let was_left_out = first.report.contains("Left out") && first.report.contains("500.in");
        Some(first.verdict == Some(verdict) || was_left_out)
    });
}

#[test]
fn an_ac_says_what_it_left_out() {
    always(|History { world, first, .. }| {
        let admission = match (world.reference, world.program) {
            (Reference::Absent, _) => "no reference",
            (Reference::Slow, _) => "the reference was too slow for them",
            _ => "nothing can excuse it",
        };
        (first.has_passed() && !world.is_right()).then(|| first.report.contains(admission))
    });
    always(|History { world, first, .. }| {
        let admission = match world.build {
            Build::Whole | Build::Interrupted => "nothing can excuse it",
            Build::Blind => "The checked build lacks",
            Build::Hangs => "The checked build finished only 0",
            Build::DoesNotCompile => "The checked build could not be run",
        };
        let has_overflowed = world.program == Program::OverflowsOnLarge
            && first.inputs_run.contains(&format!("{LARGE}\n"));
        (has_overflowed && first.has_passed()).then(|| first.report.contains(admission))
    });
    always(|History { world, first, .. }| {
        (world.program == Program::OverflowsHarmlessly && first.has_passed())
            .then(|| first.report.contains("perhaps by luck"))
    });
    always(|History { world, first, .. }| {
        first.report.contains("too slow").then_some(world.reference == Reference::Slow)
    });
}
