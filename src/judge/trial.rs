//! The subject facing one input, and what came of it.

use crate::exec::dialogue::{Speaker, Transcript};
use crate::exec::policy::{Assessment, Care, Run};
use crate::exec::{Executor, Io};
use crate::model::text::MAX_DATA_BYTES;
use crate::model::{Cancel, Check, End, Limits, Outcome, Question, Verdict};
use std::borrow::Cow;
use std::sync::Arc;

/// An input and its right output.
#[derive(Clone, Debug)]
pub struct Task {
    pub input: Arc<str>,
    /// `None` if no reference could tell. Then only time, memory and crashes are judged.
    pub expected: Option<Arc<str>>,
}

impl Task {
    /// The right output, or nothing if it is unknown.
    pub fn expected_text(&self) -> &str {
        self.expected.as_deref().unwrap_or_default()
    }
}

#[derive(Clone, Copy)]
pub struct Attempt<'a> {
    pub subject: &'a dyn Executor,
    pub task: &'a Task,
    pub limits: Limits,
    /// What it may print, if that is more and the judge allows a right output to have any length.
    pub longest_output: u64,
    pub hash_seed: u32,
    pub care: Care,
    pub cancel: &'a Cancel,
}

impl<'a> Attempt<'a> {
    pub fn new(subject: &'a dyn Executor, task: &'a Task, care: Care, cancel: &'a Cancel) -> Self {
        let mut limits = subject.limits();
        limits.output += match &task.expected {
            Some(expected) => 2 * expected.len() as u64,
            None => MAX_DATA_BYTES,
        };
        Self {
            subject,
            task,
            limits,
            longest_output: MAX_DATA_BYTES,
            hash_seed: 0,
            care,
            cancel,
        }
    }

    pub fn run(&self) -> Run<'a> {
        Run {
            executor: self.subject,
            io: Io {
                hash_seed: self.hash_seed,
                ..Io::input(&self.task.input)
            },
            limits: self.limits,
            cancel: self.cancel,
        }
    }

    pub(super) fn has_run(&self, outcome: &Outcome) -> bool {
        !matches!(outcome.end, End::Cancelled | End::Skipped)
    }

    pub(super) fn failed(&self, verdict: Verdict, outcome: Outcome) -> Trial {
        Trial::Fail(Box::new(self.failure(verdict, outcome)))
    }

    /// The trial of a run that ended well.
    pub(super) fn checked(&self, outcome: Outcome, check: Check) -> Trial {
        let (complaint, question) = match check {
            Check::Wrong(complaint) => (complaint, None),
            Check::Unsure(question) => (None, Some(question)),
            Check::RefusesReference(refusal) => return Trial::NoRuling(refusal),
            Check::Right | Check::Respaced => {
                let is_respaced = check == Check::Respaced;
                return Trial::Pass {
                    outcome,
                    is_respaced,
                };
            }
        };
        Trial::Fail(Box::new(Failure {
            complaint,
            question,
            ..self.failure(Verdict::WrongAnswer, outcome)
        }))
    }

    pub fn failure(&self, verdict: Verdict, outcome: Outcome) -> Failure {
        Failure {
            task: self.task.clone(),
            verdict,
            outcome,
            complaint: None,
            question: None,
            transcript: None,
            hash_seed: self.hash_seed,
        }
    }
}

#[derive(Debug)]
pub enum Trial {
    Pass {
        outcome: Outcome,
        /// A stricter judge would refuse its spacing.
        is_respaced: bool,
    },
    Fail(Box<Failure>),
    /// The checker could not judge the output, for this reason.
    NoRuling(String),
    /// A built-in solver cannot afford the input.
    Skipped,
    Cancelled,
}

impl Trial {
    pub(super) fn without_verdict(end: End) -> Self {
        if end == End::Skipped {
            Self::Skipped
        } else {
            Self::Cancelled
        }
    }

    pub fn failure(self) -> Option<Failure> {
        match self {
            Self::Fail(failure) => Some(*failure),
            _ => None,
        }
    }

    pub fn outcome(&self) -> Option<&Outcome> {
        match self {
            Self::Pass { outcome, .. } => Some(outcome),
            Self::Fail(failure) => Some(&failure.outcome),
            Self::NoRuling(_) | Self::Skipped | Self::Cancelled => None,
        }
    }
}

impl Assessment for Trial {
    /// An output that may be right can come on every input, and is repeated only if it is shown.
    fn is_good(&self) -> bool {
        match self {
            Self::Pass { .. } => true,
            Self::Fail(failure) => failure.question.is_some(),
            Self::NoRuling(_) | Self::Skipped | Self::Cancelled => false,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Failure {
    pub task: Task,
    pub verdict: Verdict,
    pub outcome: Outcome,
    /// The checker's or the interactor's reason.
    pub complaint: Option<String>,
    /// Set if the judge could not tell whether the output is wrong.
    pub question: Option<Question>,
    /// For an interactive problem, whose outcome has no `stdout`.
    pub transcript: Option<Transcript>,
    pub hash_seed: u32,
}

/// Roughly how a run is wrong, for telling findings apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symptom {
    Ended(End),
    NoOutput,
    AnswerWhereNoneIs,
    NoAnswerWhereOneIs,
    TooHigh,
    TooLow,
    OtherText,
}

impl Failure {
    pub fn input(&self) -> &str {
        &self.task.input
    }

    /// What the subject printed, as far as that was kept.
    pub fn printed(&self) -> Cow<'_, str> {
        match &self.transcript {
            Some(transcript) => transcript.words_of(Speaker::Subject).into(),
            None => self.outcome.stdout.as_str().into(),
        }
    }

    /// The attempt that repeats it.
    pub fn attempt<'a>(
        &'a self,
        subject: &'a dyn Executor,
        care: Care,
        cancel: &'a Cancel,
    ) -> Attempt<'a> {
        Attempt {
            hash_seed: self.hash_seed,
            ..Attempt::new(subject, &self.task, care, cancel)
        }
    }

    /// `no_answer` is what the problem has a program print when there is no answer.
    pub fn symptom(&self, no_answer: &str) -> Symptom {
        if self.verdict != Verdict::WrongAnswer {
            return Symptom::Ended(self.outcome.end);
        }
        let right = self
            .task
            .expected_text()
            .split_ascii_whitespace()
            .next()
            .unwrap_or_default();
        let Some(wrong) = self.outcome.stdout.split_ascii_whitespace().next() else {
            return Symptom::NoOutput;
        };
        match (right.parse::<i64>(), wrong.parse::<i64>()) {
            (Ok(low), Ok(high)) if low == high => Symptom::OtherText,
            (Ok(_), Ok(_)) if right == no_answer => Symptom::AnswerWhereNoneIs,
            (Ok(_), Ok(_)) if wrong == no_answer => Symptom::NoAnswerWhereOneIs,
            (Ok(right), Ok(wrong)) if wrong > right => Symptom::TooHigh,
            (Ok(_), Ok(_)) => Symptom::TooLow,
            _ => Symptom::OtherText,
        }
    }
}
