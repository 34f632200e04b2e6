//! The named styles of a whole input. Each varies sizes, values and graphs at once, so that a
//! dozen inputs meet most worst cases.

use super::edges::Skeleton;
use crate::format::sizes::Balance;

/// How the values of one name run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pattern {
    Random,
    /// Nearest to zero.
    Simplest,
    Least,
    Most,
    Rising,
    Falling,
    Equal,
    /// Drawn from three values.
    Few,
    /// One value, with another here and there.
    Sparse,
    /// The least or the most, at random.
    Extremes,
    /// The least and the most, in turn.
    Zigzag,
    /// The least for one name and the most for the next, as in ranges that cover everything.
    Widest,
    /// Bounds, powers and the programs' constants, with their neighbours.
    Notable,
    /// As likely to have any number of digits.
    AnyLength,
}

pub struct Shape {
    name: &'static str,
    pub pattern: Pattern,
    pub balance: Balance,
    pub skeleton: Skeleton,
}

const fn shape(
    name: &'static str,
    pattern: Pattern,
    balance: Balance,
    skeleton: Skeleton,
) -> Shape {
    Shape {
        name,
        pattern,
        balance,
        skeleton,
    }
}

pub const ALL: [Shape; 14] = [
    shape("random", Pattern::Random, Balance::Deep, Skeleton::Random),
    shape(
        "all maximal, path",
        Pattern::Most,
        Balance::Deep,
        Skeleton::Path,
    ),
    shape(
        "all minimal, star",
        Pattern::Least,
        Balance::Deep,
        Skeleton::Star,
    ),
    shape(
        "sorted, tall, caterpillar",
        Pattern::Rising,
        Balance::First,
        Skeleton::Caterpillar,
    ),
    shape(
        "reversed, wide, path",
        Pattern::Falling,
        Balance::Last,
        Skeleton::Path,
    ),
    shape(
        "widest ranges, shuffled path",
        Pattern::Widest,
        Balance::Deep,
        Skeleton::ShuffledPath,
    ),
    shape(
        "many tests, few values",
        Pattern::Few,
        Balance::Shallow,
        Skeleton::Binary,
    ),
    shape(
        "nearly uniform, broom",
        Pattern::Sparse,
        Balance::Deep,
        Skeleton::Broom,
    ),
    shape(
        "two extremes, deep tree",
        Pattern::Extremes,
        Balance::Even,
        Skeleton::Deep,
    ),
    shape(
        "one test, one row, dense graph",
        Pattern::Random,
        Balance::LastOnly,
        Skeleton::Random,
    ),
    shape(
        "tiny tests, one column, sparse graph",
        Pattern::Most,
        Balance::FirstOnly,
        Skeleton::ShuffledPath,
    ),
    shape(
        "all equal, binary tree",
        Pattern::Equal,
        Balance::Deep,
        Skeleton::Binary,
    ),
    shape(
        "alternating, star",
        Pattern::Zigzag,
        Balance::Deep,
        Skeleton::Star,
    ),
    shape(
        "bounds and constants",
        Pattern::Notable,
        Balance::Even,
        Skeleton::Random,
    ),
];

/// The names of the styles that [`Aim::shape`](super::Aim::shape) picks from, most telling first.
pub const SHAPES: &[&str] = &{
    let mut names = [""; ALL.len()];
    let mut index = 0;
    while index < names.len() {
        names[index] = ALL[index].name;
        index += 1;
    }
    names
};
