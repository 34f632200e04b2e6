//! The smaller or simpler boards that one edit can make of a board.

use super::Board;
use super::edit::{self, Axis};
use crate::puzzles::grid::{Cell, Grid};
use crate::reduce::halvings;
use std::cmp::Reverse;
use std::ops::Range;

/// A grid with more cells than this [is large](is_large).
const LARGE_AREA: usize = 10_000;
/// How many candidates of each sort a large board offers.
const LARGE_CUTS: usize = 100;
const LARGE_SIMPLIFICATIONS: usize = 24;
/// There is a cross cut for every cell, so only small grids can afford them.
const MAX_CROSS_CUT_AREA: usize = 100;

/// A large board has thousands of slow candidates, and only the boldest are offered.
pub fn is_large(board: &impl Board) -> bool {
    board.grid().area() > LARGE_AREA
}

/// Neighbouring rows or columns.
struct Band {
    axis: Axis,
    lines: Range<usize>,
}

impl Band {
    fn area(&self, grid: &Grid) -> usize {
        self.lines.len() * grid.area() / self.axis.length(grid)
    }
}

/// Every two neighbouring rows, then every two neighbouring columns.
fn line_pairs(grid: &Grid) -> impl Iterator<Item = Band> {
    Axis::BOTH.into_iter().flat_map(|axis| {
        (0..axis.length(grid) - 1).map(move |first| Band {
            axis,
            lines: first..first + 2,
        })
    })
}

/// The board without `band`, for each side to which the pieces on it can move.
fn deletions<B: Board>(board: &B, band: Band) -> impl Iterator<Item = B> {
    let forwards = edit::without_lines(board, band.axis, band.lines.clone(), false);
    let backwards = edit::without_lines(board, band.axis, band.lines, true)
        .filter(|other| Some(other) != forwards.as_ref());
    forwards.into_iter().chain(backwards)
}

/// The board with a pair of lines made one, in both ways of combining their walls.
fn merges<B: Board>(board: &B, pair: Band) -> impl Iterator<Item = B> {
    let walls_of_both = edit::with_lines_merged(board, pair.axis, pair.lines.start, false);
    let walls_of_either = edit::with_lines_merged(board, pair.axis, pair.lines.start, true);
    walls_of_both.into_iter().chain(walls_of_either)
}

/// Boards with fewer cells, the boldest cuts first.
pub fn cuts<B: Board>(board: &B) -> impl Iterator<Item = B> {
    let grid = board.grid();
    let mut bands = Vec::new();
    for axis in Axis::BOTH {
        bands.extend(halvings(axis.length(grid)).map(|lines| Band { axis, lines }));
    }
    // Pairs of lines keep the parity that mazes and nights depend on.
    bands.extend(line_pairs(grid));
    bands.sort_by_key(|band| Reverse(band.area(grid)));

    let deleted = bands.into_iter().flat_map(|band| deletions(board, band));
    let merged = line_pairs(grid).flat_map(|pair| merges(board, pair));
    let limit = if is_large(board) {
        LARGE_CUTS
    } else {
        usize::MAX
    };
    deleted.chain(merged).take(limit)
}

/// Boards with a row and a column fewer.
pub fn cross_cuts<B: Board>(board: &B) -> impl Iterator<Item = B> {
    let is_small = board.grid().area() <= MAX_CROSS_CUT_AREA;
    let cells = board.grid().cells().filter(move |_| is_small);
    cells.filter_map(|(row, col)| {
        let shorter = edit::without_lines(board, Axis::Rows, row..row + 1, false)?;
        edit::without_lines(&shorter, Axis::Cols, col..col + 1, false)
    })
}

/// The longest open row and column that have fewer cells. No board has a longer
/// answer or side for its size, so overflows show on these.
pub fn lines<B: Board>(board: &B) -> impl Iterator<Item = B> {
    let printed_width = 1 + B::BORDER;
    let length = (board.cells() / printed_width)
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
    let limit = if is_large(board) {
        LARGE_SIMPLIFICATIONS
    } else {
        usize::MAX
    };
    board
        .with_pieces_changed()
        .into_iter()
        .chain(opened)
        .filter(|next| next.rank() < board.rank())
        .take(limit)
}
