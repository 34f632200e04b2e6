//! The smaller or simpler boards that one edit can make of a board.

use super::Board;
use super::edit::{self, Axis};
use crate::puzzles::grid::{Cell, Grid};
use crate::reduce::halvings;
use std::cmp::Reverse;

const LARGE_AREA: usize = 10_000;
const LARGE_CUTS: usize = 100;
const LARGE_SIMPLIFICATIONS: usize = 24;

/// A large board has thousands of slow candidates, and only the boldest are offered.
pub fn is_large(board: &impl Board) -> bool {
    board.grid().area() > LARGE_AREA
}

/// Boards with fewer cells, the boldest cuts first.
pub fn cuts<B: Board>(board: &B) -> impl Iterator<Item = B> {
    let length = |axis: Axis| axis.length(board.grid());
    let mut runs: Vec<_> = Axis::BOTH
        .into_iter()
        .flat_map(|axis| halvings(length(axis)).map(move |run| (axis, run)))
        .collect();
    // Pairs of lines keep the parity that mazes and nights depend on.
    runs.extend(
        Axis::BOTH
            .into_iter()
            .flat_map(|axis| (1..length(axis)).map(move |line| (axis, line - 1..line + 1))),
    );
    runs.sort_by_key(|(axis, run)| Reverse(run.len() * board.grid().area() / length(*axis)));
    let deletions = runs.into_iter().flat_map(move |(axis, run)| {
        let mut both = [false, true]
            .map(|backwards| edit::without_lines(board, axis, run.clone(), backwards))
            .to_vec();
        both.dedup();
        both
    });
    let joints = Axis::BOTH
        .into_iter()
        .flat_map(move |axis| (1..length(axis)).map(move |line| (axis, line - 1)));
    let merges = joints.flat_map(move |(axis, line)| {
        [false, true].map(|either| edit::with_lines_merged(board, axis, line, either))
    });
    deletions.chain(merges).flatten().take(if is_large(board) {
        LARGE_CUTS
    } else {
        usize::MAX
    })
}

/// Boards with a row and a column fewer.
pub fn cross_cuts<B: Board>(board: &B) -> impl Iterator<Item = B> {
    let cells = board.grid().cells().filter(|_| board.grid().area() <= 100);
    cells.filter_map(|(row, col)| {
        let shorter = edit::without_lines(board, Axis::Rows, row..row + 1, false)?;
        edit::without_lines(&shorter, Axis::Cols, col..col + 1, false)
    })
}

/// The longest open row and column that have fewer cells. No board has a longer
/// answer or side for its size, so overflows show on these.
pub fn lines<B: Board>(board: &B) -> impl Iterator<Item = B> {
    let length = (board.cells() / (1 + B::BORDER))
        .saturating_sub(B::BORDER + 1)
        .clamp(1, B::MAX_SIDE);
    let grids = [Grid::open(1, length), Grid::open(length, 1)];
    grids
        .into_iter()
        .filter_map(|grid| board.on_grid(grid, &|cell| cell))
        .filter(|line| line.cells() < board.cells())
}

/// Boards of the same shape with fewer walls or a smaller parameter.
pub fn simplifications<B: Board>(board: &B) -> impl Iterator<Item = B> {
    let walls: Vec<Cell> = board
        .grid()
        .cells()
        .filter(|&cell| board.grid().is_wall(cell))
        .collect();
    let runs = std::iter::once(0..walls.len()).chain(halvings(walls.len()));
    let opened =
        runs.filter_map(move |run| edit::with_walls(board, walls[run].iter().copied(), false));
    board
        .with_pieces_changed()
        .into_iter()
        .chain(opened)
        .filter(|next| next.rank() < board.rank())
        .take(if is_large(board) {
            LARGE_SIMPLIFICATIONS
        } else {
            usize::MAX
        })
}
