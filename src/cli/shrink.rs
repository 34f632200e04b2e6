//! `banrye shrink`.

use super::Status;
use super::job::JobArgs;
use super::target::Given;
use crate::engine::{Budget, Listed, Shard};
use crate::problem::Case;
use anyhow::{Result, ensure};
use std::path::PathBuf;

/// Minimize a failing input that you already have
#[derive(clap::Args)]
#[command(after_help = "Example:\n  banrye shrink 2206 main.py --input big.in")]
pub struct Args {
    /// The input on which the subject fails; - is stdin
    #[arg(long, value_name = "BOARD", alias = "from")]
    input: PathBuf,
    #[command(flatten)]
    pub job: JobArgs,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        // Before signals are caught, so that Ctrl-C ends a wait for the keyboard.
        let given = Given::load(Some(&self.input))?;
        self.job.run(None, |job| {
            ensure!(
                job.engine.subject.is_some(),
                "shrink needs a subject: a source file, an executable, --cmd or --solver"
            );
            let input = given.read_as(job.engine.problem)?.text;
            let name = Some(format!(
                "{}, {}",
                self.input.display(),
                job.engine.problem.size(&input)
            ));
            let case = Case {
                name,
                is_heavy: true,
                ..Case::new(input, &"given".into())
            };
            let summary = job.engine.stress(
                Vec::new(),
                &Listed(vec![case]),
                Shard::WHOLE,
                Budget::default(),
                false,
            )?;
            if summary.findings.is_empty() && summary.cases > 0 {
                job.reporter.remark(
                    "The subject does not fail on this input, so there is nothing to shrink.",
                );
            }
            Ok((summary, Vec::new()))
        })
    }
}
