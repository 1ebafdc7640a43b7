//! Inputs to try in place of one that fails.

use super::passes::Played;
use super::{Input, Origin};
use crate::author::{self, Author, Request};
use crate::problem::case::{AnyCase, guarded};
use crate::problem::choices::{self, Choice};
use crate::stop::Stoppable;
use anyhow::anyhow;
use std::iter::from_fn;

/// What `Case::smaller` makes of `input`, boldest first.
pub fn simpler_cases(
    cases: &AnyCase,
    input: &Input,
) -> Stoppable<impl Iterator<Item = Stoppable<Input>> + use<>> {
    let mut texts = guarded(|| (cases.smaller)(&String::from_utf8_lossy(&input.bytes)))?;
    let texts = from_fn(move || guarded(|| texts.next()).transpose());
    Ok(texts.map(|text| Ok(Input::new(text?.as_bytes(), Origin::Derived))))
}

/// Asks to record a draw, or to play `choices`. The generator may crash on choices that chance
/// would never make, and then there is no input.
pub fn played(
    author: &dyn Author,
    request: Request,
    choices: &[Choice],
) -> Stoppable<Option<Played>> {
    match author.call(request, &[&choices::to_text(choices)], author::TIME_LIMIT)?.result {
        Ok(mut reply) => {
            let choices = choices::from_text(&reply[1]);
            Ok(Some(Played { text: reply.swap_remove(0), choices }))
        }
        Err(accident) if accident.is_crash() => Ok(None),
        Err(accident) => Err(anyhow!("the generator {accident}").into()),
    }
}
