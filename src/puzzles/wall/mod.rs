//! Wall breaking: 2206, 14442 and 16933.

mod behaviours;
mod board;
mod explain;
mod families;
mod fuzzed;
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
use crate::problem::NoAnswer;
use crate::puzzles::grid::{Cell, Grid, Symmetry};
use crate::reference::{self, Port};

/// Enumeration covers K up to this; a board that needs more is not tiny.
const ENUMERATED_BREAKS: u64 = 3;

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

/// Replays a path by the rules. A wait repeats its cell.
fn verify_path(board: &WallBoard, path: &[Cell], has_nights: bool) -> Result<(), String> {
    let grid = board.grid();
    let mut broken = 0;
    for (number, &[from, to]) in (1_usize..).zip(path.array_windows()) {
        let is_night = has_nights && number.is_multiple_of(2);
        let is_allowed = if from == to {
            has_nights
        } else if !grid.neighbours(from).any(|beside| beside == to) {
            false
        } else if grid.is_wall(to) {
            broken += 1;
            !is_night && broken <= board.breaks()
        } else {
            true
        };
        if !is_allowed {
            return Err(format!("move {number} breaks the rules"));
        }
    }
    if path.first() != Some(&(0, 0)) || path.last() != Some(&grid.last_cell()) {
        return Err("it does not join the corners".into());
    }
    Ok(())
}

impl Puzzle for Rules {
    type Board = WallBoard;
    const PORTS: &[Port] = reference::wall::PORTS;
    const ORACLE: &str = "bit-parallel search over 8x8 tiles, a layer for each number of breaks";
    const KINDS: &[Kind] = behaviours::kinds::KINDS;
    const TELLING_SIDE: usize = 8;
    const TINY_AREA: usize = 10;
    const EXHAUSTIVE_AREA: usize = 15;
    const FAMILIES: &[Family<Self>] = families::FAMILIES;

    fn parse(self, reader: &mut BoardReader) -> Result<WallBoard, Invalid> {
        WallBoard::parse(reader, self.states_breaks())
    }

    fn answer(self, board: &WallBoard) -> String {
        let length = solver::shortest_length(board, self.has_nights());
        format!("{}\n", length.map_or(-1, i64::from))
    }

    fn no_answer(self) -> NoAnswer {
        NoAnswer {
            text: "-1",
            when_constant: "it never finds a path",
        }
    }

    fn verify_solution(self, board: &WallBoard) -> Result<(), String> {
        let path = solver::shortest_path(board, self.has_nights());
        let length = path.as_ref().map(|path| path.len() as u32);
        if length != solver::shortest_length(board, self.has_nights()) {
            return Err(format!("its length is {length:?}, which is not the answer"));
        }
        match path {
            Some(path) => verify_path(board, &path, self.has_nights()),
            None => Ok(()),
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
        // The first and last cells are always open.
        let free_cells = (rows * cols).saturating_sub(2);
        2_u64
            .saturating_pow(free_cells as u32)
            .saturating_mul(self.break_choices())
    }

    fn nth(self, rows: usize, cols: usize, index: u64) -> WallBoard {
        // A bit for each cell, starting with a 0 for the first.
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
        fuzzed::decode(self, bytes)
    }

    fn encode(self, board: &WallBoard) -> Option<Vec<u8>> {
        fuzzed::encode(board)
    }
}
