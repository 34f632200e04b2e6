//! Marble escape: 13460, 13459, 15644 and 15653.

mod behaviours;
mod board;
mod explain;
mod families;
mod fuzzed;
mod ladder;
mod patterns;
mod sequence;
pub mod solver;

pub use board::MarbleBoard;

use super::common::behaviour::{Behaviours, Kind};
use super::common::reader::BoardReader;
use super::common::{Family, Puzzle, Rung};
use crate::model::Entropy;
use crate::model::drawing::Drawing;
use crate::model::{Check, Invalid};
use crate::problem::NoAnswer;
use crate::puzzles::grid::{Cell, Grid};
use crate::reference::{self, Port};
use board::{Piece, Pieces};

/// The most tilts that every problem but 15653 allows.
const TILT_LIMIT: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rules {
    Count,
    YesOrNo,
    Sequence,
    Unlimited,
}

impl Rules {
    pub fn max_tilts(self) -> usize {
        if self == Self::Unlimited {
            usize::MAX
        } else {
            TILT_LIMIT
        }
    }
}

impl Puzzle for Rules {
    type Board = MarbleBoard;
    const PORTS: &[Port] = reference::marble::PORTS;
    const ORACLE: &str = "precomputed rolls, and a search over packed (red, blue) states";
    const KINDS: &[Kind] = behaviours::kinds::KINDS;
    const TELLING_SIDE: usize = 8;
    const TINY_AREA: usize = 5;
    const EXHAUSTIVE_AREA: usize = 9;
    const FAMILIES: &[Family<Self>] = families::FAMILIES;

    fn parse(self, reader: &mut BoardReader) -> Result<MarbleBoard, Invalid> {
        MarbleBoard::parse(reader)
    }

    fn answer(self, board: &MarbleBoard) -> String {
        let max_tilts = self.max_tilts();
        match self {
            Self::YesOrNo => match solver::fewest_tilts(board, max_tilts) {
                Some(_) => "1\n".into(),
                None => "0\n".into(),
            },
            Self::Count | Self::Unlimited => match solver::fewest_tilts(board, max_tilts) {
                Some(count) => format!("{count}\n"),
                None => "-1\n".into(),
            },
            Self::Sequence => match solver::shortest_sequence(board, max_tilts) {
                Some(tilts) => {
                    let letters: String = tilts.iter().map(|tilt| tilt.letter()).collect();
                    format!("{}\n{letters}\n", tilts.len())
                }
                None => "-1\n".into(),
            },
        }
    }

    fn check(self, board: &MarbleBoard, expected: &str, actual: &str) -> Check {
        match Check::by_tokens(expected, actual) {
            Check::Wrong(_) if self == Self::Sequence => sequence::check(board, expected, actual),
            verdict => verdict,
        }
    }

    fn has_many_answers(self) -> bool {
        self == Self::Sequence
    }

    fn no_answer(self) -> NoAnswer {
        NoAnswer {
            text: if self == Self::YesOrNo { "0" } else { "-1" },
            when_constant: "it never finds a win",
        }
    }

    /// A reason means that the count was right. Without one, which wrong sequence follows it varies.
    fn telling_tokens(self, output: &str, is_explained: bool) -> Vec<String> {
        let is_sequence = |token: &str| token.bytes().all(|byte| byte.is_ascii_uppercase());
        let tokens = output
            .split_ascii_whitespace()
            .filter(|token| is_explained || !is_sequence(token));
        tokens.map(str::to_owned).collect()
    }

    fn verify_solution(self, board: &MarbleBoard) -> Result<(), String> {
        let tilts = solver::shortest_sequence(board, self.max_tilts());
        if tilts.as_ref().map(Vec::len) != solver::fewest_tilts(board, self.max_tilts()) {
            return Err(format!("{tilts:?} is not as long as the answer"));
        }
        if let Some(tilts) = tilts {
            sequence::replay(board, &tilts)?;
        }
        Ok(())
    }

    fn explain(self, board: &MarbleBoard) -> Drawing {
        explain::draw(board, self.max_tilts())
    }

    fn behaviours(self, board: &MarbleBoard) -> Behaviours {
        behaviours::of(board, self.max_tilts())
    }

    fn random(self, rows: usize, cols: usize, entropy: &mut Entropy) -> Option<MarbleBoard> {
        families::random(self, rows, cols, entropy)
    }

    fn count(self, rows: usize, cols: usize) -> u64 {
        let area = (rows * cols) as u64;
        let Some(free_cells) = area.checked_sub(Piece::ALL.len() as u64) else {
            return 0;
        };
        let placements = area * (area - 1) * (area - 2);
        placements.saturating_mul(1 << free_cells)
    }

    fn nth(self, rows: usize, cols: usize, mut index: u64) -> MarbleBoard {
        let mut grid = Grid::open(rows, cols);
        let mut free: Vec<Cell> = grid.cells().collect();
        let pieces = Pieces::from_fn(|_| {
            let choices = free.len() as u64;
            let piece = free.remove((index % choices) as usize);
            index /= choices;
            piece
        });
        for (bit, cell) in free.into_iter().enumerate() {
            grid.set_wall(cell, index >> bit & 1 == 1);
        }
        MarbleBoard::new(grid, pieces).expect("the pieces were drawn without replacement")
    }

    fn ladder(self, max_side: usize) -> Vec<Rung> {
        ladder::rungs(max_side)
    }

    fn build_rung(self, rung: &Rung, entropy: &mut Entropy) -> Option<MarbleBoard> {
        ladder::build(self, rung, ladder::QUICK, entropy)
    }

    fn build_record(self, rung: &Rung, entropy: &mut Entropy) -> Option<MarbleBoard> {
        ladder::build(self, rung, ladder::THOROUGH, entropy)
    }

    fn decode(self, bytes: &[u8]) -> MarbleBoard {
        fuzzed::decode(bytes)
    }

    fn encode(self, board: &MarbleBoard) -> Option<Vec<u8>> {
        Some(fuzzed::encode(board))
    }
}
