//! `banrye validate`.

use super::options::{Given, ProblemArgs};
use super::process::{Process, Status};
use crate::model::Invalid;
use crate::report;
use anyhow::{Result, ensure};
use std::path::PathBuf;

/// Check that an input keeps the problem's rules
#[derive(clap::Args)]
#[command(after_help = "Examples:
  banrye validate 13460 board.in
  banrye validate 2206 --strict < board.in
  banrye validate --format format.txt 1.in")]
pub struct Args {
    /// A number such as 2206, or a problem folder; leave it out with --format
    problem: Option<PathBuf>,
    /// The input's file [default: stdin]
    input: Option<PathBuf>,
    /// Refuse anything but canonical text, such as CRLF or trailing spaces
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    parts: ProblemArgs,
}

impl Args {
    pub fn run(mut self, process: &mut Process) -> Result<Status> {
        self.parts.shift(&mut self.problem, &mut self.input);
        let problem = self
            .parts
            .open(self.problem.as_deref(), None, &process.plain_launcher())?
            .problem;
        let format = problem.format.as_ref();
        ensure!(
            format.can_validate(),
            "{} has no validator; pass --format or --validator",
            problem.about.id
        );
        let tidied =
            match Given::load(self.input.as_deref(), self.problem.as_deref())?.read_as(format) {
                Err(error) if error.is::<Invalid>() => {
                    report::line(&format!("invalid: {error:#}"));
                    return Ok(Status::Finding);
                }
                tidied => tidied?,
            };
        let stray = format
            .without_stray_spaces(&tidied.text)?
            .into_iter()
            .flat_map(|stray| stray.changes);
        let changes: String = stray
            .map(|spacing| format!("removed {spacing}"))
            .chain(tidied.changes)
            .map(|change| format!("\n  {change}"))
            .collect();
        let size = format.size(&tidied.text);
        let is_refused = self.strict && !changes.is_empty();
        report::line(&if is_refused {
            format!("invalid: --strict wants canonical text, and this had to be tidied:{changes}")
        } else if changes.is_empty() {
            format!("valid: {size}")
        } else {
            format!("valid: {size}, once tidied:{changes}")
        });
        Ok(Status::of(is_refused))
    }
}
