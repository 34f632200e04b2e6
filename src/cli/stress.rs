//! `banrye stress`.

use super::companions::Companions;
use super::job::{Done, Job, JobArgs, Seed};
use super::options::values;
use super::process::{Process, Status, random_seed};
use crate::engine::{Budget, Doubt, Engine, Event, RejectedRun, Shard, Stress, Summary};
use crate::exec::{Executor, Program};
use crate::format::USUAL_FORMS;
use crate::hacks::Hack;
use crate::load::package::Package;
use crate::model::{DoubtKind, Site};
use crate::package::{Choices, Review};
use crate::problem::{Case, Plan, Schedule};
use crate::repair::{self, Repair};
use anyhow::{Result, ensure};
use clap::builder::FalseyValueParser;
use std::time::Duration;

/// Search for a counterexample, shrink it and save it
///
/// With no subject, the problem's references are tested against each other, and its rejected programs must fail. Each of a package's submissions is held to its expected verdict.
#[derive(clap::Args)]
#[command(after_help = format!("{USUAL_FORMS}

Examples:
  banrye stress sol.cpp
  banrye stress sol.cpp --reference brute.py --statement page.html
  banrye stress sol.cpp --reference brute.py --format \"n; a[n]; 1 <= n <= 2e5; -1e9 <= a <= 1e9\"
  banrye stress sol.py --reference brute.py --samples tests/
  banrye stress 2206 main.py
  banrye stress 13460 main.cpp --seed 7 --time 30s
  banrye stress 2206 --cmd \"ruby main.rb\" --time-limit 6s
  banrye stress path/to/problem Main.java
  banrye stress path/to/package"))]
pub struct Args {
    /// The same seed gives the same cases and the same finding [default: random, and printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Stop searching after this many cases
    #[arg(long, value_name = "N")]
    cases: Option<usize>,
    /// Stop searching after this long, such as 10s [default: the size ladder, from 4s to about half a minute]
    #[arg(long, value_name = "TIME", value_parser = values::time)]
    time: Option<Duration>,
    /// Run only the K-th of N disjoint parts of the seed's cases
    #[arg(long, value_name = "K/N", value_parser = values::shard)]
    shard: Option<Shard>,
    /// Use one generator family only; `banrye list PROBLEM` names them
    #[arg(long, value_name = "NAME")]
    family: Option<String>,
    /// Also try inputs built against hash tables, library sorts and string hashes [default: on Codeforces]
    #[arg(long, overrides_with = "no_hacks")]
    hacks: bool,
    /// Try no such inputs, even on Codeforces
    #[arg(long)]
    no_hacks: bool,
    /// Collect distinct findings, instead of stopping at the first
    #[arg(long)]
    keep_going: bool,
    /// Run again each time that the subject or any part of the problem is saved, the saved findings first
    #[arg(long, conflicts_with = "json")]
    watch: bool,
    /// How long to try small edits of a program that has failed, for its line and a fix
    #[arg(long, value_name = "TIME", value_parser = values::time, default_value = "5s")]
    fix_time: Duration,
    /// Do not look for the line at fault, or for a fix
    #[arg(long, env = "BANRYE_NO_FIX", value_parser = FalseyValueParser::new())]
    no_fix: bool,
    #[command(flatten)]
    pub job: JobArgs,
}

