//! Turns a verified failure into a finding: explained and saved.

use super::investigation::Lead;
use super::summary::label;
use super::verify::Verifier;
use super::{Engine, Event, Phase};
use crate::judge::{Difference, Failure};
use crate::model::drawing::Drawing;
use crate::model::text::seconds;
use crate::model::{DoubtKind, Limits, Question, Size, Validity, Verdict};
use crate::problem::{Diagnosis, Inquiry};
use crate::store::{Record, Shelf};
use anyhow::Result;
use std::path::PathBuf;
use std::time::Duration;

/// What all the explainers may take together.
const DIAGNOSIS_TIME: Duration = Duration::from_secs(8);
const READABLE_BYTES: usize = 400;

/// A smaller failing input, whose validity is only assumed.
#[derive(Debug)]
pub struct Guess {
    pub failure: Failure,
    pub file: Option<PathBuf>,
}

#[derive(Debug)]
pub struct Finding {
    pub failure: Failure,
    /// Which of a package's submissions has failed, where there was no one subject.
    pub program: Option<PathBuf>,
    /// `None` if it is proven.
    pub question: Option<Question>,
    pub validity: Validity,
    pub size: Size,
    /// What the input is, if it is too long to read.
    pub description: Option<String>,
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

impl Verifier<'_> {
    pub(super) fn finding(&self, lead: Lead) -> Finding {
        let problem = self.engine.problem;
        let format = &problem.format;
        let smallest = lead.smallest().clone();
        let failure = smallest.failure;
        let difference = problem
            .judge
            .locate(failure.task.expected_text(), &failure.outcome.stdout);
        let (guess, shrink_runs, caveats) = lead
            .shrunk
            .map(|shrunk| (shrunk.guess, shrunk.runs, shrunk.remarks))
            .unwrap_or_default();
        let first = lead.first;
        Finding {
            program: None,
            validity: match smallest.question.as_ref().map(|question| question.kind) {
                Some(DoubtKind::AssumedInput) => Validity::Assumed,
                _ => smallest.case.validity(),
            },
            question: smallest.question,
            size: format.size(failure.input()),
            description: (failure.input().len() > READABLE_BYTES)
                .then(|| format.describe(failure.input()))
                .flatten(),
            case: lead.number,
            source: label(&first.case, &format.size(&first.case.input)),
            original: first.failure,
            shrink_runs,
            limits: self.subject.limits(),
            difference: difference.filter(|_| failure.verdict == Verdict::WrongAnswer),
            drawing: format.draw(failure.input()),
            guess: guess.map(|failure| Guess {
                failure,
                file: None,
            }),
            diagnosis: match first.diagnosis.is_erratic {
                true => first.diagnosis,
                false => smallest.diagnosis,
            },
            caveats,
            file: Err("it was not asked for".into()),
            failure,
        }
    }

    pub(super) fn diagnose(&self, finding: &mut Finding, is_thorough: bool) {
        let Self {
            engine, subject, ..
        } = *self;
        engine.begin(Phase::Diagnosing);
        let clock = engine.control.clock.clone();
        let late = clock.now() + DIAGNOSIS_TIME;
        let cancel = engine.cancel().or_when(move || clock.now() > late);
        let inquiry = Inquiry {
            problem: engine.problem,
            subject,
            failure: &finding.failure,
            original: &finding.original,
            max_side: engine.max_side,
            sanitized: engine.sanitizing.map(|sanitizing| sanitizing.build),
            cancel: &cancel,
            is_thorough,
            small_tasks: Default::default(),
        };
        // The judge's build passes what a sanitizer alone has shown, so there is nothing to explain.
        let is_explained =
            finding.failure.outcome.sanitizer_report.is_some() && engine.sanitizing.is_some();
        let explainers = engine.problem.explainers.iter().filter(|_| !is_explained);
        for explainer in explainers.take_while(|_| !engine.control.is_interrupted()) {
            let explained = explainer.explain(&inquiry, &mut finding.diagnosis);
            if !cancel.is_requested() {
                engine.optional("looking for its cause", explained);
            }
        }
        if cancel.is_requested() && !engine.control.is_interrupted() {
            let time = seconds(DIAGNOSIS_TIME);
            finding.caveats.push(format!(
                "Looking for the cause stopped at its budget of {time}."
            ));
        }
    }
}

impl Engine<'_> {
    /// A finding stands if a step after it fails.
    pub(super) fn optional<T: Default>(&self, step: &str, result: Result<T>) -> T {
        result.unwrap_or_else(|error| {
            if !self.control.is_interrupted() {
                self.control
                    .note(format!("the finding stands, but {step} failed: {error:#}"));
            }
            T::default()
        })
    }

    /// Saves a finding unless it has a file, and announces it. One that cannot be saved is still announced.
    pub fn publish(&self, finding: &mut Finding) {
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
            let shelf = match finding.question.as_ref().map(|question| question.kind) {
                None => Shelf::Proven,
                Some(DoubtKind::AssumedInput) => Shelf::Assumed,
                Some(DoubtKind::UndefinedBehaviour) => Shelf::Undefined,
                Some(_) => Shelf::Unsure,
            };
            finding.file = store
                .save(shelf, &finding.failure, record)
                .map_err(|error| format!("{error:#}"));
            if let Some(guess) = &mut finding.guess {
                guess.file = store.save(Shelf::Assumed, &guess.failure, record).ok();
            }
        }
        (self.observer)(Event::Explained(finding));
    }
}
