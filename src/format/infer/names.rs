//! The names that a statement would give the fields.

use super::layout::Role;
use super::model::{Field, Kind, Model};
use super::rule::Shape;
use super::term::FieldId;

/// For a field whose own names are all taken. `i` means a place, and `e` is part of numbers.
const SPARE: [&str; 14] = [
    "a", "b", "c", "d", "x", "y", "z", "p", "q", "f", "g", "h", "j", "w",
];

pub fn names(model: &Model) -> Vec<String> {
    let mut names = vec![String::new(); model.fields.len()];
    // Sizes choose first, so that `n` is a size wherever there is one.
    let mut order: Vec<_> = model.ids().collect();
    order.retain(|&field| !matches!(model.fields[field].site.role, Role::Tag | Role::Counter));
    order.sort_by_key(|&field| !model.is_size(field));
    for field in order {
        let wished = wishes(model, field).iter().chain(&SPARE);
        let numbered = (1..).map(|number| format!("x{number}"));
        let mut choices = wished.map(|&name| name.to_owned()).chain(numbered);
        names[field] = choices
            .find(|name| !names.contains(name))
            .unwrap_or_default();
    }
    names
}

fn wishes(model: &Model, field: FieldId) -> &'static [&'static str] {
    let Field { site, kind, .. } = &model.fields[field];
    if *kind == Kind::Word {
        return match model.fixed_to(field) {
            Some(_) if site.is_listed => &["row", "s", "t"],
            _ if model.is_listed_out(field) => &["op", "s", "t"],
            _ => &["s", "t", "word"],
        };
    }
    if model.counts_tests(field) {
        return &["t"];
    }
    if model.is_size(field) {
        return match site.is_listed {
            true => &["k"],
            false => &["n", "m", "k", "q"],
        };
    }
    if model.is_permutation(field) {
        return &["p", "q"];
    }
    if site.is_array() {
        return &["a", "b", "c"];
    }
    if is_range_end(model, field) {
        return &["l", "r"];
    }
    let is_on_an_edge = |&each: &FieldId| model.graph_of(each, Shape::Any).is_some();
    if site.neighbours.iter().chain([&field]).any(is_on_an_edge) {
        return &["u", "v", "w"];
    }
    let has_sizes = model.ids().any(|other| model.is_size(other));
    match (site.is_listed, model.fields.len()) {
        (true, _) => &["x", "y", "z"],
        (false, 1) => &["n"],
        (false, _) if has_sizes => &["k", "x", "y", "z"],
        (false, _) => &[],
    }
}

/// Whether it is one of two ordered indexes on a line, in an input that has an array.
fn is_range_end(model: &Model, field: FieldId) -> bool {
    let has_array = model.fields.iter().any(|each| each.site.is_array());
    let ends_range = |right: FieldId| {
        let site = &model.fields[right].site;
        site.is_listed
            && model.is_index(right)
            && model.graph_of(right, Shape::Connected).is_none()
            && model.comparisons(right).any(|comparison| {
                comparison.relation.lower_gap().is_some()
                    && comparison.term.plain() == site.neighbours.last().copied()
            })
    };
    has_array && model.ids().skip(field).take(2).any(ends_range)
}
