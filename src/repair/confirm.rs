//! Has the engine search a patched source, as it would any other subject.

use super::Request;
use super::inputs::case_of;
use crate::engine::{Budget, Engine, Event, Phase, Stress, Summary};
use crate::exec::policy::Care;
use crate::exec::{Executor, Program};
use crate::judge::{Attempt, Failure, Task};
use crate::lang::Profile;
use crate::model::{DoubtKind, Extent, lock, text};
use crate::problem::{Batch, Case, Observation, Plan, Schedule, Stream};
use anyhow::Result;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

/// The search goes on for this many inputs, or for this share of the budget past the essential ones.
const WANTED_INPUTS: usize = 2000;
const BUDGET_SHARE: u32 = 5;
/// A failure that was rare may have been only moved, so the search is this many times as long as
/// the one that found it, if the budget allows.
const TIMES_AS_LONG: usize = 4;
/// Such a search gets this and the budget, where any other is bounded as a default run is.
const LONG_SEARCH: Duration = Duration::from_secs(20);
/// A refuting input is shrunk for this long, since every later mutant is run on it.
const SHRINKING: Duration = Duration::from_millis(400);
/// With no reference, fewer stored answers than this would let nonsense through.
const LEAST_STORED_ANSWERS: usize = 20;
const SANITIZED_INPUTS: usize = 30;

/// What a patched source has passed.
#[derive(Clone, Debug, Default)]
pub struct Tested {
    /// All different.
    pub inputs: usize,
    /// How many of them are the problem's own, with an answer.
    pub samples: usize,
    /// How many of them nobody knew the answer to.
    pub uncompared: usize,
    /// Some were only assumed to be valid.
    pub has_guessed: bool,
    /// What else qualifies the pass.
    pub caveats: Vec<String>,
}

pub enum Confirmation {
    Passed(Tested),
    /// With the case that repeats it.
    Failed(Box<(Failure, Case)>),
    /// It does not compile, or has undefined behaviour of its own.
    Unsound,
    /// No search of this problem could show enough.
    Unprovable,
}

/// Searches `text` in the subject's place, the `failing` cases first. `known` are small tasks.
pub fn confirm(
    request: &Request,
    subject: &Program,
    text: &str,
    failing: &[Case],
    known: &[Task],
) -> Result<Confirmation> {
    let patched = subject.rewritten(text, Profile::Judge, request.launcher)?;
    if let Err(error) = patched.build() {
        return patched
            .refused_lines()
            .map(|_| Confirmation::Unsound)
            .ok_or(error);
    }
    let is_over = Arc::new(OnceLock::new());
    let watched = Arc::clone(&is_over);
    let needless = request
        .launcher
        .control
        .cancel
        .or_when(move || watched.get().is_some());
    let sanitized = (request.engine.sanitizing).and_then(|_| {
        patched.rebuilt_for(Profile::Sanitized, &request.launcher.cancelled_by(needless))
    });
    let confirmation = std::thread::scope(|scope| {
        scope.spawn(|| sanitized.as_ref().map(Program::build));
        let confirmation =
            search(request, &patched, failing).and_then(|summary| conclude(request, summary));
        if !matches!(confirmation, Ok(Confirmation::Passed(_))) {
            _ = is_over.set(());
        }
        confirmation
    })?;
    match (
        confirmation,
        sanitized.filter(|build| build.build().is_ok()),
    ) {
        (Confirmation::Passed(tested), Some(sanitized)) => {
            with_sanitizers(request, &sanitized, tested, known)
        }
        (confirmation, _) => Ok(confirmation),
    }
}

fn search(request: &Request, patched: &Program, failing: &[Case]) -> Result<Summary> {
    let found = request.engine;
    // Once it has failed, its cause is of no interest.
    let give_up = Arc::new(Mutex::new(None::<Instant>));
    let observer = |event: Event| match event {
        Event::Began(Phase::Shrinking) => {
            _ = lock(&give_up).get_or_insert(Instant::now() + SHRINKING)
        }
        Event::Found(finding) if finding.question.is_none() => {
            *lock(&give_up) = Some(Instant::now())
        }
        _ => {}
    };
    let watched = Arc::clone(&give_up);
    let has_given_up = move || lock(&watched).is_some_and(|time| Instant::now() >= time);
    let control = &request.launcher.control;
    let control = control.cancelled_by(control.cancel.or_when(has_given_up));
    let engine = Engine {
        observer: &observer,
        max_side: found.max_side,
        hash_seed: found.hash_seed,
        compares_tests: found.compares_tests,
        ..Engine::new(found.problem, patched, &control)
    };
    let plan = Plan {
        max_side: found.max_side,
        ..found.problem.plan(!found.seed.unwrap_or(0), Some(patched))
    };
    let needed = TIMES_AS_LONG * request.finding.case;
    let fresh = Fresh {
        schedule: Schedule::open(found.problem, &plan)?,
        seen: Arc::new(Mutex::new(
            failing
                .iter()
                .map(|case| (text::sha256(case.input.as_bytes()), usize::MAX))
                .collect(),
        )),
        dealt: 0,
        needed,
        budget: request.budget,
        essentials_ended: None,
    };
    let stress = Stress {
        saved: failing.to_vec(),
        budget: Budget {
            cases: None,
            time: (needed > WANTED_INPUTS).then_some(LONG_SEARCH + request.budget),
        },
        ..Stress::default()
    };
    let summary = engine.stress(Schedule::of_stream(Box::new(fresh)), stress)?;
    request.launcher.control.cancel.check()?;
    let has_failed =
        !summary.findings.is_empty() || summary.doubts.iter().any(|doubt| doubt.example.is_some());
    anyhow::ensure!(
        has_failed || !control.is_interrupted(),
        "the search of a fix was cut short"
    );
    Ok(summary)
}

