//! Looking for the cause of a failure.

use super::{Plan, Problem, Schedule};
use crate::exec::policy::Care;
use crate::exec::{Executor, Program};
use crate::judge::{Attempt, Failure, Task, Trial};
use crate::model::{Cancel, Listing};
use anyhow::Result;
use rayon::prelude::*;
use std::sync::{Arc, OnceLock};

/// A survey makes up this many inputs, if the problem has fewer stored.
const SURVEYED_INPUTS: usize = 30;

/// An explainer says only what it has seen. It must stop soon after the inquiry is cancelled.
pub trait Explainer: Send + Sync {
    fn explain(&self, inquiry: &Inquiry, diagnosis: &mut Diagnosis) -> Result<()>;
}

impl<F: Fn(&Inquiry, &mut Diagnosis) -> Result<()> + Send + Sync> Explainer for F {
    fn explain(&self, inquiry: &Inquiry, diagnosis: &mut Diagnosis) -> Result<()> {
        self(inquiry, diagnosis)
    }
}

/// What the explainers have found so far.
#[derive(Clone, Debug, Default)]
pub struct Diagnosis {
    /// The catalogued fault that the subject behaves like.
    pub fault: Option<Listing>,
    pub remarks: Vec<String>,
    /// The subject gives different results on one input, so it behaves like nothing in particular.
    pub is_erratic: bool,
    /// The failure needs its hash seed to happen again.
    pub needs_hash_seed: bool,
    /// The subject does not use its standard streams, which accounts for any odd output.
    pub uses_local_file: bool,
}

/// A failure to explain, and the means to try the subject on more inputs.
pub struct Inquiry<'a> {
    pub problem: &'a Problem,
    pub subject: &'a dyn Executor,
    pub failure: &'a Failure,
    /// The failure before it was shrunk.
    pub original: &'a Failure,
    pub max_side: Option<usize>,
    /// The subject's build with sanitizers, which may not be finished yet.
    pub sanitized: Option<&'a Program>,
    /// Cancelled once the time for diagnosis is up.
    pub cancel: &'a Cancel,
    /// Whether hundreds of further runs are affordable.
    pub is_thorough: bool,
    pub small_tasks: OnceLock<Vec<Task>>,
}

impl Inquiry<'_> {
    /// The quickest verdict on a task, under the failure's hash seed.
    pub fn try_task(&self, task: &Task) -> Result<Trial> {
        if self.cancel.is_requested() {
            return Ok(Trial::Cancelled);
        }
        let attempt = Attempt::new(self.subject, task, Care::Quick, self.cancel);
        self.problem.judge.trial(&Attempt {
            hash_seed: self.failure.hash_seed,
            // Checking a flood would spend the time of all the other tasks.
            longest_output: 0,
            ..attempt
        })
    }

    /// A spread of small inputs with their answers. Those that cannot be had are left out.
    pub fn small_tasks(&self) -> &[Task] {
        self.small_tasks.get_or_init(|| {
            let task = |input: &Arc<str>| self.problem.task(input, self.cancel).ok().flatten();
            let tasks = self
                .small_inputs()
                .into_par_iter()
                .filter_map(|input| task(&input));
            tasks.filter(|task| task.expected.is_some()).collect()
        })
    }

    fn small_inputs(&self) -> Vec<Arc<str>> {
        /// Programs that are too slow for this are beyond any survey.
        const SMALL_BYTES: usize = 4096;
        let side = self.max_side.unwrap_or(usize::MAX).min(SMALL_BYTES.isqrt());
        let mut cases = self
            .problem
            .regression_cases(Some(side))
            .unwrap_or_default();
        if cases.len() < SURVEYED_INPUTS {
            let plan = Plan {
                max_side: self.max_side,
                ..Plan::default()
            };
            let made = Schedule::open(self.problem, &plan)
                .into_iter()
                .flat_map(Schedule::into_cases);
            let in_time = made.take_while(|_| !self.cancel.is_requested());
            cases.extend(in_time.take(SURVEYED_INPUTS).flatten());
        }
        let mut inputs: Vec<_> = cases
            .into_iter()
            .filter(|case| !case.is_heavy)
            .map(|case| case.input)
            .collect();
        inputs.sort_by(|one, other| (one.len(), one).cmp(&(other.len(), other)));
        inputs.dedup();
        inputs
    }
}
