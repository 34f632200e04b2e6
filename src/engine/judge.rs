//! Runs the subject on one input and gives a verdict. A warm run may vouch for
//! a pass, but only a cold run can accuse.

use super::Subject;
use crate::model::outcome::{End, Limits, Outcome, Usage, Verdict};
use crate::problem::{Check, Problem};
use crate::runner::{Mode, Stop};
use anyhow::Result;

/// Larger inputs take too long for start-up to matter.
const MAX_WARM_INPUT: usize = 1 << 16;
/// Cold passes that show a warm failure to be the runner's doing, not chance.
const COLD_PASSES_TO_BLAME_WARM: usize = 3;
pub const DIFFERENCE: &str = "a warm run and a fresh process gave different results";

#[derive(Clone, Debug)]
pub struct Failure {
    pub input: String,
    pub expected: String,
    pub verdict: Verdict,
    pub outcome: Outcome,
    /// The checker's reason.
    pub complaint: Option<String>,
    /// Set if this was seen in a warm run only.
    pub warm_mode: Option<Mode>,
}

impl Failure {
    /// A coarse description of how it is wrong, for telling findings apart.
    pub fn symptom(&self) -> String {
        if self.verdict != Verdict::WrongAnswer {
            return format!("{:?}", self.outcome.end);
        }
        let number = |text: &str| {
            text.split_ascii_whitespace()
                .next()
                .map(|token| token.parse::<i64>().ok())
        };
        let kind = match (
            number(&self.expected).flatten(),
            number(&self.outcome.stdout),
        ) {
            (_, None) => "nothing",
            (Some(right), Some(Some(wrong))) if right != wrong => match (right, wrong) {
                (-1, _) => "an answer where there is none",
                (_, -1) => "no answer where there is one",
                _ if wrong > right => "too high",
                _ => "too low",
            },
            _ => "other text",
        };
        kind.to_owned()
    }
}

#[derive(Debug)]
pub enum Trial {
    /// With its usage if it was a fresh process.
    Pass(Option<Usage>),
    Fail(Box<Failure>),
    Skipped,
    Cancelled,
}

impl Trial {
    pub fn failure(self) -> Option<Failure> {
        if let Self::Fail(failure) = self {
            Some(*failure)
        } else {
            None
        }
    }
}

/// The subject facing one input.
#[derive(Clone, Copy)]
pub struct Judge<'a> {
    pub problem: &'a dyn Problem,
    pub subject: &'a dyn Subject,
    pub input: &'a str,
    pub expected: &'a str,
    pub limits: Limits,
    pub stop: Stop<'a>,
}

impl<'a> Judge<'a> {
    pub fn new(
        problem: &'a dyn Problem,
        subject: &'a dyn Subject,
        input: &'a str,
        expected: &'a str,
    ) -> Self {
        let limits = subject.limits();
        let limits = Limits {
            output: limits.output + 2 * expected.len() as u64,
            ..limits
        };
        Self {
            problem,
            subject,
            input,
            expected,
            limits,
            stop: &|| false,
        }
    }

    pub fn verdict_on(&self, outcome: Outcome, warm_mode: Option<Mode>) -> Result<Trial> {
        let (verdict, complaint) = match (outcome.end, outcome.end.verdict()) {
            (End::Skipped, _) => return Ok(Trial::Skipped),
            (End::Cancelled, _) => return Ok(Trial::Cancelled),
            (_, Some(verdict)) => (verdict, None),
            (_, None) => match self
                .problem
                .check(self.input, self.expected, &outcome.stdout)?
            {
                Check::Right => return Ok(Trial::Pass(outcome.usage)),
                Check::Wrong(complaint) => (Verdict::WrongAnswer, complaint),
            },
        };
        let (input, expected) = (self.input.to_owned(), self.expected.to_owned());
        Ok(Trial::Fail(Box::new(Failure {
            input,
            expected,
            verdict,
            outcome,
            complaint,
            warm_mode,
        })))
    }

    pub fn cold(&self) -> Result<Trial> {
        self.verdict_on(
            self.subject.run_cold(self.input, &self.limits, self.stop)?,
            None,
        )
    }

    pub fn warm(&self) -> Result<Option<(Mode, Trial)>> {
        if self.input.len() > MAX_WARM_INPUT {
            return Ok(None);
        }
        let run = self.subject.run_warm(self.input, &self.limits, self.stop)?;
        run.map(|(mode, outcome)| Ok((mode, self.verdict_on(outcome, Some(mode))?)))
            .transpose()
    }

    /// The quickest verdict; a failure may still need a cold run.
    pub fn quick(&self) -> Result<Trial> {
        self.warm()?
            .map_or_else(|| self.cold(), |(_, trial)| Ok(trial))
    }

    /// A verdict whose failures come from a fresh process. With `audit`, its passes do too.
    pub fn trusted(&self, audit: bool) -> Result<Trial> {
        let audited = if audit { Some(self.cold()?) } else { None };
        if let Some(trial @ (Trial::Fail(_) | Trial::Cancelled | Trial::Skipped)) = audited {
            return Ok(trial);
        }
        match self.warm()? {
            Some((mode, Trial::Fail(_))) => {
                let mut trial = self.cold()?;
                for _ in 1..COLD_PASSES_TO_BLAME_WARM {
                    trial = if let Trial::Pass(_) = trial {
                        self.cold()?
                    } else {
                        trial
                    };
                }
                if let Trial::Pass(_) = trial {
                    self.subject.abandon(mode, DIFFERENCE);
                }
                Ok(trial)
            }
            Some((_, trial)) => Ok(audited.unwrap_or(trial)),
            None => audited.map_or_else(|| self.cold(), Ok),
        }
    }
}
