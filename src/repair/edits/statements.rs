//! Statements that should not be there, or should do something else.

use super::editor::Editor;
use crate::repair::syntax::{Kind, Node};
use std::ops::Range;

/// Whether nothing else is on the lines of `span`.
pub fn is_alone(source: &str, span: &Range<usize>) -> bool {
    let before = source[..span.start].rsplit('\n').next().unwrap_or_default();
    let after = source[span.end..].split('\n').next().unwrap_or_default();
    before.trim().is_empty() && after.trim().is_empty()
}

pub fn drop_statement(editor: &mut Editor, node: Node) {
    let is_dropped = match (node.kind(), node.parts().first()) {
        (Kind::Statement, Some(&inner)) if inner.is(Kind::Assignment) => {
            let target = inner.child("left").filter(|target| target.is(Kind::Name));
            target.is_none_or(|target| {
                !editor.names.is_first_mention(target) && !editor.must_be_set(target)
            })
        }
        (Kind::Statement, inner) => inner.is_some_and(|inner| !inner.is(Kind::Text)),
        (Kind::Jump, _) => true,
        (Kind::Return, value) => value.is_none(),
        _ => false,
    };
    if is_dropped {
        let has_company = node
            .within(Kind::Block)
            .is_some_and(|block| block.parts().len() > 1 || editor.grammar.is_compiled());
        let is_removed = has_company && is_alone(&node.syntax.text, &node.span());
        let is_indicated =
            editor.clues.has_extra_output && node.descendants().any(Node::is_printing);
        let nothing = if is_removed {
            ""
        } else {
            editor.grammar.nothing()
        };
        editor
            .splice(node.span(), nothing, 0)
            .indicated(is_indicated);
    }
}

/// In Python, a block's last statement as the first after it, and the other way round.
pub fn other_indent(editor: &mut Editor, node: Node) {
    let is_statement = matches!(node.kind(), Kind::Statement | Kind::Return | Kind::Jump);
    let text = &node.syntax.text;
    if editor.grammar.is_compiled() || !is_statement || !is_alone(text, &node.span()) {
        return;
    }
    let indent = |statement: Node| {
        let start = statement.span().start;
        text[..start].rfind('\n').map_or(0, |end| end + 1)..start
    };
    let is_control = |outer: &Node| matches!(outer.kind(), Kind::If | Kind::While | Kind::ForEach);
    let siblings = node.parent().map(Node::parts).unwrap_or_default();
    let previous = siblings.windows(2).find(|pair| pair[1] == node);
    let Some(previous) = previous.map(|pair| pair[0]) else {
        return;
    };
    let outer = node.ancestors().find(is_control);
    let outer = outer.filter(|outer| outer.span().end == node.span().end);
    let body = previous.descendants().find(|inner| inner.is(Kind::Block));
    let inner = body.filter(|_| is_control(&previous));
    let is_indicated = editor.clues.has_extra_output && node.descendants().any(Node::is_printing);
    for (model, is_indicated) in [(outer, is_indicated), (inner, false)] {
        let model = model.map(|model| &text[indent(model)]);
        if let Some(blanks) = model.filter(|blanks| blanks.trim().is_empty()) {
            editor
                .splice(indent(node), blanks, 0)
                .indicated(is_indicated);
        }
    }
}

pub fn other_keyword(editor: &mut Editor, node: Node) {
    if let Some(keyword) = node.operator().filter(|_| node.is(Kind::Jump)) {
        let is_in_loop = node.ancestors().any(|outer| {
            matches!(outer.kind(), Kind::While | Kind::For | Kind::ForEach) || outer.is_macro_loop()
        });
        if is_in_loop {
            editor.splice(
                keyword.span(),
                if keyword.text() == "break" {
                    "continue"
                } else {
                    "break"
                },
                0,
            );
        }
    }
    // Python's `if` and `elif` are the only keywords here that a mutant can change without a build.
    let branch = node
        .within(Kind::If)
        .filter(|_| node.role() == "condition" && !editor.grammar.is_compiled());
    if let Some((branch, keyword)) = branch.zip(branch.and_then(Node::operator)) {
        let siblings = branch.parent().map(Node::parts).unwrap_or_default();
        let follows_if = siblings.windows(2).any(|pair| {
            pair[1] == branch
                && pair[0].is(Kind::If)
                && pair[0].children().all(|part| part.rule() != "else_clause")
        });
        match keyword.text() {
            "elif" => _ = editor.splice(keyword.span(), "if", 2),
            _ if follows_if => _ = editor.splice(keyword.span(), "elif", 2),
            _ => {}
        }
        if keyword.text() == "if" && branch.child("alternative").is_none() {
            editor.splice(keyword.span(), "while", 6);
        }
    }
}

/// `best = x` as `best = max(best, x)`.
pub fn keep_best(editor: &mut Editor, node: Node) {
    let (Kind::Assignment, &[target, value]) = (node.kind(), &node.parts()[..]) else {
        return;
    };
    let is_first = editor.names.is_first_mention(target);
    let is_plain = node
        .operator()
        .is_some_and(|operator| operator.text() == "=");
    if is_plain
        && !is_first
        && editor.is_number(value)
        && editor.type_of(target) == editor.type_of(value)
        && !value.is(Kind::Number)
        && !value.calls(&["min", "max"])
    {
        for function in ["max", "min"]
            .iter()
            .filter_map(|name| editor.grammar.math(name))
            .collect::<Vec<_>>()
        {
            editor.replace(
                value,
                editor.call(&function, &[target.text(), value.text()]),
                0,
            );
        }
    }
}

/// `int sum;` as `int sum = 0;`, where the first thing that happens to it is not to be set.
pub fn first_value(editor: &mut Editor, node: Node) {
    let is_type = node.role() == "type" && editor.grammar.has_macros();
    let Some(declaration) = node.within(Kind::Declaration).filter(|_| is_type) else {
        return;
    };
    let names = editor.names;
    for declarator in declaration
        .children()
        .filter(|child| child.role() == "declarator")
    {
        let (name, zero) = match declarator.rule() {
            "identifier" => (Some(declarator), " = 0"),
            "array_declarator" => (
                declarator.descendants().find(|inner| inner.is(Kind::Name)),
                " = {0}",
            ),
            _ => continue,
        };
        let mentions = name.map_or(&[][..], |name| names.mentions(name.text()));
        let Some(&first) = mentions
            .iter()
            .find(|mention| mention.span().start > declaration.span().end)
        else {
            continue;
        };
        let used = first.with_indexes();
        let is_updated = used
            .parent()
            .and_then(Node::operator)
            .is_some_and(|operator| matches!(operator.text(), "+=" | "-=" | "++" | "--"));
        let is_read = !used.is_stored_into() && used.within(Kind::Arguments).is_none();
        let is_unset = names
            .declared(first)
            .is_some_and(|variable| !variable.is_initialized);
        if is_unset && editor.type_of(used).is_number() && (is_updated || is_read) {
            let end = declarator.span().end;
            editor.splice(end..end, zero, 0).is_indicated = true;
        }
    }
}
