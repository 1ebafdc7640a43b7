//! Standard output, and the progress bar that shares a terminal with it.

use crate::remark::Remark;
use crate::text::printable;
use indicatif::{MultiProgress, ProgressBar, ProgressFinish};
use std::cell::Cell;
use std::io::{self, Write};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

/// As `println!`, but a closed pipe neither panics nor changes a verdict's exit status.
pub fn say(text: impl AsRef<str>) {
    let _ = BARS.suspend(|| writeln!(io::stdout(), "{}", printable(text.as_ref())));
}

pub fn tell(remark: Remark) {
    say(remark.to_string());
}

pub struct Progress {
    bar: ProgressBar,
    /// When to write a line in place of the bar, which shows only on a terminal.
    next_line: Cell<Option<Instant>>,
}

impl Progress {
    const PAUSE: Duration = Duration::from_secs(2);

    /// A run that `may_be_long` shows its progress in a log too.
    pub fn new(total: usize, may_be_long: bool) -> Self {
        let bar = BARS.add(ProgressBar::new(total as u64).with_finish(ProgressFinish::AndClear));
        let next_line = (may_be_long && bar.is_hidden()).then(|| Instant::now() + Self::PAUSE);
        Self { bar, next_line: Cell::new(next_line) }
    }

    pub fn finish(&self) {
        self.bar.finish_and_clear();
    }

    pub fn advance(&self) {
        self.bar.inc(1);
        if self.next_line.get().is_some_and(|due| Instant::now() > due) {
            let (runs, total) = (self.bar.position(), self.bar.length().unwrap_or_default());
            let _ = writeln!(io::stderr(), "Ran {runs} of {total} inputs so far.");
            self.next_line.set(Some(Instant::now() + 5 * Self::PAUSE));
        }
    }
}
