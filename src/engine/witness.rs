//! Holds what the oracle answers against another reference, or against a stored answer.

use crate::exec::Trusted;
use crate::exec::policy::Care;
use crate::judge::{Attempt, Failure, Task, Trial};
use crate::model::Cancel;
use crate::model::text::{self, brief};
use crate::problem::{Case, Problem};
use anyhow::{Result, bail};

pub(super) enum Opinion {
    /// With its own output, unless it played against an interactor.
    Agrees(Option<String>),
    /// The input is too much for it.
    Abstains,
}

/// If it does not agree, the error is a [`Disagreement`].
pub(super) fn consult(
    problem: &Problem,
    witness: &Trusted,
    task: &Task,
    care: Care,
    cancel: &Cancel,
) -> Result<Opinion> {
    if problem.judge.is_interactive() {
        witness.build()?;
        let attempt = Attempt::new(witness.executor.as_ref(), task, care, cancel);
        return match problem.judge.trial(&attempt)? {
            Trial::Pass { .. } => Ok(Opinion::Agrees(None)),
            Trial::Fail(failure) => bail!(Disagreement::in_dialogue(problem, witness, &failure)),
            Trial::Skipped | Trial::Cancelled => Ok(Opinion::Abstains),
        };
    }
    let references = &problem.references;
    match references.second_opinion(witness, &task.input, care, cancel)? {
        None => Ok(Opinion::Abstains),
        Some(output) if agrees(problem, task, &output, cancel)? => {
            Ok(Opinion::Agrees(Some(output)))
        }
        Some(output) => bail!(Disagreement::new(problem, task, witness.name(), &output)),
    }
}

/// Checks the answer that came with a case.
pub(super) fn check_stated_answer(
    problem: &Problem,
    case: &Case,
    task: &Task,
    cancel: &Cancel,
) -> Result<()> {
    if let Some(stated) = &case.stated_answer
        && let Some(oracle) = problem.references.oracle()
        && !agrees(problem, task, stated, cancel)?
    {
        let is_near = crate::judge::Tolerance(1e-4).accepts(task.expected_text(), stated);
        bail!(
            "the answer stored with {} is \"{}\", but {} gives \"{}\"; {}",
            case.name.as_deref().unwrap_or_default(),
            brief(stated),
            oracle.name(),
            brief(task.expected_text()),
            if is_near {
                "they are equal or very near as numbers, so pass the error that the statement \
                     allows, as in --tolerance 1e-6"
            } else {
                "one of them is wrong, unless several answers are right, which takes a --checker"
            }
        );
    }
    Ok(())
}

/// Two right answers may be spaced differently; that matters only once it would accuse someone.
pub(super) fn agrees(
    problem: &Problem,
    task: &Task,
    output: &str,
    cancel: &Cancel,
) -> Result<bool> {
    let Some(expected) = &task.expected else {
        return Ok(true);
    };
    Ok(text::same_tokens(expected, output)
        || problem
            .judge
            .check(&task.input, expected, output, cancel)?
            .is_right())
}

/// Two solvers that should both be right differ.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Disagreement {
    message: String,
    pub input: String,
}

impl Disagreement {
    pub(super) fn new(problem: &Problem, task: &Task, solver: &str, output: &str) -> Self {
        let message = format!(
            "{}, and not a fault of your program: {} gives \"{}\" and {solver} gives \"{}\" on this {}:\n{}",
            problem.references.blame,
            problem.references.oracle().map_or("", Trusted::name),
            brief(task.expected_text()),
            brief(output),
            problem.about.noun,
            text::excerpt(&task.input)
        );
        Self {
            message,
            input: task.input.to_string(),
        }
    }

    fn in_dialogue(problem: &Problem, player: &Trusted, failure: &Failure) -> Self {
        let reason = failure
            .complaint
            .clone()
            .unwrap_or(format!("it {}", failure.outcome.end));
        let transcript = failure.transcript.clone().unwrap_or_default();
        let message = format!(
            "{}, and not your program: {} gets {} ({reason}) on this input:\n{}\nThe dialogue was:\n{transcript}",
            problem.references.blame,
            player.name(),
            failure.verdict.code(),
            text::excerpt(failure.input()).trim_end()
        );
        Self {
            message,
            input: failure.input().to_owned(),
        }
    }
}
