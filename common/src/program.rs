//! The `main` of a solution that has no options of its own.

use super::console::Console;
use std::io::Result;
use std::process::ExitCode;

/// Runs `solve`. Cargo's build reads the file that its argument names, or else standard input.
/// A pasted file always reads standard input.
pub fn run(solve: impl FnOnce(&mut Console) -> Result<()>) -> ExitCode {
    #[cfg(feature = "common")]
    return crate::cli::without_explain(solve);
    #[cfg(not(feature = "common"))]
    super::run::on_stdio(solve)
}
