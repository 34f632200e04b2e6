//! Evaluates expressions on an input that is only partly known. What is known gives a point, and
//! what is not gives an interval that holds all that it could become.

use super::expr::{Comparison, Expr, Function, Operator, PoolId};
use super::interval::Interval;
use super::model::{FieldId, Fold, MAX_INPUT_BYTES, Rule, ScopeId, Total};
use super::stock::{Gift, Link, Stock};
use super::table::Cell;
use super::walk::{Frame, Walk};

/// How many unknown values a bound is followed through, as in `a < b < c < d <= n`.
const LOOKAHEAD: u8 = 4;
/// Bounds that are followed from an unknown value on each side, so that the work stays small.
const FOLLOWED_BOUNDS: usize = 3;

/// A row takes a byte or more, so no scope of an input within the limit has more.
const MAX_ROWS: usize = MAX_INPUT_BYTES;

/// Values that are being considered for a field's current row.
#[derive(Clone, Copy)]
pub struct Probe {
    pub field: FieldId,
    pub values: Interval,
}

/// How far into its repetition a total is followed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reach {
    ThisRow,
    WholeRun,
}

#[derive(Clone, Copy)]
pub struct View<'a> {
    walk: &'a Walk<'a>,
    probe: Option<Probe>,
    /// A scope for which the view stands in any later row, and not in the current one.
    later_rows_of: Option<ScopeId>,
    /// The field whose bound is being worked out. Following it again would add nothing.
    asker: Option<FieldId>,
    lookahead: u8,
    followed_bounds: usize,
}

impl<'a> View<'a> {
    pub fn new(walk: &'a Walk<'a>, probe: Option<Probe>) -> Self {
        Self {
            walk,
            probe,
            later_rows_of: None,
            asker: None,
            lookahead: LOOKAHEAD,
            followed_bounds: FOLLOWED_BOUNDS,
        }
    }

    /// A quicker view, in which an unknown value is just its range.
    pub fn shallow(self) -> Self {
        Self {
            followed_bounds: 0,
            ..self
        }
    }

    /// The value of an expression, if it is known.
    pub fn value(&self, expr: &Expr) -> Option<i128> {
        self.evaluate(expr)?.single()
    }

    /// `None` if it names an element that may not exist.
    pub fn evaluate(&self, expr: &Expr) -> Option<Interval> {
        Some(match expr {
            Expr::Constant(value) => Interval::point(*value),
            Expr::Field(field) => self.field(*field),
            Expr::Position(scope) => match self.frame(*scope) {
                Some(frame) => Interval::point((frame.row - frame.run.start + 1) as i128),
                None => Interval::new(1, self.walk.model.scopes[*scope].count_range.high.max(1)),
            },
            Expr::Element(field, places) => self.element(*field, places)?,
            Expr::SoFar {
                total,
                has_own_term,
            } => self.so_far(*total, *has_own_term)?,
            Expr::Unary(Function::IsHeld(pool), argument) => {
                self.is_held(*pool, self.evaluate(argument)?)
            }
            Expr::Unary(function, argument) => function.apply(self.evaluate(argument)?),
            Expr::Binary(operator, left, right) => {
                operator.apply(self.evaluate(left)?, self.evaluate(right)?)
            }
        })
    }

    /// A rule about an element that does not exist holds.
    pub fn may_hold(&self, rule: &Rule) -> bool {
        rule.any_of.iter().any(|one| self.may_be_true(one))
    }

    fn may_be_true(&self, comparison: &Comparison) -> bool {
        let sides = self
            .evaluate(&comparison.left)
            .zip(self.evaluate(&comparison.right));
        sides.is_none_or(|(left, right)| comparison.relation.may_hold(left, right))
    }

    /// What a field's range and bounds leave for its current row.
    pub fn bounds(&self, field: FieldId) -> Interval {
        self.within_bounds(field, usize::MAX)
    }

    /// Whether a scope that has not begun will have a row under the current ones.
    pub fn is_sure_to_appear(&self, scope: ScopeId) -> bool {
        let ancestry = self.walk.model.ancestry(scope);
        let mut unentered = ancestry.take_while(|&outer| self.frame(outer).is_none());
        unentered.all(|outer| self.count(outer).low >= 1)
    }

