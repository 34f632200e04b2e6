//! The tightest draft of the examples: their exact ranges, and every property that they share.

use super::draft::{Draft, Field, Kind};
use super::formula::{FieldId, Formula};
use super::graph;
use super::habit::{Comparison, Habit, Relation, Shape, Spot};
use super::layout::{Layout, Role};
use super::survey::Survey;
use super::watcher::Watcher;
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

/// `None` if the format's reader does not find the layout in every example.
pub fn tightest(layout: &Layout, survey: &Survey) -> Option<Draft> {
    with_habits(layout, survey, |_| true)
}

/// Each habit that is wanted costs a pass over the examples.
pub fn with_habits(
    layout: &Layout,
    survey: &Survey,
    is_wanted: fn(&Habit) -> bool,
) -> Option<Draft> {
    let shared = |draft: &Draft, mut candidates: Vec<Habit>| {
        candidates.retain(is_wanted);
        Watcher::of(draft, candidates)?.shared(survey.corpus.texts())
    };
    let ids = 0..layout.field_count;
    let mut draft = Draft {
        layout: layout.clone(),
        fields: ids.clone().map(|field| observed(survey, field)).collect(),
        habits: Vec::new(),
        left_out: Vec::new(),
        unknown_limits: Vec::new(),
    };
    let mut shapes = Vec::new();
    for graph in graph::candidates(survey) {
        draft.habits.push(Habit::Graph(graph, Shape::Any));
        draft.fields[graph.from].low = graph.base;
        draft.fields[graph.to].low = graph.base;
        let all = [Shape::Connected, Shape::Simple, Shape::Acyclic];
        shapes.extend(all.map(|shape| Habit::Graph(graph, shape)));
    }
    // What is worth trying in each round depends on what the earlier ones have kept.
    draft.habits.extend(shared(&draft, shapes)?);
    let mut equalities = shared(&draft, of_each_field(&draft, survey, equalities))?;
    equalities.dedup_by_key(|habit| habit.subject());
    draft.habits.extend(equalities);
    let kinds = [comparisons, lists, remainders, orders, marks];
    let others = kinds.map(|kind| of_each_field(&draft, survey, kind));
    draft.habits.extend(shared(&draft, others.concat())?);
    // Where all values differ, it says nothing that each is there once.
    let is_idle = |habit: &Habit| {
        let field = habit.subject();
        matches!(habit, Habit::Cells { .. })
            && draft.fields[field].kind == Kind::Integer
            && !draft.fields[field].site.is_listed
            && draft.habits.contains(&Habit::Distinct(field))
    };
    draft.habits = draft
        .habits
        .iter()
        .filter(|habit| !is_idle(habit))
        .cloned()
        .collect();
    Some(draft)
}

fn of_each_field(
    draft: &Draft,
    survey: &Survey,
    candidates: fn(&Draft, &Survey, FieldId) -> Vec<Habit>,
) -> Vec<Habit> {
    let is_read = |&field: &FieldId| {
        !matches!(survey.sites[field].role, Role::Tag | Role::Counter)
            && !survey.columns[field].measures.is_empty()
    };
    let fields = draft.ids().filter(is_read);
    fields
        .flat_map(|field| candidates(draft, survey, field))
        .collect()
}

fn observed(survey: &Survey, field: FieldId) -> Field {
    let measures = survey.columns[field].measures.iter().copied();
    let mut alphabet = BTreeSet::new();
    if survey.kinds[field] == Kind::Word {
        alphabet.extend(survey.words(field).flat_map(str::chars));
    }
    Field {
        site: survey.sites[field].clone(),
        kind: survey.kinds[field],
        low: measures.clone().min().unwrap_or(1),
        high: measures.max().unwrap_or(1),
        alphabet,
    }
}

fn compared_scalars(draft: &Draft, field: FieldId) -> Vec<FieldId> {
    let mut scalars = draft.fields[field].site.visible.clone();
    scalars.retain(|&scalar| draft.fields[scalar].kind == Kind::Integer);
    // In what is surely a graph, nodes are compared with their count and each other alone.
    match draft.graph_of(field, Shape::Connected) {
        Some(graph) => scalars.retain(|&scalar| scalar == graph.nodes || scalar == graph.from),
        None => scalars.retain(|&scalar| draft.graph_of(scalar, Shape::Connected).is_none()),
    }
    if scalars.len() > 2 * COMPARED_SCALARS {
        scalars.drain(COMPARED_SCALARS..scalars.len() - COMPARED_SCALARS);
    }
    scalars
}

