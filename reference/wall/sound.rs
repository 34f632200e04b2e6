//! Right, slow and easy to read.

use super::super::direction::STEPS;
use super::{Cell, Maze, START};
use std::collections::VecDeque;

/// The textbook search for 2206: a queue, and a distance per (row, column, broken).
pub fn two_layer_bfs(maze: &Maze) -> Option<u32> {
    let mut distance = vec![vec![[0_u32; 2]; maze.cols]; maze.rows];
    distance[0][0][0] = 1;
    let mut queue = VecDeque::from([(0, 0, 0)]);
    while let Some((row, col, broken)) = queue.pop_front() {
        let here = distance[row][col][broken];
        if (row, col) == maze.goal() {
            return Some(here);
        }
        for step in STEPS {
            let Some((row, col)) = maze.neighbour((row, col), step) else {
                continue;
            };
            let broken = broken + usize::from(maze.wall[row][col]);
            if broken < 2 && distance[row][col][broken] == 0 {
                distance[row][col][broken] = here + 1;
                queue.push_back((row, col, broken));
            }
        }
    }
    None
}

/// The same search over (row, column, breaks used, day or night).
pub fn state_bfs(maze: &Maze) -> Option<u32> {
    // Bit `2 * used + night` keeps the largest boards at 4 MB.
    let mut seen = vec![vec![0_u32; maze.cols]; maze.rows];
    seen[0][0] = 1;
    let mut queue = VecDeque::from([(START, 0, 1_u32)]);
    while let Some((cell, used, length)) = queue.pop_front() {
        if cell == maze.goal() {
            return Some(length);
        }
        let night = maze.has_nights && length % 2 == 0;
        let night_next = maze.has_nights && !night;
        let mut visit = |(row, col): Cell, used: usize| {
            let state = 1 << (2 * used + usize::from(night_next));
            if seen[row][col] & state == 0 {
                seen[row][col] |= state;
                queue.push_back(((row, col), used, length + 1));
            }
        };
        for (row, col) in maze.neighbours(cell, STEPS) {
            if !maze.wall[row][col] {
                visit((row, col), used);
            } else if used < maze.breaks && !night {
                visit((row, col), used + 1);
            }
        }
        if maze.has_nights {
            visit(cell, used);
        }
    }
    None
}

#[derive(Clone, Copy)]
struct Visit {
    length: u32,
    may_break: bool,
}

/// One grid of (distance, may still break). An open cell first reached after
/// the break is entered again by a route that has not broken anything.
pub fn flagged_visited(maze: &Maze) -> Option<u32> {
    let mut visited = vec![vec![None; maze.cols]; maze.rows];
    let start = Visit {
        length: 1,
        may_break: true,
    };
    visited[0][0] = Some(start);
    let mut queue = VecDeque::from([(START, start)]);
    while let Some((cell, Visit { length, may_break })) = queue.pop_front() {
        if cell == maze.goal() {
            return Some(length);
        }
        for (row, col) in maze.neighbours(cell, STEPS) {
            let is_wall = maze.wall[row][col];
            let enters = match visited[row][col] {
                None => may_break || !is_wall,
                Some(earlier) => may_break && !earlier.may_break && !is_wall,
            };
            if enters {
                let visit = Visit {
                    length: length + 1,
                    may_break: may_break && !is_wall,
                };
                visited[row][col] = Some(visit);
                queue.push_back(((row, col), visit));
            }
        }
    }
    None
}

/// The best of the untouched board and of each wall removed in turn.
pub fn remove_each_wall(maze: &Maze) -> Option<u32> {
    let lengths = [walk(maze), best_with_a_wall_removed(maze)];
    lengths.into_iter().flatten().min()
}

pub(super) fn best_with_a_wall_removed(maze: &Maze) -> Option<u32> {
    let mut scratch = maze.clone();
    let without = |(row, col): Cell| {
        scratch.wall[row][col] = false;
        let length = walk(&scratch);
        scratch.wall[row][col] = true;
        length
    };
    maze.walls().into_iter().filter_map(without).min()
}

/// The shortest path that breaks nothing.
fn walk(maze: &Maze) -> Option<u32> {
    let mut blocked = maze.wall.clone();
    blocked[0][0] = true;
    let mut queue = VecDeque::from([(START, 1)]);
    while let Some((cell, length)) = queue.pop_front() {
        if cell == maze.goal() {
            return Some(length);
        }
        for (row, col) in maze.neighbours(cell, STEPS) {
            if !blocked[row][col] {
                blocked[row][col] = true;
                queue.push_back(((row, col), length + 1));
            }
        }
    }
    None
}

/// No queue at all: improves every arrival time until none changes.
pub fn relaxation(maze: &Maze) -> Option<u32> {
    let mut best = vec![vec![vec![None; maze.breaks + 1]; maze.cols]; maze.rows];
    best[0][0][0] = Some(1_u32);
    let mut changed = true;
    while changed {
        changed = false;
        for cell in maze.cells() {
            for used in 0..=maze.breaks {
                let Some(length) = best[cell.0][cell.1][used] else {
                    continue;
                };
                for (row, col) in maze.neighbours(cell, STEPS) {
                    let is_wall = maze.wall[row][col];
                    let waits = is_wall && maze.has_nights && length % 2 == 0;
                    let arrival = length + 1 + u32::from(waits);
                    if let Some(slot) = best[row][col].get_mut(used + usize::from(is_wall))
                        && slot.is_none_or(|known| arrival < known)
                    {
                        *slot = Some(arrival);
                        changed = true;
                    }
                }
            }
        }
    }
    best[maze.rows - 1][maze.cols - 1]
        .iter()
        .flatten()
        .copied()
        .min()
}
