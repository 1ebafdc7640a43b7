//! Runs one program on inputs, through supervisors.

use super::helper::{Helper, Response};
use super::interrupt;
use super::program::{Alias, Built, Launch, Program, Streams};
use super::supervisor::{self, Job};
use super::usage::{Ending, Limits, Usage};
use crate::files;
use crate::parallel::{cores, lock};
use crate::stop::{Cancel, Stoppable};
use anyhow::{Error, Result};
use bstr::ByteSlice;
use std::env;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::time::{Duration, Instant};

/// A supervisor is under the program's limit on processor time too, so it cannot serve for ever.
const RUNS_PER_SUPERVISOR: usize = 10_000;
/// The output of a run that did not finish is only shown, so its start is enough.
const MOST_UNFINISHED_BYTES: u64 = 8 << 20;

/// All that the engine knows of a program, and of time. Its tests use a fake.
pub trait Runner: Sync {
    fn run(&self, input: &[u8], limits: Limits, cancel: Cancel) -> Stoppable<Run>;

    /// How many runs may go on at once.
    fn workers(&self) -> usize;

    fn now(&self) -> Instant;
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
    idle: Mutex<Vec<Helper<supervisor::Reply>>>,
    /// A problem's `examples/judge.rs`, once built. It can act as a supervisor.
    example: PathBuf,
    program: Program,
}

impl Runner for Supervised {
    fn run(&self, input: &[u8], limits: Limits, cancel: Cancel) -> Stoppable<Run> {
        interrupt::check()?;
        // Files, unlike pipes, cannot deadlock or be held open by a stray child.
        let folder = files::temporary_folder(2 * input.len())?;
        let job = self.lay_out(folder.path(), input, limits)?;
        let usage = self.supervise(&job, cancel)?;
        let run = self.collect(&job, usage)?;
        if !matches!(run.usage.ending, Ending::Flooded | Ending::WroteTooMuch { .. }) {
            files::ensure_room(run.output.len())?;
        }
        Ok(run)
    }

    fn workers(&self) -> usize {
        if self.program.is_built() { cores() } else { 1 }
    }

    fn now(&self) -> Instant {
        Instant::now()
    }
}

impl Supervised {
    pub fn new(example: &Path, program: Program) -> Self {
        Self { idle: Mutex::default(), example: example.into(), program }
    }

    /// Puts the input where the program will look for it.
    fn lay_out(&self, folder: &Path, input: &[u8], limits: Limits) -> Result<Job> {
        let streams = &self.program.streams;
        let stdin: &[u8] = if matches!(streams, Streams::Only(_)) { b"" } else { input };
        fs::write(folder.join("stdin"), stdin)?;
        let mut job = Job { streams: folder.into(), scratch: None, answer_file: None, limits };
        if self.program.is_built() || streams.files().is_some() {
            let scratch = job.scratch.insert(folder.join("scratch"));
            fs::create_dir(&scratch)?;
            if let Some(names) = streams.files() {
                fs::write(scratch.join(&names.input), input)?;
                job.answer_file = Some(scratch.join(&names.output));
                #[cfg(unix)]
                if let Launch::Shell(line) = &self.program.launch {
                    link_named_files(line, scratch, names)?;
                }
            }
        }
        Ok(job)
    }

    fn supervise(&self, job: &Job, cancel: Cancel) -> Stoppable<Usage> {
        let spare = lock(&self.idle).pop();
        let mut supervisor = spare.map_or_else(|| self.new_supervisor(), Ok)?;
        let usage = match supervisor.ask(job, &[], cancel)? {
            Response::Reply(reply) => reply.head.map_err(Error::msg)?,
            // The program signalled its own process group, which the supervisor is in.
            Response::Ended { status, .. } => {
                let ending = Ending::Crashed(status);
                return Ok(Usage { ending, time: Duration::ZERO, peak_mib: None });
            }
        };
        let ended_itself = matches!(usage.ending, Ending::Finished | Ending::Crashed(_));
        if ended_itself && supervisor.requests_made < RUNS_PER_SUPERVISOR {
            lock(&self.idle).push(supervisor);
        }
        Ok(usage)
    }

    fn new_supervisor(&self) -> Stoppable<Helper<supervisor::Reply>> {
        let mut command = Command::new(&self.example);
        command.arg(supervisor::ROLE).args(self.program.words());
        command.envs(self.program.environment.iter().cloned());
        // Rustup pinned this for the workspace, and a user's command has its own folder's.
        let is_pinned = env::var("RUSTUP_TOOLCHAIN_SOURCE").is_ok_and(|source| source != "env");
        if is_pinned && !self.program.is_built() {
            command.env_remove("RUSTUP_TOOLCHAIN");
        }
        Helper::start(command)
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
        if let Launch::Built(Built { alias: Some(Alias { copy, original }), .. }) =
            &self.program.launch
            && !stderr.is_empty()
        {
            let [copy, original] = [copy, original].map(|it| it.as_os_str().as_encoded_bytes());
            stderr = stderr.replace(copy, original);
        }
        let must_use_files = matches!(self.program.streams, Streams::Only(_));
        Ok(match job.answer_file.as_ref().filter(|path| must_use_files || path.exists()) {
            Some(path) => Run { usage, output: read(path)?, ignored_stdout: Some(stdout), stderr },
            None => Run { usage, output: stdout, ignored_stdout: None, stderr },
        })
    }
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
