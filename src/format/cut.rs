//! Lowers a size, and takes the right items out of everything that it counts.

use super::expr::Expr;
use super::model::{FieldId, Model, Scope, ScopeId, ScopeKind};
use super::revision::Revision;
use super::table::Cell;
use std::collections::BTreeSet;
use std::ops::Range;

/// What becomes of the values that refer to counted items by their numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum References {
    /// They stay, as far as their bounds allow.
    Kept,
    /// They follow their items, or go to a neighbour of one that is cut.
    Renumbered,
    /// They follow their items, and a row that refers to a cut one goes too.
    Dropped,
}

#[derive(Clone)]
pub struct Cut {
    pub size: Cell,
    /// Which of the items that it counts go, from 0.
    pub items: Range<usize>,
    pub references: References,
    /// Where the size is one factor of a count: whether its items are the rows within each block,
    /// and not the blocks.
    pub is_interleaved: bool,
}

impl Cut {
    pub fn new(size: Cell, items: Range<usize>) -> Self {
        Self {
            size,
            items,
            references: References::Kept,
            is_interleaved: false,
        }
    }
}

impl Model {
    /// The scopes whose count is a size, or is tied to it by an equation.
    pub fn counted_by(&self, size: FieldId) -> impl Iterator<Item = ScopeId> {
        let is_tied = move |other: FieldId| self.fields[other].ties().any(|tie| tie.reads(size));
        (0..self.scopes.len()).filter(move |&scope| {
            let Scope { count, parent, .. } = &self.scopes[scope];
            self.is_within(*parent, self.fields[size].scope)
                && (count.reads(size) || count.fields().any(is_tied))
        })
    }

    /// The numbers that a field bounds from above, however indirectly, and that are not sizes.
    pub fn references_to(&self, bound: FieldId) -> Vec<FieldId> {
        let counted: Vec<_> = self.counted_by(bound).collect();
        let mut found = vec![bound];
        let mut next = 0;
        while let Some(&limit) = found.get(next) {
            let is_limit = |part: &Expr| match part {
                Expr::Position(scope) => counted.contains(scope),
                _ => *part == Expr::Field(limit),
            };
            for (id, field) in self.fields.iter().enumerate() {
                let is_reference = field.is_number()
                    && self.is_within(field.scope, self.fields[bound].scope)
                    && !self.sizes.contains(&id)
                    && field.upper.iter().flat_map(Expr::parts).any(is_limit);
                if is_reference && !found.contains(&id) {
                    found.push(id);
                }
            }
            next += 1;
        }
        found.split_off(1)
    }

    /// The number by which a reference knows the first item.
    pub fn first_item(&self, reference: FieldId) -> i128 {
        let ends = self
            .graphs
            .iter()
            .find(|graph| graph.ends.contains(&reference));
        ends.map_or(self.fields[reference].range.low.clamp(0, 1), |graph| {
            graph.first_node
        })
    }
}

impl<'a> Revision<'a> {
    /// The rows of a scope that a cell has a say in.
    pub fn rows_under(&self, cell: Cell, scope: ScopeId) -> Range<usize> {
        let home = self.model.fields[cell.field].scope;
        self.table
            .rows_within(self.model, scope, home, cell.row..cell.row + 1)
    }

