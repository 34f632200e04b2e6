//! The values that earlier lines have given, for `earlier` and `takes` to draw on.

use super::interval::Interval;
use super::table::Cell;
use std::collections::BTreeSet;

/// A value that a line has given.
#[derive(Clone, Copy)]
pub struct Gift {
    pub value: i128,
    pub cell: Cell,
}

/// A value, and the earlier one that it repeats.
#[derive(Clone, Copy)]
pub struct Link {
    pub giver: Cell,
    pub taker: Cell,
}

/// What one pool holds at a point in an input. A gift is known by its index, which is its age.
#[derive(Clone, Default)]
pub struct Stock {
    gifts: Vec<Gift>,
    /// The gifts from here on are on the current line, and cannot be had yet.
    released: usize,
    /// Those that are used up, in the order in which they went.
    spent: Vec<usize>,
    held_by_age: BTreeSet<usize>,
    held_by_value: BTreeSet<(i128, usize)>,
}

/// A point that a stock can return to.
#[derive(Clone, Copy)]
pub struct Level {
    gifts: usize,
    released: usize,
    spent: usize,
}

impl Stock {
    pub fn give(&mut self, gift: Gift) {
        self.gifts.push(gift);
    }

    pub fn end_line(&mut self) {
        for age in self.released..self.gifts.len() {
            self.hold(age);
        }
        self.released = self.gifts.len();
    }

    fn hold(&mut self, age: usize) {
        self.held_by_age.insert(age);
        self.held_by_value.insert((self.gifts[age].value, age));
    }

    fn let_go(&mut self, age: usize) {
        self.held_by_age.remove(&age);
        self.held_by_value.remove(&(self.gifts[age].value, age));
    }

    fn ages_in(&self, values: Interval) -> impl DoubleEndedIterator<Item = usize> {
        let keys = (values.low, 0)..=(values.high, usize::MAX);
        let held = (!values.is_empty()).then(|| self.held_by_value.range(keys));
        held.into_iter().flatten().map(|&(_, age)| age)
    }

    /// What it holds of these values, from the least, and the oldest first among equals.
    pub fn among(&self, values: Interval) -> impl DoubleEndedIterator<Item = Gift> {
        self.ages_in(values).map(|age| self.gifts[age])
    }

    /// What it holds from this age on, the oldest first.
    pub fn since(&self, age: usize) -> impl DoubleEndedIterator<Item = Gift> {
        self.held_by_age.range(age..).map(|&age| self.gifts[age])
    }

    /// How many values earlier lines have given, with those that are used up.
    pub fn given(&self) -> usize {
        self.released
    }

    pub fn last_spent(&self) -> Option<Gift> {
        self.spent.last().map(|&age| self.gifts[age])
    }

    /// The newest gift of this value.
    pub fn draw(&mut self, value: i128, uses_up: bool) -> Option<Gift> {
        let age = self.ages_in(Interval::point(value)).next_back()?;
        if uses_up {
            self.let_go(age);
            self.spent.push(age);
        }
        Some(self.gifts[age])
    }

    pub fn level(&self) -> Level {
        Level {
            gifts: self.gifts.len(),
            released: self.released,
            spent: self.spent.len(),
        }
    }

    pub fn rewind(&mut self, level: Level) {
        for age in self.spent.split_off(level.spent) {
            self.hold(age);
        }
        for age in level.released..self.released {
            self.let_go(age);
        }
        self.gifts.truncate(level.gifts);
        self.released = level.released;
    }
}
