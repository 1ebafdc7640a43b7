//! What to run, and where its input and output go.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use tempfile::TempDir;

#[derive(Clone)]
pub struct Program {
    pub launch: Launch,
    pub streams: Streams,
    pub environment: Vec<(&'static str, OsString)>,
}

#[derive(Clone)]
pub enum Launch {
    /// Made from a source by this tool. It runs in a scratch folder, on every core.
    Built(Built),
    /// This and `Shell` may rely on where the user stands, and on running alone.
    Executable {
        path: PathBuf,
        arguments: Vec<OsString>,
    },
    Shell(String),
}

#[derive(Clone)]
pub struct Built {
    pub words: Vec<OsString>,
    /// Holds what was compiled, and is removed with the last clone.
    pub _folder: Option<Arc<TempDir>>,
    pub alias: Option<Alias>,
}

/// A copy of the user's source was compiled. In messages, it goes by the original's name.
#[derive(Clone)]
pub struct Alias {
    pub copy: PathBuf,
    pub original: PathBuf,
}

#[derive(Clone)]
pub enum Streams {
    Standard,
    /// The input is in both places. The answer is the output file, if the program creates that.
    Either(Files),
    Only(Files),
}

#[derive(Clone)]
pub struct Files {
    pub input: String,
    pub output: String,
}

impl Streams {
    pub fn files(&self) -> Option<&Files> {
        match self {
            Self::Standard => None,
            Self::Either(files) | Self::Only(files) => Some(files),
        }
    }
}

impl Program {
    pub fn new(launch: Launch) -> Self {
        let program = Self { launch, streams: Streams::Standard, environment: Vec::new() };
        program.with_environment(&[
            // A backtrace is slow, and pushes a panic's own words out of the report.
            ("RUST_BACKTRACE", "0"),
            // Otherwise .NET starts by making a huge empty file, past the limit on files.
            ("DOTNET_EnableWriteXorExecute", "0"),
        ])
    }

    pub fn with_environment(mut self, variables: &[(&'static str, &str)]) -> Self {
        self.environment.extend(variables.iter().map(|&(name, value)| (name, value.into())));
        self
    }

    pub fn with_streams(self, streams: Streams) -> Self {
        Self { streams, ..self }
    }

    /// One of the workspace's own binaries, which needs no more than a scratch folder.
    pub fn built_by_cargo(path: &Path) -> Self {
        Self::new(Launch::Built(Built { words: vec![path.into()], _folder: None, alias: None }))
    }

    pub fn with_argument(mut self, argument: &str) -> Self {
        match &mut self.launch {
            Launch::Built(Built { words, .. }) => words.push(argument.into()),
            Launch::Executable { arguments, .. } => arguments.push(argument.into()),
            Launch::Shell(line) => *line += &format!(" {argument}"),
        }
        self
    }

    pub fn is_built(&self) -> bool {
        matches!(self.launch, Launch::Built(_))
    }

    pub fn words(&self) -> Vec<OsString> {
        match &self.launch {
            Launch::Built(built) => built.words.clone(),
            Launch::Executable { path, arguments } => [&[path.into()], &arguments[..]].concat(),
            Launch::Shell(line) => vec!["sh".into(), "-c".into(), line.into()],
        }
    }

    /// For running it with no supervisor.
    pub fn command(&self) -> Command {
        let words = self.words();
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]);
        command
    }
}
