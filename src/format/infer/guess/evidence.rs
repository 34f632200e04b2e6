//! Tells the rules of a statement from what a few samples share by accident.
//!
//! The weights here and in `bounds` were set by comparing accepted programs with each other, which
//! differ only on invalid inputs, and with wrong ones, which should differ on valid inputs.

use crate::format::infer::draft::{Draft, Field, Kind};
use crate::format::infer::formula::{FieldId, Formula};
use crate::format::infer::habit::{Comparison, Habit, Relation, Shape, Spot};
use crate::format::infer::survey::Survey;
use std::collections::BTreeSet;

/// Roughly the chance, in percent, that an input which breaks a habit is invalid.
pub type Weight = u32;

pub const SURE: Weight = 100;
const LIKELY: Weight = 60;
/// Worth keeping in the first inputs, and no longer.
const ACCIDENT: Weight = 1;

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

fn likely_if(is_telling: bool) -> Weight {
    if is_telling { LIKELY } else { ACCIDENT }
}

/// For a habit that this share of statements demand, and that the samples keep with this chance if theirs does not.
fn posterior(share: f64, chance: f64) -> Weight {
    let demanded = share / (share + (1.0 - share) * chance);
    ((demanded * f64::from(SURE)) as Weight).max(ACCIDENT)
}

pub fn weight(draft: &Draft, survey: &Survey, habit: &Habit) -> Weight {
    let field = habit.subject();
    let Field {
        site,
        kind,
        alphabet,
        high,
        ..
    } = &draft.fields[field];
    let column = &survey.columns[field];
    let sightings = column.measures.len();
    let different = || BTreeSet::from_iter(&column.measures).len();
    match habit {
        Habit::Compare(comparison) => of_comparison(draft, survey, *comparison),
        Habit::Remainder { modulus: 2, .. } => match different() {
            0 | 1 => ACCIDENT,
            count => posterior(0.02, 0.5_f64.powi(count.min(20) as i32 - 1)),
        },
        Habit::Remainder { .. } => 2 * ACCIDENT,
        Habit::Among { words, .. } if *kind == Kind::Word => {
            let is_closed = sightings >= 2 * words.len() && alphabet.len() > MAX_PICTURE_ALPHABET;
            // Else it would allow nothing but the samples' own words.
            if is_closed { SURE } else { 0 }
        }
        Habit::Among { words, .. } if sightings >= CHANCES_PER_VALUE * words.len() => SURE,
        Habit::Among { .. } => 0,
        Habit::Sorted(_) | Habit::Descending(_) => {
            // Three values are in order by chance once in six times.
            let places = column.groups().flat_map(|group| 1..=group.len());
            let chance = places.map(|place| 1.0 / place as f64).product();
            match site.neighbours.is_empty() && different() > 2 {
                true => posterior(0.12, chance),
                // Lines of several values are often listed in order, as a courtesy.
                false => posterior(0.01, chance).min(LIKELY),
            }
        }
        Habit::Cells { spot, .. } => {
            let is_roomy = *kind == Kind::Word || sightings > CHANCES_PER_VALUE;
            let grids = survey.grids(field).len();
            match (is_roomy && is_map(draft, field, *spot)) || grids >= TELLING_RUN {
                true => LIKELY,
                // Most characters of one word are there just once.
                false => ACCIDENT * Weight::from(grids > 1),
            }
        }
        // A grid's rows are seldom asked to differ, from each other or within themselves.
        Habit::Distinct(_) if draft.is_grid(field) => likely_if(sightings >= TELLING_GRID_VALUES),
        Habit::Distinct(_) if draft.is_permutation(field) => SURE,
        Habit::Distinct(_) | Habit::DistinctPairs(..) | Habit::CharacterAt(..) => LIKELY,
        Habit::Starts(..) if column.groups().count() < 2 => 0,
        Habit::Starts(..) if draft.habits.contains(&Habit::Multiples(field)) => {
            likely_if(different() > TELLING_STEPS)
        }
        Habit::Starts(..) if site.neighbours.is_empty() => 10,
        Habit::Starts(..) => ACCIDENT,
        Habit::Multiples(_) => likely_if(different() > TELLING_STEPS),
        Habit::NonZero(_) => posterior(0.1, 0.9_f64.powi(sightings.min(20) as i32)),
        // A number is prime by chance about once in as many times as twice its digits.
        Habit::Prime(_) => {
            let digits = high.ilog10() + 1;
            posterior(
                0.005,
                (0.5 / f64::from(digits)).powi(different().min(20) as i32),
            )
        }
        Habit::WholeMean(_) => {
            // Evenly spaced values are common in samples, and prove nothing.
            let groups = column.groups().map(|group| &column.measures[group]);
            let is_uneven = |values: &&[i64]| {
                let mut threes = values.windows(3);
                threes.any(|three| three[1].abs_diff(three[0]) != three[2].abs_diff(three[1]))
            };
            let chances = groups
                .filter(is_uneven)
                .map(|values| 1.0 / values.len() as f64);
            posterior(0.01, chances.product())
        }
        Habit::Lengths(_, Relation::Equal, _) => likely_if(sightings > 1),
        Habit::Lengths(..) => posterior(0.1, 0.6_f64.powi(sightings.min(20) as i32)),
        _ => SURE,
    }
}

