//! Tests the oracle against the other sound solvers, so that its bug is never
//! blamed on the subject.

use crate::model::text::{self, brief};
use crate::problem::{Case, Check, Problem, Role, Solver};
use anyhow::{Result, bail};
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

/// The part of the workers' time that the references get, in all, while a subject is tested.
pub const SHARE_PERCENT: u64 = 5;
/// They run on a search's first cases whatever that costs.
const ALWAYS_FIRST: usize = 20;

#[derive(Clone, Debug, Default)]
pub struct ReferenceTally {
    pub name: String,
    pub agreed: usize,
    /// Too large for it, or over its share of the time.
    pub skipped: usize,
}

struct Reference<'a> {
    solver: &'a Solver,
    agreed: AtomicUsize,
    skipped: AtomicUsize,
    nanoseconds: AtomicU64,
}

pub struct CrossCheck<'a> {
    problem: &'a dyn Problem,
    references: Vec<Reference<'a>>,
    /// When the search began, if the references are rationed.
    rationed_since: Option<Instant>,
}

impl<'a> CrossCheck<'a> {
    pub fn new(problem: &'a dyn Problem, is_rationed: bool) -> Self {
        let reference = |solver| Reference {
            solver,
            agreed: 0.into(),
            skipped: 0.into(),
            nanoseconds: 0.into(),
        };
        let references = problem
            .solvers()
            .iter()
            .filter(|solver| solver.role == Role::Reference)
            .map(reference)
            .collect();
        Self {
            problem,
            references,
            rationed_since: is_rationed.then(Instant::now),
        }
    }

    /// Runs the references that have time left on the case at `position`.
    pub fn sample(&self, position: usize, input: &str, expected: &str) -> Result<()> {
        let ration = self
            .rationed_since
            .filter(|_| position >= ALWAYS_FIRST)
            .map(|start| {
                let worked =
                    start.elapsed().as_nanos() as u64 * rayon::current_num_threads() as u64;
                worked / 100 * SHARE_PERCENT / self.references.len().max(1) as u64
            });
        for reference in &self.references {
            let mut ran = false;
            if ration.is_none_or(|ration| reference.nanoseconds.load(Relaxed) < ration) {
                let started = Instant::now();
                ran = self.compare(reference.solver, input, expected)?;
                reference
                    .nanoseconds
                    .fetch_add(started.elapsed().as_nanos() as u64, Relaxed);
            }
            if ran {
                &reference.agreed
            } else {
                &reference.skipped
            }
            .fetch_add(1, Relaxed);
        }
        Ok(())
    }

    /// Makes sure of an answer with every reference that can afford the input.
    pub fn insist(problem: &'a dyn Problem, input: &str, expected: &str) -> Result<()> {
        problem.confirm_answer(input, expected)?;
        Self::new(problem, false).sample(0, input, expected)
    }

    /// False if the solver cannot afford the input.
    fn compare(&self, solver: &Solver, input: &str, expected: &str) -> Result<bool> {
        let Some(output) = (solver.solve)(input, 0)? else {
            return Ok(false);
        };
        if self.problem.check(input, expected, &output)? != Check::Right {
            bail!(Disagreement::new(
                self.problem,
                input,
                expected,
                &solver.name,
                &output
            ));
        }
        Ok(true)
    }

    /// Checks the answer that came with a case.
    pub fn stated(&self, case: &Case, expected: &str) -> Result<()> {
        match &case.stated_answer {
            Some(stated) if self.problem.check(&case.input, expected, stated)? != Check::Right => {
                let (name, oracle) = (
                    case.name.as_deref().unwrap_or_default(),
                    &self.problem.solvers()[0].name,
                );
                bail!(
                    "the answer stored with {name} is \"{}\", but {oracle} gives \"{}\"; one of them is wrong",
                    brief(stated),
                    brief(expected)
                )
            }
            _ => Ok(()),
        }
    }

    pub fn tallies(&self) -> Vec<ReferenceTally> {
        let tally = |reference: &Reference| ReferenceTally {
            name: reference.solver.name.clone(),
            agreed: reference.agreed.load(Relaxed),
            skipped: reference.skipped.load(Relaxed),
        };
        self.references.iter().map(tally).collect()
    }
}

/// Two solvers that should both be right differ.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Disagreement {
    message: String,
    pub input: String,
}

impl Disagreement {
    fn new(problem: &dyn Problem, input: &str, expected: &str, solver: &str, output: &str) -> Self {
        let blame = if problem.is_builtin() {
            "this is a bug in banrye"
        } else {
            "the folder's references disagree"
        };
        let (oracle, noun) = (&problem.solvers()[0].name, problem.noun());
        let message = format!(
            "{blame}, and not a fault of your program: {oracle} gives \"{}\" and {solver} gives \"{}\" on this {noun}:\n{}",
            brief(expected),
            brief(output),
            text::excerpt(input)
        );
        Self {
            message,
            input: input.to_owned(),
        }
    }
}
