//! The tool's side: keeps the processes in which a problem's functions run, and limits each call.

use super::meter::Meter;
use super::{Accident, Author, Call, Request, serve};
use crate::parallel::{cores, lock};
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
    /// By the clock, in all of its calls of the reference.
    time_on_reference: Duration,
}

impl Remote {
    /// `example` is the problem's `examples/judge.rs`, once built.
    pub fn new(example: &Path) -> Self {
        Self { example: example.into(), idle: Mutex::default() }
    }

    fn new_worker(&self) -> Stoppable<Worker> {
        let mut command = Command::new(&self.example);
        command.arg(serve::ROLE).env("RUST_BACKTRACE", "0");
        let helper = Helper::start(command)?;
        Ok(Worker { helper, has_answered: false, time_on_reference: Duration::ZERO })
    }
}

impl Author for Remote {
    fn call(&self, request: Request, texts: &[&str], limit: Duration) -> Stoppable<Call> {
        let may_share = !matches!(request, Request::AnswerAfresh);
        let spare = if may_share { lock(&self.idle).pop() } else { None };
        let mut worker = spare.map_or_else(|| self.new_worker(), Ok)?;
        let start = Instant::now();
        let meter = Meter::start(worker.helper.id(), limit);
        let is_reference = matches!(request, Request::Answer | Request::AnswerAfresh);
        let is_setting_up = is_reference && worker.time_on_reference.is_zero();
        let mut set_up = None;
        let result =
            match worker.helper.ask(&request, texts, &|| meter.must_stop(), &|| meter.restart()) {
                Ok(Ok(Message { head, texts })) => {
                    if let Request::Answer = request {
                        worker.time_on_reference += start.elapsed();
                        if head.is_ok() && !worker.has_answered {
                            worker.has_answered = true;
                            set_up = Some(worker.time_on_reference);
                        }
                    }
                    if may_share {
                        lock(&self.idle).push(worker);
                    }
                    head.map(|()| texts)
                }
                Ok(Err(Ended { status, last_words })) => {
                    let mut lines =
                        last_words.lines().filter(|line| !line.contains("RUST_BACKTRACE"));
                    let words = format!("ended its process with {status}\n{}", lines.join("\n"));
                    Err(Accident::Failed(words.trim_end().into()))
                }
                Err(Stop::Cancelled) if meter.is_late() => Err(Accident::TimedOut(limit)),
                Err(Stop::Cancelled) => Err(Accident::OutOfMemory),
                Err(stop) => return Err(stop),
            };
        // A process that has ended will have to be set up again, so that time does count.
        let has_survived =
            matches!(result, Ok(_) | Err(Accident::Declined | Accident::Panicked(_)));
        let is_free = is_setting_up && has_survived;
        Ok(Call {
            result,
            time: if is_free { Duration::ZERO } else { meter.cpu_time.get() },
            set_up,
        })
    }

    fn workers(&self) -> usize {
        cores()
    }
}
