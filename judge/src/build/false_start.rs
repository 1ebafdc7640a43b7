//! A first failure that is no input's fault: the program could not start, or not as it was meant.

use super::compile::Build;
use super::refusal::Refusal;
use super::{Builder, Solution, clues};
use crate::process::runner::Run;
use crate::process::usage::Ending;
use crate::stop::Stoppable;
use crate::text::last_lines;
use anyhow::anyhow;

/// How a shell ends when it cannot find a command.
const NOT_FOUND: &str = "exit status: 127";

impl Builder<'_> {
    /// What to judge in place of `solution`, if its failed `run` shows a false start.
    pub fn second_attempt(
        &self,
        solution: &Solution,
        run: &Run,
        has_passed: bool,
    ) -> Stoppable<Option<Result<Solution, Refusal>>> {
        let errors = last_lines(&run.stderr);
        let Some(Build { source, .. }) = &solution.build else {
            let is_missing = solution.program.shell_line().is_some()
                && run.usage.ending == Ending::Crashed(NOT_FOUND.into())
                && errors.contains("not found");
            return if is_missing {
                Err(anyhow!("the command cannot start: {errors}").into())
            } else {
                Ok(None)
            };
        };
        let has_crashed = matches!(run.usage.ending, Ending::Crashed(_));
        let relative = if has_crashed {
            clues::relative(source, &errors, has_passed)
        } else {
            clues::declared_relative(source)
        };
        if let Some(language) = relative
            && let Some(attempt) = self.as_relative(source, language)?
        {
            return Ok(Some(attempt));
        }
        if !has_crashed {
            return Ok(None);
        }
        let all_errors = String::from_utf8_lossy(&run.stderr);
        if clues::is_syntax_error(source.language, &all_errors) {
            return Ok(Some(Err(Refusal::Errors(errors))));
        }
        let Some(module) = clues::missing_module(source.language, &all_errors) else {
            return Ok(None);
        };
        let clues::MissingModule { name, complaint } = module;
        Err(anyhow!("the program needs `{name}`, which is not installed:\n    {complaint:.300}")
            .into())
    }
}
