//! The values of one input, in compact columns.

use super::model::{FieldId, Model, ScopeId};
use std::ops::Range;

/// Cells below this stand for an index into the wide values, counted from `i32::MIN`.
const LEAST_INLINE: i32 = -(1 << 30);

/// A field's values. Each takes room in proportion to its text: a byte while all are tiny, then
/// four, and sixteen more if it has ten digits.
#[derive(Clone)]
pub enum Column {
    Bytes(Vec<i8>),
    Packed { cells: Vec<i32>, wide: Vec<i128> },
}

fn pack(value: i128, wide: &mut Vec<i128>) -> i32 {
    match i32::try_from(value) {
        Ok(cell) if cell >= LEAST_INLINE => cell,
        _ => {
            wide.push(value);
            i32::MIN + (wide.len() - 1) as i32
        }
    }
}

impl Column {
    pub fn len(&self) -> usize {
        match self {
            Self::Bytes(cells) => cells.len(),
            Self::Packed { cells, .. } => cells.len(),
        }
    }

    pub fn get(&self, row: usize) -> Option<i128> {
        match self {
            Self::Bytes(cells) => cells.get(row).map(|&cell| cell.into()),
            Self::Packed { cells, wide } => match *cells.get(row)? {
                cell @ LEAST_INLINE.. => Some(cell.into()),
                cell => wide.get(cell.abs_diff(i32::MIN) as usize).copied(),
            },
        }
    }

    pub fn values(&self, rows: Range<usize>) -> impl Iterator<Item = i128> {
        rows.map_while(|row| self.get(row))
    }

    pub fn push(&mut self, value: i128) {
        match (&mut *self, i8::try_from(value)) {
            (Self::Bytes(cells), Ok(cell)) => cells.push(cell),
            (Self::Bytes(cells), Err(_)) => {
                *self = Self::Packed {
                    cells: cells.iter().map(|&cell| cell.into()).collect(),
                    wide: Vec::new(),
                };
                self.push(value);
            }
            (Self::Packed { cells, wide }, _) => cells.push(pack(value, wide)),
        }
    }

    fn truncate(&mut self, rows: usize) {
        match self {
            Self::Bytes(cells) => cells.truncate(rows),
            Self::Packed { cells, .. } => cells.truncate(rows),
        }
    }
}

/// One value's place in a table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Cell {
    pub field: FieldId,
    pub row: usize,
}

#[derive(Clone)]
pub struct Table {
    pub columns: Vec<Column>,
    /// For each scope, where its run ends for each row of its parent.
    ends: Vec<Vec<u32>>,
}

impl Table {
    pub fn new(model: &Model) -> Self {
        Self {
            columns: vec![Column::Bytes(Vec::new()); model.fields.len()],
            ends: vec![Vec::new(); model.scopes.len()],
        }
    }

    pub fn get(&self, cell: Cell) -> Option<i128> {
        self.columns[cell.field].get(cell.row)
    }

    /// The rows of all the runs of a scope so far.
    pub fn rows(&self, scope: ScopeId) -> usize {
        self.ends[scope].last().map_or(0, |&end| end as usize)
    }

    pub fn runs(&self, scope: ScopeId) -> impl Iterator<Item = Range<usize>> {
        (0..).map_while(move |parent_row| self.run(scope, parent_row))
    }

    /// The rows of a scope that belong to one row of its parent.
    pub fn run(&self, scope: ScopeId, parent_row: usize) -> Option<Range<usize>> {
        let end = *self.ends[scope].get(parent_row)?;
        Some(self.start(scope, parent_row)..end as usize)
    }

    /// A field's values in the run that belongs to one row of its scope's parent.
    pub fn run_values(
        &self,
        model: &Model,
        field: FieldId,
        parent_row: usize,
    ) -> impl Iterator<Item = i128> {
        let run = self.run(model.fields[field].scope, parent_row);
        self.columns[field].values(run.unwrap_or_default())
    }

    /// The row of a scope's parent that one of its rows belongs to.
    pub fn parent_row(&self, scope: ScopeId, row: usize) -> usize {
        self.ends[scope].partition_point(|&end| end as usize <= row)
    }

    fn start(&self, scope: ScopeId, parent_row: usize) -> usize {
        let ends = &self.ends[scope];
        let earlier = &ends[..parent_row.min(ends.len())];
        earlier.last().map_or(0, |&end| end as usize)
    }

    /// The rows of `inner` that lie within these rows of `outer`.
    pub fn rows_within(
        &self,
        model: &Model,
        inner: ScopeId,
        outer: ScopeId,
        rows: Range<usize>,
    ) -> Range<usize> {
        let parent = model.scopes[inner].parent;
        if inner == outer || inner == parent {
            return rows;
        }
        let parents = self.rows_within(model, parent, outer, rows);
        self.start(inner, parents.start)..self.start(inner, parents.end)
    }

    pub fn add_run(&mut self, scope: ScopeId, length: usize) {
        let end = self.rows(scope) + length;
        self.ends[scope].push(end as u32);
    }

    /// Adds a row to a scope's last run.
    pub fn extend_run(&mut self, scope: ScopeId) {
        if let Some(end) = self.ends[scope].last_mut() {
            *end += 1;
        }
    }

    /// Forgets what a scope holds from row `kept` on.
    pub fn forget_rows(&mut self, model: &Model, scope: ScopeId, kept: usize) {
        for &field in &model.scopes[scope].fields {
            self.columns[field].truncate(kept);
        }
        for &child in &model.scopes[scope].children {
            self.forget_runs(model, child, kept);
        }
    }

    /// Forgets all but the first `kept` runs of a scope.
    pub fn forget_runs(&mut self, model: &Model, scope: ScopeId, kept: usize) {
        self.ends[scope].truncate(kept);
        self.forget_rows(model, scope, self.rows(scope));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_column_keeps_its_values_as_it_widens() {
        let values = [5, -128, 300, -(1 << 30), -(1 << 30) - 1, 1 << 100, 7];
        let mut column = Column::Bytes(Vec::new());
        for value in values {
            column.push(value);
        }
        assert_eq!(Vec::from_iter(column.values(0..99)), values);
    }
}
