//! The usual breadth-first search over (red, blue), with one mistake switched on.

use super::super::direction::{STEPS, Step, order};
use super::flawed_tilt::tilt;
use super::{Cell, Trail, Tray, retrace};
use std::collections::VecDeque;

#[derive(Clone, Copy, PartialEq)]
pub enum Flaw {
    /// The search is right; the mistake is in what gets printed.
    RightSearch,
    // The limit.
    Limit(usize),
    LimitAfterExpanding,
    LimitAfterGoal,
    // The visited set.
    SeparateVisited,
    RedOnlyVisited,
    UnorderedVisited,
    StrideIsRows,
    StackOrder,
    // The tilt.
    RearRollsFirst,
    FixedRollOrder,
    LettersAreWalls,
    NoCollision,
    WrongMarbleYields,
    SameMarbleYields,
    SeparatesInHole,
    RollsOverHole,
    BlueIgnoresHole,
    RollBoundedByRows,
    OneCellPerTilt,
    // What follows a tilt.
    BlueEndsSearch,
    BlueSkipsOtherTilts,
    RedWinsEarly,
    FallenBluePlaysOn,
    RedMustMove,
    BothMustMove,
    MissingDirection,
}
use Flaw::*;

pub enum Ending {
    Won(Vec<Step>),
    OverLimit,
    QueueEmpty,
}

impl Ending {
    pub fn tilts(self) -> Option<Vec<Step>> {
        match self {
            Self::Won(tilts) => Some(tilts),
            _ => None,
        }
    }
}

struct Visited {
    flaw: Flaw,
    /// What a row is multiplied by in a cell's number.
    stride: usize,
    /// Indexed by red's cell, with a bit for blue's.
    pairs: [u128; 100],
    blues: u128,
}

impl Visited {
    /// Marks the state, and says whether it was new.
    fn insert(&mut self, marbles: [Cell; 2]) -> bool {
        let mut places = marbles.map(|(row, col)| row * self.stride + col);
        if self.flaw == UnorderedVisited {
            places.sort_unstable();
        }
        let (red, blue) = (places[0], 1 << places[1]);
        let known = match self.flaw {
            SeparateVisited => self.pairs[red] != 0 && self.blues & blue != 0,
            RedOnlyVisited => self.pairs[red] != 0,
            _ => self.pairs[red] & blue != 0,
        };
        if !known {
            self.pairs[red] |= blue;
            self.blues |= blue;
        }
        !known
    }
}

pub fn search(tray: &Tray, flaw: Flaw, variant: usize) -> Ending {
    let max_tilts = if let Limit(limit) = flaw {
        limit
    } else {
        tray.max_tilts
    };
    let stride = if flaw == StrideIsRows {
        tray.cells.len()
    } else {
        10
    };
    let mut visited = Visited {
        flaw,
        stride,
        pairs: [0; 100],
        blues: 0,
    };
    visited.insert([tray.red, tray.blue]);
    let mut trail: Trail = vec![(0, (0, 0))];
    let mut queue = VecDeque::from([([tray.red, tray.blue], 0, 0)]);
    let take = if flaw == StackOrder {
        VecDeque::pop_back
    } else {
        VecDeque::pop_front
    };
    while let Some((marbles, tilts, index)) = take(&mut queue) {
        match flaw {
            _ if tilts < max_tilts => {}
            LimitAfterExpanding | LimitAfterGoal => {}
            StackOrder => continue,
            _ => return Ending::OverLimit,
        }
        for step in order(variant) {
            let [red, blue] = tilt(tray, marbles, step, flaw, variant);
            let (red_moved, blue_moved) = (red.cell != marbles[0], blue.cell != marbles[1]);
            match flaw {
                MissingDirection if step == STEPS[variant] => continue,
                RedWinsEarly if red.fell => return Ending::Won(retrace(&trail, index, step)),
                BlueEndsSearch if blue.fell => return Ending::OverLimit,
                BlueSkipsOtherTilts if blue.fell => break,
                FallenBluePlaysOn if blue.fell && !red.fell => {}
                _ if blue.fell => continue,
                _ if red.fell => return Ending::Won(retrace(&trail, index, step)),
                RedMustMove if !red_moved => continue,
                BothMustMove if !red_moved || !blue_moved => continue,
                _ => {}
            }
            if visited.insert([red.cell, blue.cell]) {
                // This state will be the first one over the limit to leave the queue.
                if flaw == LimitAfterGoal && tilts == max_tilts {
                    return Ending::OverLimit;
                }
                queue.push_back(([red.cell, blue.cell], tilts + 1, trail.len()));
                trail.push((index, step));
            }
        }
        if tilts >= max_tilts && flaw != LimitAfterGoal {
            return Ending::OverLimit;
        }
    }
    Ending::QueueEmpty
}
