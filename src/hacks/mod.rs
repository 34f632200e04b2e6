//! Inputs that are built against one library's hash table or sort, or against one kind of hashing.
//!
//! Each file knows how its library works. It builds the values that bring out the worst in it,
//! and tells whether an input has such values. None of them knows a format or a language.

mod buckets;
mod pivots;
mod probes;
pub mod thue_morse;

pub use buckets::{Growth, Stage};
pub use probes::Probing;

use crate::model::Verdict;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// Fewer steps of a table or a sort fit any time limit.
const LEAST_WORK: u64 = 20_000_000;
/// A longer line is an array, and not a row of a table.
const MOST_COLUMNS: usize = 8;

/// Something in a program that an input can be built against.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hack {
    /// C++'s `unordered_map` and `unordered_set`.
    Buckets(Growth),
    /// Python's `dict` and `set`.
    Probes(Probing),
    /// `Arrays.sort` of a primitive array, in Java 7 to 13.
    Pivots,
    /// A polynomial hash of a word, modulo 2^64.
    WrappingHash,
}

/// What the values of one name may be, in one test.
pub struct Room {
    pub count: usize,
    pub values: RangeInclusive<i128>,
    pub is_distinct: bool,
}

/// How to build the values of one name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Sequence {
    Multiples(buckets::Multiples),
    Blockade(probes::Blockade),
    PoorPivots { count: usize },
}

impl Room {
    /// How many values it has that are above zero. More than this are never needed.
    fn span(&self) -> usize {
        let span = self.values.end() - least_key(&self.values) + 1;
        span.clamp(0, isize::MAX as i128) as usize
    }
}

/// Keys are positive, since a negative number's hash is not the number in every language.
fn least_key(values: &RangeInclusive<i128>) -> i128 {
    (*values.start()).max(1)
}

impl Sequence {
    /// There may be fewer than there are rows. Any values will do for the rest.
    pub fn values(self, allowed: RangeInclusive<i128>) -> Vec<i128> {
        let least = least_key(&allowed);
        match self {
            Self::Multiples(multiples) => multiples.keys(least),
            Self::Blockade(blockade) => blockade.keys(least, *allowed.end()),
            Self::PoorPivots { count } => {
                let ranks = pivots::worst_ranks(count).into_iter();
                ranks.map(|rank| allowed.start() + rank as i128).collect()
            }
        }
    }
}

impl Hack {
    /// Those that could break a time limit, the likeliest first. A hash of words has none.
    pub fn sequences(&self, room: &Room) -> Vec<Sequence> {
        match self {
            Self::Buckets(growth) => {
                let both = [growth.against_values(room), growth.against_sums(room)];
                Vec::from_iter(both.into_iter().flatten().map(Sequence::Multiples))
            }
            Self::Probes(probing) => Vec::from_iter(probing.against(room).map(Sequence::Blockade)),
            Self::Pivots if pivots::is_worthwhile(room) => {
                vec![Sequence::PoorPivots { count: room.count }]
            }
            Self::Pivots | Self::WrappingHash => Vec::new(),
        }
    }

    /// Whether it can bring a program to this verdict.
    pub fn may_cause(&self, verdict: Verdict) -> bool {
        match self {
            Self::Buckets(_) | Self::Probes(_) => verdict == Verdict::TimeLimit,
            // The sort calls itself once for every four elements.
            Self::Pivots => verdict != Verdict::WrongAnswer,
            Self::WrappingHash => verdict == Verdict::WrongAnswer,
        }
    }

    /// The cause and the cure, if the input has what this hack builds, whoever made it.
    pub fn cause_in(&self, input: &str) -> Option<String> {
        let columns = || columns(input).into_iter();
        match self {
            Self::Buckets(growth) => columns().find_map(|keys| growth.cause_in(&keys)),
            Self::Probes(probing) => columns().find_map(|keys| probing.cause_in(&keys)),
            Self::Pivots => columns().find_map(|values| pivots::cause_in(&values)),
            Self::WrappingHash => thue_morse::cause_in(input),
        }
    }
}

/// The integers of each long line, and of each place in the short lines of one length.
fn columns(input: &str) -> Vec<Vec<i128>> {
    let mut arrays = Vec::new();
    let mut places = BTreeMap::<_, Vec<i128>>::new();
    for line in input.lines() {
        let words = line.split_ascii_whitespace();
        let length = words.clone().count();
        let numbers = words.map(|word| word.parse().ok());
        if length > MOST_COLUMNS {
            arrays.push(numbers.flatten().collect());
            continue;
        }
        for (place, number) in numbers.enumerate() {
            places.entry((length, place)).or_default().extend(number);
        }
    }
    arrays.extend(places.into_values());
    arrays
}
