//! A plain search that records when every state is first reached.

use crate::puzzles::common::Board;
use crate::puzzles::grid::{Cell, Direction, Grid};
use crate::puzzles::wall::WallBoard;

/// The length of a route that does not exist. It loses every comparison.
pub const UNSEEN: u32 = u32::MAX;
/// A wait makes a move last two steps, so at most three lengths are pending at once.
const PENDING_LENGTHS: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct State {
    pub cell: Cell,
    /// Walls broken so far.
    pub used: usize,
}

/// The end of a route.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Arrival {
    pub state: State,
    pub length: u32,
}

pub const START: Arrival = Arrival {
    state: State {
        cell: (0, 0),
        used: 0,
    },
    length: 1,
};

/// First arrivals at each state, with one break more than is allowed.
pub struct Arrivals<'a> {
    pub grid: &'a Grid,
    /// K.
    pub breaks: usize,
    pub has_nights: bool,
    lengths: Vec<u32>,
    /// The states reached, in order of length.
    pub order: Vec<State>,
}

impl<'a> Arrivals<'a> {
    pub fn search(board: &'a WallBoard, has_nights: bool) -> Self {
        let mut found = Self {
            grid: board.grid(),
            breaks: board.breaks(),
            has_nights,
            lengths: Vec::new(),
            order: Vec::new(),
        };
        found.lengths = vec![UNSEEN; found.state_count()];
        found.order.reserve(found.state_count());
        found.fill();
        found
    }

    fn fill(&mut self) {
        let slot = |length: u32| length as usize % PENDING_LENGTHS;
        let mut pending: [Vec<State>; PENDING_LENGTHS] = Default::default();
        let mut length = START.length;
        self.record(START);
        pending[slot(length)].push(START.state);
        while pending.iter().any(|states| !states.is_empty()) {
            while let Some(state) = pending[slot(length)].pop() {
                if self.length(state) != length {
                    continue;
                }
                self.order.push(state);
                for direction in Direction::ALL {
                    if let Some(next) = self.step(Arrival { state, length }, direction)
                        && next.length < self.length(next.state)
                    {
                        self.record(next);
                        pending[slot(next.length)].push(next.state);
                    }
                }
            }
            length += 1;
        }
    }

    fn record(&mut self, arrival: Arrival) {
        let index = self.index(arrival.state);
        self.lengths[index] = arrival.length;
    }

    /// One for each number of breaks from 0 to K + 1.
    fn layers(&self) -> usize {
        self.breaks + 2
    }

    pub fn state_count(&self) -> usize {
        self.grid.area() * self.layers()
    }

    /// A number below [`state_count`](Self::state_count).
    pub fn index(&self, state: State) -> usize {
        let (row, col) = state.cell;
        (row * self.grid.cols() + col) * self.layers() + state.used
    }

    pub fn length(&self, state: State) -> u32 {
        self.lengths[self.index(state)]
    }

    /// The length of the first route to `cell` with exactly `used` breaks.
    pub fn at(&self, cell: Cell, used: usize) -> u32 {
        self.length(State { cell, used })
    }

    /// One move on, after any wait for daylight.
    #[inline]
    pub fn step(&self, from: Arrival, direction: Direction) -> Option<Arrival> {
        let cell = self.grid.neighbour(from.state.cell, direction)?;
        let is_wall = self.grid.is_wall(cell);
        let waits = is_wall && self.has_nights && from.length.is_multiple_of(2);
        let used = from.state.used + usize::from(is_wall);
        let length = from.length + 1 + u32::from(waits);
        (used < self.layers()).then_some(Arrival {
            state: State { cell, used },
            length,
        })
    }

    /// The quickest route to the goal among those that enter the fewest cells.
    pub fn most_direct(&self) -> Option<Arrival> {
        let mut seen = vec![false; self.state_count()];
        let mut level = vec![START];
        while !level.is_empty() {
            let at_goal = level
                .iter()
                .filter(|end| end.state.cell == self.grid.last_cell());
            if let Some(&best) = at_goal.min_by_key(|end| (end.length, end.state.used)) {
                return Some(best);
            }
            for end in &level {
                seen[self.index(end.state)] = true;
            }
            let mut next_level = Vec::new();
            for &end in &level {
                for direction in Direction::ALL {
                    if let Some(next) = self.step(end, direction)
                        && next.state.used <= self.breaks
                        && !seen[self.index(next.state)]
                    {
                        next_level.push(next);
                    }
                }
            }
            // Keep the quickest arrival at each state.
            next_level.sort_unstable();
            next_level.dedup_by_key(|end| end.state);
            level = next_level;
        }
        None
    }
}