fn comparisons(draft: &Draft, _: &Survey, field: FieldId) -> Vec<Habit> {
    let compare = |relation, formula| {
        Habit::Compare(Comparison {
            field,
            relation,
            formula,
        })
    };
    if draft.fields[field].kind != Kind::Integer || draft.fixed_to(field).is_some() {
        return Vec::new();
    }

    // Looser rules go first: an input that breaks one of them breaks the tighter ones too.
    let mut habits = Vec::new();
    let site = &draft.fields[field].site;
    let scalars = compared_scalars(draft, field);
    let is_count = |&scalar: &FieldId| draft.is_size(scalar) && draft.fields[scalar].low >= 0;
    let counts: Vec<_> = scalars.iter().copied().filter(is_count).collect();
    if let [one, other, ..] = counts[..]
        && !site.is_element()
    {
        habits.push(compare(Relation::AtMost, Formula::Product(one, other)));
    }
    for graph in draft.graphs(Shape::Any) {
        let counts_edges = draft.fields[graph.from].site.group_length() == Some(Formula::of(field));
        if counts_edges && scalars.contains(&graph.nodes) {
            habits.extend([
                compare(Relation::AtMost, Formula::OrderedPairs(graph.nodes)),
                compare(Relation::AtMost, Formula::Pairs(graph.nodes)),
                compare(Relation::AtLeast, Formula::Shifted(graph.nodes, -1)),
            ]);
        }
    }
    // An element may be a place among all of them, as in a permutation of 2n.
    if let Some(length @ (Formula::Scaled { .. } | Formula::Product(..))) = site.group_length() {
        habits.extend([Relation::AtMost, Relation::Below].map(|each| compare(each, length)));
    }
    for &scalar in &scalars {
        let formula = Formula::of(scalar);
        habits.extend([Relation::AtMost, Relation::Below].map(|each| compare(each, formula)));
        if site.neighbours.contains(&scalar) || !draft.is_size(scalar) || !site.is_element() {
            habits.extend([Relation::AtLeast, Relation::Above].map(|each| compare(each, formula)));
        }
        if site.neighbours.last() == Some(&scalar) && !site.is_array() {
            habits.push(compare(Relation::Unequal, formula));
        }
    }
    let is_node = draft.graph_of(field, Shape::Connected).is_some();
    if site.is_element() && !site.is_in_alternative && !is_node {
        habits
            .extend([Relation::AtMost, Relation::Below].map(|each| compare(each, Formula::Place)));
    }
    habits
}

fn equalities(draft: &Draft, _: &Survey, field: FieldId) -> Vec<Habit> {
    let equality = |formula| {
        Habit::Compare(Comparison {
            field,
            relation: Relation::Equal,
            formula,
        })
    };
    equal_formulas(draft, field)
        .into_iter()
        .map(equality)
        .collect()
}

/// What a field's measure may always equal, the likeliest first.
fn equal_formulas(draft: &Draft, field: FieldId) -> Vec<Formula> {
    match draft.fields[field].kind {
        Kind::Integer if restates_first_number(draft, field) => return vec![Formula::of(0)],
        Kind::Word => {}
        _ => return Vec::new(),
    }
    let mut scalars = compared_scalars(draft, field);
    // In a square example, the width is the number that does not count the rows.
    scalars.sort_by_key(|&scalar| draft.is_size(scalar));
    let mut formulas: Vec<_> = scalars.iter().copied().map(Formula::of).collect();
    // Some expression of a number that never changes would fit any fixed length.
    scalars.retain(|&scalar| draft.fields[scalar].low < draft.fields[scalar].high);
    for scalar in scalars {
        formulas.extend([-1, 1].map(|shift| Formula::Shifted(scalar, shift)));
        formulas.extend(Formula::multiples(scalar));
    }
    formulas
}

