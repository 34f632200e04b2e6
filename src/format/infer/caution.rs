//! Generalises the tightest model when no validator can say how far to go.

use super::layout::Role;
use super::model::{CLASSES, Field, Kind, Model};
use super::rule::{Comparison, Relation, Rule, Shape, Spot};
use super::table::Table;
use super::term::{FieldId, Term};
use std::collections::BTreeSet;

/// What holds this many times running, where a coin might have decided, is not chance.
const TELLING_RUN: usize = 6;
/// If each value of a range had this many chances to show, the range is all there is.
const CHANCES_PER_VALUE: usize = 8;
/// Samples are tiny, and nine statements in ten allow this much.
const USUAL_HIGH: i64 = 100;
/// So many different characters of a class stand for all of it.
const MEMBERS_OF_A_WHOLE_CLASS: usize = 6;
/// Words made of so few characters are a picture's rows, not commands.
const MAX_PICTURE_ALPHABET: usize = 3;
const MAX_MAP_ALPHABET: usize = 5;
const LOOSE_SIZE: i64 = 1_000_000;
const LOOSE_VALUE: i64 = 1_000_000_000;

pub fn careful(mut model: Model, table: &Table) -> Model {
    let is_kept = |rule: &&Rule| is_believable(&model, table, rule);
    model.rules = model.rules.iter().filter(is_kept).cloned().collect();
    for field in model.ids() {
        let sightings = table.columns[field].measures.len();
        if !model.is_listed_out(field) && !is_range_complete(&model, field, sightings) {
            model.fields[field].low = careful_low(&model, field, sightings);
            model.fields[field].high = careful_high(&model, field);
        }
        complete_classes(&mut model.fields[field].alphabet);
    }
    model
}

fn is_range_complete(model: &Model, field: FieldId, sightings: usize) -> bool {
    let Field {
        kind, low, high, ..
    } = model.fields[field];
    if low == high {
        return sightings >= if kind == Kind::Word { 2 } else { TELLING_RUN };
    }

    let is_flag = low == 0 && high == 1 && model.fields[field].site.is_element();
    (is_flag || is_covered(low, high, sightings)) && !model.is_size(field) && !model.is_index(field)
}

/// Shrinking drives values down to this, so it passes 1 only where an example does.
fn careful_low(model: &Model, field: FieldId, sightings: usize) -> i64 {
    let Field {
        kind, low, high, ..
    } = model.fields[field];
    // Samples tend to show the least value of the main number: where that is 2, half forbid 1.
    let is_main = field == 0 && !model.is_size(field);
    let counts_nodes = [Shape::Connected, Shape::Simple]
        .into_iter()
        .flat_map(|shape| model.graphs(shape))
        .any(|graph| graph.nodes == field);
    let is_only_clue = model.fields.len() == 1 && sightings == 1;
    match kind {
        _ if low < 0 => low.min(-round_up(low.saturating_neg().max(high))),
        Kind::Decimal { .. } => low,
        Kind::Integer if is_only_clue || (is_main && low == 2) => low,
        Kind::Integer if counts_nodes => low.min(2),
        _ => low.min(1),
    }
}

fn careful_high(model: &Model, field: FieldId) -> i64 {
    let Field { low, high, .. } = model.fields[field];
    match model.ceiling(field) {
        Some(ceiling) if model.is_index(field) && !model.is_size(field) => ceiling.max(high),
        _ if high < 0 => high,
        _ => round_up(high.max(low.saturating_neg())),
    }
}

/// The least power of ten that is as large, and no less than usual.
fn round_up(value: i64) -> i64 {
    let mut powers = std::iter::successors(Some(USUAL_HIGH), |power| power.checked_mul(10));
    powers.find(|&power| power >= value).unwrap_or(i64::MAX)
}

/// Where one class is used freely, so is any other that appears.
fn complete_classes(alphabet: &mut BTreeSet<char>) {
    let members = CLASSES.map(|class| alphabet.range(class).count());
    if members
        .iter()
        .any(|&count| count >= MEMBERS_OF_A_WHOLE_CLASS)
    {
        let present = CLASSES
            .into_iter()
            .zip(members)
            .filter(|&(_, count)| count > 0);
        alphabet.extend(present.flat_map(|(class, _)| class));
    }
}

