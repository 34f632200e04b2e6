//! A program that prints the same whatever its input.

use crate::exec::policy::Care;
use crate::judge::Trial;
use crate::model::{Verdict, text};
use crate::problem::{Diagnosis, Inquiry};
use anyhow::Result;

/// On fewer, the right answer could be the same by chance.
const FAILURES_NEEDED: usize = 10;

pub fn explain(inquiry: &Inquiry, diagnosis: &mut Diagnosis) -> Result<()> {
    let failure = inquiry.failure;
    let is_candidate = failure.verdict == Verdict::WrongAnswer
        && !diagnosis.uses_local_file
        && failure.outcome.matches(&inquiry.original.outcome);
    if !is_candidate || !is_constant(inquiry)? {
        return Ok(());
    }
    let about = &inquiry.problem.about;
    let output = text::brief(&failure.outcome.stdout);
    let everywhere = format!("on every {} tried", about.noun);
    diagnosis.remarks.push(if output.is_empty() {
        format!(
            "The program printed nothing {everywhere}. Check that it calls its main function, \
             and prints and flushes its answer."
        )
    } else if output == about.no_answer.text {
        format!(
            "The program printed {output} {everywhere}: {}.",
            about.no_answer.when_constant
        )
    } else if is_same_without_input(inquiry)? {
        format!(
            "The program printed the same {everywhere}, and with no input at all. Check that it \
             reads standard input, and not a sample kept in its source."
        )
    } else {
        format!("The program printed the same {everywhere}, though it reads its input.")
    });
    Ok(())
}

fn is_same_without_input(inquiry: &Inquiry) -> Result<bool> {
    let mut run = inquiry
        .failure
        .attempt(inquiry.subject, Care::Fresh, inquiry.cancel)
        .run();
    run.io.stdin = "";
    Ok(run.cold()?.matches(&inquiry.failure.outcome))
}

/// Whether the program ends in just the failure's way on every small input.
pub fn is_constant(inquiry: &Inquiry) -> Result<bool> {
    // Each further run of a program that times out would cost as much again.
    if inquiry.subject.program().is_none() || inquiry.failure.verdict.depends_on_load() {
        return Ok(false);
    }
    let mut failures = 0;
    for task in inquiry.small_tasks() {
        let trial = inquiry.try_task(task)?;
        if let Trial::Cancelled = trial {
            break;
        } else if !trial
            .outcome()
            .is_some_and(|outcome| outcome.matches(&inquiry.failure.outcome))
        {
            return Ok(false);
        }
        failures += usize::from(trial.failure().is_some());
    }
    Ok(failures >= FAILURES_NEEDED)
}
