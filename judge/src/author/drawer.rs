//! Calls the generator. A lean, or a list of choices, may send it into a loop that chance never
//! would. If that loop draws nothing, only time can end it, so all such calls share one time limit.

use super::{Accident, Author, Reply, Request, TIME_LIMIT};
use crate::stop::Stoppable;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::time::Duration;

/// A steered call gets this, and that many times the slowest other call up to its size.
const LEAST_LIMIT: Duration = Duration::from_millis(250);
const TIMES_THE_SLOWEST: u32 = 50;

type Response = Stoppable<Result<Reply, Accident>>;

pub struct Drawer<'a> {
    author: &'a dyn Author,
    slowest_by_size: RefCell<BTreeMap<usize, Duration>>,
    /// For steered calls that have to be stopped.
    time_left: Cell<Duration>,
}

impl<'a> Drawer<'a> {
    pub fn new(author: &'a dyn Author) -> Self {
        Self { author, slowest_by_size: RefCell::default(), time_left: TIME_LIMIT.into() }
    }

    /// It makes no more steered calls.
    pub fn is_spent(&self) -> bool {
        self.time_left.get() < LEAST_LIMIT
    }

    /// The largest that it has been given in a call that was not steered.
    pub fn largest_size(&self) -> usize {
        self.slowest_by_size.borrow().keys().max().copied().unwrap_or(1)
    }

    pub fn call(&self, request: Request, choices: &str) -> Response {
        match request {
            Request::Play { largest_size } => self.steered(request, choices, largest_size),
            Request::Draw(draw) if draw.is_steered() => self.steered(request, choices, draw.size),
            // What is recorded has been drawn before, so it is known to end.
            Request::Draw(draw) | Request::Record(draw) => self.trusted(request, draw.size),
            _ => self.trusted(request, 0),
        }
    }

    fn trusted(&self, request: Request, size: usize) -> Response {
        let call = self.author.call(request, &[], TIME_LIMIT)?;
        let mut slowest_by_size = self.slowest_by_size.borrow_mut();
        let slowest = slowest_by_size.entry(size).or_default();
        *slowest = call.time.max(*slowest);
        Ok(call.result)
    }

    fn steered(&self, request: Request, choices: &str, size: usize) -> Response {
        if self.is_spent() {
            return Ok(Err(Accident::TimedOut(TIME_LIMIT)));
        }
        let slowest = self.slowest_by_size.borrow().range(..=size).map(|(_, time)| *time).max();
        let limit = LEAST_LIMIT + TIMES_THE_SLOWEST * slowest.unwrap_or_default();
        let limit = limit.min(self.time_left.get());
        let result = self.author.call(request, &[choices], limit)?.result;
        if let Err(Accident::TimedOut(_) | Accident::OutOfMemory) = result {
            self.time_left.update(|left| left - limit);
        }
        Ok(result)
    }
}
