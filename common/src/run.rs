//! Runs a solution and turns its outcome into an exit status.

use super::console::Console;
use std::io::{self, ErrorKind, IsTerminal, Result, Write};
use std::process::ExitCode;

/// Runs `solve` on standard input and output.
pub fn on_stdio(solve: impl FnOnce(&mut Console) -> Result<()>) -> ExitCode {
    let typed: bool = io::stdin().is_terminal();
    on_console(&mut Console::new(&mut io::stdin(), &mut io::stdout()), typed, solve)
}

pub(super) fn on_console(
    console: &mut Console,
    typed: bool,
    solve: impl FnOnce(&mut Console) -> Result<()>,
) -> ExitCode {
    let solved: Result<()> = console.skip_byte_order_mark().and_then(|()| solve(console));
    // Someone typing should not need Ctrl-D after the last case.
    console.ended |= typed;
    let has_more = console.output.flush().and(solved).and_then(|()| console.skip_blanks());
    let (status, message): (u8, String) = match has_more {
        Ok(false) => return ExitCode::SUCCESS,
        Ok(true) => (0, format!("warning: {}", console.error("ignored input after the last case"))),
        Err(cause) if cause.kind() == ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
        Err(cause) if cause.kind() == ErrorKind::InvalidData => (1, format!("error: {cause}")),
        Err(cause) => (1, format!("error: cannot write the output: {cause}")),
    };
    // Unlike `eprintln!`, this does not panic when standard error is closed.
    let _ = writeln!(io::stderr(), "{message}");
    ExitCode::from(status)
}
