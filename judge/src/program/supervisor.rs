//! A small process between the tool and a program, which holds the program to its limits.
//!
//! A child's peak memory starts at its parent's, so the tool itself cannot measure it. And the
//! supervisor's standard input closes however the tool ends, so the program is stopped even then.

use super::Limits;
use anyhow::{Context, Result, bail};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::iter::successors;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};
use sysinfo::{Pid, Process, ProcessRefreshKind, RefreshKind, System};

pub const JOB: &str = "supervise";
#[cfg(unix)]
pub const NAME: &str = "supervisor";
const MIB: f64 = 1024.0 * 1024.0;
/// Debug output is no fault, and only its end is shown.
const MOST_STDERR_BYTES: u64 = 16 << 20;

#[derive(Serialize, Deserialize)]
pub struct Job {
    pub words: Vec<OsString>,
    /// Where to run, if not where the user stands.
    pub folder: Option<PathBuf>,
    /// Holds the files `stdin`, `stdout` and `stderr`.
    pub streams: PathBuf,
    pub answer_file: Option<PathBuf>,
    pub limits: Limits,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Usage {
    pub ending: Ending,
    pub time: Duration,
    pub peak_mib: f64,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Ending {
    Finished,
    Crashed(String),
    TimedOut,
    OutOfMemory,
    Flooded,
}

enum Event {
    Job(String),
    Exited(io::Result<ExitStatus>, Duration),
    Abandoned,
}

/// Reads a [`Job`] from each line, and answers it with a line: the [`Usage`] or an error.
pub fn main() -> Result<()> {
    let (sender, events) = mpsc::channel();
    let jobs = sender.clone();
    thread::spawn(move || {
        io::stdin()
            .lines()
            .map_while(Result::ok)
            .try_for_each(|line| jobs.send(Event::Job(line)))?;
        jobs.send(Event::Abandoned)
    });
    while let Ok(Event::Job(line)) = events.recv() {
        let report = supervise(&serde_json::from_str(&line)?, sender.clone(), &events);
        let report = report.map_err(|error| format!("{error:#}"));
        say!("{}", serde_json::to_string(&report)?);
        if report.is_err() {
            break;
        }
    }
    Ok(())
}

fn supervise(job: &Job, exits: Sender<Event>, events: &Receiver<Event>) -> Result<Usage> {
    let name = job.words.first().context("no program")?;
    let create =
        |name: &str| File::options().create(true).append(true).open(job.streams.join(name));
    let stderr = create("stderr")?;
    let mut command = Command::new(name);
    command.args(&job.words[1..]).stdin(File::open(job.streams.join("stdin"))?);
    command.stdout(create("stdout")?).stderr(stderr.try_clone()?);
    if let Some(folder) = &job.folder {
        command.current_dir(folder).env("PWD", folder);
    }
    #[cfg(unix)]
    unix::prepare(&mut command, job.limits.time)?;

    let start = Instant::now();
    let mut child =
        command.spawn().with_context(|| format!("cannot run {name:?}; is it installed?"))?;
    thread::spawn(move || exits.send(Event::Exited(child.wait(), start.elapsed())));
    let watched = watch(job, &stderr, start, events);
    stop_descendants();
    let mut usage = watched?;
    #[cfg(unix)]
    (usage.peak_mib = usage.peak_mib.max(unix::peak_bytes()? as f64 / MIB));
    if usage.peak_mib > job.limits.memory_mib.into() {
        usage.ending = Ending::OutOfMemory;
    }
    Ok(usage)
}

fn watch(job: &Job, stderr: &File, start: Instant, events: &Receiver<Event>) -> Result<Usage> {
    const LEAST_PAUSE: Duration = Duration::from_millis(20);
    let limits = job.limits;
    let is_flooded = |path: &Path| path.metadata().is_ok_and(|it| it.len() > limits.output_bytes);
    let (mut peak_mib, mut next_census) = (0.0, 2 * LEAST_PAUSE);
    loop {
        let event = events.recv_timeout(LEAST_PAUSE);
        let time = if let Ok(Event::Exited(_, time)) = event { time } else { start.elapsed() };
        let ending = match event {
            Ok(Event::Abandoned) => bail!("abandoned"),
            _ if time > limits.time => Ending::TimedOut,
            _ if is_flooded(&job.streams.join("stdout")) => Ending::Flooded,
            _ if job.answer_file.as_deref().is_some_and(is_flooded) => Ending::Flooded,
            Ok(Event::Exited(status, _)) => match status? {
                status if status.success() => Ending::Finished,
                status => Ending::Crashed(status.to_string()),
            },
            _ if peak_mib > limits.memory_mib.into() => Ending::OutOfMemory,
            _ => {
                if stderr.metadata()?.len() > MOST_STDERR_BYTES {
                    stderr.set_len(0)?;
                }
                if time > next_census {
                    let bytes: u64 = map_descendants(Process::memory).iter().sum();
                    peak_mib = f64::max(peak_mib, bytes as f64 / MIB);
                    // On a machine with many processes this is slow, so it gets 4% of the time.
                    next_census = time + 25 * (start.elapsed() - time);
                }
                continue;
            }
        };
        return Ok(Usage { ending, time, peak_mib });
    }
}

/// Parents come first, or a script would go on to its next line when its child is killed.
fn map_descendants<T>(apply: impl Fn(&Process) -> T) -> Vec<T> {
    let details = ProcessRefreshKind::nothing().without_tasks().with_memory();
    let system = System::new_with_specifics(RefreshKind::nothing().with_processes(details));
    let me = Pid::from_u32(std::process::id());
    let depth = |process: &Process| {
        let ancestors = successors(process.parent(), |&pid| system.process(pid)?.parent());
        ancestors.take(100).position(|pid| pid == me)
    };
    let descendants = system.processes().values().filter(|process| depth(process).is_some());
    descendants.sorted_by_key(|process| depth(process)).map(apply).collect()
}

fn stop_descendants() {
    #[cfg(unix)]
    while nix::sys::wait::waitpid(None, Some(nix::sys::wait::WaitPidFlag::WNOHANG)).is_ok() {
        // What runs as another user cannot be stopped.
        if !map_descendants(Process::kill).contains(&true) {
            break;
        }
    }
    #[cfg(not(unix))]
    map_descendants(Process::kill);
}

#[cfg(unix)]
mod unix {
    use nix::Result;
    use nix::sys::resource::{Resource, UsageWho, getrlimit, getrusage, setrlimit};
    use std::os::unix::process::CommandExt;
    use std::process::Command;
    use std::time::Duration;

    /// Kattis sets no limit but that on memory, and no judge's is known to pass 1 GB.
    const STACK_BYTES: u64 = 1 << 30;

    pub fn prepare(command: &mut Command, time_limit: Duration) -> Result<()> {
        // This ends a busy program even if the supervisor is killed along with the tool.
        let seconds = (time_limit.as_secs().min(1 << 24) + 5) * 16;
        for (resource, wanted) in
            [(Resource::RLIMIT_STACK, STACK_BYTES), (Resource::RLIMIT_CPU, seconds)]
        {
            let (_, most) = getrlimit(resource)?;
            // Some systems refuse even this, and most programs do without.
            let _ = setrlimit(resource, wanted.min(most), most);
        }
        #[cfg(target_os = "linux")]
        {
            nix::sys::prctl::set_name(&std::ffi::CString::new(super::NAME).unwrap_or_default())?;
            // Orphans become this process's children, so that none escapes.
            nix::sys::prctl::set_child_subreaper(true)?;
        }
        // This changes no right. It makes std fork, so that the child does not start with the
        // memory of this process's code on its account.
        command.gid(nix::unistd::getgid().as_raw());
        Ok(())
    }

    pub fn peak_bytes() -> Result<u64> {
        let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
        Ok(getrusage(UsageWho::RUSAGE_CHILDREN)?.max_rss() as u64 * unit)
    }
}
