//! Looks for inputs that the package's tests lack.

use super::screen::{Entrant, Screen};
use super::{Killer, Review, TestSet, UnreachedBound};
use crate::engine::{Doubt, Engine, KillResult, Stress, Summary, Tracers};
use crate::exec::policy::Care;
use crate::exec::{Executor, Io, Program};
use crate::hacks::Hack;
use crate::judge::{Attempt, Task, Trial};
use crate::lang::Profile;
use crate::load::package::Flags;
use crate::model::{DoubtKind, lock};
use crate::problem::{Case, Plan, Problem, Provenance, Schedule};
use anyhow::Result;
use std::time::Duration;

/// So many of the smallest tests show whether an output can stand for an answer.
const TRIAL_TESTS: usize = 3;
/// A wrong submission is killed only if this many accepted ones agree on the answer.
const WITNESSES: usize = 3;

/// What the user has asked of the search.
pub struct Choices {
    pub family: Option<String>,
    pub is_hacked: bool,
}

impl Choices {
    fn hacks_against(&self, subjects: &[Program]) -> Result<Vec<Hack>> {
        let mut hacks = Vec::new();
        for subject in subjects.iter().filter(|_| self.is_hacked) {
            let mut own = subject.hacks()?;
            own.retain(|hack| !hacks.contains(hack));
            hacks.extend(own);
        }
        Ok(hacks)
    }
}

