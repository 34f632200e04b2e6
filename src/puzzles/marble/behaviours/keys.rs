//! States that get one key in a visited set whose numbering has too short a stride.

use crate::puzzles::common::Board;
use crate::puzzles::common::behaviour::cases;
use crate::puzzles::grid::TILE_SIDE;
use crate::puzzles::marble::MarbleBoard;
use crate::puzzles::marble::solver::{Marble, Spot, State, cell, spot};
use std::sync::OnceLock;

const MAX_PRINTED_SIDE: usize = MarbleBoard::MAX_SIDE + MarbleBoard::BORDER;
/// The longest stride that is too short for an interior of 8 cells a side.
const SHORT_STRIDE: isize = 7;
const WORD_BITS: isize = 64;

cases! {
    /// How two states come to share a key.
    enum Collision {
        /// A cell is numbered `row * N + column`.
        NColumnsApart = "n-columns-apart",
        SevenColumnsApart = "seven-columns-apart",
        /// A cell is numbered `column * M + row`.
        MRowsApart = "m-rows-apart",
        SevenRowsApart = "seven-rows-apart",
        /// A cell's number selects a bit of one word, and wraps round.
        WordApart = "64-apart",
        /// The key is this marble's number plus 64 times the other's.
        PackedByWord = "packed-by-64",
        PackedByNSquared = "packed-by-n-squared",
        PackedByMSquared = "packed-by-m-squared",
    }
}

#[derive(Clone, Copy)]
struct Shift {
    down: isize,
    right: isize,
}

impl Shift {
    const STILL: Self = Self::new(0, 0);
    /// What takes 1 from a cell's number.
    const ONE_LEFT: Self = Self::new(0, -1);

    const fn new(down: isize, right: isize) -> Self {
        Self { down, right }
    }

    fn reversed(self) -> Self {
        Self::new(-self.down, -self.right)
    }

    fn apply(self, from: Spot) -> Option<Spot> {
        let (row, col) = cell(from)?;
        let row = row.checked_add_signed(self.down)?;
        let col = col.checked_add_signed(self.right)?;
        (row.max(col) < TILE_SIDE).then(|| spot((row, col)))
    }
}

/// A change of state that leaves a bad key the same.
#[derive(Clone, Copy)]
struct Alias {
    collision: Collision,
    /// How the badly numbered marble moves, and how the other one does.
    own: Shift,
    other: Shift,
}

/// The aliases on boards of one shape.
pub struct Keys {
    aliases: Vec<Alias>,
}

impl Keys {
    /// Takes the printed rows and columns. Each shape's keys are worked out once.
    pub fn for_shape((rows, cols): (usize, usize)) -> &'static Self {
        static KNOWN: [[OnceLock<Keys>; MAX_PRINTED_SIDE]; MAX_PRINTED_SIDE] =
            [const { [const { OnceLock::new() }; MAX_PRINTED_SIDE] }; MAX_PRINTED_SIDE];
        KNOWN[rows - 1][cols - 1].get_or_init(|| Self::new(rows as isize, cols as isize))
    }

    fn new(rows: isize, cols: isize) -> Self {
        let mut aliases = Vec::new();
        let mut add = |collision, own: Shift, other: Shift| {
            let border = MarbleBoard::BORDER as isize;
            if own.down.abs() < rows - border && own.right.abs() < cols - border {
                aliases.push(Alias {
                    collision,
                    own,
                    other,
                });
                aliases.push(Alias {
                    collision,
                    own: own.reversed(),
                    other: other.reversed(),
                });
            }
        };

        let mut add_stride = |collision, own| add(collision, own, Shift::STILL);
        add_stride(Collision::NColumnsApart, Shift::new(1, -rows));
        add_stride(Collision::SevenColumnsApart, Shift::new(1, -SHORT_STRIDE));
        add_stride(Collision::MRowsApart, Shift::new(-cols, 1));
        add_stride(Collision::SevenRowsApart, Shift::new(-SHORT_STRIDE, 1));

        // A bit mask wraps round, and a packed pair carries into the other marble's number.
        // The cell whose number is `gap` higher lies in one of two rows.
        let mut add_gap = |collision, gap: isize, other| {
            let down = gap / cols;
            let right = gap % cols;
            add(collision, Shift::new(down, right), other);
            add(collision, Shift::new(down + 1, right - cols), other);
        };
        // Programs number cells by M or by 10, and a 64 counts only where those agree.
        if cols == MAX_PRINTED_SIDE as isize {
            add_gap(Collision::WordApart, WORD_BITS, Shift::STILL);
            add_gap(Collision::PackedByWord, WORD_BITS, Shift::ONE_LEFT);
        }
        add_gap(Collision::PackedByNSquared, rows * rows, Shift::ONE_LEFT);
        add_gap(Collision::PackedByMSquared, cols * cols, Shift::ONE_LEFT);
        Self { aliases }
    }

    /// The states that can be taken for `state` when `marble` is numbered badly.
    pub fn twins(&self, state: State, marble: Marble) -> impl Iterator<Item = (Collision, State)> {
        self.aliases.iter().filter_map(move |alias| {
            let own = alias.own.apply(state.of(marble))?;
            let other = alias.other.apply(state.of(marble.other()))?;
            let twin = match marble {
                Marble::Red => State {
                    red: own,
                    blue: other,
                },
                Marble::Blue => State {
                    red: other,
                    blue: own,
                },
            };
            Some((alias.collision, twin))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn twins_get_the_same_key() {
        let keys = Keys::for_shape((10, 10));
        let number = |spot| cell(spot).map(|(row, col)| 10 * row + col + 11).unwrap();
        let masked_key = |state: State| (number(state.red) % 64, number(state.blue));
        let packed_key = |state: State| number(state.red) + 64 * number(state.blue);
        let mut masked = 0;
        let mut packed = 0;
        for state in (0..64).map(|red| State { red, blue: 27 }) {
            for (collision, twin) in keys.twins(state, Marble::Red) {
                match collision {
                    Collision::WordApart => {
                        assert_eq!(masked_key(state), masked_key(twin));
                        masked += 1;
                    }
                    Collision::PackedByWord => {
                        assert_eq!(packed_key(state), packed_key(twin));
                        packed += 1;
                    }
                    _ => {}
                }
            }
        }
        assert!(masked > 4 && packed > 4, "{masked} and {packed}");
    }
}
