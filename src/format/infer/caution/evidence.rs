//! Tells the rules of a statement from what a few samples share by accident.

use crate::format::infer::model::{Field, Kind, Model};
use crate::format::infer::rule::{Comparison, Relation, Rule, Shape, Spot};
use crate::format::infer::table::Table;
use crate::format::infer::term::{FieldId, Term};
use std::collections::BTreeSet;

/// What holds this many times running, where a coin might have decided, is not chance.
pub const TELLING_RUN: usize = 6;
/// A few ordered values are likelier a rule than an accident, since there are so many orders.
const TELLING_STEPS: usize = 4;
/// So many values of a grid would have shown a repeat, if one were allowed.
const TELLING_GRID_VALUES: usize = 36;
/// If each value of a range had this many chances to show, the range is all there is.
const CHANCES_PER_VALUE: usize = 8;
/// Words made of so few characters are a picture's rows, not commands.
const MAX_PICTURE_ALPHABET: usize = 3;
/// Floor, wall, and a few marks such as a start and a goal.
const MAX_MAP_ALPHABET: usize = 5;

/// Whether a shared property is either usual in statements, or unlikely to be chance.
pub fn is_believable(model: &Model, table: &Table, rule: &Rule) -> bool {
    let field = rule.subject();
    let Field { kind, alphabet, .. } = &model.fields[field];
    let column = &table.columns[field];
    let sightings = column.measures.len();
    match rule {
        Rule::Compare(comparison) => {
            !is_merely_small(model, *comparison, sightings)
                && (is_usual(model, *comparison) || is_telling(model, *comparison, sightings))
        }
        Rule::Remainder { modulus, .. } => {
            *modulus == 2 && column.measures.iter().collect::<BTreeSet<_>>().len() >= TELLING_RUN
        }
        Rule::Among { words, .. } if *kind == Kind::Word => {
            sightings >= 2 * words.len() && alphabet.len() > MAX_PICTURE_ALPHABET
        }
        Rule::Among { words, .. } => sightings >= CHANCES_PER_VALUE * words.len(),
        Rule::Sorted(_) | Rule::Descending(_) => {
            let steps = column.groups().map(|group| group.len() - 1);
            steps.sum::<usize>() >= TELLING_STEPS
        }
        Rule::Cells { spot, .. } => {
            let is_roomy = *kind == Kind::Word || sightings > CHANCES_PER_VALUE;
            (is_roomy && is_map(model, field, *spot)) || table.grids(field).len() >= TELLING_RUN
        }
        // A grid's rows are seldom asked to differ, from each other or within themselves.
        Rule::Distinct(_) if model.is_grid(field) => sightings >= TELLING_GRID_VALUES,
        _ => true,
    }
}

/// Whether a field is a grid with so few kinds of cell that one may be special.
fn is_map(model: &Model, field: FieldId, spot: Spot) -> bool {
    let Field {
        kind,
        low,
        high,
        alphabet,
        ..
    } = &model.fields[field];
    let kinds_of_cell = match kind {
        Kind::Word => alphabet.len() as u64,
        _ => high.abs_diff(*low).saturating_add(1),
    };
    let most_kinds = match spot {
        Spot::First | Spot::Last => MAX_PICTURE_ALPHABET,
        Spot::Border | Spot::Once => MAX_MAP_ALPHABET,
    };
    model.is_grid(field) && kinds_of_cell <= most_kinds as u64
}

/// Whether a field stays below a term only because it is a flag or a digit, and the term is not.
fn is_merely_small(model: &Model, comparison: Comparison, sightings: usize) -> bool {
    let Field { low, high, .. } = model.fields[comparison.field];
    let term_high = *model.span(comparison.field, comparison.term).end();
    comparison.relation != Relation::Equal
        && is_covered(low, high, sightings)
        && high < term_high / 2
}

/// Whether a range has been seen often enough to be complete.
pub fn is_covered(low: i64, high: i64, sightings: usize) -> bool {
    high.abs_diff(low) < (sightings / CHANCES_PER_VALUE) as u64
}

/// Whether statements so often demand it that it is kept on any evidence.
fn is_usual(model: &Model, comparison: Comparison) -> bool {
    let Comparison {
        field,
        relation,
        term,
    } = comparison;
    let Field { site, low, .. } = &model.fields[field];
    if relation == Relation::Equal {
        return true;
    }
    let Some(other) = term.plain() else {
        return is_usual_expression(model, comparison);
    };
    let follows_it = site.neighbours.last() == Some(&other) && !site.is_array();
    // The ends of a range stand side by side, and ranges come whole.
    let ends_a_range = follows_it && (site.neighbours.len() % 2 == 1 || site.is_listed);
    let ends_a_pair = follows_it && site.is_listed && site.neighbours.len() == 1;
    match relation {
        Relation::AtMost => is_usual_limit(model, field, other),
        Relation::Below => model.is_size(other) && *low == 0 && site.is_element(),
        Relation::AtLeast => ends_a_range && !model.is_size(field),
        _ => ends_a_pair,
    }
}

/// A bound on the number of edges is believed along with the shape that explains it.
fn is_usual_expression(model: &Model, comparison: Comparison) -> bool {
    let operands = comparison.term.fields();
    let has = |shape| model.graphs(shape).any(|graph| operands == [graph.nodes]);
    match comparison.term {
        Term::Shifted(..) => has(Shape::Connected),
        Term::Pairs(_) | Term::OrderedPairs(_) => has(Shape::Simple),
        Term::Product(..) => !model.is_size(comparison.field),
        _ => false,
    }
}

/// As in `k <= n`, where `n` is a size or the input's first number.
fn is_usual_limit(model: &Model, field: FieldId, limit: FieldId) -> bool {
    let count_of = |field: FieldId| model.fields[field].site.group_length();
    let has_both_sides = |grid: FieldId| {
        let dimensions = model.dimensions(grid).into_iter();
        let sides: Vec<_> = dimensions.flat_map(Term::fields).collect();
        model.is_grid(grid) && sides.contains(&limit) && sides.contains(&field)
    };
    let counts_edges = model
        .graphs(Shape::Any)
        .any(|graph| graph.nodes == limit && count_of(graph.from) == Some(Term::of(field)));
    // What indexes something else stays below the number of its own kind by chance.
    let is_spare = count_of(field) == Some(Term::of(limit))
        && model.sizes_above(field).any(|size| size != limit);
    let is_accident =
        model.counts_tests(limit) || model.ids().any(has_both_sides) || counts_edges || is_spare;
    (limit == 0 || model.is_size(limit)) && !is_accident
}

/// Whether it has held too often for chance.
fn is_telling(model: &Model, comparison: Comparison, sightings: usize) -> bool {
    let Field { site, high, .. } = &model.fields[comparison.field];
    let Some(other) = comparison.term.plain() else {
        // Small values are below their places whatever the rule.
        return sightings >= TELLING_RUN && *high > 2;
    };
    // A whole array is above a small number as easily as one element is.
    let is_independent = site.repeats == model.fields[other].site.repeats && !site.is_array();
    let run = match comparison.relation.is_strict() {
        true => 2 * TELLING_RUN,
        false => TELLING_RUN,
    };
    sightings >= run && (is_independent || comparison.relation == Relation::AtMost)
}
