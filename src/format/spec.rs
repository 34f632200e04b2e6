//! A format, and an input that keeps it. The files above this one add what can be made of them.

use super::model::{Basis, Field, Model, Notation, Role, ScopeKind};
use super::read::{self, Reading};
use super::sizes::{self, Balance, Goal, Spelling};
use super::table::{Column, Table};
use crate::model::{Invalid, Span};
use std::fmt;
use std::sync::Arc;

/// A format: what a problem's input looks like, and the rules that it obeys.
#[derive(Clone)]
pub struct Spec {
    pub(super) model: Arc<Model>,
}

/// A valid input. It is cheap to clone.
#[derive(Clone)]
pub struct Instance {
    pub(super) spec: Spec,
    pub(super) reading: Arc<Reading>,
}

/// How near one name has come to its upper limit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reach {
    pub name: String,
    /// Its greatest value in the input.
    pub value: i128,
    pub limit: i128,
    /// Nobody stated the limit.
    pub is_guessed: bool,
}

impl Spec {
    /// Lines matter, but line endings, extra spaces and blank lines at the end do not.
    pub fn read(&self, text: &str) -> Result<Instance, Invalid> {
        let reading =
            read::read(&self.model, text).map_err(|fault| fault.placed_in(&self.model, text))?;
        Ok(self.instance(reading))
    }

    /// Where it may not say what its writer meant.
    pub fn doubts(&self) -> impl Iterator<Item = String> {
        self.model.doubts.iter().cloned()
    }

    /// Whether some line of numbers is only text to it, so that it cannot know what they count.
    pub fn takes_numbers_for_text(&self) -> bool {
        let is_numeric =
            |&member: &i128| b" -.0123456789".iter().any(|&mark| member == mark.into());
        self.model.fields.iter().any(|field| {
            self.model.scopes[field.scope].kind == ScopeKind::Word { has_spaces: true }
                && !field.members.is_empty()
                && field.members.iter().all(is_numeric)
        })
    }

    /// Whether the two have the same names in the same nesting, whatever counts and bounds them.
    pub fn is_laid_out_like(&self, other: &Self) -> bool {
        let nesting = |model: &Model| -> Vec<_> {
            let kind = |scope: usize| std::mem::discriminant(&model.scopes[scope].kind);
            let fields = model.fields.iter();
            fields
                .map(|field| (field.scope, kind(field.scope)))
                .collect()
        };
        nesting(&self.model) == nesting(&other.model)
    }

    /// About how long the longest valid input is, unless that is beyond counting.
    pub fn largest_bytes(&self) -> Option<usize> {
        let spelling = Spelling::Longest;
        let estimates = [Balance::Deep, Balance::Shallow].map(|balance| {
            let goal = Goal {
                scale: i128::MAX,
                balance,
                bytes: i128::MAX,
                most_tests: i128::MAX,
                spelling,
            };
            sizes::bytes(&self.model, &sizes::plan(&self.model, goal), spelling)
        });
        usize::try_from(estimates.into_iter().max()?).ok()
    }

    /// Covers each name that sets a size, or every top-level number if none does. Decimals are
    /// cut to whole numbers.
    pub fn reach(&self, instance: &Instance) -> Vec<Reach> {
        let model = instance.model();
        let mut fields = model.sizes.clone();
        if fields.is_empty() {
            fields.extend(model.top_level_numbers());
        }
        let reach = |id: usize| {
            let field = &model.fields[id];
            let unit = 10_i128.pow(field.places());
            let value = instance.table().columns[id]
                .values(0..usize::MAX)
                .max()
                .unwrap_or(0)
                / unit;
            // An input that was read may repeat more often than one that is generated.
            Reach {
                name: field.name.clone(),
                value,
                limit: value.max(field.range.high / unit),
                is_guessed: field.limit_basis == Basis::Guessed,
            }
        };
        fields.into_iter().map(reach).collect()
    }

    pub(super) fn instance(&self, reading: Reading) -> Instance {
        Instance {
            spec: self.clone(),
            reading: Arc::new(reading),
        }
    }
}

impl Instance {
    /// With single spaces, and a newline after each line.
    pub fn text(&self) -> String {
        String::clone(&self.reading.text)
    }

    /// The length of its text.
    pub fn bytes(&self) -> usize {
        self.reading.text.len()
    }

    /// Of each integer and each word's length that it has.
    pub fn spans(&self) -> Vec<Span> {
        let span = |(field, column): (&Field, &Column)| {
            let is_whole = matches!(field.role, Role::Written(Notation::Integer) | Role::Length);
            let values = || column.values(0..if is_whole { usize::MAX } else { 0 });
            Some(Span {
                seen: [values().min()?, values().max()?],
                bounds: [field.range.low, field.range.high],
                name: field.name.clone(),
            })
        };
        let fields = self.model().fields.iter().zip(&self.table().columns);
        fields.filter_map(span).collect()
    }

    pub fn spec(&self) -> &Spec {
        &self.spec
    }

    pub(super) fn model(&self) -> &Model {
        &self.spec.model
    }

    pub(super) fn table(&self) -> &Table {
        &self.reading.table
    }
}

impl fmt::Debug for Spec {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let names = self.model.fields.iter().map(|field| &field.name);
        formatter.debug_list().entries(names).finish()
    }
}

impl fmt::Debug for Instance {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.reading.text.fmt(formatter)
    }
}
