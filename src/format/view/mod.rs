//! Evaluates expressions on an input that is only partly known. What is known gives a point, and
//! what is not gives an interval that holds all that it could become.

mod steps;
mod sums;

use super::expr::{Comparison, Expr, Function, PoolId};
use super::interval::Interval;
use super::model::{FieldId, Fold, Rule, ScopeId};
use super::table::Cell;
use super::walk::{Frame, Walk};

/// How many unknown values a bound is followed through, as in `a < b < c < d <= n`.
const LOOKAHEAD: u8 = 4;
/// Bounds that are followed from an unknown value on each side, so that the work stays small.
const FOLLOWED_BOUNDS: usize = 3;

/// Values that are being considered for a field's current row.
#[derive(Clone, Copy)]
pub struct Probe {
    pub field: FieldId,
    pub values: Interval,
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

    /// Only the line that draws on a pool may ask, since lines before it may still add to the pool.
    fn is_held(&self, pool: PoolId, values: Interval) -> Interval {
        match self.walk.stocks[pool].among(values).next() {
            None => Interval::point(0),
            Some(_) if values.single().is_some() => Interval::point(1),
            Some(_) => Interval::BOOLEAN,
        }
    }
}
