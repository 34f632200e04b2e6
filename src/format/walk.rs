//! A position in an input that is being read, built or checked.

use super::MAX_INPUT_BYTES;
use super::interval::Interval;
use super::model::{Model, ROOT, Rule, ScopeId};
use super::table::Table;
use super::view::{Probe, View};
use std::ops::Range;

/// A row takes a byte or more, so no scope of an input within the limit has more.
const MAX_ROWS: usize = MAX_INPUT_BYTES;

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

    pub fn view(&self) -> View<'_> {
        View::new(self, None)
    }

    /// The current row of a scope that the walk is in.
    pub fn row(&self, scope: ScopeId) -> usize {
        self.frames[scope].as_ref().map_or(0, |frame| frame.row)
    }

    /// The length of the run of `scope` that comes next, unless no input can have such a run.
    pub fn count(&self, scope: ScopeId) -> Option<usize> {
        let count = self.view().value(&self.model.scopes[scope].count)?;
        let count = usize::try_from(count).ok()?;
        (count <= MAX_ROWS.saturating_sub(self.table.rows(scope))).then_some(count)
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

    /// Adds the current row to the totals, and moves on.
    pub fn finish_row(&mut self, scope: ScopeId) {
        for (index, &field) in self.model.totals.iter().enumerate() {
            if let Some(total) = self.model.fields[field].total()
                && total.rows == scope
                && let Some(term) = self.view().value(&total.term)
            {
                self.running[index] = total.fold.step(self.running[index], term);
            }
        }
        if let Some(frame) = &mut self.frames[scope] {
            frame.row += 1;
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

    /// Whether a rule may hold in each of its rows under the current ones.
    ///
    /// `on_failure` sees the walk at the row that breaks it.
    pub fn may_hold_throughout(
        &mut self,
        rule: &Rule,
        probe: Option<Probe>,
        on_failure: &mut impl FnMut(&Self),
    ) -> bool {
        let model = self.model;
        let unentered = model
            .ancestry(rule.scope)
            .take_while(|&scope| self.frames[scope].is_none());
        let Some(outermost) = unentered.last() else {
            let may_hold = View::new(self, probe).may_hold(rule);
            if !may_hold {
                on_failure(self);
            }
            return may_hold;
        };
        let parent = model.scopes[outermost].parent;
        let Some(run) = self.table.run(outermost, self.row(parent)) else {
            let view = View::new(self, probe);
            return !view.is_sure_to_appear(rule.scope) || view.may_hold(rule);
        };
        let may_hold = run.clone().all(|row| {
            self.frames[outermost] = Some(Frame {
                run: run.clone(),
                row,
            });
            self.may_hold_throughout(rule, probe, on_failure)
        });
        self.frames[outermost] = None;
        may_hold
    }
}
