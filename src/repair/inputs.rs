//! The inputs that edits are tried on.

use super::Request;
use crate::engine::Engine;
use crate::exec::policy::Care;
use crate::judge::{Attempt, Failure, Task};
use crate::model::{Cancel, Validity};
use crate::problem::{Case, Plan, Problem, Provenance, Schedule};
use crate::reduce::Trials;
use crate::sources::SMALL;
use anyhow::{Context, Result};
use rayon::prelude::*;
use std::collections::HashSet;
use std::sync::Arc;

const MOST_INPUTS: usize = 250;
const MOST_NEIGHBOURS: usize = 100;
/// A larger input tells no more, and costs every mutant more.
const SMALL_BYTES: usize = 2048;
const BATCH: usize = 16;

/// A case whose input is as well known to be valid as that of a finding.
pub fn case_of_input(input: Arc<str>, validity: Validity) -> Case {
    let provenance = match validity {
        Validity::Checked => Provenance::Validated,
        Validity::Assumed => Provenance::Guessed,
    };
    Case::new(input, "failed before", provenance)
}

/// A case that repeats a failure.
pub fn case_of(failure: &Failure, validity: Validity) -> Case {
    Case {
        stated_answer: failure.task.expected.clone(),
        saved_hash_seed: Some(failure.hash_seed),
        ..case_of_input(failure.task.input.clone(), validity)
    }
}

/// Whether its inputs are made from a format, if only a guessed one.
fn has_format(problem: &Problem) -> bool {
    problem.families().iter().any(|family| family.name == SMALL)
}

/// The problem's own inputs, and then fresh ones: all small, and as many as can be answered before `cancel`.
pub fn small_tasks(request: &Request, cancel: &Cancel) -> Vec<Task> {
    let (problem, max_side) = (request.engine.problem, request.engine.max_side);
    // Where large inputs come among the small ones, they are not even made.
    let plan = Plan {
        max_side,
        family: has_format(problem).then(|| SMALL.into()),
        ..problem.plan(request.engine.seed.unwrap_or(0), request.engine.subject)
    };
    let is_small = |case: &Case| !case.is_heavy && case.input.len() <= SMALL_BYTES;
    let stored = problem.regression_cases(max_side).unwrap_or_default();
    let schedule = Schedule::open(problem, &plan)
        .into_iter()
        .flat_map(Schedule::into_cases);
    let made = schedule
        .take(2 * MOST_INPUTS)
        .take_while(|_| !cancel.is_requested())
        .flatten();
    let mut seen = HashSet::new();
    let mut cases = (request
        .failed_before
        .iter()
        .cloned()
        .chain(stored)
        .chain(made))
    .filter(|case| is_small(case) && seen.insert(case.input.clone()))
    .take(MOST_INPUTS);
    let mut tasks = Vec::new();
    loop {
        let batch: Vec<_> = cases.by_ref().take(BATCH).collect();
        let answer = |case: &Case| match &case.stated_answer {
            // A short sample can take a brute force many seconds.
            Some(stated) if case.answer_question.is_none() => Some(Task {
                input: case.input.clone(),
                expected: Some(stated.clone()),
            }),
            // Cancelling a reference would make it seem too slow for the input.
            _ => problem
                .task_for(case, &request.engine.control.cancel)
                .ok()
                .flatten(),
        };
        let in_time = batch.par_iter().filter(|_| !cancel.is_requested());
        tasks.par_extend(
            in_time
                .filter_map(answer)
                .filter(|task| problem.can_judge(task)),
        );
        if batch.len() < BATCH || cancel.is_requested() {
            return tasks;
        }
    }
}

/// Keeps every input that a shrink offers, failing or not.
struct Neighbours<'a> {
    request: &'a Request<'a>,
    in_time: &'a Cancel,
    tasks: Vec<Task>,
}

impl Trials for Neighbours<'_> {
    fn first_failing(&mut self, candidates: &[String]) -> Result<Option<usize>> {
        let Engine {
            problem, control, ..
        } = self.request.engine;
        let subject = self.request.engine.subject.context("there is no subject")?;
        let original = &self.request.finding.original;
        for (index, candidate) in candidates.iter().enumerate() {
            if self.is_spent() {
                break;
            } else if !problem.format.admits(candidate)? {
                continue;
            }
            let task = problem.task(candidate, &control.cancel)?;
            let Some(task) = task.filter(|task| problem.can_judge(task)) else {
                continue;
            };
            let trial = problem.judge.trial(&Attempt {
                hash_seed: original.hash_seed,
                ..Attempt::new(subject, &task, Care::Quick, self.in_time)
            })?;
            self.tasks.push(task);
            if trial.failure().is_some() {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    fn spare_runs(&self) -> usize {
        MOST_NEIGHBOURS.saturating_sub(self.tasks.len())
    }

    fn is_spent(&self) -> bool {
        self.spare_runs() == 0 || self.in_time.is_requested()
    }
}

/// Inputs that are like the one that first failed. Where failures are rare, only these run the
/// code that matters, and so can tell a fix from an edit that merely hides the failure.
pub fn neighbours(request: &Request, in_time: &Cancel) -> Result<Vec<Task>> {
    let (problem, finding) = (request.engine.problem, request.finding);
    let mut inputs = [&finding.original, &finding.failure]
        .into_iter()
        .map(Failure::input);
    let mut trials = Neighbours {
        request,
        in_time,
        tasks: Vec::new(),
    };
    match inputs.find(|input| input.len() <= SMALL_BYTES) {
        Some(input) if problem.format.can_validate() => {
            _ = problem.format.shrink(input, &[], &mut trials)?
        }
        Some(input) if has_format(problem) => {
            _ = problem.format.shrink_by_guessing(input, &mut trials)?
        }
        _ => {}
    }
    Ok(trials.tasks)
}
