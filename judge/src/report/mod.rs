//! The wording of a judgement. Each function returns text, and its caller decides where that goes.

pub mod failure;
pub mod file_hints;
pub mod passing;
pub mod verdict;

use crate::answers::Verdict;
use crate::engine::{Event, Judgement};
use crate::problem::Problem;
use crate::suite::Suite;
use crate::text::quoted;

pub fn event(event: Event, problem: &Problem) -> Option<String> {
    Some(match event {
        Event::Ran => return None,
        Event::OverTime(input) => {
            format!("Over the time limit on {}; running it again, alone.", quoted(&input.bytes))
        }
        Event::Untidy(failure) => {
            format!("So far, {} Looking for anything worse.", failure.fault.as_ref()?.reason)
        }
        Event::Failed(failure) if !verdict::is_kept_back(failure, problem) => {
            format!("\n{}", verdict::headline(failure, problem))
        }
        Event::Failed(failure) if problem.inputs.is_some() && failure.doubt().is_none() => {
            let what = if failure.has_finished() { "a wrong output" } else { "a failure" };
            format!("Found {what}. Looking for a smaller input that shows it.")
        }
        Event::Failed(_) => return None,
        Event::MainRsFails(failure) => {
            let input = failure.test.input.name_or_text();
            let doubt = if failure.is_certain() { "" } else { ", in doubt" };
            let mut note =
                main_rs_fails(&format!("{} on {input}{doubt}", failure.verdict().code()));
            if failure.verdict() == Verdict::RuntimeError {
                note += &format!(" {}", failure::last_words(&failure.run));
            }
            note
        }
        Event::MainRsDoesNotCompile => main_rs_fails(Verdict::CompileError.code()),
    })
}

fn main_rs_fails(how: &str) -> String {
    format!("Note: main.rs itself fails ({how}), so it answers nothing in place of the reference.")
}

/// All that has not been told already.
pub fn conclusion(judgement: &Judgement, suite: &Suite) -> String {
    let mut lines = vec![match &judgement.failure {
        Some(failure) => failure::describe(failure, judgement, suite),
        None if judgement.was_interrupted => passing::interrupted(&judgement.tally),
        None => passing::accepted(judgement),
    }];
    if judgement.tally.left_for_time > 0 {
        lines.push(passing::left_for_time(&judgement.tally, suite.seed));
    }
    lines.join("\n")
}
