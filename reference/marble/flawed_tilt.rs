//! One tilt as most programs write it, with one mistake switched on: roll each
//! marble alone, then push back the one that travelled farther.

use super::super::direction::{STEPS, Step};
use super::flaw::Flaw::{self, *};
use super::{Cell, MARBLES, Marble, Pair, Tray};

const AXES: usize = 2;
/// Variants of [`RearRollsFirst`]: either axis, or any one direction.
pub const REAR_FIRST_VARIANTS: usize = AXES + STEPS.len();

#[derive(Clone, Copy)]
pub struct Roll {
    pub cell: Cell,
    pub fell: bool,
    distance: usize,
}

pub fn tilt(
    tray: &Tray,
    marbles: Pair<Cell>,
    step: Step,
    flaw: Flaw,
    variant: usize,
) -> Pair<Roll> {
    match flaw {
        RearRollsFirst if rolls_rear_first(step, variant) => {
            return in_turn(tray, marbles, step, rear(marbles, step));
        }
        FixedRollOrder => return in_turn(tray, marbles, step, MARBLES[variant]),
        _ => {}
    }
    let roll_alone = |marble| {
        let sees_hole = match flaw {
            RollsOverHole => false,
            BlueIgnoresHole => marble == Marble::Red,
            _ => true,
        };
        let mut roll = roll(tray, marbles[marble], step, flaw, sees_hole, None);
        roll.fell |= flaw == RollsOverHole && tray.at(roll.cell) == b'O';
        roll
    };
    let mut rolls = Pair {
        red: roll_alone(Marble::Red),
        blue: roll_alone(Marble::Blue),
    };
    let separates = match flaw {
        NoCollision => false,
        SeparatesInHole => true,
        _ => !rolls.red.fell && !rolls.blue.fell,
    };
    if rolls.red.cell == rolls.blue.cell && separates {
        let farther = if rolls.blue.distance > rolls.red.distance {
            Marble::Blue
        } else {
            Marble::Red
        };
        let yielding = match flaw {
            WrongMarbleYields => farther.other(),
            SameMarbleYields => MARBLES[variant],
            _ => farther,
        };
        let back = step.reversed().beyond(rolls[yielding].cell);
        // Marbles that a flaw has stacked may have a wall behind them.
        if tray.at(back) != b'#' {
            rolls[yielding].cell = back;
            rolls[yielding].fell = false;
        }
    }
    rolls
}

/// Whether this variant of [`RearRollsFirst`] makes its mistake in this direction.
fn rolls_rear_first(step: Step, variant: usize) -> bool {
    match variant {
        0 => step.down != 0,
        1 => step.right != 0,
        _ => step == STEPS[variant - AXES],
    }
}

/// The marble that is less far along in the direction of the tilt.
fn rear(marbles: Pair<Cell>, step: Step) -> Marble {
    let progress = |(row, col): Cell| row as isize * step.down + col as isize * step.right;
    if progress(marbles.blue) < progress(marbles.red) {
        Marble::Blue
    } else {
        Marble::Red
    }
}

/// Rolls marble `first` to its end while the other stands still, then the other.
fn in_turn(tray: &Tray, marbles: Pair<Cell>, step: Step, first: Marble) -> Pair<Roll> {
    let roll_up_to = |cell, obstacle| roll(tray, cell, step, FixedRollOrder, true, obstacle);
    let waiting = marbles[first.other()];
    let early = roll_up_to(marbles[first], Some(waiting));
    let late = roll_up_to(waiting, (!early.fell).then_some(early.cell));
    match first {
        Marble::Red => Pair {
            red: early,
            blue: late,
        },
        Marble::Blue => Pair {
            red: late,
            blue: early,
        },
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
        // The rows inside the border.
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
        let next = step.beyond(roll.cell);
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
