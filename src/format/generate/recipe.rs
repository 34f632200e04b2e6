//! How to make one kind of input at any size: how sizes share the limits, how edges lie, and a
//! pattern for each name. What is learned of a recipe on a small input then holds for a large one.

use super::copier::{Copier, Example};
use super::edges::{Direction, Skeleton};
use super::patterns::Pattern;
use super::style::Style;
use super::{Aim, Drawer, attempt};
use crate::format::build::build;
use crate::format::model::{FieldId, Model, ROOT};
use crate::format::sizes::{self, Balance, Goal, Spelling};
use crate::format::spec::{Instance, Spec};
use crate::model::Entropy;

/// How a recipe gives one name its values.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Fill {
    Drawn(Pattern),
    /// Drawn among small values, as a limit on their sum or on the answer demands.
    Small(Pattern),
    /// As near to the input's scale as it can be.
    Full,
    NearlyFull,
    Half,
    /// Each row names an earlier one, as a tree's array of parents does.
    Parents,
    /// From the recipe's example.
    Copied,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Edges {
    pub skeleton: Skeleton,
    /// With none, each graph takes one at random.
    pub direction: Option<Direction>,
}

/// A recipe's choices. Two with the same differ only by chance.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Design {
    pub(super) balance: Balance,
    /// With none, pairs that no rule calls edges follow their patterns.
    pub(super) edges: Option<Edges>,
    /// For each field.
    pub(super) fills: Vec<Fill>,
}

#[derive(Clone)]
pub struct Recipe {
    pub(super) spec: Spec,
    pub(super) example: Option<Example>,
    pub design: Design,
    /// Its neighbours keep it, so that they differ from it by design alone.
    pub seed: u64,
}

/// What is known of an input without making it. Two with the same outline differ only by chance.
#[derive(PartialEq, Eq)]
pub struct Outline {
    /// Each name that sets a size, in the order of the input.
    pub sizes: Vec<i128>,
    pub bytes: usize,
    edges: Option<Edges>,
    fills: Vec<Fill>,
}

impl Edges {
    pub(super) fn is_mesh(self) -> bool {
        matches!(self.skeleton, Skeleton::Mesh(_))
    }

    pub(super) fn suit(self, model: &Model) -> bool {
        let mut graphs = model.graphs.iter();
        graphs.any(|graph| graph.follows(model, Some(self.skeleton)))
    }
}

impl Recipe {
    /// `fill` is asked for each name that does not have to grow with the input.
    pub(super) fn new(
        spec: &Spec,
        balance: Balance,
        edges: Option<Edges>,
        seed: u64,
        mut fill: impl FnMut(FieldId) -> Fill,
    ) -> Self {
        let model = &*spec.model;
        let fill = |field: FieldId| match model.fields[field].total() {
            None if !model.grows(field) => fill(field),
            _ => Fill::Full,
        };
        let design = Design {
            balance,
            // Edges that would not show are left out, so that like recipes are equal.
            edges: edges.filter(|edges| edges.suit(model)),
            fills: (0..model.fields.len()).map(fill).collect(),
        };
        Self {
            spec: spec.clone(),
            example: None,
            design,
            seed,
        }
    }

    /// One with no example settles for another style or size if the rules defeat it.
    pub fn make(&self, aim: &Aim) -> Option<Instance> {
        let model = &*self.spec.model;
        let entropy = &mut Entropy::new(self.seed, "recipe", 0);
        let reading = match &self.example {
            None => attempt(model, aim, Some(&self.design), entropy).ok()?,
            Some(example) => {
                let style = Style::of(&self.design, model, aim, entropy);
                let drawer = Drawer::new(model, style, aim.constants, entropy);
                build(model, &mut Copier::new(example, &self.design.fills, drawer)).ok()?
            }
        };
        Some(self.spec.instance(reading))
    }

    pub fn outline(&self, aim: &Aim) -> Outline {
        let model = &*self.spec.model;
        let goal = self.design.goal(model, aim);
        let ranges = sizes::plan(model, goal);
        let bytes = sizes::bytes(model, &ranges, goal.spelling);
        Outline {
            sizes: model.sizes.iter().map(|&size| ranges[size].low).collect(),
            bytes: usize::try_from(bytes).unwrap_or(usize::MAX),
            edges: self.design.edges,
            fills: self.design.fills.clone(),
        }
    }

    pub(super) fn with(&self, change: impl FnOnce(&mut Design)) -> Self {
        let mut changed = self.clone();
        change(&mut changed.design);
        changed
    }
}

impl Design {
    /// Where every value is its least, and so is short, more of them fit.
    pub(super) fn goal(&self, model: &Model, aim: &Aim) -> Goal {
        let mut fields = model.fields.iter().zip(&self.fills);
        let is_short = model.distinct.is_empty()
            && model.graphs.is_empty()
            && fields.all(|(field, fill)| match fill {
                Fill::Drawn(Pattern::Least) => !field.is_number() || field.range.low >= 0,
                other => *other == Fill::Full,
            });
        let is_mesh = self.edges.is_some_and(Edges::is_mesh);
        Goal {
            spelling: if is_short {
                Spelling::Shortest
            } else {
                Spelling::Longest
            },
            ..aim.goal(if is_mesh {
                Balance::Meshed
            } else {
                self.balance
            })
        }
    }
}

impl Model {
    /// Whether a field is a size, or a number that bounds the values of a repetition as a size would.
    fn grows(&self, field: FieldId) -> bool {
        let around = |field: FieldId| self.repetition_around(self.fields[field].scope);
        let is_bounded_by_it = |other: FieldId| {
            let mut bounds = self.fields[other].upper.iter();
            around(other) != around(field) && bounds.any(|bound| bound.reads(field))
        };
        self.sizes.contains(&field)
            || (self.fields[field].is_number() && (0..self.fields.len()).any(is_bounded_by_it))
    }

    /// Whether a field is a number in rows, which is neither a size nor the end of an edge.
    pub(super) fn is_free_number(&self, field: FieldId) -> bool {
        let declared = &self.fields[field];
        declared.is_number()
            && declared.members.is_empty()
            && declared.scope != ROOT
            && !self.sizes.contains(&field)
            && !self.graphs.iter().any(|graph| graph.ends.contains(&field))
    }

    pub(super) fn may_be_parents(&self, field: FieldId) -> bool {
        self.is_free_number(field) && self.indexed_size(field).is_some()
    }
}
