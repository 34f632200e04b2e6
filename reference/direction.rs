//! The four directions, and the 24 orders in which a program may try them.

use super::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    pub down: isize,
    pub right: isize,
}

impl Step {
    pub const fn new(down: isize, right: isize) -> Self {
        Self { down, right }
    }

    pub fn reversed(self) -> Self {
        Self::new(-self.down, -self.right)
    }

    /// The cell that it leads to. A row or column of -1 wraps round to a huge one.
    pub fn beyond(self, (row, col): Cell) -> Cell {
        (
            row.wrapping_add_signed(self.down),
            col.wrapping_add_signed(self.right),
        )
    }
}

pub const UP: Step = Step::new(-1, 0);
pub const DOWN: Step = Step::new(1, 0);
pub const LEFT: Step = Step::new(0, -1);
pub const RIGHT: Step = Step::new(0, 1);

pub const STEPS: [Step; 4] = [RIGHT, LEFT, DOWN, UP];
pub const ORDERS: usize = 24;

/// The `index`-th permutation of [`STEPS`]; 0 is that order and 23 its reverse.
pub fn order(index: usize) -> [Step; 4] {
    let mut steps = STEPS;
    let mut rest = index % ORDERS;
    // How many orders agree on every place so far.
    let mut alike = ORDERS;
    for place in 0..steps.len() {
        alike /= steps.len() - place;
        let chosen = place + rest / alike;
        steps[place..=chosen].rotate_right(1);
        rest %= alike;
    }
    steps
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn orders_are_all_different_and_end_reversed() {
        let all: std::collections::HashSet<_> = (0..ORDERS).map(order).collect();
        assert_eq!(all.len(), 24);
        assert_eq!(order(23), [UP, DOWN, LEFT, RIGHT]);
    }
}
