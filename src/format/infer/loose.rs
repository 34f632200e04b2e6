//! Keeps only what holds an input together, for shrinking under a validator.

use super::draft::{Draft, Field, Kind, round_up};
use super::formula::{FieldId, Formula};
use super::habit::{Comparison, Habit, Relation, Shape};
use super::layout::Role;

/// Upper bounds hardly matter to shrinking, so they are the ones that statements most often have.
const LOOSE_SIZE: i64 = 1_000_000;
const LOOSE_VALUE: i64 = 1_000_000_000;

/// Whether a habit could be one that holds an input together.
pub fn may_be_structural(habit: &Habit) -> bool {
    match habit {
        Habit::Compare(comparison) => {
            comparison.relation == Relation::Equal
                || (comparison.relation.upper_gap().is_some()
                    && comparison.formula != Formula::Place)
        }
        Habit::Distinct(_) | Habit::Graph(_, Shape::Connected) | Habit::NoLeadingZero(_) => true,
        _ => false,
    }
}

pub fn loose(mut draft: Draft) -> Draft {
    let is_kept = |habit: &&Habit| is_structural(&draft, habit);
    draft.habits = draft.habits.iter().filter(is_kept).cloned().collect();
    for field in draft.ids() {
        let Field {
            kind, low, high, ..
        } = draft.fields[field];
        let least_high = match draft.is_size(field) {
            true => LOOSE_SIZE,
            false => LOOSE_VALUE,
        };
        let wide = round_up(high.max(low.saturating_neg()).max(least_high));
        let starts_at_one = kind == Kind::Word
            || draft.is_index(field)
            || draft.fields[field].site.role == Role::Counter;
        let wide_low = match low {
            ..0 => -wide,
            _ => i64::from(starts_at_one),
        };
        draft.fields[field].low = wide_low.min(low);
        draft.fields[field].high = draft.ceiling(field).unwrap_or(wide).max(high);
    }
    draft
}

/// Whether cutting an input without regard to the rule would nearly always spoil it.
fn is_structural(draft: &Draft, habit: &Habit) -> bool {
    match habit {
        Habit::Compare(comparison) => match comparison.relation {
            Relation::Equal => true,
            Relation::AtMost => is_indexing(draft, *comparison),
            Relation::Below => {
                is_indexing(draft, *comparison) && is_zero_based(draft, comparison.field)
            }
            _ => false,
        },
        Habit::Distinct(field) => draft.is_permutation(*field),
        Habit::Graph(graph, Shape::Connected) => draft.is_tree(*graph),
        Habit::Graph(_, Shape::Any) | Habit::NoLeadingZero(_) => true,
        _ => false,
    }
}

fn is_indexing(draft: &Draft, comparison: Comparison) -> bool {
    let indexed = indexed_size(draft, comparison.field);
    indexed.is_some() && indexed == comparison.formula.plain()
}

/// The size that a field's values pick among: the least that they stay within and come near to.
fn indexed_size(draft: &Draft, field: FieldId) -> Option<FieldId> {
    let Field {
        site, low, high, ..
    } = &draft.fields[field];
    if let Some(graph) = draft.graph_of(field, Shape::Any) {
        return Some(graph.nodes);
    }
    let own_length = site.group_length().and_then(Formula::plain);
    if draft.is_permutation(field) {
        return own_length;
    }
    if !site.is_element() || draft.is_grid(field) || *low < 0 {
        return None;
    }
    // A list whose values merely stay below its own length is not taken for one of indexes.
    let others = draft
        .sizes_above(field)
        .filter(|&size| Some(size) != own_length);
    let least = others.min_by_key(|&size| draft.fields[size].high)?;
    (*high >= draft.fields[least].high / 2).then_some(least)
}

fn is_zero_based(draft: &Draft, field: FieldId) -> bool {
    let graph = draft.graph_of(field, Shape::Any);
    draft.fields[field].low == 0 || graph.is_some_and(|graph| graph.base == 0)
}
