//! Cases in files. They are read when they are needed, so that a large folder fits in memory.

use crate::answers::{Answer, Skip, Test, Witness};
use crate::failures::Remembered;
use crate::files;
use crate::inputs::folder::{CARGO_ONLY, UNTIDY};
use crate::inputs::{Input, Origin, Pair};
use crate::text::cleaned;
use anyhow::Result;
use encoding_rs::Encoding;
use itertools::Itertools;
use std::sync::Arc;

/// A round holds about this much of saved input.
const ROUND_BYTES: u64 = 32 << 20;

#[derive(Clone)]
pub struct SavedCase {
    pub pair: Pair,
    earlier: Option<Arc<Remembered>>,
    cleaning: Cleaning,
    /// It is used if there is no answer file.
    pub by_reference: Result<Answer, Skip>,
}

/// When an input is rid of what an editor adds, so that no program is blamed for that.
#[derive(Clone, Copy, PartialEq)]
pub enum Cleaning {
    /// For the problem's own cases.
    Always,
    /// For what may be a judge's own file. That can have CRLF, but never this mark.
    AfterByteOrderMark,
    /// For cases that are untidy on purpose.
    Never,
}

impl SavedCase {
    /// The cases of `pairs`, smallest first.
    pub fn list(pairs: &[Pair], cleaning: Cleaning) -> Vec<Self> {
        let cases = pairs.iter().map(|pair| Self::new(pair.clone(), None, cleaning));
        cases.sorted_by_cached_key(Self::bytes).collect()
    }

    /// An answer that the user gave is used as it is. For any other, today's reference is asked.
    pub fn remembered(failure: &Remembered) -> Self {
        let pair = Pair { input: failure.copy.input.clone(), answer: failure.users_answer() };
        Self::new(pair, Some(failure.clone().into()), Cleaning::AfterByteOrderMark)
    }

    fn new(pair: Pair, earlier: Option<Arc<Remembered>>, mut cleaning: Cleaning) -> Self {
        if pair.input.iter().any(|folder| folder == UNTIDY || folder == CARGO_ONLY) {
            cleaning = Cleaning::Never;
        }
        Self { pair, earlier, cleaning, by_reference: Err(Skip::Unasked) }
    }

    /// A file that cannot be read is reported when it is loaded.
    fn bytes(&self) -> u64 {
        self.pair.input.metadata().map_or(0, |file| file.len())
    }

    pub fn load(&self) -> Result<Test> {
        let mut bytes = files::read(&self.pair.input)?;
        let has_mark = Encoding::for_bom(&bytes).is_some();
        let is_cleaned = match self.cleaning {
            // Cleaning would spoil the letters of any other encoding.
            Cleaning::Always => has_mark || str::from_utf8(&bytes).is_ok(),
            Cleaning::AfterByteOrderMark => has_mark,
            Cleaning::Never => false,
        };
        if is_cleaned {
            bytes = cleaned(&bytes).into();
        }
        let input = Input::new(&bytes, Origin::File(self.pair.clone()));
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
