//! Conditions that hold a little too often, or too seldom.

use super::editor::{Editor, Written};
use crate::repair::syntax::{Binding, Form, Grammar, Kind, Node, Type};

/// What each comparison may have been meant as, with how much less likely that is.
const COMPARISONS: [(&str, &[(&str, i32)]); 8] = [
    (
        "<",
        &[("<=", 0), (">", 12), ("!=", 15), (">=", 15), ("==", 17)],
    ),
    ("<=", &[("<", 0), (">=", 12), ("==", 13), (">", 15)]),
    (
        ">",
        &[(">=", 0), ("<", 12), ("!=", 15), ("<=", 15), ("==", 17)],
    ),
    (">=", &[(">", 0), ("<=", 12), ("==", 13), ("<", 15)]),
    (
        "==",
        &[("<=", 8), (">=", 8), ("!=", 10), ("<", 17), (">", 17)],
    ),
    ("!=", &[("==", 10), ("<", 11), (">", 11)]),
    ("in", &[("not in", 12)]),
    ("not in", &[("in", 12)]),
];

pub fn other_comparison(editor: &mut Editor, node: Node) {
    if !node.is(Kind::Binary) || node.binding() != Binding::Comparison {
        return;
    }
    let types: Vec<_> = node
        .parts()
        .into_iter()
        .map(|part| editor.type_of(part))
        .collect();
    // An order between two words or two lists would fit a few inputs only by luck.
    let has_order = types
        .iter()
        .all(|kind| kind.is_number() || *kind == Type::Unknown);
    let is_ordering = |operator: &str| operator.starts_with(['<', '>']);
    for operator in node.children().filter(|child| child.is(Kind::Token)) {
        let others = COMPARISONS
            .iter()
            .find(|(written, _)| *written == operator.text());
        for &(other, extra_cost) in others.map_or(&[][..], |(_, others)| others) {
            if has_order || is_ordering(other) == is_ordering(operator.text()) {
                editor.splice(operator.span(), other, extra_cost);
            }
        }
    }
    if let Some((left, operator @ ("==" | "!="), right)) = node.binary()
        && editor.grammar == Grammar::Java
        && [left, right].iter().all(|side| {
            !matches!(side.text(), "null") && !side.is(Kind::Number) && !side.is(Kind::Character)
        })
        && (types.contains(&Type::Text)
            || [left, right]
                .iter()
                .all(|side| side.calls(&["get", "peek", "poll"])))
    {
        let not = if operator == "!=" { "!" } else { "" };
        let owner = Written::from(left).at_least(Binding::Atom);
        editor.splice(
            node.span(),
            format!("{not}{owner}.equals({})", right.text()),
            0,
        );
    }
}

pub fn drop_condition(editor: &mut Editor, node: Node) {
    let parts = node.parts();
    match (node.binding(), &parts[..]) {
        (Binding::And | Binding::Or, &[left, right]) => {
            editor.replace(node, left, 0);
            editor.replace(node, right, 0);
        }
        // Python's `a < b < c`.
        (Binding::Comparison, &[first, middle, last]) => {
            editor.splice(first.span().start..middle.span().start, "", 2);
            editor.splice(middle.span().end..last.span().end, "", 2);
        }
        _ => {}
    }
}

pub fn negate(editor: &mut Editor, node: Node) {
    let (not, binding) = editor.grammar.not();
    let is_tested = editor
        .place
        .is_some_and(|place| place.node == node && place.form == Form::Condition)
        || node
            .within(Kind::Binary)
            .is_some_and(|parent| parent.binding() <= Binding::And);
    match (node.kind(), &node.parts()[..]) {
        (Kind::Truth, _) => {
            let pairs = [
                ("true", "false"),
                ("false", "true"),
                ("True", "False"),
                ("False", "True"),
            ];
            let opposite = pairs.iter().find(|(written, _)| *written == node.text());
            opposite.map(|(_, other)| editor.splice(node.span(), *other, -6));
        }
        (Kind::Unary, &[inner]) => _ = editor.replace(node, inner, -3),
        _ if is_tested && editor.is_value(node) && node.bare().binding() > Binding::Comparison => {
            let text = format!("{not}{}", Written::from(node).at_least(binding));
            editor.replace(node, Written { text, binding }, -3);
        }
        _ if editor.is_number(node)
            && node.is(Kind::Name)
            && node
                .within(Kind::Binary)
                .or(node.within(Kind::Index))
                .is_none() =>
        {
            let text = format!("-{}", node.text());
            editor.replace(
                node,
                Written {
                    text,
                    binding: Binding::Prefix,
                },
                7,
            );
        }
        _ => {}
    }
}
