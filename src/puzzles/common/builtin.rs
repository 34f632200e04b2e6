//! Makes a text-facing [`Problem`] of a typed [`Puzzle`].

use super::behaviour::Behaviours;
use super::reader::BoardReader;
use super::schedule::{Schedule, families};
use super::{Board, Puzzle, Rung, Specimen, edit, reductions, shrink, specimens};
use crate::model::Entropy;
use crate::model::drawing::Drawing;
use crate::model::outcome::JudgeLimits;
use crate::problem::{
    Cases, Check, Hint, Invalid, Listing, Plan, Problem, Role, Shape, Size, Solver, Tidied, Trials,
};
use anyhow::{Context, Result, bail};
use std::time::Duration;

pub struct Facts {
    pub number: u32,
    pub title: &'static str,
    pub memory_mb: u64,
}

/// What only built-in problems can do.
pub trait BuiltinProblem: Problem + Send {
    /// The boards that the corpus should hold.
    fn specimens(&self) -> Result<Vec<Specimen>>;
    /// Builds a large corpus board from its recipe.
    fn build(&self, recipe: &Rung) -> Result<String>;
    /// Checks that the oracle's path replays to its answer, and that the
    /// board's images have the same answer.
    fn verify_oracle(&self, input: &str) -> Result<()>;
    fn behaviours(&self, input: &str) -> Result<Behaviours>;
    /// Shrinks without the corpus, and returns the result.
    fn shrunk(&self, input: &str, trials: &mut dyn Trials) -> Result<String>;
    /// The board that a fuzzer's bytes stand for.
    fn decode(&self, bytes: &[u8]) -> String;
    fn encode(&self, input: &str) -> Option<Vec<u8>>;
    /// The number of boards with at most `cells` printed cells and `area` cells
    /// to fill, and those boards, fewest cells first.
    fn every_board(
        &self,
        cells: usize,
        area: usize,
    ) -> (u64, Box<dyn Iterator<Item = String> + Send + '_>);
}

pub struct Builtin<P> {
    pub puzzle: P,
    facts: Facts,
    id: String,
    solvers: Vec<Solver>,
}

fn parse<P: Puzzle>(puzzle: P, input: &str) -> Result<P::Board, Invalid> {
    puzzle.parse(&mut BoardReader::new(input.as_bytes()))
}

impl<P: Puzzle> Builtin<P> {
    pub fn new(puzzle: P, facts: Facts) -> Self {
        let number = facts.number;
        let oracle = Solver {
            name: "optimized".into(),
            about: P::ORACLE.into(),
            role: Role::Oracle,
            variants: 1,
            solve: Box::new(move |input, _| Ok(Some(puzzle.answer(&parse(puzzle, input)?)))),
        };
        let ports = P::PORTS
            .iter()
            .filter(|port| port.problems.contains(&number))
            .map(|port| Solver {
                name: port.name.into(),
                about: match port.max_cells {
                    cells if port.sound && cells < usize::MAX => {
                        format!("{}; up to {cells} cells", port.about)
                    }
                    _ => port.about.into(),
                },
                role: if port.sound {
                    Role::Reference
                } else {
                    Role::Faulty
                },
                variants: port.variants,
                solve: Box::new(move |input, variant| Ok(port.run(number, input, variant))),
            });
        Self {
            puzzle,
            facts,
            id: number.to_string(),
            solvers: [oracle].into_iter().chain(ports).collect(),
        }
    }

    pub fn board(&self, input: &str) -> Result<P::Board, Invalid> {
        parse(self.puzzle, input)
    }

    /// A test of whether a solver's variant is wrong on `board`.
    pub fn exposer(&self, board: &P::Board) -> impl Fn(&Solver, usize) -> bool {
        let (input, expected) = (board.to_string(), self.puzzle.answer(board));
        move |solver, variant| match (solver.solve)(&input, variant) {
            Ok(Some(actual)) => self.puzzle.check(board, &expected, &actual) != Check::Right,
            _ => false,
        }
    }
}

impl<P: Puzzle> Problem for Builtin<P> {
    fn id(&self) -> &str {
        &self.id
    }

    fn title(&self) -> &str {
        self.facts.title
    }

    fn is_builtin(&self) -> bool {
        true
    }

    fn limits(&self) -> JudgeLimits {
        JudgeLimits {
            time: Duration::from_secs(2),
            memory_mb: self.facts.memory_mb,
        }
    }

    fn families(&self) -> Vec<Listing> {
        families::<P>()
    }

    fn solvers(&self) -> &[Solver] {
        &self.solvers
    }

    fn read(&self, bytes: &[u8]) -> Result<Tidied> {
        let mut reader = BoardReader::new(bytes);
        let text = self.puzzle.parse(&mut reader)?.to_string();
        Ok(Tidied {
            text,
            changes: reader.into_changes(),
        })
    }

