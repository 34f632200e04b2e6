//! A wall board as a fuzzer's bytes: N, M and K, each less 1, then a bit for each cell.

use super::board::MAX_BREAKS;
use super::{Rules, WallBoard};
use crate::puzzles::common::Board;
use crate::puzzles::grid::{Cell, Grid, TILE_SIDE};

/// Three tiles, so that a fuzzer reaches the tiled search.
const MAX_SIDE: usize = 3 * TILE_SIDE;
const ROWS_BYTE: usize = 0;
const COLS_BYTE: usize = 1;
const BREAKS_BYTE: usize = 2;
const HEADER_BYTES: usize = 3;
const BYTE_BITS: usize = u8::BITS as usize;

/// Rows have a fixed width, so that changing the board's size moves no cell.
fn byte_of((row, col): Cell) -> usize {
    HEADER_BYTES + (row * MAX_SIDE + col) / BYTE_BITS
}

fn bit_of((_, col): Cell) -> u8 {
    1 << (col % BYTE_BITS)
}

pub fn decode(rules: Rules, bytes: &[u8]) -> WallBoard {
    let byte = |index: usize| bytes.get(index).copied().unwrap_or(0);
    let rows = 1 + usize::from(byte(ROWS_BYTE)) % MAX_SIDE;
    let cols = 1 + usize::from(byte(COLS_BYTE)) % MAX_SIDE;
    let breaks = 1 + usize::from(byte(BREAKS_BYTE)) % MAX_BREAKS;
    let grid = Grid::from_fn(rows, cols, |cell| byte(byte_of(cell)) & bit_of(cell) != 0);
    rules.board(grid, breaks)
}

pub fn encode(board: &WallBoard) -> Option<Vec<u8>> {
    if board.longest_side() > MAX_SIDE {
        return None;
    }
    let grid = board.grid();
    let mut bytes = vec![0; byte_of(grid.last_cell()) + 1];
    bytes[ROWS_BYTE] = grid.rows() as u8 - 1;
    bytes[COLS_BYTE] = grid.cols() as u8 - 1;
    bytes[BREAKS_BYTE] = board.breaks() as u8 - 1;
    for wall in grid.cells().filter(|&cell| grid.is_wall(cell)) {
        bytes[byte_of(wall)] |= bit_of(wall);
    }
    Some(bytes)
}
