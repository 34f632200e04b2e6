//! What the benchmarks need from inside: solvers without their parsing, and
//! runs against a fault with the guidance turned up or down.

use crate::corpus::{Authority, builtin::Builtin};
use crate::engine::{Engine, Stress};
use crate::exec::Function;
use crate::load::builtin;
use crate::model::Control;
use crate::model::Entropy;
use crate::problem::{Case, Plan, Provenance, Schedule};
use crate::puzzles;
use crate::puzzles::common::reader::BoardReader;
use crate::puzzles::common::{Boards, Guide, Role, Solver};
use crate::puzzles::common::{BuiltinPuzzle, Puzzle};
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
    problem: &'static dyn BuiltinPuzzle,
    solver: &'static Solver,
}

pub fn faults() -> Vec<Fault> {
    let of = |problem: &'static dyn BuiltinPuzzle| {
        problem
            .solvers()
            .iter()
            .filter(|solver| solver.role == Role::Faulty)
            .map(move |solver| Fault { problem, solver })
    };
    puzzles::all().flat_map(of).collect()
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
    boards: Box<dyn Boards>,
    guide: Guide,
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
        verdict().is_some_and(|verdict| !verdict.is_right())
    }

    pub fn run(&self, seed: u64, guidance: Guidance) -> Result<Run> {
        let mut plan = Plan {
            seed,
            ..Plan::default()
        };
        let mut guide = builtin::full_guide(self.problem);
        match guidance {
            Guidance::Full => {}
            Guidance::Blind => {
                let own_ending = format!("-{}", self.name());
                let others = guide
                    .corpus
                    .iter()
                    .filter(|hint| !hint.name.ends_with(&own_ending));
                guide.corpus = others.cloned().collect();
                guide.faults.retain(|fault| fault.name != self.name());
            }
            Guidance::Uniform => plan.family = Some("random".into()),
        }
        Ok(Run {
            boards: self.problem.boards(&plan, &guide)?,
            guide,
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
        let boards =
            (0..run.boards.essential().max(at_least)).map_while(|index| run.boards.get(index));
        (1..)
            .zip(boards.map(|case| case.input.to_string()))
            .find(|(_, input)| self.is_wrong(input, variant % self.solver.variants))
    }

    pub fn investigate(&self, run: &Run, input: String) -> Result<Investigated> {
        let subject = Function::new(self.name(), |input| (self.solver.solve)(input, 0));
        let problem = builtin::guided_by(self.problem, run.guide.clone());
        let control = Control::unattended();
        let schedule = Schedule::of(vec![Case::new(input, "given", Provenance::Stored)]);
        let mut summary =
            Engine::new(&problem, &subject, &control).stress(schedule, Stress::default())?;
        let finding = summary.findings.pop().context("it did not fail")?;
        Ok(Investigated {
            cells: finding.size.bulk,
            diagnosis: finding.diagnosis.fault.map(|fault| fault.name),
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
    let problem = puzzles::by_id(id).context("no such problem")?;
    let plan = Plan {
        seed: 1,
        ..Plan::default()
    };
    let generated_boards = problem.boards(&plan, &builtin::full_guide(problem))?;
    let sound = problem
        .solvers()
        .iter()
        .filter(|solver| solver.role != Role::Faulty)
        .count();
    let skips = |input: String| -> Result<usize> {
        problem.verify_oracle(&input).context(input.clone())?;
        Ok(sound
            - Builtin(problem)
                .agreeing_solvers(&input, &problem.answer(&input)?)
                .context(input.clone())?
                .len())
    };
    let (count, boards) = problem.every_board(usize::MAX, area);
    let exhaustive = boards.par_bridge().map(skips).sum::<Result<usize>>()?;
    let sampled = (0..generated)
        .into_par_iter()
        .map(|index| {
            skips(
                generated_boards
                    .get(index)
                    .context("the boards ran out")?
                    .input
                    .to_string(),
            )
        })
        .sum::<Result<usize>>()?;
    Ok([count as usize, generated, exhaustive + sampled])
}
