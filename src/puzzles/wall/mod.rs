//! Wall breaking: 2206, 14442 and 16933.

mod behaviours;
mod board;
mod explain;
mod families;
mod ladder;
mod patterns;
pub mod solver;

pub use board::WallBoard;

use super::common::behaviour::{Behaviours, Kind};
use super::common::reader::BoardReader;
use super::common::{Board, Family, Puzzle, Rung};
use crate::model::Entropy;
use crate::model::Invalid;
use crate::model::drawing::Drawing;
use crate::puzzles::grid::{Cell, Grid, Symmetry};
use crate::reference::{self, Port};
use board::MAX_BREAKS;

/// Enumeration covers K up to this; a board that needs more is not tiny.
const ENUMERATED_BREAKS: u64 = 3;
/// Three tiles, so that a fuzzer reaches the tiled search.
const FUZZED_SIDE: usize = 24;
const FUZZED_HEADER: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rules {
    OneBreak,
    ManyBreaks,
    DayAndNight,
}

impl Rules {
    fn states_breaks(self) -> bool {
        self != Self::OneBreak
    }

    fn has_nights(self) -> bool {
        self == Self::DayAndNight
    }

    fn board(self, grid: Grid, breaks: usize) -> WallBoard {
        WallBoard::new(grid, self.states_breaks().then_some(breaks))
    }

    fn break_choices(self) -> u64 {
        if self.states_breaks() {
            ENUMERATED_BREAKS
        } else {
            1
        }
    }
}

/// The byte and bit of a cell in a fuzzer's input. Rows have a fixed width, so
/// that changing the board's size moves no cell.
fn fuzzed_place((row, col): Cell) -> (usize, u8) {
    (
        FUZZED_HEADER + (row * FUZZED_SIDE + col) / 8,
        1 << (col % 8),
    )
}

impl Puzzle for Rules {
    type Board = WallBoard;
    const PORTS: &[Port] = reference::wall::PORTS;
    const ORACLE: &str = "bit-parallel search over 8x8 tiles, a layer for each number of breaks";
    const KINDS: &[Kind] = behaviours::KINDS;
    const TELLING_SIDE: usize = 8;
    const TINY_AREA: usize = 10;
    const EXHAUSTIVE_AREA: usize = 15;
    const FAMILIES: &[Family<Self>] = families::FAMILIES;

    fn parse(self, reader: &mut BoardReader) -> Result<WallBoard, Invalid> {
        WallBoard::parse(reader, self.states_breaks())
    }

    fn answer(self, board: &WallBoard) -> String {
        format!(
            "{}\n",
            solver::shortest_length(board, self.has_nights()).map_or(-1, i64::from)
        )
    }

    fn verify_solution(self, board: &WallBoard) -> Result<(), String> {
        let (grid, path) = (
            board.grid(),
            solver::shortest_path(board, self.has_nights()),
        );
        let length = path.as_ref().map(|path| path.len() as u32);
        if length != solver::shortest_length(board, self.has_nights()) {
            return Err(format!("its length is {length:?}, which is not the answer"));
        }
        let Some(path) = path else { return Ok(()) };
        let mut broken = 0;
        for (index, pair) in path.windows(2).enumerate() {
            let distance = pair[0].0.abs_diff(pair[1].0) + pair[0].1.abs_diff(pair[1].1);
            let breaks = distance > 0 && grid.is_wall(pair[1]);
            broken += usize::from(breaks);
            let is_night = self.has_nights() && index % 2 == 1;
            if distance > 1
                || (distance == 0 && !self.has_nights())
                || (breaks && is_night)
                || broken > board.breaks()
            {
                return Err(format!("move {} breaks the rules", index + 1));
            }
        }
        let joins_corners = path[0] == (0, 0) && path[path.len() - 1] == grid.last_cell();
        if joins_corners {
            Ok(())
        } else {
            Err("it does not join the corners".into())
        }
    }

    fn keeps_answer(self, symmetry: Symmetry) -> bool {
        // Walked backwards, a path meets its walls at other times of day.
        !self.has_nights() || symmetry == Symmetry::TRANSPOSE
    }

    fn explain(self, board: &WallBoard) -> Drawing {
        explain::draw(board, self.has_nights())
    }

    fn behaviours(self, board: &WallBoard) -> Behaviours {
        behaviours::of(board, self.has_nights())
    }

    fn random(self, rows: usize, cols: usize, entropy: &mut Entropy) -> Option<WallBoard> {
        families::random(self, rows, cols, entropy)
    }

    fn count(self, rows: usize, cols: usize) -> u64 {
        2_u64
            .saturating_pow((rows * cols).saturating_sub(2) as u32)
            .saturating_mul(self.break_choices())
    }

    fn nth(self, rows: usize, cols: usize, index: u64) -> WallBoard {
        let walls = u128::from(index / self.break_choices()) << 1;
        let grid = Grid::from_fn(rows, cols, |(row, col)| {
            walls.unbounded_shr((row * cols + col) as u32) & 1 == 1
        });
        self.board(grid, 1 + (index % self.break_choices()) as usize)
    }

    fn ladder(self, max_side: usize) -> Vec<Rung> {
        ladder::rungs(self, max_side)
    }

    fn build_rung(self, rung: &Rung, entropy: &mut Entropy) -> Option<WallBoard> {
        ladder::build(self, rung, entropy)
    }

    fn decode(self, bytes: &[u8]) -> WallBoard {
        let byte = |index: usize| bytes.get(index).copied().unwrap_or(0);
        let [rows, cols] = [0, 1].map(|index| 1 + usize::from(byte(index)) % FUZZED_SIDE);
        let grid = Grid::from_fn(rows, cols, |cell| {
            byte(fuzzed_place(cell).0) & fuzzed_place(cell).1 != 0
        });
        self.board(grid, 1 + usize::from(byte(2)) % MAX_BREAKS)
    }

    fn encode(self, board: &WallBoard) -> Option<Vec<u8>> {
        let grid = Some(board.grid()).filter(|_| board.longest_side() <= FUZZED_SIDE)?;
        let mut bytes = [grid.rows(), grid.cols(), board.breaks()]
            .map(|number| number as u8 - 1)
            .to_vec();
        bytes.resize(fuzzed_place(grid.last_cell()).0 + 1, 0);
        for (byte, bit) in grid
            .cells()
            .filter(|&cell| grid.is_wall(cell))
            .map(fuzzed_place)
        {
            bytes[byte] |= bit;
        }
        Some(bytes)
    }
}
