//! Boards of up to 8x8: one word for each layer, and no queue.

use super::super::board::MAX_BREAKS;
use super::spread;
use crate::puzzles::grid::{FIRST_ROW, TILE_SIDE, tile_bit, tile_mask};

/// The bit of the first cell.
const START: u64 = 1;
/// An idle night may be followed by a day that breaks through, but two idle moves are the end.
const MAX_IDLE_MOVES: u32 = 2;

#[inline]
pub fn search(
    walls: u64,
    (rows, cols): (usize, usize),
    breaks: usize,
    has_nights: bool,
) -> Option<u32> {
    let open = tile_mask(rows, cols) & !walls;
    let goal = tile_bit((rows - 1, cols - 1));
    match (breaks, has_nights) {
        (1, false) if has_direct_route(open, walls, (rows, cols)) => Some((rows + cols - 1) as u32),
        (1, false) => two_layers(open, walls, goal),
        _ => any_layers(open, walls, goal, breaks, has_nights),
    }
}

/// Whether a route that only goes right and down gets through. No route is
/// shorter, and an addition's carry finds it a whole row at a time.
#[inline]
fn has_direct_route(open: u64, walls: u64, (rows, cols): (usize, usize)) -> bool {
    let rightwards = |from: u64, open: u64| from | open & !(from + (open | from));
    // The cells of the current row that routes reach with no break, and with at most one.
    let mut unbroken = START;
    let mut any = START;
    for row in 0..rows {
        let open = open >> (TILE_SIDE * row) & FIRST_ROW;
        let walls = walls >> (TILE_SIDE * row) & FIRST_ROW;
        let above = unbroken;
        unbroken = rightwards(above & open, open);
        any = rightwards(any & open | (above | unbroken << 1) & walls, open);
    }
    any >> (cols - 1) & 1 == 1
}

#[inline]
fn two_layers(open: u64, walls: u64, goal: u64) -> Option<u32> {
    // The cells reached with no break, and with at most one.
    let mut unbroken = START;
    let mut any = START;
    let mut length = 1;
    while any & goal == 0 {
        let beside = spread(unbroken);
        let next_unbroken = unbroken | beside & open;
        let next_any = any | beside & walls | spread(any) & open;
        if next_unbroken == unbroken && next_any == any {
            return None;
        }
        unbroken = next_unbroken;
        any = next_any;
        length += 1;
    }
    Some(length)
}

fn any_layers(open: u64, walls: u64, goal: u64, breaks: usize, has_nights: bool) -> Option<u32> {
    let mut layers = [START; MAX_BREAKS + 1];
    let mut length = 1_u32;
    let mut idle_moves = 0;
    while layers[breaks] & goal == 0 {
        let breakable = if has_nights && length.is_multiple_of(2) {
            0
        } else {
            walls
        };
        let mut from_below = 0;
        let mut gained = 0;
        for layer in &mut layers[..=breaks] {
            let beside = spread(*layer);
            let arrivals = beside & open | from_below & breakable;
            gained |= arrivals & !*layer;
            *layer |= arrivals;
            from_below = beside;
        }
        idle_moves = if gained == 0 { idle_moves + 1 } else { 0 };
        if idle_moves == MAX_IDLE_MOVES {
            return None;
        }
        length += 1;
    }
    Some(length)
}
