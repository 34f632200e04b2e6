//! Everything that the wall and marble families share. A family implements
//! [`Puzzle`], and [`Builtin`] makes a whole problem of it.

pub mod behaviour;
mod builtin;
pub mod edit;
pub mod explore;
mod opening;
pub mod reader;
mod reductions;
mod schedule;
mod shrink;
mod specimens;

pub use builtin::{Builtin, BuiltinPuzzle, Facts, Hint, Role, Solver};
pub use schedule::{Boards, Guide};
pub use specimens::Specimen;

use crate::model::Entropy;
use crate::model::drawing::Drawing;
use crate::model::{Check, Invalid};
use crate::problem::NoAnswer;
use crate::puzzles::grid::{Cell, Grid, Symmetry};
use crate::reference::Port;
use behaviour::{Behaviours, Kind};
use reader::BoardReader;
use std::fmt::{Debug, Display};
use std::hash::Hash;

/// A board that is valid by construction, and prints as canonical text.
pub trait Board: Clone + Debug + Display + Ord + Hash + Send + Sync {
    /// The rotations and mirror images that keep a board valid.
    const SYMMETRIES: &[Symmetry];
    /// How much longer each printed side is than the grid's.
    const BORDER: usize;
    /// The grid's longest side.
    const MAX_SIDE: usize;

    fn grid(&self) -> &Grid;
    /// The same pieces on another grid, each moved by `place`, with any wall
    /// under them opened. `None` if they do not fit.
    fn on_grid(&self, grid: Grid, place: &dyn Fn(Cell) -> Cell) -> Option<Self>;
    /// Every board that differs in one thing other than its walls.
    fn with_pieces_changed(&self) -> Vec<Self>;
    /// One of those at random, if the draw is valid.
    fn with_a_piece_changed(&self, entropy: &mut Entropy) -> Option<Self>;

    /// A number in the header that should shrink before the walls do.
    fn parameter(&self) -> usize {
        0
    }

    /// The printed rows and columns.
    fn shape(&self) -> (usize, usize) {
        (
            self.grid().rows() + Self::BORDER,
            self.grid().cols() + Self::BORDER,
        )
    }

    fn cells(&self) -> usize {
        self.shape().0 * self.shape().1
    }

    /// The shrinking order: cells, parameter, walls.
    fn rank(&self) -> (usize, usize, usize) {
        (self.cells(), self.parameter(), self.grid().wall_count())
    }

    fn longest_side(&self) -> usize {
        self.grid().rows().max(self.grid().cols())
    }
}

