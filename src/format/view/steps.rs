//! The steps of a walk that need an expression's value.

use super::{Probe, View};
use crate::format::model::{FieldId, MAX_INPUT_BYTES, PoolId, Rule, ScopeId};
use crate::format::stock::{Gift, Link, Stock};
use crate::format::table::Cell;
use crate::format::walk::{Frame, Walk};

/// A row takes a byte or more, so no scope of an input within the limit has more.
const MAX_ROWS: usize = MAX_INPUT_BYTES;

impl Walk<'_> {
    pub fn view(&self) -> View<'_> {
        View::new(self, None)
    }

    /// The length of the run of `scope` that comes next, unless no input can have such a run.
    pub fn count(&self, scope: ScopeId) -> Option<usize> {
        let count = self.view().value(&self.model.scopes[scope].count)?;
        let count = usize::try_from(count).ok()?;
        (count <= MAX_ROWS.saturating_sub(self.table.rows(scope))).then_some(count)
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
        for (stock, pool) in self.stocks.iter_mut().zip(&self.model.pools) {
            if pool.home == scope {
                *stock = Stock::default();
            }
        }
        if let Some(frame) = &mut self.frames[scope] {
            frame.row += 1;
        }
    }

    /// Lets a field's newest value, which obeys its rules, draw on the pools and add to them.
    pub fn settle(&mut self, field: FieldId, value: i128) {
        let model = self.model;
        if model.pools.is_empty() {
            return;
        }
        let row = self.table.columns[field].len() - 1;
        let cell = Cell { field, row };
        let rules = model.fields[field].completes.iter();
        let drawn =
            Vec::from_iter(rules.filter_map(|&rule| self.pool_drawn_on(&model.rules[rule])));
        for (id, (stock, pool)) in self.stocks.iter_mut().zip(&model.pools).enumerate() {
            if drawn.contains(&id)
                && let Some(gift) = stock.draw(value, pool.is_used_up)
            {
                self.links.push(Link {
                    giver: gift.cell,
                    taker: cell,
                });
            }
            if pool.givers.contains(&field) {
                stock.give(Gift { value, cell });
            }
        }
    }

    /// A rule draws on a pool only if nothing else makes it hold.
    fn pool_drawn_on(&self, rule: &Rule) -> Option<PoolId> {
        rule.recalls().next()?;
        let view = self.view();
        let holding = rule.any_of.iter().filter(|one| view.may_be_true(one));
        let pools = holding.map(|one| one.recall().filter(|it| it.is_wanted).map(|it| it.pool));
        // `None` sorts first.
        pools.min()?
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
                is_revisited: true,
            });
            self.may_hold_throughout(rule, probe, on_failure)
        });
        self.frames[outermost] = None;
        may_hold
    }
}
