//! Has the engine search a patched source, as it would any other subject.

use super::Request;
use super::fresh::Fresh;
use super::inputs::case_of;
use crate::engine::{Budget, Engine, Event, Phase, Stress, Summary};
use crate::exec::policy::Care;
use crate::exec::{Executor, Program};
use crate::judge::{Attempt, Failure, Task};
use crate::lang::Profile;
use crate::model::{DoubtKind, Extent, lock};
use crate::problem::{Case, Plan, Schedule};
use anyhow::Result;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

/// A long search gets this and the budget, where any other is bounded as a default run is.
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
    let problem = request.engine.problem;
    let can_answer = problem.references.oracle().is_some() || problem.judge.is_interactive();
    if !can_answer && stored_answers(request)? < LEAST_STORED_ANSWERS {
        return Ok(Confirmation::Unprovable);
    }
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
        let confirmation = search(request, &patched, failing);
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

fn stored_answers(request: &Request) -> Result<usize> {
    let stored = request
        .engine
        .problem
        .regression_cases(request.engine.max_side)?;
    Ok(stored
        .iter()
        .filter(|case| case.stated_answer.is_some())
        .count())
}

/// Ends a search soon after it has verified a failure, whose cause is of no interest.
#[derive(Default)]
struct Impatience {
    phase: Option<Phase>,
    end: Option<Instant>,
}

impl Impatience {
    fn observe(&mut self, event: Event) {
        match event {
            Event::Began(phase) => {
                // A hang is shrunk before it is verified.
                if self.phase.replace(phase) == Some(Phase::Confirming) && phase == Phase::Shrinking
                {
                    self.end.get_or_insert(Instant::now() + SHRINKING);
                }
            }
            Event::Found(finding) => {
                let mut questions = finding.question.iter();
                if questions.all(|question| question.kind == DoubtKind::AssumedInput) {
                    self.end = Some(Instant::now());
                }
            }
            Event::Ran | Event::Explained(_) => {}
        }
    }
}

fn search(request: &Request, patched: &Program, failing: &[Case]) -> Result<Confirmation> {
    let found = request.engine;
    let impatience = Arc::new(Mutex::new(Impatience::default()));
    let observer = |event: Event| lock(&impatience).observe(event);
    let watched = Arc::clone(&impatience);
    let has_given_up = move || lock(&watched).end.is_some_and(|end| Instant::now() >= end);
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
    let schedule = Schedule::open(found.problem, &plan)?;
    let fresh = Fresh::new(schedule, failing, request.finding, request.budget);
    let made = Arc::clone(&fresh.made);
    let stress = Stress {
        saved: failing.to_vec(),
        budget: Budget {
            cases: None,
            time: fresh
                .is_long()
                .then_some(LONG_SEARCH.saturating_add(request.budget)),
        },
        ..Stress::default()
    };
    let summary = engine.stress(Schedule::of_stream(Box::new(fresh)), stress)?;
    request.launcher.control.cancel.check()?;
    // A search that is shorter than the one that found the failure could well have missed it.
    let is_long_enough = lock(&made).count >= request.finding.case && !control.is_interrupted();
    conclude(request, summary, is_long_enough)
}

fn conclude(request: &Request, summary: Summary, is_long_enough: bool) -> Result<Confirmation> {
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
    if !is_long_enough || (summary.has_essentials_left && !has_reached_limits) {
        return Ok(Confirmation::Unprovable);
    }
    caveats.extend(
        summary
            .extents
            .iter()
            .find(|extent| !extent.is_near_limit())
            .map(|short| format!("the largest had only {short}")),
    );
    Ok(Confirmation::Passed(Tested {
        inputs: summary.cases,
        samples: stored_answers(request)?,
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