/// Whether a shared property is either usual in statements, or unlikely to be chance.
fn is_believable(model: &Model, table: &Table, rule: &Rule) -> bool {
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
            // Each step halves the chance or better, and longer groups do far better.
            let steps = column.groups().map(|group| group.len() - 1);
            steps.sum::<usize>() > TELLING_RUN / 2
        }
        Rule::Cells { spot, .. } => {
            let is_roomy = *kind == Kind::Word || sightings > CHANCES_PER_VALUE;
            (is_roomy && is_map(model, field, *spot)) || table.grids(field).len() >= TELLING_RUN
        }
        // A grid's rows are seldom asked to differ, from each other or within themselves.
        Rule::Distinct(_) if model.is_grid(field) => sightings >= TELLING_RUN * TELLING_RUN,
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

fn is_covered(low: i64, high: i64, sightings: usize) -> bool {
    high.abs_diff(low) < (sightings / CHANCES_PER_VALUE) as u64
}

/// Whether statements so often demand it that it is kept on any evidence.
fn is_usual(model: &Model, comparison: Comparison) -> bool {
    let Field { site, low, .. } = &model.fields[comparison.field];
    let Some(other) = comparison.term.plain() else {
        let has = |shape| {
            model
                .graphs(shape)
                .any(|graph| comparison.term.fields() == [graph.nodes])
        };
        return match comparison.term {
            _ if comparison.relation == Relation::Equal => true,
            Term::Shifted(..) => has(Shape::Connected),
            Term::Pairs(_) | Term::OrderedPairs(_) => has(Shape::Simple),
            Term::Product(..) => !model.is_size(comparison.field),
            _ => false,
        };
    };
    let are_sides = model.ids().any(|field| {
        let sides: Vec<_> = model
            .dimensions(field)
            .into_iter()
            .flat_map(Term::fields)
            .collect();
        model.is_grid(field) && sides.contains(&other) && sides.contains(&comparison.field)
    });
    let counts_edges = model.graphs(Shape::Any).any(|graph| {
        graph.nodes == other
            && model.fields[graph.from].site.group_length() == Some(Term::of(comparison.field))
    });
    // What indexes something else stays below the number of its own kind by chance.
    let is_spare_limit = site.group_length() == Some(comparison.term)
        && model.comparisons(comparison.field).any(|each| {
            each.relation == Relation::AtMost
                && each
                    .term
                    .plain()
                    .is_some_and(|size| size != other && model.is_size(size))
        });
    let is_limit =
        (other == 0 || model.is_size(other)) && !are_sides && !counts_edges && !is_spare_limit;
    let follows_it = site.neighbours.last() == Some(&other) && !site.is_array();
    // The ends of a range stand side by side, and ranges come whole.
    let ends_a_range = follows_it && (site.neighbours.len() % 2 == 1 || site.is_listed);
    match comparison.relation {
        Relation::Equal => true,
        Relation::AtMost => is_limit && !model.counts_tests(other),
        Relation::Below => model.is_size(other) && *low == 0 && site.is_element(),
        Relation::AtLeast => ends_a_range && !model.is_size(comparison.field),
        Relation::Above | Relation::Differs => {
            site.is_listed && site.neighbours == [other] && !site.is_array()
        }
    }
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
    match rule {
        Rule::Compare(comparison) => match comparison.relation {
            Relation::Equal => true,
            Relation::AtMost => is_indexing(model, *comparison),
            Relation::Below => {
                is_indexing(model, *comparison) && is_zero_based(model, comparison.field)
            }
            _ => false,
        },
        Rule::Distinct(field) => model.is_permutation(*field),
        Rule::Graph(graph, Shape::Connected) => model.is_tree(*graph),
        Rule::Graph(_, Shape::Any) | Rule::NoLeadingZero(_) => true,
        _ => false,
    }
}

/// A list whose values merely stay below its own length is not taken for one of indexes.
fn is_indexing(model: &Model, comparison: Comparison) -> bool {
    let Field { site, low, .. } = &model.fields[comparison.field];
    let Some(count) = comparison.term.plain() else {
        return false;
    };
    let is_own_length = site
        .lengths()
        .iter()
        .any(|length| length.plain() == Some(count))
        || model.is_grid(comparison.field);
    model.is_size(count)
        && site.is_element()
        && *low >= 0
        && (!is_own_length || model.is_permutation(comparison.field))
}

fn is_zero_based(model: &Model, field: FieldId) -> bool {
    let graph = model.graph_of(field, Shape::Any);
    model.fields[field].low == 0 || graph.is_some_and(|graph| graph.base == 0)
}
