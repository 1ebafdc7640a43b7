//! The command line that every solution has when cargo builds it.

use crate::console::Console;
use crate::decode::{PlainStdin, plain_text};
use crate::run;
use clap::Parser;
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
        let Input { mut text, typed } = match self.open() {
            Ok(opened) => opened,
            Err(cause) => {
                let _ = writeln!(io::stderr(), "error: cannot read {:?}: {cause}", self.file);
                return ExitCode::FAILURE;
            }
        };
        if self.explain {
            run::on_console(Console::new(&mut text, &mut anstream::stdout()), typed, explain)
        } else {
            run::on_console(Console::new(&mut text, &mut io::stdout()), typed, solve)
        }
    }

    fn open(&self) -> Result<Input> {
        if self.file.as_os_str() == "-" {
            let text = Box::new(PlainStdin::default());
            return Ok(Input { typed: io::stdin().is_terminal(), text });
        }
        let file = File::open(&self.file)?;
        Ok(Input { typed: file.is_terminal(), text: plain_text(file)? })
    }
}

/// Solves the problem on a file or on standard input
#[derive(Parser)]
struct FileAlone {
    /// The input; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
}

/// The command line of a solution that has no `--explain`.
pub(crate) fn without_explain(solve: impl FnOnce(&mut Console) -> Result<()>) -> ExitCode {
    Options { file: FileAlone::parse().file, explain: false }.run(solve, |_| Ok(()))
}

struct Input {
    text: Box<dyn Read>,
    /// Someone is typing it.
    typed: bool,
}
