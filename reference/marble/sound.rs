//! Right, slow and easy to read.

use super::super::direction::{STEPS, Step};
use super::{Cell, Trail, Tray, next_to, retrace};
use std::collections::VecDeque;

/// Breadth-first search over (red, blue), moving the marbles a cell at a time.
pub fn state_search(tray: &Tray) -> Option<Vec<Step>> {
    let mut seen = [[[[false; 10]; 10]; 10]; 10];
    seen[tray.red.0][tray.red.1][tray.blue.0][tray.blue.1] = true;
    let mut trail: Trail = vec![(0, (0, 0))];
    let mut queue = VecDeque::from([(tray.red, tray.blue, 0, 0)]);
    while let Some((red, blue, tilts, index)) = queue.pop_front() {
        if tilts == tray.max_tilts {
            break;
        }
        for step in STEPS {
            match tilt(tray, red, blue, step) {
                [_, None] => {}
                [None, _] => return Some(retrace(&trail, index, step)),
                [Some(red), Some(blue)] => {
                    if !std::mem::replace(&mut seen[red.0][red.1][blue.0][blue.1], true) {
                        queue.push_back((red, blue, tilts + 1, trail.len()));
                        trail.push((index, step));
                    }
                }
            }
        }
    }
    None
}

/// Where red and blue come to rest; `None` for one that fell.
fn tilt(tray: &Tray, red: Cell, blue: Cell, step: Step) -> [Option<Cell>; 2] {
    let mut marbles = [Some(red), Some(blue)];
    let mut moved = true;
    while std::mem::take(&mut moved) {
        for which in 0..2 {
            let Some(next) = marbles[which].map(|cell| next_to(cell, step)) else {
                continue;
            };
            if tray.at(next) != b'#' && marbles[1 - which] != Some(next) {
                marbles[which] = (tray.at(next) != b'O').then_some(next);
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
            if tilts.last() == Some(&(-step.0, -step.1)) {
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
    let (mut red, mut blue) = (Some(copy.red), Some(copy.blue));
    let mut moved = false;
    for &step in tilts {
        let before = (red, blue);
        // Blue rolls twice because red may have been in its way.
        blue = blue.and_then(|cell| slide(&mut copy, cell, step));
        red = red.and_then(|cell| slide(&mut copy, cell, step));
        blue = blue.and_then(|cell| slide(&mut copy, cell, step));
        moved = before != (red, blue);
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
    while copy.at(next_to(cell, step)) == b'.' {
        cell = next_to(cell, step);
    }
    if copy.at(next_to(cell, step)) == b'O' {
        return None;
    }
    copy.cells[cell.0][cell.1] = letter;
    Some(cell)
}
