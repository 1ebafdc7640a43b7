//! Runs a program on one input, and stops it if it hangs or prints without end.

use anyhow::{Context, Result, ensure};
use process_wrap::std::{ChildWrapper, CommandWrap};
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Write;
use std::process::{Command, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::sleep;
use std::time::{Duration, Instant};
use tempfile::{Builder, NamedTempFile, TempDir, tempdir};

/// How much more than the answer a program may print.
const SPARE_BYTES: u64 = 4 << 20;

/// Set on Ctrl-C, which does not reach a program in a process group of its own.
pub static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub struct Program {
    pub words: Vec<OsString>,
    /// Holds the binary, if it was compiled, and the files that stand in for its streams.
    folder: TempDir,
}

pub struct Run {
    pub ending: Ending,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

pub enum Ending {
    Exited(ExitStatus),
    TimedOut,
    Flooded,
}

impl Program {
    pub fn new(words: Vec<OsString>, folder: TempDir) -> Self {
        Self { words, folder }
    }

    pub fn shell(line: &str) -> Result<Self> {
        Ok(Self::new(vec!["sh".into(), "-c".into(), line.into()], tempdir()?))
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]);
        command
    }

    pub fn run(&self, input: &[u8], answer_bytes: usize, time_limit: Duration) -> Result<Run> {
        // Files, unlike pipes, cannot deadlock or be held open by a stray child.
        let new_file = || -> Result<NamedTempFile> {
            Ok(Builder::new().append(true).tempfile_in(self.folder.path())?)
        };
        let (mut stdin, stdout, stderr) = (new_file()?, new_file()?, new_file()?);
        stdin.write_all(input)?;
        let mut command: Command = self.command();
        command.stdin(stdin.reopen()?);
        command.stdout(stdout.as_file().try_clone()?).stderr(stderr.as_file().try_clone()?);

        let mut child: Box<dyn ChildWrapper> = spawn_group(command).with_context(|| {
            format!("cannot run {:?} (--command takes any command line)", self.words[0])
        })?;
        let most_bytes: u64 = answer_bytes as u64 + SPARE_BYTES;
        let ending = watch(&mut *child, stdout.as_file(), stderr.as_file(), most_bytes, time_limit);
        // This fails only when the whole group has ended already.
        let _ = child.kill();
        Ok(Run { ending: ending?, stdout: fs::read(&stdout)?, stderr: fs::read(&stderr)? })
    }
}

fn spawn_group(command: Command) -> std::io::Result<Box<dyn ChildWrapper>> {
    #[cfg(unix)]
    let group = process_wrap::std::ProcessGroup::leader();
    #[cfg(windows)]
    let group = process_wrap::std::JobObject;
    CommandWrap::from(command).wrap(group).spawn()
}

fn watch(
    child: &mut dyn ChildWrapper,
    stdout: &File,
    stderr: &File,
    most_bytes: u64,
    time_limit: Duration,
) -> Result<Ending> {
    let start = Instant::now();
    loop {
        ensure!(!INTERRUPTED.load(Ordering::Relaxed), "interrupted");
        if let Some(status) = child.try_wait()? {
            return Ok(Ending::Exited(status));
        }
        if stdout.metadata()?.len() > most_bytes {
            return Ok(Ending::Flooded);
        }
        if start.elapsed() > time_limit {
            return Ok(Ending::TimedOut);
        }
        // Debug output is no fault, and only its end is shown.
        if stderr.metadata()?.len() > SPARE_BYTES {
            stderr.set_len(0)?;
        }
        sleep((start.elapsed() / 8).clamp(Duration::from_micros(100), Duration::from_millis(5)));
    }
}
