//! What a failure can come to.

use crate::judge::Failure;
use crate::model::{Outcome, Question};
use crate::problem::{Case, Diagnosis};
use serde::Serialize;

pub enum Conclusion {
    /// It passed in a fresh process with nothing else running.
    Passed(Box<Outcome>),
    /// Proven: everything that it rests on was stated, and it repeats.
    Failed(Box<Evidence>),
    /// It was seen, but its evidence has a question.
    Unsure(Box<Evidence>),
    NotJudged(Unjudged),
}

/// A failure that has been through [`verify`](super::verify::Verifier::verify).
#[derive(Clone)]
pub struct Evidence {
    pub case: Case,
    pub failure: Failure,
    /// `None` if it is proof.
    pub question: Option<Question>,
    /// What verifying it has shown of its cause.
    pub diagnosis: Diagnosis,
}

impl Conclusion {
    pub fn of(evidence: Evidence) -> Self {
        match evidence.question {
            None => Self::Failed(Box::new(evidence)),
            Some(_) => Self::Unsure(Box::new(evidence)),
        }
    }

    pub fn into_evidence(self) -> Option<Evidence> {
        match self {
            Self::Failed(evidence) | Self::Unsure(evidence) => Some(*evidence),
            Self::Passed(_) | Self::NotJudged(_) => None,
        }
    }
}

/// Why an input says nothing about the subject. The names are those of `not_judged` in the JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    ReferenceDeclined,
    ReferenceFailed,
    ReferencesDiffer,
    ReferenceUndefined,
    ReferenceOverLimit,
    CheckerRefusesReference,
}

impl Reason {
    /// Follows a number of inputs.
    pub fn describe(self) -> &'static str {
        match self {
            Self::ReferenceDeclined => "that the reference declined",
            Self::ReferenceFailed => "that a reference fails on",
            Self::ReferencesDiffer => "that the references differ on",
            Self::ReferenceUndefined => "on which the reference has undefined behaviour",
            Self::ReferenceOverLimit => "on which the reference breaks a limit too",
            Self::CheckerRefusesReference => "on which the checker refuses the reference's output",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Unjudged {
    pub reason: Reason,
    /// What went wrong, with the input if that helps.
    pub details: String,
}

impl Unjudged {
    pub fn new(reason: Reason, details: impl Into<String>) -> Self {
        Self {
            reason,
            details: details.into(),
        }
    }
}
