//! The usual breadth-first search, with one mistake switched on.

use super::super::direction::{DOWN, LEFT, ORDERS, RIGHT, Step, UP, order};
use super::{Cell, Maze, START};
use std::collections::VecDeque;

const DIAGONALS: [Step; 4] = [
    Step::new(1, 1),
    Step::new(1, -1),
    Step::new(-1, 1),
    Step::new(-1, -1),
];
/// The layers of the visited array in [`Flaw::TenLayers`]: one fewer than the largest K needs.
const TOO_FEW_LAYERS: usize = 10;

#[derive(Clone, Copy, PartialEq)]
pub enum Flaw {
    // The visited set.
    OneVisited,
    MarksUnbreakableWalls,
    VisitedAsFlag,
    VisitedWithoutDaylight,
    TenLayers,
    StrideIsRows,
    // The break.
    NeverBreaks,
    OneBreakTooMany,
    OneBreakTooFew,
    SingleBreak,
    BreakRefills,
    SharedBreak,
    BreakLeaksToNeighbours,
    BreaksOnlyWhenStuck,
    BreaksOnlyForward,
    BreaksOnlyStraight,
    BreakIsFree,
    NoAdjacentBreaks,
    // The moves.
    RightAndDownOnly,
    Never(Step),
    Diagonals,
    NegativeIndexWraps,
    SquareBounds,
    StackOrder,
    // Day and night.
    ForgottenWait,
    StartsAtNight,
    WaitJumpsQueue,
    NoWaitInsideWall,
    // The answer.
    GoalOnNeighbours,
    TieIsUnreachable,
    NeedsBothLayers,
    LargerLayer,
    FewestBreaksFirst,
    LastLayerOnly,
    CountsMoves,
    ByteDistance,
}
use Flaw::*;

/// Which neighbours one loop over the directions tries.
#[derive(Clone, Copy)]
enum Pass {
    Both,
    Walls,
    Open,
}

/// A program has one loop for all neighbours, or one for walls and one for open
/// cells. Where routes compete for a visited mark, that decides which gets it.
const LOOPS: [&[Pass]; 3] = [
    &[Pass::Both],
    &[Pass::Walls, Pass::Open],
    &[Pass::Open, Pass::Walls],
];
/// Each of those in each direction order. The first [`ORDERS`] have the single loop.
pub const SPELLINGS: usize = LOOPS.len() * ORDERS;

#[derive(Clone, Copy)]
struct State {
    cell: Cell,
    used: usize,
    length: u32,
    came_by: Option<Step>,
}

struct Search<'a> {
    maze: &'a Maze,
    flaw: Flaw,
    steps: Vec<Step>,
    passes: &'static [Pass],
    /// How many walls a route may break.
    allowed: usize,
    /// Per cell, bit `2 * layer + night`.
    seen: Vec<u32>,
    queue: VecDeque<State>,
    anyone_broke: bool,
}

pub fn search(maze: &Maze, flaw: Flaw, variant: usize) -> Option<u32> {
    let mut steps = order(variant).to_vec();
    match flaw {
        RightAndDownOnly => steps.retain(|&step| step != UP && step != LEFT),
        Never(missing) => steps.retain(|&step| step != missing),
        Diagonals => steps.extend(DIAGONALS),
        _ => {}
    }
    let allowed = match flaw {
        NeverBreaks => 0,
        SingleBreak => 1,
        OneBreakTooMany => maze.breaks + 1,
        OneBreakTooFew => maze.breaks - 1,
        _ => maze.breaks,
    };
    let search = Search {
        maze,
        flaw,
        steps,
        passes: LOOPS[variant / ORDERS],
        allowed,
        seen: vec![0; maze.rows * maze.cols],
        queue: VecDeque::new(),
        anyone_broke: false,
    };
    answer(&search.arrivals(), flaw)
}

/// Picks the answer from the first arrival with each number of breaks.
fn answer(arrivals: &[Option<u32>], flaw: Flaw) -> Option<u32> {
    let mut reached = arrivals.iter().flatten().copied();
    match flaw {
        TieIsUnreachable if arrivals[0] == arrivals[1] => None,
        NeedsBothLayers if arrivals.contains(&None) => None,
        LargerLayer => reached.max(),
        FewestBreaksFirst => reached.next(),
        LastLayerOnly => arrivals[arrivals.len() - 1],
        CountsMoves => reached.min().map(|length| length - 1),
        ByteDistance => reached.min().map(|length| u32::from(length as u8)),
        _ => reached.min(),
    }
}

