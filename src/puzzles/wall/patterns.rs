//! Wall layouts, for the drawn families and for the size ladder.

use crate::model::Entropy;
use crate::puzzles::common::edit::random_cell;
use crate::puzzles::grid::{Cell, Direction, Grid, Symmetry};
use std::ops::Range;

pub fn scatter(rows: usize, cols: usize, percent: usize, entropy: &mut Entropy) -> Grid {
    Grid::from_fn(rows, cols, |_| entropy.percent(percent))
}

/// Flips a few cells, so that a pattern has gaps and plugs.
pub fn roughened(mut grid: Grid, entropy: &mut Entropy) -> Grid {
    for _ in 0..entropy.below(4) {
        let cell = random_cell(&grid, entropy);
        grid.set_wall(cell, !grid.is_wall(cell));
    }
    grid
}

/// Carves the straight line or corner from `from` to `to`.
fn carve(grid: &mut Grid, from: Cell, to: Cell) {
    (from.0.min(to.0)..=from.0.max(to.0)).for_each(|row| grid.set_wall((row, from.1), false));
    (from.1.min(to.1)..=from.1.max(to.1)).for_each(|col| grid.set_wall((to.0, col), false));
}

/// A perfect maze with walls `thickness` thick.
pub fn maze(rows: usize, cols: usize, thickness: usize, entropy: &mut Entropy) -> Grid {
    let pitch = thickness + 1;
    let mut rooms = Grid::open(rows.div_ceil(pitch), cols.div_ceil(pitch));
    let place = |(row, col): Cell| (row * pitch, col * pitch);
    let mut grid = Grid::from_fn(rows, cols, |_| true);
    rooms.set_wall((0, 0), true);
    let mut trail = vec![(0, 0)];
    while let Some(&room) = trail.last() {
        let mut directions = Direction::ALL;
        entropy.shuffle(&mut directions);
        match directions
            .into_iter()
            .flat_map(|way| rooms.neighbour(room, way))
            .find(|&next| !rooms.is_wall(next))
        {
            Some(next) => {
                rooms.set_wall(next, true);
                carve(&mut grid, place(room), place(next));
                trail.push(next);
            }
            None => _ = trail.pop(),
        }
    }
    carve(&mut grid, place(rooms.last_cell()), (rows - 1, cols - 1));
    grid
}

/// Walls across the board, one or two thick, each with up to two gaps.
pub fn bands(rows: usize, cols: usize, entropy: &mut Entropy) -> Grid {
    let mut grid = Grid::open(rows, cols);
    let mut top = entropy.between(1, 2);
    while top < rows {
        let bottom = rows.min(top + entropy.between(1, 2));
        let gaps: Vec<_> = (0..[0, 1, 1, 2][entropy.below(4)])
            .map(|_| entropy.below(cols))
            .collect();
        for (row, col) in (top..bottom).flat_map(|row| (0..cols).map(move |col| (row, col))) {
            grid.set_wall((row, col), !gaps.contains(&col));
        }
        top = bottom + entropy.between(1, 2);
    }
    grid
}

/// One corridor that runs to and fro down the board.
pub fn snake(rows: usize, cols: usize, thickness: usize) -> Grid {
    let pitch = thickness + 1;
    let gap = |row: usize| {
        if (row / pitch).is_multiple_of(2) {
            cols - 1
        } else {
            0
        }
    };
    let mut grid = Grid::from_fn(rows, cols, |(row, col)| row % pitch != 0 && col != gap(row));
    carve(
        &mut grid,
        ((rows - 1) / pitch * pitch, cols - 1),
        (rows - 1, cols - 1),
    );
    grid
}

/// One corridor that climbs up and down the diagonals. It covers two cells in
/// three, where a [`snake`] covers one in two.
pub fn zigzag(rows: usize, cols: usize) -> Grid {
    Grid::from_fn(rows, cols, |(row, col)| {
        let is_gap = if (row + col) % 6 == 2 {
            row == 0 || col == cols - 1
        } else {
            col == 0 || row == rows - 1
        };
        (row + col) % 3 == 2 && !is_gap
    })
}

/// Two corridors wound round each other: in from the start, and out to the goal.
pub fn spiral(rows: usize, cols: usize, thickness: usize) -> Grid {
    let pitch = thickness + 1;
    let mut inward = Grid::from_fn(rows, cols, |_| true);
    let (mut here, mut inset) = ((0, 0), 0);
    // Each leg stops one pitch further from its edge than the last on that axis.
    for leg in 0.. {
        inset += pitch * usize::from(leg % 2 == 0);
        let (last_row, last_col) = (
            (rows - 1).saturating_sub(inset),
            (cols - 1).saturating_sub(inset - pitch),
        );
        let next = match leg % 4 {
            0 if last_col > here.1 => (here.0, last_col),
            1 if last_row > here.0 => (last_row, here.1),
            2 if inset - pitch < here.1 => (here.0, inset - pitch),
            3 if inset < here.0 => (inset, here.1),
            _ => break,
        };
        carve(&mut inward, here, next);
        here = next;
    }
    carve(&mut inward, here, (rows / 2, cols / 2));
    let outward = inward.transformed(Symmetry::HALF_TURN);
    let mut grid = Grid::from_fn(rows, cols, |cell| {
        inward.is_wall(cell) && outward.is_wall(cell)
    });
    carve(
        &mut grid,
        (rows / 2, cols / 2),
        ((rows - 1) / 2, (cols - 1) / 2),
    );
    grid
}

