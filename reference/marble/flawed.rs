//! The usual breadth-first search over (red, blue), with one mistake switched on.

use super::super::direction::{STEPS, Step, order};
use super::flaw::Flaw::{self, *};
use super::flawed_tilt::tilt;
use super::{Cell, MAX_SIDE, Node, Pair, Trail, Tray};
use std::collections::VecDeque;

const MAX_CELLS: usize = MAX_SIDE * MAX_SIDE;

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
    pairs: [u128; MAX_CELLS],
    /// A bit for every cell that blue has stood on.
    blues: u128,
}

impl Visited {
    /// Marks the state, and says whether it was new.
    fn insert(&mut self, marbles: Pair<Cell>) -> bool {
        let number = |(row, col): Cell| row * self.stride + col;
        let mut red = number(marbles.red);
        let mut blue = number(marbles.blue);
        if self.flaw == UnorderedVisited && red > blue {
            std::mem::swap(&mut red, &mut blue);
        }
        let blue_bit = 1 << blue;
        let known = match self.flaw {
            SeparateVisited => self.pairs[red] != 0 && self.blues & blue_bit != 0,
            RedOnlyVisited => self.pairs[red] != 0,
            _ => self.pairs[red] & blue_bit != 0,
        };
        if !known {
            self.pairs[red] |= blue_bit;
            self.blues |= blue_bit;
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
        MAX_SIDE
    };
    let mut visited = Visited {
        flaw,
        stride,
        pairs: [0; MAX_CELLS],
        blues: 0,
    };
    visited.insert(tray.start);
    let mut trail = Trail::default();
    let mut queue = VecDeque::from([Node::start(tray)]);
    let take = if flaw == StackOrder {
        VecDeque::pop_back
    } else {
        VecDeque::pop_front
    };
    while let Some(node) = take(&mut queue) {
        let Node { marbles, tilts, .. } = node;
        match flaw {
            _ if tilts < max_tilts => {}
            LimitAfterExpanding | LimitAfterGoal => {}
            StackOrder => continue,
            _ => return Ending::OverLimit,
        }
        for step in order(variant) {
            let Pair { red, blue } = tilt(tray, marbles, step, flaw, variant);
            let red_moved = red.cell != marbles.red;
            let blue_moved = blue.cell != marbles.blue;
            match flaw {
                MissingDirection if step == STEPS[variant] => continue,
                RedWinsEarly if red.fell => return Ending::Won(trail.retrace(node, step)),
                BlueEndsSearch if blue.fell => return Ending::OverLimit,
                BlueSkipsOtherTilts if blue.fell => break,
                FallenBluePlaysOn if blue.fell && !red.fell => {}
                _ if blue.fell => continue,
                _ if red.fell => return Ending::Won(trail.retrace(node, step)),
                RedMustMove if !red_moved => continue,
                BothMustMove if !red_moved || !blue_moved => continue,
                _ => {}
            }
            let next = Pair {
                red: red.cell,
                blue: blue.cell,
            };
            if visited.insert(next) {
                // This state will be the first one over the limit to leave the queue.
                if flaw == LimitAfterGoal && tilts == max_tilts {
                    return Ending::OverLimit;
                }
                queue.push_back(trail.extend(node, step, next));
            }
        }
        if tilts >= max_tilts && flaw != LimitAfterGoal {
            return Ending::OverLimit;
        }
    }
    Ending::QueueEmpty
}
