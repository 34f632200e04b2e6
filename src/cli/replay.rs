//! `banrye replay`.

use super::Status;
use super::job::JobArgs;
use crate::corpus::{embedded, pairs};
use anyhow::Result;
use std::path::PathBuf;

/// Run saved findings and the built-in corpus, and say which pass now
#[derive(clap::Args)]
#[command(after_help = "Examples:
  banrye replay 2206 main.py
  banrye replay 2206 main.py --from my-tests/")]
pub struct Args {
    /// Run this folder of .in and .out pairs, or this one .in file, instead
    #[arg(long, value_name = "PATH", aliases = ["dir", "input"])]
    from: Vec<PathBuf>,
    #[command(flatten)]
    pub job: JobArgs,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        self.job.run(None, |job| {
            let (problem, max_side) = (job.engine.problem, job.args.max_side);
            let (mut files, mut corpus) = (Vec::new(), Vec::new());
            for path in &self.from {
                files.extend(pairs::read_all(problem, path, "given")?);
            }
            files.retain(|case| problem.size(&case.input).fits(max_side));
            if self.from.is_empty() {
                files = job.saved_findings();
                corpus = match (job.target.builtin(), job.target.folder()) {
                    (Some(builtin), _) => embedded::cases(builtin, max_side)?,
                    (_, folder) => folder
                        .map(|folder| folder.stored_cases())
                        .transpose()?
                        .unwrap_or_default(),
                };
            }
            job.reporter.expect_cases(Some(files.len() + corpus.len()));
            job.engine.replay(files, corpus)
        })
    }
}
