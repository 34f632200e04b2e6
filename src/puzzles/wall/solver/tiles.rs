//! Larger boards: 8x8 tiles, of which only those on the frontier are touched.
//!
//! The layers of a tile sit side by side as lanes, so one vector operation
//! moves them all. Unused lanes are the low ones, and stay empty.

use super::spread;
use crate::puzzles::grid::{
    Cell, Direction, FIRST_COLUMN, Grid, LAST_COLUMN, TILE_SIDE, tile_bit, tile_mask,
};
use std::array::from_fn;

const FIRST_ROW: u64 = 0xff;
const LAST_ROW: u64 = FIRST_ROW << 56;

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
        (1, false) => Search::<2, false>::new(grid, breaks).run(false),
        (..=3, _) => Search::<4, false>::new(grid, breaks).run(has_nights),
        _ => Search::<12, false>::new(grid, breaks).run(has_nights),
    }
}

/// The cells of a shortest path, without its waits.
pub fn route(grid: &Grid, breaks: usize, has_nights: bool) -> Option<Vec<Cell>> {
    match breaks {
        1 => Search::<2, true>::new(grid, breaks).retrace(has_nights),
        _ => Search::<12, true>::new(grid, breaks).retrace(has_nights),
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
type Front<const LANES: usize> = (usize, [u64; LANES]);

struct Search<'a, const LANES: usize, const TRACED: bool> {
    grid: &'a Grid,
    /// With a rim of tiles that have no fresh cell, so that nothing leaves the board.
    tiles: Vec<Tile<LANES>>,
    stride: usize,
    first_lane: usize,
    /// When `TRACED`, two bit planes: the direction of each cell's first arrival.
    came_by: Vec<[[u64; LANES]; 2]>,
}

/// One move of every route at once.
struct Move<'a, const LANES: usize, const TRACED: bool> {
    tiles: &'a mut [Tile<LANES>],
    came_by: &'a mut [[[u64; LANES]; 2]],
    /// Has room for every tile; the first `count` are filled.
    arrivals: &'a mut [Front<LANES>],
    count: usize,
    /// All ones if walls may be broken now.
    daylight: u64,
}

impl<const LANES: usize, const TRACED: bool> Move<'_, LANES, TRACED> {
    /// Moves onto `cells` of a tile: open ones within a layer, walls into the next.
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
                *known = from_fn(|lane| known[lane] | new[lane])
            }
            _ => {
                tile.slot = self.count;
                self.arrivals[self.count] = (index, new);
                self.count += 1;
            }
        }
        if TRACED {
            for (bit, plane) in self.came_by[index].iter_mut().enumerate() {
                *plane = from_fn(|lane| plane[lane] | (new[lane] * (direction as u64 >> bit & 1)));
            }
        }
    }

    #[inline(always)]
    fn expand(&mut self, (index, front): Front<LANES>, stride: usize) {
        if TRACED {
            self.enter(index, front.map(|bits| bits >> 8), Direction::Up);
            self.enter(index, front.map(|bits| bits << 8), Direction::Down);
            self.enter(
                index,
                front.map(|bits| (bits & !FIRST_COLUMN) >> 1),
                Direction::Left,
            );
            self.enter(
                index,
                front.map(|bits| (bits & !LAST_COLUMN) << 1),
                Direction::Right,
            );
        } else {
            self.enter(index, front.map(spread), Direction::Up);
        }
        let any = union(front);
        if any & FIRST_ROW != 0 {
            self.enter(index - stride, front.map(|bits| bits << 56), Direction::Up);
        }
        if any & LAST_ROW != 0 {
            self.enter(
                index + stride,
                front.map(|bits| bits >> 56),
                Direction::Down,
            );
        }
        if any & FIRST_COLUMN != 0 {
            self.enter(
                index - 1,
                front.map(|bits| (bits & FIRST_COLUMN) << 7),
                Direction::Left,
            );
        }
        if any & LAST_COLUMN != 0 {
            self.enter(
                index + 1,
                front.map(|bits| (bits & LAST_COLUMN) >> 7),
                Direction::Right,
            );
        }
    }
}

impl<'a, const LANES: usize, const TRACED: bool> Search<'a, LANES, TRACED> {
    fn new(grid: &'a Grid, breaks: usize) -> Self {
        let (tile_rows, tile_cols) = (
            grid.rows().div_ceil(TILE_SIDE),
            grid.cols().div_ceil(TILE_SIDE),
        );
        let stride = tile_cols + 1;
        let mut tiles = vec![
            Tile {
                fresh: [0; LANES],
                walls: 0,
                slot: 0
            };
            (tile_rows + 2) * stride
        ];
        for (row, walls) in grid.tiles().chunks(tile_cols).enumerate() {
            let height = (grid.rows() - row * TILE_SIDE).min(TILE_SIDE);
            for (col, (tile, &walls)) in tiles[(row + 1) * stride..]
                .iter_mut()
                .zip(walls)
                .enumerate()
            {
                tile.fresh =
                    [tile_mask(height, (grid.cols() - col * TILE_SIDE).min(TILE_SIDE)); LANES];
                tile.walls = walls;
            }
        }
        let came_by = vec![[[0; LANES]; 2]; if TRACED { tiles.len() } else { 0 }];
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
        let (start, goal, stride) = (
            self.tile_of((0, 0)),
            self.tile_of(self.grid.last_cell()),
            self.stride,
        );
        let goal_bit = tile_bit(self.grid.last_cell());
        // A day expands two moves' arrivals, so a list may hold each tile twice.
        let mut lists = [(); 2]
            .map(|()| vec![(0, [0; LANES]); self.tiles.len() * (1 + usize::from(has_nights))]);
        let [mut frontier, arrivals] = lists.each_mut().map(Vec::as_mut_slice);
        let mut step = Move::<LANES, TRACED> {
            tiles: &mut self.tiles,
            came_by: &mut self.came_by,
            arrivals,
            count: 0,
            daylight: 0,
        };
        step.enter(
            start,
            from_fn(|lane| u64::from(lane >= self.first_lane)),
            Direction::Up,
        );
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
        let (mut cell, mut lane) = (self.grid.last_cell(), LANES - 1);
        let mut route = vec![cell];
        while cell != (0, 0) {
            let [low, high] = self.came_by[self.tile_of(cell)]
                .map(|plane| usize::from(plane[lane] & tile_bit(cell) != 0));
            lane -= usize::from(self.grid.is_wall(cell));
            cell = self
                .grid
                .neighbour(cell, Direction::ALL[2 * high + low].opposite())?;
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
