//! The things that all examples may share, each of which may be a rule of the problem.

use super::formula::{FieldId, Formula};
pub use crate::format::syntax::Relation;
use std::collections::BTreeSet;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Habit {
    Compare(Comparison),
    Remainder {
        field: FieldId,
        modulus: i64,
        remainder: i64,
    },
    Among {
        field: FieldId,
        words: Vec<String>,
    },
    NoLeadingZero(FieldId),
    Distinct(FieldId),
    DistinctPairs(FieldId, FieldId),
    Sorted(FieldId),
    Descending(FieldId),
    Graph(Graph, Shape),
    /// A mark is a token of an array, or a character of a word.
    Cells {
        field: FieldId,
        spot: Spot,
        mark: String,
    },
    /// A limit on a size over all the tests, which only a validator can reveal.
    Sum {
        field: FieldId,
        limit: i64,
    },
    /// A limit on a grid's area, likewise.
    Area {
        height: FieldId,
        width: FieldId,
        limit: i64,
    },

    // The rest are looked for only where there is no validator to refuse an input.
    /// A step on the way from the least measure in the examples down to a field's own bound.
    Least(FieldId, i64),
    Most(FieldId, i64),
    Alphabet(FieldId, BTreeSet<char>),
    /// The characters at one place of a word, from 1.
    CharacterAt(FieldId, i64, BTreeSet<char>),
    /// The first value of each array or list.
    Starts(FieldId, i64),
    NonZero(FieldId),
    Prime(FieldId),
    /// Each value is a multiple of the one before.
    Multiples(FieldId),
    /// The values have a whole mean.
    WholeMean(FieldId),
    /// A word's length against an earlier word's.
    Lengths(FieldId, Relation, FieldId),
}

/// A field's measure against a formula over earlier fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Comparison {
    pub field: FieldId,
    pub relation: Relation,
    pub formula: Formula,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Graph {
    pub nodes: FieldId,
    pub from: FieldId,
    pub to: FieldId,
    /// The first node's number: 0 or 1.
    pub base: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Only that both ends of each edge are nodes.
    Any,
    Connected,
    Simple,
    Acyclic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spot {
    First,
    Last,
    Border,
    /// Exactly one cell, anywhere.
    Once,
}

impl Habit {
    /// The field that it is about, or the first of two.
    pub fn subject(&self) -> FieldId {
        match self {
            Self::Compare(Comparison { field, .. })
            | Self::Remainder { field, .. }
            | Self::Among { field, .. }
            | Self::NoLeadingZero(field)
            | Self::Distinct(field)
            | Self::DistinctPairs(field, _)
            | Self::Sorted(field)
            | Self::Descending(field)
            | Self::Graph(Graph { from: field, .. }, _)
            | Self::Cells { field, .. }
            | Self::Sum { field, .. }
            | Self::Area { height: field, .. }
            | Self::Least(field, _)
            | Self::Most(field, _)
            | Self::Alphabet(field, _)
            | Self::CharacterAt(field, ..)
            | Self::Starts(field, _)
            | Self::NonZero(field)
            | Self::Prime(field)
            | Self::Multiples(field)
            | Self::WholeMean(field)
            | Self::Lengths(field, ..) => *field,
        }
    }
}
