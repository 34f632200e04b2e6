//! Moves each field's bounds out to the validator's.

use super::frontier::{self, Frontier};
use super::oracle::Answer;
use super::plan::Plan;
use super::{Learner, probe};
use crate::format::infer::draft::{Field, Kind};
use crate::format::infer::formula::{FieldId, Formula};
use crate::format::infer::habit::{Habit, Shape};
use crate::format::infer::layout::Role;
use anyhow::Result;

/// A validator that accepts this many tests is taken to set no limit on them.
const MAX_UNCOUNTED_REPETITIONS: i64 = 100_001;
/// Then the judge has few, and a right program may be too slow for more.
const UNSTATED_REPETITIONS: i64 = 20;

/// Where it sets none on a word, this is long enough.
pub const MAX_WORD_LENGTH: i64 = 2_000_000;
/// A probe has far more ways to go wrong on the way to a bound this large than at it.
const CONVINCING_BOUND: i64 = 100;

pub fn is_convincing(bound: i64) -> bool {
    bound >= CONVINCING_BOUND && frontier::is_round(bound)
}

impl Learner<'_, '_> {
    /// The ends of a connected graph's edges cannot be moved, and reach every node anyway.
    pub fn is_searchable(&self, field: FieldId) -> bool {
        self.draft.has_range(field)
            && !self.survey.columns[field].measures.is_empty()
            && self.draft.graph_of(field, Shape::Connected).is_none()
    }

    /// The nearest measure at or below this one that has the field's remainder.
    pub fn align_down(&self, field: FieldId, measure: i64) -> i64 {
        self.draft
            .habits_of(field)
            .fold(measure, |measure, habit| match habit {
                Habit::Remainder {
                    modulus, remainder, ..
                } => {
                    measure.saturating_sub(measure.saturating_sub(*remainder).rem_euclid(*modulus))
                }
                _ => measure,
            })
    }

    fn align_up(&self, field: FieldId, measure: i64) -> i64 {
        self.draft
            .habits_of(field)
            .fold(measure, |measure, habit| match habit {
                Habit::Remainder {
                    modulus, remainder, ..
                } => measure.saturating_add(remainder.saturating_sub(measure).rem_euclid(*modulus)),
                _ => measure,
            })
    }

    pub fn lower_bounds(&mut self) -> Result<()> {
        for field in self.draft.ids() {
            if !self.is_searchable(field) {
                continue;
            }
            self.oracle.start_question();
            let Field {
                kind, low, high, ..
            } = self.draft.fields[field];
            let is_counter = self.draft.fields[field].site.role == Role::Counter;
            let is_size = self.draft.is_size(field);
            let limit = match is_size {
                true => i64::from(kind == Kind::Word || is_counter),
                false => -i64::MAX,
            };
            let plan = self.plain_plan();
            let mut frontier = Frontier::new(low.saturating_neg(), -limit, |negated| {
                let measure = self.align_up(field, -negated);
                let pinned = plan.with_pin(field, measure);
                Ok(self.accepts(&pinned)? || (is_size && self.accepts_everywhere(pinned)?))
            });
            for likely in [1, 0, -1, high.saturating_neg()] {
                frontier.attempt(likely.saturating_neg())?;
            }
            let found = -frontier.finish()?;
            self.draft.fields[field].low = self.align_up(field, found).min(low);
        }
        Ok(())
    }

    /// One size may be least only together with another, as with no edges on one node, and then in
    /// every test at once. So the other's bound is learned from the same probe.
    fn accepts_everywhere(&mut self, plan: Plan) -> Result<bool> {
        let plan = Plan {
            pins_everywhere: true,
            ..plan
        };
        let Some(probe) = probe::write(&self.draft, &self.survey, &plan, self.oracle.room()) else {
            return Ok(false);
        };
        let is_valid = self.oracle.ask(&probe)? == Answer::Valid;
        if is_valid {
            self.study(&probe);
        }
        Ok(is_valid)
    }

    /// The lean plan, but with every plain value as near to 0 as it can be, so that no row contradicts another.
    fn blank_plan(&self) -> Plan {
        let mut plan = self.lean.clone();
        for field in self.draft.ids() {
            let Field { low, high, .. } = self.draft.fields[field];
            if self.is_searchable(field)
                && !self.draft.is_size(field)
                && !self.draft.is_index(field)
            {
                plan.preferences.insert(field, 0.clamp(low, high));
            }
        }
        plan
    }

