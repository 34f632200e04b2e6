//! Narrows the range of each field to what the rules allow, before any value is known.

use super::interval::{End, Interval, first_passing};
use super::model::{FieldId, Model, ROOT, RuleId};
use super::view::{Probe, View};
use super::walk::Walk;

/// Rules such as `a < b < a` would otherwise narrow by one each round, almost for ever.
const MAX_ROUNDS: usize = 12;

/// A rule that must hold whenever a field has a value, or in every input if it names none.
struct Constraint {
    rule: RuleId,
    field: Option<FieldId>,
}

pub struct Narrower<'a> {
    pub walk: Walk<'a>,
    constraints: Vec<Constraint>,
}

impl<'a> Narrower<'a> {
    pub fn new(model: &'a Model) -> Self {
        let mut constraints = Vec::new();
        // What a pool holds is not known beforehand.
        let rules = model.rules.iter().enumerate();
        for (id, rule) in rules.filter(|(_, rule)| rule.recalls().next().is_none()) {
            let fields = model
                .dependencies(rule.parts())
                .into_iter()
                .filter(|&field| {
                    let field = &model.fields[field];
                    field.total().is_none() && model.is_sure_to_appear(rule.scope, field.scope)
                });
            constraints.extend(fields.map(|field| Constraint {
                rule: id,
                field: Some(field),
            }));
            if model.is_sure_to_appear(rule.scope, ROOT) {
                constraints.push(Constraint {
                    rule: id,
                    field: None,
                });
            }
        }
        // Plain bounds come first, so that a conflict is blamed on the rule that joins them.
        constraints.sort_by_key(|constraint| !model.rules[constraint.rule].is_fixed_bound);
        Self {
            walk: Walk::new(model),
            constraints,
        }
    }

    /// Narrower ranges that hold every valid input within `ranges`, or a rule that none obeys.
    pub fn narrow(&mut self, ranges: Vec<Interval>) -> Result<Vec<Interval>, RuleId> {
        self.walk.ranges = ranges;
        for (range, field) in self.walk.ranges.iter_mut().zip(&self.walk.model.fields) {
            if let [first, .., last] | [first @ last] = field.members_in(*range) {
                *range = Interval::new(*first, *last);
            }
        }
        for _ in 0..MAX_ROUNDS {
            let before = self.walk.ranges.clone();
            for &Constraint { rule, field } in &self.constraints {
                match field {
                    Some(field) => {
                        self.walk.ranges[field] = self.allowed(field, rule).ok_or(rule)?
                    }
                    None if self.may_hold(rule, None) => {}
                    None => return Err(rule),
                }
            }
            if self.walk.ranges == before {
                break;
            }
            // A long chain passes its bounds along in one round each way.
            self.constraints.reverse();
        }
        Ok(self.walk.ranges.clone())
    }

    fn may_hold(&self, rule: RuleId, probe: Option<Probe>) -> bool {
        View::new(&self.walk, probe)
            .shallow()
            .may_hold(&self.walk.model.rules[rule])
    }

    fn allowed(&self, field: FieldId, rule: RuleId) -> Option<Interval> {
        let declared = &self.walk.model.fields[field];
        let may_pass = |values: Interval| {
            declared.has_member_in(values) && self.may_hold(rule, Some(Probe { field, values }))
        };
        let range = self.walk.ranges[field];
        let low = first_passing(range, End::Low, may_pass)?;
        let high = first_passing(Interval::new(low, range.high), End::High, may_pass)?;
        Some(Interval::new(low, high))
    }
}
