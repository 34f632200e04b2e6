//! The oracle: precomputed rolls, and a breadth-first search over packed
//! (red, blue) states.

use super::MarbleBoard;
use crate::puzzles::common::Board;
use crate::puzzles::grid::{Cell, Direction, FIRST_COLUMN, TILE_AREA, TILE_SIDE, tile_mask};
use arrayvec::ArrayVec;

/// An interior cell as `8 * row + column`, or [`FALLEN`].
pub type Spot = u8;
pub const FALLEN: Spot = TILE_AREA as Spot;

/// One for each pair of spots, which is more than any board has.
const MAX_STATES: usize = TILE_AREA * TILE_AREA;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Marble {
    Red,
    Blue,
}

impl Marble {
    pub const BOTH: [Self; 2] = [Self::Red, Self::Blue];

    pub fn other(self) -> Self {
        match self {
            Self::Red => Self::Blue,
            Self::Blue => Self::Red,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct State {
    pub red: Spot,
    pub blue: Spot,
}

impl State {
    pub fn of(self, marble: Marble) -> Spot {
        match marble {
            Marble::Red => self.red,
            Marble::Blue => self.blue,
        }
    }

    /// The marble that follows the other, when both roll along one line.
    #[inline(always)]
    pub fn rear(self, direction: Direction) -> Marble {
        if (self.red < self.blue) == direction.is_forward() {
            Marble::Red
        } else {
            Marble::Blue
        }
    }
}

/// The next spot in a direction. Past an edge it is meaningless.
#[inline(always)]
fn beside(spot: Spot, direction: Direction) -> Spot {
    match direction {
        Direction::Up => spot.wrapping_sub(TILE_SIDE as Spot),
        Direction::Down => spot.wrapping_add(TILE_SIDE as Spot),
        Direction::Left => spot.wrapping_sub(1),
        Direction::Right => spot.wrapping_add(1),
    }
}

/// A spot as an index into a table of spots. The remainder spares a bounds check.
#[inline(always)]
fn slot(spot: Spot) -> usize {
    usize::from(spot) % TILE_AREA
}

pub fn spot((row, col): Cell) -> Spot {
    (row * TILE_SIDE + col) as Spot
}

pub fn cell(spot: Spot) -> Option<Cell> {
    (spot != FALLEN).then(|| (usize::from(spot) / TILE_SIDE, usize::from(spot) % TILE_SIDE))
}

/// Where a lone marble ends up from each spot, in each direction.
pub struct Rolls {
    stops: [[Spot; TILE_AREA]; Direction::ALL.len()],
    pub start: State,
}

impl Rolls {
    pub fn new(board: &MarbleBoard) -> Self {
        let grid = board.grid();
        let pieces = board.pieces();
        let open = tile_mask(grid.rows(), grid.cols()) & !grid.tiles()[0];
        let hole = spot(pieces.hole);
        Self {
            stops: [
                stops(open, hole, Direction::Up),
                stops(open, hole, Direction::Down),
                stops(open, hole, Direction::Left),
                stops(open, hole, Direction::Right),
            ],
            start: State {
                red: spot(pieces.red),
                blue: spot(pieces.blue),
            },
        }
    }

    #[inline(always)]
    pub fn tilt(&self, state: State, direction: Direction) -> State {
        let stops = &self.stops[direction as usize];
        let mut next = State {
            red: stops[slot(state.red)],
            blue: stops[slot(state.blue)],
        };
        if next.red == next.blue && next.red != FALLEN {
            let behind = beside(next.red, direction.opposite());
            match state.rear(direction) {
                Marble::Red => next.red = behind,
                Marble::Blue => next.blue = behind,
            }
        }
        next
    }
}

/// Where a lone marble ends up from each spot. Inlining gives each direction a loop of its own.
#[inline(always)]
fn stops(open: u64, hole: Spot, direction: Direction) -> [Spot; TILE_AREA] {
    // The spots whose neighbour in that direction is open.
    let can_roll = match direction {
        Direction::Up => open << TILE_SIDE,
        Direction::Down => open >> TILE_SIDE,
        Direction::Left => open << 1 & !FIRST_COLUMN,
        Direction::Right => (open & !FIRST_COLUMN) >> 1,
    };
    let mut stops = [0; TILE_AREA];
    for turn in 0..TILE_AREA {
        // Visit the spot ahead first.
        let index = if direction.is_forward() {
            TILE_AREA - 1 - turn
        } else {
            turn
        };
        let here = index as Spot;
        let ahead = stops[slot(beside(here, direction))];
        let stop = if can_roll >> here & 1 == 1 {
            ahead
        } else {
            here
        };
        stops[index] = if here == hole { FALLEN } else { stop };
    }
    stops
}

/// The fewest tilts that drop red alone, if `max_tilts` are enough.
#[inline]
pub fn fewest_tilts(board: &MarbleBoard, max_tilts: usize) -> Option<usize> {
    search(board, max_tilts, |_| {})
}

pub fn shortest_sequence(board: &MarbleBoard, max_tilts: usize) -> Option<Vec<Direction>> {
    // The start has no link, so state i has link i - 1. The last link is the win's.
    let mut links = Vec::new();
    search(board, max_tilts, |link| links.push(link))?;
    let mut sequence = Vec::new();
    let mut state = links.len();
    while state != 0 {
        let link = links[state - 1];
        sequence.push(link.direction);
        state = link.parent;
    }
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
    let mut states = 1;
    let mut longest_queue = 1;
    let tilts = search(board, max_tilts, |link| {
        longest_queue = longest_queue.max(states - link.parent);
        states += 1;
    });
    Effort {
        tilts,
        states,
        longest_queue,
    }
}

/// How a search reached a state.
#[derive(Clone, Copy)]
struct Link {
    /// The state that was tilted, by its place in the order found.
    parent: usize,
    direction: Direction,
}

/// Calls `reached` for each new state and for the win.
#[inline(always)]
fn search(board: &MarbleBoard, max_tilts: usize, mut reached: impl FnMut(Link)) -> Option<usize> {
    let rolls = Rolls::new(board);
    // By red's spot, a bit for each of blue's.
    let mut seen = [0_u64; TILE_AREA];
    seen[slot(rolls.start.red)] = 1 << rolls.start.blue;
    let mut states = ArrayVec::<State, MAX_STATES>::new();
    states.push(rolls.start);
    let mut tilts = 1;
    let mut level_end = 1;
    for index in 0.. {
        if index == level_end {
            tilts += 1;
            level_end = states.len();
        }
        if index == states.len() || tilts > max_tilts {
            break;
        }
        for direction in Direction::ALL {
            let next = rolls.tilt(states[index], direction);
            let link = Link {
                parent: index,
                direction,
            };
            if next.blue == FALLEN {
                continue;
            }
            if next.red == FALLEN {
                reached(link);
                return Some(tilts);
            }
            let blues = &mut seen[slot(next.red)];
            if *blues >> next.blue & 1 == 0 {
                *blues |= 1 << next.blue;
                states.push(next);
                reached(link);
            }
        }
    }
    None
}
