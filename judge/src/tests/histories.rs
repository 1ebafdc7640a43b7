//! The promises of a verdict, over seeded histories of what users do between runs.
//!
//! The problem is to double a number. The generator makes 1, 2 and 500, the official case starts as
//! 7, and the sample as 3. An input begins with the number of its format.

use super::fakes::*;
use crate::Rng;
use crate::answers::Witness;
use crate::author::{Accident, Author, Call, Request};
use crate::inputs::{Amount, Pair};
use crate::problem::Problem;
use crate::stop::{Panic, Stoppable};
use crate::text::quoted;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;
use tempfile::TempDir;

const HISTORIES: u64 = 40;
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
    /// It is wrong on the large input, and its checked build stops there.
    Overflows,
}

#[derive(Clone, Copy, Debug)]
enum Step {
    Judge,
    JudgeCases,
    JudgeCasesFromAnotherFolder,
    SetReference(Reference),
    MendGenerator,
    ChangeFormat,
    CorrectAnswer,
    /// With what the wrong programs print.
    OverwriteAnswer,
    /// The official files get another case, or the first one back.
    ReuseCase,
    RenameCase,
    DeleteCase,
    ChangeLineEndings,
    ReplaceSample,
    SetProgram(Program),
}

/// Each has a sabotage, which breaks it on purpose to show that it can fail.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Law {
    ARightProgramIsNotBlamed,
    AFailureStaysFound,
    SavedFilesNeverChange,
    AFailureThatWasMetIsMentioned,
    AnOverflowIsFound,
    TheCommandDropsTheInput,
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
    OfficialAnswer,
    /// Of either build.
    Crash,
}

/// The case that the user keeps outside `testdata`.
struct Official {
    name: String,
    number: u64,
    answer: u64,
    newline: &'static str,
    is_there: bool,
}

struct User {
    folder: TempDir,
    functions: Functions,
    program: Program,
    sample: u64,
    official: Official,
    evidence: Vec<Evidence>,
    /// Each input and answer that has ever been in `failures`.
    ever_saved: BTreeMap<PathBuf, String>,
    sabotaged: Option<Law>,
}

/// The number in an input, if that is valid in this format.
fn number_in(input: &str, format: u64) -> Option<u64> {
    match numbers(input)[..] {
        [its_format, number] if its_format == format => Some(number),
        _ => None,
    }
}

