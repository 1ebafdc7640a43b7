//! Ends a test that hangs where no single call can be given a time limit.

use super::harness::{TIME_LIMIT, mention};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::{process, thread};

/// Unless it is dropped in time, it ends the whole process, as a thread cannot be stopped.
pub struct Watchdog {
    _dropped_when_done: Sender<()>,
}

impl Watchdog {
    pub fn start() -> Self {
        let test = thread::current().name().unwrap_or_default().to_string();
        let (sender, done) = mpsc::channel();
        thread::spawn(move || {
            if done.recv_timeout(TIME_LIMIT) == Err(RecvTimeoutError::Timeout) {
                mention(&format!("The test {test} is still running after {TIME_LIMIT:?}."));
                process::exit(101);
            }
        });
        Self { _dropped_when_done: sender }
    }
}
