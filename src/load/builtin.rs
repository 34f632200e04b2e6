//! Assembles the problem of a built-in puzzle.

use crate::exec::{Function, Trusted};
use crate::explain::{self, Catalogue};
use crate::judge::{Comparison, Judge};
use crate::model::drawing::Drawing;
use crate::model::{Cancel, Check, JudgeLimits, Listing, Site, Size, Tidied, text};
use crate::problem::{
    About, Authorship, Batch, Case, Format, Plan, Problem, References, Shrunk, Solver, Source,
    Stream,
};
use crate::puzzles::common::{self, Boards, BuiltinPuzzle, Guide, Role};
use crate::reduce::Trials;
use crate::store::embedded;
use anyhow::Result;
use std::sync::Arc;
use std::time::Duration;

/// BOJ gives every built-in problem the same.
const TIME_LIMIT: Duration = Duration::from_secs(2);
/// Audits come between batches, so the essential boards come in short ones.
const ESSENTIAL_BATCH: usize = 128;
const LATER_BATCH: usize = 1024;

/// All of the corpus, and every catalogued fault.
pub fn full_guide(puzzle: &'static dyn BuiltinPuzzle) -> Guide {
    Guide {
        corpus: embedded::hints(puzzle).into(),
        faults: puzzle
            .solvers()
            .iter()
            .filter(|solver| solver.role == Role::Faulty)
            .collect(),
    }
}

pub fn problem(puzzle: &'static dyn BuiltinPuzzle) -> Problem {
    guided_by(puzzle, full_guide(puzzle))
}

pub fn guided_by(puzzle: &'static dyn BuiltinPuzzle, guide: Guide) -> Problem {
    let (wrong, sound): (Vec<_>, Vec<_>) = puzzle
        .solvers()
        .iter()
        .partition(|solver| solver.role == Role::Faulty);
    let mut explainers = explain::general();
    // Only an erratic program, which the first explainer tells, is not worth comparing with the catalogue.
    explainers.insert(
        1,
        Box::new(Catalogue {
            puzzle,
            corpus: Arc::clone(&guide.corpus),
        }),
    );
    Problem {
        about: About {
            id: puzzle.id().into(),
            title: puzzle.facts().title.into(),
            noun: "board",
            origin: None,
            limits: JudgeLimits {
                time: Some(TIME_LIMIT),
                memory_mb: Some(puzzle.facts().memory_mb),
                site: Some(Site::Boj),
            },
            no_answer: puzzle.no_answer(),
            unread: Vec::new(),
        },
        format: Arc::new(BoardFormat(puzzle)),
        sources: vec![Arc::new(BoardSource { puzzle, guide })],
        references: References::new(sound.into_iter().map(solver).collect(), Authorship::Builtin)
            .into(),
        wrong_solvers: wrong.into_iter().map(solver).collect(),
        judge: if puzzle.has_many_answers() {
            Box::new(OwnCheck(puzzle))
        } else {
            Box::new(Comparison::of_site(Site::Boj))
        },
        explainers,
        first_programs: Vec::new(),
        later_programs: Vec::new(),
    }
}

fn solver(solver: &'static common::Solver) -> Solver {
    let function = Function::new(&solver.name, |input| (solver.solve)(input, 0));
    Solver {
        about: solver.about.clone(),
        program: Arc::new(Trusted::new("the solver", function)),
    }
}

struct BoardFormat(&'static dyn BuiltinPuzzle);

impl Format for BoardFormat {
    fn read(&self, bytes: &[u8]) -> Result<Tidied> {
        self.0.read(bytes)
    }

    fn max_bytes(&self) -> u64 {
        text::MAX_FILE_BYTES
    }

    fn size(&self, input: &str) -> Size {
        self.0.size(input)
    }

    fn shrink(
        &self,
        input: &str,
        examples: &[Arc<str>],
        trials: &mut dyn Trials,
    ) -> Result<Shrunk> {
        self.0.shrink(input, examples, trials)
    }

    fn draw(&self, input: &str) -> Option<Drawing> {
        self.0.draw(input)
    }
}

/// For a puzzle with many right outputs.
struct OwnCheck(&'static dyn BuiltinPuzzle);

impl Judge for OwnCheck {
    fn check(&self, input: &str, expected: &str, actual: &str, _: &Cancel) -> Result<Check> {
        self.0.check(input, expected, actual)
    }

    fn allows_any_length(&self) -> bool {
        false
    }
}

struct BoardSource {
    puzzle: &'static dyn BuiltinPuzzle,
    guide: Guide,
}

impl Source for BoardSource {
    fn families(&self) -> Vec<Listing> {
        self.puzzle.families()
    }

    fn open<'a>(&'a self, plan: &Plan) -> Result<Box<dyn Stream<'a> + 'a>> {
        Ok(Box::new(BoardStream {
            boards: self.puzzle.boards(plan, &self.guide)?.into(),
            made: 0,
        }))
    }

    fn regression_cases(&self, max_side: Option<usize>) -> Result<Vec<Case>> {
        embedded::cases(self.puzzle, &self.guide.corpus, max_side)
    }

    fn examples(&self) -> Vec<Arc<str>> {
        self.guide
            .corpus
            .iter()
            .map(|hint| hint.input.as_str().into())
            .collect()
    }
}

struct BoardStream {
    boards: Arc<dyn Boards>,
    made: usize,
}

impl<'a> Stream<'a> for BoardStream {
    fn next_batch(&mut self) -> Result<Option<Batch<'a>>> {
        let len = match self.boards.essential().saturating_sub(self.made) {
            0 if self.boards.is_endless() => LATER_BATCH,
            0 => return Ok(None),
            left => left.min(ESSENTIAL_BATCH),
        };
        let first = self.made;
        self.made += len;
        let boards = Arc::clone(&self.boards);
        Ok(Some(
            Batch::new(len, move |offset| Ok(boards.get(first + offset))).made_up("board"),
        ))
    }

    fn has_essentials(&self) -> bool {
        self.made < self.boards.essential()
    }
}
