//! Turns a confirmed failure into a finding: shrunk, explained and saved.

use super::shrink::{Goal, Shrunk};
use super::summary::label;
use super::{Disagreement, Engine, Event, Phase};
use crate::exec::Executor;
use crate::judge::{Difference, Failure};
use crate::model::drawing::Drawing;
use crate::model::text::seconds;
use crate::model::{Limits, Size, Validity, Verdict};
use crate::problem::{Case, Diagnosis, Inquiry};
use crate::store::Record;
use anyhow::Result;
use std::path::PathBuf;
use std::time::Duration;

/// What all the explainers may take together.
const DIAGNOSIS_TIME: Duration = Duration::from_secs(8);

/// A failure that has been confirmed, and is yet to be looked into.
pub struct Proven {
    pub case: Case,
    /// The case's place in the search, from 1.
    pub number: usize,
    pub failure: Failure,
    /// Set if it was shrunk on the way to being confirmed.
    pub shrunk: Option<Shrunk>,
    pub diagnosis: Diagnosis,
}

/// A smaller failing input, whose validity is only assumed.
#[derive(Debug)]
pub struct Guess {
    pub failure: Failure,
    pub file: Option<PathBuf>,
}

#[derive(Debug)]
pub struct Finding {
    pub failure: Failure,
    pub validity: Validity,
    pub size: Size,
    /// The first failing case's place in the search, from 1.
    pub case: usize,
    /// Where that case came from.
    pub source: String,
    /// The failure before shrinking.
    pub original: Failure,
    pub shrink_runs: usize,
    pub limits: Limits,
    pub difference: Option<Difference>,
    pub drawing: Option<Drawing>,
    pub guess: Option<Guess>,
    pub diagnosis: Diagnosis,
    /// On how far it was shrunk.
    pub caveats: Vec<String>,
    /// The input's file, or why there is none.
    pub file: Result<PathBuf, String>,
}

impl Finding {
    pub fn remarks(&self) -> impl Iterator<Item = &String> {
        self.diagnosis.remarks.iter().chain(&self.caveats)
    }
}

impl Engine<'_> {
    /// Shrinks a failure. It stands, whatever goes wrong, unless the references turn out to disagree.
    pub(super) fn shrink_proven(
        &self,
        subject: &dyn Executor,
        proven: &mut Proven,
        goal: Goal,
    ) -> Result<()> {
        let shrink = || {
            let shrunk = self.shrink(subject, &proven.case, &proven.failure, goal)?;
            if shrunk.failure.input() != proven.failure.input() && !self.control.is_interrupted() {
                self.insist_on_answer(&shrunk.failure)?;
            }
            Ok(Some(shrunk))
        };
        if proven.shrunk.is_none() {
            proven.shrunk = self.optional("shrinking", shrink())?;
        }
        Ok(())
    }

    /// A finding stands if a step after it fails, unless that shows the references to disagree.
    pub(super) fn optional<T: Default>(&self, step: &str, result: Result<T>) -> Result<T> {
        match result {
            Err(error) if !error.is::<Disagreement>() => {
                if !self.control.is_interrupted() {
                    self.control
                        .note(format!("the finding stands, but {step} failed: {error:#}"));
                }
                Ok(T::default())
            }
            result => result,
        }
    }

    pub(super) fn finding(&self, subject: &dyn Executor, proven: Proven) -> Finding {
        let format = &self.problem.format;
        let Shrunk {
            failure,
            guess,
            runs,
            remarks,
        } = proven.shrunk.unwrap_or(Shrunk::unchanged(&proven.failure));
        let difference = self
            .problem
            .judge
            .locate(failure.task.expected_text(), &failure.outcome.stdout);
        Finding {
            validity: proven.case.validity(),
            size: format.size(failure.input()),
            case: proven.number,
            source: label(&proven.case, &format.size(&proven.case.input)),
            original: proven.failure,
            shrink_runs: runs,
            limits: subject.limits(),
            difference: difference.filter(|_| failure.verdict == Verdict::WrongAnswer),
            drawing: format.draw(failure.input()),
            guess: guess.map(|failure| Guess {
                failure,
                file: None,
            }),
            diagnosis: proven.diagnosis,
            caveats: remarks,
            file: Err("it was not asked for".into()),
            failure,
        }
    }

    pub(super) fn diagnose(
        &self,
        subject: &dyn Executor,
        finding: &mut Finding,
        is_thorough: bool,
    ) -> Result<()> {
        self.begin(Phase::Diagnosing);
        let cancel = self.cancel().or_after(DIAGNOSIS_TIME);
        let inquiry = Inquiry {
            problem: self.problem,
            subject,
            failure: &finding.failure,
            original: &finding.original,
            max_side: self.max_side,
            sanitized: self.sanitizing.map(|sanitizing| sanitizing.build),
            cancel: &cancel,
            is_thorough,
            small_tasks: Default::default(),
        };
        for explainer in self
            .problem
            .explainers
            .iter()
            .take_while(|_| !self.control.is_interrupted())
        {
            let explained = explainer.explain(&inquiry, &mut finding.diagnosis);
            if !cancel.is_requested() {
                self.optional("looking for its cause", explained)?;
            }
        }
        if cancel.is_requested() && !self.control.is_interrupted() {
            let time = seconds(DIAGNOSIS_TIME);
            finding.caveats.push(format!(
                "Looking for the cause stopped at its budget of {time}."
            ));
        }
        Ok(())
    }

    /// Saves a finding unless it has a file, and announces it. One that cannot be saved is still announced.
    pub(super) fn publish(&self, finding: &mut Finding) {
        if let Some(store) = self.store.filter(|_| finding.file.is_err()) {
            let record = Record {
                seed: self.seed,
                case: finding.case,
                diagnosis: finding
                    .diagnosis
                    .fault
                    .as_ref()
                    .map(|fault| fault.name.as_str()),
                original: finding.original.input(),
                validity: finding.validity,
            };
            finding.file = store
                .save(&finding.failure, record)
                .map_err(|error| format!("{error:#}"));
            if let Some(guess) = &mut finding.guess {
                guess.file = store.save_aside(&guess.failure, record).ok();
            }
        }
        (self.observer)(Event::Explained(finding));
    }
}
