//! Runs each submission on the package's own tests, as a judge would.

use super::{Killer, Review, Standing, TestSet};
use crate::engine::{Event, Phase};
use crate::exec::policy::Care;
use crate::exec::{Executor, Program};
use crate::judge::{Attempt, Trial};
use crate::load::package::{Graded, Kind};
use crate::model::text::{self, counted};
use crate::model::{DoubtKind, Verdict};
use crate::problem::Case;
use anyhow::{Context, Result, bail, ensure};
use rayon::prelude::*;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

/// One submission's run on one test.
struct Run {
    index: usize,
    graded: Graded,
    cpu: Duration,
}

/// The machine lacks something that the submission needs.
#[derive(Debug, thiserror::Error)]
#[error("it needs the package {0}, which this machine lacks")]
struct Unequipped(String);

impl<'a> Review<'a> {
    /// Afterwards the time limit is known, and only submissions that passed are trusted.
    pub fn run_own_tests(&mut self) -> Result<TestSet<'a>> {
        let mut tests = self.unchecked_tests()?;
        self.build(&tests)?;
        (self.engine.observer)(Event::Began(Phase::Searching));
        self.check_tests(&mut tests)?;
        let runnable =
            (0..self.standings.len()).filter(|&place| self.standings[place].not_run.is_none());
        let (accepted, wrong): (Vec<_>, Vec<_>) =
            runnable.partition(|place| self.trusted.contains(place));
        let (bounding, bound): (Vec<_>, Vec<_>) = accepted
            .into_iter()
            .partition(|&place| self.standings[place].expectation.bounds_time_limit);
        let mut failures = self.grade_all(&bounding, &tests)?;
        self.time_limit = self.time_limit.or(Some(self.derived_time_limit()));
        failures.extend(self.grade_all(&bound, &tests)?);
        self.trusted
            .retain(|&place| self.standings[place].is_as_expected());
        for (place, index) in failures {
            let (grouped, task) = (&tests.tests[index], tests.task(index)?);
            let case = Case {
                stated_answer: task.expected,
                ..grouped.test.case()?
            };
            self.show_failure_on_test(place, case, &tests, &grouped.flags)?;
        }
        self.grade_all(&wrong, &tests)?;
        self.warn_of_those_not_run()?;
        Ok(tests)
    }

    /// Builds the judges, the validators and the submissions side by side.
    fn build(&mut self, tests: &TestSet) -> Result<()> {
        let own = &tests.problem(&tests.tests[0]).first_programs;
        let build = |place: usize| self.subject(place).ok().map(|subject| subject.build());
        let (own, submissions): (Vec<_>, Vec<_>) = rayon::join(
            || {
                own.par_iter()
                    .with_max_len(1)
                    .map(|program| program.build())
                    .collect()
            },
            || {
                (0..self.standings.len())
                    .into_par_iter()
                    .with_max_len(1)
                    .map(build)
                    .collect()
            },
        );
        own.into_iter().collect::<Result<()>>()?;
        self.engine.control.cancel.check()?;
        for (place, built) in submissions.into_iter().enumerate() {
            if let Some(Err(error)) = built {
                self.give_up_on(place, &error);
            }
        }
        Ok(())
    }

    fn give_up_on(&mut self, place: usize, error: &anyhow::Error) {
        self.trusted.retain(|&other| other != place);
        let standing = &mut self.standings[place];
        standing.not_run = Some(text::first_lines(&error.to_string(), 1));
        if !error.is::<Unequipped>() {
            let text = format!(
                "{} got no verdict; does it get one on the judge?\n{}",
                standing.name,
                text::excerpt(&format!("{error:#}"))
            );
            self.doubt(DoubtKind::UnexpectedVerdict, text);
        }
    }

    fn warn_of_those_not_run(&self) -> Result<()> {
        let not_run = self.standings.iter().filter(|it| it.not_run.is_some());
        let count = not_run.clone().count();
        let reasons =
            not_run.flat_map(|it| Some(format!("\n{}: {}", it.name, it.not_run.as_ref()?)));
        let is_checked = |it: &Standing| it.not_run.is_none() && it.expectation.must_pass();
        ensure!(
            self.standings.iter().any(is_checked),
            "the package has no accepted submission that can be run{}",
            String::from_iter(reasons)
        );
        if count > 0 {
            self.engine.control.warn(format!(
                "{} could not be run; the table says why",
                counted(count, "submission")
            ));
        }
        Ok(())
    }

    fn derived_time_limit(&self) -> Duration {
        let bounding = self.trusted.iter().map(|&place| &self.standings[place]);
        let times = bounding
            .filter(|it| it.is_as_expected())
            .filter_map(|it| it.slowest);
        self.package
            .timing
            .limit_after(times.max().unwrap_or_default())
    }

    /// Gives each submission that has failed a test, with that test's place.
    fn grade_all(&mut self, places: &[usize], tests: &TestSet) -> Result<Vec<(usize, usize)>> {
        let mut failures = Vec::new();
        for &place in places {
            let runs = self.grade(place, tests);
            self.engine.control.cancel.check()?;
            match runs {
                Ok(runs) => failures.extend(self.record(place, runs).map(|index| (place, index))),
                Err(error) => self.give_up_on(place, &error),
            }
        }
        Ok(failures)
    }

    /// Runs the tests in order on every worker, up to the first that settles the verdict.
    fn grade(&self, place: usize, tests: &TestSet) -> Result<Vec<Run>> {
        let (subject, expectation) = (self.subject(place)?, &self.standings[place].expectation);
        // Only the newer format holds every test of a wrong submission to a rule. But each further timeout would cost as much again.
        let settles = |graded: &Graded| {
            let is_enough =
                self.package.kind != Kind::Icpc || graded.verdict == Some(Verdict::TimeLimit);
            let is_killed = graded.verdict.is_some()
                && expectation.unmet(std::slice::from_ref(graded)).is_none();
            !expectation.permits(graded) || (is_killed && is_enough && expectation.must_fail())
        };
        let (next, last) = (AtomicUsize::new(0), AtomicUsize::new(tests.len() - 1));
        let work = |_: rayon::BroadcastContext| {
            let mut runs = Vec::new();
            loop {
                let index = next.fetch_add(1, Relaxed);
                if index > last.load(Relaxed) {
                    return runs;
                }
                let run = self.run_test(&subject, tests, index);
                if run.as_ref().map_or(true, |run| settles(&run.graded)) {
                    last.fetch_min(index, Relaxed);
                }
                runs.push((index, run));
            }
        };
        let mut runs = Vec::from_iter(rayon::broadcast(work).into_iter().flatten());
        runs.retain(|(index, _)| *index <= last.load(Relaxed));
        runs.sort_by_key(|(index, _)| *index);
        runs.into_iter().map(|(_, run)| run).collect()
    }

    fn run_test(&self, subject: &Program, tests: &TestSet, index: usize) -> Result<Run> {
        let (grouped, task) = (&tests.tests[index], tests.task(index)?);
        let test = grouped.test.name.clone();
        let mut attempt = Attempt::new(subject, &task, Care::Fresh, &self.engine.control.cancel);
        if let Some(bytes) = self.package.output_bytes {
            (attempt.limits.output, attempt.longest_output) = (bytes, bytes);
        }
        let trial = tests
            .problem(grouped)
            .judge
            .trial(&attempt)
            .with_context(|| format!("it could not be judged on {test}"))?;
        (self.engine.observer)(Event::Ran);
        let outcome = trial.outcome();
        let cpu = outcome.and_then(|it| it.usage).unwrap_or_default().cpu;
        if let Some(package) = outcome.and_then(|it| subject.missing_package(it)) {
            bail!(Unequipped(package));
        }
        let (verdict, complaint) = match trial {
            Trial::Pass { .. } => (
                (cpu > subject.limits().time).then_some(Verdict::TimeLimit),
                None,
            ),
            Trial::Fail(failure) => (Some(failure.verdict), failure.complaint),
            Trial::NoRuling(refusal) => bail!("it could not be judged on {test}: {refusal}"),
            Trial::Skipped | Trial::Cancelled => bail!("interrupted"),
        };
        let graded = Graded {
            test,
            verdict,
            complaint,
        };
        Ok(Run { index, graded, cpu })
    }

    /// Gives the place of the test that its verdict is from, if it has failed one.
    fn record(&mut self, place: usize, runs: Vec<Run>) -> Option<usize> {
        let standing = &mut self.standings[place];
        let expectation = &standing.expectation;
        standing.slowest = runs.iter().map(|run| run.cpu).max();
        let forbidden = runs.iter().find(|run| !expectation.permits(&run.graded));
        let mut failed = runs.iter().filter(|run| run.graded.verdict.is_some());
        let wanted = failed
            .clone()
            .find(|run| expectation.wanted().has(run.graded.verdict));
        let telling = forbidden.or(wanted).or(failed.next());
        standing.failure = telling
            .and_then(|run| Some((run.graded.verdict?, Killer::Test(run.graded.test.clone()))));
        let forbidden = forbidden.map(|Run { graded, .. }| {
            format!(
                "it gets {} on {}",
                graded.verdict.map_or("AC", Verdict::code),
                graded.test
            )
        });
        let index = telling
            .filter(|_| standing.failure.is_some())
            .map(|run| run.index);
        let results = Vec::from_iter(runs.into_iter().map(|run| run.graded));
        standing.has_forbidden_verdict = forbidden.is_some();
        standing.surprise = forbidden.or(expectation.unmet(&results));
        index
    }
}
