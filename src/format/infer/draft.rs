//! A format while it is being inferred.

use super::corpus::integer;
use super::formula::{FieldId, Formula};
use super::habit::{Comparison, Graph, Habit, Relation, Shape};
use super::layout::{End, Layout, Node, Role, Site};
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

/// Characters that statements allow all together or not at all, more often than not.
pub const CLASSES: [RangeInclusive<char>; 3] = ['a'..='z', 'A'..='Z', '0'..='9'];

/// Samples are tiny, and about nine statements in ten allow this much.
const USUAL_HIGH: i64 = 100;

/// The least power of ten that is as large, and no less than usual.
pub fn round_up(value: i64) -> i64 {
    let mut powers = std::iter::successors(Some(USUAL_HIGH), |power| power.checked_mul(10));
    powers.find(|&power| power >= value).unwrap_or(i64::MAX)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Integer,
    /// A padded one always has all its places.
    Decimal {
        places: usize,
        is_padded: bool,
    },
    Word,
}

impl Kind {
    /// What bounds apply to: an integer itself, a decimal without its point, or a word's length.
    pub fn measure(self, word: &str) -> Option<i64> {
        match self {
            Self::Integer => integer(word),
            Self::Word => Some(word.chars().count() as i64),
            Self::Decimal { places, .. } => {
                let (whole, fraction) = word.split_once('.').unwrap_or((word, ""));
                let padding = places.checked_sub(fraction.len())?;
                let digits: i64 = format!("{whole}{fraction}").parse().ok()?;
                digits.checked_mul(10_i64.checked_pow(u32::try_from(padding).ok()?)?)
            }
        }
    }
}

#[derive(Clone, Debug)]
pub struct Field {
    pub site: Site,
    pub kind: Kind,
    /// The bounds of its measure.
    pub low: i64,
    pub high: i64,
    pub alphabet: BTreeSet<char>,
}

#[derive(Clone, Debug)]
pub struct Draft {
    pub layout: Layout,
    pub fields: Vec<Field>,
    pub habits: Vec<Habit>,
    /// Habits with which no input could be built.
    pub left_out: Vec<Habit>,
    /// Sizes that a validator let go no higher than in the examples, without saying why.
    pub unknown_limits: Vec<FieldId>,
}

impl Draft {
    pub fn ids(&self) -> std::ops::Range<FieldId> {
        0..self.fields.len()
    }

    pub fn habits_of(&self, field: FieldId) -> impl Iterator<Item = &Habit> {
        self.habits
            .iter()
            .filter(move |habit| habit.subject() == field)
    }

    pub fn comparisons(&self, field: FieldId) -> impl Iterator<Item = Comparison> {
        self.habits_of(field).filter_map(|habit| match habit {
            Habit::Compare(comparison) => Some(*comparison),
            _ => None,
        })
    }

    /// The formula that a field's measure always equals.
    pub fn fixed_to(&self, field: FieldId) -> Option<Formula> {
        let mut comparisons = self.comparisons(field);
        let equality = comparisons.find(|each| each.relation == Relation::Equal);
        equality.map(|each| each.formula)
    }

    pub fn is_listed_out(&self, field: FieldId) -> bool {
        let mut habits = self.habits_of(field);
        habits.any(|habit| matches!(habit, Habit::Among { .. }))
    }

    pub fn graphs(&self, shape: Shape) -> impl Iterator<Item = Graph> {
        self.habits.iter().filter_map(move |habit| match habit {
            Habit::Graph(graph, its_shape) if *its_shape == shape => Some(*graph),
            _ => None,
        })
    }

    /// The graph of this shape whose edges end in the field.
    pub fn graph_of(&self, field: FieldId, shape: Shape) -> Option<Graph> {
        let mut graphs = self.graphs(shape);
        graphs.find(|graph| graph.from == field || graph.to == field)
    }

    /// The formulas that multiply to the amount of text in a field, from the outermost.
    pub fn dimensions(&self, field: FieldId) -> Vec<Formula> {
        let mut dimensions = self.fields[field].site.lengths();
        if self.fields[field].kind == Kind::Word {
            dimensions.push(self.fixed_to(field).unwrap_or(Formula::of(field)));
        }
        dimensions
    }

