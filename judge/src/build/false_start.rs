//! A first failure that is no input's fault: the program could not start, or not as it was meant.

use super::compile::{Build, Source, Surroundings};
use super::{Builder, Solution, clues, refusal};
use crate::process::{Ending, Exit, Limits, Run, Runner, Supervised};
use crate::stop::{NEVER, Stop, Stoppable};
use crate::text::{block, cleaned, last_lines, pattern};
use anyhow::anyhow;
use std::time::Duration;

/// Enough for an interpreter to load its modules.
const TO_START: Limits = Limits::of(Duration::from_secs(2));

const MISSING_DLL: &str = "Windows cannot load a DLL that it needs";
/// Windows's statuses for a missing DLL, and for a missing function in one.
const LOADING_FAILURES: [u32; 2] = [0xC000_0135, 0xC000_0139];
/// A shell, a script or a loader complains as "who: what: why", in any language.
const COMPLAINT: &str = r"(?m)^(\S*sh|\S*env|\.?/[^:\n]*): .+: .|error while loading shared";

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

fn could_not_start(solution: &Solution, run: &Run, has_passed: bool) -> bool {
    let Ending::Crashed(Exit { code: Some(code), .. }) = run.usage.ending else { return false };
    // A shell line may start another program on any input, but an executable loads once.
    let may_start_more = !has_passed || solution.program.shell_line().is_some();
    let is_unbuilt = solution.build.is_none() && may_start_more;
    match code {
        // It cannot be run.
        126 => is_unbuilt && !run.stderr.is_empty(),
        // It cannot be found. But Git's shell for Windows gives this status for a crash too.
        127 => is_unbuilt && pattern(COMPLAINT).is_match(&cleaned(&run.stderr)),
        _ => LOADING_FAILURES.contains(&code.cast_unsigned()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::process::Usage;

    #[test]
    fn a_false_start_is_known_by_its_status_on_either_system() {
        for (status, stderr, is_false) in [
            (127, "sh: 1: ./a: not found", true),
            (127, "/usr/bin/env: 'python': No such file or directory", true),
            (127, "a: error while loading shared libraries: libb.so", true),
            (126, "sh: ./a: Keine Berechtigung", true),
            (0xc0000135_u32, "", true),
            (0xc0000139, "", true),
            (0xc0000005, "", false),
            (127, "", false),
            (127, "row: 3 column: 4\nthread 'main' has overflowed its stack", false),
            (1, "sh: x: not found", false),
        ] {
            let usage = Usage::new(Ending::Crashed(Exit::with_code(status as i32)), Duration::ZERO);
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
