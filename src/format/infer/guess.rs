//! The tightest model of the examples: their exact ranges, and every property that they share.

use super::graph;
use super::layout::{Layout, Role};
use super::model::{Field, Kind, Model};
use super::rule::{Comparison, Relation, Rule, Shape, Spot};
use super::table::Table;
use super::term::{FieldId, Term};
use std::collections::BTreeSet;

/// A field with more different values has a range or an alphabet, not a list.
const MAX_LISTED: usize = 12;
/// A list of numbers is complete only if its values recur this often.
const RECURRENCES: usize = 4;
/// A field is compared with this many of the input's first scalars, and of the latest.
const COMPARED_SCALARS: usize = 4;
/// A grid with more kinds of cell holds data, not a map.
const MAX_MARKS: usize = 12;
/// Shorter words of digits would have been integers, but for their leading zeros.
const BIG_INTEGER_DIGITS: i64 = 19;

pub fn tightest(layout: &Layout, table: &Table) -> Model {
    let ids = 0..layout.field_count;
    let mut model = Model {
        layout: layout.clone(),
        fields: ids.clone().map(|field| observed(table, field)).collect(),
        rules: Vec::new(),
    };
    for graph in graph::candidates(table) {
        model.rules.push(Rule::Graph(graph, Shape::Any));
        model.fields[graph.from].low = graph.base;
        model.fields[graph.to].low = graph.base;
        let shapes = [Shape::Connected, Shape::Simple, Shape::Acyclic];
        let rules = shapes.map(|shape| Rule::Graph(graph, shape));
        keep_shared(&mut model, table, rules);
    }
    let guessers = [comparisons, lists, remainders, orders, marks];
    for guesser in guessers {
        for field in ids.clone() {
            let is_read = !matches!(table.sites[field].role, Role::Tag | Role::Counter);
            if is_read && !table.columns[field].measures.is_empty() {
                let rules = guesser(&model, table, field);
                keep_shared(&mut model, table, rules);
            }
        }
    }
    model
}

fn keep_shared(model: &mut Model, table: &Table, rules: impl IntoIterator<Item = Rule>) {
    let shared = rules.into_iter().filter(|rule| rule.holds(table));
    model.rules.extend(shared);
}

fn observed(table: &Table, field: FieldId) -> Field {
    let measures = table.columns[field].measures.iter().copied();
    let mut alphabet = BTreeSet::new();
    if table.kinds[field] == Kind::Word {
        alphabet.extend(table.words(field).flat_map(str::chars));
    }
    Field {
        site: table.sites[field].clone(),
        kind: table.kinds[field],
        low: measures.clone().min().unwrap_or(1),
        high: measures.max().unwrap_or(1),
        alphabet,
    }
}

fn compared_scalars(model: &Model, field: FieldId) -> Vec<FieldId> {
    let mut scalars = model.fields[field].site.visible.clone();
    scalars.retain(|&scalar| model.fields[scalar].kind == Kind::Integer);
    // In what is surely a graph, nodes are compared with their count and each other alone.
    match model.graph_of(field, Shape::Connected) {
        Some(graph) => scalars.retain(|&scalar| scalar == graph.nodes || scalar == graph.from),
        None => scalars.retain(|&scalar| model.graph_of(scalar, Shape::Connected).is_none()),
    }
    if scalars.len() > 2 * COMPARED_SCALARS {
        scalars.drain(COMPARED_SCALARS..scalars.len() - COMPARED_SCALARS);
    }
    scalars
}

