//! What right outputs have shown of the checker.
//!
//! With no answer at hand, the checker is given the output as the answer too. But some checkers want
//! an answer in another form, and a few outputs can pass for one by chance.

use crate::text::hash;
use std::collections::{HashMap, HashSet};

/// This many right outputs have to pass. One output counts for only so many inputs.
const PASSES_NEEDED: usize = 20;
const MOST_PASSES_OF_AN_OUTPUT: usize = 10;

/// Whether the checker can be believed without a real answer.
#[derive(Clone, Copy, PartialEq)]
pub enum Proof {
    /// It has rejected a right output in that way, or has never been tried.
    Silent,
    Unproven,
    Proven,
}

#[derive(Default)]
pub struct Evidence {
    /// For each right output that has passed as its own answer, some of its inputs. All are hashes.
    passes: HashMap<u64, HashSet<u64>>,
    pub has_rejected_a_right_output: bool,
    /// Of the answers to outputs that passed: how many it accepts as outputs, and how many it rejects.
    pub accepted_answers: usize,
    pub rejected_answers: usize,
}

impl Evidence {
    pub fn add_pass(&mut self, input: &[u8], output: &[u8]) {
        if self.proof() != Proof::Proven {
            self.passes.entry(hash(output)).or_default().insert(hash(input));
        }
    }

    pub fn proof(&self) -> Proof {
        let passes = self.passes.values().map(|inputs| inputs.len().min(MOST_PASSES_OF_AN_OUTPUT));
        if self.has_rejected_a_right_output || self.passes.is_empty() {
            Proof::Silent
        } else if passes.sum::<usize>() < PASSES_NEEDED {
            Proof::Unproven
        } else {
            Proof::Proven
        }
    }

    pub fn wants_answers_in_another_form(&self) -> bool {
        self.rejected_answers > self.accepted_answers
    }
}
