//! Wrong approaches that are more than one slip away from the usual search.

use super::super::direction::{ORDERS, STEPS, Step, order};
use super::flawed::{Flaw, search};
use super::{Cell, Maze, START};
use std::collections::VecDeque;

/// The search with one visited grid, from each end, keeping the better result.
pub fn from_both_ends(maze: &Maze, variant: usize) -> Option<u32> {
    let mut turned = maze.clone();
    turned.wall.reverse();
    turned.wall.iter_mut().for_each(|row| row.reverse());
    // On the turned board the same order of directions points the other way.
    let flipped = order(variant).map(Step::reversed);
    let mirrored = (0..ORDERS)
        .find(|&index| order(index) == flipped)
        .unwrap_or(variant);
    let lengths = [
        search(maze, Flaw::OneVisited, variant),
        search(&turned, Flaw::OneVisited, mirrored),
    ];
    lengths.into_iter().flatten().min()
}

/// The first [`ORDERS`] variants of [`first_path`] count its moves, and the rest its cells.
pub const FIRST_PATH_VARIANTS: usize = 2 * ORDERS;

/// The first path that a backtracking search finds.
pub fn first_path(maze: &Maze, variant: usize) -> Option<u32> {
    let mut path = vec![START];
    if !extend(maze, order(variant), &mut path, true) {
        return None;
    }
    let cells = path.len() as u32;
    let counts_moves = variant < ORDERS;
    Some(if counts_moves { cells - 1 } else { cells })
}

fn extend(maze: &Maze, steps: [Step; 4], path: &mut Vec<Cell>, may_break: bool) -> bool {
    let here = path[path.len() - 1];
    if here == maze.goal() {
        return true;
    }
    for next in maze.neighbours(here, steps) {
        let is_wall = maze.is_wall(next);
        if (may_break || !is_wall) && !path.contains(&next) {
            path.push(next);
            if extend(maze, steps, path, may_break && !is_wall) {
                return true;
            }
            path.pop();
        }
    }
    false
}

/// Re-enters cells as `flagged-visited` does, but reads lengths from a grid
/// that the re-entry does not update.
pub fn stale_distance(maze: &Maze, variant: usize) -> Option<u32> {
    let mut length = vec![vec![0; maze.cols]; maze.rows];
    let mut unbroken = vec![vec![false; maze.cols]; maze.rows];
    length[0][0] = 1;
    unbroken[0][0] = true;
    let mut queue = VecDeque::from([(START, true)]);
    while let Some((cell, may_break)) = queue.pop_front() {
        if cell == maze.goal() {
            return Some(length[cell.0][cell.1]);
        }
        for (row, col) in maze.neighbours(cell, order(variant)) {
            let is_wall = maze.wall[row][col];
            let first = length[row][col] == 0 && (may_break || !is_wall);
            if first || (may_break && !is_wall && !unbroken[row][col]) {
                // The second arrival keeps the first one's shorter length.
                if first {
                    length[row][col] = length[cell.0][cell.1] + 1;
                }
                unbroken[row][col] = may_break && !is_wall;
                queue.push_back(((row, col), may_break && !is_wall));
            }
        }
    }
    None
}

/// Joins a search from each end at every wall, but only at walls off the border.
pub fn inner_walls_only(maze: &Maze) -> Option<u32> {
    let from_start = distances(maze, START);
    let from_goal = distances(maze, maze.goal());
    let is_inner =
        |&(row, col): &Cell| row > 0 && col > 0 && row + 1 < maze.rows && col + 1 < maze.cols;
    let through = |(row, col): Cell| Some(from_start[row][col]? + from_goal[row][col]? - 1);
    let joints = maze
        .walls()
        .into_iter()
        .filter(is_inner)
        .chain([maze.goal()]);
    joints.filter_map(through).min()
}

/// Lengths of the paths from `origin` that enter no wall before their last cell.
fn distances(maze: &Maze, origin: Cell) -> Vec<Vec<Option<u32>>> {
    let mut length = vec![vec![None; maze.cols]; maze.rows];
    length[origin.0][origin.1] = Some(1);
    let mut queue = VecDeque::from([(origin, 1)]);
    while let Some((cell, here)) = queue.pop_front() {
        for (row, col) in maze.neighbours(cell, STEPS) {
            if length[row][col].is_none() {
                length[row][col] = Some(here + 1);
                if !maze.wall[row][col] {
                    queue.push_back(((row, col), here + 1));
                }
            }
        }
    }
    length
}
