//! Asking the system which processes there are, and how much memory they hold.

use itertools::Itertools;
use std::iter::successors;
use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};

pub const MIB: f64 = 1024.0 * 1024.0;

fn survey(which: ProcessesToUpdate) -> System {
    let mut system = System::new();
    let details = ProcessRefreshKind::nothing().without_tasks().with_memory();
    system.refresh_processes_specifics(which, true, details);
    system
}

pub fn resident_mib(id: u32) -> Option<f64> {
    let pid = Pid::from_u32(id);
    Some(survey(ProcessesToUpdate::Some(&[pid])).process(pid)?.memory() as f64 / MIB)
}

/// Applies `visit` to each descendant of this process, parents before their children.
pub fn map_descendants<T>(visit: impl Fn(&Process) -> T) -> Vec<T> {
    let system = survey(ProcessesToUpdate::All);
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
