//! The first two values of each repeated line, where no pair may recur.

use crate::format::infer::draft::Draft;
use crate::format::infer::formula::FieldId;
use crate::format::infer::habit::{Habit, Shape};

pub enum Pairs {
    Edges(Edges),
    Points(Points),
}

/// A path, then ever longer chords: connected, simple and acyclic for as long as can be.
pub struct Edges {
    nodes: i64,
    base: i64,
    start: i64,
    length: i64,
    is_reversed: bool,
    /// Once every pair is taken they are taken again, the other way round if cycles are allowed.
    may_turn: bool,
}

/// A lattice, row by row. Each row runs backwards, so that the first of a pair is the lesser.
pub struct Points {
    first_row: i64,
    last_column: i64,
    width: i64,
    taken: i64,
}

impl Pairs {
    /// `None` if any values will do for a line of these fields.
    pub fn new(draft: &Draft, fields: &[FieldId], current: &[Option<i64>]) -> Option<Self> {
        let [first, second, ..] = *fields else {
            return None;
        };
        let has = |habit: Habit| draft.habits.contains(&habit);
        let must_differ = has(Habit::DistinctPairs(first, second))
            && !has(Habit::Distinct(first))
            && !has(Habit::Distinct(second));
        let Some(graph) = draft.graph_of(first, Shape::Any) else {
            let across = &draft.fields[second];
            return must_differ.then_some(Self::Points(Points {
                first_row: draft.fields[first].low,
                last_column: across.high,
                width: across.high.saturating_sub(across.low).saturating_add(1),
                taken: 0,
            }));
        };
        let shapes = [Shape::Connected, Shape::Simple, Shape::Acyclic];
        let has_shape = shapes
            .into_iter()
            .any(|shape| has(Habit::Graph(graph, shape)));
        (must_differ || has_shape).then_some(Self::Edges(Edges {
            nodes: current[graph.nodes]?,
            base: graph.base,
            start: 0,
            length: 1,
            may_turn: !has(Habit::Graph(graph, Shape::Acyclic)),
            is_reversed: draft.limits(second).any(|limit| limit == first),
        }))
    }

    pub fn take(&mut self) -> [i64; 2] {
        match self {
            Self::Edges(edges) => edges.take(),
            Self::Points(points) => points.take(),
        }
    }
}

impl Edges {
    fn take(&mut self) -> [i64; 2] {
        let lesser = self.base + self.start;
        let edge = match self.is_reversed {
            true => [lesser + self.length, lesser],
            false => [lesser, lesser + self.length],
        };
        self.start += 1;
        if self.start + self.length >= self.nodes {
            self.start = 0;
            self.length += 1;
        }
        if self.length >= self.nodes {
            self.length = 1;
            self.is_reversed ^= self.may_turn;
        }
        edge
    }
}

impl Points {
    fn take(&mut self) -> [i64; 2] {
        let row = self.first_row.saturating_add(self.taken / self.width);
        let column = self.last_column - self.taken % self.width;
        self.taken += 1;
        [row, column]
    }
}
