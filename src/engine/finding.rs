//! Turns a confirmed failure into a finding: shrunk, explained and saved.

use super::crosscheck::CrossCheck;
use super::judge::Failure;
use super::shrink::Shrunk;
use super::{Engine, Event, Subject};
use crate::corpus::findings::Record;
use crate::interrupt;
use crate::model::drawing::Drawing;
use crate::model::outcome::Limits;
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

impl Engine<'_> {
    /// A finding for a failure as it stands.
    pub(super) fn unshrunk(
        &self,
        subject: &dyn Subject,
        failure: Failure,
        case: usize,
        source: String,
    ) -> Finding {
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
    ) -> Finding {
        let original = finding.failure;
        let shrink = || {
            let shrunk = self.shrink(subject, &original, keep_symptom)?;
            match CrossCheck::insist(
                self.problem,
                &shrunk.failure.input,
                &shrunk.failure.expected,
            ) {
                Err(error) if !interrupt::requested() => Err(error),
                _ => Ok(Some(shrunk)),
            }
        };
        let unshrunk = || Shrunk {
            failure: original.clone(),
            runs: 0,
            remarks: Vec::new(),
        };
        let Shrunk {
            failure,
            runs,
            remarks,
        } = self
            .optional("shrinking", shrink())
            .unwrap_or_else(unshrunk);
        if finding.remarks.is_empty() {
            finding
                .remarks
                .extend(self.optional("repeating it", self.inconsistency(subject, &failure)));
        }
        // A program that is not deterministic behaves like nothing in particular.
        if finding.remarks.is_empty() {
            let fault = self.optional("diagnosis", self.diagnose(subject, &failure, &original));
            finding.diagnosis = fault.map(|fault| Listing {
                name: fault.name.clone(),
                about: fault.about.clone(),
            });
        }
        if !interrupt::requested() {
            finding.remarks.extend(self.optional(
                "looking for its cause",
                self.causes(subject, &failure, &original),
            ));
        }
        finding.remarks.extend(remarks);
        Finding {
            size: self.problem.size(&failure.input),
            failure,
            shrink_runs: runs,
            ..finding
        }
    }

    /// A confirmed failure stands, whatever goes wrong in the steps after it.
    pub(super) fn optional<T: Default>(&self, step: &str, result: Result<T>) -> T {
        if let (Err(error), false) = (&result, interrupt::requested()) {
            self.note(&format!("the finding stands, but {step} failed: {error:#}"));
        }
        result.unwrap_or_default()
    }

    /// Saves a finding unless it has a file, and announces it. One that cannot be saved is still announced.
    pub(super) fn publish(&self, mut finding: Finding) -> Finding {
        if let (Some(store), Err(_)) = (self.store, &finding.file) {
            let record = Record {
                seed: self.seed,
                case: finding.case,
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
