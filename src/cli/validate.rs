//! `banrye validate`.

use super::Status;
use super::target::{Given, Sources};
use crate::problem::Invalid;
use crate::report;
use anyhow::{Result, ensure};
use std::path::PathBuf;

/// Check that an input keeps the problem's rules
#[derive(clap::Args)]
#[command(after_help = "Examples:
  banrye validate 13460 board.in
  banrye validate 2206 --strict < board.in")]
pub struct Args {
    /// A number such as 2206, or a problem folder
    problem: PathBuf,
    /// The input's file [default: stdin]
    board: Option<PathBuf>,
    /// Refuse anything but canonical text, such as CRLF or trailing spaces
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    sources: Sources,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let target = self.sources.open(&self.problem)?;
        ensure!(
            target.problem().can_validate(),
            "{} has no validator",
            self.problem.display()
        );
        let (is_valid, message) = match Given::load(self.board.as_deref())?
            .read_as(target.problem())
        {
            Err(error) if error.is::<Invalid>() => (false, format!("invalid: {error:#}")),
            Err(error) => return Err(error),
            Ok(tidied) => {
                let changes: String = tidied
                    .changes
                    .iter()
                    .map(|change| format!("\n  {change}"))
                    .collect();
                let size = target.problem().size(&tidied.text);
                match (changes.is_empty(), self.strict) {
                    (true, _) => (true, format!("valid: {size}")),
                    (false, false) => (true, format!("valid: {size}, once tidied:{changes}")),
                    (false, true) => (
                        false,
                        format!(
                            "invalid: --strict wants canonical text, and this had to be tidied:{changes}"
                        ),
                    ),
                }
            }
        };
        report::line(&message);
        Ok(Status::of(!is_valid))
    }
}
