//! The styles of a whole input, each the same at any size. A named one varies sizes, values and
//! graphs at once, so that a dozen inputs meet most worst cases. Mixed ones meet the rest.

use super::edges::{Direction, Skeleton};
use crate::format::model::FieldId;
use crate::format::sizes::Balance;
use crate::model::Entropy;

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
    /// Rising to the middle, and back the same way: a palindrome of nested pairs.
    Mountain,
    /// The same, falling first.
    Valley,
    /// In random order with no ties, if the range has room: a permutation, where it has just enough.
    Shuffled,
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
    /// In a grid, walls on every other row, with a gap at each end in turn: the longest route.
    Corridor(Floor),
    /// In a grid, a wall here and there: the widest frontier of a search.
    Scattered(Floor),
}

/// Which end of a grid's values can be walked on. The other is taken for a wall.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Floor {
    Least,
    Most,
}

/// Fields past this many repeat the patterns of the first.
const PATTERNED_FIELDS: usize = 16;
const SLOTS: usize = 7;
/// This many mixed shapes in a row give two names every pairing of the plain patterns.
pub const ROUND_OF_SHAPES: usize = SLOTS * (SLOTS - 1);

#[derive(Clone, Copy)]
pub struct Shape {
    name: &'static str,
    patterns: [Pattern; PATTERNED_FIELDS],
    pub balance: Balance,
    pub skeleton: Skeleton,
    /// With none, each graph takes one at random.
    pub direction: Option<Direction>,
}

impl Shape {
    /// Numbers past the named shapes give mixed ones, without end.
    pub fn numbered(number: usize) -> Self {
        ALL.get(number).copied().unwrap_or_else(|| {
            let entropy = &mut Entropy::new(0, "shape", number as u64);
            Self {
                name: "mixed",
                patterns: std::array::from_fn(|field| mixed_pattern(number, field, entropy)),
                balance: Balance::any(entropy),
                skeleton: Skeleton::any(entropy),
                direction: Some([Direction::Down, Direction::Up][entropy.below(2)]),
            }
        })
    }

    pub fn pattern(&self, field: FieldId) -> Pattern {
        self.patterns[field % PATTERNED_FIELDS]
    }

    /// A union-find without ranks is slow on a path or a star in one direction only.
    const fn pointing(mut self, direction: Direction) -> Self {
        self.direction = Some(direction);
        self
    }
}

/// The fields step round the slots, from a start and with a stride that the shape's number sets.
/// As the slots are a prime number, a round of shapes puts two nearby fields in every two slots.
fn mixed_pattern(number: usize, field: FieldId, entropy: &mut Entropy) -> Pattern {
    use Pattern::*;
    const PLAIN: [Pattern; 5] = [Random, Least, Most, Rising, Falling];
    /// For the slots past the plain patterns.
    const ANY: [Pattern; 10] = [
        Random, Least, Most, Rising, Falling, Equal, Few, Sparse, Extremes, Zigzag,
    ];
    let start = number % SLOTS;
    let stride = 1 + number / SLOTS % (SLOTS - 1);
    match PLAIN.get((start + field * stride) % SLOTS) {
        Some(&plain) => plain,
        None => ANY[entropy.below(ANY.len())],
    }
}

const fn shape(
    name: &'static str,
    pattern: Pattern,
    balance: Balance,
    skeleton: Skeleton,
) -> Shape {
    Shape {
        name,
        patterns: [pattern; PATTERNED_FIELDS],
        balance,
        skeleton,
        direction: None,
    }
}

/// A shape that is about its values alone.
const fn values(name: &'static str, pattern: Pattern) -> Shape {
    shape(name, pattern, Balance::Deep, Skeleton::Random)
}

const ALL: [Shape; 21] = [
    shape("random", Pattern::Random, Balance::Deep, Skeleton::Random),
    shape(
        "all maximal, path",
        Pattern::Most,
        Balance::Deep,
        Skeleton::Path,
    )
    .pointing(Direction::Down),
    shape(
        "all minimal, star",
        Pattern::Least,
        Balance::Deep,
        Skeleton::Star,
    )
    .pointing(Direction::Up),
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
    )
    .pointing(Direction::Up),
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
    )
    .pointing(Direction::Down),
    shape(
        "bounds and constants",
        Pattern::Notable,
        Balance::Even,
        Skeleton::Random,
    ),
    values("a corridor of low values", Pattern::Corridor(Floor::Least)),
    values("a corridor of high values", Pattern::Corridor(Floor::Most)),
    values("scattered high values", Pattern::Scattered(Floor::Least)),
    values("scattered low values", Pattern::Scattered(Floor::Most)),
    values("shuffled, no ties", Pattern::Shuffled),
    values("a mountain", Pattern::Mountain),
    values("a valley", Pattern::Valley),
];

/// The names of the named shapes, most telling first.
pub const SHAPES: &[&str] = &{
    let mut names = [""; ALL.len()];
    let mut index = 0;
    while index < names.len() {
        names[index] = ALL[index].name;
        index += 1;
    }
    names
};

#[cfg(test)]
mod tests {
    use super::Pattern::*;
    use super::*;

    #[test]
    fn any_round_of_mixed_shapes_pairs_the_plain_patterns() {
        for first in [SHAPES.len(), 100, 5003] {
            let round = Vec::from_iter((first..first + ROUND_OF_SHAPES).map(Shape::numbered));
            for (one, other) in [(0, 1), (1, 2), (2, 8)] {
                for pair in [(Rising, Falling), (Most, Least), (Random, Rising)] {
                    let has_pair =
                        |shape: &Shape| (shape.pattern(one), shape.pattern(other)) == pair;
                    assert!(round.iter().any(has_pair), "{first}: {one} and {other}");
                }
            }
        }
    }
}
