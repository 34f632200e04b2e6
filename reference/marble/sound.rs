//! Right, slow and easy to read.

use super::super::direction::{STEPS, Step};
use super::{Cell, MARBLES, MAX_SIDE, Node, Pair, Trail, Tray};
use std::collections::VecDeque;

/// Breadth-first search over (red, blue), moving the marbles a cell at a time.
pub fn state_search(tray: &Tray) -> Option<Vec<Step>> {
    let mut seen = [[[[false; MAX_SIDE]; MAX_SIDE]; MAX_SIDE]; MAX_SIDE];
    // Marks a state, and says whether it was new.
    let mut visit = |Pair { red, blue }: Pair<Cell>| {
        let was_seen = std::mem::replace(&mut seen[red.0][red.1][blue.0][blue.1], true);
        !was_seen
    };
    visit(tray.start);
    let mut trail = Trail::default();
    let mut queue = VecDeque::from([Node::start(tray)]);
    while let Some(node) = queue.pop_front() {
        if node.tilts == tray.max_tilts {
            break;
        }
        for step in STEPS {
            let rest = tilt(tray, node.marbles, step);
            let Some(blue) = rest.blue else { continue };
            let Some(red) = rest.red else {
                return Some(trail.retrace(node, step));
            };
            let marbles = Pair { red, blue };
            if visit(marbles) {
                queue.push_back(trail.extend(node, step, marbles));
            }
        }
    }
    None
}

/// Where the marbles come to rest; `None` for one that fell.
fn tilt(tray: &Tray, from: Pair<Cell>, step: Step) -> Pair<Option<Cell>> {
    let mut marbles = Pair {
        red: Some(from.red),
        blue: Some(from.blue),
    };
    let mut moved = true;
    while moved {
        moved = false;
        for marble in MARBLES {
            let Some(cell) = marbles[marble] else {
                continue;
            };
            let next = step.beyond(cell);
            if tray.at(next) != b'#' && marbles[marble.other()] != Some(next) {
                marbles[marble] = (tray.at(next) != b'O').then_some(next);
                moved = true;
            }
        }
    }
    marbles
}

enum Replay {
    Won,
    Useless,
    Undecided,
}

/// A queue of move lists, each replayed on a fresh copy of the board. With no
/// visited set it is exponential, so it needs the limit of ten tilts.
pub fn deepcopy(tray: &Tray) -> Option<Vec<Step>> {
    let mut queue = VecDeque::from([Vec::<Step>::new()]);
    while let Some(tilts) = queue.pop_front() {
        if tilts.len() == tray.max_tilts {
            break;
        }
        for step in STEPS {
            if tilts.last() == Some(&step.reversed()) {
                continue;
            }
            let longer = [&tilts[..], &[step]].concat();
            match replay(tray.clone(), &longer) {
                Replay::Won => return Some(longer),
                Replay::Useless => {}
                Replay::Undecided => queue.push_back(longer),
            }
        }
    }
    None
}

fn replay(mut copy: Tray, tilts: &[Step]) -> Replay {
    let mut red = Some(copy.start.red);
    let mut blue = Some(copy.start.blue);
    let mut moved = false;
    for &step in tilts {
        let before = Pair { red, blue };
        // Blue rolls twice because red may have been in its way.
        blue = blue.and_then(|cell| slide(&mut copy, cell, step));
        red = red.and_then(|cell| slide(&mut copy, cell, step));
        blue = blue.and_then(|cell| slide(&mut copy, cell, step));
        moved = before != Pair { red, blue };
    }
    match (red, blue) {
        (None, Some(_)) => Replay::Won,
        (Some(_), Some(_)) if moved => Replay::Undecided,
        _ => Replay::Useless,
    }
}

/// Moves the letter at `cell` across the board; `None` if it falls.
fn slide(copy: &mut Tray, mut cell: Cell, step: Step) -> Option<Cell> {
    let letter = std::mem::replace(&mut copy.cells[cell.0][cell.1], b'.');
    while copy.at(step.beyond(cell)) == b'.' {
        cell = step.beyond(cell);
    }
    if copy.at(step.beyond(cell)) == b'O' {
        return None;
    }
    copy.cells[cell.0][cell.1] = letter;
    Some(cell)
}
