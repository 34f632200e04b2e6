//! The inputs that edits are tried on.

use super::Request;
use crate::judge::{Failure, Task};
use crate::model::{Cancel, Validity};
use crate::problem::{Case, Plan, Provenance, Schedule};
use crate::sources::SMALL;
use rayon::prelude::*;
use std::collections::HashSet;

const MOST_INPUTS: usize = 250;
/// A larger input tells no more, and costs every mutant more.
const SMALL_BYTES: usize = 2048;
const BATCH: usize = 16;

/// A case that repeats a failure.
pub fn case_of(failure: &Failure, validity: Validity) -> Case {
    let provenance = match validity {
        Validity::Checked => Provenance::Validated,
        Validity::Assumed => Provenance::Guessed,
    };
    Case {
        stated_answer: failure.task.expected.clone(),
        saved_hash_seed: Some(failure.hash_seed),
        ..Case::new(failure.task.input.clone(), "failed before", provenance)
    }
}

/// The problem's own inputs, and then fresh ones: all small, and as many as can be answered before `cancel`.
pub fn small_tasks(request: &Request, cancel: &Cancel) -> Vec<Task> {
    let (problem, max_side) = (request.engine.problem, request.engine.max_side);
    // Where large inputs come among the small ones, they are not even made.
    let has_small = problem.families().iter().any(|family| family.name == SMALL);
    let plan = Plan {
        max_side,
        family: has_small.then(|| SMALL.into()),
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
        // Cancelling a reference would make it seem too slow for the input.
        let answer = |case: &Case| {
            problem
                .task_for(case, &request.engine.control.cancel)
                .ok()
                .flatten()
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
