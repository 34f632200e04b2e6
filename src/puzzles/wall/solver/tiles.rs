//! Larger boards: 8x8 tiles, of which only those on the frontier are touched.
//!
//! The layers of a tile sit side by side as lanes, so one vector operation
//! moves them all. Unused lanes are the low ones, and stay empty.

use super::super::board::MAX_BREAKS;
use super::{shifted, spread};
use crate::puzzles::grid::{
    Cell, Direction, FIRST_COLUMN, FIRST_ROW, Grid, LAST_COLUMN, LAST_ROW, TILE_AREA, TILE_SIDE,
    tile_bit, tile_mask,
};
use std::array::from_fn;

/// The shifts between a tile's first and last row, and its first and last column.
const ACROSS_ROWS: usize = TILE_AREA - TILE_SIDE;
const ACROSS_COLUMNS: usize = TILE_SIDE - 1;

/// K breaks need K + 1 lanes. These are the widths that the search is compiled for.
const ONE_BREAK_LANES: usize = 2;
const VECTOR_LANES: usize = 4;
const ALL_LANES: usize = (MAX_BREAKS + 1).next_multiple_of(VECTOR_LANES);

/// Whether a search records how it reached each cell.
const WITH_TRACE: bool = true;
const NO_TRACE: bool = false;

pub fn length(grid: &Grid, breaks: usize, has_nights: bool) -> Option<u32> {
    // Wider vectors measurably help with many layers, and not with two.
    #[cfg(target_arch = "x86_64")]
    if breaks > 1 && is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi1") {
        #[target_feature(enable = "avx2,bmi1")]
        fn with_avx2(grid: &Grid, breaks: usize, has_nights: bool) -> Option<u32> {
            portable_length(grid, breaks, has_nights)
        }
        // SAFETY: this CPU has both features.
        return unsafe { with_avx2(grid, breaks, has_nights) };
    }
    portable_length(grid, breaks, has_nights)
}

#[inline(always)]
fn portable_length(grid: &Grid, breaks: usize, has_nights: bool) -> Option<u32> {
    match (breaks, has_nights) {
        (1, false) => Search::<ONE_BREAK_LANES, NO_TRACE>::new(grid, breaks).run(false),
        (..VECTOR_LANES, _) => Search::<VECTOR_LANES, NO_TRACE>::new(grid, breaks).run(has_nights),
        _ => Search::<ALL_LANES, NO_TRACE>::new(grid, breaks).run(has_nights),
    }
}

/// The cells of a shortest path, without its waits.
pub fn route(grid: &Grid, breaks: usize, has_nights: bool) -> Option<Vec<Cell>> {
    match breaks {
        1 => Search::<ONE_BREAK_LANES, WITH_TRACE>::new(grid, breaks).retrace(has_nights),
        _ => Search::<ALL_LANES, WITH_TRACE>::new(grid, breaks).retrace(has_nights),
    }
}

#[derive(Clone, Copy)]
struct Tile<const LANES: usize> {
    /// Cells that each layer has not reached yet.
    fresh: [u64; LANES],
    walls: u64,
    /// Its place in the list of arrivals, if that entry names this tile.
    slot: usize,
}

/// A tile's index, and the cells of it that one move reached.
///
/// It is a tuple because `vec!` gets zeroed tuples from the allocator without
/// touching them. Filling a list of structs costs up to 40% on an open board.
type Front<const LANES: usize> = (usize, [u64; LANES]);

/// The direction of the first arrival at each cell of a tile, in two bit planes.
#[derive(Clone, Copy)]
struct Trace<const LANES: usize> {
    vertical: [u64; LANES],
    forward: [u64; LANES],
}

impl<const LANES: usize> Trace<LANES> {
    const EMPTY: Self = Self {
        vertical: [0; LANES],
        forward: [0; LANES],
    };

