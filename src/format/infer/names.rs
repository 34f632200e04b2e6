//! The names that a statement would give the fields.

use super::draft::{Draft, Field, Kind};
use super::formula::FieldId;
use super::habit::Shape;
use super::layout::Role;

/// For a field whose own names are all taken. `i` means a place, and `e` is part of numbers.
const SPARE: [&str; 14] = [
    "a", "b", "c", "d", "x", "y", "z", "p", "q", "f", "g", "h", "j", "w",
];

pub fn names(draft: &Draft) -> Vec<String> {
    let mut names = vec![String::new(); draft.fields.len()];
    // Sizes choose first, so that `n` is a size wherever there is one.
    let mut order: Vec<_> = draft.ids().collect();
    order.retain(|&field| !matches!(draft.fields[field].site.role, Role::Tag | Role::Counter));
    order.sort_by_key(|&field| !draft.is_size(field));
    for field in order {
        let wished = wishes(draft, field).iter().chain(&SPARE);
        let numbered = (1..).map(|number| format!("x{number}"));
        let mut choices = wished.map(|&name| name.to_owned()).chain(numbered);
        names[field] = choices
            .find(|name| !names.contains(name))
            .unwrap_or_default();
    }
    names
}

fn wishes(draft: &Draft, field: FieldId) -> &'static [&'static str] {
    let Field { site, kind, .. } = &draft.fields[field];
    if *kind == Kind::Word {
        return match draft.fixed_to(field) {
            Some(_) if site.is_listed => &["row", "s", "t"],
            _ if draft.is_listed_out(field) => &["op", "s", "t"],
            _ => &["s", "t", "word"],
        };
    }
    if draft.counts_tests(field) {
        return &["t"];
    }
    if draft.is_size(field) {
        return match site.is_listed {
            true => &["k"],
            false => &["n", "m", "k", "q"],
        };
    }
    if draft.is_permutation(field) {
        return &["p", "q"];
    }
    if site.is_array() {
        return &["a", "b", "c"];
    }
    if is_range_end(draft, field) {
        return &["l", "r"];
    }
    let is_on_an_edge = |&each: &FieldId| draft.graph_of(each, Shape::Any).is_some();
    if site.neighbours.iter().chain([&field]).any(is_on_an_edge) {
        return &["u", "v", "w"];
    }
    let has_sizes = draft.ids().any(|other| draft.is_size(other));
    match (site.is_listed, draft.fields.len()) {
        (true, _) => &["x", "y", "z"],
        (false, 1) => &["n"],
        (false, _) if has_sizes => &["k", "x", "y", "z"],
        (false, _) => &[],
    }
}

/// Whether it is one of two ordered indexes on a line, in an input that has an array.
fn is_range_end(draft: &Draft, field: FieldId) -> bool {
    let has_array = draft.fields.iter().any(|each| each.site.is_array());
    let ends_range = |right: FieldId| {
        let site = &draft.fields[right].site;
        site.is_listed
            && draft.is_index(right)
            && draft.graph_of(right, Shape::Connected).is_none()
            && draft.comparisons(right).any(|comparison| {
                comparison.relation.lower_gap().is_some()
                    && comparison.formula.plain() == site.neighbours.last().copied()
            })
    };
    has_array && draft.ids().skip(field).take(2).any(ends_range)
}
