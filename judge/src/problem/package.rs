//! Where things are, as cargo tells it.

use anyhow::{Context, Result, ensure};
use cargo_metadata::{Artifact, Message, MetadataCommand};
use itertools::Itertools;
use std::io::{self, BufRead, BufReader, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

pub fn root() -> PathBuf {
    Package::current().folder.parent().map(Path::to_owned).unwrap_or_default()
}

pub fn cargo() -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    command.current_dir(root());
    command
}

/// Runs `cargo build`, which is silent only if there is nothing to build.
pub fn cargo_build(arguments: &[&str]) -> Result<Vec<Artifact>> {
    let mut messages = tempfile::tempfile()?;
    let mut command = cargo();
    command.args(["build", "--message-format=json-render-diagnostics"]).args(arguments);
    let mut child = command.stdout(messages.try_clone()?).stderr(Stdio::piped()).spawn()?;
    for line in child.stderr.take().into_iter().flat_map(|it| BufReader::new(it).lines()) {
        let line = line?;
        if !line.contains("Finished") && !line.contains("Blocking") {
            let _ = writeln!(io::stderr(), "{line}");
        }
    }
    ensure!(child.wait()?.success(), "`cargo build {}` failed", arguments.join(" "));
    messages.rewind()?;
    let artifacts = Message::parse_stream(BufReader::new(messages)).filter_map(|it| match it {
        Ok(Message::CompilerArtifact(artifact)) => Some(artifact),
        _ => None,
    });
    Ok(artifacts.collect())
}

pub fn cargo_executable(arguments: &[&str]) -> Result<PathBuf> {
    let executable = cargo_build(arguments)?.into_iter().rev().find_map(|it| it.executable);
    Ok(executable.context("cargo built no executable")?.into())
}

pub fn read_file(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

pub fn read_text(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}

pub fn write_file(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    (path.parent().map_or(Ok(()), fs::create_dir_all))
        .and_then(|()| fs::write(path, contents))
        .with_context(|| format!("cannot write {}", path.display()))
}

/// A path as the user would type it from where they stand.
pub fn as_typed(path: &Path) -> String {
    let here = env::current_dir().unwrap_or_default();
    let text = path.strip_prefix(here).unwrap_or(path).to_string_lossy();
    shlex::try_quote(&text).unwrap_or_default().into()
}

/// A member of the workspace.
pub struct Package {
    pub name: String,
    pub folder: PathBuf,
}

impl Package {
    /// The one that cargo is running or testing.
    pub fn current() -> Self {
        let folder = env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
        Self::at(Path::new(&folder))
    }

    fn at(folder: &Path) -> Self {
        let name = folder.file_name().unwrap_or_default().to_string_lossy().into();
        Self { name, folder: folder.into() }
    }

    pub fn all() -> Result<Vec<Self>> {
        let members = MetadataCommand::new().current_dir(root()).no_deps().exec()?.packages;
        let folders = members.iter().filter_map(|member| member.manifest_path.parent()).sorted();
        Ok(folders.map(|folder| Self::at(folder.as_std_path())).collect())
    }

    pub fn is_problem(&self) -> bool {
        self.folder.join("examples/judge.rs").exists()
    }

    pub fn problems() -> Result<Vec<Self>> {
        Ok(Self::all()?.into_iter().filter(Self::is_problem).collect())
    }

    pub fn problem(name: &str) -> Result<Self> {
        // Completing a folder's name in a shell adds a slash.
        let name = name.trim_end_matches('/');
        let problems = Self::problems()?;
        let names = problems.iter().map(|problem| &problem.name).join(", ");
        let found = problems.into_iter().find(|problem| problem.name == name);
        found.with_context(|| format!("there is no problem {name:?}; choose from {names}"))
    }

    pub fn main_rs(&self) -> PathBuf {
        self.folder.join("src/main.rs")
    }

    pub fn testdata(&self) -> PathBuf {
        root().join("testdata").join(&self.name)
    }

    pub fn can_explain(&self) -> bool {
        ["src/cli", "src/cli.rs"].iter().any(|path| self.folder.join(path).exists())
    }

    /// Builds the problem's `examples/judge.rs`.
    pub fn build_judge(&self) -> Result<PathBuf> {
        cargo_executable(&["--example", &format!("{}-judge", self.name)])
    }

    /// That example, with this process's arguments.
    pub fn judge_command(&self) -> Result<Command> {
        let mut command = Command::new(self.build_judge()?);
        command.env("CARGO_MANIFEST_DIR", &self.folder).args(env::args_os().skip(1));
        Ok(command)
    }
}
