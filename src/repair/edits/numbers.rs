//! Numbers that are a little off, or were not reduced.

use super::editor::{Editor, Written, constant_value, is_printed, is_result, whole_value};
use crate::repair::clues::MODULI;
use crate::repair::syntax::{Binding, Kind, Names, Node, Syntax, Type};

/// A smaller divisor is part of the algorithm, and not what answers are reduced by.
const LEAST_MODULUS: i128 = 10_000;

fn is_sum(node: Node) -> bool {
    node.is(Kind::Binary) && node.binding() == Binding::Sum
}

/// Whether `node` ends a range or is an index, where most errors of one are.
fn is_bound(node: Node) -> bool {
    node.parent().is_some_and(|parent| match parent.kind() {
        Kind::Binary => parent.binding() == Binding::Comparison,
        Kind::Arguments => parent
            .parent()
            .is_some_and(|call| call.calls(&["range"]) || call.is(Kind::Index)),
        Kind::Index | Kind::Slice | Kind::Comma => true,
        _ => false,
    })
}

pub fn add_one(editor: &mut Editor, node: Node) {
    let ends_in_number = node
        .binary()
        .is_some_and(|(_, _, right)| is_sum(node) && right.is(Kind::Number));
    let is_in_sum = node.parent().is_some_and(is_sum);
    if !editor.is_number(node)
        || node.is(Kind::Number)
        || node.is(Kind::Brackets)
        || ends_in_number
        || is_in_sum
    {
        return;
    }
    // `a < b + 1` is `a <= b`, which is offered anyway, and `a + 1 == b` is `a == b - 1`.
    let comparison = node
        .within(Kind::Binary)
        .filter(|parent| parent.binding() == Binding::Comparison);
    let extra_cost = match node.parent().map(Node::kind) {
        _ if comparison.is_some_and(|parent| parent.children().next() == Some(node)) => return,
        _ if comparison.is_some() => 4,
        _ if is_bound(node) => 0,
        Some(Kind::Binary | Kind::Unary) => 7,
        _ if is_printed(node) || is_result(node) => 2,
        _ => 4,
    };
    for (operator, mends) in [("+", -1), ("-", 1)] {
        let is_indicated = is_printed(node) && editor.clues.excess() == Some(mends);
        let sum = editor.join(node, operator, Written::atom("1"));
        editor.replace(node, sum, extra_cost - 4 * i32::from(is_indicated));
    }
}

pub fn drop_one(editor: &mut Editor, node: Node) {
    match node.binary() {
        Some((left, "+" | "-", right)) if right.text() == "1" => _ = editor.replace(node, left, 0),
        Some((left, "+", right)) if left.text() == "1" => _ = editor.replace(node, right, 0),
        _ => {}
    }
}

/// A quotient that should be rounded up, or have its 1 added before dividing.
pub fn other_rounding(editor: &mut Editor, node: Node) {
    let (quotient, step) = match node.binary() {
        Some((left, step @ ("+" | "-"), right)) if right.text() == "1" => (left.bare(), Some(step)),
        _ => (node, None),
    };
    let Some((dividend, operator @ ("/" | "//"), divisor)) = quotient.binary() else {
        return;
    };
    let is_whole =
        operator == "//" || (editor.grammar.is_compiled() && editor.type_of(quotient).is_whole());
    if !is_whole {
        return;
    }
    let one = || Written::atom("1");
    let dividend = match (step, divisor.text()) {
        (Some("-"), _) => editor.join(dividend.bare(), "-", one()),
        (_, "2") => editor.join(dividend.bare(), "+", one()),
        _ => editor.join(editor.join(dividend.bare(), "+", divisor), "-", one()),
    };
    editor.replace(node, editor.join(dividend, operator, divisor), 0);
}

/// A modulus with a slip in its digits, or another problem's.
pub fn usual_modulus(editor: &mut Editor, node: Node) {
    const GREATEST_SLIP: usize = 2;
    let is_part = node
        .parent()
        .is_some_and(|parent| constant_value(parent).is_some());
    let Some(value) = constant_value(node).filter(|_| !is_part) else {
        return;
    };
    // A round number is an infinity.
    if value % 10 == 0 {
        return;
    }
    for modulus in MODULI.into_iter().filter(|&modulus| modulus != value) {
        let digits = modulus.to_string();
        if strsim::damerau_levenshtein(&value.to_string(), &digits) <= GREATEST_SLIP {
            editor.replace(node, Written::atom(digits), 0).is_indicated = true;
        } else if MODULI.contains(&value) {
            let is_indicated = editor.clues.has_large_numbers;
            editor.replace(node, Written::atom(digits), 12).is_indicated = is_indicated;
        }
    }
}

