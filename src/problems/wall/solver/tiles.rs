//! Larger boards: 8x8 tiles, of which only those on the frontier are touched.
//!
//! The layers of a tile sit side by side as lanes, so one vector operation
//! moves them all. Unused lanes are the low ones, and stay empty.

use super::spread;
use crate::grid::{Cell, Direction, FIRST_COLUMN, Grid, LAST_COLUMN, TILE_SIDE, tile_bit, tile_mask};
use std::array::from_fn;

const FIRST_ROW: u64 = 0xff;
const LAST_ROW: u64 = FIRST_ROW << 56;

pub fn length(grid: &Grid, breaks: usize, has_nights: bool) -> Option<u32> {
    match breaks {
        1 => Search::<2, false>::new(grid, breaks).run(has_nights),
        2..=3 => Search::<4, false>::new(grid, breaks).run(has_nights),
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
    /// Cells reached by the move being made.
    arrived: [u64; LANES],
    walls: u64,
}

struct Search<'a, const LANES: usize, const TRACED: bool> {
    grid: &'a Grid,
    /// With a rim of tiles that have no fresh cell, so that nothing leaves the board.
    tiles: Vec<Tile<LANES>>,
    stride: usize,
    first_lane: usize,
    /// When `TRACED`, two bit planes: the direction of each cell's first arrival.
    came_by: Vec<[[u64; LANES]; 2]>,
    /// Tiles with arrivals.
    touched: Vec<u32>,
}

impl<'a, const LANES: usize, const TRACED: bool> Search<'a, LANES, TRACED> {
    fn new(grid: &'a Grid, breaks: usize) -> Self {
        let (tile_rows, tile_cols) = (grid.rows().div_ceil(TILE_SIDE), grid.cols().div_ceil(TILE_SIDE));
        let stride = tile_cols + 1;
        let mut tiles = vec![Tile { fresh: [0; LANES], arrived: [0; LANES], walls: 0 }; (tile_rows + 2) * stride];
        for (row, walls) in grid.tiles().chunks(tile_cols).enumerate() {
            let height = (grid.rows() - row * TILE_SIDE).min(TILE_SIDE);
            for (col, (tile, &walls)) in tiles[(row + 1) * stride..].iter_mut().zip(walls).enumerate() {
                tile.fresh = [tile_mask(height, (grid.cols() - col * TILE_SIDE).min(TILE_SIDE)); LANES];
                tile.walls = walls;
            }
        }
        let came_by = vec![[[0; LANES]; 2]; if TRACED { tiles.len() } else { 0 }];
        Self { grid, tiles, stride, first_lane: LANES - 1 - breaks, came_by, touched: Vec::new() }
    }

    fn tile_of(&self, (row, col): Cell) -> usize {
        (row / TILE_SIDE + 1) * self.stride + col / TILE_SIDE
    }

    /// Moves onto `cells` of a tile: open ones within a layer, walls into the next.
    #[inline(always)]
    fn enter(&mut self, index: usize, cells: [u64; LANES], daylight: u64, direction: Direction) {
        let tile = &mut self.tiles[index];
        let below = |lane: usize| if lane == 0 { 0 } else { cells[lane - 1] };
        let new: [u64; LANES] =
            from_fn(|lane| (cells[lane] & !tile.walls | below(lane) & tile.walls & daylight) & tile.fresh[lane]);
        if union(new) == 0 {
            return;
        }
        if union(tile.arrived) == 0 {
            self.touched.push(index as u32);
        }
        tile.fresh = from_fn(|lane| tile.fresh[lane] ^ new[lane]);
        tile.arrived = from_fn(|lane| tile.arrived[lane] | new[lane]);
        if TRACED {
            for (bit, plane) in self.came_by[index].iter_mut().enumerate() {
                *plane = from_fn(|lane| plane[lane] | (new[lane] * (direction as u64 >> bit & 1)));
            }
        }
    }

    #[inline(always)]
    fn expand(&mut self, index: usize, front: [u64; LANES], daylight: u64) {
        if TRACED {
            self.enter(index, front.map(|bits| bits >> 8), daylight, Direction::Up);
            self.enter(index, front.map(|bits| bits << 8), daylight, Direction::Down);
            self.enter(index, front.map(|bits| (bits & !FIRST_COLUMN) >> 1), daylight, Direction::Left);
            self.enter(index, front.map(|bits| (bits & !LAST_COLUMN) << 1), daylight, Direction::Right);
        } else {
            self.enter(index, front.map(spread), daylight, Direction::Up);
        }
        let any = union(front);
        if any & FIRST_ROW != 0 {
            self.enter(index - self.stride, front.map(|bits| bits << 56), daylight, Direction::Up);
        }
        if any & LAST_ROW != 0 {
            self.enter(index + self.stride, front.map(|bits| bits >> 56), daylight, Direction::Down);
        }
        if any & FIRST_COLUMN != 0 {
            self.enter(index - 1, front.map(|bits| (bits & FIRST_COLUMN) << 7), daylight, Direction::Left);
        }
        if any & LAST_COLUMN != 0 {
            self.enter(index + 1, front.map(|bits| (bits & LAST_COLUMN) >> 7), daylight, Direction::Right);
        }
    }

    fn run(&mut self, has_nights: bool) -> Option<u32> {
        let (start, goal) = (self.tile_of((0, 0)), self.tile_of(self.grid.last_cell()));
        let goal_bit = tile_bit(self.grid.last_cell());
        self.enter(start, from_fn(|lane| u64::from(lane >= self.first_lane)), 0, Direction::Up);
        let mut frontier = Vec::new();
        let mut length = 1_u32;
        while self.tiles[goal].fresh[LANES - 1] & goal_bit != 0 {
            let is_night = has_nights && length.is_multiple_of(2);
            // Last night's frontier stays for the day, to break the walls beside it.
            if is_night || !has_nights {
                frontier.clear();
            }
            for index in self.touched.drain(..) {
                frontier.push((index as usize, std::mem::replace(&mut self.tiles[index as usize].arrived, [0; LANES])));
            }
            if frontier.is_empty() {
                return None;
            }
            for &(index, front) in &frontier {
                self.expand(index, front, if is_night { 0 } else { u64::MAX });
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
            let [low, high] =
                self.came_by[self.tile_of(cell)].map(|plane| usize::from(plane[lane] & tile_bit(cell) != 0));
            lane -= usize::from(self.grid.is_wall(cell));
            cell = self.grid.neighbour(cell, Direction::ALL[2 * high + low].opposite())?;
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
