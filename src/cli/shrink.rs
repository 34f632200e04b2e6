//! `banrye shrink`.

use super::job::JobArgs;
use super::options::Given;
use super::process::{Process, Status};
use crate::engine::Stress;
use crate::problem::{Case, Provenance, Schedule};
use crate::store::samples::{self, Stored};
use crate::store::with_its_record;
use anyhow::{Result, ensure};
use std::path::PathBuf;

/// Minimize a failing input that you already have
#[derive(clap::Args)]
#[command(after_help = "Examples:
  banrye shrink 2206 main.py --input big.in
  banrye shrink sol.cpp --reference right.cpp --format format.txt --input big.in")]
pub struct Args {
    /// The input on which the subject fails; - is stdin
    #[arg(long, value_name = "FILE", alias = "from")]
    input: PathBuf,
    #[command(flatten)]
    pub job: JobArgs,
}

impl Args {
    pub fn run(self, process: &mut Process) -> Result<Status> {
        // A stream is read before signals are caught, so that Ctrl-C ends a wait for the keyboard.
        let load = || Given::load(Some(&self.input), self.job.problem.as_deref());
        let mut streamed = (!self.input.is_file()).then(load).transpose()?;
        self.job.run(process, None, |job| {
            let engine = &job.engine;
            ensure!(
                engine.subject.is_some(),
                "shrink needs a subject: a source file, an executable, --cmd or --solver"
            );
            let format = engine.problem.format.as_ref();
            let mut case = match streamed.take() {
                Some(given) => Case::new(given.read_as(format)?.text, "given", Provenance::Stored),
                None => {
                    let needs_answer = engine.problem.references.oracle().is_none();
                    let answer = samples::answer_file(&self.input).filter(|_| needs_answer).map(Stored::File);
                    with_its_record(engine.problem, &self.input, "given", answer.as_ref())?
                }
            };
            case.awaits_reference |= case.saved_hash_seed.is_none();
            let name = format!("{}, {}", self.input.display(), format.size(&case.input));
            let summary = engine.stress(Schedule::of(vec![case.named(name)]), Stress::default())?;
            let has_example = summary.doubts.iter().any(|doubt| doubt.example.is_some());
            if summary.findings.is_empty() && !has_example && summary.cases > 0 {
                ensure!(summary.compared > 0, "the subject does not crash or run out of time on this input, and there is no answer to compare its output with: no reference gave one");
                job.terminal.remark(
                    "The subject does not fail on this input, so there is nothing to shrink.",
                );
            }
            Ok(summary.into())
        })
    }
}
