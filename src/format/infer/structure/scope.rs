//! The scalars that may count something at a point of the search.

use super::cost::{self, Cost};
use crate::format::infer::cursor::Cursor;
use crate::format::infer::formula::{FieldId, Formula};

/// Only the latest scalars are tried as counts.
const MAX_COUNTERS: usize = 8;

#[derive(Clone, Default)]
pub struct Scope {
    pub next_field: FieldId,
    /// Counts are then seen in the first repetition only, and the later ones will test them.
    pub is_in_block: bool,
    counters: Vec<FieldId>,
    used: Vec<FieldId>,
}

impl Scope {
    pub fn new_field(&mut self) -> FieldId {
        self.next_field += 1;
        self.next_field - 1
    }

    pub fn new_fields(&mut self, count: usize) -> Vec<FieldId> {
        (0..count).map(|_| self.new_field()).collect()
    }

    /// Lets these scalars count what follows, if they are natural numbers at every cursor.
    pub fn offer(&mut self, scalars: &[FieldId], cursors: &[Cursor]) {
        let is_natural = |scalar: &&FieldId| {
            let formula = Formula::of(**scalar);
            cursors.iter().all(|cursor| cursor.count(formula).is_some())
        };
        self.counters.extend(scalars.iter().filter(is_natural));
        let excess = self.counters.len().saturating_sub(MAX_COUNTERS);
        self.counters.drain(..excess);
    }

    /// The scope after a repetition, whose own scalars are out of reach.
    pub fn after(&self, inner: &Self) -> Self {
        Self {
            counters: self.counters.clone(),
            is_in_block: self.is_in_block,
            ..inner.clone()
        }
    }

    pub fn is_unused_counter(&self, field: FieldId) -> bool {
        self.counters.contains(&field) && !self.used.contains(&field)
    }

    pub fn formulas(&self) -> Vec<Formula> {
        let mut formulas = Vec::new();
        for (index, &counter) in self.counters.iter().enumerate() {
            formulas.extend([0, -1, 1].map(|shift| Formula::Shifted(counter, shift)));
            formulas.extend([0, -1].map(|shift| Formula::PowerOfTwo(counter, shift)));
            formulas.extend(Formula::multiples(counter));
            formulas.push(Formula::Pairs(counter));
            let factors = &self.counters[..=index];
            formulas.extend(
                factors
                    .iter()
                    .map(|&other| Formula::Product(other, counter)),
            );
        }
        formulas
    }

    /// Uses a formula as a count, and gives the cost of that.
    pub fn spend(&mut self, formula: Formula, cursors: &[Cursor]) -> Cost {
        let counts = cursors.iter().filter_map(|cursor| cursor.count(formula));
        let largest = counts.max().unwrap_or(0);
        let is_trusted = self.is_in_block && formula.plain().is_some();
        // Some expression or other always comes to 2.
        let least_telling = if formula.plain().is_some() { 2 } else { 3 };
        let mut total = cost::of_formula(formula);
        if largest <= 1 && !is_trusted {
            total += cost::COUNT_OF_ONE;
        }
        for field in formula.fields() {
            if (is_trusted || largest >= least_telling) && !self.used.contains(&field) {
                total += cost::COUNTER_EXPLAINED;
            }
            self.used.push(field);
        }
        total
    }
}
