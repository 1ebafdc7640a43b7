//! Runs a program on many inputs at once, with the result of running them in order.

use super::judges::Judge;
use super::verdict::{Judgement, Verdict, compare};
use crate::problem::Problem;
use crate::problem::saved::{Origin, Pair};
use crate::program::supervisor::Ending;
use crate::program::{Limits, Program, Run};
use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish};
use itertools::Itertools;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;
use std::thread;
use std::time::Instant;

#[derive(Clone)]
pub struct Outcome {
    pub verdict: Verdict,
    pub reason: String,
    pub pair: Pair,
    pub run: Run,
}

impl Outcome {
    pub fn failed(&self) -> bool {
        self.verdict != Verdict::Accepted
    }

    pub fn is_serious(&self) -> bool {
        self.failed() && self.verdict != Verdict::Presentation
    }

    pub fn headline(&self) -> String {
        let doubt = if self.pair.is_disputed() { " But the answer file is in doubt." } else { "" };
        format!("{}: {}{doubt}", self.verdict.code(), self.reason)
    }
}

#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub problem: &'a Problem,
    pub judge: &'a Judge,
    pub program: &'a Program,
    pub limits: Limits,
    /// After this, runs fail with `Stopped`.
    pub deadline: Option<Instant>,
}

impl Trial<'_> {
    pub fn workers(&self) -> usize {
        if self.program.is_opaque {
            1
        } else {
            thread::available_parallelism().map_or(1, usize::from)
        }
    }

    pub fn attempt(&self, pair: &Pair, is_unwanted: &dyn Fn() -> bool) -> Result<Outcome> {
        let mut limits = self.limits;
        if pair.origin != Origin::Nowhere {
            // An output with more decimals than the answer may still be right.
            limits.output_bytes = (4 << 20) + 8 * pair.answer.len() as u64;
        }
        let is_late = || self.deadline.is_some_and(|deadline| Instant::now() > deadline);
        let mut run =
            self.program.run_unless(&pair.input, limits, &|| is_unwanted() || is_late())?;
        let Limits { time, memory_mib, .. } = limits;
        let Judgement { verdict, reason } = match &run.usage.ending {
            Ending::Finished => compare(self.problem, self.judge, pair, &run.output)?,
            Ending::Crashed(status) => {
                Verdict::RuntimeError.because(format!("ended with {status}."))
            }
            Ending::TimedOut => {
                Verdict::TimeLimit.because(format!("still running after {time:?}, and stopped."))
            }
            Ending::OutOfMemory => {
                Verdict::MemoryLimit.because(format!("used more than {memory_mib} MiB."))
            }
            Ending::Flooded => {
                Verdict::WrongAnswer.because("printed megabytes too much, and was stopped.")
            }
        };
        // Every outcome is kept, and a right program may print megabytes of debug output.
        if verdict == Verdict::Accepted {
            run.stderr = Vec::new();
            run.ignored_stdout
                .iter_mut()
                .for_each(|text| *text = text[..text.len().min(4096)].into());
        }
        Ok(Outcome { verdict, reason, pair: pair.clone(), run })
    }

    /// The outcomes in order, up to and with the first that `is_last`.
    pub fn run_until(
        &self,
        pairs: &[Pair],
        is_last: impl Fn(&Outcome) -> bool + Sync,
    ) -> Result<Vec<Outcome>> {
        let bar = ProgressBar::new(pairs.len() as u64).with_finish(ProgressFinish::AndClear);
        let (next, last) = (AtomicUsize::new(0), AtomicUsize::new(usize::MAX));
        let (sender, results) = mpsc::channel();
        let work = || loop {
            let at = next.fetch_add(1, Relaxed);
            let is_unwanted = || at > last.load(Relaxed);
            let Some(pair) = pairs.get(at).filter(|_| !is_unwanted()) else { break };
            let result = self.attempt(pair, &is_unwanted);
            if result.as_ref().map_or(true, &is_last) {
                last.fetch_min(at, Relaxed);
            }
            bar.inc(1);
            let _ = sender.send((at, result));
        };
        thread::scope(|scope| (0..self.workers()).for_each(|_| _ = scope.spawn(work)));
        let wanted = results.try_iter().filter(|(at, _)| *at <= last.load(Relaxed));
        wanted.sorted_by_key(|(at, _)| *at).map(|(_, result)| result).collect()
    }
}
