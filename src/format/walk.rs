//! A position in an input that is being read, built or checked.

use super::interval::Interval;
use super::model::{Model, ROOT, ScopeId};
use super::stock::{Level, Link, Stock};
use super::table::Table;
use std::ops::Range;

/// The run of a scope that a walk is in.
#[derive(Clone)]
pub struct Frame {
    pub run: Range<usize>,
    pub row: usize,
    /// Whether the walk has come back to a row that it had finished.
    pub is_revisited: bool,
}

/// What a walk had gathered at some point, for a line or a row that may be taken back.
pub struct Mark {
    running: Vec<i128>,
    levels: Vec<Level>,
    links: usize,
}

pub struct Walk<'a> {
    pub model: &'a Model,
    pub table: Table,
    /// For each scope, its frame if the walk is inside it.
    pub frames: Vec<Option<Frame>>,
    /// For each of the model's totals, what its finished rows come to.
    pub running: Vec<i128>,
    /// For each of the model's pools, what it holds.
    pub stocks: Vec<Stock>,
    pub links: Vec<Link>,
    /// What each field may be while it is unknown.
    pub ranges: Vec<Interval>,
}

impl<'a> Walk<'a> {
    /// A walk that knows nothing yet.
    pub fn new(model: &'a Model) -> Self {
        let mut walk = Self {
            model,
            table: Table::new(model),
            frames: vec![None; model.scopes.len()],
            running: vec![0; model.totals.len()],
            stocks: vec![Stock::default(); model.pools.len()],
            links: Vec::new(),
            ranges: model.ranges(),
        };
        walk.open(ROOT, 1);
        walk
    }

    /// The current row of a scope that the walk is in.
    pub fn row(&self, scope: ScopeId) -> usize {
        self.frames[scope].as_ref().map_or(0, |frame| frame.row)
    }

    /// Starts a run, at its first row.
    pub fn open(&mut self, scope: ScopeId, length: usize) {
        let start = self.table.rows(scope);
        self.table.add_run(scope, length);
        self.frames[scope] = Some(Frame {
            run: start..start + length,
            row: start,
            is_revisited: false,
        });
        for (index, _) in self.model.totals_over(scope) {
            self.running[index] = 0;
        }
    }

    /// Adds a row to a run whose length was not known at its start.
    pub fn extend(&mut self, scope: ScopeId) {
        self.table.extend_run(scope);
        if let Some(frame) = &mut self.frames[scope] {
            frame.run.end += 1;
        }
    }

    pub fn close(&mut self, scope: ScopeId) {
        self.frames[scope] = None;
    }

    pub fn end_line(&mut self) {
        self.stocks.iter_mut().for_each(Stock::end_line);
    }

    pub fn mark(&self) -> Mark {
        Mark {
            running: self.running.clone(),
            levels: self.stocks.iter().map(Stock::level).collect(),
            links: self.links.len(),
        }
    }

    /// Forgets what has been gathered since the mark, which was made in the current row of `scope`.
    pub fn rewind(&mut self, scope: ScopeId, mark: &Mark) {
        self.leave_children(scope);
        self.running.clone_from(&mark.running);
        self.links.truncate(mark.links);
        for (stock, &level) in self.stocks.iter_mut().zip(&mark.levels) {
            stock.rewind(level);
        }
    }

    /// Records that none of a line's other alternatives is taken.
    pub fn skip_branches(&mut self, branches: &[ScopeId], taken: ScopeId) {
        for &branch in branches.iter().filter(|&&branch| branch != taken) {
            self.table.add_run(branch, 0);
        }
    }

    /// Leaves every scope inside `scope`, after a failure there.
    pub fn leave_children(&mut self, scope: ScopeId) {
        for &child in &self.model.scopes[scope].children {
            self.frames[child] = None;
            self.leave_children(child);
        }
    }
}
