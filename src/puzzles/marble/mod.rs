//! Marble escape: 13460, 13459, 15644 and 15653.

mod behaviours;
mod board;
mod explain;
mod keys;
mod ladder;
mod patterns;
mod sequence;
pub mod solver;

pub use board::MarbleBoard;

use super::common::behaviour::{Behaviours, Kind};
use super::common::reader::BoardReader;
use super::common::{Board, Family, Puzzle, Rung, Source};
use crate::model::Entropy;
use crate::model::drawing::Drawing;
use crate::model::{Check, Invalid};
use crate::puzzles::grid::{Cell, Grid};
use crate::reference::{self, Port};
use behaviours as kind;

/// In a fuzzer's input: two sides and three pieces, then a byte of walls for each row.
const FUZZED_HEADER: usize = 8;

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
            10
        }
    }
}

impl Puzzle for Rules {
    type Board = MarbleBoard;
    const PORTS: &[Port] = reference::marble::PORTS;
    const ORACLE: &str = "precomputed rolls, and a search over packed (red, blue) states";
    const KINDS: &[Kind] = kind::KINDS;
    const TELLING_SIDE: usize = 8;
    const TINY_AREA: usize = 5;
    const EXHAUSTIVE_AREA: usize = 9;
    #[rustfmt::skip]
    const FAMILIES: &[Family<Self>] = &[
        Family { name: "random", about: "walls scattered at a random density", weight: 14, source: Source::Drawn(Self::random) },
        Family { name: "corridors", about: "lanes between broken lines of wall, so that the marbles meet", weight: 6, source: Source::Drawn(|_, rows, cols, entropy| {
            patterns::furnish(&patterns::corridors(rows, cols, entropy), entropy)
        }) },
        Family { name: "track", about: "a bent corridor for red, often a staircase, that takes a tilt for each leg", weight: 2, source: Source::Drawn(|_, rows, cols, entropy| {
            patterns::track(rows, cols, entropy)
        }) },
        Family { name: "deep", about: "9 tilts or more are needed; most often 10 or 11", weight: 14, source: Source::Showing(&[kind::DEEP, kind::NINE_ENDING, kind::TEN_ENDING, kind::ELEVEN_ENDING, kind::TEN_RIVALS, kind::ELEVEN_RIVALS]) },
        Family { name: "crowded", about: "a search meets many states, or two that look alike, before it wins", weight: 8, source: Source::Showing(&[kind::CROWDED, kind::CROWDED_SHAPE, kind::RED_LOOKALIKE, kind::BLUE_LOOKALIKE]) },
        Family { name: "collision", about: "one marble must stop against the other", weight: 6, source: Source::Showing(&[kind::RED_BEHIND, kind::BLUE_BEHIND]) },
        Family { name: "together", about: "red can fall only together with blue", weight: 3, source: Source::Showing(&[kind::TOGETHER_RED_FIRST, kind::TOGETHER_BLUE_FIRST]) },
        Family { name: "spoiled", about: "a shorter line is spoiled by blue", weight: 5, source: Source::Showing(&[kind::SPOILED_RED_FIRST, kind::SPOILED_BLUE_FIRST]) },
        Family { name: "stay", about: "a needed tilt leaves one marble where it is", weight: 4, source: Source::Showing(&[kind::RED_STAYS, kind::BLUE_STAYS]) },
        Family { name: "revisit", about: "a marble must return to a cell, or cross a starting cell", weight: 6, source: Source::Showing(&[kind::REVISITS, kind::CROSSES]) },
        Family { name: "long-roll", about: "a marble must roll the full width or height", weight: 3, source: Source::Showing(&[kind::FULL_ROLL, kind::LONGEST_ROLL]) },
        Family { name: "unsolvable", about: "no number of tilts is enough", weight: 3, source: Source::Showing(&[kind::STUCK, kind::STUCK_HOW]) },
    ];

    fn parse(self, reader: &mut BoardReader) -> Result<MarbleBoard, Invalid> {
        MarbleBoard::parse(reader)
    }

