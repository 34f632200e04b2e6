//! Expressions that are put together wrongly.

use super::editor::{Editor, Written, is_printed, is_result};
use crate::repair::syntax::{Binding, Form, Grammar, Kind, Node, Type};

/// What each operator may have been meant as, with how much less likely that is.
const OPERATORS: [(&str, &[(&str, i32)]); 22] = [
    ("+", &[("-", 0), ("*", 6)]),
    ("-", &[("+", 0), ("%", 8)]),
    ("*", &[("+", 5), ("/", 8), ("**", 8)]),
    ("/", &[("//", -10), ("*", 6), ("%", 5)]),
    ("//", &[("/", 3), ("%", 5), ("*", 6)]),
    ("%", &[("/", 6), ("//", 6)]),
    ("&", &[("|", 2), ("^", 5)]),
    ("|", &[("&", 2), ("^", 2)]),
    ("^", &[("|", 2), ("&", 5), ("**", 0)]),
    ("<<", &[(">>", 5)]),
    (">>", &[("<<", 5)]),
    ("and", &[("or", -3)]),
    ("or", &[("and", -3)]),
    ("&&", &[("||", -3)]),
    ("||", &[("&&", -3)]),
    ("=", &[("+=", 1), ("|=", 8), ("&=", 8)]),
    ("+=", &[("=", 0), ("-=", 0), ("*=", 5)]),
    ("-=", &[("+=", 0), ("=", 4)]),
    ("*=", &[("+=", 3), ("=", 4)]),
    ("/=", &[("//=", -10), ("%=", 5)]),
    ("++", &[("--", 3)]),
    ("--", &[("++", 3)]),
];

pub fn other_operator(editor: &mut Editor, node: Node) {
    let Some(operator) = node
        .operator()
        .filter(|_| matches!(node.kind(), Kind::Binary | Kind::Assignment | Kind::Step))
    else {
        return;
    };
    if node.is(Kind::Assignment)
        && operator.text() == "="
        && editor.grammar.has_macros()
        && editor.form() == Some(Form::Condition)
    {
        editor.splice(operator.span(), "==", -16);
    }
    let kind = editor.type_of(node);
    let is_chained = node.within(Kind::Assignment).is_some()
        || node
            .child("right")
            .is_some_and(|right| right.is(Kind::Assignment));
    if !(kind.is_number() || matches!(kind, Type::Truth | Type::Unknown))
        || (node.is(Kind::Assignment) && is_chained)
    {
        return;
    }
    let others = OPERATORS
        .iter()
        .find(|(written, _)| *written == operator.text());
    for &(other, extra_cost) in others.map_or(&[][..], |(_, others)| others) {
        let is_pythons = other.starts_with("//") || other == "**";
        let fits = match other {
            "|=" | "&=" => kind == Type::Truth,
            "+=" | "-=" | "*=" => kind != Type::Truth,
            "%" | "%=" => kind != Type::Real,
            "/" if operator.text() != "//" => editor.grammar.is_compiled(),
            _ => !(is_pythons && editor.grammar.is_compiled()),
        };
        if fits {
            editor.splice(operator.span(), other, extra_cost);
        }
    }
}

pub fn drop_term(editor: &mut Editor, node: Node) {
    if let Some((left, operator, right)) = node
        .binary()
        .filter(|_| node.binding() > Binding::Comparison)
    {
        let is_stream = node.stream().is_some();
        if editor.type_of(left) == editor.type_of(right) || editor.is_number(left) || is_stream {
            editor.replace(node, left, 0);
        }
        if matches!(operator, "+" | "*" | "|" | "&" | "^") && editor.is_number(right) {
            editor.replace(node, right, 1);
        }
    }
    let arguments = node.arguments();
    let is_extreme = node.calls(&["min", "max"]);
    if is_extreme && arguments.len() == 2 {
        arguments
            .iter()
            .for_each(|&argument| _ = editor.replace(node, argument, 1));
    } else if let [argument] = arguments[..]
        && editor.is_value(node)
        && editor.type_of(argument) == editor.type_of(node)
        && argument.rule() != "generator_expression"
    {
        editor.replace(node, argument, 3);
    }
    let is_print = node.calls(&["print"]);
    let items = match node.kind() {
        _ if editor.grammar.is_compiled() => return,
        Kind::Call if is_print || is_extreme || node.calls(&["range", "sort", "sorted"]) => {
            arguments
        }
        _ => return,
    };
    let is_indicated = is_print && editor.clues.has_extra_output;
    for (index, pair) in items.windows(2).enumerate() {
        let (one, next) = (pair[0].span(), pair[1].span());
        editor
            .splice(one.end..next.end, "", 2)
            .indicated(is_indicated);
        if index == 0 {
            // `range(1, n)` as `range(n)` is an error of one.
            let extra_cost = if node.calls(&["range"]) && items.len() == 2 && pair[0].text() == "1"
            {
                -10
            } else {
                3
            };
            editor
                .splice(one.start..next.start, "", extra_cost)
                .indicated(is_indicated);
        }
    }
}

