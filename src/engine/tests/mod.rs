//! The engine against functions and fakes, with no processes.

mod findings;
mod guarantees;
mod many_tests;
mod outcomes;
mod reach;
mod search;
mod simulated;
mod timing;
mod trust;

use super::summary::Doubt;
use super::*;
use crate::exec::{Function, Io};
use crate::load::builtin::{full_guide, guided_by};
use crate::model::{End, Limits, Outcome, Verdict, WarmMode};
use crate::problem::{Case, Plan, Provenance, Schedule};
use crate::puzzles;
use crate::puzzles::common::{BuiltinPuzzle, Guide, Role, Rung, Solver};
use anyhow::Result;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

fn builtin(id: &str) -> &'static dyn BuiltinPuzzle {
    puzzles::by_id(id).unwrap()
}

fn solver(id: &str, name: &str) -> &'static Solver {
    builtin(id)
        .solvers()
        .iter()
        .find(|solver| solver.name == name)
        .unwrap()
}

fn problem(id: &str) -> Problem {
    crate::load::builtin::problem(builtin(id))
}

fn problem_without_corpus(id: &str) -> Problem {
    guided_by(
        builtin(id),
        Guide {
            corpus: [].into(),
            ..full_guide(builtin(id))
        },
    )
}

fn function<F: Fn(&str) -> Result<Option<String>>>(solve: F) -> Function<F> {
    Function::new("test", solve)
}

fn given<'a>(inputs: &[&str]) -> Schedule<'a> {
    Schedule::of(
        inputs
            .iter()
            .map(|&input| Case::new(input, "given", Provenance::Stored))
            .collect(),
    )
}

fn stress_with(
    problem: &Problem,
    control: &Control,
    subject: &dyn Executor,
    keeps_going: bool,
) -> Result<Summary> {
    let engine = Engine {
        max_side: Some(40),
        ..Engine::new(problem, subject, control)
    };
    let plan = Plan {
        seed: 11,
        max_side: Some(40),
        ..Plan::default()
    };
    let budget = Budget {
        cases: Some(400),
        time: None,
    };
    engine.stress(
        Schedule::open(problem, &plan)?,
        Stress {
            budget,
            keeps_going,
            ..Stress::default()
        },
    )
}

fn stress(id: &str, subject: &dyn Executor) -> Summary {
    stress_with(&problem(id), &Control::unattended(), subject, false).unwrap()
}

fn diagnosis(summary: &Summary) -> Option<&str> {
    summary.findings[0]
        .diagnosis
        .fault
        .as_ref()
        .map(|fault| fault.name.as_str())
}

/// The finding when `subject` is given one board.
fn finding_on(id: &str, board: String, subject: &dyn Executor) -> Finding {
    let problem = problem(id);
    let control = Control::unattended();
    let summary =
        Engine::new(&problem, subject, &control).stress(given(&[&board]), Stress::default());
    summary.unwrap().findings.remove(0)
}

/// Runs `cold` and `warm` in place of processes.
struct Fake<C, W> {
    cold: C,
    warm: W,
    is_abandoned: AtomicBool,
}

fn fake<C, W>(cold: C, warm: W) -> Fake<C, W>
where
    C: Fn(&str) -> Outcome,
    W: Fn(&str) -> Option<Outcome>,
{
    Fake {
        cold,
        warm,
        is_abandoned: false.into(),
    }
}

impl<C, W> Executor for Fake<C, W>
where
    C: Fn(&str) -> Outcome + Send + Sync,
    W: Fn(&str) -> Option<Outcome> + Send + Sync,
{
    fn name(&self) -> &str {
        "fake"
    }

    fn limits(&self) -> Limits {
        function(|_| Ok(None)).limits()
    }

    fn run_cold(&self, io: &Io, _: &Limits, _: &Cancel) -> Result<Outcome> {
        Ok((self.cold)(io.stdin))
    }

    fn run_warm(&self, io: &Io, _: &Limits, _: &Cancel) -> Result<Option<Outcome>> {
        let outcome = (self.warm)(io.stdin).filter(|_| !self.is_abandoned.load(Relaxed));
        Ok(outcome.map(|outcome| Outcome {
            warm_mode: Some(WarmMode::Fork),
            ..outcome
        }))
    }

    fn abandon(&self, _: WarmMode, _: &str) {
        self.is_abandoned.store(true, Relaxed);
    }
}

fn right(input: &str) -> Outcome {
    Outcome::printed(builtin("2206").answer(input).unwrap())
}