fn of_comparison(draft: &Draft, survey: &Survey, comparison: Comparison) -> Weight {
    let sightings = survey.columns[comparison.field].measures.len();
    let is_lone = |field: FieldId| {
        let site = &draft.fields[field].site;
        !site.is_element() && site.repeats == draft.fields[comparison.field].site.repeats
    };
    match comparison.formula.plain() {
        _ if comparison.relation == Relation::Equal => SURE,
        _ if is_code(draft, comparison.field, sightings) => 0,
        _ if is_merely_small(draft, comparison, sightings) => ACCIDENT,
        Some(other) if is_lone(comparison.field) && is_lone(other) => {
            of_order(draft, survey, comparison, other)
        }
        _ if is_usual(draft, comparison) => SURE,
        Some(other) if is_ceiling(draft, survey, comparison, other) => LIKELY,
        _ => likely_if(is_telling(draft, comparison, sightings)),
    }
}

/// Whether a number that counts nothing is above all of a list in several samples, as a length is
/// above the places along it.
fn is_ceiling(draft: &Draft, survey: &Survey, comparison: Comparison, limit: FieldId) -> bool {
    let column = &survey.columns[comparison.field];
    comparison.relation.upper_gap().is_some()
        && !draft.is_size(limit)
        && !draft.fields[limit].site.is_element()
        && column.groups().count() > 1
        && column.measures.len() >= TELLING_STEPS
}

/// Whether a field of a list is a flag, or says which of a few kinds its line is.
pub fn is_code(draft: &Draft, field: FieldId, sightings: usize) -> bool {
    const MOST_KINDS: i64 = 3;
    let Field {
        site,
        kind,
        low,
        high,
        ..
    } = &draft.fields[field];
    let is_few = (0..=1).contains(low) && (low + 1..low + MOST_KINDS).contains(high);
    // Small values that reach a size may well be places.
    let is_below_sizes = draft
        .sizes_above(field)
        .all(|size| draft.fields[size].high > *high);
    let is_told = || *high == 1 || (sightings as i64 > 2 * (high - low + 1) && is_below_sizes);
    *kind == Kind::Integer && site.is_element() && !draft.is_size(field) && is_few && is_told()
}

/// For two numbers that come once in each test, so that each sample is one toss of a coin.
fn of_order(draft: &Draft, survey: &Survey, comparison: Comparison, other: FieldId) -> Weight {
    let [own, others] = [comparison.field, other].map(|field| &survey.columns[field].measures);
    let pairs = BTreeSet::from_iter(own.iter().zip(others));
    let tosses = pairs.len().min(20) as i32;
    // Samples tend to show the edge of a rule.
    let is_at_edge = pairs.iter().any(|(own, other)| own.abs_diff(**other) <= 1);
    let relation = match comparison.relation {
        Relation::Unequal => return posterior(0.03, 0.85_f64.powi(tosses)),
        Relation::Below => Relation::AtMost,
        Relation::Above => Relation::AtLeast,
        loose => loose,
    };
    let share = match is_usual(
        draft,
        Comparison {
            relation,
            ..comparison
        },
    ) {
        true if draft.is_size(other) => 0.4,
        true => 0.12,
        false => 0.03,
    };
    let chance = 0.5_f64.powi(tosses + i32::from(is_at_edge));
    let weight = posterior(share, chance);
    match comparison.relation.is_strict() {
        false => weight,
        // Samples that may show a tie seldom all fail to.
        true if is_at_edge || tosses >= 3 => (weight * 2 / 3).max(ACCIDENT),
        true => (weight / 4).max(ACCIDENT),
    }
}

