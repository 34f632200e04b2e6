//! Small changes to a board, for mutating and for shrinking.

use super::Board;
use crate::model::Entropy;
use crate::puzzles::grid::{Cell, Grid, Symmetry};
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    Rows,
    Cols,
}

impl Axis {
    pub const BOTH: [Self; 2] = [Self::Rows, Self::Cols];

    pub fn length(self, grid: &Grid) -> usize {
        self.split((grid.rows(), grid.cols())).0
    }

    /// Between (row, column) and (this axis, the other); its own inverse.
    fn split(self, (row, col): Cell) -> Cell {
        if self == Self::Rows {
            (row, col)
        } else {
            (col, row)
        }
    }
}

/// Rebuilds `board` with `length` lines along `axis`. `is_wall` reads the old
/// grid through (line, offset), and `place` moves the pieces' lines.
fn relined<B: Board>(
    board: &B,
    axis: Axis,
    length: usize,
    is_wall: impl Fn(&dyn Fn(usize) -> bool, usize, usize) -> bool,
    place: impl Fn(usize) -> usize,
) -> Option<B> {
    let old = board.grid();
    if !(1..=B::MAX_SIDE).contains(&length) {
        return None;
    }
    let (rows, cols) = axis.split((length, axis.split((old.rows(), old.cols())).1));
    let grid = Grid::from_fn(rows, cols, |cell| {
        let (line, offset) = axis.split(cell);
        is_wall(
            &|line| old.is_wall(axis.split((line, offset))),
            line,
            offset,
        )
    });
    board.on_grid(grid, &|cell| {
        let (line, offset) = axis.split(cell);
        axis.split((place(line).min(length - 1), offset))
    })
}

/// Deletes lines. A piece on them moves to the next line, or to the previous if `backwards`.
pub fn without_lines<B: Board>(
    board: &B,
    axis: Axis,
    lines: Range<usize>,
    backwards: bool,
) -> Option<B> {
    let place = |line: usize| match line {
        _ if lines.contains(&line) => lines.start.saturating_sub(backwards.into()),
        _ if line >= lines.end => line - lines.len(),
        _ => line,
    };
    let source = |line: usize| {
        if line < lines.start {
            line
        } else {
            line + lines.len()
        }
    };
    relined(
        board,
        axis,
        axis.length(board.grid()) - lines.len(),
        |old, line, _| old(source(line)),
        place,
    )
}

/// Merges `first` with the line after it, keeping the walls of either or only those of both.
pub fn with_lines_merged<B: Board>(board: &B, axis: Axis, first: usize, either: bool) -> Option<B> {
    let is_wall = |old: &dyn Fn(usize) -> bool, line: usize, _| match line.cmp(&first) {
        std::cmp::Ordering::Less => old(line),
        std::cmp::Ordering::Equal if either => old(line) || old(line + 1),
        std::cmp::Ordering::Equal => old(line) && old(line + 1),
        std::cmp::Ordering::Greater => old(line + 1),
    };
    relined(
        board,
        axis,
        axis.length(board.grid()) - 1,
        is_wall,
        |line| line - usize::from(line > first),
    )
}

/// Adds a line before `at`, with walls where `walls` has bits.
fn with_line_added<B: Board>(board: &B, axis: Axis, at: usize, walls: u64) -> Option<B> {
    let is_wall = |old: &dyn Fn(usize) -> bool, line: usize, offset: usize| match line == at {
        true => walls >> (offset % 64) & 1 == 1,
        false => old(line - usize::from(line > at)),
    };
    relined(
        board,
        axis,
        axis.length(board.grid()) + 1,
        is_wall,
        |line| line + usize::from(line >= at),
    )
}

pub fn transformed<B: Board>(board: &B, symmetry: Symmetry) -> B {
    let image = board.on_grid(board.grid().transformed(symmetry), &|cell| {
        symmetry.apply(board.grid(), cell)
    });
    image.unwrap_or_else(|| board.clone())
}

pub fn images<B: Board>(board: &B) -> impl Iterator<Item = B> {
    B::SYMMETRIES
        .iter()
        .map(|&symmetry| transformed(board, symmetry))
}

pub fn random_image<B: Board>(board: &B, entropy: &mut Entropy) -> B {
    transformed(board, B::SYMMETRIES[entropy.below(B::SYMMETRIES.len())])
}

pub fn with_walls<B: Board>(
    board: &B,
    cells: impl IntoIterator<Item = Cell>,
    is_wall: bool,
) -> Option<B> {
    let mut grid = board.grid().clone();
    cells
        .into_iter()
        .for_each(|cell| grid.set_wall(cell, is_wall));
    board.on_grid(grid, &|cell| cell)
}

pub fn random_cell(grid: &Grid, entropy: &mut Entropy) -> Cell {
    (entropy.below(grid.rows()), entropy.below(grid.cols()))
}

/// A random change that keeps the shape.
pub fn tweaked<B: Board>(board: &B, entropy: &mut Entropy) -> B {
    if entropy.percent(25)
        && let Some(changed) = board.with_a_piece_changed(entropy)
    {
        return changed;
    }
    let mut grid = board.grid().clone();
    for _ in 0..entropy.between(1, 2) {
        let cell = random_cell(&grid, entropy);
        grid.set_wall(cell, !grid.is_wall(cell));
    }
    board
        .on_grid(grid, &|cell| cell)
        .unwrap_or_else(|| board.clone())
}

/// Any random change; no side grows past `max_side`.
pub fn mutated<B: Board>(board: &B, max_side: usize, entropy: &mut Entropy) -> B {
    let axis = Axis::BOTH[entropy.below(2)];
    let length = axis.length(board.grid());
    let changed = match entropy.below(20) {
        0..3 => {
            let line = entropy.below(length);
            without_lines(board, axis, line..line + 1, entropy.percent(50))
        }
        3..6 if length < max_side => {
            let walls =
                [0, entropy.word() & entropy.word(), entropy.word(), u64::MAX][entropy.below(4)];
            with_line_added(board, axis, entropy.below(length + 1), walls)
        }
        6..8 => Some(random_image(board, entropy)),
        _ => None,
    };
    changed.unwrap_or_else(|| tweaked(board, entropy))
}