    fn cases(&self, plan: &Plan) -> Result<Box<dyn Cases + '_>> {
        Ok(Box::new(Schedule::new(self, plan)?))
    }

    fn answer(&self, input: &str) -> Result<String> {
        Ok(self.puzzle.answer(&self.board(input)?))
    }

    fn check(&self, input: &str, expected: &str, actual: &str) -> Result<Check> {
        Ok(match Check::by_tokens(expected, actual) {
            Check::Right => Check::Right,
            Check::Wrong(_) => self.puzzle.check(&self.board(input)?, expected, actual),
        })
    }

    fn size(&self, input: &str) -> Size {
        self.board(input).map_or(Size::default(), |board| {
            let ((cells, parameter, walls), (rows, cols)) = (board.rank(), board.shape());
            Size {
                bulk: cells,
                tie_breaks: [parameter, walls],
                shape: Shape::Board { rows, cols },
            }
        })
    }

    fn shrink(
        &self,
        input: &str,
        hints: &[Hint],
        trials: &mut dyn Trials,
    ) -> Result<Option<String>> {
        let best = shrink::shrink(self, self.board(input)?, hints, trials)?;
        let remark =
            "On a board this large only bold cuts are tried, so a smaller one may fail too.";
        Ok(reductions::is_large(&best).then(|| remark.into()))
    }

    fn explain(&self, input: &str) -> Option<Drawing> {
        Some(self.puzzle.explain(&self.board(input).ok()?))
    }

    fn vary(&self, input: &str, entropy: &mut Entropy) -> Option<String> {
        Some(edit::mutated(&self.board(input).ok()?, P::TELLING_SIDE, entropy).to_string())
    }
}

impl<P: Puzzle> BuiltinProblem for Builtin<P> {
    fn specimens(&self) -> Result<Vec<Specimen>> {
        specimens::collect(self)
    }

    fn build(&self, recipe: &Rung) -> Result<String> {
        let sides = 1..=P::Board::MAX_SIDE;
        let fits = sides.contains(&recipe.rows) && sides.contains(&recipe.cols);
        let board = fits
            .then(|| self.puzzle.build_rung(recipe, &mut Rung::recipe_entropy()))
            .flatten();
        let board = board.with_context(|| {
            format!(
                "there is no pattern \"{}\" at {}x{}",
                recipe.pattern, recipe.rows, recipe.cols
            )
        })?;
        Ok(board.to_string())
    }

    fn verify_oracle(&self, input: &str) -> Result<()> {
        let board = self.board(input)?;
        if let Err(reason) = self.puzzle.verify_solution(&board) {
            bail!("the optimized solver's path is wrong: {reason}");
        }
        // Sequences of moves differ between images; the first line does not.
        let verdict = |board: &P::Board| {
            self.puzzle
                .answer(board)
                .lines()
                .next()
                .unwrap_or_default()
                .to_owned()
        };
        let answer = verdict(&board);
        for &symmetry in P::Board::SYMMETRIES
            .iter()
            .filter(|&&symmetry| self.puzzle.keeps_answer(symmetry))
        {
            let image = edit::transformed(&board, symmetry);
            if verdict(&image) != answer {
                bail!(
                    "the optimized solver gives {answer} here, but {} on the image\n{image}",
                    verdict(&image)
                );
            }
        }
        Ok(())
    }

    fn behaviours(&self, input: &str) -> Result<Behaviours> {
        Ok(self.puzzle.behaviours(&self.board(input)?))
    }

    fn shrunk(&self, input: &str, trials: &mut dyn Trials) -> Result<String> {
        Ok(shrink::shrink(self, self.board(input)?, &[], trials)?.to_string())
    }

    fn decode(&self, bytes: &[u8]) -> String {
        self.puzzle.decode(bytes).to_string()
    }

    fn encode(&self, input: &str) -> Option<Vec<u8>> {
        self.puzzle.encode(&self.board(input).ok()?)
    }

    fn every_board(
        &self,
        cells: usize,
        area: usize,
    ) -> (u64, Box<dyn Iterator<Item = String> + Send + '_>) {
        let puzzle = self.puzzle;
        let mut shapes = puzzle.shapes(usize::MAX, area.min(cells));
        shapes.retain(|&shape| super::printed_cells::<P::Board>(shape) <= cells);
        let count = shapes.iter().fold(0_u64, |sum, &(rows, cols)| {
            sum.saturating_add(puzzle.count(rows, cols))
        });
        let boards = move |(rows, cols)| {
            (0..puzzle.count(rows, cols))
                .map(move |index| puzzle.nth(rows, cols, index).to_string())
        };
        (count, Box::new(shapes.into_iter().flat_map(boards)))
    }
}
