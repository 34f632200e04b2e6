//! Marble layouts, for the drawn families and for the size ladder.

use super::MarbleBoard;
use super::board::{BLUE, HOLE};
use crate::model::Entropy;
use crate::puzzles::common::edit::random_cell;
use crate::puzzles::grid::{Cell, Direction, Grid};

/// Puts the pieces anywhere. `None` if the grid is too small for them.
pub fn furnish(grid: &Grid, entropy: &mut Entropy) -> Option<MarbleBoard> {
    let attempt = || MarbleBoard::new(grid.clone(), [(); 3].map(|()| random_cell(grid, entropy)));
    std::iter::repeat_with(attempt)
        .take_while(|_| grid.area() >= 3)
        .flatten()
        .next()
}

/// Lanes between broken lines of wall.
pub fn corridors(rows: usize, cols: usize, entropy: &mut Entropy) -> Grid {
    let (phase, solidity) = (entropy.below(2), entropy.between(50, 85));
    Grid::from_fn(rows, cols, |(row, _)| {
        entropy.percent(if row % 2 == phase { solidity } else { 8 })
    })
}

/// A corridor from red to the hole that turns after each leg, with blue anywhere.
pub fn track(rows: usize, cols: usize, entropy: &mut Entropy) -> Option<MarbleBoard> {
    let (mut grid, is_stairs) = (Grid::from_fn(rows, cols, |_| true), entropy.percent(40));
    let red = if is_stairs {
        (0, 0)
    } else {
        random_cell(&grid, entropy)
    };
    let mut here = red;
    grid.set_wall(red, false);
    for leg in 0..entropy.between(9, 11) {
        let mut ways = [
            [Direction::Down, Direction::Up],
            [Direction::Right, Direction::Left],
        ][leg % 2];
        if !is_stairs {
            entropy.shuffle(&mut ways);
        }
        let Some(way) = ways
            .into_iter()
            .find(|&way| untouched_step(&grid, here, way).is_some())
        else {
            break;
        };
        for _ in 0..if is_stairs { 1 } else { entropy.between(1, 2) } {
            here = untouched_step(&grid, here, way).unwrap_or(here);
            grid.set_wall(here, false);
        }
    }
    let mut pieces = [red; 3];
    (pieces[HOLE], pieces[BLUE]) = (here, random_cell(&grid, entropy));
    MarbleBoard::new(grid, pieces)
}

/// The next cell, if opening it would join the corridor nowhere else.
fn untouched_step(grid: &Grid, from: Cell, way: Direction) -> Option<Cell> {
    let next = grid
        .neighbour(from, way)
        .filter(|&next| grid.is_wall(next))?;
    let mut beside = Direction::ALL
        .into_iter()
        .flat_map(|side| grid.neighbour(next, side));
    beside
        .all(|other| other == from || grid.is_wall(other))
        .then_some(next)
}
