//! A marble board as a fuzzer's bytes: the row and column of its last cell and
//! of each piece, then a byte of walls for each row.

use super::MarbleBoard;
use super::board::{Piece, Pieces};
use crate::puzzles::common::Board;
use crate::puzzles::grid::{Cell, Grid};

/// Bytes that are missing read as 0.
fn take_byte(bytes: &mut &[u8]) -> u8 {
    bytes.split_off_first().copied().unwrap_or(0)
}

fn take_cell(bytes: &mut &[u8]) -> Cell {
    let row = usize::from(take_byte(bytes)) % MarbleBoard::MAX_SIDE;
    let col = usize::from(take_byte(bytes)) % MarbleBoard::MAX_SIDE;
    (row, col)
}

pub fn decode(mut bytes: &[u8]) -> MarbleBoard {
    let (last_row, last_col) = take_cell(&mut bytes);
    let rows = last_row + 1;
    let cols_for_pieces = Piece::ALL.len().div_ceil(rows);
    let cols = cols_for_pieces.max(last_col + 1);

    let mut taken = Vec::new();
    let pieces = Pieces::from_fn(|_| {
        // A piece off the board stops at its edge, and one on a taken cell takes the next.
        let (row, col) = take_cell(&mut bytes);
        let mut index = row.min(rows - 1) * cols + col.min(cols - 1);
        while taken.contains(&index) {
            index = (index + 1) % (rows * cols);
        }
        taken.push(index);
        (index / cols, index % cols)
    });
    let walls: Vec<u8> = (0..rows).map(|_| take_byte(&mut bytes)).collect();
    let grid = Grid::from_fn(rows, cols, |(row, col)| walls[row] >> col & 1 == 1);
    MarbleBoard::new(grid, pieces).expect("each piece took a free cell")
}

pub fn encode(board: &MarbleBoard) -> Vec<u8> {
    let grid = board.grid();
    let Pieces { red, blue, hole } = board.pieces();
    let mut bytes = Vec::new();
    for (row, col) in [grid.last_cell(), red, blue, hole] {
        bytes.extend([row as u8, col as u8]);
    }
    bytes.extend(grid.tiles()[0].to_le_bytes());
    bytes
}
