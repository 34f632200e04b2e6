//! Wall layouts, for the drawn families and for the size ladder.

use crate::entropy::Entropy;
use crate::grid::{Cell, Direction, Grid, Symmetry};
use crate::problems::puzzle::edit::random_cell;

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
        match directions.into_iter().flat_map(|way| rooms.neighbour(room, way)).find(|&next| !rooms.is_wall(next)) {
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
        let gaps: Vec<_> = (0..[0, 1, 1, 2][entropy.below(4)]).map(|_| entropy.below(cols)).collect();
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
    let gap = |row: usize| if (row / pitch).is_multiple_of(2) { cols - 1 } else { 0 };
    let mut grid = Grid::from_fn(rows, cols, |(row, col)| row % pitch != 0 && col != gap(row));
    carve(&mut grid, ((rows - 1) / pitch * pitch, cols - 1), (rows - 1, cols - 1));
    grid
}

/// Two corridors wound round each other: in from the start, and out to the goal.
pub fn spiral(rows: usize, cols: usize, thickness: usize) -> Grid {
    let pitch = thickness + 1;
    let mut inward = Grid::from_fn(rows, cols, |_| true);
    let (mut here, mut inset) = ((0, 0), 0);
    // Each leg stops one pitch further from its edge than the last on that axis.
    for leg in 0.. {
        inset += pitch * usize::from(leg % 2 == 0);
        let (last_row, last_col) = ((rows - 1).saturating_sub(inset), (cols - 1).saturating_sub(inset - pitch));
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
    let mut grid = Grid::from_fn(rows, cols, |cell| inward.is_wall(cell) && outward.is_wall(cell));
    carve(&mut grid, (rows / 2, cols / 2), ((rows - 1) / 2, (cols - 1) / 2));
    grid
}

/// Walls off the goal, `thickness` deep.
pub fn sealed(mut grid: Grid, thickness: usize) -> Grid {
    let (last_row, last_col) = grid.last_cell();
    for row in last_row.saturating_sub(thickness)..=last_row {
        (last_col.saturating_sub(thickness)..=last_col).for_each(|col| grid.set_wall((row, col), true));
    }
    grid
}
