//! Runs one program on inputs, through supervisors.

use super::helper::{Ended, Helper};
use super::interrupt;
use super::program::{Alias, Program};
use super::supervisor::{self, Job};
use super::usage::{Ending, Exit, Limits, Usage};
use crate::files;
use crate::parallel::{cores, lock};
use crate::stop::{Cancel, Stoppable};
use crate::workspace::users_toolchain;
use anyhow::{Error, Result};
use bstr::ByteSlice;
use std::env;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};
use tempfile::TempDir;

/// A supervisor is under the program's limit on processor time too, so it cannot serve for ever.
const RUNS_PER_SUPERVISOR: usize = 10_000;
/// The user's own settings of colours, encodings and interpreters, which no judge has.
const NOT_PASSED_ON: [&str; 11] = [
    "FORCE_COLOR",
    "CLICOLOR_FORCE",
    "PYTHON_COLORS",
    "PYTHONIOENCODING",
    "PYTHONINSPECT",
    "PYTHONOPTIMIZE",
    "PYTHONWARNINGS",
    "PYTHONSAFEPATH",
    "_JAVA_OPTIONS",
    "NODE_OPTIONS",
    "RUBYOPT",
];
const SCRATCH: &str = "scratch";
/// A run this short is mostly waiting for processes to wake, so two of them can share a core.
const QUICK: Duration = Duration::from_millis(10);
/// The largest inputs come before this many runs, and each should have a core to itself.
const QUICK_RUNS_TO_SHARE: usize = 300;
/// The output of a run that did not finish is only shown, so its start is enough.
const MOST_UNFINISHED_BYTES: u64 = 8 << 20;

/// All that the engine knows of a program, and of time. Its tests use a fake.
pub trait Runner: Sync {
    fn run(&self, input: &[u8], limits: Limits, cancel: Cancel) -> Stoppable<Run>;

    /// How many runs may go on at once.
    fn workers(&self) -> usize {
        1
    }

    fn now(&self) -> Instant {
        Instant::now()
    }
}

#[derive(Clone)]
pub struct Run {
    pub usage: Usage,
    pub output: Vec<u8>,
    /// Standard output, if the answer was taken from a file instead.
    pub ignored_stdout: Option<Vec<u8>>,
    pub stderr: Vec<u8>,
}

pub struct Supervised {
    /// Supervisors are used again, which halves the cost of a short run. So a run's peak memory
    /// may be that of an earlier one.
    idle: Mutex<Vec<Station>>,
    quick_runs: AtomicUsize,
    /// A problem's `examples/judge.rs`, once built. It can act as a supervisor.
    example: PathBuf,
    program: Program,
}

/// A supervisor, and the folder that holds its program's files.
struct Station {
    supervisor: Helper<supervisor::Reply>,
    folder: TempDir,
}

impl Runner for Supervised {
    fn run(&self, input: &[u8], limits: Limits, cancel: Cancel) -> Stoppable<Run> {
        interrupt::check()?;
        let spare = lock(&self.idle).pop();
        let mut station = spare.map_or_else(|| self.new_station(), Ok)?;
        // Files, unlike pipes, cannot deadlock or be held open by a stray child.
        let laid_out = self.lay_out(station.folder.path(), input, limits);
        let job = laid_out.or_else(|error| files::ensure_room(input.len()).and(Err(error)))?;
        let usage = match station.supervisor.ask(&job, &[], cancel, &|| {})? {
            Ok(reply) => reply.head.map_err(Error::msg)?,
            // The program signalled its own process group, which the supervisor is in.
            Err(Ended { status, .. }) => {
                Usage::new(Ending::Crashed(Exit::of(status)), Duration::ZERO)
            }
        };
        self.quick_runs.fetch_add((usage.time < QUICK).into(), Relaxed);
        let run = self.collect(&job, usage)?;
        if !matches!(run.usage.ending, Ending::Flooded | Ending::WroteTooMuch { .. }) {
            files::ensure_room(run.output.len())?;
        }
        if matches!(run.usage.ending, Ending::Finished | Ending::Crashed(_))
            && station.supervisor.is_alive()
            && station.supervisor.requests_made < RUNS_PER_SUPERVISOR
            && clear(&job).is_ok()
        {
            lock(&self.idle).push(station);
        }
        Ok(run)
    }

    fn workers(&self) -> usize {
        if !self.program.is_built {
            1
        } else if self.quick_runs.load(Relaxed) > QUICK_RUNS_TO_SHARE {
            2 * cores()
        } else {
            cores()
        }
    }
}

impl Supervised {
    pub fn new(example: &Path, program: Program) -> Self {
        Self { idle: Mutex::default(), quick_runs: 0.into(), example: example.into(), program }
    }

    fn has_scratch(&self) -> bool {
        self.program.is_built || self.program.files.is_some()
    }

