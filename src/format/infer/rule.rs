//! The properties that examples may share, and whether they do.

use super::graph;
use super::model::Kind;
use super::table::Table;
use super::term::{FieldId, Term};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rule {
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
}

/// A field's measure against a term over earlier fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Comparison {
    pub field: FieldId,
    pub relation: Relation,
    pub term: Term,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Equal,
    AtMost,
    Below,
    AtLeast,
    Above,
    Differs,
}

impl Relation {
    pub fn holds(self, value: i64, term: i64) -> bool {
        match self {
            Self::Equal => value == term,
            Self::AtMost => value <= term,
            Self::Below => value < term,
            Self::AtLeast => value >= term,
            Self::Above => value > term,
            Self::Differs => value != term,
        }
    }

    /// How far below the term the field must stay, if it must.
    pub fn upper_gap(self) -> Option<i64> {
        match self {
            Self::Equal | Self::AtMost => Some(0),
            Self::Below => Some(1),
            _ => None,
        }
    }

    /// How far above the term the field must stay, if it must.
    pub fn lower_gap(self) -> Option<i64> {
        match self {
            Self::Equal | Self::AtLeast => Some(0),
            Self::Above => Some(1),
            _ => None,
        }
    }

    pub fn is_strict(self) -> bool {
        matches!(self, Self::Below | Self::Above | Self::Differs)
    }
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

impl Rule {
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
            | Self::Area { height: field, .. } => *field,
        }
    }

    pub fn holds(&self, table: &Table) -> bool {
        let field = self.subject();
        let column = &table.columns[field];
        let measures = &column.measures;
        match self {
            Self::Compare(Comparison { relation, term, .. }) => {
                let mut pairs = measures.iter().zip(table.term_values(field, *term));
                pairs.all(|(&value, term)| term.is_some_and(|term| relation.holds(value, term)))
            }
            Self::Remainder {
                modulus, remainder, ..
            } => measures
                .iter()
                .all(|value| value.rem_euclid(*modulus) == *remainder),
            Self::Among { words, .. } => table
                .words(field)
                .all(|word| words.iter().any(|listed| listed == word)),
            Self::NoLeadingZero(_) => table.words(field).all(|word| !word.starts_with('0')),
            Self::Distinct(_) if table.kinds[field] == Kind::Word => column
                .groups()
                .all(|group| are_distinct(group.map(|index| table.word(field, index)))),
            Self::Distinct(_) => column.groups().all(|group| are_distinct(&measures[group])),
            Self::DistinctPairs(_, second) => column.groups().all(|group| {
                let seconds = &table.columns[*second].measures[group.clone()];
                are_distinct(measures[group].iter().zip(seconds))
            }),
            Self::Sorted(_) => column.groups().all(|group| measures[group].is_sorted()),
            Self::Descending(_) => column
                .groups()
                .all(|group| measures[group].iter().rev().is_sorted()),
            Self::Graph(graph, shape) => graph::has_shape(table, *graph, *shape),
            Self::Cells { spot, mark, .. } => table
                .grids(field)
                .iter()
                .all(|rows| is_marked(table, field, rows, *spot, mark)),
            Self::Sum { limit, .. } => column.groups().all(|group| {
                let sum: i128 = measures[group].iter().copied().map(i128::from).sum();
                sum <= i128::from(*limit)
            }),
            Self::Area { width, limit, .. } => {
                let mut sides = measures.iter().zip(&table.columns[*width].measures);
                sides.all(|(height, width)| height.saturating_mul(*width) <= *limit)
            }
        }
    }
}

pub fn are_distinct<T: std::hash::Hash + Eq>(items: impl IntoIterator<Item = T>) -> bool {
    let mut seen = std::collections::HashSet::new();
    items.into_iter().all(|item| seen.insert(item))
}

fn is_marked<'a>(
    table: &Table<'a>,
    field: FieldId,
    rows: &[&'a str],
    spot: Spot,
    mark: &str,
) -> bool {
    let cells = |row: &'a str| table.cells(field, row);
    let starts_marked = |row: &&'a str| cells(row).next() == Some(mark);
    let ends_marked = |row: &&'a str| cells(row).next_back() == Some(mark);
    let is_all_marked = |row: &&'a str| cells(row).all(|cell| cell == mark);
    match spot {
        Spot::First => rows.first().is_some_and(starts_marked),
        Spot::Last => rows.last().is_some_and(ends_marked),
        Spot::Once => {
            let marked = rows
                .iter()
                .flat_map(|row| cells(row))
                .filter(|&cell| cell == mark);
            marked.take(2).count() == 1
        }
        Spot::Border => {
            rows.first()
                .into_iter()
                .chain(rows.last())
                .all(is_all_marked)
                && rows
                    .iter()
                    .all(|row| starts_marked(row) && ends_marked(row))
        }
    }
}
