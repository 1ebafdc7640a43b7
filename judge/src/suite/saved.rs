//! Cases in files. They are read when they are needed, so that a large folder fits in memory.

use super::failures::{Remembered, Source};
use super::pairing::Pair;
use super::test::{Answer, Input, Origin, Skip, Test, Witness};
use crate::files;
use anyhow::Result;
use itertools::Itertools;

/// A round holds about this much of saved input.
const ROUND_BYTES: u64 = 32 << 20;

#[derive(Clone)]
pub struct SavedCase {
    pub pair: Pair,
    origin: Origin,
    /// It is used if there is no answer file.
    pub by_reference: Result<Answer, Skip>,
}

impl SavedCase {
    /// The cases of `pairs`, smallest first.
    pub fn list(pairs: &[Pair]) -> Vec<Self> {
        let cases = pairs.iter().map(|pair| Self::new(pair.clone(), Origin::File(pair.clone())));
        cases.sorted_by_cached_key(Self::bytes).collect()
    }

    /// The saved answer is used if it is the user's own. One of unknown source is used only if the
    /// problem has no reference. Otherwise today's reference is asked.
    pub fn remembered(failure: &Remembered, has_reference: bool) -> Self {
        let mut pair = failure.copy.clone();
        if !failure.source.has_users_answer()
            && (has_reference || failure.source != Source::Unknown)
        {
            pair.answer = None;
        }
        Self::new(pair, Origin::Failure(failure.clone()))
    }

    fn new(pair: Pair, origin: Origin) -> Self {
        Self { pair, origin, by_reference: Err(Skip::Unasked) }
    }

    /// A file that cannot be read is reported when it is loaded.
    fn bytes(&self) -> u64 {
        self.pair.input.metadata().map_or(0, |file| file.len())
    }

    pub fn load(&self) -> Result<Test> {
        let input = Input::new(&files::read(&self.pair.input)?, self.origin.clone());
        let answer = match &self.pair.answer {
            Some(path) => Ok(Answer::new(&files::read(path)?, Witness::File)),
            None => self.by_reference.clone(),
        };
        Ok(Test::new(input, answer))
    }
}

/// Takes a round's worth off the front of `cases`: at least one, if there is one.
pub fn take_round(cases: &mut &[SavedCase]) -> Result<Vec<Test>> {
    let mut tests = Vec::new();
    let mut bytes: u64 = 0;
    while bytes < ROUND_BYTES
        && let Some(case) = cases.split_off_first()
    {
        bytes += case.bytes();
        tests.push(case.load()?);
    }
    Ok(tests)
}