/// The text of each file in the folder's `failures`.
fn saved_in(folder: &Path) -> BTreeMap<PathBuf, String> {
    let files = folder.join("failures").read_dir().into_iter().flatten();
    let paths = files.map(|file| file.unwrap().path());
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

impl Program {
    /// `None` if it crashes.
    fn output(self, input: &str, format: u64) -> Option<u64> {
        match number_in(input, format)? {
            number if self == Self::CrashesOn(number) => None,
            number if self == Self::WrongOn(number) => Some(0),
            LARGE if self == Self::Overflows => Some(0),
            number => Some(2 * number),
        }
    }

    fn checked_run(self, input: &str, format: u64) -> Act {
        if self == Self::Overflows && number_in(input, format) == Some(LARGE) {
            return Act::CrashSaying("overflow");
        }
        self.output(input, format).map_or(Act::Crash, print)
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
}

impl Author for Functions {
    fn call(&self, request: Request, texts: &[&str], limit: Duration) -> Stoppable<Call> {
        let format = self.format;
        let text = match request {
            Request::Draw(draw) | Request::Record(draw) => Ok(match draw.size {
                3 if self.is_generator_broken => format!("{format}\n"),
                size @ (1 | 2) => format!("{format} {size}\n"),
                _ => format!("{format} {LARGE}\n"),
            }),
            _ => match number_in(texts[0], format).map(|number| self.answer(number)) {
                Some(Some(answer)) => Ok(format!("{answer}\n")),
                Some(None) => Err(Accident::TimedOut(limit)),
                None => Err(Accident::Panicked(Panic::default())),
            },
        };
        // This generator has no choices to shrink.
        Ok(call_taking(MILLISECOND, request, text.map(|it| vec![it, String::new()])))
    }
}

impl User {
    /// The official files, as they are named from the subfolder `place`.
    fn official_files(&self, place: &str) -> Pair {
        let path = self.folder.path().join(place).join(&self.official.name);
        Pair { input: path.with_extension("in"), answer: Some(path.with_extension("ans")) }
    }

    fn write_cases(&self) {
        let (folder, format) = (self.folder.path(), self.functions.format);
        let Official { name, number, answer, newline, is_there } = &self.official;
        let (input, answer) = (format!("{format} {number}{newline}"), format!("{answer}{newline}"));
        if *is_there {
            case_in(folder, name, &input, Some(&answer));
        }
        let (input, answer) = (format!("{format} {}\n", self.sample), 2 * self.sample);
        case_in(folder, "sample", &input, Some(&format!("{answer}\n")));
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
        let checked = FakeProgram::new(|it| program.checked_run(it, format));
        let program = FakeProgram::new(|it| program.output(it, format).map_or(Act::Crash, print));
        let overlooks_edits = self.sabotaged == Some(Law::ARightProgramIsNotBlamed);
        let failures = failures_in(folder, if overlooks_edits { 0 } else { version });
        let mut judging = Judging::new(&problem, &self.functions, &program).amount(amount);
        judging.failures = Some(&failures);
        if self.sabotaged != Some(Law::AnOverflowIsFound) {
            judging.checks = Checks::All(&checked);
        }
        let sample = self.folder.path().join("sample.in");
        judging.plan.own = vec![Pair { answer: Some(sample.with_extension("ans")), input: sample }];
        judging.plan.replays = given.is_none();
        judging.plan.given = given.map(|pair| vec![pair]);
        judging.run_or_error()
    }

    /// Looking at a copy does not change the history.
    fn copy_of_failures(&self) -> TempDir {
        let copy = tempdir().unwrap();
        for (path, text) in saved_in(self.folder.path()) {
            let target = copy.path().join("failures").join(path.file_name().unwrap());
            crate::files::write(&target, text).unwrap();
        }
        copy
    }

    fn take(&mut self, step: Step) {
        match step {
            Step::Judge => self.learn(Amount::Few, None),
            Step::JudgeCases => self.judge_official(""),
            Step::JudgeCasesFromAnotherFolder => self.judge_official("elsewhere/.."),
            Step::SetReference(reference) => self.functions.reference = reference,
            Step::MendGenerator => self.functions.is_generator_broken = false,
            Step::ChangeFormat => self.functions.format += 1,
            Step::CorrectAnswer => self.official.answer = 2 * self.official.number,
            Step::OverwriteAnswer => self.official.answer = 0,
            Step::ReuseCase => {
                self.official.number = 15 - self.official.number;
                self.official.answer = 2 * self.official.number;
            }
            Step::RenameCase | Step::DeleteCase => {
                let Pair { input, answer } = self.official_files("");
                let _ = (fs::remove_file(input), fs::remove_file(answer.unwrap()));
                self.official.name += "-again";
                self.official.is_there = matches!(step, Step::RenameCase);
            }
            Step::ChangeLineEndings => self.official.newline = "\r\n",
            Step::ReplaceSample => self.sample = 7 - self.sample,
            Step::SetProgram(program) => self.program = program,
        }
        if let Step::SetReference(_) | Step::MendGenerator | Step::ChangeFormat = step {
            self.functions.version += 1;
        }
        match step {
            // A new format takes a new program.
            Step::SetProgram(_) | Step::ChangeFormat => self.evidence.clear(),
            Step::OverwriteAnswer => self.evidence.retain(|it| *it != Evidence::OfficialAnswer),
            _ => {}
        }
        self.write_cases();
    }

    fn judge_official(&mut self, place: &str) {
        self.official.is_there = true;
        self.write_cases();
        self.learn(Amount::Asked(0), Some(self.official_files(place)));
    }

    fn learn(&mut self, amount: Amount, given: Option<Pair>) {
        let judged = self.judge(self.folder.path(), self.program, amount, given);
        let Some(shown) = &judged.shown else { return };
        let Some(number) = number_in(judged.smallest(), self.functions.format) else { return };
        let has_overflowed = self.program == Program::Overflows && number == LARGE;
        if has_overflowed || self.program == Program::CrashesOn(number) {
            self.evidence.push(Evidence::Crash);
        } else if self.program == Program::WrongOn(number) {
            let is_by_file = shown.test.is_answered_by(Witness::File);
            self.evidence.push(if is_by_file {
                Evidence::OfficialAnswer
            } else {
                Evidence::ReferenceOn(number)
            });
        }
    }

    /// Whether something that is wrong today has convicted, with nothing there to contradict it.
    fn is_misled(&self, judged: &Judged) -> bool {
        let Some(shown) = &judged.shown else { return false };
        let Some(number) = number_in(judged.smallest(), self.functions.format) else {
            return self.functions.is_generator_broken && numbers(judged.smallest()).len() == 1;
        };
        let by_reference = self.functions.answer(number);
        if number == self.official.number {
            let answer = self.official.answer;
            answer != 2 * number && by_reference.is_none_or(|it| it == answer)
        } else {
            shown.has_finished() && by_reference == Some(0) && !judged.report.contains("disagrees")
        }
    }

    fn saved_files_never_change(&mut self) -> Result<(), String> {
        let now = saved_in(self.folder.path());
        if let Some(lost) = self.ever_saved.iter().find(|(path, text)| now.get(*path) != Some(text))
        {
            return Err(format!("{lost:?}"));
        }
        let is_note = |path: &Path| path.extension().unwrap() == "from";
        self.ever_saved.extend(now.into_iter().filter(|(path, _)| !is_note(path)));
        if self.sabotaged == Some(Law::SavedFilesNeverChange) {
            self.ever_saved.keys().for_each(|path| fs::write(path, "0\n").unwrap());
        }
        Ok(())
    }

    fn a_right_program_is_not_blamed(&self, right: &Judged) -> Result<(), String> {
        let is_fair = right.has_passed() || right.is_in_doubt() || self.is_misled(right);
        if is_fair { Ok(()) } else { Err(right.report.clone()) }
    }

    fn a_failure_stays_found(&self) -> Result<(), String> {
        let holds = |evidence: &Evidence| match *evidence {
            Evidence::ReferenceOn(number) => self.functions.answer(number) == Some(2 * number),
            _ => true,
        };
        if !self.evidence.iter().any(holds) {
            return Ok(());
        }
        let forgets = self.sabotaged == Some(Law::AFailureStaysFound);
        let copy = if forgets { tempdir().unwrap() } else { self.copy_of_failures() };
        let again = self.judge(copy.path(), self.program, Amount::Asked(0), None);
        if again.shown.is_some() { Ok(()) } else { Err(again.report) }
    }

    /// Where no reference answers its input, only the checked build can find it.
    fn an_overflow_is_found(&self) -> Result<(), String> {
        if self.program != Program::Overflows || self.functions.answer(LARGE).is_some() {
            return Ok(());
        }
        let judged = self.judge(self.copy_of_failures().path(), self.program, Amount::Few, None);
        let is_shown = judged.shown.is_some()
            && number_in(judged.smallest(), self.functions.format) == Some(LARGE);
        let is_mentioned = judged.report.contains(&format!(" {LARGE}\\n"));
        if is_shown || is_mentioned || self.is_misled(&judged) {
            Ok(())
        } else {
            Err(judged.report)
        }
    }

    /// A saved input of an old format crashes even the right program.
    fn a_failure_that_was_met_is_mentioned(&self, right: &Judged) -> Result<(), String> {
        let mut report = right.report.clone();
        if self.sabotaged == Some(Law::AFailureThatWasMetIsMentioned) {
            report = report.lines().filter(|line| !line.starts_with("It also")).collect();
        }
        for (path, input) in &self.ever_saved {
            let has_crashed = number_in(input, self.functions.format).is_none()
                && right.inputs_run.contains(input);
            let name = &path.file_name().unwrap().to_str().unwrap()[..8];
            if has_crashed && !report.contains(name) && !report.contains(&quoted(input.as_bytes()))
            {
                return Err(format!("{input:?} is not in:\n{report}"));
            }
        }
        Ok(())
    }

    fn the_command_drops_the_input(&self, right: &Judged, folder: &Path) -> Result<(), String> {
        let mut headlines = right.report.lines().filter(|line| line.contains(". But this earlier"));
        let Some(headline) = headlines.next() else { return Ok(()) };
        let mut files = shlex::split(headline.split_once(": rm ").unwrap().1).unwrap();
        if self.sabotaged == Some(Law::TheCommandDropsTheInput) {
            files.truncate(3);
        }
        files.iter().for_each(|file| fs::remove_file(file).unwrap());
        let is_left = saved_in(folder).values().any(|text| text == right.smallest());
        if is_left { Err(right.report.clone()) } else { Ok(()) }
    }

    fn broken_law(&mut self) -> Option<(Law, String)> {
        let unchanged = self.saved_files_never_change();
        let copy = self.copy_of_failures();
        let right = &self.judge(copy.path(), Program::Right, Amount::Few, None);
        let results = [
            (Law::SavedFilesNeverChange, unchanged),
            (Law::ARightProgramIsNotBlamed, self.a_right_program_is_not_blamed(right)),
            (Law::AFailureStaysFound, self.a_failure_stays_found()),
            (Law::AFailureThatWasMetIsMentioned, self.a_failure_that_was_met_is_mentioned(right)),
            (Law::AnOverflowIsFound, self.an_overflow_is_found()),
            (Law::TheCommandDropsTheInput, self.the_command_drops_the_input(right, copy.path())),
        ];
        results.into_iter().find_map(|(law, result)| Some((law, result.err()?)))
    }
}

/// The first law that one history breaks, and how.
fn play(seed: u64, sabotaged: Option<Law>) -> Option<(Law, String)> {
    use {Program::*, Reference::*};
    let references = [Absent, Reference::Right, Slow, Broken];
    let programs = [
        Program::Right,
        WrongOn(2),
        WrongOn(OFFICIAL),
        CrashesOn(OFFICIAL),
        CrashesOn(LARGE),
        Overflows,
    ];
    let rng = &mut Rng::with_seed(seed);
    let reference = rng.choice(references).unwrap();
    let (name, answer) = ("official".into(), 2 * OFFICIAL + rng.u64(0..=1));
    let mut user = User {
        folder: tempdir().unwrap(),
        functions: Functions { version: 0, format: 1, reference, is_generator_broken: rng.bool() },
        program: rng.choice(programs).unwrap(),
        sample: 3,
        official: Official { name, number: OFFICIAL, answer, newline: "\n", is_there: true },
        evidence: Vec::new(),
        ever_saved: BTreeMap::new(),
        sabotaged,
    };
    fs::create_dir(user.folder.path().join("elsewhere")).unwrap();
    user.write_cases();
    let mut steps = Vec::new();
    for _ in 0..STEPS {
        let step = match rng.u8(..20) {
            0..4 => Step::Judge,
            4..7 => Step::JudgeCases,
            7 => Step::JudgeCasesFromAnotherFolder,
            8..10 => Step::SetReference(rng.choice(references).unwrap()),
            10 => Step::MendGenerator,
            11 => Step::ChangeFormat,
            12 => Step::CorrectAnswer,
            13 => Step::OverwriteAnswer,
            14 => Step::ReuseCase,
            15 => Step::RenameCase,
            16 => Step::DeleteCase,
            17 => Step::ChangeLineEndings,
            18 => Step::ReplaceSample,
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
    play_all(0..HISTORIES);
}

#[test]
#[ignore = "it takes a few seconds; .ci/run runs it"]
fn the_promises_hold_over_many_more_histories() {
    play_all(HISTORIES..10 * HISTORIES);
}

fn play_all(mut seeds: std::ops::Range<u64>) {
    if let Some((law, how)) = seeds.find_map(|seed| play(seed, None)) {
        panic!("{law:?} is broken: {how}");
    }
}

#[test]
fn each_law_can_fail() {
    for law in [
        Law::ARightProgramIsNotBlamed,
        Law::AFailureStaysFound,
        Law::SavedFilesNeverChange,
        Law::AFailureThatWasMetIsMentioned,
        Law::AnOverflowIsFound,
        Law::TheCommandDropsTheInput,
    ] {
        let mut broken = (0..HISTORIES).filter_map(|seed| play(seed, Some(law)));
        assert!(broken.any(|(it, _)| it == law), "{law:?}");
    }
}
