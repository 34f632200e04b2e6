//! The engine against functions and fakes, with no processes.

mod findings;
mod search;
mod trust;

use super::*;
use crate::corpus::embedded;
use crate::model::outcome::{End, Limits, Outcome, Verdict};
use crate::problem::{Case, Cases, Check, Listing, Plan, Role, Size, Solver, Tidied, Trials};
use crate::problems;
use crate::puzzles::common::{BuiltinProblem, Rung};
use crate::runner::{Mode, Stop};
use anyhow::Result;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

fn builtin(id: &str) -> &'static dyn BuiltinProblem {
    problems::builtin(id).unwrap()
}

fn solver(id: &str, name: &str) -> &'static Solver {
    builtin(id)
        .solvers()
        .iter()
        .find(|solver| solver.name == name)
        .unwrap()
}

fn engine<'a>(problem: &'a dyn Problem, hints: &'a [Hint], subject: &'a dyn Subject) -> Engine<'a> {
    Engine {
        problem,
        subject: Some(subject),
        hints,
        max_side: None,
        store: None,
        seed: None,
        observer: &|_| {},
    }
}

fn stress_with(
    problem: &dyn Problem,
    hints: &[Hint],
    subject: &dyn Subject,
    keep_going: bool,
) -> Result<Summary> {
    let engine = Engine {
        max_side: Some(40),
        ..engine(problem, hints, subject)
    };
    let cases = problem.cases(&Plan {
        seed: 11,
        max_side: Some(40),
        hints: hints.to_vec(),
        ..Plan::default()
    })?;
    engine.stress(
        Vec::new(),
        cases.as_ref(),
        Shard::WHOLE,
        Budget {
            cases: Some(400),
            time: None,
        },
        keep_going,
    )
}

fn stress(id: &str, subject: &dyn Subject) -> Summary {
    stress_with(builtin(id), &embedded::hints(builtin(id)), subject, false).unwrap()
}

fn diagnosis(summary: &Summary) -> Option<&str> {
    summary.findings[0]
        .diagnosis
        .as_ref()
        .map(|fault| fault.name.as_str())
}

/// The finding when `subject` is given one board.
fn finding_on(id: &str, board: String, subject: &dyn Subject) -> Finding {
    let hints = embedded::hints(builtin(id));
    let engine = engine(builtin(id), &hints, subject);
    let cases = Listed(vec![Case::new(board, &"given".into())]);
    engine
        .stress(Vec::new(), &cases, Shard::WHOLE, Budget::default(), false)
        .unwrap()
        .findings
        .remove(0)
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

impl<C: Fn(&str) -> Outcome + Send + Sync, W: Fn(&str) -> Option<Outcome> + Send + Sync> Subject
    for Fake<C, W>
{
    fn limits(&self) -> Limits {
        InProcess(|_: &str| Ok(None)).limits()
    }

    fn run_cold(&self, input: &str, _: &Limits, _: Stop) -> Result<Outcome> {
        Ok((self.cold)(input))
    }

    fn spare_runs(&self) -> usize {
        600
    }

    fn run_warm(&self, input: &str, _: &Limits, _: Stop) -> Result<Option<(Mode, Outcome)>> {
        Ok((self.warm)(input)
            .filter(|_| !self.is_abandoned.load(Relaxed))
            .map(|outcome| (Mode::ForkServer, outcome)))
    }

    fn abandon(&self, _: Mode, _: &str) {
        self.is_abandoned.store(true, Relaxed);
    }
}

fn right(input: &str) -> Outcome {
    Outcome::printed(builtin("2206").answer(input).unwrap())
}
