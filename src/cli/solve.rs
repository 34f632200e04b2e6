//! `banrye solve`.

use super::Status;
use super::target::{Given, Sources};
use crate::report;
use anyhow::{Context, Result};
use std::path::PathBuf;

/// Print what the judge expects for an input
#[derive(clap::Args)]
#[command(after_help = "Examples:
  banrye solve 2206 board.in --explain
  banrye solve 2206 --solver one-visited < board.in")]
pub struct Args {
    /// A number such as 2206, or a problem folder
    problem: PathBuf,
    /// The input's file [default: stdin]
    board: Option<PathBuf>,
    /// Use this solver, faulty ones included; `banrye list PROBLEM` names them
    #[arg(long, value_name = "NAME")]
    solver: Option<String>,
    /// Also draw the right path or tilts
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    sources: Sources,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let target = self.sources.open(&self.problem)?;
        let problem = target.problem();
        let solver = self
            .solver
            .map_or(Ok(&problem.solvers()[0]), |name| target.solver(&name))?;
        let input = Given::load(self.board.as_deref())?.read_as(problem)?.text;
        let too_large = || {
            format!(
                "{} cannot afford a {} {}",
                solver.name,
                problem.size(&input),
                problem.noun()
            )
        };
        report::data(&(solver.solve)(&input, 0)?.with_context(too_large)?)?;
        match self.explain.then(|| problem.explain(&input)) {
            Some(Some(drawing)) => report::drawing(&drawing),
            Some(None) => report::note("only built-in problems can be drawn"),
            None => {}
        }
        Ok(Status::Clean)
    }
}
