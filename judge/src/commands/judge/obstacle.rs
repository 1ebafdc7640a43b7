//! Failures that are no input's fault: the program could not start.

use crate::build::Solution;
use crate::build::clues::{self, MissingModule};
use crate::build::compile::Build;
use crate::engine::trial::Outcome;
use crate::process::program::Launch;
use crate::process::usage::Ending;
use crate::rules::languages::Language;
use crate::text::last_lines;

/// How a shell ends when it cannot find a command.
const NOT_FOUND: &str = "exit status: 127";

pub enum Obstacle {
    OtherLanguage(&'static Language),
    /// With the interpreter's words.
    SyntaxError(String),
    MissingModule(MissingModule),
    /// With the shell's words.
    MissingCommand(String),
}

/// Whether a failing source may be taken for another language with the same extension.
#[derive(Clone, Copy, PartialEq)]
pub enum Relatives {
    Considered,
    RuledOut,
}

pub fn find(
    solution: &Solution,
    failure: &Outcome,
    has_passed: bool,
    relatives: Relatives,
) -> Option<Obstacle> {
    let errors = last_lines(&failure.run.stderr);
    let Some(Build { source, .. }) = &solution.build else {
        let is_shell = matches!(solution.program.launch, Launch::Shell(_));
        let is_missing = is_shell
            && failure.run.usage.ending == Ending::Crashed(NOT_FOUND.into())
            && errors.contains("not found");
        return is_missing.then_some(Obstacle::MissingCommand(errors));
    };
    let has_crashed = matches!(failure.run.usage.ending, Ending::Crashed(_));
    let relative = if has_crashed {
        clues::relative(source, &errors, has_passed)
    } else {
        clues::declared_relative(source)
    };
    if let Some(language) = relative
        && relatives == Relatives::Considered
    {
        return Some(Obstacle::OtherLanguage(language));
    }
    if !has_crashed {
        return None;
    }
    let all_errors = String::from_utf8_lossy(&failure.run.stderr);
    if clues::is_syntax_error(source.language, &all_errors) {
        return Some(Obstacle::SyntaxError(errors));
    }
    clues::missing_module(source.language, &all_errors).map(Obstacle::MissingModule)
}
