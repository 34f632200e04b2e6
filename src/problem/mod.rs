//! A problem is a value, assembled from parts: a format, sources of cases,
//! references, a judge and explainers. Inputs and outputs cross between them
//! as text.

mod alone;
mod case;
mod explainer;
mod format;
mod halve;
mod reach;
mod references;
mod schedule;
mod source;

pub use alone::{Alone, printed};
pub use case::{Case, Provenance};
pub use explainer::{Diagnosis, Explainer, Inquiry};
pub use format::{Format, Shrunk};
pub use halve::halve;
pub use references::{Answer, Authorship, References, SecondAnswer, Solver};
pub use schedule::Schedule;
pub use source::{Batch, Observation, Plan, Source, Stream};

use crate::exec::{Executor, SourceFile, Trusted};
use crate::judge::{Judge, Task};
use crate::model::{Cancel, JudgeLimits, Listing};
use anyhow::Result;
use std::sync::Arc;

/// What a program prints when there is no answer.
#[derive(Clone, Copy)]
pub struct NoAnswer {
    pub text: &'static str,
    /// What it means that a program always prints this, such as "it never finds a path".
    pub when_constant: &'static str,
}

impl Default for NoAnswer {
    fn default() -> Self {
        Self {
            text: "-1",
            when_constant: "it never finds an answer",
        }
    }
}

#[derive(Clone)]
pub struct About {
    /// Names the problem in JSON and on disk.
    pub id: String,
    pub title: String,
    /// What one input is called.
    pub noun: &'static str,
    /// Tells apart problems that share an id.
    pub origin: Option<String>,
    pub limits: JudgeLimits,
    pub no_answer: NoAnswer,
    /// The statement's rules that the format lacks, so that no input made from it is known to be valid.
    pub unread: Vec<String>,
}

pub struct Problem {
    pub about: About,
    pub format: Arc<dyn Format>,
    pub sources: Vec<Arc<dyn Source>>,
    pub references: Arc<References>,
    /// Solvers that are known to be wrong.
    pub wrong_solvers: Vec<Solver>,
    pub judge: Box<dyn Judge>,
    /// In the order in which their remarks are shown.
    pub explainers: Vec<Box<dyn Explainer>>,
    /// The programs that its first case needs.
    pub first_programs: Vec<Arc<Trusted>>,
    /// The others that a search will need, the first needed first.
    pub later_programs: Vec<Arc<Trusted>>,
}

impl Problem {
    pub fn families(&self) -> Vec<Listing> {
        self.sources
            .iter()
            .flat_map(|source| source.families())
            .collect()
    }

    /// Every program that a search will need.
    pub fn programs(&self) -> impl Iterator<Item = &Arc<Trusted>> {
        self.first_programs.iter().chain(&self.later_programs)
    }

    /// Whether a wrong output on it would be seen.
    pub fn can_judge(&self, task: &Task) -> bool {
        task.expected.is_some() || self.judge.is_interactive()
    }

    /// Whether every input that its format admits is known to be valid.
    pub fn can_vouch(&self) -> bool {
        self.format.can_validate() && self.about.unread.is_empty()
    }

    pub fn solvers(&self) -> impl Iterator<Item = &Solver> {
        self.references.all().iter().chain(&self.wrong_solvers)
    }

    /// The wrong solvers that are programs of their own.
    pub fn rejected_programs(&self) -> impl Iterator<Item = &Solver> {
        self.wrong_solvers
            .iter()
            .filter(|solver| solver.program.executor.program().is_some())
    }

    /// The inputs that every change of a program should be tried on.
    pub fn regression_cases(&self, max_side: Option<usize>) -> Result<Vec<Case>> {
        let mut cases = Vec::new();
        for source in &self.sources {
            cases.extend(source.regression_cases(max_side)?);
        }
        Ok(cases)
    }

    /// The cases of a run with `seed`, favouring the numbers in the sources of the references and of `subject`.
    pub fn plan(&self, seed: u64, subject: Option<&dyn Executor>) -> Plan {
        /// Smaller numbers are in every program, and are favoured anyway.
        const LEAST_CONSTANT: i128 = 3;
        let references = self
            .references
            .all()
            .iter()
            .map(|solver| solver.program.executor.as_ref());
        let sources = references
            .chain(subject)
            .filter_map(|executor| executor.program()?.source());
        let mut constants: Vec<_> = sources
            .flat_map(SourceFile::constants)
            .filter(|&number| number >= LEAST_CONSTANT)
            .collect();
        constants.sort_unstable();
        constants.dedup();
        Plan {
            seed,
            constants,
            ..Plan::default()
        }
    }

    pub fn examples(&self) -> Vec<Arc<str>> {
        self.sources
            .iter()
            .flat_map(|source| source.examples())
            .collect()
    }

    /// The task for an input that banrye has made, or `None` if the reference cannot answer it.
    pub fn task(&self, input: &str, cancel: &Cancel) -> Result<Option<Task>> {
        self.task_for(&Case::new(input, "made", Provenance::Validated), cancel)
    }

    /// `None` if the reference declines the case, or fails on it and was not bound to answer it.
    pub fn task_for(&self, case: &Case, cancel: &Cancel) -> Result<Option<Task>> {
        let expected = match self.references.answer(case, cancel)? {
            Answer::Known(expected) => Some(expected),
            Answer::Unknown => None,
            Answer::Declined(_) | Answer::Failed(_) => return Ok(None),
        };
        let input = Arc::clone(&case.input);
        Ok(Some(Task { input, expected }))
    }
}
