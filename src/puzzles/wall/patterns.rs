//! Wall layouts, for the drawn families and for the size ladder.

use crate::model::Entropy;
use crate::puzzles::common::edit::random_cell;
use crate::puzzles::grid::{Cell, Direction, Grid, Symmetry};
use std::ops::Range;

const MAX_ROUGH_CELLS: usize = 3;
/// A band's number of gaps is one of these, at random.
const GAPS_PER_BAND: [usize; 4] = [0, 1, 1, 2];
/// A zigzag's walls are every third diagonal.
const ZIGZAG_PITCH: usize = 3;
/// A narrower bough would put the corridor of a half right beside an older one.
const MIN_FORKING_WIDTH: usize = 7;

/// A thickness of one cell or two.
pub fn thin_or_thick(entropy: &mut Entropy) -> usize {
    entropy.between(1, 2)
}

pub fn scatter(rows: usize, cols: usize, percent: usize, entropy: &mut Entropy) -> Grid {
    Grid::from_fn(rows, cols, |_| entropy.percent(percent))
}

/// Flips a few cells, so that a pattern has gaps and plugs.
pub fn roughened(mut grid: Grid, entropy: &mut Entropy) -> Grid {
    for _ in 0..entropy.between(0, MAX_ROUGH_CELLS) {
        let cell = random_cell(&grid, entropy);
        grid.flip(cell);
    }
    grid
}

/// Carves the straight line or corner from `from` to `to`.
fn carve(grid: &mut Grid, from: Cell, to: Cell) {
    let (from_row, from_col) = from;
    let (to_row, to_col) = to;
    for row in from_row.min(to_row)..=from_row.max(to_row) {
        grid.set_wall((row, from_col), false);
    }
    for col in from_col.min(to_col)..=from_col.max(to_col) {
        grid.set_wall((to_row, col), false);
    }
}

