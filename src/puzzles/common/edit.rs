//! Small changes to a board, for mutating and for shrinking.

use super::Board;
use crate::model::Entropy;
use crate::puzzles::grid::{Cell, Grid, Symmetry};
use std::cmp::Ordering;
use std::ops::Range;

/// How often a tweak changes a piece, and not the walls.
const PIECE_TWEAK_PERCENT: usize = 25;
const MAX_FLIPS_PER_TWEAK: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    Rows,
    Cols,
}

impl Axis {
    pub const BOTH: [Self; 2] = [Self::Rows, Self::Cols];

    /// How many lines the grid has along this axis.
    pub fn length(self, grid: &Grid) -> usize {
        match self {
            Self::Rows => grid.rows(),
            Self::Cols => grid.cols(),
        }
    }

    fn place_of(self, (row, col): Cell) -> Place {
        match self {
            Self::Rows => Place {
                line: row,
                offset: col,
            },
            Self::Cols => Place {
                line: col,
                offset: row,
            },
        }
    }

    fn cell_at(self, Place { line, offset }: Place) -> Cell {
        match self {
            Self::Rows => (line, offset),
            Self::Cols => (offset, line),
        }
    }
}

/// A cell as an axis sees it: in which row or column, and how far along that.
#[derive(Clone, Copy)]
struct Place {
    line: usize,
    offset: usize,
}

/// Where a line of an edited board gets its walls. Numbers are lines of the old board.
enum NewLine {
    CopyOf(usize),
    WallsOfEither(usize, usize),
    WallsOfBoth(usize, usize),
    /// A bit for each cell, repeated along a longer line.
    Pattern(u64),
}

/// Rebuilds `board` with `length` lines along `axis`. `new_line` describes each
/// of them, and `piece_line` maps the line of a piece to its new one.
fn with_new_lines<B: Board>(
    board: &B,
    axis: Axis,
    length: usize,
    new_line: impl Fn(usize) -> NewLine,
    piece_line: impl Fn(usize) -> usize,
) -> Option<B> {
    if !(1..=B::MAX_SIDE).contains(&length) {
        return None;
    }
    let old = board.grid();
    let is_wall = |cell| {
        let Place { line, offset } = axis.place_of(cell);
        let was_wall = |line| old.is_wall(axis.cell_at(Place { line, offset }));
        match new_line(line) {
            NewLine::CopyOf(line) => was_wall(line),
            NewLine::WallsOfEither(one, other) => was_wall(one) || was_wall(other),
            NewLine::WallsOfBoth(one, other) => was_wall(one) && was_wall(other),
            NewLine::Pattern(walls) => walls.rotate_right(offset as u32) & 1 == 1,
        }
    };
    let grid = match axis {
        Axis::Rows => Grid::from_fn(length, old.cols(), is_wall),
        Axis::Cols => Grid::from_fn(old.rows(), length, is_wall),
    };
    board.on_grid(grid, &|cell| {
        let mut place = axis.place_of(cell);
        place.line = piece_line(place.line).min(length - 1);
        axis.cell_at(place)
    })
}

/// Deletes lines. A piece on them moves to the next line, or to the previous if `backwards`.
pub fn without_lines<B: Board>(
    board: &B,
    axis: Axis,
    lines: Range<usize>,
    backwards: bool,
) -> Option<B> {
    let new_line = |line| {
        if line < lines.start {
            NewLine::CopyOf(line)
        } else {
            NewLine::CopyOf(line + lines.len())
        }
    };
    let piece_line = |line| {
        if line < lines.start {
            line
        } else if line >= lines.end {
            line - lines.len()
        } else if backwards {
            lines.start.saturating_sub(1)
        } else {
            lines.start
        }
    };
    let length = axis.length(board.grid()) - lines.len();
    with_new_lines(board, axis, length, new_line, piece_line)
}

/// Merges `first` with the line after it, keeping the walls of either or only those of both.
pub fn with_lines_merged<B: Board>(board: &B, axis: Axis, first: usize, either: bool) -> Option<B> {
    let new_line = |line: usize| match line.cmp(&first) {
        Ordering::Less => NewLine::CopyOf(line),
        Ordering::Equal if either => NewLine::WallsOfEither(line, line + 1),
        Ordering::Equal => NewLine::WallsOfBoth(line, line + 1),
        Ordering::Greater => NewLine::CopyOf(line + 1),
    };
    let piece_line = |line| if line > first { line - 1 } else { line };
    let length = axis.length(board.grid()) - 1;
    with_new_lines(board, axis, length, new_line, piece_line)
}

/// Adds a line before `at`, with walls where `walls` has bits.
fn with_line_added<B: Board>(board: &B, axis: Axis, at: usize, walls: u64) -> Option<B> {
    let new_line = |line: usize| match line.cmp(&at) {
        Ordering::Less => NewLine::CopyOf(line),
        Ordering::Equal => NewLine::Pattern(walls),
        Ordering::Greater => NewLine::CopyOf(line - 1),
    };
    let piece_line = |line| if line >= at { line + 1 } else { line };
    let length = axis.length(board.grid()) + 1;
    with_new_lines(board, axis, length, new_line, piece_line)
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
    for cell in cells {
        grid.set_wall(cell, is_wall);
    }
    board.on_grid(grid, &|cell| cell)
}

pub fn random_cell(grid: &Grid, entropy: &mut Entropy) -> Cell {
    (entropy.below(grid.rows()), entropy.below(grid.cols()))
}

/// A random change that keeps the shape.
pub fn tweaked<B: Board>(board: &B, entropy: &mut Entropy) -> B {
    if entropy.percent(PIECE_TWEAK_PERCENT)
        && let Some(changed) = board.with_a_piece_changed(entropy)
    {
        return changed;
    }
    let mut grid = board.grid().clone();
    for _ in 0..entropy.between(1, MAX_FLIPS_PER_TWEAK) {
        let cell = random_cell(&grid, entropy);
        grid.flip(cell);
    }
    board
        .on_grid(grid, &|cell| cell)
        .unwrap_or_else(|| board.clone())
}

/// The walls of a new line: none, a quarter, half or all of its cells.
fn random_line(entropy: &mut Entropy) -> u64 {
    let quarter = entropy.word() & entropy.word();
    let half = entropy.word();
    let choices = [0, quarter, half, u64::MAX];
    choices[entropy.below(choices.len())]
}

/// Any random change; no side grows past `max_side`.
pub fn mutated<B: Board>(board: &B, max_side: usize, entropy: &mut Entropy) -> B {
    let axis = Axis::BOTH[entropy.below(Axis::BOTH.len())];
    let length = axis.length(board.grid());
    // Of 20 mutations, three delete a line, three add one and two turn the board. The rest tweak.
    let changed = match entropy.below(20) {
        0..3 => {
            let line = entropy.below(length);
            without_lines(board, axis, line..line + 1, entropy.percent(50))
        }
        3..6 if length < max_side => {
            let walls = random_line(entropy);
            with_line_added(board, axis, entropy.below(length + 1), walls)
        }
        6..8 => Some(random_image(board, entropy)),
        _ => None,
    };
    changed.unwrap_or_else(|| tweaked(board, entropy))
}
