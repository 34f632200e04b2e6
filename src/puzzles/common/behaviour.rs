//! Sets of behaviours: the things that a right solution has to do on a board.

/// A behaviour is a kind and one of its cases, such as a direction.
pub struct Kind {
    pub name: &'static str,
    pub cases: &'static [&'static str],
    /// The corpus keeps the smallest board for each of its cases.
    pub is_boundary: bool,
}

pub const DIRECTIONS: &[&str] = &["up", "down", "left", "right"];
/// Shortest paths may all have to do a thing, yet each in its own direction.
pub const WAYS: &[&str] = &["up", "down", "left", "right", "some-way"];
const CASES_PER_KIND: usize = 8;
const WORDS: usize = 8;
pub const MAX_BEHAVIOURS: usize = 64 * WORDS;

/// Declares an index constant for each kind, and the `KINDS` table.
macro_rules! kinds {
    ($($constant:ident $name:literal $cases:expr, $boundary:literal;)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum KindIndex { $($constant),* }
        $(pub const $constant: usize = KindIndex::$constant as usize;)*
        pub const KINDS: &[$crate::puzzles::common::behaviour::Kind] = &[
            $($crate::puzzles::common::behaviour::Kind { name: $name, cases: $cases, is_boundary: $boundary }),*
        ];
    };
}
pub(crate) use kinds;

/// A behaviour of one of the first 16 kinds, as a bit. Searches carry these along paths.
pub fn tag(kind: usize, case: usize) -> u128 {
    1 << (kind * CASES_PER_KIND + case)
}

/// The tags for one direction of a kind whose cases are [`WAYS`].
pub fn directed(holds: bool, kind: usize, way: usize) -> u128 {
    if holds {
        tag(kind, way) | tag(kind, WAYS.len() - 1)
    } else {
        0
    }
}

pub fn kind_of(behaviour: usize) -> usize {
    behaviour / CASES_PER_KIND
}

pub fn name(kinds: &[Kind], behaviour: usize) -> String {
    let kind = &kinds[kind_of(behaviour)];
    format!("{}-{}", kind.name, kind.cases[behaviour % CASES_PER_KIND])
}

/// The index of the first of `bounds` that `value` does not exceed, or one past the last.
pub fn bucket(value: usize, bounds: &[usize]) -> usize {
    bounds.iter().take_while(|&&bound| value > bound).count()
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Behaviours([u64; WORDS]);

impl Behaviours {
    pub fn add(&mut self, kind: usize, case: usize) {
        assert!(case < CASES_PER_KIND);
        let behaviour = kind * CASES_PER_KIND + case;
        self.0[behaviour / 64] |= 1 << (behaviour % 64);
    }

    pub fn add_if(&mut self, holds: bool, kind: usize, case: usize) {
        if holds {
            self.add(kind, case);
        }
    }

    pub fn add_tags(&mut self, tags: u128) {
        self.0[0] |= tags as u64;
        self.0[1] |= (tags >> 64) as u64;
    }

    pub fn contains(&self, behaviour: usize) -> bool {
        self.0[behaviour / 64] >> (behaviour % 64) & 1 == 1
    }

    pub fn iter(self) -> impl Iterator<Item = usize> {
        self.0.into_iter().enumerate().flat_map(|(word, mut bits)| {
            std::iter::from_fn(move || {
                let bit = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
                bits &= bits - 1;
                Some(word * 64 + bit)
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