/// Corridors that fork again and again, so that a search reaches all the tips at
/// once: tens of thousands at 1000x1000, where an open board's frontier is 1,000.
pub fn tree(rows: usize, cols: usize) -> Grid {
    let mut grid = Grid::from_fn(rows, cols, |_| true);
    let middle = |lines: &Range<usize>| (lines.start + lines.end) / 2;
    let (trunk, mut last_tip) = ((0, cols / 2), (0, 0));
    carve(&mut grid, (0, 0), trunk);
    let mut boughs = vec![(trunk, 1.min(rows - 1)..rows, 0..cols, true)];
    while let Some((from, rows, cols, forks_sideways)) = boughs.pop() {
        let fork = (middle(&rows), middle(&cols));
        carve(&mut grid, from, fork);
        last_tip = if fork.0 + fork.1 > last_tip.0 + last_tip.1 {
            fork
        } else {
            last_tip
        };
        let lines = if forks_sideways { &cols } else { &rows };
        // A narrower half would put its corridor right beside an older one.
        if lines.len() >= 7 {
            for half in [lines.start..middle(lines), middle(lines) + 1..lines.end] {
                let (rows, cols) = if forks_sideways {
                    (rows.clone(), half)
                } else {
                    (half, cols.clone())
                };
                boughs.push((fork, rows, cols, !forks_sideways));
            }
        }
    }
    carve(&mut grid, last_tip, (rows - 1, cols - 1));
    grid
}

/// Opens a square at the start and at the goal, so that a few walls cannot cut either off.
pub fn with_clearings(grid: &Grid) -> Grid {
    let (side, (last_row, last_col)) = (grid.rows().min(grid.cols()).isqrt(), grid.last_cell());
    Grid::from_fn(grid.rows(), grid.cols(), |(row, col)| {
        grid.is_wall((row, col))
            && row.max(col) >= side
            && (last_row - row).max(last_col - col) >= side
    })
}

/// Walls off the goal, `thickness` deep.
pub fn sealed(mut grid: Grid, thickness: usize) -> Grid {
    let (last_row, last_col) = grid.last_cell();
    for row in last_row.saturating_sub(thickness)..=last_row {
        (last_col.saturating_sub(thickness)..=last_col)
            .for_each(|col| grid.set_wall((row, col), true));
    }
    grid
}

/// Makes a wall of every cell within `steps` steps of the goal, so that a route must arrive with that many breaks left.
pub fn moated(grid: &Grid, steps: usize) -> Grid {
    let (last_row, last_col) = grid.last_cell();
    Grid::from_fn(grid.rows(), grid.cols(), |(row, col)| {
        last_row - row + last_col - col <= steps || grid.is_wall((row, col))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many open cells there are at each distance from the first.
    fn frontiers(grid: &Grid) -> Vec<usize> {
        let (mut seen, mut frontier, mut sizes) = (grid.clone(), vec![(0, 0)], Vec::new());
        seen.set_wall((0, 0), true);
        while !frontier.is_empty() {
            sizes.push(frontier.len());
            let beside = frontier
                .iter()
                .flat_map(|&cell| Direction::ALL.map(|way| grid.neighbour(cell, way)));
            let is_new = |&cell: &Cell| (!seen.is_wall(cell), seen.set_wall(cell, true)).0;
            frontier = beside.flatten().filter(is_new).collect();
        }
        assert!(!grid.is_wall(grid.last_cell()) && seen.is_wall(grid.last_cell()));
        sizes
    }

    #[test]
    fn a_trees_frontier_is_far_wider_than_an_open_boards() {
        let widest = |grid| frontiers(&grid).into_iter().max().unwrap();
        assert_eq!(widest(Grid::open(1000, 1000)), 1000);
        assert!(
            widest(tree(1000, 1000)) > 30_000,
            "{}",
            widest(tree(1000, 1000))
        );
    }

    #[test]
    fn corridors_reach_the_goal_at_every_size() {
        for (rows, cols) in Grid::open(16, 16)
            .cells()
            .map(|(row, col)| (row + 1, col + 1))
        {
            for grid in [tree(rows, cols), zigzag(rows, cols)] {
                assert!(frontiers(&grid).len() >= rows + cols - 1);
            }
        }
    }
}
