//! Starting and stopping processes on Linux and macOS.

use super::census::{MIB, map_descendants};
use super::usage::Limits;
use nix::sys::resource::{Resource, UsageWho, getrlimit, getrusage, setrlimit};
use nix::sys::signal::{Signal, killpg};
use nix::sys::time::TimeValLike;
use nix::sys::wait::{WaitPidFlag, waitpid};
use nix::unistd::{Pid, getgid};
use std::io::Result;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::Duration;
use sysinfo::Process;

/// Under another name than the tool's, a helper outlives `pkill judge` and can stop the program.
const HELPER_NAME: &str = "supervisor";
/// Kattis sets no limit but that on memory, and no site's is known to pass 1 GB.
const STACK_BYTES: u64 = 1 << 30;

static HAS_LENT_MEMORY: AtomicBool = AtomicBool::new(false);

/// Gives a helper a process group of its own.
pub fn detach(command: &mut Command) {
    command.process_group(0).arg0(HELPER_NAME);
}

/// Kills the helper's whole process group.
pub fn kill_helper(id: u32) {
    let _ = killpg(Pid::from_raw(id as i32), Signal::SIGKILL);
}

/// A supervisor's program, and all that it starts.
pub struct Family;

impl Family {
    pub fn start(
        mut command: Command,
        limits: &Limits,
        on_exit: impl FnOnce(Result<ExitStatus>) + Send + 'static,
    ) -> Result<Self> {
        set_inherited_limits(limits)?;
        #[cfg(target_os = "linux")]
        {
            nix::sys::prctl::set_name(&std::ffi::CString::new(HELPER_NAME)?)?;
            // Orphans become this process's children, so that none escapes.
            nix::sys::prctl::set_child_subreaper(true)?;
        }
        if limits.measures_small_peaks {
            // Setting the group that it already has makes std use `fork`. Otherwise the child
            // starts in this process's memory, and its peak is at least this process's own.
            command.gid(getgid().as_raw());
        } else {
            HAS_LENT_MEMORY.store(true, Relaxed);
        }
        let mut child = command.spawn()?;
        thread::spawn(move || on_exit(child.wait()));
        Ok(Self)
    }

    /// Parents are killed first, or a script would go on to its next line when its child dies.
    pub fn stop(self) {
        while waitpid(None, Some(WaitPidFlag::WNOHANG)).is_ok() {
            // What runs as another user cannot be stopped.
            if !map_descendants(Process::kill).contains(&true) {
                break;
            }
        }
    }
}

fn set_inherited_limits(limits: &Limits) -> Result<()> {
    let set = |resource: Resource, wanted: u64| -> Result<()> {
        let (_, most) = getrlimit(resource)?;
        // Some systems refuse even this, and most programs do without.
        let _ = setrlimit(resource, wanted.min(most), most);
        Ok(())
    };
    set(Resource::RLIMIT_STACK, STACK_BYTES)?;
    set(Resource::RLIMIT_CORE, 0)?;
    // This ends a busy program even if the supervisor is killed along with the tool.
    set(Resource::RLIMIT_CPU, (limits.time.as_secs().min(1 << 24) + 5) * 16)?;
    if let Some(mib) = limits.files_mib {
        set(Resource::RLIMIT_FSIZE, (u64::from(mib) << 20).max(limits.output_bytes + 1))?;
    }
    Ok(())
}

pub fn was_stopped_for_a_long_file(status: ExitStatus) -> bool {
    status.signal() == Some(Signal::SIGXFSZ as i32)
}

/// The sum for all the programs that this process has run.
pub fn cpu_time() -> Option<Duration> {
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN).ok()?;
    Some(Duration::from_micros((usage.user_time() + usage.system_time()).num_microseconds() as u64))
}

/// The highest peak among all the programs that this process has run, if that is known.
pub fn peak_mib() -> Option<f64> {
    let unit: f64 = if cfg!(target_os = "macos") { 1.0 } else { 1024.0 };
    let peak_of = |who: UsageWho| Some(getrusage(who).ok()?.max_rss() as f64 * unit / MIB);
    let peak = peak_of(UsageWho::RUSAGE_CHILDREN)?;
    // The system counts pages loosely, hence the margin.
    let may_be_our_own =
        HAS_LENT_MEMORY.load(Relaxed) && peak < peak_of(UsageWho::RUSAGE_SELF)? + 2.0;
    (!may_be_our_own).then_some(peak)
}
