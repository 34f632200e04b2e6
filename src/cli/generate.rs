//! `banrye gen`.

use super::Status;
use super::target::{Sources, Target};
use crate::corpus::embedded;
use crate::engine::Listed;
use crate::interrupt;
use crate::model::files;
use crate::model::text::counted;
use crate::problem::{Case, Cases, Plan};
use crate::report;
use anyhow::{Context, Result, bail};
use std::path::{Path, PathBuf};

/// Generate valid inputs: the ones that `stress` runs with the same seed
#[derive(clap::Args)]
#[command(after_help = "Examples:
  banrye gen 13460 --family deep
  banrye gen 2206 --seed 7 --count 100 --max-side 8 --out boards --answers
  banrye gen 2206 --family corpus --out boards")]
pub struct Args {
    /// A number such as 2206, or a problem folder
    problem: PathBuf,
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
    sources: Sources,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        if self.out.is_none() && self.count.is_some_and(|count| count > 1) {
            bail!("several inputs need --out DIR, since each is a file of its own");
        }
        super::start_workers(None)?;
        let target = self.sources.open(&self.problem)?;
        let seed = self.seed.unwrap_or_else(super::random_seed);
        let corpus = target
            .builtin()
            .filter(|_| self.family.as_deref() == Some("corpus"));
        let plan = Plan {
            seed,
            max_side: self.max_side,
            family: self.family.clone(),
            hints: target.hints(),
            blind_to: None,
        };
        let cases: Box<dyn Cases> = match corpus {
            Some(builtin) => Box::new(Listed(embedded::cases(builtin, self.max_side)?)),
            None => target.problem().cases(&plan)?,
        };
        target
            .problem()
            .take_notes()
            .iter()
            .for_each(|note| report::note(note));
        if self.seed.is_none() && corpus.is_none() {
            report::note(&format!("seed {seed}"));
        }
        let Some(folder) = &self.out else {
            report::data(&cases.get(0)?.context("there is no such input")?.input)?;
            return Ok(Status::Clean);
        };
        let count = match self.count {
            Some(count) => count as usize,
            None if self.family.is_some() && cases.get(cases.essential())?.is_none() => {
                cases.essential()
            }
            None => 1,
        };
        let prefix = self
            .family
            .as_ref()
            .map(|family| format!("{}-", family.replace('.', "-")))
            .unwrap_or_default();
        let mut written = 0;
        for index in (0..count).take_while(|_| !interrupt::requested()) {
            let Some(case) = cases.get(index)? else {
                report::note(&format!("there are only {index} such inputs"));
                break;
            };
            let name = case
                .name
                .clone()
                .filter(|_| corpus.is_some())
                .unwrap_or(format!("{prefix}{seed}-{:06}", index + 1));
            written += usize::from(self.write(&target, &case, &folder.join(name))?);
        }
        report::line(&format!(
            "wrote {} to {}",
            counted(written, target.problem().noun()),
            folder.display()
        ));
        Ok(Status::Clean)
    }

    /// False for a board that is too large for the fuzz targets.
    fn write(&self, target: &Target, case: &Case, stem: &Path) -> Result<bool> {
        if self.fuzz_seeds {
            let builtin = target
                .builtin()
                .context("only built-in problems have fuzz targets")?;
            let path = stem.with_extension(builtin.id());
            return Ok(builtin
                .encode(&case.input)
                .map(|bytes| files::create_or_refuse(&path, &bytes))
                .transpose()?
                .is_some());
        }
        files::create_or_refuse(&stem.with_extension("in"), case.input.as_bytes())?;
        if self.answers {
            files::create_or_refuse(
                &stem.with_extension("out"),
                target.problem().answer(&case.input)?.as_bytes(),
            )?;
        }
        Ok(true)
    }
}