impl Search<'_> {
    fn arrivals(mut self) -> Vec<Option<u32>> {
        let reads_every_layer = matches!(
            self.flaw,
            TieIsUnreachable | NeedsBothLayers | LargerLayer | FewestBreaksFirst | LastLayerOnly
        );
        let mut arrivals = vec![None; self.allowed + 1];
        self.visit(State {
            cell: START,
            used: 0,
            length: 1,
            came_by: None,
        });
        while let Some(state) = self.take() {
            let start_is_skipped = self.flaw == GoalOnNeighbours && self.maze.goal() == START;
            if state.cell == self.maze.goal() && !start_is_skipped {
                arrivals[state.used].get_or_insert(state.length);
                if !reads_every_layer {
                    break;
                }
            }
            self.expand(state);
        }
        arrivals
    }

    fn take(&mut self) -> Option<State> {
        match self.flaw {
            StackOrder => self.queue.pop_back(),
            _ => self.queue.pop_front(),
        }
    }

    fn is_night(&self, length: u32) -> bool {
        match self.flaw {
            _ if !self.maze.has_nights => false,
            ForgottenWait => false,
            StartsAtNight => !length.is_multiple_of(2),
            _ => length.is_multiple_of(2),
        }
    }

    fn bit(&self, used: usize, length: u32) -> u32 {
        let layer = match self.flaw {
            OneVisited | MarksUnbreakableWalls => 0,
            VisitedAsFlag => used.min(1),
            _ => used,
        };
        let ignores_daylight = matches!(self.flaw, VisitedWithoutDaylight | WaitJumpsQueue);
        1 << (2 * layer + usize::from(self.is_night(length) && !ignores_daylight))
    }

    /// The cell's place in `seen`.
    fn index(&self, (row, col): Cell) -> usize {
        let stride = match self.flaw {
            StrideIsRows => self.maze.rows.min(self.maze.cols),
            _ => self.maze.cols,
        };
        row * stride + col
    }

    fn visit(&mut self, state: State) {
        let mut index = self.index(state.cell);
        let mut layer = state.used;
        // One past a cell's last layer is the first layer of the cell to its right.
        if self.flaw == TenLayers
            && layer == TOO_FEW_LAYERS
            && self.maze.neighbour(state.cell, RIGHT).is_some()
        {
            index += 1;
            layer = 0;
        }
        let bit = self.bit(layer, state.length);
        let seen = &mut self.seen[index];
        if *seen & bit == 0 {
            *seen |= bit;
            self.queue.push_back(state);
        }
    }

    fn neighbour(&self, (row, col): Cell, step: Step) -> Option<Cell> {
        let Maze { rows, cols, .. } = *self.maze;
        match self.flaw {
            NegativeIndexWraps if step == UP && row == 0 => Some((rows - 1, col)),
            NegativeIndexWraps if step == LEFT && col == 0 => Some((row, cols - 1)),
            SquareBounds => self
                .maze
                .neighbour((row, col), step)
                .filter(|&(_, next_col)| next_col < rows),
            _ => self.maze.neighbour((row, col), step),
        }
    }

    fn has_fresh_open_neighbour(&self, state: State) -> bool {
        let bit = self.bit(state.used, state.length + 1);
        let mut cells = self
            .steps
            .iter()
            .flat_map(|&step| self.neighbour(state.cell, step));
        cells.any(|cell| !self.maze.is_wall(cell) && self.seen[self.index(cell)] & bit == 0)
    }

    fn expand(&mut self, mut state: State) {
        let in_wall = self.maze.is_wall(state.cell);
        let night = self.is_night(state.length);
        let may_try_walls = match self.flaw {
            BreaksOnlyWhenStuck => !self.has_fresh_open_neighbour(state),
            NoAdjacentBreaks => !in_wall,
            _ => !night || self.flaw == WaitJumpsQueue,
        };
        for &pass in self.passes {
            self.try_neighbours(&mut state, pass, may_try_walls);
        }
        if night && !(self.flaw == NoWaitInsideWall && in_wall) {
            self.visit(State {
                length: state.length + 1,
                ..state
            });
        }
    }

    /// One loop over the directions. Only [`BreakLeaksToNeighbours`] changes `state`.
    fn try_neighbours(&mut self, state: &mut State, pass: Pass, may_try_walls: bool) {
        let goes_straight = self.flaw == BreaksOnlyStraight && self.maze.is_wall(state.cell);
        for index in 0..self.steps.len() {
            let step = self.steps[index];
            let Some(cell) = self.neighbour(state.cell, step) else {
                continue;
            };
            let is_wall = self.maze.is_wall(cell);
            let is_in_pass = match pass {
                Pass::Both => true,
                Pass::Walls => is_wall,
                Pass::Open => !is_wall,
            };
            if !is_in_pass || (goes_straight && state.came_by != Some(step)) {
                continue;
            }
            let mut next = State {
                cell,
                used: state.used,
                length: state.length + 1,
                came_by: Some(step),
            };
            if !is_wall {
                if self.flaw == BreakRefills {
                    next.used = 0;
                }
                self.visit(next);
            } else if may_try_walls && self.may_break(*state, step) {
                self.anyone_broke = true;
                next.used += 1;
                // Only `WaitJumpsQueue` tries a wall at night.
                if self.is_night(state.length) {
                    next.length += 1;
                }
                if self.flaw == BreakIsFree {
                    next.length -= 1;
                }
                self.visit(next);
                if self.flaw == BreakLeaksToNeighbours {
                    state.used += 1;
                }
            } else if self.flaw == MarksUnbreakableWalls {
                let index = self.index(cell);
                self.seen[index] = u32::MAX;
            }
        }
    }

    fn may_break(&self, state: State, step: Step) -> bool {
        state.used < self.allowed
            && !(self.flaw == SharedBreak && self.anyone_broke)
            && !(self.flaw == BreaksOnlyForward && step != DOWN && step != RIGHT)
    }
}
