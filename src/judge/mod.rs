//! Decides whether a run is right. Each way of judging has a file.

mod boj;
mod checker;
mod difference;
mod interactor;
mod tokens;
mod tolerance;
mod trial;

pub use boj::BojSpacing;
pub use checker::{Checker, MissingChecker};
pub use difference::{Difference, Place};
pub use interactor::Interactor;
pub use tokens::Tokens;
pub use tolerance::{Tolerance, relative_error};
pub use trial::{Attempt, Failure, Symptom, Task, Trial};

use crate::model::{Cancel, Check, Outcome, Verdict};
use anyhow::Result;

/// A judge that `--compare` can name.
pub struct Comparison {
    pub name: &'static str,
    pub about: &'static str,
    pub judge: fn() -> Box<dyn Judge>,
}

pub const COMPARISONS: &[Comparison] = &[tokens::COMPARISON, boj::COMPARISON];

pub trait Judge: Send + Sync {
    fn check(&self, input: &str, expected: &str, actual: &str, cancel: &Cancel) -> Result<Check>;

    /// Whether it talks to the subject, and so judges it without a right answer.
    fn is_interactive(&self) -> bool {
        false
    }

    /// Where a wrong output first goes wrong, if this judge compares texts.
    fn locate(&self, _expected: &str, _actual: &str) -> Option<Difference> {
        None
    }

    /// A reason to think that this judge cannot fail anything, going by a few tasks.
    fn self_doubt(&self, _tasks: &[Task], _cancel: &Cancel) -> Result<Option<String>> {
        Ok(None)
    }

    /// Runs the subject on a task, and gives its verdict.
    fn trial(&self, attempt: &Attempt) -> Result<Trial> {
        let task = attempt.task;
        let assess = |outcome: Outcome| {
            let check = match (&task.expected, outcome.end.verdict()) {
                (_, Some(verdict)) => return Ok(attempt.failed(verdict, outcome, None)),
                _ if !attempt.has_run(&outcome) => return Ok(Trial::without_verdict(outcome.end)),
                (Some(expected), None) => {
                    self.check(&task.input, expected, &outcome.stdout, attempt.cancel)?
                }
                (None, None) => Check::Right,
            };
            Ok(match check {
                Check::Wrong(complaint) => attempt.failed(Verdict::WrongAnswer, outcome, complaint),
                _ => Trial::Pass {
                    outcome,
                    is_respaced: check == Check::Respaced,
                },
            })
        };
        attempt.run().assessed(attempt.care, assess)
    }
}
