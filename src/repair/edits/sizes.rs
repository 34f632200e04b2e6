//! Types, sizes and infinities that are too small.

use super::editor::{Editor, Written, constant_value, is_printed, is_result};
use crate::repair::syntax::{Binding, Form, Grammar, Kind, Node, Type, Variable};
use std::ops::Range;

/// The least number that is taken for a size or an infinity.
const LEAST_SIZE: i128 = 8;

pub fn larger_constant(editor: &mut Editor, node: Node) {
    let is_part = node
        .parent()
        .is_some_and(|parent| constant_value(parent).is_some());
    let Some(value) = constant_value(node).filter(|_| !is_part) else {
        return;
    };
    let is_fixed = editor.form() == Some(Form::Fixed);
    let is_divisor = editor.moduli.contains(&node.text())
        || node
            .within(Kind::Binary)
            .is_some_and(|parent| parent.binding() >= Binding::Shift);
    if is_divisor || !(editor.is_value(node) || is_fixed) {
        return;
    }
    let clues = editor.clues;
    let is_printed_as_it_is = clues
        .words
        .as_ref()
        .is_some_and(|(wrong, _)| wrong.trim_start_matches('-') == value.to_string());
    let infinities: &[&str] = match editor.grammar {
        Grammar::Python => &["10**18", "10**30"],
        Grammar::Java => &["2000000000", "(long) 2e18"],
        Grammar::C | Grammar::Cpp => &["2000000000", "2000000000000000000"],
    };
    if (LEAST_SIZE..=10_000_000).contains(&value) {
        let is_indicated =
            clues.suggests_size && (is_fixed || node.within(Kind::Arguments).is_some());
        // A size is one short, or was meant for another problem's limits.
        for (larger, extra_cost) in [(value * 2, 1), (value * 10, 3)] {
            editor
                .replace(
                    node,
                    Written::atom(larger.to_string()),
                    extra_cost + 4 * i32::from(is_indicated),
                )
                .indicated(is_indicated);
        }
    }
    let is_stored = is_result(node)
        || is_fixed
        || node
            .within(Kind::Unary)
            .or(node.within(Kind::Items))
            .is_some();
    if value >= 1000 || (value >= LEAST_SIZE && is_stored) {
        let is_indicated = is_printed_as_it_is || (clues.has_large_numbers && value > 10_000_000);
        for (rank, infinity) in (0..).zip(infinities).filter(|_| node.role() != "size") {
            let written = Written {
                text: (*infinity).to_owned(),
                binding: Binding::Prefix,
            };
            if *infinity != "2000000000" || value < 2_000_000_000 {
                editor
                    .replace(node, written, 4 + rank)
                    .indicated(is_indicated);
            }
        }
    } else if value == 0 && is_result(node) && !is_fixed {
        // The best so far may be below nothing.
        let least = Written {
            text: format!("-{}", infinities[0]),
            binding: Binding::Prefix,
        };
        editor.replace(node, least, 8);
    }
}

pub fn wider_product(editor: &mut Editor, node: Node) {
    let Some((long, ending)) = editor
        .grammar
        .long()
        .filter(|_| editor.clues.suggests_overflow)
    else {
        return;
    };
    if node.is(Kind::Cast)
        && let Some(written) = node.child("type").filter(|written| written.text() == "int")
    {
        editor.splice(written.span(), long, 0);
    } else if node.calls(&["nextInt"]) || node.calls(&["parseInt"]) {
        editor.splice(node.span(), read_as_long(node.text()), 0);
    }
    let Some((left, operator @ ("*" | "<<" | "+"), _)) = node.binary() else {
        return;
    };
    if editor.type_of(node) == Type::Integer && left.binding() != node.binding() {
        let widened = match left.kind() {
            Kind::Number => format!("{}{ending}", left.text()),
            _ => format!("({long}) {}", Written::from(left).at_least(Binding::Prefix)),
        };
        editor
            .splice(left.span(), widened, if operator == "+" { 6 } else { 0 })
            .is_indicated = true;
    }
}

fn read_as_long(text: &str) -> String {
    text.replace("nextInt", "nextLong")
        .replace("Integer.parseInt", "Long.parseLong")
}

