//! Tells which habits an input breaks. The format's own reader and checker do the work, so a habit
//! means here just what it will mean as a rule.

use super::compose::compose;
use super::draft::{Draft, Kind};
use super::habit::{Habit, Shape};
use super::layout::Role;
use super::lower::Lowering;
use super::names::names;
use crate::format::check::Breach;
use crate::format::compile::compile;
use crate::format::model::Model;
use crate::format::read;
use crate::format::syntax::Basis;

pub struct Watcher {
    model: Model,
    habits: Vec<Habit>,
}

/// A habit that an input breaks, and how.
pub struct Broken<'a> {
    /// Among the habits that are watched.
    pub index: usize,
    pub habit: &'a Habit,
    pub breach: Breach,
}

/// The draft's layout, with room for any value.
fn unbounded(draft: &Draft) -> Draft {
    let mut open = draft.clone();
    open.habits.clear();
    for (id, field) in open.fields.iter_mut().enumerate() {
        // The lower bound is what says that nodes count from 0.
        let counts_from_zero = draft
            .graph_of(id, Shape::Any)
            .is_some_and(|graph| graph.base == 0);
        field.high = i64::MAX;
        field.low = match field.kind {
            _ if counts_from_zero || matches!(field.site.role, Role::Text | Role::Counter) => 0,
            Kind::Word => 1,
            _ => i64::MIN,
        };
        field.alphabet.extend('!'..='~');
    }
    open
}

impl Watcher {
    /// `None` if the layout is no format.
    pub fn new(lowering: Lowering, habits: Vec<Habit>) -> Option<Self> {
        let draft = &unbounded(lowering.draft);
        let mut syntax = compose(Lowering { draft, ..lowering }).syntax;
        let assertions = |habit| Some(lowering.habit(habit)?.assertions(0, Basis::Guessed));
        syntax.watched = habits
            .iter()
            .map(|habit| assertions(habit).unwrap_or_default())
            .collect();
        let model = compile(&syntax).ok()?;
        Some(Self { model, habits })
    }

    pub fn of(draft: &Draft, habits: Vec<Habit>) -> Option<Self> {
        let names = &names(draft);
        Self::new(Lowering { draft, names }, habits)
    }

    /// `None` if the input does not have the layout.
    pub fn broken(&self, input: &str) -> Option<Vec<Broken<'_>>> {
        let breaches = read::watch(&self.model, input, 0..self.habits.len())?;
        let broken = |(index, breach)| Broken {
            index,
            habit: &self.habits[index],
            breach,
        };
        Some(breaches.into_iter().map(broken).collect())
    }

    /// The habits that the language can state, and that every example keeps. `None` if one of
    /// the examples does not have the layout.
    pub fn shared<'a>(&self, examples: impl Iterator<Item = &'a str>) -> Option<Vec<Habit>> {
        let mut kept = Vec::from_iter(0..self.habits.len());
        kept.retain(|&index| !self.model.watched[index].is_empty());
        // Most habits fail on a short example, and then cost nothing on the long ones.
        let mut examples = Vec::from_iter(examples);
        examples.sort_by_key(|example| example.len());
        for example in examples {
            if kept.is_empty() {
                break;
            }
            let breaches = read::watch(&self.model, example, kept.iter().copied())?;
            kept.retain(|index| breaches.iter().all(|(broken, _)| broken != index));
        }
        Some(
            kept.into_iter()
                .map(|index| self.habits[index].clone())
                .collect(),
        )
    }
}
