//! Sets of behaviours: the things that a right solution has to do on a board.
//!
//! A behaviour is a kind and one of its cases, such as "enters-wall" and "left".
//! Its number comes from the places of both in their declarations. Seeded output
//! and the corpus depend on those numbers, so reordering either changes them.

use crate::puzzles::grid::Direction;
use std::marker::PhantomData;
use std::ops::{BitAnd, BitOr};

/// Every kind takes this many numbers, however few cases it has.
const CASES_PER_KIND: usize = 8;
const MAX_KINDS: usize = 64;
pub const MAX_BEHAVIOURS: usize = MAX_KINDS * CASES_PER_KIND;
/// How many kinds fit in [`Tags`].
const MAX_TAG_KINDS: usize = u128::BITS as usize / CASES_PER_KIND;
const WORD_BITS: usize = u64::BITS as usize;

/// A row of a family's table of kinds.
pub struct Kind {
    pub name: &'static str,
    pub cases: &'static [&'static str],
    /// The corpus keeps the smallest board for each of its cases.
    pub is_boundary: bool,
}

/// The type of a kind's cases. [`cases!`] and [`ranges!`] declare these.
pub trait Case: Copy {
    const NAMES: &[&str];

    /// Its place in [`NAMES`](Self::NAMES).
    fn index(self) -> usize;
}

