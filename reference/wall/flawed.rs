//! The usual breadth-first search, with one mistake switched on.

use super::super::direction::{DOWN, LEFT, RIGHT, Step, UP, order};
use super::{Cell, Maze};
use std::collections::VecDeque;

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

#[derive(Clone, Copy)]
struct State {
    cell: Cell,
    used: usize,
    length: u32,
    came_by: Step,
}

struct Search<'a> {
    maze: &'a Maze,
    flaw: Flaw,
    steps: Vec<Step>,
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
        Diagonals => steps.extend([(1, 1), (1, -1), (-1, 1), (-1, -1)]),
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
        ByteDistance => reached.min().map(|length| length % 256),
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
            cell: (0, 0),
            used: 0,
            length: 1,
            came_by: (0, 0),
        });
        while let Some(state) = self.take() {
            let start_is_skipped = self.flaw == GoalOnNeighbours && self.maze.goal() == (0, 0);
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
        let even = length.is_multiple_of(2);
        self.maze.has_nights && self.flaw != ForgottenWait && even != (self.flaw == StartsAtNight)
    }

    fn is_wall(&self, (row, col): Cell) -> bool {
        self.maze.wall[row][col]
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

    fn visit(&mut self, state: State) {
        // One past a cell's last layer is the first layer of the cell to its right.
        let spills =
            self.flaw == TenLayers && state.used == 10 && state.cell.1 + 1 < self.maze.cols;
        let bit = self.bit(if spills { 0 } else { state.used }, state.length);
        let stride = if self.flaw == StrideIsRows {
            self.maze.rows.min(self.maze.cols)
        } else {
            self.maze.cols
        };
        let seen = &mut self.seen[state.cell.0 * stride + state.cell.1 + usize::from(spills)];
        if *seen & bit == 0 {
            *seen |= bit;
            self.queue.push_back(state);
        }
    }

    fn neighbour(&self, (row, col): Cell, step: Step) -> Option<Cell> {
        let (rows, cols) = (self.maze.rows, self.maze.cols);
        match self.flaw {
            NegativeIndexWraps if step == UP && row == 0 => Some((rows - 1, col)),
            NegativeIndexWraps if step == LEFT && col == 0 => Some((row, cols - 1)),
            SquareBounds => self
                .maze
                .neighbour((row, col), step)
                .filter(|next| next.1 < rows),
            _ => self.maze.neighbour((row, col), step),
        }
    }

    fn has_fresh_open_neighbour(&self, state: State) -> bool {
        let bit = self.bit(state.used, state.length + 1);
        let mut cells = self
            .steps
            .iter()
            .flat_map(|&step| self.neighbour(state.cell, step));
        cells.any(|cell| {
            !self.is_wall(cell) && self.seen[cell.0 * self.maze.cols + cell.1] & bit == 0
        })
    }

    fn expand(&mut self, mut state: State) {
        let in_wall = self.is_wall(state.cell);
        let night = self.is_night(state.length);
        let may_try_walls = match self.flaw {
            BreaksOnlyWhenStuck => !self.has_fresh_open_neighbour(state),
            NoAdjacentBreaks => !in_wall,
            _ => !night || self.flaw == WaitJumpsQueue,
        };
        for index in 0..self.steps.len() {
            let step = self.steps[index];
            let Some(cell) = self.neighbour(state.cell, step) else {
                continue;
            };
            if self.flaw == BreaksOnlyStraight && in_wall && step != state.came_by {
                continue;
            }
            let mut next = State {
                cell,
                used: state.used,
                length: state.length + 1,
                came_by: step,
            };
            if !self.is_wall(cell) {
                next.used = if self.flaw == BreakRefills {
                    0
                } else {
                    state.used
                };
                self.visit(next);
            } else if may_try_walls && self.may_break(state, step) {
                self.anyone_broke = true;
                next.used += 1;
                next.length += u32::from(night);
                next.length -= u32::from(self.flaw == BreakIsFree);
                self.visit(next);
                state.used += usize::from(self.flaw == BreakLeaksToNeighbours);
            } else if self.flaw == MarksUnbreakableWalls {
                self.seen[cell.0 * self.maze.cols + cell.1] = u32::MAX;
            }
        }
        if night && !(self.flaw == NoWaitInsideWall && in_wall) {
            self.visit(State {
                length: state.length + 1,
                ..state
            });
        }
    }

    fn may_break(&self, state: State, step: Step) -> bool {
        state.used < self.allowed
            && !(self.flaw == SharedBreak && self.anyone_broke)
            && !(self.flaw == BreaksOnlyForward && step != DOWN && step != RIGHT)
    }
}
