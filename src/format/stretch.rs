//! Makes a large input by repeating the rows of a small one. That keeps many rules which no format
//! states, and which random rows break: an order, a walk that stays on its board, facts that agree.

use super::Instance;
use super::build::{Wishes, build};
use super::generate::{Aim, Drawer};
use super::interval::Interval;
use super::model::{FieldId, Model, ROOT, ScopeId};
use super::table::Cell;
use super::walk::Walk;
use crate::model::Entropy;
use std::ops::Range;

/// How a short run fills a long one.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Repetition {
    /// `aabbcc`.
    InPlace,
    /// `abcabca`. Each round gets nodes of its own, while they last.
    Rounds,
    /// `abcabc`: sizes are cut down to whole rounds.
    WholeRounds,
}

/// A small input, and which of its fields are drawn anew and not copied.
#[derive(Clone)]
pub struct Stretch {
    original: Instance,
    repetition: Repetition,
    is_drawn: Vec<bool>,
}

/// One more field to draw anew.
#[derive(Clone, Copy)]
pub struct Liberty {
    field: FieldId,
    pub is_size: bool,
}

/// Copies of it would break the format itself.
fn cannot_repeat(model: &Model, field: FieldId) -> bool {
    let mut connected = model.graphs.iter().filter(|each| each.connected.is_some());
    let is_distinct = model.distinct.iter().any(|rule| rule.fields == [field]);
    connected.any(|graph| graph.ends.contains(&field))
        || (is_distinct && model.indexed_size(field).is_none())
}

impl Stretch {
    /// It starts as a plain copy, as far as the format lets rows repeat.
    pub fn of(original: Instance, entropy: &mut Entropy) -> Self {
        use Repetition::*;
        let model = original.model();
        let is_drawn = (0..model.fields.len()).map(|field| cannot_repeat(model, field));
        Self {
            is_drawn: is_drawn.collect(),
            repetition: [InPlace, Rounds, WholeRounds][entropy.below(3)],
            original,
        }
    }

    /// The sizes and the numbers outside any row, which may have to make room for them.
    pub fn outer_liberties(&self) -> Vec<Liberty> {
        self.liberties(true)
    }

    /// The values within rows.
    pub fn inner_liberties(&self) -> Vec<Liberty> {
        self.liberties(false)
    }

    fn liberties(&self, are_outer: bool) -> Vec<Liberty> {
        let model = self.original.model();
        let copied = (0..model.fields.len())
            .filter(|&field| !self.is_drawn[field] && model.fields[field].total().is_none());
        let liberties = copied.map(|field| Liberty {
            field,
            is_size: model.sizes.contains(&field),
        });
        let is_outer = |each: &Liberty| each.is_size || model.fields[each.field].scope == ROOT;
        liberties
            .filter(|each| is_outer(each) == are_outer)
            .collect()
    }

    pub fn with(&self, liberty: Liberty) -> Self {
        let mut freer = self.clone();
        freer.is_drawn[liberty.field] = true;
        freer
    }

    /// Draws as `aim` says whatever is not copied.
    pub fn make(&self, aim: &Aim, entropy: &mut Entropy) -> Option<Instance> {
        let model = self.original.model();
        let mut sources = vec![Source::default(); model.scopes.len()];
        sources[ROOT].row = Some(0);
        let mut copier = Copier {
            stretch: self,
            sources,
            drawer: Drawer::aimed(model, aim, entropy),
        };
        let reading = build(model, &mut copier).ok()?;
        Some(self.original.spec.instance(reading))
    }
}

/// Where in the original a scope's rows are being copied from.
#[derive(Clone, Default)]
struct Source {
    run: Range<usize>,
    row: Option<usize>,
    round: usize,
    rows_begun: usize,
    rows_wanted: usize,
}

struct Copier<'a> {
    stretch: &'a Stretch,
    sources: Vec<Source>,
    drawer: Drawer<'a>,
}

impl Copier<'_> {
    fn original_value(&self, model: &Model, field: FieldId) -> Option<i128> {
        let row = self.sources[model.fields[field].scope].row?;
        self.stretch.original.table().get(Cell { field, row })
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
        let run = parent_row.and_then(|row| self.stretch.original.table().run(scope, row));
        self.sources[scope] = Source {
            run: run.unwrap_or_default(),
            rows_wanted: walk.frames[scope].as_ref().map_or(0, |new| new.run.len()),
            ..Source::default()
        };
    }

    fn begin_row(&mut self, scope: ScopeId) {
        let source = &mut self.sources[scope];
        let rows = source.run.len().max(1);
        let position = match self.stretch.repetition {
            Repetition::InPlace => source.rows_begun * rows / source.rows_wanted,
            Repetition::Rounds | Repetition::WholeRounds => source.rows_begun,
        };
        source.row = source.run.clone().nth(position % rows);
        source.round = position / rows;
        source.rows_begun += 1;
    }

    fn wish(&mut self, walk: &Walk, field: FieldId, allowed: Interval, is_retry: bool) -> i128 {
        let original = self.original_value(walk.model, field);
        if let Some(value) = original.filter(|_| !is_retry && !self.stretch.is_drawn[field]) {
            return value + self.shift(walk, field).unwrap_or(0);
        }
        let drawn = self.drawer.wish(walk, field, allowed, is_retry);
        let is_in_rounds =
            self.stretch.repetition == Repetition::WholeRounds && walk.model.sizes.contains(&field);
        match original {
            Some(round) if is_in_rounds && (1..=drawn).contains(&round) => drawn - drawn % round,
            _ => drawn,
        }
    }

    fn can_vary(&self) -> bool {
        true
    }
}
