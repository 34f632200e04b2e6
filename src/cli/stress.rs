//! `banrye stress`.

use super::Status;
use super::job::{Job, JobArgs};
use super::subject::parse_time;
use crate::engine::{Budget, Engine, Event, Shard};
use crate::interrupt;
use crate::model::files;
use crate::problem::{Cases, Plan};
use anyhow::{Result, bail};
use std::time::Duration;

/// Search for a counterexample, shrink it and save it
///
/// With no subject, the problem's own solvers are tested against each other.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  banrye stress 2206 main.py
  banrye stress 13460 main.cpp --seed 7 --time 30s
  banrye stress 2206 --cmd \"ruby main.rb\" --time-limit 6s
  banrye stress path/to/problem Main.java")]
pub struct Args {
    /// The same seed gives the same cases and the same finding [default: random, and printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Stop searching after this many cases
    #[arg(long, value_name = "N")]
    cases: Option<usize>,
    /// Stop searching after this long, such as 10s [default: the size ladder, and at least 5s]
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    time: Option<Duration>,
    /// Run only the K-th of N disjoint parts of the seed's cases
    #[arg(long, value_name = "K/N", value_parser = parse_shard)]
    shard: Option<Shard>,
    /// Use one generator family only; `banrye list PROBLEM` names them
    #[arg(long, value_name = "NAME")]
    family: Option<String>,
    /// Collect distinct findings, instead of stopping at the first
    #[arg(long)]
    keep_going: bool,
    #[command(flatten)]
    pub job: JobArgs,
}

fn parse_shard(text: &str) -> Result<Shard, String> {
    let numbers = text
        .split_once('/')
        .and_then(|(part, count)| Some((part.parse::<u32>().ok()?, count.parse::<u32>().ok()?)));
    let (part, count) = numbers
        .filter(|&(part, count)| (1..=count).contains(&part))
        .ok_or("expected K/N with K from 1 to N, such as 2/4")?;
    Ok(Shard {
        index: part as usize - 1,
        count: count as usize,
    })
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let seed = self.seed.unwrap_or_else(super::random_seed);
        let (budget, shard) = (
            Budget {
                cases: self.cases,
                time: self.time,
            },
            self.shard.unwrap_or(Shard::WHOLE),
        );
        self.job.run(Some(seed), |job| {
            let plan = Plan {
                seed,
                max_side: job.args.max_side,
                family: self.family,
                hints: job.engine.hints.to_vec(),
                blind_to: None,
            };
            if shard.count > 1 && self.seed.is_none() {
                job.reporter.observe(Event::Note(
                    "shards are disjoint only if they share a --seed",
                ));
            }
            let cases = job.engine.problem.cases(&plan)?;
            let essential = Some(cases.essential() / shard.count).filter(|_| budget.time.is_none());
            job.reporter.expect_cases(budget.cases.or(essential));
            let summary = job.engine.stress(
                job.saved_findings(),
                cases.as_ref(),
                shard,
                budget,
                self.keep_going,
            )?;
            if job.engine.subject.is_none() {
                catch_rejected(job, cases.as_ref(), budget)?;
            }
            Ok((summary, Vec::new()))
        })
    }
}

/// A folder's tests are too weak if one of its wrong programs gets through.
fn catch_rejected(job: &Job, cases: &dyn Cases, budget: Budget) -> Result<()> {
    for file in job
        .target
        .folder()
        .map(|folder| folder.rejected())
        .unwrap_or_default()
    {
        let name = files::name_of(&file.path);
        let program = job.args.subject.compile(job.target, file)?;
        match (Engine {
            subject: Some(&program),
            ..job.engine
        })
        .first_failure(cases, budget)?
        {
            _ if interrupt::requested() => break,
            Some((case, verdict)) => job.reporter.remark(&format!(
                "{name} fails, as it must: {} on case {case}",
                verdict.code()
            )),
            None => {
                bail!(
                    "{name} must fail, but passed every case: the folder's generators are too weak, or it is right"
                )
            }
        }
    }
    Ok(())
}
