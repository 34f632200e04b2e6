//! `banrye format`.

use super::options::ProblemArgs;
use super::process::{Process, Status};
use crate::report;
use crate::rules::infer_format;
use anyhow::{Context, Result, ensure};
use std::path::PathBuf;

/// Infer the input's format from samples or a generator, and print it, ready to edit
///
/// With a validator, the bounds are learned from it.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  banrye format --samples tests/ > format.txt
  banrye format --generator gen.py
  banrye format path/to/problem")]
pub struct Args {
    /// A problem folder, or its number
    problem: Option<PathBuf>,
    #[command(flatten)]
    parts: ProblemArgs,
}

impl Args {
    pub fn run(mut self, process: &mut Process) -> Result<Status> {
        process.start_workers(None)?;
        if self.problem.is_none() && !self.parts.has_inputs() {
            self.parts.samples.push(".".into());
        }
        let problem = self
            .parts
            .open(self.problem.as_deref(), None, &process.plain_launcher())?
            .problem;
        // An example that cannot be had is left out of the examples in silence, so it is looked for first.
        problem.regression_cases(None)?;
        problem
            .programs()
            .filter(|program| program.role() != "the reference")
            .try_for_each(|program| program.build())?;
        let examples = problem.examples();
        ensure!(
            !examples.is_empty(),
            "there are no inputs to infer a format from; pass --samples or --generator"
        );
        let inferred = infer_format(&examples, problem.format.as_ref())?;
        report::data(
            &inferred
                .context("no one format fits all of the inputs")?
                .text,
        )?;
        Ok(Status::Clean)
    }
}
