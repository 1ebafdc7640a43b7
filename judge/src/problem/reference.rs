//! Asks the reference for answers. It runs in a process of its own, so that it can be stopped.

use super::Problem;
use super::package::Package;
use crate::judging::report::{last_lines, quoted};
use crate::program::supervisor::Ending;
use crate::program::{Files, Limits, Program, helper};
use anyhow::{Context, Error, Result, anyhow};
use itertools::Itertools;
use std::fs::{self, File};
use std::io::Write;
use std::time::{Duration, Instant};

pub const JOB: &str = "answer-inputs";
const INPUTS: &str = "inputs";
const ANSWERS: &str = "answers";
/// The time for all the inputs together, where `main.rs` can answer the rest.
pub const BUDGET: Duration = Duration::from_secs(2);

/// The reference's process. NUL ends each input, and each answer and the seconds that it took.
pub fn main(problem: &Problem) -> Result<()> {
    let inputs = problem.inputs.as_ref().context("the problem has no reference")?;
    let mut answers = File::create(ANSWERS)?;
    for input in fs::read_to_string(INPUTS)?.split_terminator('\0') {
        let start = Instant::now();
        let answer = inputs.answer(input);
        answers.write_all(format!("{answer}\0{}\0", start.elapsed().as_secs_f64()).as_bytes())?;
    }
    Ok(())
}

pub struct Answers {
    /// For the first inputs: all of them, unless the reference was slow or at fault.
    pub texts: Vec<String>,
    pub fault: Option<Error>,
}

/// Answers as many of `inputs` as `time` allows.
pub fn answer_some(inputs: &[String], time: Duration) -> Result<Answers> {
    if inputs.is_empty() {
        return Ok(Answers { texts: Vec::new(), fault: None });
    }
    let mut program = Program::new(vec![helper()?.into(), JOB.into()])?;
    program.files = Some(Files { input: INPUTS.into(), output: ANSWERS.into() });
    let run = program.run((inputs.join("\0") + "\0").as_bytes(), Limits::of(time))?;
    let (mut texts, mut seconds) = (Vec::new(), Vec::new());
    for (text, taken) in String::from_utf8_lossy(&run.output).split_terminator('\0').tuples() {
        texts.push(text.to_string());
        seconds.push(taken.parse().unwrap_or(0.0));
    }
    let Some(input) = inputs.get(texts.len()) else { return Ok(Answers { texts, fault: None }) };

    // A reference that is only slow has been slowing down; one that hangs was quick until now.
    let stuck = run.usage.time.as_secs_f64() - seconds.iter().sum::<f64>();
    let recent = seconds.iter().rev().take(5).copied().fold(0.0, f64::max);
    let what = match run.usage.ending {
        Ending::TimedOut | Ending::OutOfMemory if stuck < 1000.0 * recent => {
            return Ok(Answers { texts, fault: None });
        }
        Ending::TimedOut => format!("was still running after {stuck:.0} s, and was stopped"),
        Ending::OutOfMemory => "took gigabytes of memory, and was stopped".into(),
        _ => "crashed".into(),
    };
    let fault = anyhow!(
        "the reference in {}/examples is at fault, not the program: on the input {} it {what}.\n{}",
        Package::current().name,
        quoted(input.as_bytes()),
        last_lines(&run.stderr).trim()
    );
    Ok(Answers { texts, fault: Some(fault) })
}

/// Answers every input, with `time` for each.
pub fn answer_all(inputs: &[String], time: Duration) -> Result<Vec<String>> {
    let mut texts = Vec::new();
    while texts.len() < inputs.len() {
        let answers = answer_some(&inputs[texts.len()..], time)?;
        answers.fault.map_or(Ok(()), Err)?;
        texts.extend(answers.texts);
    }
    Ok(texts)
}
