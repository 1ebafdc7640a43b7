//! The helper's side: calls the problem's functions.

use super::{Accident, Reply, Request};
use crate::problem::{Checker, Inputs, Problem};
use crate::process::helper::{self, Message};
use crate::stop::catch_panic;
use anyhow::Result;
use std::sync::mpsc;
use std::thread;

/// The first argument of such a helper.
pub const ROLE: &str = "call-functions";
/// A brute force may recurse as deeply as a solution.
const STACK_BYTES: usize = 1 << 30;

pub type Head = Result<Vec<Vec<usize>>, Accident>;

pub fn main(problem: &Problem) -> Result<()> {
    let (sender, requests) = mpsc::channel::<Message<Request>>();
    thread::scope(|scope| {
        thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || {
            for Message { head, texts } in requests {
                let _ = match respond(problem, head, &texts) {
                    Ok(reply) => helper::reply(&Head::Ok(reply.head), &reply.texts),
                    Err(accident) => helper::reply(&Head::Err(accident), &[]),
                };
            }
        })?;
        // This thread stays free to notice the tool's end, even if a function never returns.
        helper::listen(|request| _ = sender.send(request));
        helper::end_self()
    })
}

/// Calls the function that `request` asks for, on this thread.
pub fn respond(
    problem: &Problem,
    request: Request,
    texts: &[impl AsRef<str>],
) -> Result<Reply, Accident> {
    let text = |at: usize| texts[at].as_ref();
    let mut reply = Reply { head: Vec::new(), texts: Vec::new() };
    catch_panic(|| {
        match (request, &problem.inputs) {
            (Request::Aim { seed }, Some(Inputs::Aimed(cases))) => {
                let past_limits = Accident::Failed("made an input that is past the limits".into());
                reply.texts = (cases.generate)(seed).ok_or(past_limits)?;
            }
            (Request::Draw(draw), Some(Inputs::Drawn(generator))) => {
                for drawn in draw.from(*generator) {
                    reply.head.push(drawn.case_lengths);
                    reply.texts.push(drawn.text);
                }
            }
            (Request::Answer | Request::AnswerAfresh, _) => {
                let answer = problem.reference.expect("examples/judge.rs should have one");
                reply.texts.push(answer(text(0)));
            }
            (Request::Check, _) => {
                if let Some(Checker::Function(check)) = problem.checker {
                    reply.texts.extend(check(text(0), text(1), text(2)).err());
                }
            }
            _ => panic!("examples/judge.rs should have such a generator"),
        }
        Ok(())
    })
    .map_err(|panic| match request {
        Request::Answer | Request::AnswerAfresh if panic.is_from_decline() => Accident::Declined,
        _ => Accident::Panicked(panic),
    })??;
    Ok(reply)
}