pub fn other_constant(editor: &mut Editor, node: Node) {
    /// A larger one is a size or an infinity, which one more would mend only by luck.
    const GREATEST_STEPPED: i128 = 1000;
    let digits = node.text().trim_end_matches(['l', 'L', 'u', 'U']);
    let Some(value) = digits
        .parse::<i128>()
        .ok()
        .filter(|_| node.is(Kind::Number) && editor.is_value(node))
    else {
        return;
    };
    let is_term = node.parent().is_some_and(is_sum);
    let is_negated = node.within(Kind::Unary).is_some();
    let written = |other: i128| Written {
        text: format!("{other}{}", &node.text()[digits.len()..]),
        binding: if other < 0 {
            Binding::Prefix
        } else {
            Binding::Atom
        },
    };
    let extra_cost = if value.abs() > GREATEST_STEPPED {
        10
    } else {
        0
    };
    for (step, step_cost) in [(1, 0), (-1, 0), (2, 11), (-2, 11)] {
        let other = value.saturating_add(step);
        match node.within(Kind::Unary).filter(|_| other == 0) {
            Some(negation) => _ = editor.replace(negation, written(0), step_cost),
            None if other <= 0 && (is_term || is_negated) => {}
            None => {
                _ = editor.replace(
                    node,
                    written(other),
                    extra_cost + step_cost + 3 * i32::from(other < 0),
                )
            }
        }
    }
    if let Some((wrong, right)) = &editor.clues.words
        && whole_value(wrong) == Some(value)
        && let Ok(right) = right.parse()
    {
        let is_indicated = is_printed(node);
        editor
            .replace(node, written(right), 12)
            .indicated(is_indicated);
    }
}

/// What a program takes remainders by, or has named as if it meant to.
pub fn moduli<'a>(syntax: &'a Syntax, names: &Names<'a>) -> Vec<&'a str> {
    let is_named_so = |name: &&str| matches!(name.to_lowercase().as_str(), "mod" | "modulo" | "md");
    let named = names
        .variables
        .iter()
        .map(|variable| variable.name)
        .filter(is_named_so);
    let is_remainder = |node: &Node| {
        node.operator()
            .is_some_and(|operator| matches!(operator.text(), "%" | "%="))
    };
    let is_large = |node: Node| constant_value(node).is_some_and(|value| value >= LEAST_MODULUS);
    let is_given_large = |name: Node| {
        let mut definitions = names
            .mentions(name.text())
            .iter()
            .filter_map(|mention| mention.parent());
        definitions.any(|definition| {
            definition
                .child("value")
                .or(definition.child("right"))
                .is_some_and(is_large)
                && !definition.is(Kind::Binary)
        })
    };
    let divisors = syntax
        .nodes()
        .filter(is_remainder)
        .filter_map(|node| node.child("right"));
    let used = divisors.filter(|&divisor| {
        divisor.binding() == Binding::Atom && (is_large(divisor) || is_given_large(divisor))
    });
    let mut moduli: Vec<_> = named.chain(used.map(Node::text)).collect();
    moduli.sort_unstable();
    moduli.dedup();
    moduli
}

pub fn take_modulus(editor: &mut Editor, node: Node) {
    let is_indicated = editor.clues.modulus.is_some();
    let mut moduli: Vec<_> = editor
        .moduli
        .iter()
        .map(|&modulus| modulus.to_owned())
        .collect();
    moduli.retain(|modulus| {
        !modulus.starts_with(char::is_alphabetic)
            || editor.names.visible(modulus, node.span().start).is_some()
    });
    if moduli.is_empty() {
        moduli.extend(editor.clues.modulus.map(|modulus| modulus.to_string()));
    }
    for modulus in &moduli {
        let reduced =
            |editor: &Editor, value: Written| editor.join(value, "%", Written::atom(modulus));
        if let Some((left, "%", right)) = node
            .binary()
            .filter(|(_, _, right)| right.text() == modulus)
        {
            // Outside Python a remainder keeps the sign of what is divided.
            if editor.grammar.is_compiled() {
                let raised = editor.join(left.bare(), "+", right);
                editor
                    .replace(node, reduced(editor, raised), 0)
                    .indicated(is_indicated);
                let raised = editor.join(node, "+", right);
                editor
                    .replace(node, reduced(editor, raised), 2)
                    .indicated(is_indicated);
            }
        } else if editor.is_number(node)
            && editor.type_of(node) != Type::Real
            && constant_value(node).is_none()
        {
            let is_product = node
                .binary()
                .is_some_and(|(_, operator, _)| operator == "*");
            let extra_cost = match node {
                _ if is_printed(node) => 0,
                _ if is_result(node) => 3,
                _ if is_product && editor.grammar.is_compiled() => 4,
                _ => continue,
            };
            let may_wrap =
                is_product && editor.grammar.is_compiled() && editor.clues.suggests_overflow;
            let extra_cost = extra_cost - 6 * i32::from(may_wrap);
            editor
                .replace(node, reduced(editor, node.into()), extra_cost)
                .indicated(is_indicated);
        } else if let (Kind::Assignment, [target, value]) = (node.kind(), &node.parts()[..])
            && let Some(operator @ ("+" | "-" | "*")) = node
                .operator()
                .and_then(|operator| operator.text().strip_suffix('='))
        {
            let value = reduced(editor, editor.join(*target, operator, *value));
            editor
                .splice(
                    node.span(),
                    format!("{} = {}", target.text(), value.text),
                    3,
                )
                .indicated(is_indicated);
        }
    }
}
