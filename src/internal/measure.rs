//! What the benchmarks need from inside: solvers without their parsing, and
//! runs against a fault with the guidance turned up or down.

use crate::corpus::embedded;
use crate::engine::{Budget, Engine, InProcess, Listed, Shard};
use crate::model::Entropy;
use crate::problem::{Case, Cases, Check, Hint, Plan, Role, Solver};
use crate::problems;
use crate::puzzles::common::reader::BoardReader;
use crate::puzzles::common::{BuiltinProblem, Puzzle};
use crate::puzzles::{marble, wall};
use crate::reference;
use anyhow::{Context, Result};
use rayon::prelude::*;
use std::hint::black_box;

/// Solves a board that is already parsed.
pub type Timed = Box<dyn Fn() -> Option<usize>>;

/// The optimized solver and the textbook one, for a 2206 board.
pub fn wall_solvers(text: &str) -> Result<[Timed; 2]> {
    let board = wall::Rules::OneBreak.parse(&mut BoardReader::new(text.as_bytes()))?;
    let maze = reference::wall::Maze::parse(2206, text);
    Ok([
        Box::new(move || {
            wall::solver::shortest_length(black_box(&board), false).map(|length| length as usize)
        }),
        Box::new(move || {
            reference::wall::sound::two_layer_bfs(black_box(&maze)).map(|length| length as usize)
        }),
    ])
}

/// The optimized solver and the plain state search, for a 13460 board.
pub fn marble_solvers(text: &str) -> Result<[Timed; 2]> {
    let board = marble::Rules::Count.parse(&mut BoardReader::new(text.as_bytes()))?;
    let tray = reference::marble::Tray::parse(13460, text);
    Ok([
        Box::new(move || {
            marble::solver::fewest_tilts(black_box(&board), marble::Rules::Count.max_tilts())
        }),
        Box::new(move || {
            reference::marble::sound::state_search(black_box(&tray)).map(|tilts| tilts.len())
        }),
    ])
}

/// A 13460 board of the largest size from the `random` family.
pub fn random_marble_board(index: u64) -> Option<String> {
    marble::Rules::Count
        .random(8, 8, &mut Entropy::new(0, "measure", index))
        .map(|board| board.to_string())
}

/// A catalogued fault of a built-in problem.
#[derive(Clone, Copy)]
pub struct Fault {
    problem: &'static dyn BuiltinProblem,
    solver: &'static Solver,
}

pub fn faults() -> Vec<Fault> {
    let of = |problem: &'static dyn BuiltinProblem| {
        problem
            .solvers()
            .iter()
            .filter(|solver| solver.role == Role::Faulty)
            .map(move |solver| Fault { problem, solver })
    };
    problems::builtins().flat_map(of).collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Guidance {
    Full,
    /// The fault guides nothing, and the corpus loses the boards named for it.
    Blind,
    /// The `random` family alone.
    Uniform,
}

/// The result of shrinking and diagnosing.
pub struct Investigated {
    pub cells: usize,
    pub diagnosis: Option<String>,
}

/// One seed's boards, and the corpus that goes with them.
pub struct Run {
    cases: Box<dyn Cases>,
    hints: Vec<Hint>,
}

impl Fault {
    pub fn problem(&self) -> &'static str {
        self.problem.id()
    }

    pub fn name(&self) -> &'static str {
        &self.solver.name
    }

    fn is_wrong(&self, input: &str, variant: usize) -> bool {
        let verdict = || {
            self.problem
                .check(
                    input,
                    &self.problem.answer(input).ok()?,
                    &(self.solver.solve)(input, variant).ok()??,
                )
                .ok()
        };
        verdict().is_some_and(|verdict| verdict != Check::Right)
    }

    pub fn run(&self, seed: u64, guidance: Guidance) -> Result<Run> {
        let mut plan = Plan {
            seed,
            hints: embedded::hints(self.problem),
            ..Plan::default()
        };
        match guidance {
            Guidance::Full => {}
            Guidance::Blind => {
                plan.hints
                    .retain(|hint| !hint.name.ends_with(&format!("-{}", self.name())));
                plan.blind_to = Some(self.name().into());
            }
            Guidance::Uniform => plan.family = Some("random".into()),
        }
        Ok(Run {
            cases: self.problem.cases(&plan)?,
            hints: plan.hints,
        })
    }

    /// The first failing board and its place from 1, among the boards that a
    /// default run must finish, or among `at_least` if that is more.
    pub fn first_failure(
        &self,
        run: &Run,
        variant: usize,
        at_least: usize,
    ) -> Option<(usize, String)> {
        let boards = (0..run.cases.essential().max(at_least))
            .map_while(|index| run.cases.get(index).ok()?);
        (1..)
            .zip(boards.map(|case| case.input))
            .find(|(_, input)| self.is_wrong(input, variant % self.solver.variants))
    }

    pub fn investigate(&self, run: &Run, input: String) -> Result<Investigated> {
        let subject = InProcess(|input: &str| (self.solver.solve)(input, 0));
        let engine = Engine {
            problem: self.problem,
            subject: Some(&subject),
            hints: &run.hints,
            max_side: None,
            store: None,
            seed: None,
            observer: &|_| {},
        };
        let cases = Listed(vec![Case::new(input, &"given".into())]);
        let finding = engine
            .stress(Vec::new(), &cases, Shard::WHOLE, Budget::default(), false)?
            .findings
            .pop()
            .context("it did not fail")?;
        Ok(Investigated {
            cells: finding.size.bulk,
            diagnosis: finding.diagnosis.map(|fault| fault.name),
        })
    }

    /// Whether the fault is wrong on any board with fewer cells; `None` if there are over `most` to try.
    pub fn fails_below(&self, cells: usize, most: u64) -> Option<bool> {
        let (count, boards) = self.problem.every_board(cells - 1, usize::MAX);
        (count <= most).then(|| boards.par_bridge().any(|input| self.is_wrong(&input, 0)))
    }
}

/// Runs every sound solver on every board with up to `area` cells to fill, and
/// on `generated` boards more. Returns both counts and the number of skipped runs.
pub fn agreement(id: &str, area: usize, generated: usize) -> Result<[usize; 3]> {
    let problem = problems::builtin(id).context("no such problem")?;
    let cases = problem.cases(&Plan {
        seed: 1,
        hints: embedded::hints(problem),
        ..Plan::default()
    })?;
    let sound = problem
        .solvers()
        .iter()
        .filter(|solver| solver.role != Role::Faulty)
        .count();
    let skips = |input: String| -> Result<usize> {
        problem.verify_oracle(&input).context(input.clone())?;
        Ok(sound
            - crate::corpus::check::witnesses(problem, &input, &problem.answer(&input)?)
                .context(input.clone())?
                .len())
    };
    let (count, boards) = problem.every_board(usize::MAX, area);
    let exhaustive = boards.par_bridge().map(skips).sum::<Result<usize>>()?;
    let sampled = (0..generated)
        .into_par_iter()
        .map(|index| skips(cases.get(index)?.context("the boards ran out")?.input))
        .sum::<Result<usize>>()?;
    Ok([count as usize, generated, exhaustive + sampled])
}
