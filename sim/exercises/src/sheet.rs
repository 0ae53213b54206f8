//! The sheet on which the judges note what a design has done right and wrong.

use crate::mismatch::{Mismatch, Verdict};
use std::collections::BTreeSet;

/// One thing that an exercise asks for, as a sentence.
pub type Requirement = &'static str;

/// Every exercise asks for these two.
pub const SOUND: Requirement = "It has the exercise's ports, and can be built as it is written.";
pub const ONE_CLOCK: Requirement = "Every register is clocked by clk.";

#[derive(Default)]
pub struct Sheet {
    tried: Vec<Requirement>,
    failed: Vec<Requirement>,
    refuted: BTreeSet<&'static str>,
    /// The first that has not been taken yet.
    pub mismatch: Option<Box<Mismatch>>,
    /// The design's main output has changed at least once.
    pub is_alive: bool,
}

impl Sheet {
    /// Notes a verdict. A requirement that has failed already is not judged again.
    pub fn judge(&mut self, requirement: Requirement, verdict: impl FnOnce() -> Verdict) {
        if self.has_failed(requirement) {
            return;
        }
        if !self.has_tried(requirement) {
            self.tried.push(requirement);
        }
        if let Err(mismatch) = verdict() {
            self.failed.push(requirement);
            self.mismatch.get_or_insert(mismatch);
        }
    }

    pub fn has_tried(&self, requirement: Requirement) -> bool {
        self.tried.contains(&requirement)
    }

    pub fn has_failed(&self, requirement: Requirement) -> bool {
        self.failed.contains(&requirement)
    }

    pub fn is_clean(&self) -> bool {
        self.failed.is_empty()
    }

    /// Notes that the design has done something that this mistake would not allow.
    pub fn refute(&mut self, theory: &'static str) {
        self.refuted.insert(theory);
    }

    pub fn is_refuted(&self, theory: &str) -> bool {
        self.refuted.contains(theory)
    }
}
