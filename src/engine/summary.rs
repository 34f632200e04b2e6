//! What a search covered.

use super::examine::Pass;
use super::{Finding, ReferenceTally};
use crate::judge::Task;
use crate::model::{Extent, Limits, Size, Usage, Validity, WarmMode};
use crate::problem::Case;
use std::collections::BTreeMap;
use std::sync::Arc;

/// How many different right answers are remembered, to tell whether any check could have failed.
const SAMPLED_TASKS: usize = 3;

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
    /// Inputs that the subject ran on while searching.
    pub cases: usize,
    /// Passes whose output was compared with a right one, or judged by an interactor.
    pub compared: usize,
    /// Inputs too large for a built-in subject.
    pub skipped: usize,
    /// Some passes were on inputs of an inferred format.
    pub has_guessed: bool,
    pub kinds: BTreeMap<Arc<str>, usize>,
    pub smallest: Option<Size>,
    pub largest: Option<Size>,
    pub largest_compared: Option<Size>,
    /// How near each of the format's sizes came to its limit, if the inputs were made from one.
    pub extents: Vec<Extent>,
    pub compared_extents: Vec<Extent>,
    /// Lines of the subject that no traced input reached.
    pub unreached_lines: Vec<usize>,
    pub max_side: Option<usize>,
    /// Passes that came from a fresh process.
    pub cold_runs: usize,
    pub slowest: Option<Peak>,
    pub hungriest: Option<Peak>,
    pub references: Vec<ReferenceTally>,
    /// A default run would have gone on to cases that this one did not reach.
    pub has_essentials_left: bool,
    /// For a program.
    pub limits: Option<Limits>,
    pub warm_mode: Option<WarmMode>,
    /// The first passes that had different right answers.
    pub sampled_tasks: Vec<Task>,
    /// The first case whose output was right but for its spacing.
    pub respaced: Option<String>,
    pub findings: Vec<Finding>,
}

pub fn label(case: &Case, size: &Size) -> String {
    case.name
        .clone()
        .unwrap_or_else(|| format!("{}, {size}", case.kind))
}

fn widen(known: &mut Vec<Extent>, reached: &[Extent]) {
    for extent in reached {
        match known.iter_mut().find(|known| known.name == extent.name) {
            Some(known) => known.value = known.value.max(extent.value),
            None => known.push(extent.clone()),
        }
    }
}

impl Summary {
    /// Returns the case's number, from 1.
    pub(super) fn count(&mut self, case: &Case, size: Size) -> usize {
        self.cases += 1;
        *self.kinds.entry(Arc::clone(&case.kind)).or_default() += 1;
        self.smallest = Some(self.smallest.map_or(size, |known| known.min(size)));
        self.largest = self.largest.max(Some(size));
        self.cases
    }

    /// Takes back the last count, for a case that will be run again.
    pub(super) fn uncount(&mut self, case: &Case) {
        self.cases -= 1;
        self.kinds
            .entry(Arc::clone(&case.kind))
            .and_modify(|count| *count -= 1);
    }

    pub(super) fn count_pass(&mut self, pass: &Pass) -> usize {
        let number = self.count(&pass.case, pass.size);
        self.add_usage(number, pass, pass.outcome.usage);
        self.has_guessed |= pass.case.validity() == Validity::Assumed;
        widen(&mut self.extents, &pass.case.extents);
        if pass.is_respaced && self.respaced.is_none() {
            self.respaced = Some(format!("case {number} ({})", label(&pass.case, &pass.size)));
        }
        if pass.is_judged {
            self.compared += 1;
            widen(&mut self.compared_extents, &pass.case.extents);
            self.largest_compared = self.largest_compared.max(Some(pass.size));
            let is_new = || {
                self.sampled_tasks
                    .iter()
                    .all(|known| known.expected != pass.task.expected)
            };
            if self.sampled_tasks.len() < SAMPLED_TASKS && is_new() {
                self.sampled_tasks.push(pass.task.clone());
            }
        }
        number
    }

    pub(super) fn add_usage(&mut self, number: usize, pass: &Pass, usage: Option<Usage>) {
        let Some(usage) = usage else { return };
        self.cold_runs += 1;
        let peak = || {
            Some(Peak {
                usage,
                case: number,
                label: label(&pass.case, &pass.size),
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
