//! The oracle: precomputed rolls, and a breadth-first search over packed
//! (red, blue) states.

use super::MarbleBoard;
use super::board::{BLUE, HOLE, RED};
use crate::puzzles::common::Board;
use crate::puzzles::grid::{Cell, Direction, FIRST_COLUMN, TILE_SIDE, tile_mask};
use arrayvec::ArrayVec;

/// An interior cell as `8 * row + column`, or [`FALLEN`].
pub type Spot = u8;
pub const FALLEN: Spot = 64;

/// Red's spot and blue's.
pub type State = [Spot; 2];

/// After a tilt each marble rests against a wall or the other marble.
const MAX_STATES: usize = 64 * 64;
const STEPS: [i8; 4] = [-8, 8, -1, 1];

pub fn spot((row, col): Cell) -> Spot {
    (row * TILE_SIDE + col) as Spot
}

pub fn cell(spot: Spot) -> Option<Cell> {
    (spot != FALLEN).then(|| (usize::from(spot) / TILE_SIDE, usize::from(spot) % TILE_SIDE))
}

/// Where a lone marble ends up from each spot, in each direction.
pub struct Rolls {
    stops: [[Spot; 64]; 4],
    pub start: State,
}

impl Rolls {
    pub fn new(board: &MarbleBoard) -> Self {
        let (grid, pieces) = (board.grid(), board.pieces().map(spot));
        let open = tile_mask(grid.rows(), grid.cols()) & !grid.tiles()[0];
        // The spots whose neighbour in each direction is open.
        let free = [
            open << 8,
            open >> 8,
            open << 1 & !FIRST_COLUMN,
            (open & !FIRST_COLUMN) >> 1,
        ];
        let mut stops = [[0; 64]; 4];
        for (way, stops) in stops.iter_mut().enumerate() {
            for turn in 0..64 {
                // Visit the spot ahead first.
                let here = if STEPS[way] < 0 { turn } else { 63 - turn };
                let ahead = stops[usize::from((here as Spot).wrapping_add_signed(STEPS[way])) % 64];
                let stop = if free[way] >> here & 1 == 1 {
                    ahead
                } else {
                    here as Spot
                };
                stops[here] = if here as Spot == pieces[HOLE] {
                    FALLEN
                } else {
                    stop
                };
            }
        }
        Self {
            stops,
            start: [pieces[RED], pieces[BLUE]],
        }
    }

    #[inline(always)]
    pub fn tilt(&self, [red, blue]: State, direction: Direction) -> State {
        let (stops, step) = (&self.stops[direction as usize], STEPS[direction as usize]);
        let mut next = [red, blue].map(|marble| stops[usize::from(marble) % 64]);
        if next[RED] == next[BLUE] && next[RED] != FALLEN {
            let rear = if (red < blue) == (step > 0) {
                RED
            } else {
                BLUE
            };
            next[rear] = next[rear].wrapping_add_signed(-step);
        }
        next
    }
}

/// The fewest tilts that drop red alone, if `max_tilts` are enough.
#[inline]
pub fn fewest_tilts(board: &MarbleBoard, max_tilts: usize) -> Option<usize> {
    search(board, max_tilts, |_, _| {})
}

pub fn shortest_sequence(board: &MarbleBoard, max_tilts: usize) -> Option<Vec<Direction>> {
    // Entry i tells how the (i + 1)-th state was reached; the last is the win.
    let mut parents = Vec::new();
    search(board, max_tilts, |parent, direction| {
        parents.push((parent, direction))
    })?;
    let steps = std::iter::successors(parents.last(), |(parent, _)| {
        parents.get(parent.checked_sub(1)?)
    });
    let mut sequence: Vec<_> = steps.map(|&(_, direction)| direction).collect();
    sequence.reverse();
    Some(sequence)
}

/// The work that a breadth-first search does on a board.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    pub tilts: Option<usize>,
    pub states: usize,
    pub longest_queue: usize,
}

pub fn effort(board: &MarbleBoard, max_tilts: usize) -> Effort {
    let (mut states, mut longest_queue) = (1, 1);
    let tilts = search(board, max_tilts, |parent, _| {
        longest_queue = longest_queue.max(states - parent);
        states += 1;
    });
    Effort {
        tilts,
        states,
        longest_queue,
    }
}

/// Calls `reached` with the parent's index and the tilt, for each new state and for the win.
#[inline(always)]
fn search(
    board: &MarbleBoard,
    max_tilts: usize,
    mut reached: impl FnMut(usize, Direction),
) -> Option<usize> {
    let rolls = Rolls::new(board);
    let mut seen = [0_u64; 64];
    seen[usize::from(rolls.start[RED])] = 1 << rolls.start[BLUE];
    let mut states = ArrayVec::<State, MAX_STATES>::new();
    states.push(rolls.start);
    let (mut tilts, mut level_end) = (1, 1);
    for index in 0.. {
        if index == level_end {
            (tilts, level_end) = (tilts + 1, states.len());
        }
        if index == states.len() || tilts > max_tilts {
            break;
        }
        for direction in Direction::ALL {
            match rolls.tilt(states[index], direction) {
                [_, FALLEN] => {}
                [FALLEN, _] => {
                    reached(index, direction);
                    return Some(tilts);
                }
                [red, blue] => {
                    let blues = &mut seen[usize::from(red) % 64];
                    if *blues >> blue & 1 == 0 {
                        *blues |= 1 << blue;
                        states.push([red, blue]);
                        reached(index, direction);
                    }
                }
            }
        }
    }
    None
}
