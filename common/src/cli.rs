//! The command line that every solution has when cargo builds it.

use crate::console::Console;
use crate::{decode, run};
use std::fs::File;
use std::io::{self, IsTerminal, Read, Result, Write};
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Options {
    /// The input; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Print the working, ending in the answer
    #[arg(long)]
    explain: bool,
}

impl Options {
    /// Runs `solve`, or `explain` if asked, on the chosen input.
    pub fn run(
        &self,
        solve: impl FnOnce(&mut Console) -> Result<()>,
        explain: impl FnOnce(&mut Console) -> Result<()>,
    ) -> ExitCode {
        let (mut input, typed) = match self.open() {
            Ok(opened) => opened,
            Err(cause) => {
                let _ = writeln!(io::stderr(), "error: cannot read {:?}: {cause}", self.file);
                return ExitCode::FAILURE;
            }
        };
        if self.explain {
            run::on_console(&mut Console::new(&mut input, &mut anstream::stdout()), typed, explain)
        } else {
            run::on_console(&mut Console::new(&mut input, &mut io::stdout()), typed, solve)
        }
    }

    /// The input as plain text, and whether someone is typing it.
    fn open(&self) -> Result<(Box<dyn Read>, bool)> {
        if self.file.as_os_str() == "-" {
            return Ok((decode::plain_text(io::stdin())?, io::stdin().is_terminal()));
        }
        let file = File::open(&self.file)?;
        let typed: bool = file.is_terminal();
        Ok((decode::plain_text(file)?, typed))
    }
}
