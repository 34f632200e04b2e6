//! The tags of single moves, and those that all shortest paths share.

use super::arrivals::{Arrival, Arrivals, START, State};
use super::kinds::*;
use crate::puzzles::common::behaviour::Tags;
use crate::puzzles::grid::{Cell, Direction, Grid};

/// The tags that every shortest path to each of `ends` has.
pub fn necessary_tags(arrivals: &Arrivals, ends: impl Iterator<Item = State>) -> Tags {
    let mut necessary = vec![Tags::ALL; arrivals.state_count()];
    necessary[arrivals.index(START.state)] = Tags::NONE;
    for &state in &arrivals.order {
        if state.used > arrivals.breaks {
            continue;
        }
        let from = Arrival {
            state,
            length: arrivals.length(state),
        };
        let before = necessary[arrivals.index(state)];
        for direction in Direction::ALL {
            if let Some(to) = arrivals.step(from, direction)
                && to.length == arrivals.length(to.state)
            {
                let step = Move {
                    arrivals,
                    from,
                    to,
                    direction,
                };
                let shared = &mut necessary[arrivals.index(to.state)];
                *shared = *shared & step.added_to(before);
            }
        }
    }
    ends.fold(Tags::ALL, |shared, end| {
        shared & necessary[arrivals.index(end)]
    })
}

/// The last move of a shortest path to some state.
struct Move<'a> {
    arrivals: &'a Arrivals<'a>,
    from: Arrival,
    to: Arrival,
    direction: Direction,
}

impl Move<'_> {
    /// The tags of the path before this move, with the move's own.
    fn added_to(&self, mut tags: Tags) -> Tags {
        let grid = self.arrivals.grid;
        let direction = self.direction;
        let from_wall = grid.is_wall(self.from.state.cell);
        let to_wall = grid.is_wall(self.to.state.cell);
        tags.add_if(self.to.state.cell == grid.last_cell(), ARRIVES, direction);
        match (from_wall, to_wall) {
            (true, true) => tags.add_way(THICK, direction),
            (false, false) if self.from.state.used == 0 => tags.add(BEFORE, direction),
            (false, false) => tags.add(AFTER, direction),
            _ => {}
        }
        if from_wall {
            self.tag_leaving(&mut tags);
        }
        if to_wall {
            self.tag_break(&mut tags);
            self.tag_wait(from_wall, &mut tags);
        } else {
            self.tag_rivals(&mut tags);
        }
        tags
    }

    fn tag_leaving(&self, tags: &mut Tags) {
        let State { cell, used } = self.from.state;
        let behind = self
            .arrivals
            .grid
            .neighbour(cell, self.direction.opposite());
        tags.add(LEAVES, self.direction);
        if behind.is_some_and(|behind| self.arrivals.at(behind, used - 1) < self.from.length) {
            tags.add_way(STRAIGHT, self.direction);
        } else {
            tags.add_way(TURNS, self.direction);
        }
    }

    fn tag_break(&self, tags: &mut Tags) {
        let grid = self.arrivals.grid;
        let wall = self.to.state.cell;
        let (row, col) = wall;
        let (last_row, last_col) = grid.last_cell();
        let is_inside = row > 0 && row < last_row && col > 0 && col < last_col;
        let was_seen = grid
            .neighbours(wall)
            .any(|beside| self.arrivals.at(beside, self.arrivals.breaks) < self.to.length);
        tags.add(ENTERS, self.direction);
        tags.add_if(row == 0, BREAKS_AT, BreakPlace::Top);
        tags.add_if(row == last_row, BREAKS_AT, BreakPlace::Bottom);
        tags.add_if(col == 0, BREAKS_AT, BreakPlace::Left);
        tags.add_if(col == last_col, BREAKS_AT, BreakPlace::Right);
        tags.add_if(is_inside, BREAKS_AT, BreakPlace::Inside);
        tags.add_if(row + col == 1, BREAKS_AT, BreakPlace::ByStart);
        let is_by_goal = row + col + 1 == last_row + last_col;
        tags.add_if(is_by_goal, BREAKS_AT, BreakPlace::ByGoal);
        tags.add_if(was_seen, BREAKS_AT, BreakPlace::SeenWall);
        tag_openings(grid, wall, is_inside, tags);
    }

    fn tag_wait(&self, from_wall: bool, tags: &mut Tags) {
        if self.to.length == self.from.length + 1 {
            return;
        }
        let has_waited =
            tags.contains(WAITS, Wait::InTheOpen) || tags.contains(WAITS, Wait::InAWall);
        tags.add_if(has_waited, WAITS, Wait::Again);
        tags.add(WAITS_TO_GO, self.direction);
        if !from_wall {
            tags.add(WAITS, Wait::InTheOpen);
            return;
        }
        tags.add(WAITS, Wait::InAWall);
        // A wait in the open could be made earlier, but one inside a wall has no other place.
        let grid = self.arrivals.grid;
        let walls_around = grid
            .neighbours(self.from.state.cell)
            .filter(|&beside| grid.is_wall(beside));
        tags.add_if(walls_around.count() == 1, WAITS_BY_ONE_WALL, self.direction);
    }

    /// Compares the arrival with those of routes that have broken more walls.
    fn tag_rivals(&self, tags: &mut Tags) {
        let State { cell, used } = self.to.state;
        let rivals = (used + 1..=self.arrivals.breaks).map(|more| self.arrivals.at(cell, more));
        let Some(rival) = rivals.min() else { return };
        if rival < self.to.length {
            tags.add_way(OVERTAKEN, self.direction);
            tags.add(OVERTAKEN_BY, Lead((self.to.length - rival) as usize));
        } else if rival == self.to.length {
            tags.add_way(CONTESTED, self.direction);
        }
    }
}

/// Programs that try only some walls choose them by their open neighbours.
fn tag_openings(grid: &Grid, wall: Cell, is_inside: bool, tags: &mut Tags) {
    let is_open = |side| {
        grid.neighbour(wall, side)
            .is_some_and(|beside| !grid.is_wall(beside))
    };
    let open_count =
        |sides: [Direction; 2]| sides.into_iter().filter(|&side| is_open(side)).count();
    let vertical = open_count([Direction::Up, Direction::Down]);
    let horizontal = open_count([Direction::Left, Direction::Right]);
    let openings = match vertical + horizontal {
        0 => return,
        1 => Openings::OneSide,
        2 if vertical != horizontal => Openings::OppositeSides,
        2 if is_inside => Openings::InnerCorner,
        2 => Openings::Corner,
        3 => Openings::ThreeSides,
        _ => Openings::AllSides,
    };
    tags.add(OPENINGS, openings);
    if openings == Openings::AllSides && has_open_corners(grid, wall) {
        tags.add(OPENINGS, Openings::AllSidesAndCorners);
    }
}

/// The cell must not be on the edge of the grid.
fn has_open_corners(grid: &Grid, (row, col): Cell) -> bool {
    let corners = [
        (row - 1, col - 1),
        (row - 1, col + 1),
        (row + 1, col - 1),
        (row + 1, col + 1),
    ];
    corners.into_iter().all(|corner| !grid.is_wall(corner))
}