/// `a + b * c` as `(a + b) * c`, and `a * b + c` as `a * (b + c)`.
pub fn regroup(editor: &mut Editor, node: Node) {
    let Some((left, operator, right)) = node.binary() else {
        return;
    };
    let is_arithmetic = |inner: Node| inner.binding() >= Binding::Bits && inner.stream().is_none();
    let goes_with = |inner: Node| match node.binding() {
        Binding::And | Binding::Or => inner.binding() <= Binding::And,
        // C's `a & b == c`.
        Binding::LooseBits => inner.binding() == Binding::Comparison,
        _ => is_arithmetic(node) && is_arithmetic(inner),
    };
    let changes_nothing = |inner: &str| {
        (inner == "+" && node.binding() == Binding::Sum)
            || (inner == operator && matches!(inner, "*" | "and" | "or" | "&&" | "||"))
    };
    let mut bracket = |first: Node, last: Node| {
        let span = first.span().start..last.span().end;
        editor.splice(span.clone(), format!("({})", &node.syntax.text[span]), 0);
    };
    if let Some((_, _, last)) = left
        .binary()
        .filter(|(_, inner, _)| goes_with(left) && !changes_nothing(inner))
    {
        bracket(last, right);
    }
    if let Some((first, _, _)) = right.binary().filter(|_| goes_with(right)) {
        bracket(left, first);
    }
}

pub fn other_order(editor: &mut Editor, node: Node) {
    let mut swap = |one: Node, other: Node| {
        let between = &node.syntax.text[one.span().end..other.span().start];
        let are_alike =
            editor.type_of(one) == editor.type_of(other) || !editor.grammar.is_compiled();
        if are_alike && one.binding() == other.binding() {
            editor.splice(
                one.span().start..other.span().end,
                [other.text(), between, one.text()].concat(),
                0,
            );
        }
    };
    let parts = node.parts();
    let is_symmetric = node.parent().is_some_and(|call| {
        call.calls(&[
            "min", "max", "swap", "map", "range", "printf", "scanf", "gcd",
        ])
    });
    match (node.kind(), &parts[..]) {
        (Kind::Binary, &[left, right])
            if matches!(
                node.operator().map(Node::text),
                Some("-" | "/" | "//" | "%")
            ) =>
        {
            swap(left, right)
        }
        (Kind::Arguments | Kind::Items, [_, _] | [_, _, _] | [_, _, _, _]) if !is_symmetric => {
            let is_plain =
                |pair: &&[Node]| pair.iter().all(|part| part.rule() != "keyword_argument");
            parts
                .windows(2)
                .filter(is_plain)
                .for_each(|pair| swap(pair[0], pair[1]));
        }
        // `a[i][j]` as `a[j][i]`.
        (Kind::Index, &[row, column]) if row.is(Kind::Index) => {
            row.parts()
                .last()
                .into_iter()
                .for_each(|&first| swap(first, column));
        }
        _ => {}
    }
    if node.role() == "right" && node.within(Kind::ForEach).is_some() {
        editor.replace(node, editor.call("reversed", &[node.text()]), -2);
    }
}

pub fn wrap(editor: &mut Editor, node: Node) {
    if !editor.is_value(node) || node.is(Kind::Number) || node.is(Kind::Brackets) {
        return;
    }
    let is_final = is_printed(node) || is_result(node);
    let is_difference = node
        .binary()
        .is_some_and(|(_, operator, _)| operator == "-");
    if editor.is_number(node) && (is_final || is_difference) {
        let extra_cost = if is_difference { -4 } else { 1 };
        let zero = if editor.grammar == Grammar::Cpp && editor.type_of(node) == Type::Long {
            "0LL"
        } else {
            "0"
        };
        let text = node.text();
        for (function, arguments) in [("max", &[text, zero][..]), ("abs", &[text])] {
            if let Some(function) = editor.grammar.math(function) {
                editor.replace(node, editor.call(&function, arguments), extra_cost);
            }
        }
    }
    let cast = |name: &str| Written {
        text: format!("({name}) {}", Written::from(node).at_least(Binding::Prefix)),
        binding: Binding::Prefix,
    };
    let is_dividend = node
        .within(Kind::Binary)
        .and_then(Node::binary)
        .is_some_and(|(left, operator, _)| left == node && operator == "/");
    // The mutants of a first value share one type, which must not become a real for all of them.
    let may_be_real = editor.form() != Some(Form::Value)
        || node
            .ancestors()
            .any(|outer| outer.is(Kind::Declaration) && outer.text().starts_with("double"));
    let is_compared = node
        .within(Kind::Binary)
        .is_some_and(|parent| parent.binding() == Binding::Comparison);
    match (editor.type_of(node), editor.grammar.long()) {
        (Type::Real, Some((long, _))) if is_final => _ = editor.replace(node, cast(long), -6),
        (Type::Real, None) if is_final => {
            _ = editor.replace(node, editor.call("int", &[node.text()]), -6)
        }
        (kind, Some(_)) if kind.is_whole() && is_dividend && may_be_real => {
            _ = editor.replace(node, cast("double"), 0)
        }
        (Type::Integer, Some(_)) if is_printed(node) && node.text().contains('\'') => {
            _ = editor.replace(node, cast("char"), -6)
        }
        (Type::Many(_), None) if is_printed(node) => {
            _ = editor.splice(node.span(), format!("*{}", node.text()), -20)
        }
        (Type::Many(_), None) if is_compared => {
            _ = editor.replace(node, editor.call("len", &[node.text()]), -3)
        }
        (Type::Many(_), None) if is_final || editor.form() == Some(Form::Value) => {
            editor.replace(node, editor.call("sorted", &[node.text()]), 0);
            let distinct = editor.call("set", &[node.text()]);
            editor.replace(node, editor.call("sorted", &[&distinct.text]), 3);
        }
        (Type::Text, None) if is_compared && !node.is(Kind::Text) => {
            _ = editor.replace(node, editor.call("int", &[node.text()]), 0)
        }
        _ => {}
    }
}