impl Review<'_> {
    pub(super) fn search(
        &mut self,
        tests: &TestSet,
        mut stress: Stress,
        choices: &Choices,
    ) -> Result<(Summary, Vec<UnreachedBound>)> {
        if let Some(obstacle) = self.obstacle(tests, &self.package.widest_flags)? {
            self.engine.control.warn(format!(
                "only the package's own tests were run, since {obstacle}"
            ));
            return Ok(Default::default());
        }
        // No submission was ever promised to cope with what an earlier run saved.
        stress
            .saved
            .iter_mut()
            .for_each(|case| case.provenance = Provenance::Validated);
        self.put_a_quick_oracle_first();
        loop {
            let oracle = self.trusted[0];
            // In a dialogue a reference gives no answers, and would only play each one twice.
            let is_needed =
                !self.engine.problem.judge.is_interactive() || self.package.needs_player();
            let problem = self.problem(
                &self.package.widest_flags,
                is_needed.then_some(oracle).as_slice(),
            )?;
            let subjects = self.trusted.iter().map(|&place| self.subject(place));
            let subjects: Vec<_> = subjects.collect::<Result<_>>()?;
            let plan = Plan {
                family: choices.family.clone(),
                hacks: choices.hacks_against(&subjects)?,
                ..self
                    .engine
                    .problem
                    .plan(self.engine.seed.unwrap_or(0), None)
            };
            let (screen, summary) = self.screen(&problem, &plan, stress.clone())?;
            let (accepted, wrong) = screen.entrants.split_at(self.trusted.len());
            let suspect = |entrant: &Entrant| Some((entrant.place, entrant.suspect()?));
            let mut suspects = Vec::from_iter(accepted.iter().filter_map(suspect));
            suspects.sort_by_key(|(_, (number, _))| *number);
            suspects.dedup_by_key(|(_, (number, _))| *number);
            let mut unrepeated = Vec::new();
            for (place, (number, case)) in suspects {
                if !self.arbitrate(&problem, &case, number)? {
                    unrepeated.push((place, case));
                }
            }
            // With a wrong oracle, the others were dropped from the search for being right.
            if self.trusted.first().is_some_and(|&first| first != oracle) {
                continue;
            }
            for (place, case) in unrepeated {
                if self.trusted.contains(&place) {
                    self.show_unrepeated(place, &case);
                }
            }
            if !self.trusted.is_empty() {
                let witnesses = &self.trusted[..self.trusted.len().min(WITNESSES)];
                let witnessed = self.problem(&self.package.widest_flags, witnesses)?;
                for entrant in wrong {
                    self.hunt(&witnessed, entrant, &stress, choices)?;
                }
            }
            let bounds = lock(&screen.spans).unreached_by(tests, problem.format.as_ref())?;
            if bounds.is_none() {
                self.engine.control.warn("some tests do not keep the format that was learned, so their bounds were not looked at");
            }
            return Ok((summary, bounds.unwrap_or_default()));
        }
    }

    /// Why no new input can be judged under these flags, if none can.
    pub fn obstacle(&self, tests: &TestSet, flags: &Flags) -> Result<Option<&'static str>> {
        let Some(&oracle) = self.trusted.first() else {
            return Ok(Some("no accepted submission passes them"));
        };
        if !self.package.has_validator() && self.package.format.is_none() {
            return Ok(Some("it has no input validator, and no --format was given"));
        }
        let (problem, subject) = (self.problem(flags, &[oracle])?, self.subject(oracle)?);
        let cancel = &self.engine.control.cancel;
        let places = tests
            .by_size()
            .into_iter()
            .filter(|&index| tests.tests[index].flags == *flags);
        for index in places.take(TRIAL_TESTS) {
            let input = tests.task(index)?.input;
            let answer = problem
                .references
                .oracle()
                .map(|it| it.output(Io::input(&input), Care::Fresh, cancel));
            let task = Task {
                expected: answer.transpose()?.map(Into::into),
                input,
            };
            let trial = problem
                .judge
                .trial(&Attempt::new(&subject, &task, Care::Fresh, cancel));
            cancel.check()?;
            if !matches!(trial, Ok(Trial::Pass { .. })) {
                return Ok(Some("its answer files hold more than a submission prints"));
            }
        }
        Ok(None)
    }

    /// The package's own order stands, unless that would slow the search down.
    fn put_a_quick_oracle_first(&mut self) {
        const SLOWDOWN: u32 = 3;
        const NEGLIGIBLE: Duration = Duration::from_millis(200);
        let time = |place: usize| self.standings[place].slowest.unwrap_or_default();
        let quickest = self.trusted.iter().map(|&place| time(place)).min();
        let allowed = SLOWDOWN * quickest.unwrap_or_default() + NEGLIGIBLE;
        self.trusted.sort_by_key(|&place| time(place) > allowed);
    }

    fn tracers(&self, problem: &Problem, subject: Option<&Program>) -> Option<Tracers> {
        let traced =
            |program: Option<&Program>| program?.rebuilt_for(Profile::Traced, self.launcher);
        let oracle = problem.references.oracle()?.executor.program();
        Some(match subject {
            Some(_) => Tracers::new(traced(subject), traced(oracle)),
            None => Tracers::new(traced(oracle), None),
        })
    }

    /// The trusted submissions come first among its entrants.
    fn screen<'p>(
        &self,
        problem: &'p Problem,
        plan: &Plan,
        stress: Stress,
    ) -> Result<(Screen<'p>, Summary)> {
        let alive =
            (0..self.standings.len()).filter(|&place| self.standings[place].is_to_be_killed());
        let entrant = |place| Ok(Entrant::new(place, self.subject(place)?));
        let screen = Screen {
            problem,
            entrants: self
                .trusted
                .iter()
                .copied()
                .chain(alive)
                .map(entrant)
                .collect::<Result<_>>()?,
            spans: Default::default(),
            seen: Default::default(),
        };
        let tracers = self.tracers(problem, None);
        let engine = Engine {
            problem,
            tracers: tracers.as_ref(),
            observer: &self.progress(),
            ..self.engine
        };
        let summary = engine.search_for(
            &|occasion| screen.see(occasion),
            Schedule::open(problem, plan)?,
            stress,
        )?;
        self.engine.control.cancel.check()?;
        // The lines that never ran are the oracle's, and nobody asked about those.
        Ok((
            screen,
            Summary {
                unreached_lines: Vec::new(),
                ..summary
            },
        ))
    }

    /// Follows up the case that a wrong submission has failed, or else gives it a search of its own.
    fn hunt(
        &mut self,
        problem: &Problem,
        entrant: &Entrant,
        stress: &Stress,
        choices: &Choices,
    ) -> Result<()> {
        let subject = &entrant.subject;
        let tracers = self.tracers(problem, Some(subject));
        let engine = Engine {
            problem,
            subject: Some(subject),
            tracers: tracers.as_ref(),
            control: &self.engine.control.muted(),
            observer: &self.progress(),
            ..self.engine
        };
        let wanted = self.standings[entrant.place].expectation.wanted();
        let kill = |schedule| {
            engine.kill(schedule, stress.budget, &|verdict| {
                wanted.has(Some(verdict))
            })
        };
        let (number, cases): (_, Vec<Case>) = entrant
            .suspect()
            .map_or((0, Vec::new()), |(number, case)| (number - 1, vec![case]));
        let mut result = (number, kill(Schedule::of(cases)));
        // One that the tests fail in another way is no hole, and so not worth a search.
        let passes_tests = self.standings[entrant.place].failure.is_none();
        if passes_tests && !matches!(result.1, Ok(KillResult::Killed(_))) {
            let plan = Plan {
                family: choices.family.clone(),
                hacks: choices.hacks_against(std::slice::from_ref(subject))?,
                ..problem.plan(self.engine.seed.unwrap_or(0), Some(subject))
            };
            result = (0, kill(Schedule::open(problem, &plan)?));
        }
        let standing = &mut self.standings[entrant.place];
        match result {
            (before, Ok(KillResult::Killed(finding))) => {
                let (verdict, file) = (finding.failure.verdict, finding.file.clone().ok());
                standing.surprise = None;
                standing.failure = Some((verdict, Killer::Search(before + finding.case, file)));
                let text = format!(
                    "no test gives {} its {}, but an input that banrye made does; should the tests have it? `banrye corpus regen` writes such tests",
                    standing.name,
                    verdict.code()
                );
                standing.hole = Some(Doubt {
                    example: Some(*finding),
                    ..Doubt::new(DoubtKind::WeakTests, text)
                });
            }
            (_, Ok(_)) => standing
                .surprise
                .iter_mut()
                .for_each(|it| *it += ", and no input that banrye made does"),
            (_, Err(error)) => self.engine.control.warn(format!(
                "the search against {} ended early: {error:#}",
                subject.name()
            )),
        }
        Ok(())
    }
}
