//! The tool's end of a supervisor.

use super::interrupt::{self, Stopped};
use super::supervisor::{self, Ending, Job, Usage};
use anyhow::{Context, Error, Result, ensure};
use process_wrap::std::{ChildWrapper, CommandWrap};
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

pub struct Handle {
    child: Box<dyn ChildWrapper>,
    reports: Receiver<String>,
}

impl Handle {
    /// Starts `command` as a supervisor, in a process group that Ctrl-C does not reach.
    pub fn start(mut command: Command) -> Result<Self> {
        #[cfg(unix)]
        let group = process_wrap::std::ProcessGroup::leader();
        #[cfg(windows)]
        let group = process_wrap::std::JobObject;
        // Under another name, it outlives `pkill judge`, and so can stop the program.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::arg0(&mut command, supervisor::NAME);
        command.arg(supervisor::JOB).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = CommandWrap::from(command).wrap(group).spawn()?;
        let lines = BufReader::new(child.stdout().take().context("no pipe")?).lines();
        let (sender, reports) = mpsc::channel();
        thread::spawn(move || lines.map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Ok(Self { child, reports })
    }

    pub fn run(&mut self, job: &Job, is_unwanted: &dyn Fn() -> bool) -> Result<Usage> {
        let line = serde_json::to_string(job)? + "\n";
        self.child.stdin().as_mut().context("no pipe")?.write_all(line.as_bytes())?;
        loop {
            match self.reports.recv_timeout(Duration::from_millis(10)) {
                Ok(line) => {
                    return serde_json::from_str::<Result<_, String>>(&line)?.map_err(Error::msg);
                }
                Err(RecvTimeoutError::Timeout) => ensure!(!is_unwanted(), Stopped),
                // The program signalled its own process group.
                Err(RecvTimeoutError::Disconnected) => {
                    let _ = self.child.start_kill();
                    let ending = Ending::Crashed(self.child.wait()?.to_string());
                    return Ok(Usage { ending, time: Duration::ZERO, peak_mib: 0.0 });
                }
            }
            interrupt::check()?;
        }
    }

    pub fn is_alive(&mut self) -> bool {
        matches!(self.child.try_wait(), Ok(None))
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        if self.is_alive() {
            // It stops all that the program started, and ends. Killing the group is a second line.
            drop(self.child.stdin().take());
            self.reports.iter().for_each(drop);
            let _ = self.child.kill();
        }
    }
}
