//! A program, and one run of it under limits.

pub mod compile;
mod handle;
pub mod interrupt;
mod java;
pub mod languages;
pub mod supervisor;

use crate::problem::package::{Package, write_file};
use anyhow::Result;
use handle::Handle;
use serde::{Deserialize, Serialize};
use std::env;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::Duration;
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
    /// Supervisors are used again, which halves the cost of a short run. So a run's peak memory
    /// is the highest since this was last emptied.
    pub idle: Mutex<Vec<Handle>>,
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
        Ok(Self {
            words,
            // A backtrace is slow, and pushes a panic's own words out of the report.
            environment: vec![("RUST_BACKTRACE", "0")],
            files: None,
            must_use_files: false,
            is_opaque: false,
            folder: tempdir()?,
            idle: Mutex::default(),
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
        if let Some(files) = &self.files {
            write_file(&scratch.join(&files.input), input)?;
            #[cfg(unix)]
            if let [_sh, _c, line] = &self.words[..]
                && self.is_opaque
            {
                link_named_files(&line.to_string_lossy(), &scratch, files)?;
            }
        }
        let job = Job {
            words: self.words.clone(),
            streams: streams.path().into(),
            answer_file: self.files.as_ref().map(|files| scratch.join(&files.output)),
            folder: (!self.is_opaque || self.files.is_some()).then_some(scratch),
            limits,
        };
        let usage = self.supervise(&job, is_unwanted)?;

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
        Ok(match job.answer_file.filter(|path| self.must_use_files || path.exists()) {
            Some(path) => Run { usage, output: read(&path)?, ignored_stdout: Some(stdout), stderr },
            None => Run { usage, output: stdout, ignored_stdout: None, stderr },
        })
    }

    fn supervise(&self, job: &Job, is_unwanted: &dyn Fn() -> bool) -> Result<Usage> {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let spare = idle().pop();
        let mut handle = spare.map_or_else(|| self.new_supervisor(), Ok)?;
        let usage = handle.run(job, is_unwanted)?;
        if matches!(usage.ending, Ending::Finished | Ending::Crashed(_)) && handle.is_alive() {
            idle().push(handle);
        }
        Ok(usage)
    }

    fn new_supervisor(&self) -> Result<Handle> {
        let mut command = Command::new(helper()?);
        command.envs(self.environment.iter().copied());
        // Rustup pinned this for the workspace, and a user's command has its own folder's.
        if self.is_opaque && env::var("RUSTUP_TOOLCHAIN_SOURCE").is_ok_and(|it| it != "env") {
            command.env_remove("RUSTUP_TOOLCHAIN");
        }
        Handle::start(command)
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
