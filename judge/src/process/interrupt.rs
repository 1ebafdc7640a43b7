//! Ctrl-C, which does not reach a program in a process group of its own.

use crate::stop::{Stop, Stoppable};
use anyhow::Result;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{process, thread};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// From now on Ctrl-C, a request to end, or the end of `just` makes [`check`] fail. Call
/// it before any thread is started.
pub fn catch() -> Result<()> {
    let interrupt = || {
        INTERRUPTED.store(true, Ordering::Relaxed);
        // Only a problem's own code, stuck in a loop, keeps the tool alive for this long.
        thread::sleep(Duration::from_secs(5));
        process::exit(2)
    };
    #[cfg(unix)]
    {
        use nix::sys::signal::{SigSet, Signal};
        // `nohup` has hang-ups ignored, but the handler below would catch them. Safe Rust cannot
        // ask whether they are ignored, so a shell is sent one, to see whether it survives.
        if process::Command::new("sh")
            .args(["-c", "kill -HUP $$"])
            .status()
            .is_ok_and(|it| it.success())
        {
            SigSet::from(Signal::SIGHUP).thread_block()?;
        }
        let parent = std::os::unix::process::parent_id();
        thread::spawn(move || {
            while std::os::unix::process::parent_id() == parent {
                thread::sleep(Duration::from_millis(100));
            }
            interrupt()
        });
    }
    Ok(ctrlc::set_handler(interrupt)?)
}

pub fn check() -> Stoppable<()> {
    if INTERRUPTED.load(Ordering::Relaxed) { Err(Stop::Interrupted) } else { Ok(()) }
}
