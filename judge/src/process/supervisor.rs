//! A small process between the tool and a program, which holds the program to its limits.
//!
//! A child's peak memory starts at its parent's, so the tool itself cannot measure it. And the
//! supervisor's standard input closes however the tool ends, so the program is stopped even then.

use super::census::{MIB, map_descendants};
use super::helper::{self, Message};
use super::system::{self, Family};
use super::usage::{Ending, Exit, Limits, Usage, higher};
use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};
use std::fs::File;
use std::io::{self, Seek};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};
use std::{env, thread};
use sysinfo::Process;
use walkdir::WalkDir;

/// The first argument of a supervisor. The program's own command line follows it.
pub const ROLE: &str = "supervise";
/// Debug output is no fault, and only its end is shown.
const MOST_STDERR_BYTES: u64 = 16 << 20;
const PAUSE: Duration = Duration::from_millis(20);

#[derive(Serialize, Deserialize)]
pub struct Job {
    /// Holds the files `stdin`, `stdout` and `stderr`.
    pub streams: PathBuf,
    /// Where to run, if not where the user stands.
    pub scratch: Option<PathBuf>,
    pub answer_file: Option<PathBuf>,
    pub limits: Limits,
}

/// The usage, or why the program could not be run.
pub type Reply = Result<Usage, String>;

enum Event {
    Job(Job),
    Exited { status: io::Result<ExitStatus>, time: Duration },
    Abandoned,
}

pub fn main() -> Result<()> {
    let (sender, events) = mpsc::channel();
    let requests = sender.clone();
    thread::spawn(move || {
        helper::listen(|Message { head, .. }| _ = requests.send(Event::Job(head)));
        let _ = requests.send(Event::Abandoned);
    });
    while let Ok(Event::Job(job)) = events.recv() {
        let reply: Reply = supervise(&job, &sender, &events).map_err(|error| format!("{error:#}"));
        helper::reply(&reply, &[])?;
        if reply.is_err() {
            break;
        }
    }
    Ok(())
}

fn supervise(job: &Job, exits: &Sender<Event>, events: &Receiver<Event>) -> Result<Usage> {
    // Appending keeps the order when a program also opens /dev/stdout. But on Windows such a
    // handle cannot be truncated, and Git's tools cannot write to it.
    let create = |name: &str| {
        let mut options = File::options();
        options.create(true).write(true).truncate(false).append(cfg!(unix));
        options.open(job.streams.join(name))
    };
    let stderr = create("stderr")?;
    let mut words = env::args_os().skip(2);
    let name = words.next().context("no program")?;
    let mut command = Command::new(&name);
    command.args(words).stdin(File::open(job.streams.join("stdin"))?);
    command.stdout(create("stdout")?).stderr(stderr.try_clone()?);
    if let Some(folder) = &job.scratch {
        command.current_dir(folder);
    }

    let earlier_cpu_time = system::cpu_time();
    let start = Instant::now();
    let exits = exits.clone();
    let on_exit = move |status| _ = exits.send(Event::Exited { status, time: start.elapsed() });
    let family = Family::start(command, &job.limits, on_exit)
        .with_context(|| format!("cannot run {name:?}; is it installed?"))?;
    let mut watch = Watch { job, stderr, start, peak_mib: None, next_census: 2 * PAUSE };
    let watched = watch.until_the_end(events);
    family.stop();

    let mut usage = watched?;
    usage.cpu_time = system::cpu_time().zip(earlier_cpu_time).map(|(now, earlier)| now - earlier);
    usage.peak_mib = higher(usage.peak_mib, system::peak_mib());
    usage.ending = out_of_memory(usage.peak_mib, &job.limits).unwrap_or(usage.ending);
    Ok(usage)
}

fn out_of_memory(peak_mib: Option<f64>, limits: &Limits) -> Option<Ending> {
    let limit_mib = limits.memory_mib?;
    (peak_mib? > limit_mib.into()).then_some(Ending::OutOfMemory { limit_mib })
}

struct Watch<'a> {
    job: &'a Job,
    stderr: File,
    start: Instant,
    peak_mib: Option<f64>,
    next_census: Duration,
}

impl Watch<'_> {
    fn until_the_end(&mut self, events: &Receiver<Event>) -> Result<Usage> {
        loop {
            let (ending, time) = match events.recv_timeout(PAUSE) {
                Ok(Event::Exited { status, time }) => (Some(self.after_exit(status?, time)), time),
                Ok(_) => bail!("abandoned"),
                Err(_) => (self.while_running()?, self.start.elapsed()),
            };
            if let Some(ending) = ending {
                return Ok(Usage { peak_mib: self.peak_mib, ..Usage::new(ending, time) });
            }
        }
    }

    fn after_exit(&self, status: ExitStatus, time: Duration) -> Ending {
        if let Some(ending) = self.past_time_or_output(time) {
            ending
        } else if status.success() {
            Ending::Finished
        } else if system::was_stopped_for_a_long_file(status)
            && let Some(limit_mib) = self.job.limits.files_mib
        {
            Ending::WroteTooMuch { limit_mib }
        } else {
            Ending::Crashed(Exit::of(status))
        }
    }

    /// Why the program has to be stopped now, if it has to.
    fn while_running(&mut self) -> Result<Option<Ending>> {
        if self.stderr.metadata()?.len() > MOST_STDERR_BYTES {
            self.stderr.rewind()?;
            self.stderr.set_len(0)?;
        }
        let time = self.start.elapsed();
        let ending = self.past_time_or_output(time).or_else(|| self.past_files());
        if ending.is_none() && time > self.next_census {
            let bytes: u64 = map_descendants(Process::memory).iter().sum();
            self.peak_mib = higher(self.peak_mib, (bytes > 0).then_some(bytes as f64 / MIB));
            // On a machine with many processes this is slow, so it gets 4% of the time.
            self.next_census = time + 25 * (self.start.elapsed() - time);
        }
        Ok(ending.or(out_of_memory(self.peak_mib, &self.job.limits)))
    }

    fn past_time_or_output(&self, time: Duration) -> Option<Ending> {
        let Job { streams, answer_file, limits, .. } = self.job;
        let is_long = |path: &Path| path.metadata().is_ok_and(|it| it.len() > limits.output_bytes);
        if time > limits.time {
            Some(Ending::TimedOut(limits.time))
        } else if is_long(&streams.join("stdout")) || answer_file.as_deref().is_some_and(is_long) {
            Some(Ending::Flooded)
        } else {
            None
        }
    }

    /// Catches many small files, and a program that carries on after a write has been refused.
    fn past_files(&self) -> Option<Ending> {
        let limit_mib = self.job.limits.files_mib?;
        let mut bytes: u64 = 0;
        for entry in WalkDir::new(self.job.scratch.as_ref()?).into_iter().flatten() {
            if Some(entry.path()) != self.job.answer_file.as_deref() {
                bytes += entry.metadata().map_or(0, |file| file.len());
            }
        }
        (bytes >> 20 >= limit_mib.into()).then_some(Ending::WroteTooMuch { limit_mib })
    }
}
