//! What a sum may come to while its repetition is under way.

use super::View;
use crate::format::expr::Operator;
use crate::format::interval::Interval;
use crate::format::model::{FieldId, ScopeId, Total};
use crate::format::walk::Frame;

/// How far into its repetition a total is followed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reach {
    ThisRow,
    WholeRun,
}

impl<'a> View<'a> {
    /// The frame of a row whose terms are not in the running totals yet.
    fn open_frame(&self, scope: ScopeId) -> Option<&'a Frame> {
        self.frame(scope).filter(|frame| !frame.is_revisited)
    }

    /// What a sum that is not finished may come to.
    pub(super) fn sum(&self, field: FieldId, total: &Total) -> Interval {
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
    pub(super) fn so_far(&self, field: FieldId, has_own_term: bool) -> Option<Interval> {
        let total = self.walk.model.fields[field].total()?;
        let terms = |rows: Interval| match rows.high {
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
            // Seen from outside its repetition, it may be at any row.
            return terms(Interval::NATURAL);
        }
        let mut sum = Interval::point(self.running(field));
        let mut rows = self.terms_to_come(total, Reach::ThisRow);
        match (self.open_frame(total.rows), has_own_term) {
            (Some(_), true) => sum = Operator::Add.apply(sum, self.evaluate(&total.term)?),
            (None, false) => rows = Interval::new(rows.low.max(1) - 1, rows.high.max(1) - 1),
            _ => {}
        }
        Some(Operator::Add.apply(sum, terms(rows)?))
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