/// One problem of a family. Sides here are the grid's, without any border.
pub trait Puzzle: Copy + Send + Sync + 'static {
    type Board: Board;
    const PORTS: &[Port];
    const ORACLE: &str;
    const KINDS: &[Kind];
    const FAMILIES: &[Family<Self>];
    /// The longest side that guided boards usually have.
    const TELLING_SIDE: usize;
    /// Every board of up to this many grid cells is in the `tiny` family.
    const TINY_AREA: usize;
    /// Regenerating the corpus tries every board of up to this many grid cells.
    const EXHAUSTIVE_AREA: usize;

    fn parse(self, reader: &mut BoardReader) -> Result<Self::Board, Invalid>;
    /// What the judge expects.
    fn answer(self, board: &Self::Board) -> String;
    fn check(self, _board: &Self::Board, expected: &str, actual: &str) -> Check {
        Check::by_tokens(expected, actual)
    }
    /// Whether several outputs can be right, so that [`check`](Self::check) has the last word.
    fn has_many_answers(self) -> bool {
        false
    }
    /// What is printed when there is no solution.
    fn no_answer(self) -> NoAnswer;
    /// The tokens of a wrong output that tell faults apart. It `is_explained` if the check gave a reason.
    fn telling_tokens(self, output: &str, _is_explained: bool) -> Vec<String> {
        output.split_ascii_whitespace().map(str::to_owned).collect()
    }
    /// Replays the solver's path by the rules, and compares it with the answer.
    fn verify_solution(self, board: &Self::Board) -> Result<(), String>;
    /// Whether the answer is the same on the board's image.
    fn keeps_answer(self, _symmetry: Symmetry) -> bool {
        true
    }
    fn explain(self, board: &Self::Board) -> Drawing;
    /// What a right solution has to do on this board.
    fn behaviours(self, board: &Self::Board) -> Behaviours;

    /// Walls at a random density, with pieces anywhere. `None` if they cannot fit.
    fn random(self, rows: usize, cols: usize, entropy: &mut Entropy) -> Option<Self::Board>;
    /// How many boards have this shape, or `u64::MAX` if more.
    fn count(self, rows: usize, cols: usize) -> u64;
    /// The board at `index`, which is below [`count`](Self::count).
    fn nth(self, rows: usize, cols: usize, index: u64) -> Self::Board;
    /// Boards that probe time and memory, smallest first.
    fn ladder(self, max_side: usize) -> Vec<Rung>;
    /// `None` if there is no such pattern.
    fn build_rung(self, rung: &Rung, entropy: &mut Entropy) -> Option<Self::Board>;
    /// A rung for the corpus, which can afford a longer search. One that differs
    /// from [`build_rung`](Self::build_rung) must be small enough to be stored.
    fn build_record(self, rung: &Rung, entropy: &mut Entropy) -> Option<Self::Board> {
        self.build_rung(rung, entropy)
    }

    /// Reads a board from a fuzzer's bytes; any bytes will do.
    fn decode(self, bytes: &[u8]) -> Self::Board;
    /// The inverse of [`decode`](Self::decode), if the board is in its range.
    fn encode(self, board: &Self::Board) -> Option<Vec<u8>>;

    /// A board of this shape from any of the drawn families, either way up.
    fn draw(self, (rows, cols): (usize, usize), entropy: &mut Entropy) -> Option<Self::Board> {
        let drawn = Self::FAMILIES
            .iter()
            .filter_map(|family| match family.source {
                Source::Drawn(draw) => Some(draw),
                Source::Showing(_) => None,
            });
        let draw = *entropy.pick(&drawn.collect::<Vec<_>>())?;
        if entropy.percent(50) {
            return draw(self, rows, cols, entropy);
        }
        Some(edit::transformed(
            &draw(self, cols, rows, entropy)?,
            Symmetry::TRANSPOSE,
        ))
    }

    /// Every board of a shape.
    fn all(self, (rows, cols): (usize, usize)) -> impl Iterator<Item = Self::Board> {
        (0..self.count(rows, cols)).map(move |index| self.nth(rows, cols, index))
    }

    /// The grid shapes that hold a board, fewest printed cells first.
    fn shapes(self, max_side: usize, max_area: usize) -> Vec<(usize, usize)> {
        let sides = 1..=max_side.min(max_area).min(Self::Board::MAX_SIDE);
        let widths = |rows: usize| {
            sides
                .clone()
                .take(max_area / rows)
                .map(move |cols| (rows, cols))
        };
        let mut shapes: Vec<_> = sides.clone().flat_map(widths).collect();
        shapes.retain(|&(rows, cols)| self.count(rows, cols) > 0);
        shapes.sort_by_key(|&shape| printed_cells::<Self::Board>(shape));
        shapes
    }
}

pub fn printed_cells<B: Board>((rows, cols): (usize, usize)) -> usize {
    (rows + B::BORDER) * (cols + B::BORDER)
}

pub struct Family<P: Puzzle> {
    pub name: &'static str,
    pub about: &'static str,
    /// Its share of the boards after the opening.
    pub weight: usize,
    pub source: Source<P>,
}

pub enum Source<P: Puzzle> {
    /// Drawn directly, at the given rows and columns.
    Drawn(fn(P, usize, usize, &mut Entropy) -> Option<P::Board>),
    /// Boards with a behaviour of one of these kinds.
    Showing(&'static [usize]),
}

/// A step of the size ladder: a pattern at a grid size.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Rung {
    pub pattern: String,
    pub rows: usize,
    pub cols: usize,
}

impl Rung {
    /// Whether even a slow program gets through it at once.
    pub fn is_cheap(&self) -> bool {
        self.rows * self.cols <= 1000
    }

    /// What builds a rung outside a run. Stored recipes depend on it, so it cannot change.
    pub fn recipe_entropy() -> Entropy {
        Entropy::new(0, "recipe", 0)
    }
}
