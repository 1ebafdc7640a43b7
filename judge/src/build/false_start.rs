//! A first failure that is no input's fault: the program could not start, or not as it was meant.

use super::compile::{Build, Source, Surroundings};
use super::{Builder, Solution, clues, refusal};
use crate::process::{Ending, Limits, Run, Runner, Supervised};
use crate::stop::{NEVER, Stop, Stoppable};
use crate::text::{block, cleaned, last_lines};
use anyhow::anyhow;
use std::time::Duration;

/// Enough for an interpreter to load its modules.
const TO_START: Limits = Limits::of(Duration::from_secs(2));

impl Builder<'_> {
    /// What to judge in place of `solution`, if its first serious failure shows a false start.
    /// That failure is `run`, on `input`.
    pub fn second_attempt(
        &self,
        solution: &Solution,
        input: &[u8],
        run: &Run,
        has_passed: bool,
    ) -> Stoppable<Option<Solution>> {
        let errors = last_lines(&run.stderr);
        let Some(Build { source, surroundings, .. }) = &solution.build else {
            if solution.program.shell_line().is_some() && is_not_found(&run.usage.ending, &errors) {
                return Err(anyhow!("the command cannot start: {errors}").into());
            }
            return Ok(None);
        };
        let has_crashed = matches!(run.usage.ending, Ending::Crashed(_));
        let relative = self.as_relative(source, has_crashed.then_some(&errors), has_passed)?;
        if relative.is_some() || !has_crashed {
            return Ok(relative);
        }
        if clues::is_syntax_error(source.language, &cleaned(&run.stderr)) {
            return Err(refusal::for_errors(&errors));
        }

        // An interpreter looks for modules only as it runs. They may be the user's own.
        let missing = |run: &Run| clues::missing_library(source.language, &cleaned(&run.stderr));
        let Some(mut library) = missing(run) else { return Ok(None) };
        if *surroundings == Surroundings::Alone
            && let Ok(at_home) = self.at_home(source, &library.complaint)?
        {
            let runner = Supervised::new(self.example, at_home.program.clone());
            let Some(still) = missing(&runner.run(input, TO_START, NEVER)?) else {
                return Ok(Some(at_home));
            };
            library = still;
        }
        Err(self.not_installed(source.language, library))
    }

    /// The source as Python 2, if it says or its `errors` show that it is that, and it compiles.
    /// This may be a wrong guess, so those errors are shown whatever comes of it.
    pub(super) fn as_relative(
        &self,
        source: &Source,
        errors: Option<&str>,
        has_passed: bool,
    ) -> Stoppable<Option<Solution>> {
        let guess = errors.and_then(|errors| clues::guessed_relative(source, errors, has_passed));
        let guess = guess
            .filter(|it| !self.site.goes_by_first_line && !self.site.refuses.contains(&it.name));
        let Some(language) = clues::declared_relative(source).or(guess) else { return Ok(None) };
        let title = format!("\nAs {} it fails with", source.language.name);
        let first_failure = errors.map(|it| block(&title, it.as_bytes())).unwrap_or_default();
        let (name, tool) = (language.name, language.tools[0]);
        match self.alone_or_at_home(&Source { language, ..source.clone() }) {
            Ok(Ok(mut solution)) => {
                let note = format!(
                    "Note: it is {name}, so it was run as that, with {tool}.{first_failure}"
                );
                solution.remarks.insert(0, note);
                Ok(Some(solution))
            }
            Ok(Err(_)) => Ok(None),
            Err(Stop::Refused(cause)) => Err(Stop::Refused(cause + &first_failure)),
            Err(Stop::Error(error)) => {
                Err(anyhow!("it looks like {name}: {error:#}{first_failure}").into())
            }
            Err(stop) => Err(stop),
        }
    }
}

/// How a shell ends when it cannot find a command. Unix has an "exit status", and Windows a "code".
fn is_not_found(ending: &Ending, errors: &str) -> bool {
    matches!(ending, Ending::Crashed(status) if status.ends_with(": 127"))
        && errors.contains("not found")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_command_is_known_in_the_words_of_either_system() {
        let is_missing =
            |status: &str| is_not_found(&Ending::Crashed(status.into()), "x: not found");
        assert_eq!(
            ["exit status: 127", "exit code: 127", "exit code: 1"].map(is_missing),
            [true, true, false]
        );
    }
}
