//! The oracle: a bit-parallel breadth-first search with a layer for each
//! number of breaks.
//!
//! Layer k holds every cell reached with *at most* k breaks. A route that is
//! both later and has broken more is thus never followed, and the last layer
//! alone decides the answer.

mod tiles;
mod word;

use super::WallBoard;
use crate::puzzles::common::Board;
use crate::puzzles::grid::{Cell, Direction, FIRST_COLUMN, LAST_COLUMN, TILE_SIDE};

/// Moves `bits` one cell within their tile, losing those that leave it.
#[inline(always)]
fn shifted(bits: u64, direction: Direction) -> u64 {
    match direction {
        Direction::Up => bits >> TILE_SIDE,
        Direction::Down => bits << TILE_SIDE,
        Direction::Left => (bits & !FIRST_COLUMN) >> 1,
        Direction::Right => (bits & !LAST_COLUMN) << 1,
    }
}

/// The neighbours of `bits` within one tile.
#[inline(always)]
fn spread(bits: u64) -> u64 {
    shifted(bits, Direction::Down)
        | shifted(bits, Direction::Up)
        | shifted(bits, Direction::Right)
        | shifted(bits, Direction::Left)
}

/// The number of cells on a shortest path, waits included.
#[inline]
pub fn shortest_length(board: &WallBoard, has_nights: bool) -> Option<u32> {
    match board.grid().tiles() {
        &[walls] => word::search(walls, board.shape(), board.breaks(), has_nights),
        _ => tiles::length(board.grid(), board.breaks(), has_nights),
    }
}

/// A shortest path. A wait repeats its cell.
pub fn shortest_path(board: &WallBoard, has_nights: bool) -> Option<Vec<Cell>> {
    let mut path = Vec::new();
    for cell in tiles::route(board.grid(), board.breaks(), has_nights)? {
        if has_nights && board.grid().is_wall(cell) && path.len().is_multiple_of(2) {
            path.extend(path.last().copied());
        }
        path.push(cell);
    }
    Some(path)
}
