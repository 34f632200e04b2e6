//! Holds each of a package's submissions to its expected verdict: first on the package's own
//! tests, and then on inputs that those lack.

mod arbiter;
mod bounds;
mod grading;
mod screen;
mod search;
mod standing;
mod test_set;

pub use bounds::UnreachedBound;
pub use search::Choices;
pub use standing::{Killer, Standing};
pub use test_set::TestSet;

use crate::engine::{Doubt, Engine, Event, Finding, Stress, Summary};
use crate::exec::{Launcher, LimitPolicy, Program, Settings};
use crate::load::package::{Flags, Kind, Package};
use crate::load::{self, Parts};
use crate::model::{DoubtKind, JudgeLimits};
use crate::problem::{About, Problem};
use crate::sources::{TEST, Test};
use anyhow::{Result, anyhow};
use std::sync::Arc;
use std::time::Duration;

/// A package under review, and what is known of it so far.
pub struct Review<'a> {
    package: &'a Package,
    /// The one that tells the user, and saves findings.
    engine: Engine<'a>,
    launcher: &'a Arc<Launcher>,
    /// The user's own, in place of the package's.
    exact: JudgeLimits,
    /// Stated, or else derived once the accepted submissions have run.
    time_limit: Option<Duration>,
    /// One for each submission, in the package's order.
    pub standings: Vec<Standing>,
    /// The places of the accepted submissions against which nothing is known, the oracle first.
    pub trusted: Vec<usize>,
    findings: Vec<Finding>,
    doubts: Vec<Doubt>,
}

/// What a review comes to, beside its summary.
pub struct Verdicts {
    pub standings: Vec<Standing>,
    pub time_limit: Option<Duration>,
    pub is_time_limit_derived: bool,
    pub unreached_bounds: Vec<UnreachedBound>,
}

impl<'a> Review<'a> {
    pub fn new(
        package: &'a Package,
        engine: Engine<'a>,
        launcher: &'a Arc<Launcher>,
        exact: JudgeLimits,
    ) -> Self {
        Self {
            package,
            engine,
            launcher,
            exact,
            time_limit: exact.time.or(package.about.limits.time),
            standings: package.submissions.iter().map(Standing::of).collect(),
            trusted: package.accepted(),
            findings: Vec::new(),
            doubts: Vec::new(),
        }
    }

    pub fn run(mut self, stress: Stress, choices: &Choices) -> Result<(Summary, Verdicts)> {
        let tests = self.run_own_tests()?;
        let (mut summary, unreached_bounds) = self.search(&tests, stress, choices)?;
        self.engine.control.cancel.check()?;
        self.question_wrong_submissions();
        let searched_again = summary.kinds.insert(TEST.into(), tests.len());
        summary.cases += tests.len() - searched_again.unwrap_or(0).min(tests.len());
        summary.compared += tests.len() - searched_again.unwrap_or(0).min(tests.len());
        summary.findings = std::mem::take(&mut self.findings);
        summary.doubts.splice(..0, std::mem::take(&mut self.doubts));
        let verdicts = Verdicts {
            time_limit: self.time_limit,
            is_time_limit_derived: self.is_time_limit_derived(),
            standings: self.standings,
            unreached_bounds,
        };
        Ok((summary, verdicts))
    }

    fn is_time_limit_derived(&self) -> bool {
        self.exact.time.or(self.package.about.limits.time).is_none()
    }

    fn limits(&self) -> JudgeLimits {
        JudgeLimits {
            time: self.time_limit,
            ..self.package.about.limits
        }
    }

    fn problem_of(&self, parts: Parts) -> Result<Problem> {
        let about = About {
            limits: self.limits(),
            ..self.package.about.clone()
        };
        parts.fit_into(load::blank(about), self.launcher)
    }

    /// The package's problem, with the submissions in these places as its references.
    pub fn problem(&self, flags: &Flags, references: &[usize]) -> Result<Problem> {
        self.problem_of(Parts {
            references: self.package.programs(references),
            format: self.package.format.clone(),
            generators: self.package.generators.clone(),
            tests: Test::examples(&self.package.tests_judged_by(flags)),
            ..self.package.rules(flags)?
        })
    }

    /// One that judges by answer files alone.
    fn problem_of_stored_answers(&self, flags: &Flags) -> Result<Problem> {
        let model = self
            .trusted
            .iter()
            .copied()
            .filter(|&it| self.package.submissions[it].is_model);
        self.problem_of(Parts {
            trusts_answers: self.package.kind != Kind::Polygon,
            references: self.package.programs(&Vec::from_iter(
                model.filter(|_| self.package.needs_player()),
            )),
            ..self.package.rules(flags)?
        })
    }

    /// A submission under the package's limits. One that must pass gets the benefit of the doubt.
    pub fn subject(&self, place: usize) -> Result<Program> {
        const WITH_NO_LIMIT_YET: Duration = Duration::from_secs(60);
        let submission = &self.package.submissions[place];
        let mut file = submission
            .program
            .clone()
            .map_err(|reason| anyhow!(reason))?;
        file.invocation.named_files = self.package.named_files.clone();
        let file = file.with_build(|source| {
            source.is_submission = true;
            source.site = self.package.about.limits.site;
            source.includes.clone_from(&self.package.includes);
        });
        let time = match self.time_limit {
            None => Some(WITH_NO_LIMIT_YET),
            Some(_) if submission.expectation.must_pass() => self.exact.time,
            limit => limit,
        };
        let settings = Settings {
            policy: LimitPolicy::Subject {
                judge: self.limits(),
                time,
                memory_mb: self.exact.memory_mb,
            },
            may_run_warm: !self.engine.problem.judge.is_interactive(),
        };
        Ok(file.into_program(settings, self.launcher))
    }

    /// Passes on the progress of another engine, and nothing that it finds.
    fn progress(&self) -> impl Fn(Event) + Sync + use<'a> {
        let observer = self.engine.observer;
        move |event| {
            if matches!(event, Event::Began(_) | Event::Ran) {
                observer(event);
            }
        }
    }

    fn doubt(&mut self, kind: DoubtKind, text: String) {
        self.doubts.push(Doubt::new(kind, text));
    }
}