fn conclude(request: &Request, summary: Summary) -> Result<Confirmation> {
    let problem = request.engine.problem;
    let was_slow = request.finding.failure.verdict.depends_on_load();
    let mut caveats = Vec::new();
    let mut failed = summary.findings.first();
    for doubt in &summary.doubts {
        match (doubt.kind, &doubt.example) {
            (DoubtKind::Slow, _) if !was_slow => caveats
                .push("it was over the time limit on one, but by too little to be sure".into()),
            (DoubtKind::AssumedCount, _) if !was_slow => {
                caveats.push("it broke a limit on more tests than anybody stated".into())
            }
            (DoubtKind::Untried, _) => {}
            (_, Some(example)) => failed = failed.or(Some(example)),
            (_, None) => return Ok(Confirmation::Unprovable),
        }
    }
    if let Some(finding) = failed {
        let case = case_of(&finding.failure, finding.validity);
        return Ok(Confirmation::Failed(Box::new((
            finding.failure.clone(),
            case,
        ))));
    }
    let has_reached_limits =
        !summary.extents.is_empty() && summary.extents.iter().all(Extent::is_near_limit);
    let has_answers = problem.references.oracle().is_some()
        || problem.judge.is_interactive()
        || summary.compared >= LEAST_STORED_ANSWERS;
    if !has_answers || (summary.has_essentials_left && !has_reached_limits) {
        return Ok(Confirmation::Unprovable);
    }
    caveats.extend(
        summary
            .extents
            .iter()
            .find(|extent| !extent.is_near_limit())
            .map(|short| format!("the largest had only {short}")),
    );
    let stored = problem.regression_cases(request.engine.max_side)?;
    Ok(Confirmation::Passed(Tested {
        inputs: summary.cases,
        samples: stored
            .iter()
            .filter(|case| case.stated_answer.is_some())
            .count(),
        uncompared: summary.cases.saturating_sub(summary.compared),
        has_guessed: summary.has_guessed,
        caveats,
    }))
}

/// An edit can pass by reading past an array. What the subject does too is not held against the
/// edit, unless it may be the very fault.
fn with_sanitizers(
    request: &Request,
    patched: &Program,
    mut tested: Tested,
    known: &[Task],
) -> Result<Confirmation> {
    let engine = request.engine;
    let is_undefined = |build: &dyn Executor, task: &Task| {
        let trial = engine.problem.judge.trial(&Attempt::new(
            build,
            task,
            Care::Quick,
            &engine.control.cancel,
        ))?;
        anyhow::Ok(
            trial
                .outcome()
                .is_some_and(|outcome| outcome.has_undefined_behaviour()),
        )
    };
    let failed = &request.finding.failure.task;
    for task in [failed]
        .into_iter()
        .chain(known.iter().take(SANITIZED_INPUTS))
    {
        if is_undefined(patched, task)? {
            let own = engine
                .sanitizing
                .filter(|own| !own.is_strict && !std::ptr::eq(task, failed));
            if own.map(|own| is_undefined(own.build, task)).transpose()? != Some(true) {
                return Ok(Confirmation::Unsound);
            }
            tested
                .caveats
                .push("it has undefined behaviour on one, as it had before".into());
            break;
        }
    }
    engine.control.cancel.check()?;
    Ok(Confirmation::Passed(tested))
}

/// A schedule's cases, each only once, until they are enough.
struct Fresh<'a> {
    schedule: Schedule<'a>,
    /// The place at which each input was first made, by its hash. A place can be made twice.
    seen: Arc<Mutex<HashMap<String, usize>>>,
    dealt: usize,
    /// So many are worth the whole budget.
    needed: usize,
    budget: Duration,
    essentials_ended: Option<Instant>,
}

impl<'a> Stream<'a> for Fresh<'a> {
    fn next_batch(&mut self) -> Result<Option<Batch<'a>>> {
        let mut end = None;
        if !self.schedule.has_essentials() {
            let time = if self.dealt < self.needed {
                self.budget
            } else {
                self.budget / BUDGET_SHARE
            };
            end = self
                .essentials_ended
                .get_or_insert_with(Instant::now)
                .checked_add(time);
            if self.dealt >= self.needed.max(WANTED_INPUTS)
                || end.is_some_and(|end| Instant::now() >= end)
            {
                return Ok(None);
            }
        }
        let Some(batch) = self.schedule.next_batch()? else {
            return Ok(None);
        };
        let (first, seen) = (self.dealt, Arc::clone(&self.seen));
        self.dealt += batch.len;
        let noun = batch.noun;
        let mut fresh = Batch::new(batch.len, move |index| {
            if end.is_some_and(|end| Instant::now() >= end) {
                return Ok(None);
            }
            let is_new = |case: &Case| {
                let hash = text::sha256(case.input.as_bytes());
                *lock(&seen).entry(hash).or_insert(first + index) == first + index
            };
            Ok(batch
                .case(index)?
                .filter(|case| case.is_heavy || is_new(case)))
        });
        fresh.noun = noun;
        Ok(Some(fresh))
    }

    fn has_essentials(&self) -> bool {
        self.schedule.has_essentials()
    }

    fn observe(&mut self, seen: &[Observation]) {
        self.schedule.observe(seen);
    }
}
