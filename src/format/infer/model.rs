//! A format while it is being inferred.

use super::corpus::integer;
use super::layout::{End, Layout, Node, Role, Site};
use super::rule::{Comparison, Graph, Relation, Rule, Shape};
use super::term::{FieldId, Term};
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

/// Characters that statements allow all together or not at all, more often than not.
pub const CLASSES: [RangeInclusive<char>; 3] = ['a'..='z', 'A'..='Z', '0'..='9'];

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

    /// The number that has this measure.
    pub fn spell(self, measure: i64) -> String {
        let Self::Decimal { places, .. } = self else {
            return measure.to_string();
        };
        let magnitude = measure.unsigned_abs().to_string();
        let digits = "0".repeat((places + 1).saturating_sub(magnitude.len())) + &magnitude;
        let (whole, fraction) = digits.split_at(digits.len() - places);
        let sign = if measure < 0 { "-" } else { "" };
        format!("{sign}{whole}.{fraction}")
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
pub struct Model {
    pub layout: Layout,
    pub fields: Vec<Field>,
    pub rules: Vec<Rule>,
}

impl Model {
    pub fn ids(&self) -> std::ops::Range<FieldId> {
        0..self.fields.len()
    }

    pub fn rules_of(&self, field: FieldId) -> impl Iterator<Item = &Rule> {
        self.rules
            .iter()
            .filter(move |rule| rule.subject() == field)
    }

    pub fn comparisons(&self, field: FieldId) -> impl Iterator<Item = Comparison> {
        self.rules_of(field).filter_map(|rule| match rule {
            Rule::Compare(comparison) => Some(*comparison),
            _ => None,
        })
    }

    /// The term that a field's measure always equals.
    pub fn fixed_to(&self, field: FieldId) -> Option<Term> {
        let mut comparisons = self.comparisons(field);
        let equality = comparisons.find(|each| each.relation == Relation::Equal);
        equality.map(|each| each.term)
    }

    pub fn is_listed_out(&self, field: FieldId) -> bool {
        let mut rules = self.rules_of(field);
        rules.any(|rule| matches!(rule, Rule::Among { .. }))
    }

    pub fn graphs(&self, shape: Shape) -> impl Iterator<Item = Graph> {
        self.rules.iter().filter_map(move |rule| match rule {
            Rule::Graph(graph, its_shape) if *its_shape == shape => Some(*graph),
            _ => None,
        })
    }

    /// The graph of this shape whose edges end in the field.
    pub fn graph_of(&self, field: FieldId, shape: Shape) -> Option<Graph> {
        let mut graphs = self.graphs(shape);
        graphs.find(|graph| graph.from == field || graph.to == field)
    }

    /// The terms that multiply to the amount of text in a field, from the outermost.
    pub fn dimensions(&self, field: FieldId) -> Vec<Term> {
        let mut dimensions = self.fields[field].site.lengths();
        if self.fields[field].kind == Kind::Word {
            dimensions.push(self.fixed_to(field).unwrap_or(Term::of(field)));
        }
        dimensions
    }

    /// Whether its measure says how much text there is, or how many nodes.
    pub fn is_size(&self, field: FieldId) -> bool {
        let mut dimensions = self.ids().flat_map(|other| self.dimensions(other));
        self.fields[field].kind == Kind::Word
            || dimensions.any(|term| term.fields().contains(&field))
            || self
                .ids()
                .any(|other| self.fixed_to(other) == Some(Term::of(field)))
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
            && width.is_some_and(|width| width != Term::Place)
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
            && rest.all(|site| site.repeats.first() == Some(&Term::of(field)))
    }

    /// Whether it is limited by the size of something, as an index is.
    pub fn is_index(&self, field: FieldId) -> bool {
        self.comparisons(field).any(|comparison| {
            let mut operands = comparison.term.fields().into_iter();
            comparison.relation.upper_gap().is_some() && operands.all(|each| self.is_size(each))
        })
    }

    /// The fields that it never exceeds.
    pub fn limits(&self, field: FieldId) -> impl Iterator<Item = FieldId> {
        let upper = self
            .comparisons(field)
            .filter(|each| each.relation.upper_gap().is_some());
        upper.filter_map(|each| each.term.plain())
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

    /// The least and the most that a term can come to for a field.
    pub fn span(&self, field: FieldId, term: Term) -> RangeInclusive<i64> {
        let highest = |term: Term, place| term.value(place, |id| Some(self.fields[id].high));
        let group_length = self.fields[field].site.group_length();
        let last_place = group_length.and_then(|length| highest(length, i64::MAX));
        let least = term.value(1, |id| Some(self.fields[id].low));
        let most = highest(term, last_place.unwrap_or(1));
        least.unwrap_or(i64::MIN)..=most.unwrap_or(i64::MAX)
    }

    /// The most that its comparisons let a field be.
    pub fn ceiling(&self, field: FieldId) -> Option<i64> {
        let ceilings = self.comparisons(field).filter_map(|comparison| {
            let most = *self.span(field, comparison.term).end();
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
            Some(comparison.term) == site.group_length()
                && comparison.relation.upper_gap().map(|gap| 1 - gap) == Some(*low)
        };
        *kind == Kind::Integer
            && !site.is_in_alternative
            && self.rules.contains(&Rule::Distinct(field))
            && self.comparisons(field).any(fills_its_range)
    }

    /// Whether a graph is connected by one edge fewer than it has nodes.
    pub fn is_tree(&self, graph: Graph) -> bool {
        let edges = self.fields[graph.from].site.group_length();
        edges == Some(Term::Shifted(graph.nodes, -1))
            && self.rules.contains(&Rule::Graph(graph, Shape::Connected))
    }
}
