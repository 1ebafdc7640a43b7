//! What to run, and where its input and output go.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;
use std::sync::Arc;
use tempfile::TempDir;

#[derive(Clone)]
pub struct Program {
    pub words: Vec<OsString>,
    /// It was made from a source, and so can run in a scratch folder, on every core. An executable
    /// or a command may rely on where the user stands, and on running alone.
    pub is_built: bool,
    /// Holds what was compiled, and is removed with the last clone.
    pub _folder: Option<Arc<TempDir>>,
    pub alias: Option<Alias>,
    pub files: Option<Files>,
    pub environment: Vec<(&'static str, OsString)>,
}

/// A copy of the user's source was compiled. In messages, it goes by the original's name.
#[derive(Clone)]
pub struct Alias {
    pub copy: PathBuf,
    pub original: PathBuf,
}

#[derive(Clone)]
pub struct Files {
    pub input: String,
    pub output: String,
    /// Otherwise the input is on standard input too, and the answer is standard output unless the
    /// program creates its file.
    pub are_required: bool,
}

impl Program {
    pub fn built(words: impl IntoIterator<Item: Into<OsString>>) -> Self {
        let environment = [
            // A backtrace is slow, and pushes a panic's own words out of the report.
            ("RUST_BACKTRACE", "0".into()),
            // In some locales, one and a half is written 1,5.
            ("LC_ALL", "C.UTF-8".into()),
            // Older versions of macOS lack that locale, and on Windows Python ignores it.
            ("PYTHONUTF8", "1".into()),
            // Otherwise .NET starts by making a huge empty file, past the limit on files.
            ("DOTNET_EnableWriteXorExecute", "0".into()),
        ];
        Self {
            words: words.into_iter().map(Into::into).collect(),
            is_built: true,
            _folder: None,
            alias: None,
            files: None,
            environment: environment.into(),
        }
    }

    pub fn with_environment(mut self, variables: &[(&'static str, &str)]) -> Self {
        self.environment.extend(variables.iter().map(|&(name, value)| (name, value.into())));
        self
    }

    pub fn with_argument(mut self, argument: &str) -> Self {
        self.words.push(argument.into());
        self
    }

    /// The line of a `--command`.
    pub fn shell_line(&self) -> Option<&str> {
        match &self.words[..] {
            [shell, _, line] if shell == "sh" => line.to_str(),
            _ => None,
        }
    }

    /// For running it with no supervisor.
    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]);
        command
    }
}