    fn answer(self, board: &MarbleBoard) -> String {
        let count = || solver::fewest_tilts(board, self.max_tilts());
        let answer = match self {
            Self::YesOrNo => Some(u8::from(count().is_some()).to_string()),
            Self::Count | Self::Unlimited => count().map(|tilts| tilts.to_string()),
            Self::Sequence => solver::shortest_sequence(board, self.max_tilts()).map(|tilts| {
                format!(
                    "{}\n{}",
                    tilts.len(),
                    String::from_iter(tilts.iter().map(|tilt| tilt.letter()))
                )
            }),
        };
        format!("{}\n", answer.as_deref().unwrap_or("-1"))
    }

    fn check(self, board: &MarbleBoard, expected: &str, actual: &str) -> Check {
        match Check::by_tokens(expected, actual) {
            Check::Wrong(_) if self == Self::Sequence => sequence::check(board, expected, actual)
                .map_or_else(Check::Wrong, |()| Check::Right),
            verdict => verdict,
        }
    }

    fn verify_solution(self, board: &MarbleBoard) -> Result<(), String> {
        let tilts = solver::shortest_sequence(board, self.max_tilts());
        if tilts.as_ref().map(Vec::len) != solver::fewest_tilts(board, self.max_tilts()) {
            return Err(format!("{tilts:?} is not as long as the answer"));
        }
        tilts.map_or(Ok(()), |tilts| sequence::replay(board, &tilts).map(drop))
    }

    fn explain(self, board: &MarbleBoard) -> Drawing {
        explain::draw(board, self.max_tilts())
    }

    fn behaviours(self, board: &MarbleBoard) -> Behaviours {
        behaviours::of(board, self.max_tilts())
    }

    fn random(self, rows: usize, cols: usize, entropy: &mut Entropy) -> Option<MarbleBoard> {
        let density = entropy.between(0, 45);
        patterns::furnish(
            &Grid::from_fn(rows, cols, |_| entropy.percent(density)),
            entropy,
        )
    }

    fn count(self, rows: usize, cols: usize) -> u64 {
        match (rows * cols) as u64 {
            ..3 => 0,
            area => (area * (area - 1) * (area - 2)).saturating_mul(1 << (area - 3)),
        }
    }

    fn nth(self, rows: usize, cols: usize, mut index: u64) -> MarbleBoard {
        let mut grid = Grid::open(rows, cols);
        let mut free: Vec<Cell> = grid.cells().collect();
        let pieces = [(); 3].map(|()| {
            let choices = free.len() as u64;
            let piece = free.remove((index % choices) as usize);
            index /= choices;
            piece
        });
        free.into_iter()
            .enumerate()
            .for_each(|(bit, cell)| grid.set_wall(cell, index >> bit & 1 == 1));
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
        let byte = |index: usize| usize::from(bytes.get(index).copied().unwrap_or(0));
        let rows = 1 + byte(0) % MarbleBoard::MAX_SIDE;
        let cols = (1 + byte(1) % MarbleBoard::MAX_SIDE).max(3_usize.div_ceil(rows));
        let mut pieces = [(usize::MAX, 0); 3];
        for piece in 0..3 {
            let [row, col] = [2, 3].map(|offset| byte(offset + 2 * piece) % MarbleBoard::MAX_SIDE);
            // A piece off the board stops at its edge, and one on a taken cell takes the next.
            let mut index = row.min(rows - 1) * cols + col.min(cols - 1);
            while pieces.contains(&(index / cols, index % cols)) {
                index = (index + 1) % (rows * cols);
            }
            pieces[piece] = (index / cols, index % cols);
        }
        let grid = Grid::from_fn(rows, cols, |(row, col)| {
            byte(FUZZED_HEADER + row) >> col & 1 == 1
        });
        MarbleBoard::new(grid, pieces).expect("each piece took a free cell")
    }

    fn encode(self, board: &MarbleBoard) -> Option<Vec<u8>> {
        let grid = board.grid();
        let header = [grid.last_cell()]
            .into_iter()
            .chain(board.pieces())
            .flat_map(|(row, col)| [row as u8, col as u8]);
        Some(header.chain(grid.tiles()[0].to_le_bytes()).collect())
    }
}