    /// The lean plan, but with room for a field's different values: what they index is large.
    fn roomy_plan(&self, size: FieldId) -> Plan {
        let mut plan = self.lean.clone();
        let counted = self.draft.ids().filter(|&field| {
            self.draft.fields[field].site.group_length() == Some(Formula::of(size))
        });
        for indexed in counted.flat_map(|field| self.draft.limits(field)) {
            plan.preferences
                .insert(indexed, self.draft.fields[indexed].high);
        }
        plan
    }

    /// Plain values come first, as a large input may need many different ones, and indexes last.
    pub fn upper_bounds(&mut self) -> Result<()> {
        let searchable = self.draft.ids().filter(|&field| self.is_searchable(field));
        let (sizes, values): (Vec<_>, Vec<_>) =
            searchable.partition(|&field| self.draft.is_size(field));
        let (indexes, values): (Vec<_>, Vec<_>) = values
            .into_iter()
            .partition(|&field| self.draft.is_index(field));
        for &field in &values {
            self.upper_bound(field, &self.plain_plan())?;
        }
        self.find_lean_plan()?;
        for &field in sizes.iter().chain(&indexes) {
            // A bound that is small or not round may be the plan's fault, not the statement's.
            for plan in [
                self.lean.clone(),
                self.roomy_plan(field),
                self.plain_plan(),
                self.blank_plan(),
            ] {
                let before = self.draft.fields[field].high;
                self.upper_bound(field, &plan)?;
                let after = self.draft.fields[field].high;
                if after > before && is_convincing(after) {
                    break;
                }
            }
        }
        for field in self.draft.ids() {
            let is_derived = self.draft.fixed_to(field).is_some()
                || self.draft.graph_of(field, Shape::Connected).is_some();
            if let Some(ceiling) = self.draft.ceiling(field).filter(|_| is_derived) {
                self.draft.fields[field].high = self.draft.fields[field].high.max(ceiling);
            }
        }
        Ok(())
    }

    fn upper_bound(&mut self, field: FieldId, plan: &Plan) -> Result<()> {
        self.oracle.start_question();
        let Field {
            kind, low, high, ..
        } = self.draft.fields[field];
        let is_size = self.draft.is_size(field);
        let ceiling = match self.draft.fields[field].site.role {
            Role::Counter => Some(MAX_UNCOUNTED_REPETITIONS),
            _ if kind == Kind::Word => Some(MAX_WORD_LENGTH),
            _ => self.draft.ceiling(field),
        };
        // A range that the validator names spares the climb, unless it follows another value.
        let told = self
            .told_limit(field)
            .filter(|&told| is_convincing(told) && told > high);
        if let Some(told) = told.filter(|_| self.draft.ceiling(field).is_none())
            && self.accepts(&plan.with_pin(field, self.align_down(field, told)))?
        {
            self.draft.fields[field].high = self.align_down(field, told);
            return Ok(());
        }
        let mut frontier = Frontier::new(high, ceiling.unwrap_or(i64::MAX), |measure| {
            let measure = self.align_down(field, measure);
            self.accepts(&plan.with_pin(field, measure))
        });
        match ceiling {
            _ if is_size => frontier.climb()?,
            Some(ceiling) => frontier.attempt(ceiling)?,
            None => frontier.attempt(low.saturating_neg())?,
        }
        let mut found = frontier.finish()?;
        if self.draft.fields[field].site.role == Role::Counter && found == MAX_UNCOUNTED_REPETITIONS
        {
            found = UNSTATED_REPETITIONS;
        }
        self.draft.fields[field].high = self.align_down(field, found).max(high);
        Ok(())
    }

    /// Shrinks the values, then the sizes, one field at a time for as long as the probe is valid.
    fn find_lean_plan(&mut self) -> Result<()> {
        self.oracle.start_question();
        self.lean = self.plain_plan();
        let mut fields: Vec<_> = self
            .draft
            .ids()
            .filter(|&id| self.is_searchable(id))
            .collect();
        fields.sort_by_key(|&field| self.draft.is_size(field));
        for field in fields {
            let Field { low, high, .. } = self.draft.fields[field];
            let mut leaner = self.lean.clone();
            leaner.preferences.insert(field, 1.clamp(low, high));
            if self.accepts(&leaner)? {
                self.lean = leaner;
            }
        }
        Ok(())
    }
}
