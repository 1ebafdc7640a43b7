//! The tool's side: keeps the processes in which a problem's functions run, and limits each call.

use super::{Accident, Author, Call, Request, serve};
use crate::parallel::{cores, lock};
use crate::process::USUAL_MEMORY_MIB;
use crate::process::census::resident_mib;
use crate::process::helper::{Ended, Helper, Message};
use crate::stop::{Stop, Stoppable};
use itertools::Itertools;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::time::{Duration, Instant};

pub struct Remote {
    example: PathBuf,
    idle: Mutex<Vec<Worker>>,
}

struct Worker {
    helper: Helper<serve::Head>,
    has_answered: bool,
}

impl Remote {
    /// `example` is the problem's `examples/judge.rs`, once built.
    pub fn new(example: &Path) -> Self {
        Self { example: example.into(), idle: Mutex::default() }
    }

    fn new_worker(&self) -> Stoppable<Worker> {
        let mut command = Command::new(&self.example);
        command.arg(serve::ROLE).env("RUST_BACKTRACE", "0");
        Ok(Worker { helper: Helper::start(command)?, has_answered: false })
    }
}

impl Author for Remote {
    fn call(&self, request: Request, texts: &[&str], limit: Duration) -> Stoppable<Call> {
        let may_share = !matches!(request, Request::AnswerAfresh);
        let spare = if may_share { lock(&self.idle).pop() } else { None };
        let mut worker = spare.map_or_else(|| self.new_worker(), Ok)?;
        let start = Instant::now();
        let id = worker.helper.id();
        let is_first = !worker.has_answered;
        let is_late = || start.elapsed() > limit;
        let must_stop =
            || is_late() || resident_mib(id).is_some_and(|mib| mib > USUAL_MEMORY_MIB.into());
        let result = match worker.helper.ask(&request, texts, &must_stop) {
            Ok(Ok(Message { head, texts })) => {
                worker.has_answered |= matches!(request, Request::Answer) && head.is_ok();
                if may_share {
                    lock(&self.idle).push(worker);
                }
                head.map(|head| Message { head, texts })
            }
            Ok(Err(Ended { status, last_words })) => {
                let mut lines = last_words.lines().filter(|line| !line.contains("RUST_BACKTRACE"));
                let words = format!("ended its process with {status}\n{}", lines.join("\n"));
                Err(Accident::Failed(words.trim_end().into()))
            }
            Err(Stop::Cancelled) if is_late() => Err(Accident::TimedOut(limit)),
            Err(Stop::Cancelled) => Err(Accident::OutOfMemory),
            Err(stop) => return Err(stop),
        };
        Ok(Call { result, time: start.elapsed(), is_first })
    }

    fn workers(&self) -> usize {
        cores()
    }
}
