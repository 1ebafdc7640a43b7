//! Runs a solution and turns its outcome into an exit status.

use super::console::Console;
use std::io::{self, Error, ErrorKind, IsTerminal, Result, Write};
use std::process::ExitCode;

/// Runs `solve` on standard input and output.
pub fn on_stdio(solve: impl FnOnce(&mut Console) -> Result<()>) -> ExitCode {
    on_console(Console::new(&mut io::stdin(), &mut io::stdout()), io::stdin().is_terminal(), solve)
}

pub(super) fn on_console(
    mut console: Console,
    typed: bool,
    solve: impl FnOnce(&mut Console) -> Result<()>,
) -> ExitCode {
    let answer_all = || -> Result<Option<Error>> {
        solve(&mut console)?;
        console.output.flush()?;
        console.ended |= typed; // Someone typing should not need Ctrl-D after the last case.
        #[cfg(feature = "common")]
        while console.skip_blanks()? && console.make_next_space_ascii()? {}
        Ok(console.skip_blanks()?.then(|| console.error("ignored input after the last case")))
    };
    let (status, message) = match answer_all() {
        Ok(None) => return ExitCode::SUCCESS,
        Ok(Some(warning)) => (0, format!("warning: {warning}")),
        Err(cause) if cause.kind() == ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
        // This writes the earlier answers. If the output was at fault, it fails again.
        Err(cause) if console.output.flush().is_err_and(|again| again.kind() == cause.kind()) => {
            (1, format!("error: cannot write the output: {cause}"))
        }
        Err(cause) => (1, format!("error: {cause}")),
    };
    // Unlike `eprintln!`, this does not panic when standard error is closed.
    let _ = writeln!(io::stderr(), "{message}");
    ExitCode::from(status)
}
