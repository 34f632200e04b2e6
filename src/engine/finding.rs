//! Turns a confirmed failure into a finding: shrunk, explained and saved.

use super::crosscheck::CrossCheck;
use super::judge::Failure;
use super::{Engine, Event, Subject};
use crate::corpus::findings::Record;
use crate::drawing::Drawing;
use crate::interrupt;
use crate::outcome::Limits;
use crate::problem::{Listing, Size};
use anyhow::Result;
use std::path::PathBuf;

#[derive(Debug)]
pub struct Finding {
    pub failure: Failure,
    pub size: Size,
    /// The first failing case's place in the search, from 1.
    pub case: usize,
    /// Where that case came from.
    pub source: String,
    /// The input before shrinking.
    pub original: String,
    pub shrink_runs: usize,
    pub limits: Limits,
    pub drawing: Option<Drawing>,
    pub diagnosis: Option<Listing>,
    pub remarks: Vec<String>,
    /// The input's file, or why there is none.
    pub file: Result<PathBuf, String>,
}

/// An error that only an interrupt caused must not cost the finding.
fn unless_interrupted<T: Default>(result: Result<T>) -> Result<T> {
    if interrupt::requested() { Ok(result.unwrap_or_default()) } else { result }
}

impl Engine<'_> {
    /// A finding for a failure as it stands.
    pub(super) fn unshrunk(&self, subject: &dyn Subject, failure: Failure, case: usize, source: String) -> Finding {
        let size = self.problem.size(&failure.input);
        Finding {
            original: failure.input.clone(),
            drawing: None,
            failure,
            size,
            case,
            source,
            shrink_runs: 0,
            limits: subject.limits(),
            diagnosis: None,
            remarks: Vec::new(),
            file: Err("it was not asked for".into()),
        }
    }

    pub(super) fn investigate(
        &self,
        subject: &dyn Subject,
        mut finding: Finding,
        keep_symptom: bool,
    ) -> Result<Finding> {
        let original = finding.failure;
        let shrunk = self.shrink(subject, &original, keep_symptom)?;
        let failure = shrunk.failure;
        unless_interrupted(CrossCheck::insist(self.problem, &failure.input, &failure.expected))?;
        let inconsistency = unless_interrupted(self.inconsistency(subject, &failure))?;
        if inconsistency.is_none() && finding.remarks.is_empty() {
            let fault = unless_interrupted(self.diagnose(subject, &failure, &original))?;
            finding.diagnosis = fault.map(|fault| Listing { name: fault.name.clone(), about: fault.about.clone() });
        }
        if finding.remarks.is_empty() {
            finding.remarks.extend(inconsistency);
        }
        if !interrupt::requested() {
            finding.remarks.extend(unless_interrupted(self.causes(subject, &failure, &original))?);
        }
        finding.remarks.extend(shrunk.remarks);
        Ok(Finding { size: self.problem.size(&failure.input), failure, shrink_runs: shrunk.runs, ..finding })
    }

    /// Saves a finding unless it has a file, and announces it. One that cannot be saved is still announced.
    pub(super) fn publish(&self, mut finding: Finding) -> Finding {
        if let (Some(store), Err(_)) = (self.store, &finding.file) {
            let record = Record {
                seed: self.seed,
                case: Some(finding.case),
                verdict: finding.failure.verdict,
                actual: &finding.failure.outcome.stdout,
                diagnosis: finding.diagnosis.as_ref().map(|fault| fault.name.as_str()),
                original: &finding.original,
            };
            finding.file = store
                .save(&finding.failure.input, &finding.failure.expected, record)
                .map_err(|error| format!("{error:#}"));
        }
        finding.drawing = self.problem.explain(&finding.failure.input);
        self.relay_notes();
        (self.observer)(Event::Found(&finding));
        finding
    }
}
