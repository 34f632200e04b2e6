//! Generalises the tightest model when no validator can say how far to go.

use super::layout::Role;
use super::model::{CLASSES, Field, Kind, Model};
use super::rule::{Comparison, Relation, Rule, Shape, Spot};
use super::table::Table;
use super::term::{FieldId, Term};
use std::collections::BTreeSet;

/// A property is kept unless chance alone would give it more often than once in this many.
const ODDS: f64 = 8.0;
/// A number that is the same in this many places is a constant.
const SIGHTINGS_OF_A_CONSTANT: usize = 4;
/// So many different characters of a class stand for all of it.
const MEMBERS_OF_A_WHOLE_CLASS: usize = 6;
const LOOSE_SIZE: i64 = 1_000_000;
const LOOSE_VALUE: i64 = 1_000_000_000;

pub fn careful(mut model: Model, table: &Table) -> Model {
    let is_kept = |rule: &&Rule| is_telling(&model, table, rule);
    model.rules = model.rules.iter().filter(is_kept).cloned().collect();
    for field in model.ids() {
        let sightings = table.columns[field].measures.len();
        let Field { low, high, .. } = model.fields[field];
        let is_constant = low == high && sightings >= SIGHTINGS_OF_A_CONSTANT;
        if !is_constant && model.has_range(field) {
            model.fields[field].low = careful_low(&model, field);
            model.fields[field].high = careful_high(&model, field);
        }
        complete_classes(&mut model.fields[field].alphabet);
    }
    model
}

fn careful_low(model: &Model, field: FieldId) -> i64 {
    let Field {
        kind, low, high, ..
    } = model.fields[field];
    match kind {
        _ if low < 0 => -round_up(low.saturating_neg().max(high)),
        Kind::Decimal { .. } => low,
        _ => low.min(1),
    }
    .min(low)
}

fn careful_high(model: &Model, field: FieldId) -> i64 {
    let Field { low, high, .. } = model.fields[field];
    let is_flag = low == 0 && high == 1;
    match model.ceiling(field) {
        _ if is_flag => high,
        Some(ceiling) if model.is_index(field) => ceiling.max(high),
        _ => round_up(high.max(low.saturating_neg())),
    }
}

/// The least power of ten that is as large.
fn round_up(value: i64) -> i64 {
    let mut powers = std::iter::successors(Some(10_i64), |power| power.checked_mul(10));
    powers.find(|&power| power >= value).unwrap_or(i64::MAX)
}

fn complete_classes(alphabet: &mut BTreeSet<char>) {
    for class in CLASSES {
        if alphabet.range(class.clone()).count() >= MEMBERS_OF_A_WHOLE_CLASS {
            alphabet.extend(class);
        }
    }
}

/// Whether a shared property is either usual in statements, or unlikely to be chance.
fn is_telling(model: &Model, table: &Table, rule: &Rule) -> bool {
    let field = rule.subject();
    let Field { site, kind, .. } = &model.fields[field];
    let measures = &table.columns[field].measures;
    let is_rare = |chance_of_one: f64, trials: usize| {
        chance_of_one.powi(i32::try_from(trials).unwrap_or(i32::MAX)) * ODDS <= 1.0
    };
    match rule {
        Rule::Compare(comparison) => is_usual(model, *comparison, measures.len()),
        Rule::Remainder { modulus, .. } => {
            // Whoever writes samples likes round numbers, so the first two do not count.
            let different = measures.iter().collect::<BTreeSet<_>>().len();
            *modulus == 2 && is_rare(0.5, different.saturating_sub(2))
        }
        Rule::Among { words, .. } => match kind {
            Kind::Word => measures.len() >= 2 * words.len(),
            _ => measures.len() >= 10 * words.len(),
        },
        Rule::Sorted(_) | Rule::Descending(_) => {
            let steps = table.columns[field].groups().map(|group| group.len() - 1);
            is_rare(0.5, steps.sum())
        }
        Rule::Cells { spot, mark, .. } => match spot {
            Spot::Once => site.is_listed,
            Spot::Border => true,
            Spot::First | Spot::Last => {
                let _ = mark;
                site.is_listed || is_rare(0.5, table.grids(field).len().saturating_sub(1))
            }
        },
        _ => true,
    }
}

fn is_usual(model: &Model, comparison: Comparison, sightings: usize) -> bool {
    let site = &model.fields[comparison.field].site;
    let is_on_same_line = comparison
        .term
        .plain()
        .is_some_and(|other| site.neighbours.contains(&other));
    let is_zero_based = model.fields[comparison.field].low == 0;
    let is_frequent = sightings >= 2 * SIGHTINGS_OF_A_CONSTANT;
    match (comparison.relation, comparison.term) {
        (Relation::Equal, _) => true,
        (_, Term::Place) => is_frequent && model.fields[comparison.field].high > 2,
        (Relation::AtMost, _) | (Relation::AtLeast, Term::Shifted(_, -1)) => true,
        (Relation::Below, _) if !is_on_same_line => is_zero_based,
        (Relation::AtLeast, _) => is_on_same_line || is_frequent,
        _ => is_frequent || (is_on_same_line && site.is_listed),
    }
}

pub fn loose(mut model: Model) -> Model {
    let is_kept = |rule: &&Rule| is_structural(&model, rule);
    model.rules = model.rules.iter().filter(is_kept).cloned().collect();
    for field in model.ids() {
        let Field {
            kind, low, high, ..
        } = model.fields[field];
        let least_high = match model.is_size(field) {
            true => LOOSE_SIZE,
            false => LOOSE_VALUE,
        };
        let wide = round_up(high.max(low.saturating_neg()).max(least_high));
        let starts_at_one = kind == Kind::Word
            || model.is_index(field)
            || model.fields[field].site.role == Role::Counter;
        let wide_low = match low {
            ..0 => -wide,
            _ => i64::from(starts_at_one),
        };
        model.fields[field].low = wide_low.min(low);
        model.fields[field].high = model.ceiling(field).unwrap_or(wide).max(high);
    }
    model
}

/// Whether cutting an input without regard to the rule would nearly always spoil it.
fn is_structural(model: &Model, rule: &Rule) -> bool {
    let field = rule.subject();
    match rule {
        Rule::Compare(Comparison { relation, term, .. }) => {
            let Field { site, low, .. } = &model.fields[field];
            let is_own_length = site.lengths().contains(term);
            let indexes = term.plain().is_some_and(|count| model.is_size(count))
                && site.is_element()
                && *low >= 0
                && (!is_own_length || model.is_permutation(field));
            let is_node = |graph: super::rule::Graph| graph.base == 0;
            let is_zero_based = *low == 0 || model.graph_of(field, Shape::Any).is_some_and(is_node);
            match relation {
                Relation::Equal => true,
                Relation::AtMost => indexes,
                Relation::Below => indexes && is_zero_based,
                _ => false,
            }
        }
        Rule::Distinct(_) => model.is_permutation(field),
        Rule::Graph(graph, Shape::Connected) => model.is_tree(*graph),
        Rule::Graph(_, Shape::Any) | Rule::NoLeadingZero(_) => true,
        _ => false,
    }
}
