//! What a probe must hold, and what that asks of the fields read earlier.

use crate::format::infer::draft::Draft;
use crate::format::infer::formula::{FieldId, Formula};
use crate::format::infer::habit::Comparison;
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
    pub defies_habits: bool,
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
fn following(draft: &Draft, field: FieldId, windows: &[Window]) -> Window {
    let mut window = Window::OPEN;
    for comparison in draft.comparisons(field) {
        let Some(earlier) = comparison.formula.plain().map(|operand| windows[operand]) else {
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
        self.defies_habits
            && is_pinned(&comparison.field)
            && comparison.formula.fields().iter().all(is_pinned)
    }

    /// Where each field must lie for the pins after it to be allowed: `k = 500` needs `n >= 500`.
    pub fn windows(&self, draft: &Draft) -> Vec<Window> {
        let mut windows = vec![Window::OPEN; draft.fields.len()];
        for field in draft.ids() {
            windows[field] = match self.pins.get(&field) {
                Some(&pin) => Window {
                    least: pin,
                    most: pin,
                },
                None => following(draft, field, &windows),
            };
        }
        for field in draft.ids().rev() {
            let Window { least, most } = windows[field];
            for comparison in draft.comparisons(field).filter(|&each| !self.waives(each)) {
                if let Some(gap) = comparison.relation.upper_gap()
                    && least > i64::MIN
                {
                    self.raise(
                        draft,
                        comparison.formula,
                        least.saturating_add(gap),
                        &mut windows,
                    );
                }
                if let Some(gap) = comparison.relation.lower_gap()
                    && let Formula::Shifted(operand, shift) = comparison.formula
                    && most < i64::MAX
                {
                    let allowed = most.saturating_sub(gap).saturating_sub(shift);
                    windows[operand].most = windows[operand].most.min(allowed);
                }
            }
        }
        windows
    }

    /// Raises a formula's fields together until it reaches `needed`.
    fn raise(&self, draft: &Draft, formula: Formula, needed: i64, windows: &mut [Window]) {
        if let Formula::Shifted(field, shift) = formula {
            windows[field].least = windows[field].least.max(needed.saturating_sub(shift));
            return;
        }
        let operands = formula.fields();
        let at_level = |field: FieldId, level: i64| match self.pins.get(&field) {
            Some(&pin) => pin,
            None if operands.len() > 1 => level.min(draft.fields[field].high),
            None => level,
        };
        let mut too_low = -1;
        let mut enough = i64::from(i32::MAX);
        while too_low + 1 < enough {
            let level = too_low.midpoint(enough);
            match formula.value(1, |field| Some(at_level(field, level))) >= Some(needed) {
                true => enough = level,
                false => too_low = level,
            }
        }
        for &field in &operands {
            windows[field].least = windows[field].least.max(at_level(field, enough));
        }
    }
}
