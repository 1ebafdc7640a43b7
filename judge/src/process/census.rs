//! Asking the system which processes there are, and what they have used.

use itertools::Itertools;
use std::iter::successors;
use std::time::Duration;
use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};

pub const MIB: f64 = 1024.0 * 1024.0;

pub struct Footprint {
    pub resident_mib: f64,
    /// Since it started. The system may count in steps of 10 ms or so.
    pub cpu_time: Duration,
}

fn survey(which: ProcessesToUpdate, details: ProcessRefreshKind) -> System {
    let mut system = System::new();
    system.refresh_processes_specifics(which, true, details.without_tasks().with_memory());
    system
}

pub fn footprint(id: u32) -> Option<Footprint> {
    let pid = Pid::from_u32(id);
    let system = survey(ProcessesToUpdate::Some(&[pid]), ProcessRefreshKind::nothing().with_cpu());
    let process = system.process(pid)?;
    let cpu_time = Duration::from_millis(process.accumulated_cpu_time());
    Some(Footprint { resident_mib: process.memory() as f64 / MIB, cpu_time })
}

/// Applies `visit` to each descendant of this process, parents before their children.
pub fn map_descendants<T>(visit: impl Fn(&Process) -> T) -> Vec<T> {
    let system = survey(ProcessesToUpdate::All, ProcessRefreshKind::nothing());
    // Windows reuses ids, so a "parent" that is younger than its child is a stranger.
    let parent = |child: &Process| {
        let parent = system.process(child.parent()?)?;
        (parent.start_time() <= child.start_time()).then_some(parent)
    };
    let depth = |process: &Process| {
        let ancestors = successors(parent(process), |ancestor| parent(ancestor));
        ancestors.take(100).position(|ancestor| ancestor.pid().as_u32() == std::process::id())
    };
    let descendants = system.processes().values().filter(|process| depth(process).is_some());
    descendants.sorted_by_key(|process| depth(process)).map(visit).collect()
}