impl Args {
    pub fn run(mut self, process: &mut Process) -> Result<Status> {
        self.job.watches = self.watch;
        let seed = Seed {
            value: self.seed.unwrap_or_else(random_seed),
            is_typed: self.seed.is_some(),
        };
        let budget = Budget {
            cases: self.cases,
            time: self.time,
        };
        let shard = self.shard.unwrap_or_default();
        self.job.run(process, Some(seed), |job| {
            let engine = &job.engine;
            if shard.count > 1 && !seed.is_typed {
                engine
                    .control
                    .note("shards are disjoint only if they share a --seed");
            }
            let is_on_codeforces = engine.problem.about.limits.site == Some(Site::Codeforces);
            let is_hacked = (self.hacks || is_on_codeforces) && !self.no_hacks;
            let plan = Plan {
                hacks: hacks_against(engine.subject.filter(|_| is_hacked))?,
                max_side: engine.max_side,
                family: self.family.clone(),
                ..engine.problem.plan(seed.value, engine.subject)
            };
            let saved = job.saved_findings();
            let stress = Stress {
                saved: saved.clone(),
                shard,
                budget,
                keeps_going: self.keep_going,
            };
            if let (Some(package), None) = (&job.target.package, engine.subject) {
                let family = plan.family;
                return review(job, package, stress, &Choices { family, is_hacked });
            }
            job.terminal.expect_cases(budget.cases);
            let summary = engine.stress(Schedule::open(engine.problem, &plan)?, stress)?;
            let rejected = match engine.subject {
                Some(_) => Vec::new(),
                None => try_rejected(job, &plan, budget, is_hacked)?,
            };
            Ok(Done {
                rejected,
                repair: (!self.no_fix)
                    .then(|| look_for_fix(job, &summary, saved, self.fix_time))
                    .flatten(),
                ..summary.into()
            })
        })
    }
}

fn review(job: &Job, package: &Package, stress: Stress, choices: &Choices) -> Result<Done> {
    ensure!(
        !job.args.parts.replaces_any(),
        "a package is judged by its own programs, so of the parts only --format and --generator can be given without a subject"
    );
    let review = Review::new(
        package,
        job.engine,
        job.launcher,
        job.args.subject.exact_limits(),
    );
    let (summary, verdicts) = review.run(stress, choices)?;
    Ok(Done {
        package: Some(verdicts),
        ..summary.into()
    })
}

/// For the first finding, which has been printed and saved. A fix must mend the others too.
fn look_for_fix(
    job: &Job,
    summary: &Summary,
    mut failed_before: Vec<Case>,
    budget: Duration,
) -> Option<Repair> {
    let is_on_guess = |doubt: &&Doubt| doubt.kind == DoubtKind::AssumedInput;
    let on_guess = summary
        .doubts
        .iter()
        .filter(is_on_guess)
        .flat_map(|doubt| &doubt.example);
    let mut findings = summary.findings.iter().chain(on_guess);
    let control = job.engine.control;
    let finding = findings.next().filter(|_| !control.is_interrupted())?;
    failed_before.extend(findings.map(|other| repair::case_of(&other.failure, other.validity)));
    let _busy = control.busy("looking for a fix; Ctrl-C stops, and --no-fix skips this");
    repair::repair(repair::Request {
        engine: job.engine,
        launcher: job.launcher,
        finding,
        failed_before: &failed_before,
        budget,
        on_progress: &|progress| job.terminal.repairing(progress),
    })
}

fn hacks_against(subject: Option<&dyn Executor>) -> Result<Vec<Hack>> {
    let program = subject.and_then(Executor::program);
    program.map_or(Ok(Vec::new()), Program::hacks)
}

/// A folder's tests are too weak if one of its wrong programs gets through.
fn try_rejected(
    job: &Job,
    plan: &Plan,
    budget: Budget,
    is_hacked: bool,
) -> Result<Vec<RejectedRun>> {
    let Job {
        target, launcher, ..
    } = *job;
    let mut runs = Vec::new();
    for solver in target.problem.rejected_programs() {
        let subject = job.args.subject.of_solver(solver, target, launcher)?;
        let subject = subject.executor();
        let companions =
            Companions::new(subject.program(), &job.args.subject, target, true, launcher);
        let engine = Engine {
            subject: Some(subject),
            tracers: companions.tracers.as_ref(),
            // The table tells of what is found.
            observer: &|event| {
                if matches!(event, Event::Began(_) | Event::Ran) {
                    (job.engine.observer)(event);
                }
            },
            ..job.engine
        };
        let plan = &Plan {
            hacks: hacks_against(is_hacked.then_some(subject))?,
            ..plan.clone()
        };
        let is_wanted = |verdict| solver.is_killed_by(verdict);
        let result = engine.kill(Schedule::open(&target.problem, plan)?, budget, &is_wanted)?;
        if engine.control.is_interrupted() {
            break;
        }
        runs.push(RejectedRun {
            name: solver.name().to_owned(),
            stated: solver.stated_verdict(),
            result,
        });
    }
    Ok(runs)
}