fn comparisons(model: &Model, table: &Table, field: FieldId) -> Vec<Rule> {
    let compare = |relation, term| {
        Rule::Compare(Comparison {
            field,
            relation,
            term,
        })
    };
    let mut equalities = equal_terms(model, field)
        .into_iter()
        .map(|term| compare(Relation::Equal, term));
    if let Some(equality) = equalities.find(|rule| rule.holds(table)) {
        return vec![equality];
    }
    if model.fields[field].kind != Kind::Integer {
        return Vec::new();
    }

    // Looser rules go first: an input that breaks one of them breaks the tighter ones too.
    let mut rules = Vec::new();
    let site = &model.fields[field].site;
    let scalars = compared_scalars(model, field);
    let is_count = |&scalar: &FieldId| model.is_size(scalar) && model.fields[scalar].low >= 0;
    let counts: Vec<_> = scalars.iter().copied().filter(is_count).collect();
    if let [one, other, ..] = counts[..]
        && !site.is_element()
    {
        rules.push(compare(Relation::AtMost, Term::Product(one, other)));
    }
    for graph in model.graphs(Shape::Any) {
        let counts_edges = model.fields[graph.from].site.group_length() == Some(Term::of(field));
        if counts_edges && scalars.contains(&graph.nodes) {
            rules.extend([
                compare(Relation::AtMost, Term::OrderedPairs(graph.nodes)),
                compare(Relation::AtMost, Term::Pairs(graph.nodes)),
                compare(Relation::AtLeast, Term::Shifted(graph.nodes, -1)),
            ]);
        }
    }
    // An element may be a place among all of them, as in a permutation of 2n.
    if let Some(length @ (Term::Scaled { .. } | Term::Product(..))) = site.group_length() {
        rules.extend([Relation::AtMost, Relation::Below].map(|each| compare(each, length)));
    }
    for &scalar in &scalars {
        let term = Term::of(scalar);
        rules.extend([Relation::AtMost, Relation::Below].map(|each| compare(each, term)));
        if site.neighbours.contains(&scalar) || !model.is_size(scalar) || !site.is_element() {
            rules.extend([Relation::AtLeast, Relation::Above].map(|each| compare(each, term)));
        }
        if site.neighbours.last() == Some(&scalar) && !site.is_array() {
            rules.push(compare(Relation::Differs, term));
        }
    }
    let is_node = model.graph_of(field, Shape::Connected).is_some();
    if site.is_element() && !site.is_in_alternative && !is_node {
        rules.extend([Relation::AtMost, Relation::Below].map(|each| compare(each, Term::Place)));
    }
    rules
}

/// What a field's measure may always equal, the likeliest first.
fn equal_terms(model: &Model, field: FieldId) -> Vec<Term> {
    match model.fields[field].kind {
        Kind::Integer if restates_first_number(model, field) => return vec![Term::of(0)],
        Kind::Word => {}
        _ => return Vec::new(),
    }
    let mut scalars = compared_scalars(model, field);
    // In a square example, the width is the number that does not count the rows.
    scalars.sort_by_key(|&scalar| model.is_size(scalar));
    let mut terms: Vec<_> = scalars.iter().copied().map(Term::of).collect();
    // Some expression of a number that never changes would fit any fixed length.
    scalars.retain(|&scalar| model.fields[scalar].low < model.fields[scalar].high);
    for scalar in scalars {
        terms.extend([-1, 1].map(|shift| Term::Shifted(scalar, shift)));
        terms.extend(Term::multiples(scalar));
    }
    terms
}

/// Whether it counts the rest of a line, in an input whose first number counts nothing.
fn restates_first_number(model: &Model, field: FieldId) -> bool {
    let site = &model.fields[field].site;
    let next = model.fields.get(field + 1).map(|next| &next.site);
    let leads_its_array = next.is_some_and(|next| {
        next.neighbours == [field] && next.role == Role::Array(Term::of(field))
    });
    leads_its_array && site.repeats.is_empty() && site.visible.contains(&0) && !model.is_size(0)
}

/// The different items, unless there are more than `limit`.
fn few<T: Ord>(items: impl Iterator<Item = T>, limit: usize) -> Option<BTreeSet<T>> {
    let mut different = BTreeSet::new();
    for item in items {
        different.insert(item);
        if different.len() > limit {
            return None;
        }
    }
    Some(different)
}

