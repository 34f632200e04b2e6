//! A Java source whose arithmetic tells where it overflows. It keeps its lines.

use crate::repair::syntax::{Form, Kind, Names, Node, Syntax, places};
use std::collections::HashMap;
use std::ops::Range;

pub fn with_checked_arithmetic(syntax: &Syntax) -> String {
    let names = Names::of(syntax, &HashMap::new());
    let is_whole = |node: Node| names.type_of(node).is_whole();
    let mut splices: Vec<(Range<usize>, String)> = Vec::new();
    let mut wrap = |span: Range<usize>, function: &str, line: usize, first: &str| {
        splices.push((
            span.start..span.start,
            format!("BanryeMutants.{function}({line}, {first}"),
        ));
        splices.push((span.end..span.end, ")".into()));
    };
    let mut operators = Vec::new();
    let places = places(syntax, &names);
    let running = places.iter().filter(|place| place.form != Form::Fixed);
    for node in running.flat_map(|place| place.node.descendants()) {
        let (Some(operator), &[left, right]) = (node.operator(), &node.parts()[..]) else {
            continue;
        };
        let is_repeatable = || {
            !left
                .descendants()
                .any(|part| matches!(part.kind(), Kind::Step | Kind::Call | Kind::Assignment))
                && !left.text().contains('\n')
        };
        let function = match (node.kind(), operator.text()) {
            (Kind::Cast, _) if left.text() == "int" && is_whole(right) => {
                wrap(right.span(), "narrowed", node.line(), "");
                continue;
            }
            _ if !is_whole(left) || !is_whole(right) => continue,
            (Kind::Assignment, "+=" | "*=") if is_repeatable() => {
                let function = if operator.text() == "+=" {
                    "added"
                } else {
                    "multiplied"
                };
                wrap(
                    right.span(),
                    function,
                    node.line(),
                    &format!("{}, ", left.text()),
                );
                continue;
            }
            (Kind::Binary, "*") => "times",
            (Kind::Binary, "+") => "plus",
            (Kind::Binary, "-") => "minus",
            (Kind::Binary, "<<") => "shifted",
            _ => continue,
        };
        wrap(node.span(), function, node.line(), "");
        operators.push((operator.span(), ",".to_owned()));
    }
    splices.extend(operators);
    // The sort is stable, so an outer call opens before an inner one that starts with it.
    splices.sort_by_key(|(span, _)| (span.start, span.end));
    let (mut text, mut done) = (String::new(), 0);
    for (span, new) in splices {
        text.extend([&syntax.text[done..span.start], &new]);
        done = span.end;
    }
    text + &syntax.text[done..]
}