/// A perfect maze with walls `thickness` thick.
pub fn maze(rows: usize, cols: usize, thickness: usize, entropy: &mut Entropy) -> Grid {
    let pitch = thickness + 1;
    // A wall here marks a room as visited.
    let mut rooms = Grid::open(rows.div_ceil(pitch), cols.div_ceil(pitch));
    let place = |(row, col): Cell| (row * pitch, col * pitch);
    let mut grid = Grid::from_fn(rows, cols, |_| true);
    rooms.set_wall((0, 0), true);
    let mut trail = vec![(0, 0)];
    while let Some(&room) = trail.last() {
        let mut directions = Direction::ALL;
        entropy.shuffle(&mut directions);
        let unvisited = directions
            .into_iter()
            .flat_map(|way| rooms.neighbour(room, way))
            .find(|&next| !rooms.is_wall(next));
        match unvisited {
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
    let mut top = thin_or_thick(entropy);
    while top < rows {
        let bottom = rows.min(top + thin_or_thick(entropy));
        let gap_count = GAPS_PER_BAND[entropy.below(GAPS_PER_BAND.len())];
        let gaps: Vec<_> = (0..gap_count).map(|_| entropy.below(cols)).collect();
        for row in top..bottom {
            for col in 0..cols {
                grid.set_wall((row, col), !gaps.contains(&col));
            }
        }
        top = bottom + thin_or_thick(entropy);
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
    let last_lane = (rows - 1) / pitch * pitch;
    carve(&mut grid, (last_lane, cols - 1), (rows - 1, cols - 1));
    grid
}

/// One corridor that climbs up and down the diagonals. It covers two cells in
/// three, where a [`snake`] covers one in two.
pub fn zigzag(rows: usize, cols: usize) -> Grid {
    Grid::from_fn(rows, cols, |(row, col)| {
        let diagonal = row + col;
        // The gaps are at the upper and the lower end of the walls in turn.
        let is_gap = if (diagonal / ZIGZAG_PITCH).is_multiple_of(2) {
            row == 0 || col == cols - 1
        } else {
            col == 0 || row == rows - 1
        };
        diagonal % ZIGZAG_PITCH == ZIGZAG_PITCH - 1 && !is_gap
    })
}

/// Two corridors wound round each other: in from the start, and out to the goal.
pub fn spiral(rows: usize, cols: usize, thickness: usize) -> Grid {
    let pitch = thickness + 1;
    let mut inward = Grid::from_fn(rows, cols, |_| true);
    let mut here = (0, 0);
    let mut row_margin = 0;
    let mut col_margin = 0;
    let clockwise = [
        Direction::Right,
        Direction::Down,
        Direction::Left,
        Direction::Up,
    ];
    // Each leg stops one pitch further from its edge than the last on that axis.
    for direction in clockwise.into_iter().cycle() {
        if !direction.is_vertical() {
            col_margin = row_margin;
            row_margin += pitch;
        }
        let last_row = (rows - 1).saturating_sub(row_margin);
        let last_col = (cols - 1).saturating_sub(col_margin);
        let (row, col) = here;
        let next = match direction {
            Direction::Right if col < last_col => (row, last_col),
            Direction::Down if row < last_row => (last_row, col),
            Direction::Left if col > col_margin => (row, col_margin),
            Direction::Up if row > row_margin => (row_margin, col),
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

/// A part of a [`tree`] that is still to be carved.
#[derive(Clone)]
struct Bough {
    /// The fork that it grows from.
    root: Cell,
    /// The rectangle that it fills.
    rows: Range<usize>,
    cols: Range<usize>,
    forks_sideways: bool,
}

fn middle(lines: &Range<usize>) -> usize {
    (lines.start + lines.end) / 2
}

impl Bough {
    fn fork(&self) -> Cell {
        (middle(&self.rows), middle(&self.cols))
    }

    /// The two boughs that grow from its fork, if there is room for them.
    fn halves(&self) -> Option<[Self; 2]> {
        let lines = if self.forks_sideways {
            &self.cols
        } else {
            &self.rows
        };
        if lines.len() < MIN_FORKING_WIDTH {
            return None;
        }
        let halves = [lines.start..middle(lines), middle(lines) + 1..lines.end];
        Some(halves.map(|lines| {
            let mut half = Self {
                root: self.fork(),
                forks_sideways: !self.forks_sideways,
                ..self.clone()
            };
            if self.forks_sideways {
                half.cols = lines;
            } else {
                half.rows = lines;
            }
            half
        }))
    }
}

/// Corridors that fork again and again, so that a search reaches all the tips at
/// once: tens of thousands at 1000x1000, where an open board's frontier is 1,000.
pub fn tree(rows: usize, cols: usize) -> Grid {
    let mut grid = Grid::from_fn(rows, cols, |_| true);
    let trunk = Bough {
        root: (0, cols / 2),
        rows: 1.min(rows - 1)..rows,
        cols: 0..cols,
        forks_sideways: true,
    };
    carve(&mut grid, (0, 0), trunk.root);
    let depth = |(row, col): Cell| row + col;
    let mut last_tip = (0, 0);
    let mut boughs = vec![trunk];
    while let Some(bough) = boughs.pop() {
        let fork = bough.fork();
        carve(&mut grid, bough.root, fork);
        if depth(fork) > depth(last_tip) {
            last_tip = fork;
        }
        if let Some(halves) = bough.halves() {
            boughs.extend(halves);
        }
    }
    carve(&mut grid, last_tip, (rows - 1, cols - 1));
    grid
}

/// Opens a square at the start and at the goal, so that a few walls cannot cut either off.
pub fn with_clearings(grid: &Grid) -> Grid {
    let side = grid.rows().min(grid.cols()).isqrt();
    let (last_row, last_col) = grid.last_cell();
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
        for col in last_col.saturating_sub(thickness)..=last_col {
            grid.set_wall((row, col), true);
        }
    }
    grid
}

/// Makes a wall of every cell within `steps` steps of the goal, so that a route
/// must arrive with that many breaks left.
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
        let mut seen = grid.clone();
        let mut frontier = vec![(0, 0)];
        let mut sizes = Vec::new();
        seen.set_wall((0, 0), true);
        while !frontier.is_empty() {
            sizes.push(frontier.len());
            for cell in std::mem::take(&mut frontier) {
                for next in grid.neighbours(cell) {
                    if !seen.is_wall(next) {
                        seen.set_wall(next, true);
                        frontier.push(next);
                    }
                }
            }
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