    /// The length of a scope's run.
    pub fn count(&self, scope: ScopeId) -> Interval {
        let count = self.evaluate(&self.walk.model.scopes[scope].count);
        count
            .unwrap_or(Interval::NATURAL)
            .intersect(Interval::NATURAL)
    }

    /// What the finished rows of a total come to.
    pub fn running(&self, field: FieldId) -> i128 {
        let index = self
            .walk
            .model
            .totals
            .iter()
            .position(|&total| total == field);
        index.map_or(0, |index| self.walk.running[index])
    }

    fn is_later(&self, scope: ScopeId) -> bool {
        self.later_rows_of
            .is_some_and(|outer| self.walk.model.is_within(scope, outer))
    }

    fn frame(&self, scope: ScopeId) -> Option<&'a Frame> {
        self.walk.frames[scope]
            .as_ref()
            .filter(|_| !self.is_later(scope))
    }

    /// The frame of a row whose terms are not in the running totals yet.
    fn open_frame(&self, scope: ScopeId) -> Option<&'a Frame> {
        self.frame(scope).filter(|frame| !frame.is_revisited)
    }

    fn in_later_rows(&self, scope: ScopeId) -> Self {
        let outermost = self.later_rows_of.filter(|_| self.is_later(scope));
        Self {
            later_rows_of: outermost.or(Some(scope)),
            ..*self
        }
    }

    fn field(&self, field: FieldId) -> Interval {
        let declared = &self.walk.model.fields[field];
        if let Some(frame) = self.frame(declared.scope)
            && let Some(value) = self.walk.table.columns[field].get(frame.row)
        {
            return Interval::point(value);
        }
        if let Some(probe) = self.probe
            && probe.field == field
            && !self.is_later(declared.scope)
        {
            return probe.values;
        }
        if self.lookahead == 0 || self.asker == Some(field) {
            return self.walk.ranges[field];
        }
        match declared.total() {
            Some(total) if total.fold == Fold::Sum => self.asked_by(field).sum(field, total),
            _ => self.within_bounds(field, self.followed_bounds),
        }
    }

    fn asked_by(&self, field: FieldId) -> Self {
        Self {
            asker: Some(field),
            lookahead: self.lookahead.saturating_sub(1),
            ..*self
        }
    }

    fn within_bounds(&self, field: FieldId, followed: usize) -> Interval {
        let declared = &self.walk.model.fields[field];
        let further = self.asked_by(field);
        let mut range = self.walk.ranges[field];
        for bound in declared.lower.iter().take(followed) {
            range.low = further
                .evaluate(bound)
                .map_or(range.low, |it| it.low.max(range.low));
        }
        for bound in declared.upper.iter().take(followed) {
            range.high = further
                .evaluate(bound)
                .map_or(range.high, |it| it.high.min(range.high));
        }
        range
    }

    fn element(&self, field: FieldId, places: &[Expr]) -> Option<Interval> {
        let scope = self.walk.model.fields[field].scope;
        let Some(cell) = self.locate(field, places) else {
            // An element of a run that has not begun is sure to exist if the run is long enough.
            let [place] = places else { return None };
            let is_ahead = match place {
                Expr::Position(other) if self.walk.model.are_paired(scope, *other) => true,
                _ => (1..=self.count(scope).low).contains(&self.value(place)?),
            };
            return is_ahead.then_some(self.walk.ranges[field]);
        };
        if self.frame(scope).is_some_and(|frame| frame.row == cell.row) {
            return Some(self.field(field));
        }
        let known = self.walk.table.get(cell);
        Some(known.map_or(self.walk.ranges[field], Interval::point))
    }

    /// The cell of an element, if its run has begun and has such a place.
    pub fn locate(&self, field: FieldId, places: &[Expr]) -> Option<Cell> {
        let row = self.row_at(self.walk.model.fields[field].scope, places)?;
        Some(Cell { field, row })
    }

    fn row_at(&self, scope: ScopeId, places: &[Expr]) -> Option<usize> {
        let Some((place, outer_places)) = places.split_last() else {
            return self.frame(scope).map(|frame| frame.row);
        };
        let parent_row = self.row_at(self.walk.model.scopes[scope].parent, outer_places)?;
        let mut run = self.walk.table.run(scope, parent_row)?;
        run.nth(usize::try_from(self.value(place)?).ok()?.checked_sub(1)?)
    }

    /// What a sum that is not finished may come to.
    fn sum(&self, field: FieldId, total: &Total) -> Interval {
        let term = |view: &Self| view.evaluate(&total.term).unwrap_or(Interval::ALL);
        let mut sum = Interval::point(0);
        let mut later_rows = self.rows_to_come(total);
        if self.frame(total.over).is_some() {
            sum = Interval::point(self.running(field));
        }
        if self.frame(total.rows).is_some() {
            sum = Operator::Add.apply(sum, term(self));
        } else if self.probes_a_row_of(total.rows) {
            sum = Operator::Add.apply(sum, term(self));
            later_rows = Interval::new(later_rows.low.max(1) - 1, later_rows.high.max(1) - 1);
        }
        let later_term = term(&self.in_later_rows(total.over));
        if later_term.is_empty() && later_rows.contains(0) {
            return sum;
        }
        Operator::Add.apply(sum, Operator::Multiply.apply(later_rows, later_term))
    }

    /// What a sum may come to by the end of the current row of its repetition.
    fn so_far(&self, field: FieldId, has_own_term: bool) -> Option<Interval> {
        let total = self.walk.model.fields[field].total()?;
        let later_terms = |rows: Interval| match rows.high {
            0 => Some(rows),
            _ => {
                let term = self
                    .in_later_rows(total.over)
                    .shallow()
                    .evaluate(&total.term)?;
                (!term.is_empty()).then(|| rows.times(term))
            }
        };
        if self.frame(total.over).is_none() {
            return later_terms(Interval::new(0, self.shallow().rows_to_come(total).high));
        }
        let mut sum = Interval::point(self.running(field));
        let mut rows = self.terms_to_come(total, Reach::ThisRow);
        match (self.open_frame(total.rows), has_own_term) {
            (Some(_), true) => sum = Operator::Add.apply(sum, self.evaluate(&total.term)?),
            (None, false) => rows = Interval::new(rows.low.max(1) - 1, rows.high.max(1) - 1),
            _ => {}
        }
        Some(Operator::Add.apply(sum, later_terms(rows)?))
    }

    /// Only the line that draws on a pool may ask, since lines before it may still add to the pool.
    fn is_held(&self, pool: PoolId, values: Interval) -> Interval {
        match self.walk.stocks[pool].among(values).next() {
            None => Interval::point(0),
            Some(_) if values.single().is_some() => Interval::point(1),
            Some(_) => Interval::BOOLEAN,
        }
    }

    fn probes_a_row_of(&self, scope: ScopeId) -> bool {
        let fields = &self.walk.model.fields;
        !self.is_later(scope)
            && self
                .probe
                .is_some_and(|probe| fields[probe.field].scope == scope)
    }

    /// How many terms a total will gather after the current one.
    pub fn rows_to_come(&self, total: &Total) -> Interval {
        self.terms_to_come(total, Reach::WholeRun)
    }

    fn terms_to_come(&self, total: &Total, reach: Reach) -> Interval {
        let frame = |scope| match reach {
            Reach::ThisRow => self.open_frame(scope),
            Reach::WholeRun => self.frame(scope),
        };
        let model = self.walk.model;
        let later = self.in_later_rows(total.over);
        // Both count terms for one row of the scope that the loop has reached.
        let mut in_a_later_row = Interval::point(1);
        let mut left_in_this_row = Interval::point(frame(total.rows).is_none().into());
        for scope in model.ancestry(total.rows) {
            if scope == total.over && reach == Reach::ThisRow {
                break;
            }
            let parent_frame = self.frame(model.scopes[scope].parent);
            let has_begun = |parent: &Frame| self.walk.table.run(scope, parent.row).is_some();
            left_in_this_row = match frame(scope) {
                Some(frame) => {
                    let rows_left = frame.run.end.saturating_sub(frame.row + 1);
                    left_in_this_row.plus(in_a_later_row.times(Interval::point(rows_left as i128)))
                }
                None if parent_frame.is_some_and(has_begun) => Interval::point(0),
                None if parent_frame.is_some() || scope == total.over => {
                    in_a_later_row.times(self.count(scope))
                }
                None => in_a_later_row.times(later.count(scope)),
            };
            if scope == total.over {
                break;
            }
            in_a_later_row = in_a_later_row.times(later.count(scope));
        }
        left_in_this_row
    }
}

/// The steps of a walk that need an expression's value.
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
