//! Tries a few of the tests that a program has passed with CRLF. This decides no verdict.

use super::Sample;
use super::trial::{Outcome, Trial};
use crate::answers::Test;
use crate::inputs::Input;
use crate::stop::Stoppable;
use bstr::ByteSlice;
use itertools::Itertools;

const MOST_TESTS: usize = 20;

pub fn first_failure_with_crlf(sample: &Sample, trial: &Trial) -> Stoppable<Option<Outcome>> {
    let with_crlf = |test: Test| {
        let bytes = test.input.bytes.replace("\r\n", "\n").replace("\n", "\r\n");
        Test { input: Input::new(&bytes, test.input.origin), ..test }
    };
    let tests = sample.short_tests();
    let step = tests.len().div_ceil(MOST_TESTS).max(1);
    let tests = tests.into_iter().step_by(step).map(with_crlf).collect_vec();
    trial.next_where(&mut &tests[..], |outcome| Ok(outcome.failed()))
}
