//! `banrye replay`.

use super::job::{Done, JobArgs};
use super::process::{Process, Status};
use crate::problem::{Case, Problem, Provenance};
use crate::store::samples;
use crate::store::with_its_record;
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};

/// Run saved findings and the problem's corpus in fresh processes, and say which pass now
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
    pub fn run(mut self, process: &mut Process) -> Result<Status> {
        self.job.is_all_cold = true;
        self.job.run(process, None, |job| {
            let problem = job.engine.problem;
            let max_side = job.engine.max_side;
            let mut files = Vec::new();
            let mut corpus = Vec::new();
            for path in &self.from {
                files.extend(given_cases(problem, path)?);
            }
            files.retain(|case| problem.format.size(&case.input).fits(max_side));
            if self.from.is_empty() {
                files = job.saved_findings();
                corpus = problem.regression_cases(max_side)?;
            }
            ensure!(
                !(self.from.is_empty() && files.is_empty() && corpus.is_empty()),
                "no case was run: {} has no saved findings and no stored inputs. `banrye stress` searches for some",
                problem.about.id
            );
            job.terminal.expect_cases(Some(files.len() + corpus.len()));
            let (summary, replayed) = job.engine.replay(files, corpus)?;
            Ok(Done { replayed, ..summary.into() })
        })
    }
}

/// Every input in a folder, or the one in a file.
fn given_cases(problem: &Problem, path: &Path) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for sample in samples::at(path)? {
        let answer = sample.answer.as_ref();
        cases.push(match sample.input.path() {
            Some(input) => with_its_record(problem, input, "given", answer)?,
            None => {
                let input = problem.format.read(sample.input.text()?.as_bytes())?.text;
                samples::with_answer(
                    Case::new(input, "given", Provenance::Stored).named(&sample.name),
                    answer,
                )?
            }
        });
    }
    ensure!(!cases.is_empty(), "{} has no .in files", path.display());
    Ok(cases)
}