fn lists(model: &Model, table: &Table, field: FieldId) -> Vec<Rule> {
    let Field {
        kind, low, high, ..
    } = model.fields[field];
    let measures = &table.columns[field].measures;
    let words = match kind {
        Kind::Word if high > 1 && model.fixed_to(field).is_none() => {
            few(table.words(field), MAX_LISTED).map(|all| all.into_iter().map(Into::into).collect())
        }
        Kind::Integer => few(measures.iter(), MAX_LISTED)
            .filter(|all| high.abs_diff(low) >= all.len() as u64)
            .filter(|all| measures.len() >= RECURRENCES * all.len())
            .map(|all| all.into_iter().map(i64::to_string).collect()),
        _ => None,
    };
    let mut rules = Vec::from_iter(words.map(|words| Rule::Among { field, words }));
    let is_digits = model.fields[field]
        .alphabet
        .iter()
        .all(char::is_ascii_digit);
    if kind == Kind::Word && is_digits && high >= BIG_INTEGER_DIGITS {
        rules.push(Rule::NoLeadingZero(field));
    }
    rules
}

fn greatest_common_divisor(one: u64, other: u64) -> u64 {
    match other {
        0 => one,
        _ => greatest_common_divisor(other, one % other),
    }
}

fn remainders(model: &Model, table: &Table, field: FieldId) -> Vec<Rule> {
    let Field {
        kind, low, high, ..
    } = model.fields[field];
    if kind != Kind::Integer || low < 0 {
        return Vec::new();
    }
    let values = table.columns[field].measures.iter();
    let divisor = values.fold(0, |divisor, value| {
        greatest_common_divisor(value.unsigned_abs(), divisor)
    });
    let rule = |modulus, remainder| Rule::Remainder {
        field,
        modulus,
        remainder,
    };
    let mut rules = vec![rule(2, low % 2)];
    if divisor > 2 && low < high {
        rules.push(rule(divisor as i64, 0));
    }
    rules
}

fn orders(model: &Model, table: &Table, field: FieldId) -> Vec<Rule> {
    let Field {
        site,
        kind,
        alphabet,
        ..
    } = &model.fields[field];
    let has_two = table.columns[field].groups().any(|group| group.len() > 1);
    // How a connected graph's edges are ordered is the habit of whoever wrote them.
    let is_node = model.graph_of(field, Shape::Connected).is_some();
    let is_picture = model.is_grid(field) && alphabet.iter().any(char::is_ascii_punctuation);
    let mut rules = Vec::new();
    if !site.is_element() || !has_two || (*kind == Kind::Integer && model.is_size(field)) {
        return rules;
    }
    if let [first] = site.neighbours[..]
        && !site.is_array()
        && [*kind, model.fields[first].kind] == [Kind::Integer; 2]
    {
        rules.push(Rule::DistinctPairs(first, field));
    }
    if !is_node && !is_picture {
        rules.push(Rule::Distinct(field));
        if *kind != Kind::Word
            && !site.is_in_alternative
            && model.fields[field].low < model.fields[field].high
        {
            rules.extend([Rule::Sorted(field), Rule::Descending(field)]);
        }
    }
    rules
}

fn marks(model: &Model, table: &Table, field: FieldId) -> Vec<Rule> {
    let Field { site, kind, .. } = &model.fields[field];
    let has_cells = match kind {
        Kind::Word => site.role == Role::Scalar && site.neighbours.is_empty(),
        Kind::Integer => {
            site.is_array() && (site.is_listed || !model.rules.contains(&Rule::Distinct(field)))
        }
        Kind::Decimal { .. } => false,
    };
    let is_grid = model.is_grid(field);
    if !has_cells || !(is_grid || site.repeats.is_empty()) {
        return Vec::new();
    }
    let grids = table.grids(field);
    let cells = grids
        .iter()
        .flatten()
        .flat_map(|row| table.cells(field, row));
    let marks = few(cells, MAX_MARKS).filter(|marks| marks.len() > 1);
    let mut spots = vec![Spot::First, Spot::Last, Spot::Once];
    if is_grid {
        spots.push(Spot::Border);
    }
    let rules = marks.into_iter().flatten().flat_map(|mark| {
        spots.iter().map(move |&spot| Rule::Cells {
            field,
            spot,
            mark: mark.to_owned(),
        })
    });
    rules.collect()
}
