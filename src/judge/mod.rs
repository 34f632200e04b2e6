//! Decides whether a run is right. Each way of judging has a file.

mod checker;
mod comparison;
mod difference;
mod interactor;
mod protocol;
mod ruling;
mod several;
mod spacing;
mod tolerance;
mod trial;

pub use checker::{Checker, MissingChecker};
pub use comparison::{Comparison, LetterCase};
pub use difference::{Difference, Place};
pub use interactor::Interactor;
pub use protocol::Protocol;
pub use several::could_both_be_right;
pub use spacing::Spacing;
pub use tolerance::{Tolerance, relative_error};
pub use trial::{Attempt, Failure, Symptom, Task, Trial};

use crate::model::{Cancel, Check, Outcome};
use anyhow::Result;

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

    /// The error that it allows in a number.
    fn tolerance(&self) -> Option<f64> {
        None
    }

    /// Whether a right output may be far longer than the reference's.
    fn allows_any_length(&self) -> bool {
        true
    }

    /// A reason to think that this judge cannot fail anything, going by a few tasks.
    fn leniency(&self, _tasks: &[Task], _cancel: &Cancel) -> Result<Option<String>> {
        Ok(None)
    }

    /// Runs the subject on a task, and gives its verdict.
    fn trial(&self, attempt: &Attempt) -> Result<Trial> {
        let task = attempt.task;
        let assess = |outcome: Outcome| {
            let check = match (&task.expected, outcome.end.verdict()) {
                (_, Some(verdict)) => return Ok(attempt.failed(verdict, outcome)),
                _ if !attempt.has_run(&outcome) => return Ok(Trial::without_verdict(outcome.end)),
                (Some(expected), None) => {
                    self.check(&task.input, expected, &outcome.stdout, attempt.cancel)?
                }
                (None, None) => Check::Right,
            };
            Ok(attempt.checked(outcome, check))
        };
        let mut run = attempt.run();
        if self.allows_any_length() {
            run.limits.output = run.limits.output.max(attempt.longest_output);
        }
        run.assessed(attempt.care, assess)
    }
}
