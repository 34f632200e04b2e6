//! What a search covered.

use super::Finding;
use super::crosscheck::ReferenceTally;
use crate::model::outcome::{Limits, Usage};
use crate::problem::{Case, Size};
use crate::runner::Mode;
use std::collections::BTreeMap;
use std::sync::Arc;

/// The case on which a figure was highest.
#[derive(Clone, Debug)]
pub struct Peak {
    pub usage: Usage,
    /// From 1.
    pub case: usize,
    pub label: String,
}

#[derive(Debug, Default)]
pub struct Summary {
    /// Inputs that the subject really ran on while searching.
    pub cases: usize,
    /// Inputs too large for a built-in subject.
    pub skipped: usize,
    pub kinds: BTreeMap<Arc<str>, usize>,
    pub smallest: Option<Size>,
    pub largest: Option<Size>,
    pub max_side: Option<usize>,
    /// Passes that came from a fresh process.
    pub cold_runs: usize,
    pub slowest: Option<Peak>,
    pub hungriest: Option<Peak>,
    pub references: Vec<ReferenceTally>,
    /// Cases that a default run would have finished, and this one did not reach.
    pub essential_left: usize,
    /// For a program.
    pub running: Option<(Mode, Limits)>,
    /// Failures that did not happen again, which qualify a pass.
    pub doubts: Vec<String>,
    pub findings: Vec<Finding>,
}

pub fn label(case: &Case, size: &Size) -> String {
    case.name
        .clone()
        .unwrap_or_else(|| format!("{}, {size}", case.kind))
}

impl Summary {
    pub(super) fn count(&mut self, position: usize, case: &Case, size: Size, usage: Option<Usage>) {
        self.cases += 1;
        *self.kinds.entry(Arc::clone(&case.kind)).or_default() += 1;
        self.smallest = Some(self.smallest.map_or(size, |known| known.min(size)));
        self.largest = self.largest.max(Some(size));
        if let Some(usage) = usage {
            self.cold_runs += 1;
            let peak = || {
                Some(Peak {
                    usage,
                    case: position + 1,
                    label: label(case, &size),
                })
            };
            if self
                .slowest
                .as_ref()
                .is_none_or(|known| usage.cpu > known.usage.cpu)
            {
                self.slowest = peak();
            }
            if self
                .hungriest
                .as_ref()
                .is_none_or(|known| usage.memory > known.usage.memory)
            {
                self.hungriest = peak();
            }
        }
    }

    /// The slowest case, if it was over the limit but not far enough to be a finding.
    pub fn slow_here(&self) -> Option<(&Peak, Limits)> {
        let (peak, (_, limits)) = self.slowest.as_ref().zip(self.running)?;
        (peak.usage.cpu > limits.time).then_some((peak, limits))
    }
}
