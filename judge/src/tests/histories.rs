//! The promises of a verdict, over seeded histories of what users do between runs.
//!
//! The problem is to double a number. The generator makes 1, 2 and 500, the official case is 7,
//! and the sample starts as 3. An input begins with the number of its format.

use super::fakes::*;
use crate::author::{Accident, Author, Call, Reply, Request};
use crate::problem::Problem;
use crate::stop::Stoppable;
use crate::suite::{Amount, Pair, Witness};
use fastrand::Rng;
use std::collections::HashMap;
use std::fs;
use std::path::Path;
use std::time::Duration;
use tempfile::{TempDir, tempdir};

const HISTORIES: u64 = 120;
const STEPS: usize = 14;
const OFFICIAL: u64 = 7;
const LARGE: u64 = 500;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Reference {
    Absent,
    Right,
    Slow,
    /// On 2 and on the official case, as the wrong programs are.
    Broken,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Program {
    Right,
    WrongOn(u64),
    CrashesOn(u64),
}

#[derive(Clone, Copy, Debug)]
enum Step {
    Judge,
    JudgeCases,
    SetReference(Reference),
    MendGenerator,
    ChangeFormat,
    CorrectAnswer,
    ReplaceSample,
    SetProgram(Program),
}

#[derive(Debug, PartialEq)]
enum Law {
    ARightProgramIsNotBlamed,
    AFailureStaysFound,
    TheUsersAnswersAreKept,
}

/// A fault put in on purpose, to show that a law can fail.
#[derive(Clone, Copy, PartialEq)]
enum Sabotage {
    OverlookEdits,
    ForgetFailures,
    OverwriteAnswers,
}

/// What `examples/judge.rs` holds.
#[derive(Clone, Copy)]
struct Functions {
    version: u64,
    format: u64,
    reference: Reference,
    /// Then the generator also makes an input with no number.
    is_generator_broken: bool,
}

/// What showed that the program is wrong.
#[derive(Clone, Copy, PartialEq)]
enum Evidence {
    /// It holds only while the reference answers that number rightly.
    ReferenceOn(u64),
    /// A crash, or the official answer.
    Lasting,
}

struct User {
    folder: TempDir,
    functions: Functions,
    program: Program,
    sample: u64,
    is_official_mistyped: bool,
    evidence: Vec<Evidence>,
    /// For each input that was saved from a file, the answers which that file has had.
    users_answers: HashMap<String, Vec<String>>,
    sabotage: Option<Sabotage>,
}

/// The number in an input, if that is valid in this format.
fn number_in(input: &str, format: u64) -> Option<u64> {
    match numbers(input)[..] {
        [its_format, number] if its_format == format => Some(number),
        _ => None,
    }
}

impl Functions {
    fn answer(&self, number: u64) -> Option<u64> {
        match (self.reference, number) {
            (Reference::Absent, _) | (Reference::Slow, 2 | OFFICIAL | LARGE) => None,
            (Reference::Broken, 2 | OFFICIAL) => Some(0),
            _ => Some(2 * number),
        }
    }

    fn is_right_on(&self, number: u64) -> bool {
        self.answer(number) == Some(2 * number)
    }
}

impl Author for Functions {
    fn call(&self, request: Request, texts: &[&str], limit: Duration) -> Stoppable<Call> {
        let format = self.format;
        let text = match request {
            Request::Draw(draw) => {
                let text = match draw.size {
                    3 if self.is_generator_broken => format!("{format}\n"),
                    size @ (1 | 2) => format!("{format} {size}\n"),
                    _ => format!("{format} {LARGE}\n"),
                };
                Ok(draw.below.is_none_or(|bound| text.len() < bound.bytes).then_some(text))
            }
            _ => match number_in(texts[0], format).map(|number| self.answer(number)) {
                Some(Some(answer)) => Ok(Some(format!("{answer}\n"))),
                Some(None) => Err(Accident::TimedOut(limit)),
                None => Err(Accident::Panicked("panicked".into())),
            },
        };
        let result = text.map(|it| Reply { head: vec![Vec::new()], texts: Vec::from_iter(it) });
        Ok(Call { result, time: MILLISECOND, is_first: true })
    }
}

impl User {
    fn sample(&self) -> Pair {
        let input = format!("{} {}\n", self.functions.format, self.sample);
        case_in(self.folder.path(), "sample", &input, Some(&format!("{}\n", 2 * self.sample)))
    }

    fn official_answer(&self) -> String {
        format!("{}\n", 2 * OFFICIAL + u64::from(self.is_official_mistyped))
    }

    fn official(&self) -> Pair {
        let input = format!("{} {OFFICIAL}\n", self.functions.format);
        case_in(self.folder.path(), "official", &input, Some(&self.official_answer()))
    }

    /// The failures are those in `folder`.
    fn judge(
        &self,
        folder: &Path,
        program: Program,
        amount: Amount,
        given: Option<Pair>,
    ) -> Judged {
        let Functions { version, format, reference, .. } = self.functions;
        let mut problem = Problem::new().inputs(|_, _| unreachable!("`Functions` draws"));
        if reference != Reference::Absent {
            problem.reference = Some(|_| unreachable!("`Functions` answers"));
        }
        let program = FakeProgram::new(|input| match number_in(input, format) {
            Some(number) if program == Program::WrongOn(number) => print(0),
            Some(number) if program != Program::CrashesOn(number) => print(2 * number),
            _ => Act::Crash,
        });
        let overlooks_edits = self.sabotage == Some(Sabotage::OverlookEdits);
        let failures = failures_in(folder, if overlooks_edits { 0 } else { version });
        let mut judging = Judging::new(&problem, &self.functions, &program).amount(amount);
        judging.failures = Some(&failures);
        judging.plan.own = vec![self.sample()];
        judging.plan.replays = given.is_none();
        judging.plan.given = given.map(|pair| vec![pair]);
        judging.run_or_error()
    }

    /// Judges on a copy of the failures, so that looking does not change the history.
    fn probe(&self, program: Program, amount: Amount) -> Judged {
        let copy = tempdir().unwrap();
        for file in self.folder.path().join("failures").read_dir().into_iter().flatten() {
            let file = file.unwrap();
            let target = copy.path().join("failures").join(file.file_name());
            crate::files::write(&target, fs::read(file.path()).unwrap()).unwrap();
        }
        self.judge(copy.path(), program, amount, None)
    }

    fn take(&mut self, step: Step) {
        match step {
            Step::Judge => {
                self.learn(self.judge(self.folder.path(), self.program, Amount::Few, None))
            }
            Step::JudgeCases => {
                let given = Some(self.official());
                self.learn(self.judge(self.folder.path(), self.program, Amount::Asked(0), given));
            }
            Step::SetReference(reference) => self.functions.reference = reference,
            Step::MendGenerator => self.functions.is_generator_broken = false,
            Step::ChangeFormat => self.functions.format += 1,
            Step::CorrectAnswer => self.is_official_mistyped = false,
            Step::ReplaceSample => self.sample = 7 - self.sample,
            Step::SetProgram(program) => self.program = program,
        }
        if let Step::SetReference(_) | Step::MendGenerator | Step::ChangeFormat = step {
            self.functions.version += 1;
        }
        // A new format takes a new program.
        if let Step::SetProgram(_) | Step::ChangeFormat = step {
            self.evidence.clear();
        }
        self.sample();
        let input = fs::read_to_string(self.official().input).unwrap();
        let answer = self.official_answer();
        self.users_answers.entry(input).and_modify(|answers| answers.push(answer));
        self.sabotage();
    }

    fn learn(&mut self, judged: Judged) {
        let Some(shown) = &judged.shown else { return };
        let input = judged.smallest();
        let is_by_file = shown.test.is_answered_by(Witness::File);
        if is_by_file {
            let answer = String::from_utf8(shown.test.answer.as_ref().unwrap().text.to_vec());
            self.users_answers.entry(input.into()).or_default().push(answer.unwrap());
        }
        match (self.program, number_in(input, self.functions.format)) {
            (Program::CrashesOn(at), Some(number)) if at == number => {
                self.evidence.push(Evidence::Lasting)
            }
            (Program::WrongOn(at), Some(number)) if at == number => {
                self.evidence.push(if is_by_file {
                    Evidence::Lasting
                } else {
                    Evidence::ReferenceOn(at)
                });
            }
            _ => {}
        }
    }

    fn sabotage(&self) {
        for file in self.folder.path().join("failures").read_dir().into_iter().flatten() {
            let path = file.unwrap().path();
            match self.sabotage {
                Some(Sabotage::ForgetFailures) => fs::remove_file(path).unwrap(),
                Some(Sabotage::OverwriteAnswers) if path.extension().unwrap() == "ans" => {
                    fs::write(path, "0\n").unwrap();
                }
                _ => {}
            }
        }
    }

    /// Whether something that is wrong today has convicted, with nothing there to contradict it.
    fn is_misled(&self, judged: &Judged) -> bool {
        let Some(shown) = &judged.shown else { return false };
        match number_in(judged.smallest(), self.functions.format) {
            None => {
                self.functions.is_generator_broken
                    && numbers(judged.smallest()) == [self.functions.format]
            }
            Some(OFFICIAL) => {
                self.is_official_mistyped && self.functions.answer(OFFICIAL).is_none()
            }
            Some(number) => {
                let has_official = self
                    .users_answers
                    .contains_key(&format!("{} {OFFICIAL}\n", self.functions.format));
                shown.has_finished() && self.functions.answer(number) == Some(0) && !has_official
            }
        }
    }

    fn broken_law(&self) -> Option<(Law, String)> {
        for file in self.folder.path().join("failures").read_dir().into_iter().flatten() {
            let path = file.unwrap().path();
            let text = fs::read_to_string(&path).unwrap();
            let answer = fs::read_to_string(path.with_extension("ans")).unwrap_or_default();
            if self.users_answers.get(&text).is_some_and(|answers| !answers.contains(&answer)) {
                return Some((Law::TheUsersAnswersAreKept, format!("{text:?} has {answer:?}")));
            }
        }
        let right = self.probe(Program::Right, Amount::Few);
        let blames_reference = right.report.starts_with("error: the reference is at fault");
        if !(right.has_passed()
            || right.is_in_doubt()
            || blames_reference
            || self.is_misled(&right))
        {
            return Some((Law::ARightProgramIsNotBlamed, right.report));
        }
        let is_proven_wrong = self.evidence.iter().any(|evidence| match *evidence {
            Evidence::ReferenceOn(number) => self.functions.is_right_on(number),
            Evidence::Lasting => true,
        });
        if is_proven_wrong {
            let again = self.probe(self.program, Amount::Asked(0));
            return again.shown.is_none().then_some((Law::AFailureStaysFound, again.report));
        }
        None
    }
}

/// The first law that one history breaks, and how.
fn play(seed: u64, sabotage: Option<Sabotage>) -> Option<(Law, String)> {
    use {Program::*, Reference::*};
    let references = [Absent, Reference::Right, Slow, Broken];
    let programs =
        [Program::Right, WrongOn(2), WrongOn(OFFICIAL), CrashesOn(OFFICIAL), CrashesOn(LARGE)];
    let rng = &mut Rng::with_seed(seed);
    let reference = rng.choice(references).unwrap();
    let mut user = User {
        folder: tempdir().unwrap(),
        functions: Functions { version: 0, format: 1, reference, is_generator_broken: rng.bool() },
        program: rng.choice(programs).unwrap(),
        sample: 3,
        is_official_mistyped: rng.bool(),
        evidence: Vec::new(),
        users_answers: HashMap::new(),
        sabotage,
    };
    let mut steps = Vec::new();
    for _ in 0..STEPS {
        let step = match rng.u8(..14) {
            0..3 => Step::Judge,
            3..6 => Step::JudgeCases,
            6..9 => Step::SetReference(rng.choice(references).unwrap()),
            9 => Step::MendGenerator,
            10 => Step::ChangeFormat,
            11 => Step::CorrectAnswer,
            12 => Step::ReplaceSample,
            _ => Step::SetProgram(rng.choice(programs).unwrap()),
        };
        steps.push(step);
        user.take(step);
        if let Some((law, how)) = user.broken_law() {
            return Some((law, format!("seed {seed}, after {steps:?}:\n{how}")));
        }
    }
    None
}

#[test]
fn the_promises_hold_whatever_is_edited_between_runs() {
    if let Some((law, how)) = (0..HISTORIES).find_map(|seed| play(seed, None)) {
        panic!("{law:?} is broken: {how}");
    }
}

#[test]
fn each_law_can_fail() {
    for (sabotage, law) in [
        (Sabotage::OverlookEdits, Law::ARightProgramIsNotBlamed),
        (Sabotage::ForgetFailures, Law::AFailureStaysFound),
        (Sabotage::OverwriteAnswers, Law::TheUsersAnswersAreKept),
    ] {
        let mut broken = (0..HISTORIES).filter_map(|seed| play(seed, Some(sabotage)));
        assert!(broken.any(|(it, _)| it == law), "{law:?}");
    }
}
