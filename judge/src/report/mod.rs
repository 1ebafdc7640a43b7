//! The wording of a judgement. Each function returns text, and its caller decides where that goes.

pub mod failure;
pub mod file_hints;
pub mod passing;
pub mod verdict;

use crate::engine::{Event, Judgement};
use crate::problem::Problem;
use crate::text::quoted;

pub fn event(event: Event) -> Option<String> {
    Some(match event {
        Event::Ran => return None,
        Event::OverTime(input) => {
            format!("Over the time limit on {}; running it again, alone.", quoted(&input.bytes))
        }
        Event::Untidy(failure) => {
            format!("So far, {} Looking for anything worse.", failure.fault.as_ref()?.reason)
        }
        Event::Failed(failure) => format!("\n{}", verdict::headline(failure)),
        Event::MainRsFails(failure) => {
            let input = &failure.test.input;
            let name = input.file().unwrap_or_else(|| quoted(&input.bytes));
            main_rs_fails(&format!("{} on {name}", failure.verdict().code()))
        }
    })
}

pub fn main_rs_fails(how: &str) -> String {
    format!("Note: main.rs itself fails ({how}), so it answers nothing in place of the reference.")
}

/// All that follows the headline, which has been told already.
pub fn conclusion(judgement: &Judgement, problem: &Problem) -> String {
    let Judgement { tally, failure, .. } = judgement;
    match failure {
        Some(failure) => failure::describe(failure, tally, problem),
        None if judgement.was_interrupted => passing::interrupted(tally),
        None => passing::accepted(tally),
    }
}
