//! The wording of a judgement. Each function returns text, and its caller decides where that goes.

mod failure;
pub mod file_hints;
pub mod passing;

use crate::engine::Judgement;
use crate::problem::Problem;

/// All that follows the headline, which the engine has told already.
pub fn conclusion(judgement: &Judgement, problem: &Problem) -> String {
    let Judgement { tally, failure, .. } = judgement;
    match failure {
        Some(failure) => failure::describe(failure, tally, problem),
        None if judgement.was_interrupted => passing::interrupted(tally),
        None => passing::accepted(tally),
    }
}
