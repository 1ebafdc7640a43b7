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

const MISSING_DLL: &str = "Windows cannot load a DLL that it needs";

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
        if could_not_start(solution, run, has_passed) {
            let program =
                if solution.program.shell_line().is_some() { "command" } else { "program" };
            let cause = if errors.is_empty() { MISSING_DLL } else { &errors };
            return Err(anyhow!("the {program} cannot start: {cause}").into());
        }
        let Some(Build { source, surroundings, .. }) = &solution.build else { return Ok(None) };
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

/// It goes by the exit status, as the words differ between shells and between languages.
fn could_not_start(solution: &Solution, run: &Run, has_passed: bool) -> bool {
    let Ending::Crashed(status) = &run.usage.ending else { return false };
    // Unix has an "exit status", and Windows an "exit code".
    match status.rsplit(": ").next() {
        // Windows lacks a DLL, or a function in one.
        Some("0xc0000135" | "0xc0000139") => true,
        // A shell or a loader cannot run something, or cannot find it. It always says so.
        Some("126" | "127") => {
            // A shell line may start another program on any input, but an executable loads once.
            let may_start_more = !has_passed || solution.program.shell_line().is_some();
            solution.build.is_none() && may_start_more && !run.stderr.is_empty()
        }
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::process::Usage;

    #[test]
    fn a_false_start_is_known_by_its_status_on_either_system() {
        for (status, stderr, is_false) in [
            ("exit status: 127", "sh: 1: ./a: not found", true),
            ("exit code: 127", "sh: line 1: ./a: No such file or directory", true),
            ("exit status: 126", "sh: ./a: Keine Berechtigung", true),
            ("exit code: 0xc0000135", "", true),
            ("exit code: 0xc0000139", "", true),
            ("exit code: 0xc0000005", "", false),
            ("exit status: 127", "", false),
            ("exit status: 1", "x: not found", false),
        ] {
            let usage = Usage::new(Ending::Crashed(status.into()), Duration::ZERO);
            let run =
                Run { usage, output: Vec::new(), ignored_stdout: None, stderr: stderr.into() };
            assert_eq!(
                could_not_start(&Solution::of_command("./a"), &run, false),
                is_false,
                "{status}"
            );
        }
    }
}
