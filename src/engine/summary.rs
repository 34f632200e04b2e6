//! What a search covered, and what it comes to.

use super::conclusion::Reason;
use super::crosscheck::ReferenceTally;
use super::examine::Pass;
use super::finding::Finding;
use crate::judge::Task;
use crate::model::{DoubtKind, Extent, Limits, Question, Size, Usage, Validity, WarmMode};
use crate::problem::Case;
use serde::Serialize;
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

/// Something that a person must look at.
#[derive(Debug)]
pub struct Doubt {
    pub kind: DoubtKind,
    /// Ends in the question that decides it.
    pub text: String,
    pub example: Option<Finding>,
}

impl Doubt {
    pub fn new(kind: DoubtKind, text: String) -> Self {
        Self {
            kind,
            text,
            example: None,
        }
    }

    pub fn shown_by(question: Question, example: Finding) -> Self {
        Self {
            example: Some(example),
            ..Self::new(question.kind, question.text)
        }
    }
}

/// What a whole run comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum RunOutcome {
    Passed,
    Failed,
    Unsure,
}

#[derive(Debug, Default)]
pub struct Summary {
    /// Inputs that the subject ran on while searching.
    pub cases: usize,
    /// Passes whose output was compared with a right one, or judged by an interactor.
    pub compared: usize,
    /// Passes of ordinary size that there was no answer to.
    pub unanswered: usize,
    /// Inputs that say nothing about the subject.
    pub not_judged: BTreeMap<Reason, usize>,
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
    /// That is because a default run's own time ran out.
    pub was_too_slow: bool,
    /// The cases of each kind that were begun on, and not reached.
    pub untried: BTreeMap<&'static str, usize>,
    /// For a program.
    pub limits: Option<Limits>,
    pub warm_mode: Option<WarmMode>,
    /// The first passes that had different right answers.
    pub sampled_tasks: Vec<Task>,
    /// The first case whose output was right but for its spacing.
    pub respaced: Option<String>,
    /// A sentence for each part of the format that no input had.
    pub gaps: Vec<String>,
    /// Proven failures.
    pub findings: Vec<Finding>,
    /// Empty if there is a finding.
    pub doubts: Vec<Doubt>,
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
    pub fn outcome(&self) -> RunOutcome {
        if !self.findings.is_empty() {
            RunOutcome::Failed
        } else if !self.doubts.is_empty() {
            RunOutcome::Unsure
        } else {
            RunOutcome::Passed
        }
    }

    /// Returns the case's number, from 1.
    pub(super) fn count(&mut self, case: &Case, size: Size) -> usize {
        self.cases += 1;
        *self.kinds.entry(Arc::clone(&case.kind)).or_default() += 1;
        self.smallest = Some(self.smallest.map_or(size, |known| known.min(size)));
        self.largest = self.largest.max(Some(size));
        self.cases
    }

    pub(super) fn add_pass(&mut self, number: usize, pass: &Pass) {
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
        } else if !pass.case.is_heavy {
            self.unanswered += 1;
        }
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
