//! A program, and one run of it under limits.

pub mod compile;
pub mod interrupt;
mod java;
pub mod languages;
pub mod supervisor;

use crate::problem::package::{Package, write_file};
use anyhow::{Context, Error, Result, ensure};
use process_wrap::std::CommandWrap;
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{OnceLock, mpsc};
use std::time::{Duration, Instant};
use std::{env, thread};
use supervisor::{Ending, Job, Usage};
use tempfile::{TempDir, tempdir};

pub const USUAL_MEMORY_MIB: u32 = 2048;

static HELPER: OnceLock<PathBuf> = OnceLock::new();

pub fn helper_is(path: PathBuf) {
    let _ = HELPER.set(path);
}

/// The problem's `examples/judge.rs`, which supervises runs. A test has to build it first.
pub fn helper() -> Result<PathBuf> {
    if let Some(path) = HELPER.get() {
        return Ok(path.clone());
    }
    let path = Package::current().build_judge()?;
    Ok(HELPER.get_or_init(|| path).clone())
}

/// What a program reads and writes in place of the standard streams.
#[derive(Clone)]
pub struct Files {
    pub input: String,
    pub output: String,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Limits {
    pub time: Duration,
    pub memory_mib: u32,
    pub output_bytes: u64,
}

impl Limits {
    pub fn of(time: Duration) -> Self {
        Self { time, memory_mib: USUAL_MEMORY_MIB, output_bytes: 512 << 20 }
    }
}

pub struct Program {
    pub words: Vec<OsString>,
    pub environment: Vec<(&'static str, &'static str)>,
    pub files: Option<Files>,
    /// The standard streams do not stand in for `files`.
    pub must_use_files: bool,
    /// It is an executable or a command, which may rely on where it runs and on running alone.
    pub is_opaque: bool,
    /// Holds what was compiled, and a scratch folder for each run.
    pub folder: TempDir,
}

#[derive(Clone)]
pub struct Run {
    pub usage: Usage,
    pub output: Vec<u8>,
    /// Standard output, if the answer was taken from a file instead.
    pub ignored_stdout: Option<Vec<u8>>,
    pub stderr: Vec<u8>,
}

impl Program {
    pub fn new(words: Vec<OsString>) -> Result<Self> {
        let (environment, folder) = (Vec::new(), tempdir()?);
        Ok(Self {
            words,
            environment,
            files: None,
            must_use_files: false,
            is_opaque: false,
            folder,
        })
    }

    pub fn opaque(words: Vec<OsString>) -> Result<Self> {
        Ok(Self { is_opaque: true, ..Self::new(words)? })
    }

    pub fn shell(line: &str) -> Result<Self> {
        Self::opaque(vec!["sh".into(), "-c".into(), line.into()])
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]);
        command
    }

    pub fn run(&self, input: &[u8], limits: Limits) -> Result<Run> {
        self.run_unless(input, limits, &|| false)
    }

    pub fn run_unless(
        &self,
        input: &[u8],
        limits: Limits,
        is_unwanted: &dyn Fn() -> bool,
    ) -> Result<Run> {
        interrupt::check()?;
        // Files, unlike pipes, cannot deadlock or be held open by a stray child.
        let streams = TempDir::new_in(self.folder.path())?;
        let scratch = streams.path().join("scratch");
        fs::create_dir(&scratch)?;
        fs::write(streams.path().join("stdin"), if self.must_use_files { b"" } else { input })?;
        let mut command = Command::new(helper()?);
        if let Some(files) = &self.files {
            write_file(&scratch.join(&files.input), input)?;
            #[cfg(unix)]
            if let [_sh, _c, line] = &self.words[..]
                && self.is_opaque
            {
                link_named_files(&line.to_string_lossy(), &scratch, files)?;
            }
        }
        if !self.is_opaque || self.files.is_some() {
            command.current_dir(&scratch).env("PWD", &scratch);
        }
        // Rustup pinned this for the workspace, and a user's command has its own folder's.
        if self.is_opaque && env::var("RUSTUP_TOOLCHAIN_SOURCE").is_ok_and(|it| it != "env") {
            command.env_remove("RUSTUP_TOOLCHAIN");
        }
        let answer_file = self.files.as_ref().map(|files| scratch.join(&files.output));
        let job = Job { streams: streams.path().into(), answer_file: answer_file.clone(), limits };
        command.arg(supervisor::JOB).arg(serde_json::to_string(&job)?).args(&self.words);
        command.envs(self.environment.iter().copied());
        let usage = supervise(command, is_unwanted)?;

        let read = |path: &Path| -> Result<Vec<u8>> {
            let mut bytes = Vec::new();
            if path.is_file() {
                File::open(path)?.take(limits.output_bytes + 1).read_to_end(&mut bytes)?;
            }
            #[cfg(windows)]
            let bytes = bstr::ByteSlice::replace(&bytes[..], "\r\n", "\n");
            Ok(bytes)
        };
        let stdout = read(&streams.path().join("stdout"))?;
        let stderr = fs::read(streams.path().join("stderr")).unwrap_or_default();
        Ok(match answer_file.filter(|path| self.must_use_files || path.exists()) {
            Some(path) => Run { usage, output: read(&path)?, ignored_stdout: Some(stdout), stderr },
            None => Run { usage, output: stdout, ignored_stdout: None, stderr },
        })
    }
}

/// Lets a command line such as `python3 a.py` or `java Main` find its files from `scratch`.
#[cfg(unix)]
fn link_named_files(line: &str, scratch: &Path, files: &Files) -> Result<()> {
    for entry in env::current_dir()?.read_dir()?.flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let is_named = line.contains(&name) || name.ends_with(".class");
        if is_named && name != files.input && name != files.output {
            std::os::unix::fs::symlink(entry.path(), scratch.join(name))?;
        }
    }
    Ok(())
}

/// Runs a supervisor, in a process group that Ctrl-C does not reach, and takes its report.
fn supervise(mut command: Command, is_unwanted: &dyn Fn() -> bool) -> Result<Usage> {
    #[cfg(unix)]
    let group = process_wrap::std::ProcessGroup::leader();
    #[cfg(windows)]
    let group = process_wrap::std::JobObject;
    // Under another name, it outlives `pkill judge`, and so can stop the program.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::arg0(&mut command, supervisor::NAME);
    command.stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = CommandWrap::from(command).wrap(group).spawn()?;
    let start = Instant::now();
    let (sender, reports) = mpsc::channel();
    let stdout = child.stdout().take().context("the supervisor has no output")?;
    thread::spawn(move || sender.send(io::read_to_string(stdout)));
    let report = loop {
        match reports.recv_timeout(Duration::from_millis(10)) {
            Ok(report) => break report?,
            Err(_) if is_unwanted() || interrupt::check().is_err() => drop(child.stdin().take()),
            Err(_) => {}
        }
    };
    // This fails only when the whole group has ended already.
    let _ = child.start_kill();
    let was_stopped = child.stdin().is_none();
    let status = child.wait()?;
    ensure!(!was_stopped, interrupt::Stopped);
    match serde_json::from_str::<Result<Usage, String>>(&report) {
        Ok(report) => report.map_err(Error::msg),
        // The program signalled its own process group.
        Err(_) => Ok(Usage {
            ending: Ending::Crashed(status.to_string()),
            time: start.elapsed(),
            peak_mib: 0.0,
        }),
    }
}
