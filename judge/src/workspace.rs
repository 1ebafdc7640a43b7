//! Where things are, and running cargo.

use crate::files::is_within;
use crate::text::pattern;
use anyhow::{Context, Result, ensure};
use cargo_metadata::{Artifact, Message, MetadataCommand};
use itertools::Itertools;
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, thread};

/// All that cargo says when there is nothing to build.
const IDLE_TALK: &str = "^    (Finished `[a-z]+` profile|Blocking waiting for file lock)";

#[derive(Clone)]
pub struct Workspace {
    pub root: PathBuf,
}

impl Workspace {
    pub fn cargo(&self) -> Command {
        let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
        command.current_dir(&self.root);
        command
    }

    /// Runs `cargo build`, which is silent only if there is nothing to build.
    pub fn build(&self, arguments: &[&str]) -> Result<Vec<Artifact>> {
        let mut command = self.cargo();
        command.args(["build", "--color=never", "--message-format=json-render-diagnostics"]);
        command.args(arguments).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().context("cannot run cargo")?;
        let talk = BufReader::new(child.stderr.take().context("cargo has no pipe")?);
        let relay = thread::spawn(move || {
            let idle_talk = pattern(IDLE_TALK);
            for line in talk.lines().map_while(Result::ok).filter(|it| !idle_talk.is_match(it)) {
                let _ = writeln!(io::stderr(), "{line}");
            }
        });
        let mut artifacts = Vec::new();
        let messages = BufReader::new(child.stdout.take().context("cargo has no pipe")?);
        for message in Message::parse_stream(messages) {
            if let Message::CompilerArtifact(artifact) = message? {
                artifacts.push(artifact);
            }
        }
        let _ = relay.join();
        ensure!(child.wait()?.success(), "`cargo build {}` failed", arguments.join(" "));
        Ok(artifacts)
    }

    pub fn build_executable(&self, arguments: &[&str]) -> Result<PathBuf> {
        let executable = self.build(arguments)?.into_iter().rev().find_map(|it| it.executable);
        Ok(executable.context("cargo built no executable")?.into())
    }

    pub fn members(&self) -> Result<Vec<cargo_metadata::Package>> {
        Ok(MetadataCommand::new().current_dir(&self.root).no_deps().exec()?.packages)
    }

    pub fn packages(&self) -> Result<Vec<Package>> {
        let members = self.members()?;
        let folders = members.iter().filter_map(|member| member.manifest_path.parent()).sorted();
        Ok(folders.map(|folder| Package::at(folder.as_std_path(), self.clone())).collect())
    }

    pub fn problems(&self) -> Result<Vec<Package>> {
        Ok(self.packages()?.into_iter().filter(Package::is_problem).collect())
    }

    pub fn failures(&self) -> PathBuf {
        self.root.join("failures")
    }
}

/// A member of the workspace.
#[derive(Clone)]
pub struct Package {
    pub name: String,
    pub folder: PathBuf,
    pub workspace: Workspace,
}

impl Package {
    /// The one that cargo is running or testing. Only `cli` and `checks` ask; they pass it down.
    pub fn current() -> Self {
        let folder = env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
        let folder = Path::new(&folder);
        Self::at(folder, Workspace { root: folder.parent().unwrap_or(folder).into() })
    }

    fn at(folder: &Path, workspace: Workspace) -> Self {
        let name = folder.file_name().unwrap_or_default().to_string_lossy().into();
        Self { name, folder: folder.into(), workspace }
    }

    pub fn is_problem(&self) -> bool {
        self.judge_rs().exists()
    }

    pub fn judge_rs(&self) -> PathBuf {
        self.folder.join("examples/judge.rs")
    }

    /// Completing a folder's name in a shell adds a slash.
    pub fn is_named(&self, word: &Path) -> bool {
        word == Path::new(&self.name)
    }

    pub fn main_rs(&self) -> PathBuf {
        self.folder.join("src/main.rs")
    }

    pub fn testdata(&self) -> PathBuf {
        self.workspace.root.join("testdata").join(&self.name)
    }

    /// Whether `place` is in one of the problem's two folders.
    pub fn holds(&self, place: &Path) -> bool {
        is_within(place, &self.folder) || is_within(place, &self.testdata())
    }

    pub fn can_explain(&self) -> bool {
        ["src/cli", "src/cli.rs"].iter().any(|path| self.folder.join(path).exists())
    }

    /// Builds the problem's `examples/judge.rs`.
    pub fn build_example(&self) -> Result<PathBuf> {
        self.workspace.build_executable(&["--example", &self.example_name()])
    }

    pub fn example_name(&self) -> String {
        format!("{}-judge", self.name)
    }
}
