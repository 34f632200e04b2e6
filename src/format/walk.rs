//! A position in an input that is being read, built or checked.

use super::interval::Interval;
use super::model::{Model, ROOT, ScopeId};
use super::table::Table;
use std::ops::Range;

/// The run of a scope that a walk is in.
#[derive(Clone)]
pub struct Frame {
    pub run: Range<usize>,
    pub row: usize,
}

pub struct Walk<'a> {
    pub model: &'a Model,
    pub table: Table,
    /// For each scope, its frame if the walk is inside it.
    pub frames: Vec<Option<Frame>>,
    /// For each of the model's totals, what its finished rows come to.
    pub running: Vec<i128>,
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
