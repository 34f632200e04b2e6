//! The four directions, and the 24 orders in which a program may try them.

pub type Step = (isize, isize);

pub const UP: Step = (-1, 0);
pub const DOWN: Step = (1, 0);
pub const LEFT: Step = (0, -1);
pub const RIGHT: Step = (0, 1);

pub const STEPS: [Step; 4] = [RIGHT, LEFT, DOWN, UP];
pub const ORDERS: usize = 24;

/// The `index`-th permutation of [`STEPS`]; 0 is that order and 23 its reverse.
pub fn order(index: usize) -> [Step; 4] {
    let mut steps = STEPS;
    let mut rest = index % ORDERS;
    for (place, ways) in [6, 2, 1].into_iter().enumerate() {
        steps[place..=place + rest / ways].rotate_right(1);
        rest %= ways;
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