/// Widens a declaration, with what reads and prints its variables.
pub fn wider_type(editor: &mut Editor, node: Node) {
    let Some(declaration) = node
        .within(Kind::Declaration)
        .filter(|_| node.role() == "type")
    else {
        return;
    };
    let names = editor.names;
    let declared: Vec<_> = names
        .variables
        .iter()
        .filter(|variable| variable.declaration == Some(declaration))
        .collect();
    let mentions = || {
        declared
            .iter()
            .flat_map(|variable| names.mentions(variable.name))
    };
    let (narrow, wide, conversion) = match editor.grammar.long() {
        _ if node.text() == "float" => ("float", "double", ("f", "lf")),
        Some((long, _)) if editor.clues.suggests_overflow => ("int", long, ("d", "lld")),
        _ => return,
    };
    let words = declaration
        .descendants()
        .filter(|word| word.text() == narrow && word.parts().is_empty());
    let is_whole_type = |word: &Node| {
        word.ancestors()
            .all(|outer| outer.rule() != "sized_type_specifier" && !outer.is(Kind::Cast))
    };
    let mut splices: Vec<_> = words
        .filter(is_whole_type)
        .map(|word| (word.span(), wide.to_owned()))
        .collect();
    splices.dedup();
    let is_counter = declaration.within(Kind::For).is_some();
    if splices.is_empty() || declared.is_empty() {
        return;
    }
    for variable in &declared {
        splices.extend(transfers(editor, variable, conversion));
    }
    splices.sort_by_key(|(span, _)| span.start);
    splices.dedup();
    let is_on_named_line = mentions().any(|mention| editor.clues.lines.contains(&mention.line()));
    let grows = mentions().any(|&mention| {
        let statement = mention.with_indexes().within(Kind::Assignment);
        statement.is_some_and(|statement| statement.text().contains(['+', '*']))
    });
    let is_shown = mentions().any(|&mention| is_printed(mention.with_indexes()));
    let extra_cost = [
        (!is_on_named_line, 6),
        (!grows, 3),
        (!is_shown, 3),
        (is_counter, 6),
    ];
    let extra_cost: i32 = extra_cost
        .iter()
        .filter(|(holds, _)| *holds)
        .map(|(_, cost)| cost)
        .sum();
    let (span, replacement) = merged(&node.syntax.text, &splices);
    let has_wrapped = is_shown && editor.clues.has_wrapped;
    let offer = editor.splice(span, replacement, extra_cost);
    offer.indicated(has_wrapped);
    // Any sign of overflow is worth a build.
    offer.is_indicated = true;
}

/// The changes that a wider variable needs where it is read in, allocated or printed.
fn transfers(
    editor: &Editor,
    variable: &Variable,
    (old, new): (&str, &str),
) -> Vec<(Range<usize>, String)> {
    let is_it = |mention: &&Node| {
        editor
            .names
            .declared(**mention)
            .is_none_or(|found| std::ptr::eq(found, variable))
    };
    let mut splices = Vec::new();
    for &mention in editor.names.mentions(variable.name).iter().filter(is_it) {
        let whole = mention.with_indexes();
        if editor.grammar == Grammar::Java {
            let is_given = |given: &Node| {
                given
                    .operator()
                    .is_some_and(|operator| operator.text() == "=")
            };
            let given = whole.parent().filter(is_given);
            let value = given.and_then(|given| given.child("right").or(given.child("value")));
            let inside = value.into_iter().flat_map(Node::descendants);
            for part in inside.filter(|_| old == "d") {
                if part.calls(&["nextInt", "parseInt"]) && Some(part) == value {
                    splices.push((part.span(), read_as_long(part.text())));
                } else if part.role() == "type" && part.text() == "int" && part.parent() == value {
                    splices.push((part.span(), "long".into()));
                }
            }
            continue;
        }
        let argument = whole
            .parent()
            .filter(|parent| parent.rule() == "pointer_expression")
            .unwrap_or(whole);
        let call = argument.within(Kind::Arguments).and_then(Node::parent);
        let arguments = call
            .filter(|call| call.calls(&["scanf", "printf"]))
            .map(Node::arguments)
            .unwrap_or_default();
        if let Some(place) = arguments
            .iter()
            .skip(1)
            .position(|other| *other == argument)
        {
            splices.extend(conversion(arguments[0], place, old).map(|span| (span, new.to_owned())));
        }
    }
    splices
}

/// A `scanf` or a `printf` that does not fit what it is given.
pub fn other_conversion(editor: &mut Editor, node: Node) {
    let arguments = node.arguments();
    let is_formatted = editor.grammar.has_macros() && node.calls(&["scanf", "printf"]);
    let Some((&format, values)) = arguments.split_first().filter(|_| is_formatted) else {
        return;
    };
    for (place, &value) in values.iter().enumerate() {
        let target = value
            .child("argument")
            .filter(|_| value.text().starts_with('&'));
        let kind = editor.type_of(target.unwrap_or(value));
        if node.calls(&["scanf"])
            && target.is_none()
            && (kind.is_number() || kind == Type::Character)
        {
            editor.splice(value.span(), format!("&{}", value.text()), 0);
        }
        let (written, meant) = match kind {
            Type::Long => ("d", "lld"),
            Type::Integer => ("lld", "d"),
            Type::Real if target.is_some() => ("f", "lf"),
            _ => continue,
        };
        if let Some(span) = conversion(format, place, written) {
            editor.splice(span, meant, 0);
        }
    }
}

/// Where the letter of a format's conversion number `place` is, if it is `letter`.
fn conversion(format: Node, place: usize, letter: &str) -> Option<Range<usize>> {
    let text = format.text().replace("%%", "  ").replace("%*", "  ");
    let (at, _) = text.match_indices('%').nth(place)?;
    let rest = text[at + 1..]
        .trim_start_matches(|mark: char| mark.is_ascii_digit() || "-.".contains(mark));
    let start = format.span().end - rest.len();
    rest.starts_with(letter)
        .then_some(start..start + letter.len())
}

/// Several changes, in the order of the text, as one that spans them all.
fn merged(text: &str, splices: &[(Range<usize>, String)]) -> (Range<usize>, String) {
    let start = splices[0].0.start;
    let (mut end, mut replacement) = (start, String::new());
    for (span, new) in splices {
        if span.start >= end {
            replacement.extend([&text[end..span.start], new]);
            end = span.end;
        }
    }
    (start..end, replacement)
}
