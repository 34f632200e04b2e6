//! An edit of an input: rows to leave out and values to change. Rebuilding the input mends
//! whatever depended on them.

use super::build::{Wishes, build};
use super::interval::Interval;
use super::model::{FieldId, Model, ROOT, ScopeId};
use super::spec::Instance;
use super::table::{Cell, Table};
use super::walk::Walk;
use std::collections::{HashMap, VecDeque};
use std::ops::Range;

/// New values for some rows of a field.
struct Change<'a> {
    field: FieldId,
    rows: Range<usize>,
    new_value: Box<dyn Fn(usize, i128) -> i128 + 'a>,
}

/// Where a row of the new input comes from.
#[derive(Clone, Copy, Default)]
pub enum Origin<'a> {
    /// A row of the original, with its changes.
    Own(usize),
    /// A row of another input in the same format.
    Borrowed(&'a Table, usize),
    #[default]
    New,
}

/// All the values of one run of a field, however many it had.
pub struct Rewrite {
    pub field: FieldId,
    pub parent_row: usize,
    pub values: Vec<i128>,
}

/// Rows are known by their numbers in the original.
pub struct Revision<'a> {
    pub original: &'a Instance,
    pub model: &'a Model,
    pub table: &'a Table,
    /// For each scope, which of its rows are left out. Empty if none is.
    dropped: Vec<Vec<bool>>,
    changes: Vec<Change<'a>>,
    pub rewrites: Vec<Rewrite>,
    /// The rows that replace a run, by its scope and the row of its parent.
    arrangements: HashMap<(ScopeId, usize), Vec<Origin<'a>>>,
}

impl<'a> Revision<'a> {
    pub fn of(original: &'a Instance) -> Self {
        Self {
            original,
            model: original.model(),
            table: original.table(),
            dropped: vec![Vec::new(); original.model().scopes.len()],
            changes: Vec::new(),
            rewrites: Vec::new(),
            arrangements: HashMap::new(),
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

    /// Puts these rows in place of the run that a scope has for one row of its parent.
    pub fn rearrange(&mut self, scope: ScopeId, parent_row: usize, rows: Vec<Origin<'a>>) {
        self.arrangements.insert((scope, parent_row), rows);
    }

    /// Values that the original lacks are the simplest there are.
    pub fn apply(&self) -> Option<Instance> {
        self.apply_with(None)
    }

    /// Values that the original lacks come from `filler`.
    pub fn apply_with(&self, filler: Option<&mut dyn Wishes>) -> Option<Instance> {
        let mut sources = vec![Source::default(); self.model.scopes.len()];
        sources[ROOT].row = Origin::Own(0);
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
}

/// Where a scope's rows are being copied from.
#[derive(Clone, Default)]
struct Source<'a> {
    row: Origin<'a>,
    /// The rows to come are these of the original, or else those that are `arranged`.
    later_rows: Range<usize>,
    arranged: VecDeque<Origin<'a>>,
}

struct Replay<'a, 'b> {
    revision: &'a Revision<'a>,
    sources: Vec<Source<'a>>,
    filler: Option<&'b mut dyn Wishes>,
}

impl<'a> Replay<'a, '_> {
    /// `None` if there is no run to copy.
    fn source_under(&self, parent: Origin<'a>, scope: ScopeId) -> Option<Source<'a>> {
        let mut source = Source::default();
        match parent {
            Origin::Own(row) => match self.revision.arrangements.get(&(scope, row)) {
                Some(rows) => source.arranged.extend(rows),
                None => source.later_rows = self.revision.table.run(scope, row)?,
            },
            Origin::Borrowed(table, row) => {
                let rows = table.run(scope, row)?;
                source.arranged = rows.map(|row| Origin::Borrowed(table, row)).collect();
            }
            Origin::New => return None,
        }
        Some(source)
    }

    fn rewritten(&self, walk: &Walk, field: FieldId) -> Option<i128> {
        let scope = walk.model.fields[field].scope;
        let Origin::Own(parent_row) = self.sources[walk.model.scopes[scope].parent].row else {
            return None;
        };
        let mut rewrites = self.revision.rewrites.iter();
        let rewrite = rewrites.find(|it| it.field == field && it.parent_row == parent_row)?;
        let frame = walk.frames[scope].as_ref()?;
        rewrite.values.get(frame.row - frame.run.start).copied()
    }
}

impl Wishes for Replay<'_, '_> {
    fn begin_run(&mut self, walk: &Walk, scope: ScopeId) {
        let source = self.source_under(self.sources[walk.model.scopes[scope].parent].row, scope);
        if let Some(filler) = self.filler.as_mut().filter(|_| source.is_none()) {
            filler.begin_run(walk, scope);
        }
        self.sources[scope] = source.unwrap_or_default();
    }

    fn begin_row(&mut self, scope: ScopeId) {
        let revision = self.revision;
        let source = &mut self.sources[scope];
        let kept = source
            .later_rows
            .find(|&row| !revision.is_dropped(scope, row));
        let row = kept.map(Origin::Own).or(source.arranged.pop_front());
        source.row = row.unwrap_or_default();
    }

    fn wish(&mut self, walk: &Walk, field: FieldId, allowed: Interval, is_retry: bool) -> i128 {
        let model = walk.model;
        let scope = model.fields[field].scope;
        if let Some(value) = self.rewritten(walk, field) {
            return value;
        }
        let copied = match self.sources[scope].row {
            Origin::Own(row) => self.revision.value(Cell { field, row }),
            Origin::Borrowed(table, row) => table.get(Cell { field, row }),
            Origin::New => None,
        };
        if let Some(value) = copied.filter(|_| !is_retry) {
            return value;
        }
        // An edge that is added to a connected graph has its newest node to reach.
        let parent = self.sources[model.scopes[scope].parent].row;
        let is_added = !matches!(parent, Origin::New) && !is_retry;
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