/// Whether a field is a grid with so few kinds of cell that one may be special.
fn is_map(draft: &Draft, field: FieldId, spot: Spot) -> bool {
    let Field {
        kind,
        low,
        high,
        alphabet,
        ..
    } = &draft.fields[field];
    let kinds_of_cell = match kind {
        Kind::Word => alphabet.len() as u64,
        _ => high.abs_diff(*low).saturating_add(1),
    };
    let most_kinds = match spot {
        Spot::First | Spot::Last => MAX_PICTURE_ALPHABET,
        Spot::Border | Spot::Once => MAX_MAP_ALPHABET,
    };
    draft.is_grid(field) && kinds_of_cell <= most_kinds as u64
}

/// Whether a field stays below a formula only because it is a flag or a digit, and the formula is not.
fn is_merely_small(draft: &Draft, comparison: Comparison, sightings: usize) -> bool {
    let Field { low, high, .. } = draft.fields[comparison.field];
    let formula_high = *draft.span(comparison.field, comparison.formula).end();
    is_covered(low, high, sightings) && high < formula_high / 2
}

/// Whether a range has been seen often enough to be complete.
pub fn is_covered(low: i64, high: i64, sightings: usize) -> bool {
    high.abs_diff(low) < (sightings / CHANCES_PER_VALUE) as u64
}

/// Whether statements so often demand it that it is kept on any evidence.
fn is_usual(draft: &Draft, comparison: Comparison) -> bool {
    let Comparison {
        field,
        relation,
        formula,
    } = comparison;
    let Field { site, low, .. } = &draft.fields[field];
    let Some(other) = formula.plain() else {
        return is_usual_expression(draft, comparison);
    };
    let follows_it = site.neighbours.last() == Some(&other) && !site.is_array();
    // The ends of a range stand side by side, and ranges come whole.
    let ends_a_range = follows_it && (site.neighbours.len() % 2 == 1 || site.is_listed);
    let ends_a_pair = follows_it && site.is_listed && site.neighbours.len() == 1;
    match relation {
        Relation::AtMost => is_usual_limit(draft, field, other),
        Relation::Below => draft.is_size(other) && *low == 0 && site.is_element(),
        Relation::AtLeast => ends_a_range && !draft.is_size(field),
        _ => ends_a_pair,
    }
}

/// A bound on the number of edges is believed along with the shape that explains it.
fn is_usual_expression(draft: &Draft, comparison: Comparison) -> bool {
    let operands = comparison.formula.fields();
    let has = |shape| draft.graphs(shape).any(|graph| operands == [graph.nodes]);
    match comparison.formula {
        Formula::Shifted(..) => has(Shape::Connected),
        Formula::Pairs(_) | Formula::OrderedPairs(_) => has(Shape::Simple),
        Formula::Product(..) => !draft.is_size(comparison.field),
        _ => false,
    }
}

/// As in `k <= n`, where `n` is a size or the input's first number.
fn is_usual_limit(draft: &Draft, field: FieldId, limit: FieldId) -> bool {
    let count_of = |field: FieldId| draft.fields[field].site.group_length();
    let has_both_sides = |grid: FieldId| {
        let dimensions = draft.dimensions(grid).into_iter();
        let sides: Vec<_> = dimensions.flat_map(Formula::fields).collect();
        draft.is_grid(grid) && sides.contains(&limit) && sides.contains(&field)
    };
    let counts_edges = draft
        .graphs(Shape::Any)
        .any(|graph| graph.nodes == limit && count_of(graph.from) == Some(Formula::of(field)));
    // What indexes something else stays below the number of its own kind by chance.
    let is_spare = count_of(field) == Some(Formula::of(limit))
        && draft.sizes_above(field).any(|size| size != limit);
    let is_accident =
        draft.counts_tests(limit) || draft.ids().any(has_both_sides) || counts_edges || is_spare;
    (limit == 0 || draft.is_size(limit)) && !is_accident
}

/// Whether it has held too often for chance.
fn is_telling(draft: &Draft, comparison: Comparison, sightings: usize) -> bool {
    let Field { site, high, .. } = &draft.fields[comparison.field];
    let Some(other) = comparison.formula.plain() else {
        // Small values are below their places whatever the rule.
        return sightings >= TELLING_RUN && *high > 2;
    };
    // A whole array is above a small number as easily as one element is.
    let is_independent = site.repeats == draft.fields[other].site.repeats && !site.is_array();
    let run = match comparison.relation.is_strict() {
        true => 2 * TELLING_RUN,
        false => TELLING_RUN,
    };
    sightings >= run && (is_independent || comparison.relation == Relation::AtMost)
}
