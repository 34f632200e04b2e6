//! One tilt as most programs write it, with one mistake switched on: roll each
//! marble alone, then push back the one that travelled farther.

use super::super::direction::{STEPS, Step};
use super::flawed::Flaw::{self, *};
use super::{Cell, Tray, next_to};

/// Variants of [`RearRollsFirst`]: either axis, or any one direction.
pub const REAR_FIRST_VARIANTS: usize = 6;

#[derive(Clone, Copy)]
pub struct Roll {
    pub cell: Cell,
    pub fell: bool,
    distance: usize,
}

/// Red's roll and blue's.
pub fn tilt(tray: &Tray, marbles: [Cell; 2], step: Step, flaw: Flaw, variant: usize) -> [Roll; 2] {
    let progress = |(row, col): Cell| row as isize * step.0 + col as isize * step.1;
    let rear = usize::from(progress(marbles[1]) < progress(marbles[0]));
    let is_affected = || match variant {
        0 => step.0 != 0,
        1 => step.1 != 0,
        _ => step == STEPS[variant - 2],
    };
    match flaw {
        RearRollsFirst if is_affected() => return in_turn(tray, marbles, step, rear),
        FixedRollOrder => return in_turn(tray, marbles, step, variant),
        _ => {}
    }
    let mut rolls = [0, 1].map(|which| {
        let sees_hole = flaw != RollsOverHole && !(flaw == BlueIgnoresHole && which == 1);
        let mut roll = roll(tray, marbles[which], step, flaw, sees_hole, None);
        roll.fell |= flaw == RollsOverHole && tray.at(roll.cell) == b'O';
        roll
    });
    let separates = match flaw {
        NoCollision => false,
        SeparatesInHole => true,
        _ => !rolls[0].fell && !rolls[1].fell,
    };
    if rolls[0].cell == rolls[1].cell && separates {
        let farther = usize::from(rolls[1].distance > rolls[0].distance);
        let yields = match flaw {
            WrongMarbleYields => 1 - farther,
            SameMarbleYields => variant,
            _ => farther,
        };
        let back = next_to(rolls[yields].cell, (-step.0, -step.1));
        // Marbles that a flaw has stacked may have a wall behind them.
        if tray.at(back) != b'#' {
            (rolls[yields].cell, rolls[yields].fell) = (back, false);
        }
    }
    rolls
}

/// Rolls marble `first` to its end while the other stands still, then the other.
fn in_turn(tray: &Tray, marbles: [Cell; 2], step: Step, first: usize) -> [Roll; 2] {
    let early = roll(
        tray,
        marbles[first],
        step,
        FixedRollOrder,
        true,
        Some(marbles[1 - first]),
    );
    let obstacle = (!early.fell).then_some(early.cell);
    let late = roll(
        tray,
        marbles[1 - first],
        step,
        FixedRollOrder,
        true,
        obstacle,
    );
    if first == 0 {
        [early, late]
    } else {
        [late, early]
    }
}

fn roll(
    tray: &Tray,
    cell: Cell,
    step: Step,
    flaw: Flaw,
    sees_hole: bool,
    obstacle: Option<Cell>,
) -> Roll {
    let longest = match flaw {
        RollBoundedByRows => tray.cells.len() - 2,
        OneCellPerTilt => 1,
        _ => usize::MAX,
    };
    let mut roll = Roll {
        cell,
        fell: false,
        distance: 0,
    };
    while !roll.fell && roll.distance < longest {
        let next = next_to(roll.cell, step);
        let is_letter = matches!(tray.at(next), b'R' | b'B');
        if tray.at(next) == b'#' || Some(next) == obstacle || (flaw == LettersAreWalls && is_letter)
        {
            break;
        }
        roll = Roll {
            cell: next,
            fell: sees_hole && tray.at(next) == b'O',
            distance: roll.distance + 1,
        };
    }
    roll
}
