//! `banrye gen`.

use super::options::{ProblemArgs, Target};
use super::process::{Process, Status, random_seed};
use crate::model::text::counted;
use crate::model::{Cancel, files};
use crate::problem::{Answer, Case, Plan, Schedule};
use crate::report;
use anyhow::{Context, Result, bail};
use std::path::{Path, PathBuf};

/// Generate valid inputs, from the same sources as `stress`
#[derive(clap::Args)]
#[command(after_help = "Examples:
  banrye gen --format \"n; a[n]; 1 <= n <= 10; 0 <= a <= 99\" --count 20 --out inputs
  banrye gen 13460 --family deep
  banrye gen 2206 --seed 7 --count 100 --max-side 8 --out boards --answers
  banrye gen 2206 --family corpus --out boards")]
pub struct Args {
    /// A number such as 2206, or a problem folder; leave it out with --format
    problem: Option<PathBuf>,
    /// Use one generator family only; `banrye list PROBLEM` names them
    #[arg(long, value_name = "NAME")]
    family: Option<String>,
    /// The same seed gives the same inputs [default: random, and printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many; more than 1 needs --out [default: 1, or with --out all of a finite family]
    #[arg(long, value_name = "N", alias = "cases", value_parser = clap::value_parser!(u32).range(1..))]
    count: Option<u32>,
    /// Make no board with a longer side
    #[arg(long, value_name = "N")]
    max_side: Option<usize>,
    /// Write DIR/*.in instead of printing
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Write each answer beside its input, as .out
    #[arg(long, requires = "out")]
    answers: bool,
    /// Write the boards as seeds for a fuzz target, not as text
    #[arg(long, requires = "out", conflicts_with = "answers")]
    fuzz_seeds: bool,
    #[command(flatten)]
    parts: ProblemArgs,
}

impl Args {
    pub fn run(self, process: &mut Process) -> Result<Status> {
        if self.out.is_none() && self.count.is_some_and(|count| count > 1) {
            bail!("several inputs need --out DIR, since each is a file of its own");
        }
        process.start_workers(None)?;
        let target = self
            .parts
            .open(self.problem.as_deref(), None, &process.plain_launcher())?;
        let problem = &target.problem;
        let seed = self.seed.unwrap_or_else(random_seed);
        let plan = Plan {
            max_side: self.max_side,
            family: self.family.clone(),
            ..problem.plan(seed, None)
        };
        let is_corpus = target.puzzle.is_some() && self.family.as_deref() == Some("corpus");
        let open = || match is_corpus {
            true => Ok(Schedule::of(problem.regression_cases(self.max_side)?)),
            false => Schedule::open(problem, &plan),
        };
        let mut cases = open()?.into_cases();
        if self.seed.is_none() && !is_corpus {
            report::note(&format!("seed {seed}"));
        }
        let Some(folder) = &self.out else {
            report::data(&cases.next().context("there is no such input")??.input)?;
            return Ok(Status::Clean);
        };
        let count = match self.count {
            Some(count) => count as usize,
            None if self.family.is_some() && open()?.runs_out()? => usize::MAX,
            None => 1,
        };
        let prefix = self
            .family
            .as_ref()
            .map(|family| format!("{}-", family.replace('.', "-")))
            .unwrap_or_default();
        let mut written = 0;
        for number in (1..=count).take_while(|_| !process.is_interrupted()) {
            let Some(case) = cases.next().transpose()? else {
                if self.count.is_some() {
                    report::note(&format!("there are only {} such inputs", number - 1));
                }
                break;
            };
            let name = case
                .name
                .clone()
                .filter(|_| is_corpus)
                .unwrap_or(format!("{prefix}{seed}-{number:06}"));
            written +=
                usize::from(self.write(&target, &case, &folder.join(name), &process.cancel())?);
        }
        report::line(&format!(
            "wrote {} to {}",
            counted(written, problem.about.noun),
            folder.display()
        ));
        Ok(Status::Clean)
    }

    /// False for a board that is too large for the fuzz targets.
    fn write(&self, target: &Target, case: &Case, stem: &Path, cancel: &Cancel) -> Result<bool> {
        if self.fuzz_seeds {
            let puzzle = target
                .puzzle
                .context("only built-in problems have fuzz targets")?;
            let Some(bytes) = puzzle.encode(&case.input) else {
                return Ok(false);
            };
            files::create_or_refuse(&stem.with_extension(puzzle.id()), &bytes)?;
            return Ok(true);
        }
        files::create_or_refuse(&stem.with_extension("in"), case.input.as_bytes())?;
        if self.answers {
            match target.problem.references.answer(case, cancel)? {
                Answer::Known(answer) => {
                    files::create_or_refuse(&stem.with_extension("out"), answer.as_bytes())?
                }
                _ => report::note(&format!("no reference could answer {}.in", stem.display())),
            }
        }
        Ok(true)
    }
}