/// Whether it counts the rest of a line, in an input whose first number counts nothing.
fn restates_first_number(draft: &Draft, field: FieldId) -> bool {
    let site = &draft.fields[field].site;
    let next = draft.fields.get(field + 1).map(|next| &next.site);
    let leads_its_array = next.is_some_and(|next| {
        next.neighbours == [field] && next.role == Role::Array(Formula::of(field))
    });
    leads_its_array && site.repeats.is_empty() && site.visible.contains(&0) && !draft.is_size(0)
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

fn lists(draft: &Draft, survey: &Survey, field: FieldId) -> Vec<Habit> {
    let Field {
        kind, low, high, ..
    } = draft.fields[field];
    let measures = &survey.columns[field].measures;
    let words = match kind {
        Kind::Word if high > 1 && draft.fixed_to(field).is_none() => {
            few(survey.words(field), MAX_LISTED)
                .map(|all| all.into_iter().map(Into::into).collect())
        }
        Kind::Integer => few(measures.iter(), MAX_LISTED)
            .filter(|all| high.abs_diff(low) >= all.len() as u64)
            .filter(|all| measures.len() >= RECURRENCES * all.len())
            .map(|all| all.into_iter().map(i64::to_string).collect()),
        _ => None,
    };
    let mut habits = Vec::from_iter(words.map(|words| Habit::Among { field, words }));
    let is_digits = draft.fields[field]
        .alphabet
        .iter()
        .all(char::is_ascii_digit);
    if kind == Kind::Word && is_digits && high >= BIG_INTEGER_DIGITS {
        habits.push(Habit::NoLeadingZero(field));
    }
    habits
}

fn greatest_common_divisor(one: u64, other: u64) -> u64 {
    match other {
        0 => one,
        _ => greatest_common_divisor(other, one % other),
    }
}

fn remainders(draft: &Draft, survey: &Survey, field: FieldId) -> Vec<Habit> {
    let Field {
        kind, low, high, ..
    } = draft.fields[field];
    if kind != Kind::Integer || low < 0 {
        return Vec::new();
    }
    let values = survey.columns[field].measures.iter();
    let divisor = values.fold(0, |divisor, value| {
        greatest_common_divisor(value.unsigned_abs(), divisor)
    });
    let habit = |modulus, remainder| Habit::Remainder {
        field,
        modulus,
        remainder,
    };
    let mut habits = vec![habit(2, low % 2)];
    if divisor > 2 && low < high {
        habits.push(habit(divisor as i64, 0));
    }
    habits
}

fn orders(draft: &Draft, survey: &Survey, field: FieldId) -> Vec<Habit> {
    let Field {
        site,
        kind,
        alphabet,
        ..
    } = &draft.fields[field];
    let has_two = survey.columns[field].groups().any(|group| group.len() > 1);
    // How a connected graph's edges are ordered is the habit of whoever wrote them.
    let is_node = draft.graph_of(field, Shape::Connected).is_some();
    let is_picture = draft.is_grid(field) && alphabet.iter().any(char::is_ascii_punctuation);
    let mut habits = Vec::new();
    if !site.is_element() || !has_two || (*kind == Kind::Integer && draft.is_size(field)) {
        return habits;
    }
    if let [first] = site.neighbours[..]
        && !site.is_array()
        && [*kind, draft.fields[first].kind] == [Kind::Integer; 2]
    {
        habits.push(Habit::DistinctPairs(first, field));
    }
    if !is_node && !is_picture {
        habits.push(Habit::Distinct(field));
        if *kind != Kind::Word
            && !site.is_in_alternative
            && draft.fields[field].low < draft.fields[field].high
        {
            habits.extend([Habit::Sorted(field), Habit::Descending(field)]);
        }
    }
    habits
}

fn marks(draft: &Draft, survey: &Survey, field: FieldId) -> Vec<Habit> {
    let Field { site, kind, .. } = &draft.fields[field];
    let has_cells = match kind {
        Kind::Word => site.role == Role::Scalar && site.neighbours.is_empty(),
        Kind::Integer => site.is_array(),
        Kind::Decimal { .. } => false,
    };
    let is_grid = draft.is_grid(field);
    if !has_cells || !(is_grid || site.repeats.is_empty()) {
        return Vec::new();
    }
    let grids = survey.grids(field);
    let cells = grids
        .iter()
        .flatten()
        .flat_map(|row| survey.cells(field, row));
    let marks = few(cells, MAX_MARKS).filter(|marks| marks.len() > 1);
    let mut spots = vec![Spot::First, Spot::Last, Spot::Once];
    if is_grid {
        spots.push(Spot::Border);
    }
    let habits = marks.into_iter().flatten().flat_map(|mark| {
        spots.iter().map(move |&spot| Habit::Cells {
            field,
            spot,
            mark: mark.to_owned(),
        })
    });
    habits.collect()
}
