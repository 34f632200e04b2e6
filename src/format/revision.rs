//! An edit of an input: rows to leave out and values to change. Rebuilding the input mends
//! whatever depended on them.

use super::build::{Wishes, build};
use super::generate::Drawer;
use super::interval::Interval;
use super::model::{FieldId, Model, ROOT, ScopeId};
use super::spec::Instance;
use super::table::{Cell, Table};
use super::walk::Walk;
use std::ops::Range;

/// New values for some rows of a field.
struct Change<'a> {
    field: FieldId,
    rows: Range<usize>,
    new_value: Box<dyn Fn(usize, i128) -> i128 + 'a>,
}

/// Rows of one scope that stand in for others.
struct Rearrangement {
    scope: ScopeId,
    first_row: usize,
    sources: Vec<u32>,
}

/// Rows are known by their numbers in the original.
pub struct Revision<'a> {
    pub original: &'a Instance,
    pub model: &'a Model,
    pub table: &'a Table,
    /// For each scope, which of its rows are left out. Empty if none is.
    dropped: Vec<Vec<bool>>,
    changes: Vec<Change<'a>>,
    rearrangement: Option<Rearrangement>,
}

impl<'a> Revision<'a> {
    pub fn of(original: &'a Instance) -> Self {
        Self {
            original,
            model: original.model(),
            table: original.table(),
            dropped: vec![Vec::new(); original.model().scopes.len()],
            changes: Vec::new(),
            rearrangement: None,
        }
    }

    pub fn drop_rows(&mut self, scope: ScopeId, rows: impl IntoIterator<Item = usize>) {
        let dropped = &mut self.dropped[scope];
        dropped.resize(self.table.rows(scope), false);
        for row in rows {
            dropped[row] = true;
        }
    }

    pub fn is_dropped(&self, scope: ScopeId, row: usize) -> bool {
        self.dropped[scope].get(row) == Some(&true)
    }

    /// `new_value` is given the row, and its value after earlier changes.
    pub fn change(
        &mut self,
        field: FieldId,
        rows: Range<usize>,
        new_value: impl Fn(usize, i128) -> i128 + 'a,
    ) {
        self.changes.push(Change {
            field,
            rows,
            new_value: Box::new(new_value),
        });
    }

    pub fn change_all(&mut self, field: FieldId, new_value: impl Fn(i128) -> i128 + 'a) {
        self.change(field, 0..usize::MAX, move |_, value| new_value(value));
    }

    pub fn set(&mut self, cell: Cell, value: i128) {
        self.change(cell.field, cell.row..cell.row + 1, move |_, _| value);
    }

    /// Puts copies of the rows `sources` in place of those from `first_row` on.
    pub fn rearrange(&mut self, scope: ScopeId, first_row: usize, sources: Vec<u32>) {
        self.rearrangement = Some(Rearrangement {
            scope,
            first_row,
            sources,
        });
    }

    /// Values that the original lacks are the simplest there are.
    pub fn apply(&self) -> Option<Instance> {
        self.apply_with(None)
    }

    /// Values that the original lacks come from `filler`.
    pub fn apply_with(&self, filler: Option<Drawer>) -> Option<Instance> {
        let mut sources = vec![Source::default(); self.model.scopes.len()];
        sources[ROOT].row = Some(0);
        let reading = build(
            self.model,
            &mut Replay {
                revision: self,
                sources,
                filler,
            },
        )
        .ok()?;
        Some(self.original.spec.instance(reading))
    }

    fn value(&self, cell: Cell) -> Option<i128> {
        let changes = self
            .changes
            .iter()
            .filter(|change| change.field == cell.field && change.rows.contains(&cell.row));
        Some(changes.fold(self.table.get(cell)?, |value, change| {
            (change.new_value)(cell.row, value)
        }))
    }

    fn stand_in(&self, scope: ScopeId, row: usize) -> Option<usize> {
        let moved = self
            .rearrangement
            .as_ref()
            .filter(|moved| moved.scope == scope)?;
        Some(*moved.sources.get(row.checked_sub(moved.first_row)?)? as usize)
    }
}

/// Where in the original a scope's rows are being copied from.
#[derive(Clone, Default)]
struct Source {
    row: Option<usize>,
    later_rows: Range<usize>,
}

struct Replay<'a, 'b> {
    revision: &'a Revision<'a>,
    sources: Vec<Source>,
    filler: Option<Drawer<'b>>,
}

impl Wishes for Replay<'_, '_> {
    fn begin_run(&mut self, walk: &Walk, scope: ScopeId) {
        let parent_row = self.sources[walk.model.scopes[scope].parent].row;
        let run = parent_row.and_then(|row| self.revision.table.run(scope, row));
        if let Some(filler) = self.filler.as_mut().filter(|_| run.is_none()) {
            filler.begin_run(walk, scope);
        }
        self.sources[scope].later_rows = run.unwrap_or_default();
    }

    fn begin_row(&mut self, scope: ScopeId) {
        let revision = self.revision;
        let source = &mut self.sources[scope];
        let row = source
            .later_rows
            .find(|&row| !revision.is_dropped(scope, row));
        source.row = row.map(|row| revision.stand_in(scope, row).unwrap_or(row));
    }

    fn wish(&mut self, walk: &Walk, field: FieldId, allowed: Interval, is_retry: bool) -> i128 {
        let model = walk.model;
        let scope = model.fields[field].scope;
        let row = self.sources[scope].row.filter(|_| !is_retry);
        if let Some(value) = row.and_then(|row| self.revision.value(Cell { field, row })) {
            return value;
        }
        // An edge that is added to a connected graph has its newest node to reach.
        let is_added = self.sources[model.scopes[scope].parent].row.is_some() && !is_retry;
        if is_added
            && model
                .graphs
                .iter()
                .any(|graph| graph.connected.is_some() && graph.ends[1] == field)
        {
            return allowed.high;
        }
        self.filler
            .as_mut()
            .map_or(0, |filler| filler.wish(walk, field, allowed, is_retry))
    }

    fn can_vary(&self) -> bool {
        self.filler.is_some()
    }
}
