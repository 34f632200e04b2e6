//! What the fuzz targets check. Nothing here knows of libFuzzer, so seeded tests run it too.

use crate::board::{Board, assert_agrees};
use crate::model::{Invalid, Size};
use crate::puzzles;
use crate::puzzles::common::BuiltinPuzzle;
use crate::puzzles::common::behaviour::MAX_BEHAVIOURS;
use crate::puzzles::common::{Role, Solver};
use crate::reduce::Trials;
use anyhow::Result;
use std::sync::LazyLock;

pub use crate::format::fuzz::check_any_text as format_is_sound;
pub use crate::statement::fuzz::check_any_text as statement_is_sound;

/// The references past the first are slow, so they run on one board in this many.
const SLOW_PORTS_EVERY: usize = 16;
/// Behaviours cost a search of their own, and small boards show nearly all of them.
const MAX_GUIDED_CELLS: usize = 100;
const SHRINK_RUNS: usize = 150;

/// A fault switched in by `BANRYE_FUZZ_FAULT=PROBLEM:NAME`, to show that a target can fail.
static PLANTED: LazyLock<Option<(String, &Solver)>> = LazyLock::new(|| {
    let setting = std::env::var("BANRYE_FUZZ_FAULT").ok()?;
    let (id, name) = setting
        .split_once(':')
        .expect("BANRYE_FUZZ_FAULT is PROBLEM:NAME");
    let solver = puzzles::by_id(id)
        .and_then(|problem| problem.solvers().iter().find(|solver| solver.name == name));
    Some((
        id.to_owned(),
        solver.expect("BANRYE_FUZZ_FAULT names a solver from `banrye list PROBLEM`"),
    ))
});

/// Room for the behaviours of four siblings.
pub const MAX_SIGHTS: usize = 4 * MAX_BEHAVIOURS;

/// A behaviour that a board showed, numbered apart for each sibling.
pub struct Sight {
    pub behaviour: usize,
    pub cells: usize,
}

/// On each of `siblings`: the sound solvers agree, the oracle's path replays to
/// its answer, and symmetries keep that answer.
pub fn solvers_agree<const PROBLEM: u32>(board: &Board<PROBLEM>, siblings: &[&str]) -> Vec<Sight> {
    let mut sights = Vec::new();
    let is_thorough = board
        .bytes
        .iter()
        .map(|&byte| usize::from(byte))
        .sum::<usize>()
        .is_multiple_of(SLOW_PORTS_EVERY);
    for (index, problem) in puzzles::all()
        .filter(|problem| siblings.contains(&problem.id()))
        .enumerate()
    {
        let input = problem.decode(&board.bytes);
        if let Err(error) = problem.verify_oracle(&input) {
            panic!("{error:#}\n{input}");
        }
        let references = problem
            .solvers()
            .iter()
            .filter(|solver| solver.role == Role::Reference);
        let planted = PLANTED
            .as_ref()
            .filter(|(id, _)| id == problem.id())
            .map(|(_, solver)| *solver);
        for solver in references
            .take(if is_thorough { usize::MAX } else { 1 })
            .chain(planted)
        {
            assert_agrees(problem, &input, |input| (solver.solve)(input, 0));
        }
        let cells = problem.size(&input).bulk;
        if cells <= MAX_GUIDED_CELLS {
            let sight = |behaviour| Sight {
                behaviour: index * MAX_BEHAVIOURS + behaviour,
                cells,
            };
            sights.extend(
                problem
                    .behaviours(&input)
                    .expect("a decoded board is valid")
                    .iter()
                    .map(sight),
            );
        }
    }
    sights
}

/// Any bytes get an error that has a place, or a board that survives a round trip.
pub fn parser_is_sound(bytes: &[u8]) {
    // The siblings that are left out share these parsers.
    for problem in ["2206", "14442", "13460"]
        .into_iter()
        .filter_map(puzzles::by_id)
    {
        match problem.read(bytes) {
            Ok(tidied) => {
                assert_eq!(
                    tidied.changes.is_empty(),
                    tidied.text.as_bytes() == bytes,
                    "notes must tell of every change: {tidied:?}"
                );
                let again = problem
                    .read(tidied.text.as_bytes())
                    .expect("canonical text is valid");
                assert_eq!((&again.text, again.changes.len()), (&tidied.text, 0));
            }
            Err(error) => {
                assert!(
                    error
                        .downcast_ref::<Invalid>()
                        .is_some_and(|invalid| invalid.place.is_some()),
                    "{error:#}"
                )
            }
        }
    }
}

struct Watched<'a> {
    problem: &'a dyn BuiltinPuzzle,
    fault: &'a Solver,
    start: Size,
    runs: usize,
}

impl Watched<'_> {
    fn fails(&self, input: &str) -> Result<bool> {
        let Some(actual) = (self.fault.solve)(input, 0)? else {
            return Ok(false);
        };
        Ok(!self
            .problem
            .check(input, &self.problem.answer(input)?, &actual)?
            .is_right())
    }
}

impl Trials for Watched<'_> {
    fn first_failing(&mut self, candidates: &[String]) -> Result<Option<usize>> {
        for (index, candidate) in candidates.iter().enumerate() {
            self.runs += 1;
            assert!(
                self.problem.read(candidate.as_bytes())?.changes.is_empty(),
                "not canonical:\n{candidate}"
            );
            assert!(
                self.problem.size(candidate).bulk <= self.start.bulk,
                "larger than the start:\n{candidate}"
            );
            if self.fails(candidate)? {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    fn is_spent(&self) -> bool {
        self.runs >= 3 * SHRINK_RUNS
    }

    fn spare_runs(&self) -> usize {
        SHRINK_RUNS.saturating_sub(self.runs)
    }
}

/// Shrinking a fault's failure offers only valid boards, and ends on one that
/// is no larger and still fails. Returns whether the fault failed at all.
pub fn shrinker_is_sound<const PROBLEM: u32>(board: &Board<PROBLEM>, choice: [u8; 2]) -> bool {
    let problems: Vec<_> = puzzles::all().collect();
    let problem = problems[usize::from(choice[0]) % problems.len()];
    let faults: Vec<_> = problem
        .solvers()
        .iter()
        .filter(|solver| solver.role == Role::Faulty)
        .collect();
    let input = problem.decode(&board.bytes);
    let mut watched = Watched {
        problem,
        fault: faults[usize::from(choice[1]) % faults.len()],
        start: problem.size(&input),
        runs: 0,
    };
    let mut check = || -> Result<bool> {
        if !watched.fails(&input)? {
            return Ok(false);
        }
        let result = problem.shrink(&input, &[], &mut watched)?.input;
        assert!(
            problem.size(&result) <= watched.start && watched.fails(&result)?,
            "{input}shrank to\n{result}"
        );
        Ok(true)
    };
    check().unwrap_or_else(|error| panic!("{error:#}\n{input}"))
}
