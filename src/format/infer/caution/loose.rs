//! Keeps only what holds an input together, for shrinking under a validator.

use super::round_up;
use crate::format::infer::layout::Role;
use crate::format::infer::model::{Field, Kind, Model};
use crate::format::infer::rule::{Comparison, Relation, Rule, Shape};
use crate::format::infer::term::{FieldId, Term};

/// Upper bounds hardly matter to shrinking, so they are the ones that statements most often have.
const LOOSE_SIZE: i64 = 1_000_000;
const LOOSE_VALUE: i64 = 1_000_000_000;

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

fn is_indexing(model: &Model, comparison: Comparison) -> bool {
    let indexed = indexed_size(model, comparison.field);
    indexed.is_some() && indexed == comparison.term.plain()
}

/// The size that a field's values pick among: the least that they stay within and come near to.
fn indexed_size(model: &Model, field: FieldId) -> Option<FieldId> {
    let Field {
        site, low, high, ..
    } = &model.fields[field];
    if let Some(graph) = model.graph_of(field, Shape::Any) {
        return Some(graph.nodes);
    }
    let own_length = site.group_length().and_then(Term::plain);
    if model.is_permutation(field) {
        return own_length;
    }
    if !site.is_element() || model.is_grid(field) || *low < 0 {
        return None;
    }
    // A list whose values merely stay below its own length is not taken for one of indexes.
    let others = model
        .sizes_above(field)
        .filter(|&size| Some(size) != own_length);
    let least = others.min_by_key(|&size| model.fields[size].high)?;
    (*high >= model.fields[least].high / 2).then_some(least)
}

fn is_zero_based(model: &Model, field: FieldId) -> bool {
    let graph = model.graph_of(field, Shape::Any);
    model.fields[field].low == 0 || graph.is_some_and(|graph| graph.base == 0)
}