    /// Whether its measure says how much text there is, or how many nodes.
    pub fn is_size(&self, field: FieldId) -> bool {
        let mut dimensions = self.ids().flat_map(|other| self.dimensions(other));
        self.fields[field].kind == Kind::Word
            || dimensions.any(|formula| formula.fields().contains(&field))
            || self
                .ids()
                .any(|other| self.fixed_to(other) == Some(Formula::of(field)))
            || self.graphs(Shape::Any).any(|graph| graph.nodes == field)
    }

    /// Whether it is the rows of a rectangle.
    pub fn is_grid(&self, field: FieldId) -> bool {
        let Field { site, kind, .. } = &self.fields[field];
        let width = match site.role {
            Role::Array(length) => Some(length),
            _ => self.fixed_to(field).filter(|_| *kind == Kind::Word),
        };
        site.is_listed
            && site.neighbours.is_empty()
            && width.is_some_and(|width| width != Formula::Place)
    }

    /// Whether it counts repetitions that no sentinel ends.
    pub fn runs_to_end_of_file(&self, field: FieldId) -> bool {
        matches!(self.layout.nodes.last(), Some(Node::Repeat { end: End::Until { counter, sentinel: None }, .. }) if *counter == field)
    }

    /// Whether it opens the input, and counts blocks that hold all the rest.
    pub fn counts_tests(&self, field: FieldId) -> bool {
        let mut rest = self.fields.iter().skip(1).map(|other| &other.site);
        field == 0
            && rest.clone().any(|site| !site.is_listed)
            && rest.all(|site| site.repeats.first() == Some(&Formula::of(field)))
    }

    /// Whether it is limited by the size of something, as an index is.
    pub fn is_index(&self, field: FieldId) -> bool {
        self.comparisons(field).any(|comparison| {
            let mut operands = comparison.formula.fields().into_iter();
            comparison.relation.upper_gap().is_some() && operands.all(|each| self.is_size(each))
        })
    }

    /// The fields that it never exceeds.
    pub fn limits(&self, field: FieldId) -> impl Iterator<Item = FieldId> {
        let upper = self
            .comparisons(field)
            .filter(|each| each.relation.upper_gap().is_some());
        upper.filter_map(|each| each.formula.plain())
    }

    /// The sizes that it never exceeds.
    pub fn sizes_above(&self, field: FieldId) -> impl Iterator<Item = FieldId> {
        self.limits(field).filter(|&limit| self.is_size(limit))
    }

    /// Whether it needs bounds of its own.
    pub fn has_range(&self, field: FieldId) -> bool {
        self.fields[field].site.role != Role::Tag
            && self.fixed_to(field).is_none()
            && !self.is_listed_out(field)
    }

    /// The least and the most that a formula can come to for a field.
    pub fn span(&self, field: FieldId, formula: Formula) -> RangeInclusive<i64> {
        let highest =
            |formula: Formula, place| formula.value(place, |id| Some(self.fields[id].high));
        let group_length = self.fields[field].site.group_length();
        let last_place = group_length.and_then(|length| highest(length, i64::MAX));
        let least = formula.value(1, |id| Some(self.fields[id].low));
        let most = highest(formula, last_place.unwrap_or(1));
        least.unwrap_or(i64::MIN)..=most.unwrap_or(i64::MAX)
    }

    /// The most that its comparisons let a field be.
    pub fn ceiling(&self, field: FieldId) -> Option<i64> {
        let ceilings = self.comparisons(field).filter_map(|comparison| {
            let most = *self.span(field, comparison.formula).end();
            Some(most.saturating_sub(comparison.relation.upper_gap()?))
        });
        ceilings.min()
    }

    /// Whether each group of a field holds all the numbers from its lower bound up, once.
    pub fn is_permutation(&self, field: FieldId) -> bool {
        let Field {
            site, kind, low, ..
        } = &self.fields[field];
        let fills_its_range = |comparison: Comparison| {
            Some(comparison.formula) == site.group_length()
                && comparison.relation.upper_gap().map(|gap| 1 - gap) == Some(*low)
        };
        *kind == Kind::Integer
            && !site.is_in_alternative
            && self.habits.contains(&Habit::Distinct(field))
            && self.comparisons(field).any(fills_its_range)
    }

    /// Whether a graph is connected by one edge fewer than it has nodes.
    pub fn is_tree(&self, graph: Graph) -> bool {
        let edges = self.fields[graph.from].site.group_length();
        edges == Some(Formula::Shifted(graph.nodes, -1))
            && self.habits.contains(&Habit::Graph(graph, Shape::Connected))
    }
}
