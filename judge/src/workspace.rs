//! Where things are, and running cargo.

use crate::files::{self, is_within};
use crate::text::pattern;
use anyhow::{Context, Result, ensure};
use cargo_metadata::{Artifact, Message, MetadataCommand};
use itertools::Itertools;
use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, thread};

/// The user's `RUSTUP_TOOLCHAIN`, if `run.sh` has set it aside as too old to build this tool.
pub fn users_toolchain() -> Option<OsString> {
    env::var_os("JUDGE_TOOLCHAIN")
}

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

    /// Runs `cargo build`, and shows its progress and the compiler's messages. What else cargo says
    /// is about manifests, and is shown only if the build fails.
    pub fn build(&self, arguments: &[&str], toolchain: Option<OsString>) -> Result<Vec<Artifact>> {
        let mut command = self.cargo();
        command.args(["build", "--color=never", "--message-format=json"]).args(arguments);
        command.envs(toolchain.map(|name| ("RUSTUP_TOOLCHAIN", name)));
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().context("cannot run cargo")?;
        let talk = BufReader::new(child.stderr.take().context("cargo has no pipe")?);
        let relay = thread::spawn(move || {
            let progress = pattern("^ *(Compiling|Download)");
            let mut rest = String::new();
            for line in talk.lines().map_while(Result::ok) {
                if progress.is_match(&line) {
                    let _ = writeln!(io::stderr(), "{line}");
                } else {
                    rest += &format!("\n{line}");
                }
            }
            rest
        });
        let mut artifacts = Vec::new();
        let messages = BufReader::new(child.stdout.take().context("cargo has no pipe")?);
        for message in Message::parse_stream(messages) {
            match message? {
                Message::CompilerArtifact(artifact) => artifacts.push(artifact),
                Message::CompilerMessage(said) => _ = write!(io::stderr(), "{said}"),
                _ => {}
            }
        }
        let rest = relay.join().unwrap_or_default();
        ensure!(child.wait()?.success(), "`cargo build {}` failed{rest}", arguments.join(" "));
        Ok(artifacts)
    }

    pub fn build_executable(&self, arguments: &[&str]) -> Result<PathBuf> {
        let executable =
            self.build(arguments, None)?.into_iter().rev().find_map(|it| it.executable);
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

    /// A file of `judge/template`, for the problem of this name.
    pub fn template(&self, file: &str, name: &str) -> Result<String> {
        let text = files::read_text(&self.root.join("judge/template").join(file))?;
        Ok(text.replace("{{name}}", name))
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
