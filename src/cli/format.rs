//! `banrye format`.

use super::options::ProblemArgs;
use super::process::{Process, Status};
use crate::load::StatementText;
use crate::report;
use crate::store::samples;
use crate::validity::infer_format;
use crate::validity::{TextFormat, plain};
use anyhow::{Context, Result, ensure};
use std::path::PathBuf;

/// Print the input's format, ready to edit: read from a statement, or inferred from samples or a generator
///
/// With a validator, the bounds are learned from it. With a statement, the exit status is 3 unless every rule was read.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  banrye format --statement page.html > format.txt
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
    fn print_from_statement(&self, text: &StatementText) -> Result<Status> {
        let mut own = Vec::new();
        for path in &self.parts.samples {
            for sample in samples::at(path)? {
                own.push(plain(&sample.input.text()?));
            }
        }
        let mut inputs = Vec::from_iter(own.iter().map(String::as_str));
        let statement = text.read(&inputs)?;
        ensure!(
            !statement.is_interactive,
            "{} is of an interactive problem, so only its interactor knows the input's format",
            text.origin
        );
        if let Some(format) = &statement.format {
            report::data(format)?;
            return Ok(if statement.is_read_whole() {
                Status::Clean
            } else {
                Status::Unsure
            });
        }
        inputs.extend(statement.samples.iter().map(|(input, _)| input.as_str()));
        let examples = Vec::from_iter(inputs.into_iter().map(Into::into));
        let guessed = infer_format(&examples, &TextFormat::default())?.with_context(|| {
            format!(
                "the input's layout could be told neither from {} nor from its samples",
                text.origin
            )
        })?;
        let unread = ["the input's layout, so all of this is guessed from the samples"]
            .into_iter()
            .chain(statement.unread.iter().map(String::as_str));
        let comments: String = unread
            .map(|sentence| format!("# not read: {sentence}\n"))
            .collect();
        report::data(&(guessed.text + &comments))?;
        Ok(Status::Unsure)
    }

    pub fn run(mut self, process: &mut Process) -> Result<Status> {
        if let Some(text) = self.parts.statement()? {
            return self.print_from_statement(&text);
        }
        process.start_workers(None)?;
        if self.problem.is_none() && !self.parts.has_inputs() {
            self.parts.samples.push(".".into());
        }
        let target = self
            .parts
            .open(self.problem.as_deref(), None, &process.plain_launcher())?;
        if let Some(format) = target.package.and_then(|package| package.format) {
            report::data(&format.text)?;
            return Ok(Status::Clean);
        }
        let problem = target.problem;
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