    pub fn runs_under(
        &self,
        cell: Cell,
        scope: ScopeId,
    ) -> impl Iterator<Item = Range<usize>> + use<'a> {
        let table = self.table;
        let parent_rows = self.rows_under(cell, self.model.scopes[scope].parent);
        parent_rows.filter_map(move |row| table.run(scope, row))
    }

    pub fn cut(&mut self, cut: &Cut) {
        let Some(size) = self
            .table
            .get(cut.size)
            .and_then(|size| usize::try_from(size).ok())
        else {
            return;
        };
        let removed = cut.items.len() as i128;
        self.change(
            cut.size.field,
            cut.size.row..cut.size.row + 1,
            move |_, size| size - removed,
        );
        let references = match cut.references {
            References::Kept => Vec::new(),
            _ => self.model.references_to(cut.size.field),
        };
        let counted: Vec<_> = self.model.counted_by(cut.size.field).collect();
        let mut thinned = Vec::new();
        for &field in &references {
            if cut.references == References::Dropped {
                thinned.extend(self.drop_referring_rows(cut, field));
            }
            let start = cut.items.start as i128 + self.model.first_item(field);
            let renumbered = move |_, value: i128| value.min((value - removed).max(start - 1));
            self.change(
                field,
                self.rows_under(cut.size, self.model.fields[field].scope),
                renumbered,
            );
        }
        for &scope in counted.iter().filter(|scope| !thinned.contains(scope)) {
            for run in self.runs_under(cut.size, scope) {
                self.drop_items(cut, size, scope, run.clone());
                if cut.references == References::Kept {
                    self.close_permutations(scope, run);
                }
            }
        }
        thinned.dedup();
        for scope in thinned.into_iter().filter(|scope| !counted.contains(scope)) {
            self.recount(scope);
        }
        if cut.references == References::Dropped {
            self.drop_orphans();
        }
    }

    /// Drops the rows that repeat the value of a dropped one, as a delete does its insert's.
    fn drop_orphans(&mut self) {
        let mut thinned = BTreeSet::new();
        for link in &self.original.reading.links {
            let is_gone = self
                .rows_around(link.giver)
                .any(|(scope, row)| self.is_dropped(scope, row));
            let is_repeated = |&(scope, _): &_| self.model.repetition_around(scope) == Some(scope);
            let line = self.rows_around(link.taker).find(is_repeated);
            if let Some((scope, row)) = line.filter(|_| is_gone) {
                self.drop_rows(scope, [row]);
                thinned.insert(scope);
            }
        }
        thinned.into_iter().for_each(|scope| self.recount(scope));
    }

    /// The row that a cell is in, in its own scope and in each around that.
    fn rows_around(&self, cell: Cell) -> impl Iterator<Item = (ScopeId, usize)> + use<'a> {
        let table = self.table;
        let scopes = self.model.ancestry(self.model.fields[cell.field].scope);
        scopes.scan(cell.row, |row, scope| {
            Some((scope, std::mem::replace(row, table.parent_row(scope, *row))))
        })
    }

    fn drop_items(&mut self, cut: &Cut, size: usize, scope: ScopeId, run: Range<usize>) {
        if cut.is_interleaved {
            let first = run.start;
            return self.drop_rows(
                scope,
                run.filter(|row| cut.items.contains(&((row - first) % size))),
            );
        }
        // Scaling fits runs such as `2*n`, and the rounding fits those such as `n-1` and `n+1`.
        let scaled = |items: usize| items as u128 * run.len() as u128;
        let start = run.start + (scaled(cut.items.start) / size as u128) as usize;
        let length = match run.len() < size {
            true => scaled(cut.items.len()).div_ceil(size as u128),
            false => scaled(cut.items.len()) / size as u128,
        };
        self.drop_rows(scope, start..run.end.min(start + length as usize));
    }

    /// Gives the repetition that loses rows.
    fn drop_referring_rows(&mut self, cut: &Cut, field: FieldId) -> Option<ScopeId> {
        let home = self.model.fields[field].scope;
        let scope = self.model.repetition_around(home)?;
        let table = self.table;
        let first_item = self.model.first_item(field);
        let is_branch = self.model.scopes[home].kind == ScopeKind::Branch;
        let is_cut = |&row: &usize| {
            let item = table
                .get(Cell { field, row })
                .and_then(|value| usize::try_from(value - first_item).ok());
            item.is_some_and(|item| cut.items.contains(&item))
        };
        if self
            .model
            .is_within(self.model.fields[cut.size.field].scope, scope)
        {
            return None;
        }
        let rows = self.rows_under(cut.size, home).filter(is_cut);
        self.drop_rows(
            scope,
            rows.map(|row| {
                if is_branch {
                    table.parent_row(home, row)
                } else {
                    row
                }
            }),
        );
        Some(scope)
    }

    /// Lowers a scope's own count by the rows that have been dropped from each run.
    pub fn recount(&mut self, scope: ScopeId) {
        let Scope { count, parent, .. } = &self.model.scopes[scope];
        let Expr::Field(field) = *count else { return };
        if self.model.fields[field].scope == *parent {
            let kept =
                |run: Range<usize>| run.filter(|&row| !self.is_dropped(scope, row)).count() as u32;
            let counts: Vec<_> = self.table.runs(scope).map(kept).collect();
            self.change(field, 0..counts.len(), move |row, _| counts[row].into());
        }
    }

    /// Closes the gaps that dropped rows leave in a permutation, even one that no rule states.
    fn close_permutations(&mut self, scope: ScopeId, run: Range<usize>) {
        // Rows of a grid are not renumbered one by one, which would take a change for each.
        const MAX_RUNS: usize = 64;
        if self.table.run(scope, MAX_RUNS).is_some() && self.model.distinct.is_empty() {
            return;
        }
        for &field in &self.model.scopes[scope].fields {
            let column = &self.table.columns[field];
            // The sizes of tests and the coordinates of a polygon are one only by chance.
            if self.model.fields[field].is_number()
                && !self.model.sizes.contains(&field)
                && !self.model.is_in_figure(field)
                && is_permutation(column.values(run.clone()), run.len())
            {
                let dropped = run.clone().filter(|&row| self.is_dropped(scope, row));
                let mut gone: Vec<_> = dropped
                    .filter_map(|row| column.get(row))
                    .map(|value| value as u32)
                    .collect();
                gone.sort_unstable();
                let gaps_below =
                    move |value: i128| gone.partition_point(|&gap| i128::from(gap) < value);
                self.change(field, run.clone(), move |_, value| {
                    value - gaps_below(value) as i128
                });
            }
        }
    }
}

/// Of the numbers from 0 or from 1.
fn is_permutation(mut values: impl Iterator<Item = i128>, length: usize) -> bool {
    let mut seen = vec![false; length + 1];
    let are_distinct = values.all(|value| {
        let slot = usize::try_from(value)
            .ok()
            .and_then(|value| seen.get_mut(value));
        slot.is_some_and(|slot| !std::mem::replace(slot, true))
    });
    are_distinct && !(seen[0] && seen[length])
}
