//! What a probe must hold, and what that asks of the fields read earlier.

use crate::format::infer::model::Model;
use crate::format::infer::rule::Comparison;
use crate::format::infer::term::{FieldId, Term};
use std::collections::BTreeMap;

/// A probe is an example with some measures replaced, and the rest mended to fit.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    /// Which example.
    pub template: usize,
    /// Measures that the probe must have.
    pub pins: BTreeMap<FieldId, i64>,
    /// Pins hold at every occurrence, not just at one.
    pub pins_everywhere: bool,
    /// Pins may break the rules that concern nothing but pinned fields.
    pub defies_rules: bool,
    /// Measures that replace the example's, where the rules allow.
    pub preferences: BTreeMap<FieldId, i64>,
}

#[derive(Clone, Copy, Debug)]
pub struct Window {
    pub least: i64,
    pub most: i64,
}

impl Window {
    pub const OPEN: Self = Self {
        least: i64::MIN,
        most: i64::MAX,
    };
}

/// What the pins before a field ask of it.
fn following(model: &Model, field: FieldId, windows: &[Window]) -> Window {
    let mut window = Window::OPEN;
    for comparison in model.comparisons(field) {
        let Some(earlier) = comparison.term.plain().map(|operand| windows[operand]) else {
            continue;
        };
        if let Some(gap) = comparison.relation.lower_gap()
            && earlier.least > i64::MIN
        {
            window.least = window.least.max(earlier.least.saturating_add(gap));
        }
        if let Some(gap) = comparison.relation.upper_gap()
            && earlier.most < i64::MAX
        {
            window.most = window.most.min(earlier.most.saturating_sub(gap));
        }
    }
    window
}

impl Plan {
    pub fn of(template: usize) -> Self {
        Self {
            template,
            ..Self::default()
        }
    }

    pub fn with_pin(&self, field: FieldId, measure: i64) -> Self {
        let mut plan = self.clone();
        plan.pins.insert(field, measure);
        plan
    }

    pub fn waives(&self, comparison: Comparison) -> bool {
        let is_pinned = |field: &FieldId| self.pins.contains_key(field);
        self.defies_rules
            && is_pinned(&comparison.field)
            && comparison.term.fields().iter().all(is_pinned)
    }

    /// Where each field must lie for the pins after it to be allowed: `k = 500` needs `n >= 500`.
    pub fn windows(&self, model: &Model) -> Vec<Window> {
        let mut windows = vec![Window::OPEN; model.fields.len()];
        for field in model.ids() {
            windows[field] = match self.pins.get(&field) {
                Some(&pin) => Window {
                    least: pin,
                    most: pin,
                },
                None => following(model, field, &windows),
            };
        }
        for field in model.ids().rev() {
            let Window { least, most } = windows[field];
            for comparison in model.comparisons(field).filter(|&each| !self.waives(each)) {
                if let Some(gap) = comparison.relation.upper_gap()
                    && least > i64::MIN
                {
                    self.raise(
                        model,
                        comparison.term,
                        least.saturating_add(gap),
                        &mut windows,
                    );
                }
                if let Some(gap) = comparison.relation.lower_gap()
                    && let Term::Shifted(operand, shift) = comparison.term
                    && most < i64::MAX
                {
                    let allowed = most.saturating_sub(gap).saturating_sub(shift);
                    windows[operand].most = windows[operand].most.min(allowed);
                }
            }
        }
        windows
    }

    /// Raises a term's fields together until it reaches `needed`.
    fn raise(&self, model: &Model, term: Term, needed: i64, windows: &mut [Window]) {
        if let Term::Shifted(field, shift) = term {
            windows[field].least = windows[field].least.max(needed.saturating_sub(shift));
            return;
        }
        let operands = term.fields();
        let at_level = |field: FieldId, level: i64| match self.pins.get(&field) {
            Some(&pin) => pin,
            None if operands.len() > 1 => level.min(model.fields[field].high),
            None => level,
        };
        let mut too_low = -1;
        let mut enough = i64::from(i32::MAX);
        while too_low + 1 < enough {
            let level = too_low.midpoint(enough);
            match term.value(1, |field| Some(at_level(field, level))) >= Some(needed) {
                true => enough = level,
                false => too_low = level,
            }
        }
        for &field in &operands {
            windows[field].least = windows[field].least.max(at_level(field, enough));
        }
    }
}
