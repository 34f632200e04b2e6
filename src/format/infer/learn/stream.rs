//! The successive values of one field in a probe.

use super::plan::{Plan, Window};
use crate::format::infer::draft::{Draft, Kind};
use crate::format::infer::formula::FieldId;
use crate::format::infer::habit::{Comparison, Habit, Relation, Spot};
use crate::format::infer::survey::Survey;
use std::collections::HashSet;
use std::ops::Range;

/// The 1-based place of a value in its array or repetition.
#[derive(Clone, Copy)]
pub struct Place {
    pub number: i64,
    pub of: i64,
}

impl Place {
    pub const ONLY: Self = Self { number: 1, of: 1 };

    pub fn is_first(self) -> bool {
        self.number == 1
    }

    pub fn is_last(self) -> bool {
        self.number == self.of
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Order {
    Any,
    Ascending,
    Descending,
}

pub struct Stream {
    /// The template's values, which are taken in a cycle.
    source: Range<usize>,
    taken: usize,
    pin: Option<i64>,
    pins_everywhere: bool,
    pins_last: bool,
    pub is_pin_placed: bool,
    preference: Option<i64>,
    window: Window,
    /// The bounds known so far, which give way to the rules.
    known: Window,
    comparisons: Vec<Comparison>,
    modulus: i64,
    remainder: i64,
    order: Order,
    is_distinct: bool,
    pub is_size: bool,
    previous: Option<i64>,
    used: HashSet<i64>,
    /// No value below this is free to replace a repeated one.
    spare: i64,
}

impl Stream {
    pub fn new(
        draft: &Draft,
        survey: &Survey,
        plan: &Plan,
        field: FieldId,
        window: Window,
    ) -> Self {
        let column = &survey.columns[field];
        let in_template = column.within(&survey.corpus.examples[plan.template].bytes);
        let own = &draft.fields[field];
        let pin = plan.pins.get(&field).copied();
        let comparisons = draft.comparisons(field).filter(|&each| !plan.waives(each));
        let mut stream = Self {
            source: match in_template.is_empty() {
                true => 0..column.measures.len(),
                false => in_template,
            },
            taken: 0,
            pin,
            pins_everywhere: plan.pins_everywhere,
            pins_last: false,
            is_pin_placed: pin.is_none(),
            preference: plan.preferences.get(&field).copied(),
            window: if pin.is_some() && !plan.pins_everywhere {
                Window::OPEN
            } else {
                window
            },
            known: Window {
                least: own.low,
                most: own.high,
            },
            comparisons: comparisons.collect(),
            modulus: 1,
            remainder: 0,
            order: Order::Any,
            is_distinct: false,
            is_size: draft.is_size(field),
            previous: None,
            used: HashSet::new(),
            spare: i64::MIN,
        };
        for habit in draft.habits_of(field) {
            stream.obey(habit, own.kind);
        }
        stream
    }

    fn obey(&mut self, habit: &Habit, kind: Kind) {
        let is_pin_high = self.pin > Some(self.known.least);
        match habit {
            Habit::Remainder {
                modulus, remainder, ..
            } if *modulus > self.modulus => {
                self.modulus = *modulus;
                self.remainder = *remainder;
            }
            Habit::Distinct(_) => self.is_distinct = kind != Kind::Word,
            Habit::Sorted(_) => {
                self.order = Order::Ascending;
                self.pins_last = is_pin_high;
            }
            Habit::Descending(_) => {
                self.order = Order::Descending;
                self.pins_last = !is_pin_high;
            }
            Habit::Cells {
                spot: Spot::First, ..
            } => self.pins_last = kind != Kind::Word,
            Habit::Compare(comparison) if comparison.formula.fields().is_empty() => {
                self.pins_last |= is_pin_high;
            }
            _ => {}
        }
    }

    /// The index in the survey of the template's next value.
    pub fn next_source(&mut self) -> Option<usize> {
        let step = self.taken.checked_rem(self.source.len())?;
        self.taken += 1;
        Some(self.source.start + step)
    }

    pub fn last_source(&self) -> Option<usize> {
        self.source.clone().next_back()
    }

    pub fn start_group(&mut self) {
        self.previous = None;
        self.used.clear();
        self.spare = i64::MIN;
    }

    /// Where a run of this many different values starts, so that they are short and in range.
    fn run_start(&self, length: i64) -> i64 {
        let span = length.saturating_sub(1).saturating_mul(self.modulus);
        let latest = self.known.most.saturating_sub(span);
        latest.min(1).max(self.known.least)
    }

    /// What to aim for once the template's own values no longer line up with the probe.
    pub fn wish(&self, from_template: i64, place: Place, is_resized: bool) -> i64 {
        let start = self.run_start(if self.is_distinct { place.of } else { 1 });
        let steps_left = (place.of - place.number).saturating_mul(self.modulus);
        match self.order {
            Order::Descending if is_resized && self.is_distinct => start.saturating_add(steps_left),
            Order::Ascending | Order::Descending if is_resized => start,
            _ => self.preference.unwrap_or(from_template),
        }
    }

    /// The pin if it is due, and else the allowed value nearest to the wish.
    pub fn settle(&mut self, wish: i64, place: Place, current: &[Option<i64>]) -> Option<i64> {
        let mut window = self.window;
        let mut shunned = None;
        for comparison in &self.comparisons {
            let formula = comparison.formula.value(place.number, |id| current[id])?;
            if let Some(gap) = comparison.relation.upper_gap() {
                window.most = window.most.min(formula.saturating_sub(gap));
            }
            if let Some(gap) = comparison.relation.lower_gap() {
                window.least = window.least.max(formula.saturating_add(gap));
            }
            if comparison.relation == Relation::Unequal {
                shunned = Some(formula);
            }
        }
        match (self.order, self.previous) {
            (Order::Ascending, Some(previous)) => window.least = window.least.max(previous),
            (Order::Descending, Some(previous)) => window.most = window.most.min(previous),
            _ => {}
        }
        let is_due =
            self.pins_everywhere || (!self.is_pin_placed && (!self.pins_last || place.is_last()));
        let value = match self.pin.filter(|_| is_due) {
            Some(pin) => {
                self.is_pin_placed = true;
                Some(pin).filter(|pin| (window.least..=window.most).contains(pin))?
            }
            None => self.nearest(wish, window, shunned, place)?,
        };
        self.previous = Some(value);
        if self.is_distinct {
            self.used.insert(value);
        }
        Some(value)
    }

    fn nearest(
        &mut self,
        wish: i64,
        window: Window,
        shunned: Option<i64>,
        place: Place,
    ) -> Option<i64> {
        let is_inside = |value: &i64| (window.least..=window.most).contains(value);
        let is_free = |value: &i64| Some(*value) != shunned && !self.used.contains(value);
        let aligned = |value: i64| {
            let excess = value.checked_sub(self.remainder)?.rem_euclid(self.modulus);
            value.checked_add((self.modulus - excess) % self.modulus)
        };
        let close = aligned(wish.max(window.least).min(window.most))?;
        if is_inside(&close) && is_free(&close) {
            return Some(close);
        }
        if !self.is_distinct || self.order != Order::Any {
            let mut neighbours = [self.modulus, -self.modulus].map(|by| close.saturating_add(by));
            neighbours.sort_by_key(|&value| value > self.known.most);
            return neighbours.into_iter().filter(is_inside).find(is_free);
        }
        let start = self.run_start(place.of).max(self.spare).max(window.least);
        let upwards = std::iter::successors(aligned(start), |at| at.checked_add(self.modulus));
        self.spare = upwards.take_while(is_inside).find(is_free)?;
        Some(self.spare)
    }
}