/// Declares an enum of cases, with the name of each.
macro_rules! cases {
    ($(#[$doc:meta])* enum $type:ident {
        $($(#[$case_doc:meta])* $case:ident = $name:literal,)*
    }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $type { $($(#[$case_doc])* $case),* }

        impl $crate::puzzles::common::behaviour::Case for $type {
            const NAMES: &[&str] = &[$($name),*];

            fn index(self) -> usize {
                self as usize
            }
        }
    };
}
pub(crate) use cases;

/// Declares a wrapper of a count, whose case is the first range that holds it.
macro_rules! ranges {
    ($(#[$doc:meta])* struct $type:ident {
        $(..=$most:literal => $name:literal,)*
        else => $last_name:literal,
    }) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $type(pub usize);

        impl $crate::puzzles::common::behaviour::Case for $type {
            const NAMES: &[&str] = &[$($name,)* $last_name];

            fn index(self) -> usize {
                let Self(count) = self;
                [$($most),*].into_iter().take_while(|&most| count > most).count()
            }
        }
    };
}
pub(crate) use ranges;

/// Declares a constant for each kind, and the `KINDS` table.
///
/// Those under `moves` become [`TagKind`]s and those under `board` [`BoardKind`]s.
/// `boundary` after a name sets [`Kind::is_boundary`].
macro_rules! kinds {
    (
        moves { $($(#[$tag_doc:meta])* $tag:ident: $tag_cases:ty = $tag_name:literal;)* }
        board {
            $($(#[$doc:meta])* $kind:ident: $cases:ty = $name:literal $(, $flag:ident)?;)*
        }
    ) => {
        use $crate::puzzles::common::behaviour::{BoardKind, Case, Kind, TagKind};

        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum KindIndex { $($tag,)* $($kind,)* }

        $(
            $(#[$tag_doc])*
            pub const $tag: TagKind<$tag_cases> = TagKind::new(KindIndex::$tag as usize);
        )*
        $(
            $(#[$doc])*
            pub const $kind: BoardKind<$cases> = BoardKind::new(KindIndex::$kind as usize);
        )*

        pub const KINDS: &[Kind] = &[
            $(Kind { name: $tag_name, cases: <$tag_cases>::NAMES, is_boundary: false },)*
            $(Kind { name: $name, cases: <$cases>::NAMES, is_boundary: kinds!(@flag $($flag)?) },)*
        ];
    };
    (@flag boundary) => { true };
    (@flag) => { false };
}
pub(crate) use kinds;

impl Case for Direction {
    const NAMES: &[&str] = &["up", "down", "left", "right"];

    fn index(self) -> usize {
        self as usize
    }
}

/// Shortest paths may all have to do a thing, yet each in its own direction.
#[derive(Clone, Copy)]
pub enum Way {
    Going(Direction),
    Any,
}

impl Case for Way {
    const NAMES: &[&str] = &["up", "down", "left", "right", "some-way"];

    fn index(self) -> usize {
        match self {
            Self::Going(direction) => direction.index(),
            Self::Any => Direction::ALL.len(),
        }
    }
}

/// A kind that describes a whole board, with cases of type `C`.
#[derive(Clone, Copy)]
pub struct BoardKind<C> {
    /// Its place in the table of kinds.
    pub index: usize,
    cases: PhantomData<C>,
}

impl<C: Case> BoardKind<C> {
    /// Kinds are constants, so one that does not fit is a compile error.
    pub const fn new(index: usize) -> Self {
        assert!(index < MAX_KINDS, "too many kinds for `Behaviours`");
        assert!(C::NAMES.len() <= CASES_PER_KIND, "too many cases");
        Self {
            index,
            cases: PhantomData,
        }
    }
}

/// A kind that describes a move, with cases of type `C`.
#[derive(Clone, Copy)]
pub struct TagKind<C> {
    /// Its place in the table of kinds.
    pub index: usize,
    cases: PhantomData<C>,
}

impl<C: Case> TagKind<C> {
    /// Kinds are constants, so one that does not fit is a compile error.
    pub const fn new(index: usize) -> Self {
        assert!(index < MAX_TAG_KINDS, "too many kinds of move for `Tags`");
        assert!(C::NAMES.len() <= CASES_PER_KIND, "too many cases");
        Self {
            index,
            cases: PhantomData,
        }
    }
}

fn number(kind: usize, case: impl Case) -> usize {
    kind * CASES_PER_KIND + case.index()
}

pub fn kind_of(behaviour: usize) -> usize {
    behaviour / CASES_PER_KIND
}

pub fn name(kinds: &[Kind], behaviour: usize) -> String {
    let kind = &kinds[kind_of(behaviour)];
    format!("{}-{}", kind.name, kind.cases[behaviour % CASES_PER_KIND])
}

/// A set of behaviours of moves, small enough for a search to carry along every path.
#[derive(Clone, Copy)]
pub struct Tags(u128);

impl Tags {
    pub const NONE: Self = Self(0);
    /// What an intersection starts from.
    pub const ALL: Self = Self(u128::MAX);

    #[inline]
    pub fn add<C: Case>(&mut self, kind: TagKind<C>, case: C) {
        self.0 |= 1 << number(kind.index, case);
    }

    #[inline]
    pub fn add_if<C: Case>(&mut self, holds: bool, kind: TagKind<C>, case: C) {
        if holds {
            self.add(kind, case);
        }
    }

    /// Adds both the direction and [`Way::Any`].
    #[inline]
    pub fn add_way(&mut self, kind: TagKind<Way>, direction: Direction) {
        self.add(kind, Way::Going(direction));
        self.add(kind, Way::Any);
    }

    #[inline]
    pub fn contains<C: Case>(self, kind: TagKind<C>, case: C) -> bool {
        self.0 >> number(kind.index, case) & 1 == 1
    }
}

impl BitOr for Tags {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Tags {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Behaviours {
    words: [u64; MAX_BEHAVIOURS / WORD_BITS],
}

impl Behaviours {
    pub fn add<C: Case>(&mut self, kind: BoardKind<C>, case: C) {
        let behaviour = number(kind.index, case);
        self.words[behaviour / WORD_BITS] |= 1 << (behaviour % WORD_BITS);
    }

    pub fn add_if<C: Case>(&mut self, holds: bool, kind: BoardKind<C>, case: C) {
        if holds {
            self.add(kind, case);
        }
    }

    pub fn add_tags(&mut self, Tags(bits): Tags) {
        self.words[0] |= bits as u64;
        self.words[1] |= (bits >> WORD_BITS) as u64;
    }

    pub fn contains(&self, behaviour: usize) -> bool {
        self.words[behaviour / WORD_BITS] >> (behaviour % WORD_BITS) & 1 == 1
    }

    pub fn iter(self) -> impl Iterator<Item = usize> {
        self.words
            .into_iter()
            .enumerate()
            .flat_map(|(word, mut bits)| {
                std::iter::from_fn(move || {
                    let bit = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
                    bits &= bits - 1;
                    Some(word * WORD_BITS + bit)
                })
            })
    }

    #[cfg(test)]
    pub fn names(self, kinds: &[Kind]) -> Vec<String> {
        self.iter()
            .map(|behaviour| name(kinds, behaviour))
            .collect()
    }
}
