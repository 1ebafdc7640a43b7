//! Which inputs are run, and what turned up while they were gathered.

use super::layout::{place, side};
use crate::files::as_typed;
use crate::suite::generation::Amount;
use crate::suite::note::Note;
use itertools::Itertools;
use std::path::PathBuf;

pub fn only_saved(saved: usize, problem: &str) -> String {
    format!("Inputs: {saved} saved. {}", how_to_generate(problem))
}

pub fn how_to_generate(problem: &str) -> String {
    format!(
        "For more, add a generator to {problem}/examples/judge.rs, as docs/new-problem.md shows."
    )
}

pub fn saved_and_generated(saved: usize, generated: usize, amount: Amount, seed: u64) -> String {
    let about = if matches!(amount, Amount::Asked(_)) { "up to " } else { "" };
    format!("Inputs: {saved} saved, then {about}{generated} generated with --seed {seed}.")
}

pub fn note(note: &Note) -> String {
    let listed = |paths: &[PathBuf]| paths.iter().map(|path| as_typed(path)).join(", ");
    match note {
        Note::LeftOut(paths) => {
            format!("Left out, as subfolders or as no part of a case: {}.", listed(paths))
        }
        Note::Ambiguous(paths) => {
            format!("Left out, as their pairing is ambiguous: {}.", listed(paths))
        }
        Note::Unanswered(paths) => {
            format!("Left out, as no file and no reference has their answers: {}.", listed(paths))
        }
        Note::AnsweredByReference { count } => {
            format!(
                "Note: the reference answers the inputs that have no answer file, {count} in all."
            )
        }
        Note::Untidy(path) => {
            format!("Skipping {}: untidy, or past the statement's limits.", as_typed(path))
        }
        Note::Disputed { input, difference } => format!(
            "Warning: the answer file of {} disagrees with the reference, first at {}:\n    \
             the file      {}\n    the reference {}",
            as_typed(input),
            place(difference),
            side(&difference.actual),
            side(&difference.expected)
        ),
        Note::ReferenceFailed { input, accident } => {
            format!("Warning: on {}, the reference {accident}", as_typed(input))
        }
        Note::Uncapped { size, most_mib } => format!(
            "Note: inputs pass {most_mib} MiB at size {size}, so larger sizes are left out. Does \
             the generator cap its size at the statement's limits?"
        ),
        Note::Exhausted { count } => {
            format!("Note: the generator stopped making new inputs after {count}.")
        }
    }
}
