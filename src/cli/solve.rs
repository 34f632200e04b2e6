//! `banrye solve`.

use super::options::{Given, ProblemArgs};
use super::process::{Process, Status};
use crate::exec::Io;
use crate::exec::policy::Care;
use crate::model::End;
use crate::report;
use anyhow::{Context, Result, bail, ensure};
use std::path::PathBuf;

/// Print what the judge expects for an input
#[derive(clap::Args)]
#[command(after_help = "Examples:
  banrye solve 2206 board.in --explain
  banrye solve 2206 --solver one-visited < board.in")]
pub struct Args {
    /// A number such as 2206, or a problem folder
    problem: Option<PathBuf>,
    /// The input's file [default: stdin]
    input: Option<PathBuf>,
    /// Use this solver, faulty ones included; `banrye list PROBLEM` names them
    #[arg(long, value_name = "NAME")]
    solver: Option<String>,
    /// Also draw the right path or tilts
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    parts: ProblemArgs,
}

impl Args {
    pub fn run(mut self, process: &mut Process) -> Result<Status> {
        self.parts.shift(&mut self.problem, &mut self.input);
        let target = self
            .parts
            .open(self.problem.as_deref(), None, &process.plain_launcher())?;
        let problem = &target.problem;
        ensure!(
            !problem.judge.is_interactive(),
            "an interactive problem has no answer to print; `banrye replay` with --from FILE plays one input"
        );
        let solver = match &self.solver {
            Some(name) => &target.solver(name)?.program,
            None => problem
                .references
                .oracle()
                .context("there is no reference; pass --reference PROGRAM")?,
        };
        let input = Given::load(self.input.as_deref(), self.problem.as_deref())?
            .read_as(problem.format.as_ref())?
            .text;
        let outcome = solver.run(Io::input(&input), Care::Fresh, &process.cancel())?;
        match outcome.end {
            End::Finished => report::data(&outcome.stdout)?,
            End::Skipped => bail!(
                "{} cannot afford a {} {}",
                solver.name(),
                problem.format.size(&input),
                problem.about.noun
            ),
            _ => bail!(solver.breakdown(&outcome, "", &input)),
        }
        if self.explain {
            match problem.format.draw(&input) {
                Some(drawing) => report::drawing(&drawing),
                None => report::note("only built-in problems can be drawn"),
            }
        }
        Ok(Status::Clean)
    }
}