    #[inline(always)]
    fn record(&mut self, cells: [u64; LANES], direction: Direction) {
        if direction.is_vertical() {
            self.vertical = from_fn(|lane| self.vertical[lane] | cells[lane]);
        }
        if direction.is_forward() {
            self.forward = from_fn(|lane| self.forward[lane] | cells[lane]);
        }
    }

    fn direction(&self, cell: Cell, lane: usize) -> Direction {
        let is_vertical = self.vertical[lane] & tile_bit(cell) != 0;
        let is_forward = self.forward[lane] & tile_bit(cell) != 0;
        match (is_vertical, is_forward) {
            (true, false) => Direction::Up,
            (true, true) => Direction::Down,
            (false, false) => Direction::Left,
            (false, true) => Direction::Right,
        }
    }
}

struct Search<'a, const LANES: usize, const TRACED: bool> {
    grid: &'a Grid,
    /// With a rim of tiles that have no fresh cell, so that nothing leaves the board.
    tiles: Vec<Tile<LANES>>,
    /// How far apart a tile and the one below it are in `tiles`.
    stride: usize,
    /// The lane of the routes that have broken nothing.
    first_lane: usize,
    /// One for each tile when `TRACED`, and otherwise empty.
    came_by: Vec<Trace<LANES>>,
}

/// One move of every route at once.
struct Move<'a, const LANES: usize, const TRACED: bool> {
    tiles: &'a mut [Tile<LANES>],
    came_by: &'a mut [Trace<LANES>],
    /// Has room for every tile; the first `count` are filled.
    arrivals: &'a mut [Front<LANES>],
    count: usize,
    /// All ones if walls may be broken now.
    daylight: u64,
}

impl<const LANES: usize, const TRACED: bool> Move<'_, LANES, TRACED> {
    /// Moves onto `cells` of a tile: open ones within a layer, walls into the next.
    /// Only a traced search reads `direction`.
    #[inline(always)]
    fn enter(&mut self, index: usize, cells: [u64; LANES], direction: Direction) {
        let tile = &mut self.tiles[index];
        let below = |lane: usize| if lane == 0 { 0 } else { cells[lane - 1] };
        let new: [u64; LANES] = from_fn(|lane| {
            (cells[lane] & !tile.walls | below(lane) & tile.walls & self.daylight)
                & tile.fresh[lane]
        });
        if union(new) == 0 {
            return;
        }
        tile.fresh = from_fn(|lane| tile.fresh[lane] ^ new[lane]);
        match self.arrivals[..self.count].get_mut(tile.slot) {
            Some((owner, known)) if *owner == index => {
                *known = from_fn(|lane| known[lane] | new[lane]);
            }
            _ => {
                tile.slot = self.count;
                self.arrivals[self.count] = (index, new);
                self.count += 1;
            }
        }
        if TRACED {
            self.came_by[index].record(new, direction);
        }
    }

    #[inline(always)]
    fn expand(&mut self, (tile, cells): Front<LANES>, stride: usize) {
        if TRACED {
            for direction in Direction::ALL {
                self.enter(tile, cells.map(|bits| shifted(bits, direction)), direction);
            }
        } else {
            self.enter(tile, cells.map(spread), Direction::Up);
        }
        // Cells on an edge also move into the tile beyond it.
        let any = union(cells);
        if any & FIRST_ROW != 0 {
            let crossed = cells.map(|bits| bits << ACROSS_ROWS);
            self.enter(tile - stride, crossed, Direction::Up);
        }
        if any & LAST_ROW != 0 {
            let crossed = cells.map(|bits| bits >> ACROSS_ROWS);
            self.enter(tile + stride, crossed, Direction::Down);
        }
        if any & FIRST_COLUMN != 0 {
            let crossed = cells.map(|bits| (bits & FIRST_COLUMN) << ACROSS_COLUMNS);
            self.enter(tile - 1, crossed, Direction::Left);
        }
        if any & LAST_COLUMN != 0 {
            let crossed = cells.map(|bits| (bits & LAST_COLUMN) >> ACROSS_COLUMNS);
            self.enter(tile + 1, crossed, Direction::Right);
        }
    }
}

