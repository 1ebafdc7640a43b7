//! Cases in files. They are read when they are needed, so that a large folder fits in memory.

use super::pairing::Pair;
use super::test::{Answer, Input, Origin, Skip, Test, Witness};
use crate::files;
use anyhow::Result;
use itertools::Itertools;

/// A round holds about this much of saved input.
const ROUND_BYTES: u64 = 32 << 20;

pub struct SavedCase {
    pub pair: Pair,
    /// An earlier run saved it. Its answer file may be stale, so the reference comes first.
    pub has_failed_before: bool,
    bytes: u64,
    /// What the reference made of the input. The text is kept only if it will be needed.
    pub by_reference: Result<Answer, Skip>,
    /// Of the answer file.
    pub doubt: Option<String>,
}

impl SavedCase {
    /// The cases of `pairs`, smallest first.
    pub fn list(pairs: Vec<Pair>, has_failed_before: bool) -> Vec<Self> {
        let cases = pairs.into_iter().map(|pair| {
            // A file that cannot be read is reported when it is loaded.
            let bytes = pair.input.metadata().map_or(0, |file| file.len());
            Self {
                pair,
                has_failed_before,
                bytes,
                by_reference: Err(Skip::PastLimits),
                doubt: None,
            }
        });
        cases.sorted_by_key(|case| case.bytes).collect()
    }

    pub fn load(&self) -> Result<Test> {
        let Pair { input, answer } = &self.pair;
        let origin = if self.has_failed_before { Origin::Failure } else { Origin::File };
        let input = Input::new(&files::read(input)?, origin(input.clone()));
        let is_replaced = self.has_failed_before && self.by_reference.is_ok();
        let (Some(path), false) = (answer, is_replaced) else {
            return Ok(Test::new(input, self.by_reference.clone()));
        };
        let mut answer = Answer::new(&files::read(path)?, Witness::File);
        answer.doubt.clone_from(&self.doubt);
        Ok(Test::new(input, Ok(answer)))
    }
}

/// Takes a round's worth off the front of `cases`: at least one, if there is one.
pub fn take_round(cases: &mut &[SavedCase]) -> Result<Vec<Test>> {
    let mut tests = Vec::new();
    let mut bytes: u64 = 0;
    while bytes < ROUND_BYTES
        && let Some(case) = cases.split_off_first()
    {
        bytes += case.bytes;
        tests.push(case.load()?);
    }
    Ok(tests)
}
