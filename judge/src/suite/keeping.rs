//! Decides what is saved of a failure, and under which source.

use crate::answers::{Vetted, Witness};
use crate::failures::{Basis, Contents, Entry, Failures, History, Source, Standing};
use crate::files::is_within;
use crate::inputs::{Origin, Pair};
use crate::problem::Problem;
use anyhow::Result;
use std::path::{self, PathBuf};

pub enum Kept {
    WithAnswer(PathBuf),
    Alone(PathBuf),
    /// It was there already, and its files have not been touched.
    AsBefore(PathBuf),
}

pub fn keep(
    failures: &Failures,
    test: &Vetted,
    problem: &Problem,
    mut history: History,
) -> Result<Kept> {
    let source = match (&test.earlier, &test.input.origin) {
        (Some(earlier), _) => match &earlier.source {
            Source::File(original) if !earlier.is_stale() => {
                let mut today = original.clone();
                if let Standing::NewAnswer(path) = &earlier.standing {
                    today.answer = Some(path.clone());
                }
                Source::File(today)
            }
            Source::Generator(_) | Source::Unknown if test.doubt_of_input.is_none() => {
                Source::Generator(failures.generator())
            }
            // Saving it again would pass it off as new.
            _ => return Ok(Kept::AsBefore(earlier.copy.input.clone())),
        },
        // A copy is not a file of the user's.
        (None, Origin::File(pair)) if is_within(&pair.input, &failures.folder) => {
            return Ok(Kept::AsBefore(pair.input.clone()));
        }
        (None, Origin::File(pair)) => Source::File(absolute(pair)?),
        (None, _) => Source::Generator(failures.generator()),
    };
    let trusted_answer = test.answer.as_ref().filter(|answer| match answer.witness {
        Witness::File | Witness::EarlierRun => true,
        Witness::Reference => test.doubt_of_answer.is_none(),
        Witness::MainRs => false,
    });
    let contents = Contents {
        input: test.input.bytes.to_vec(),
        answer: trusted_answer.map(|answer| answer.as_written.to_vec()),
    };
    if let Basis::File(pair) = &mut history.basis {
        *pair = absolute(pair)?;
    }
    let needs_answer = !problem.needs_no_answer();
    Ok(match failures.keep(Entry { contents, source, needs_answer, history })? {
        Pair { input, answer: Some(_) } => Kept::WithAnswer(input),
        Pair { input, answer: None } => Kept::Alone(input),
    })
}

/// A later run may start in another folder.
fn absolute(Pair { input, answer }: &Pair) -> Result<Pair> {
    let answer = answer.as_ref().map(path::absolute).transpose()?;
    Ok(Pair { input: path::absolute(input)?, answer })
}
