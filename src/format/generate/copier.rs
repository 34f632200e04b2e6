//! Makes a large input by repeating the rows of a small one. That keeps many rules which no format
//! states, and which random rows break: an order, a walk that stays on its board, facts that agree.

use super::drawer::Drawer;
use super::recipe::Fill;
use crate::format::build::Wishes;
use crate::format::interval::Interval;
use crate::format::model::{FieldId, Model, ROOT, ScopeId};
use crate::format::spec::Instance;
use crate::format::table::Cell;
use crate::format::walk::Walk;
use std::ops::Range;

/// How a short run fills a long one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Repetition {
    /// `aabbcc`.
    InPlace,
    /// `abcabca`. Each round gets nodes of its own, while they last.
    Rounds,
    /// `abcabc`: sizes are cut down to whole rounds.
    WholeRounds,
}

/// A small input for a recipe to copy from.
#[derive(Clone)]
pub struct Example {
    pub input: Instance,
    pub repetition: Repetition,
}

/// Where in the example a scope's rows are being copied from.
#[derive(Clone, Default)]
struct Source {
    run: Range<usize>,
    row: Option<usize>,
    round: usize,
    rows_begun: usize,
    rows_wanted: usize,
}

/// Copies the fields that a recipe says to, and leaves the others to a drawer.
pub struct Copier<'a> {
    example: &'a Example,
    fills: &'a [Fill],
    sources: Vec<Source>,
    drawer: Drawer<'a>,
}

impl<'a> Copier<'a> {
    pub fn new(example: &'a Example, fills: &'a [Fill], drawer: Drawer<'a>) -> Self {
        let mut sources = vec![Source::default(); example.input.model().scopes.len()];
        sources[ROOT].row = Some(0);
        Self {
            example,
            fills,
            sources,
            drawer,
        }
    }

    fn original_value(&self, model: &Model, field: FieldId) -> Option<i128> {
        let row = self.sources[model.fields[field].scope].row?;
        self.example.input.table().get(Cell { field, row })
    }

    /// How far an index moves, to the nodes of its round.
    fn shift(&self, walk: &Walk, index: FieldId) -> Option<i128> {
        let model = walk.model;
        let size = model.indexed_size(index)?;
        let nodes_a_round = self.original_value(model, size)?;
        let nodes = walk.table.columns[size].get(walk.row(model.fields[size].scope))?;
        let rows = model.repetition_around(model.fields[index].scope)?;
        let round = self.sources[rows].round as i128;
        Some(nodes_a_round * round.checked_rem(nodes.checked_div(nodes_a_round)?)?)
    }
}

impl Wishes for Copier<'_> {
    fn begin_run(&mut self, walk: &Walk, scope: ScopeId) {
        self.drawer.begin_run(walk, scope);
        let parent_row = self.sources[walk.model.scopes[scope].parent].row;
        let run = parent_row.and_then(|row| self.example.input.table().run(scope, row));
        self.sources[scope] = Source {
            run: run.unwrap_or_default(),
            rows_wanted: walk.frames[scope].as_ref().map_or(0, |new| new.run.len()),
            ..Source::default()
        };
    }

    fn begin_row(&mut self, scope: ScopeId) {
        let source = &mut self.sources[scope];
        let rows = source.run.len().max(1);
        let position = match self.example.repetition {
            Repetition::InPlace => source.rows_begun * rows / source.rows_wanted,
            Repetition::Rounds | Repetition::WholeRounds => source.rows_begun,
        };
        source.row = source.run.clone().nth(position % rows);
        source.round = position / rows;
        source.rows_begun += 1;
    }

    fn wish(&mut self, walk: &Walk, field: FieldId, allowed: Interval, is_retry: bool) -> i128 {
        let original = self.original_value(walk.model, field);
        if let Some(value) = original.filter(|_| !is_retry && self.fills[field] == Fill::Copied) {
            return value + self.shift(walk, field).unwrap_or(0);
        }
        let drawn = self.drawer.wish(walk, field, allowed, is_retry);
        let is_in_rounds =
            self.example.repetition == Repetition::WholeRounds && walk.model.sizes.contains(&field);
        match original {
            Some(round) if is_in_rounds && (1..=drawn).contains(&round) => drawn - drawn % round,
            _ => drawn,
        }
    }

    fn can_vary(&self) -> bool {
        true
    }
}
