//! `banrye corpus`.

use super::options::values;
use super::process::{Process, Status};
use crate::corpus::check::check;
use crate::corpus::regen::{Change, regenerate};
use crate::model::Cancel;
use crate::model::text::counted;
use crate::report;
use anyhow::Result;
use std::path::PathBuf;

/// Rebuild or check the regression corpus
#[derive(clap::Args)]
#[command(after_help = "Examples:
  banrye corpus regen
  banrye corpus check --dir path/to/corpus")]
pub struct Args {
    /// What to do
    action: Action,
    /// The corpus, with a folder for each problem
    #[arg(long, value_name = "DIR", default_value = "corpus")]
    dir: PathBuf,
    /// How many threads to use [default: all cores]
    #[arg(long, short, value_name = "N", value_parser = values::jobs)]
    jobs: Option<usize>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Action {
    /// Rebuild it byte for byte, keeping files that you added
    Regen,
    /// Check each board, each answer and the manifests
    Check,
}

impl Args {
    pub fn run(self, process: &mut Process) -> Result<Status> {
        process.start_workers(self.jobs)?;
        match self.action {
            Action::Regen => self.regenerate(&process.cancel()),
            Action::Check => self.check(),
        }
    }

    fn regenerate(&self, cancel: &Cancel) -> Result<Status> {
        for result in regenerate(&self.dir, cancel)? {
            for (change, path) in &result.changes {
                let word = match change {
                    Change::Added => "added",
                    Change::Changed => "changed",
                    Change::Removed => "removed",
                    Change::Kept => "kept",
                };
                report::line(&format!("{word:8}{}", path.display()));
            }
            let changed = result
                .changes
                .iter()
                .filter(|(change, _)| *change != Change::Kept)
                .count();
            report::line(&format!(
                "{}: {}, {} changed",
                result.problem,
                counted(result.boards, "board"),
                counted(changed, "file")
            ));
        }
        Ok(Status::Clean)
    }

    fn check(&self) -> Result<Status> {
        let results = check(&self.dir)?;
        for result in &results {
            result
                .mismatches
                .iter()
                .for_each(|mismatch| report::line(&format!("mismatch: {mismatch}")));
            let verdict = if result.mismatches.is_empty() {
                "all in order"
            } else {
                "NOT in order"
            };
            report::line(&format!(
                "{}: {}, {verdict}",
                result.problem,
                counted(result.boards, "board")
            ));
        }
        Ok(Status::of(
            results.iter().any(|result| !result.mismatches.is_empty()),
        ))
    }
}
