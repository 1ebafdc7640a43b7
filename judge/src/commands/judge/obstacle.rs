//! Failures that are no input's fault: the program could not start.

use crate::build::Solution;
use crate::build::clues;
use crate::engine::trial::Outcome;
use crate::process::program::Launch;
use crate::process::usage::Ending;
use crate::rules::languages::Language;
use crate::text::last_lines;

/// How a shell ends when it cannot find a command.
const NOT_FOUND: &str = "exit status: 127";

pub enum Obstacle {
    OtherLanguage(&'static Language),
    MissingModule(String),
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
    crash: &Outcome,
    has_passed: bool,
    relatives: Relatives,
) -> Option<Obstacle> {
    let Ending::Crashed(status) = &crash.run.usage.ending else { return None };
    let errors = last_lines(&crash.run.stderr);
    let Some(build) = &solution.build else {
        let is_shell = matches!(solution.program.launch, Launch::Shell(_));
        let is_missing = is_shell && status == NOT_FOUND && errors.contains("not found");
        return is_missing.then_some(Obstacle::MissingCommand(errors));
    };
    if relatives == Relatives::Considered
        && let Some(language) = clues::relative(&build.source, &errors, has_passed)
    {
        return Some(Obstacle::OtherLanguage(language));
    }
    let all_errors = String::from_utf8_lossy(&crash.run.stderr);
    Some(Obstacle::MissingModule(clues::missing_module(build.source.language, &all_errors)?.name))
}
