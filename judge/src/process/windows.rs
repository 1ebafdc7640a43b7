//! Starting and stopping processes on Windows.
//!
//! Process ids are reused there, so nothing is ever killed by its id or its parent's.

use super::usage::Limits;
use crate::parallel::lock;
use process_wrap::std::{ChildWrapper, CommandWrap, JobObject, KillOnDrop};
use std::io::Result;
use std::os::windows::process::CommandExt;
use std::process::{Command, ExitStatus};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

/// Ctrl-C is ignored in such a group, and by all that it starts.
const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

pub fn detach(command: &mut Command) {
    command.creation_flags(CREATE_NEW_PROCESS_GROUP);
}

/// There is no group to kill. A supervisor stops its program's job, and `Child::kill` stops it.
pub fn kill_helper(_id: u32) {}

/// A supervisor's program, and all that it starts: one job object.
pub struct Family(Arc<Mutex<Box<dyn ChildWrapper>>>);

impl Family {
    pub fn start(
        command: Command,
        _limits: &Limits,
        on_exit: impl FnOnce(Result<ExitStatus>) + Send + 'static,
    ) -> Result<Self> {
        // With `KillOnDrop`, Windows ends the job when its owner ends, however that comes about.
        // It is wrapped first, so that `inner_mut` below is the program alone, and not its whole job.
        let child = CommandWrap::from(command).wrap(KillOnDrop).wrap(JobObject).spawn()?;
        let child = Arc::new(Mutex::new(child));
        let watched = Arc::clone(&child);
        // It polls, because a blocking wait would hold the lock that `stop` needs.
        thread::spawn(move || {
            loop {
                let status = lock(&watched).inner_mut().try_wait().transpose();
                match status {
                    Some(status) => return on_exit(status),
                    None => thread::sleep(Duration::from_millis(1)),
                }
            }
        });
        Ok(Self(child))
    }

    pub fn stop(self) {
        let mut child = lock(&self.0);
        let _ = child.start_kill();
        // Its files cannot be removed until it has gone.
        let _ = child.inner_mut().wait();
    }
}

/// Windows has no such limit. The supervisor's look at the scratch folder stands in for it.
pub fn was_stopped_for_a_long_file(_status: ExitStatus) -> bool {
    false
}

/// Safe Rust cannot ask for it.
pub fn cpu_time() -> Option<Duration> {
    None
}

/// Safe Rust cannot ask for it, so only a program that lasts until a census is measured.
pub fn peak_mib() -> Option<f64> {
    None
}