    fn must_use_files(&self) -> bool {
        self.program.files.as_ref().is_some_and(|files| files.are_required)
    }

    /// Puts the input where the program will look for it.
    fn lay_out(&self, folder: &Path, input: &[u8], limits: Limits) -> Result<Job> {
        overwrite(&folder.join("stdin"), if self.must_use_files() { b"" } else { input })?;
        let mut job = Job { streams: folder.into(), scratch: None, answer_file: None, limits };
        if self.has_scratch() {
            let scratch = job.scratch.insert(folder.join(SCRATCH));
            fs::create_dir_all(&scratch)?;
            if let Some(names) = &self.program.files {
                fs::write(scratch.join(&names.input), input)?;
                job.answer_file = Some(scratch.join(&names.output));
                #[cfg(unix)]
                if let Some(line) = self.program.shell_line() {
                    link_named_files(line, scratch, names)?;
                }
            }
        }
        Ok(job)
    }

    fn new_station(&self) -> Stoppable<Station> {
        let mut command = Command::new(&self.example);
        command.arg(supervisor::ROLE).args(&self.program.words);
        command.envs(self.program.environment.iter().cloned());
        for variable in NOT_PASSED_ON {
            command.env_remove(variable);
        }
        // Rustup pinned this for the workspace, and a user's command has its own folder's.
        let is_pinned = env::var("RUSTUP_TOOLCHAIN_SOURCE").is_ok_and(|source| source != "env");
        if let Some(toolchain) = users_toolchain() {
            command.env("RUSTUP_TOOLCHAIN", toolchain);
        } else if is_pinned && !self.program.is_built {
            command.env_remove("RUSTUP_TOOLCHAIN");
        }
        let folder = files::temporary_folder(0)?;
        if self.has_scratch() {
            command.env("PWD", folder.path().join(SCRATCH));
        }
        Ok(Station { folder, supervisor: Helper::start(command)? })
    }

    fn collect(&self, job: &Job, usage: Usage) -> Result<Run> {
        let mut most_bytes = job.limits.output_bytes + 1;
        if usage.ending != Ending::Finished {
            most_bytes = most_bytes.min(MOST_UNFINISHED_BYTES);
        }
        let read = |path: &Path| read_output(path, most_bytes);
        let stdout = read(&job.streams.join("stdout"))?;
        let mut stderr = fs::read(job.streams.join("stderr")).unwrap_or_default();
        // A compiler's first words matter, and a program's last.
        const END_BYTES: usize = 256 << 10;
        if stderr.len() > 2 * END_BYTES {
            stderr = [&stderr[..END_BYTES], &stderr[stderr.len() - END_BYTES..]].concat();
        }
        if let Some(Alias { copy, original }) = &self.program.alias {
            let copy = copy.as_os_str().as_encoded_bytes();
            stderr = stderr.replace(copy, original.as_os_str().as_encoded_bytes());
        }
        Ok(match job.answer_file.as_ref().filter(|path| self.must_use_files() || path.exists()) {
            Some(path) => Run { usage, output: read(path)?, ignored_stdout: Some(stdout), stderr },
            None => Run { usage, output: stdout, ignored_stdout: None, stderr },
        })
    }
}

/// Removes what a run has written. Empty files and folders stay, as making them again is slow.
fn clear(job: &Job) -> io::Result<()> {
    for path in ["stdout", "stderr"].map(|name| job.streams.join(name)) {
        if path.metadata()?.len() > 0 {
            fs::remove_file(path)?;
        }
    }
    if let Some(scratch) = &job.scratch
        && scratch.read_dir()?.next().is_some()
    {
        fs::remove_dir_all(scratch)?;
    }
    Ok(())
}

/// Unlike `fs::write`, this never empties the file, which makes some systems flush it to disk.
fn overwrite(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::options().create(true).write(true).truncate(false).open(path)?;
    file.write_all(bytes)?;
    file.set_len(bytes.len() as u64)
}

fn read_output(path: &Path, most_bytes: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if path.is_file() {
        File::open(path)?.take(most_bytes).read_to_end(&mut bytes)?;
    }
    // There, a program that prints a newline writes CRLF. On a judge it would not.
    Ok(if cfg!(windows) { bytes.replace("\r\n", "\n") } else { bytes })
}

/// Lets a command line such as `python3 a.py` or `java Main` find its files from `scratch`.
#[cfg(unix)]
fn link_named_files(line: &str, scratch: &Path, files: &super::program::Files) -> Result<()> {
    for entry in env::current_dir()?.read_dir()?.flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let is_named = line.contains(&name) || name.ends_with(".class");
        if is_named && name != files.input && name != files.output {
            std::os::unix::fs::symlink(entry.path(), scratch.join(name))?;
        }
    }
    Ok(())
}
