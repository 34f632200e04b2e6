//! Marble layouts, for the drawn families and for the size ladder.

use super::board::{Piece, Pieces};
use super::{MarbleBoard, TILT_LIMIT};
use crate::model::Entropy;
use crate::puzzles::common::edit::random_cell;
use crate::puzzles::grid::{Cell, Direction, Grid};

/// The range of the share of walls in a line between lanes, and that share in a lane.
const MIN_LINE_PERCENT: usize = 50;
const MAX_LINE_PERCENT: usize = 85;
const LANE_PERCENT: usize = 8;
/// How often a track is a staircase from the top-left corner.
const STAIRS_PERCENT: usize = 40;
/// The longest leg of any other track.
const MAX_LEG: usize = 2;

/// Puts the pieces anywhere. `None` if the grid is too small for them.
pub fn furnish(grid: &Grid, entropy: &mut Entropy) -> Option<MarbleBoard> {
    loop {
        let pieces = Pieces::from_fn(|_| random_cell(grid, entropy));
        // Seeded output depends on the draw being made even when it cannot succeed.
        if grid.area() < Piece::ALL.len() {
            return None;
        }
        if let Some(board) = MarbleBoard::new(grid.clone(), pieces) {
            return Some(board);
        }
    }
}

/// Lanes between broken lines of wall.
pub fn corridors(rows: usize, cols: usize, entropy: &mut Entropy) -> Grid {
    let line_parity = entropy.below(2);
    let line_percent = entropy.between(MIN_LINE_PERCENT, MAX_LINE_PERCENT);
    Grid::from_fn(rows, cols, |(row, _)| {
        let is_line = row % 2 == line_parity;
        entropy.percent(if is_line { line_percent } else { LANE_PERCENT })
    })
}

/// A corridor from red to the hole that turns after each leg, with blue anywhere.
pub fn track(rows: usize, cols: usize, entropy: &mut Entropy) -> Option<MarbleBoard> {
    let mut grid = Grid::from_fn(rows, cols, |_| true);
    let is_stairs = entropy.percent(STAIRS_PERCENT);
    let red = if is_stairs {
        (0, 0)
    } else {
        random_cell(&grid, entropy)
    };
    let mut here = red;
    grid.set_wall(red, false);
    for leg in 0..entropy.between(TILT_LIMIT - 1, TILT_LIMIT + 1) {
        let mut ways = if leg.is_multiple_of(2) {
            [Direction::Down, Direction::Up]
        } else {
            [Direction::Right, Direction::Left]
        };
        if !is_stairs {
            entropy.shuffle(&mut ways);
        }
        let Some(way) = ways
            .into_iter()
            .find(|&way| untouched_step(&grid, here, way).is_some())
        else {
            break;
        };
        let length = if is_stairs {
            1
        } else {
            entropy.between(1, MAX_LEG)
        };
        for _ in 0..length {
            here = untouched_step(&grid, here, way).unwrap_or(here);
            grid.set_wall(here, false);
        }
    }
    let pieces = Pieces {
        red,
        blue: random_cell(&grid, entropy),
        hole: here,
    };
    MarbleBoard::new(grid, pieces)
}

/// The next cell, if opening it would join the corridor nowhere else.
fn untouched_step(grid: &Grid, from: Cell, way: Direction) -> Option<Cell> {
    let next = grid
        .neighbour(from, way)
        .filter(|&next| grid.is_wall(next))?;
    grid.neighbours(next)
        .all(|other| other == from || grid.is_wall(other))
        .then_some(next)
}
