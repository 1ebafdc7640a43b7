//! Cases in files. They are read when they are needed, so that a large folder fits in memory.

use crate::answers::{Answer, Skip, Test, Witness};
use crate::failures::Remembered;
use crate::files;
use crate::inputs::{Input, Origin, Pair};
use anyhow::Result;
use itertools::Itertools;
use std::sync::Arc;

/// A round holds about this much of saved input.
const ROUND_BYTES: u64 = 32 << 20;

#[derive(Clone)]
pub struct SavedCase {
    pub pair: Pair,
    earlier: Option<Arc<Remembered>>,
    /// It is used if there is no answer file.
    pub by_reference: Result<Answer, Skip>,
}

impl SavedCase {
    /// The cases of `pairs`, smallest first.
    pub fn list(pairs: &[Pair]) -> Vec<Self> {
        let cases = pairs.iter().map(|pair| Self::new(pair.clone(), None));
        cases.sorted_by_cached_key(Self::bytes).collect()
    }

    /// An answer that the user gave is used as it is. For any other, today's reference is asked.
    pub fn remembered(failure: &Remembered) -> Self {
        let pair = Pair { input: failure.copy.input.clone(), answer: failure.users_answer() };
        Self::new(pair, Some(failure.clone().into()))
    }

    fn new(pair: Pair, earlier: Option<Arc<Remembered>>) -> Self {
        Self { pair, earlier, by_reference: Err(Skip::Unasked) }
    }

    /// A file that cannot be read is reported when it is loaded.
    fn bytes(&self) -> u64 {
        self.pair.input.metadata().map_or(0, |file| file.len())
    }

    pub fn load(&self) -> Result<Test> {
        let input = Input::new(&files::read(&self.pair.input)?, Origin::File(self.pair.clone()));
        let answer = match &self.pair.answer {
            Some(path) => Ok(Answer::new(&files::read(path)?, Witness::File)),
            None => self.by_reference.clone(),
        };
        Ok(Test { earlier: self.earlier.clone(), ..Test::new(input, answer) })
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
