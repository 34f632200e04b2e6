//! Gives a typed [`Puzzle`] a face that speaks text, so that all puzzles can stand in one list.

use super::behaviour::Behaviours;
use super::reader::BoardReader;
use super::schedule::{Boards, Guide, Schedule, families};
use super::{Board, Puzzle, Rung, Specimen, edit, reductions, shrink, specimens};
use crate::model::drawing::Drawing;
use crate::model::{Cancel, Check, Entropy, Invalid, Listing, Shape, Size, Tidied};
use crate::problem::{NoAnswer, Plan, Shrunk};
use crate::reduce::Trials;
use anyhow::{Context, Result, bail};
use std::sync::Arc;

pub struct Facts {
    pub number: u32,
    pub title: &'static str,
    pub memory_mb: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Oracle,
    Reference,
    Faulty,
}

/// Takes a board and a spelling; `None` means that it cannot afford the board.
type Solve = Box<dyn Fn(&str, usize) -> Result<Option<String>> + Send + Sync>;

pub struct Solver {
    pub name: String,
    pub about: String,
    pub role: Role,
    /// Ways of writing it that give different answers, such as direction orders.
    pub variants: usize,
    /// The variants, and then rarer ways that only a diagnosis needs.
    pub spellings: usize,
    pub solve: Solve,
}

/// A board from the corpus, which generation, shrinking and diagnosis start from.
#[derive(Clone, Debug)]
pub struct Hint {
    pub name: String,
    pub input: String,
}

/// A puzzle whose boards are texts. Except in `read`, they must be canonical.
pub trait BuiltinPuzzle: Send + Sync {
    fn id(&self) -> &str;
    fn facts(&self) -> &Facts;
    /// The oracle first, then the other sound solvers, then the faulty ones.
    fn solvers(&self) -> &[Solver];

    // Boards.
    fn read(&self, bytes: &[u8]) -> Result<Tidied>;
    fn size(&self, input: &str) -> Size;
    fn draw(&self, input: &str) -> Option<Drawing>;
    /// A random board much like this one.
    fn vary(&self, input: &str, entropy: &mut Entropy) -> Result<String>;
    fn shrink(&self, input: &str, known: &[Arc<str>], trials: &mut dyn Trials) -> Result<Shrunk>;
    fn families(&self) -> Vec<Listing>;
    fn boards(&self, plan: &Plan, guide: &Guide) -> Result<Box<dyn Boards + '_>>;

    // Answers.
    fn answer(&self, input: &str) -> Result<String>;
    fn check(&self, input: &str, expected: &str, actual: &str) -> Result<Check>;
    fn has_many_answers(&self) -> bool;
    fn no_answer(&self) -> NoAnswer;
    fn telling_tokens(&self, output: &str, is_explained: bool) -> Vec<String>;

    // For the corpus and the fuzzers.
    /// The boards that the corpus should hold.
    fn specimens(&self, cancel: &Cancel) -> Result<Vec<Specimen>>;
    /// Builds a large corpus board from its recipe.
    fn build(&self, recipe: &Rung) -> Result<String>;
    /// Checks that the oracle's path replays to its answer, and that the
    /// board's images have the same answer.
    fn verify_oracle(&self, input: &str) -> Result<()>;
    fn behaviours(&self, input: &str) -> Result<Behaviours>;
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
        let mut solvers = vec![Solver {
            name: "optimized".into(),
            about: P::ORACLE.into(),
            role: Role::Oracle,
            variants: 1,
            spellings: 1,
            solve: Box::new(move |input, _| Ok(Some(puzzle.answer(&parse(puzzle, input)?)))),
        }];
        for port in P::PORTS
            .iter()
            .filter(|port| port.problems.contains(&number))
        {
            let mut about = port.about.to_owned();
            if port.sound && port.max_cells < usize::MAX {
                about += &format!("; up to {} cells", port.max_cells);
            }
            solvers.push(Solver {
                name: port.name.into(),
                about,
                role: if port.sound {
                    Role::Reference
                } else {
                    Role::Faulty
                },
                variants: port.variants,
                spellings: port.spellings,
                solve: Box::new(move |input, spelling| Ok(port.run(number, input, spelling))),
            });
        }
        Self {
            puzzle,
            facts,
            id: number.to_string(),
            solvers,
        }
    }

    pub fn board(&self, input: &str) -> Result<P::Board, Invalid> {
        parse(self.puzzle, input)
    }

    /// A test of whether a solver's variant is wrong on `board`.
    pub fn exposer(&self, board: &P::Board) -> impl Fn(&Solver, usize) -> bool {
        let input = board.to_string();
        let expected = self.puzzle.answer(board);
        move |solver, variant| match (solver.solve)(&input, variant) {
            Ok(Some(actual)) => !self.puzzle.check(board, &expected, &actual).is_right(),
            _ => false,
        }
    }
}

impl<P: Puzzle> BuiltinPuzzle for Builtin<P> {
    fn id(&self) -> &str {
        &self.id
    }

    fn facts(&self) -> &Facts {
        &self.facts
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

    fn size(&self, input: &str) -> Size {
        let Ok(board) = self.board(input) else {
            return Size::of_text(input);
        };
        let (cells, parameter, walls) = board.rank();
        let (rows, cols) = board.shape();
        Size {
            bulk: cells,
            tie_breaks: [parameter, walls],
            shape: Shape::Board { rows, cols },
        }
    }

    fn draw(&self, input: &str) -> Option<Drawing> {
        Some(self.puzzle.explain(&self.board(input).ok()?))
    }

    fn vary(&self, input: &str, entropy: &mut Entropy) -> Result<String> {
        Ok(edit::mutated(&self.board(input)?, P::TELLING_SIDE, entropy).to_string())
    }

    fn shrink(&self, input: &str, known: &[Arc<str>], trials: &mut dyn Trials) -> Result<Shrunk> {
        const ONLY_BOLD_CUTS: &str =
            "On a board this large only bold cuts are tried, so a smaller one may fail too.";
        let known: Vec<_> = known.iter().flat_map(|input| self.board(input)).collect();
        let best = shrink::shrink(self, self.board(input)?, &known, trials)?;
        Ok(Shrunk {
            input: best.to_string(),
            remark: reductions::is_large(&best).then(|| ONLY_BOLD_CUTS.into()),
        })
    }

    fn families(&self) -> Vec<Listing> {
        families::<P>()
    }

    fn boards(&self, plan: &Plan, guide: &Guide) -> Result<Box<dyn Boards + '_>> {
        Ok(Box::new(Schedule::new(self, plan, guide)?))
    }

    fn answer(&self, input: &str) -> Result<String> {
        Ok(self.puzzle.answer(&self.board(input)?))
    }

    fn check(&self, input: &str, expected: &str, actual: &str) -> Result<Check> {
        Ok(match Check::by_tokens(expected, actual) {
            Check::Wrong(_) if self.has_many_answers() => {
                self.puzzle.check(&self.board(input)?, expected, actual)
            }
            check => check,
        })
    }

    fn has_many_answers(&self) -> bool {
        self.puzzle.has_many_answers()
    }

    fn no_answer(&self) -> NoAnswer {
        self.puzzle.no_answer()
    }

    fn telling_tokens(&self, output: &str, is_explained: bool) -> Vec<String> {
        self.puzzle.telling_tokens(output, is_explained)
    }

    fn specimens(&self, cancel: &Cancel) -> Result<Vec<Specimen>> {
        specimens::collect(self, cancel)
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