impl<'a, const LANES: usize, const TRACED: bool> Search<'a, LANES, TRACED> {
    fn new(grid: &'a Grid, breaks: usize) -> Self {
        let tile_rows = grid.rows().div_ceil(TILE_SIDE);
        let tile_cols = grid.cols().div_ceil(TILE_SIDE);
        // The rim is a row above, a row below, and one column that serves both sides.
        let stride = tile_cols + 1;
        let rim = Tile {
            fresh: [0; LANES],
            walls: 0,
            slot: 0,
        };
        let mut tiles = vec![rim; (tile_rows + 2) * stride];
        for (row, walls) in grid.tiles().chunks(tile_cols).enumerate() {
            let height = (grid.rows() - row * TILE_SIDE).min(TILE_SIDE);
            let row_tiles = &mut tiles[(row + 1) * stride..];
            for (col, (tile, &walls)) in row_tiles.iter_mut().zip(walls).enumerate() {
                let width = (grid.cols() - col * TILE_SIDE).min(TILE_SIDE);
                tile.fresh = [tile_mask(height, width); LANES];
                tile.walls = walls;
            }
        }
        let came_by = vec![Trace::EMPTY; if TRACED { tiles.len() } else { 0 }];
        Self {
            grid,
            tiles,
            stride,
            first_lane: LANES - 1 - breaks,
            came_by,
        }
    }

    fn tile_of(&self, (row, col): Cell) -> usize {
        (row / TILE_SIDE + 1) * self.stride + col / TILE_SIDE
    }

    #[inline(always)]
    fn run(&mut self, has_nights: bool) -> Option<u32> {
        let start = self.tile_of((0, 0));
        let goal = self.tile_of(self.grid.last_cell());
        let stride = self.stride;
        let goal_bit = tile_bit(self.grid.last_cell());
        // A day expands two moves' arrivals, so a list may hold each tile twice.
        let capacity = self.tiles.len() * if has_nights { 2 } else { 1 };
        let new_list = || vec![(0, [0; LANES]); capacity];
        let mut frontier = &mut new_list()[..];
        let arrivals = &mut new_list()[..];
        let mut step = Move::<LANES, TRACED> {
            tiles: &mut self.tiles,
            came_by: &mut self.came_by,
            arrivals,
            count: 0,
            daylight: 0,
        };
        let first_cell = from_fn(|lane| u64::from(lane >= self.first_lane));
        step.enter(start, first_cell, Direction::Up);
        let mut length = 1_u32;
        while step.tiles[goal].fresh[LANES - 1] & goal_bit != 0 {
            let count = std::mem::take(&mut step.count);
            if count == 0 {
                return None;
            }
            std::mem::swap(&mut frontier, &mut step.arrivals);
            let is_night = has_nights && length.is_multiple_of(2);
            step.daylight = if is_night { 0 } else { u64::MAX };
            for &front in &frontier[..count] {
                step.expand(front, stride);
            }
            // The night's frontier stays for the day, to break the walls beside it.
            if is_night {
                step.arrivals[step.count..][..count].copy_from_slice(&frontier[..count]);
                step.count += count;
            }
            length += 1;
        }
        Some(length)
    }

    fn retrace(mut self, has_nights: bool) -> Option<Vec<Cell>> {
        self.run(has_nights)?;
        let mut cell = self.grid.last_cell();
        let mut lane = LANES - 1;
        let mut route = vec![cell];
        while cell != (0, 0) {
            let direction = self.came_by[self.tile_of(cell)].direction(cell, lane);
            lane -= usize::from(self.grid.is_wall(cell));
            cell = self.grid.neighbour(cell, direction.opposite())?;
            route.push(cell);
        }
        route.reverse();
        Some(route)
    }
}

#[inline(always)]
fn union<const LANES: usize>(lanes: [u64; LANES]) -> u64 {
    lanes.into_iter().fold(0, |all, lane| all | lane)
}
