//! The helper's side: calls the problem's functions.

use super::{Accident, Reply, Request};
use crate::problem::generator::{Drawn, Generator};
use crate::problem::rng::Rng;
use crate::problem::{Checker, Inputs, Problem, choices};
use crate::process::helper::{self, Message};
use crate::stop::{catch_panic, unless_declined};
use anyhow::Result;
use std::cell::Cell;
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

/// The first argument of such a helper.
pub const ROLE: &str = "call-functions";
/// A brute force may recurse as deeply as a solution.
const STACK_BYTES: usize = 1 << 30;
/// The tool is told this often that the generator has returned, and is being called again.
const PULSE: Duration = Duration::from_millis(100);

pub type Head = Result<(), Accident>;

pub fn main(problem: &Problem) -> Result<()> {
    let (sender, requests) = mpsc::channel::<Message<Request>>();
    thread::scope(|scope| {
        thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || {
            let last_pulse = Cell::new(Instant::now());
            let pulse = || {
                if last_pulse.get().elapsed() > PULSE {
                    last_pulse.set(Instant::now());
                    helper::pulse();
                }
            };
            for Message { head, texts } in requests {
                let _ = match respond(problem, head, &texts, &pulse) {
                    Ok(reply) => helper::reply(&Head::Ok(()), &reply),
                    Err(accident) => helper::reply(&Head::Err(accident), &[]),
                };
            }
        })?;
        // This thread stays free to notice the tool's end, even if a function never returns.
        helper::listen(|request| _ = sender.send(request));
        helper::end_self()
    })
}

/// Calls the function that `request` asks for, on this thread. `pulse` comes before each call of
/// the generator.
pub fn respond(
    problem: &Problem,
    request: Request,
    texts: &[impl AsRef<str>],
    pulse: &dyn Fn(),
) -> Result<Reply, Accident> {
    const MISSING: &str = "examples/judge.rs should have such a function";
    let text = |at: usize| texts[at].as_ref();
    let function = &|rng: &mut Rng, size: usize| {
        let Some(Inputs::Drawn(function)) = problem.inputs else { panic!("{MISSING}") };
        pulse();
        function(rng, size)
    };
    let generator = |keeps_choices: bool| Generator { problem, function, keeps_choices };
    let with_choices = |drawn: Drawn| vec![drawn.text, choices::to_text(&drawn.choices)];
    let reply = catch_panic(|| match request {
        Request::Aim { seed } => {
            let Some(Inputs::Aimed(generate)) = problem.inputs else { panic!("{MISSING}") };
            generate(seed)
        }
        Request::Draw(draw) => generator(false).draw(draw).map(|drawn| vec![drawn.text]),
        Request::Record(draw) => generator(true).draw(draw).map(with_choices),
        Request::Play { largest_size } => {
            generator(true).play(choices::from_text(text(0)), largest_size).map(with_choices)
        }
        Request::Answer | Request::AnswerAfresh => {
            unless_declined(|| vec![problem.reference.expect(MISSING)(text(0))])
        }
        Request::Check => match problem.checker {
            Some(Checker::Function(check)) => {
                Some(Vec::from_iter(check(text(0), text(1), text(2)).err()))
            }
            _ => Some(Vec::new()),
        },
    });
    reply.map_err(Accident::Panicked)?.ok_or(Accident::Declined)
}
