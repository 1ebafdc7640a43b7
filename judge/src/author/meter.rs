//! Measures one call of a problem's function, in a way that the machine's load does not change.

use crate::process::USUAL_MEMORY_MIB;
use crate::process::census::footprint;
use std::cell::Cell;
use std::time::{Duration, Instant};

/// On a busy machine, a call that is at work may show no sign of it for this long.
const LONGEST_PAUSE: Duration = Duration::from_millis(250);

/// It counts from the first look at the call. A quick call is over before that.
pub struct Meter {
    process: u32,
    limit: Duration,
    cpu_time_at_start: Cell<Option<Duration>>,
    pub cpu_time: Cell<Duration>,
    last_seen_working: Cell<Instant>,
}

impl Meter {
    pub fn start(process: u32, limit: Duration) -> Self {
        let (cpu_time_at_start, cpu_time) = Default::default();
        Self {
            process,
            limit,
            cpu_time_at_start,
            cpu_time,
            last_seen_working: Instant::now().into(),
        }
    }

    /// Another call has begun.
    pub fn restart(&self) {
        self.cpu_time_at_start.take();
        self.cpu_time.take();
        self.last_seen_working.set(Instant::now());
    }

    /// Looks at the call, and tells whether it has used too much time or memory.
    pub fn must_stop(&self) -> bool {
        let Some(now) = footprint(self.process) else { return self.is_late() };
        let start = self.cpu_time_at_start.get().unwrap_or(now.cpu_time);
        self.cpu_time_at_start.set(Some(start));
        let used = now.cpu_time.saturating_sub(start);
        if used > self.cpu_time.get() {
            self.cpu_time.set(used);
            self.last_seen_working.set(Instant::now());
        }
        self.is_late() || now.resident_mib > USUAL_MEMORY_MIB.into()
    }

    /// A call that only waits, as for standard input, is limited by the clock.
    pub fn is_late(&self) -> bool {
        let idle_time = self.last_seen_working.get().elapsed().saturating_sub(LONGEST_PAUSE);
        self.cpu_time.get().max(idle_time) >= self.limit
    }
}
