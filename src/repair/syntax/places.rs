//! The places of a program that may be edited: each is a statement, or an expression that stands by
//! itself. None is inside another.

use super::{Grammar, Kind, Names, Node, Syntax};
use std::collections::HashSet;

/// What touches files or starts processes, by the name of a function, a class or a module.
const OUTSIDE_WORLD: &[&str] = &[
    "open",
    "fopen",
    "freopen",
    "creat",
    "unlink",
    "rename",
    "rmdir",
    "mkdir",
    "truncate",
    "chmod",
    "system",
    "popen",
    "fork",
    "vfork",
    "kill",
    "syscall",
    "execl",
    "execlp",
    "execv",
    "execve",
    "execvp",
    "ifstream",
    "ofstream",
    "fstream",
    "filesystem",
    "socket",
    "os",
    "subprocess",
    "shutil",
    "pathlib",
    "Path",
    "tempfile",
    "multiprocessing",
    "ctypes",
    "exec",
    "File",
    "Files",
    "Paths",
    "FileInputStream",
    "FileOutputStream",
    "FileReader",
    "FileWriter",
    "RandomAccessFile",
    "Runtime",
    "ProcessBuilder",
    "Socket",
];
/// A longer one is data, and each of its mutants would be a copy of it.
const MAX_PLACE_BYTES: usize = 600;

/// What can be put in a place's stead while the program runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Statement,
    Condition,
    Value,
    /// The start or the step of a `for`.
    Effect,
    /// Nothing: the compiler must know it.
    Fixed,
}

#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub node: Node<'a>,
    pub form: Form,
}

/// In the order of the text.
pub fn places<'a>(syntax: &'a Syntax, names: &Names) -> Vec<Place<'a>> {
    let mut found = Vec::new();
    for node in syntax.nodes() {
        add_places_of(node, names, &mut found);
    }
    let outside = Outside::of(syntax, names);
    found.retain(|place| is_plain(place.node) && !outside.depends_on(place.node));
    found.sort_by_key(|place| place.node.span().start);
    let mut end = 0;
    found.retain(|place| {
        let is_apart = place.node.span().start >= end;
        end = end.max(place.node.span().end);
        is_apart
    });
    found
}

fn add_places_of<'a>(node: Node<'a>, names: &Names, found: &mut Vec<Place<'a>>) {
    let is_compiled = node.syntax.grammar.is_compiled();
    let mut add = |node, form| found.push(Place { node, form });
    match node.kind() {
        Kind::Statement | Kind::Return | Kind::Jump => add(node, Form::Statement),
        Kind::If if node.is_macro_loop() => {
            let arguments = node
                .child("condition")
                .map(|list| between_commas(list.bare()));
            arguments
                .into_iter()
                .flatten()
                .for_each(|argument| add(argument, Form::Value));
        }
        Kind::If | Kind::While | Kind::For => {
            for child in node.parts() {
                match child.role() {
                    // Java goes by `while (true)` to tell what can be reached.
                    "condition" if child.bare().is(Kind::Truth) => {}
                    // C++ may declare a variable there.
                    "condition"
                        if matches!(child.bare().kind(), Kind::Brackets | Kind::Declaration) => {}
                    "condition" => add(child.bare(), Form::Condition),
                    "initializer" | "init" | "update" if !child.is(Kind::Declaration) => {
                        between_commas(child)
                            .into_iter()
                            .for_each(|step| add(step, Form::Effect));
                    }
                    _ => {}
                }
            }
        }
        Kind::ForEach if !is_compiled => node
            .child("right")
            .into_iter()
            .for_each(|items| add(items, Form::Value)),
        Kind::Macro if node.child("parameters").is_none() => {
            node.child("value")
                .into_iter()
                .for_each(|value| add(value, Form::Fixed));
        }
        Kind::Declaration => {
            node.child("type")
                .into_iter()
                .for_each(|written| add(written, Form::Fixed));
        }
        _ if node.rule() == "array_declarator" => {
            node.child("size")
                .into_iter()
                .for_each(|size| add(size, Form::Fixed));
        }
        _ if matches!(node.rule(), "init_declarator" | "variable_declarator") => {
            let form = if is_needed_to_compile(node, names) {
                Form::Fixed
            } else {
                Form::Value
            };
            let values = node.child("value").map(single_values);
            values
                .into_iter()
                .flatten()
                .for_each(|value| add(value, form));
        }
        _ => {}
    }
}

fn between_commas(node: Node) -> Vec<Node> {
    match node.kind() {
        Kind::Comma => node.parts().into_iter().flat_map(between_commas).collect(),
        _ => vec![node],
    }
}

/// A list in braces or a constructor's arguments is no expression, but its items are.
fn single_values(node: Node) -> Vec<Node> {
    match node.kind() {
        Kind::Items | Kind::Arguments => node.parts().into_iter().flat_map(single_values).collect(),
        _ => vec![node],
    }
}

/// Whether the compiler must know the value that a declarator gives.
fn is_needed_to_compile(declarator: Node, names: &Names) -> bool {
    let Some(declaration) = declarator.parent() else {
        return false;
    };
    let words = declaration.words_before(declarator);
    let is_local = declarator.ancestors().any(|outer| outer.is(Kind::Function));
    let is_in_constant = |mention: &Node| {
        let mut outer = mention
            .ancestors()
            .take_while(|outer| !outer.is(Kind::Block));
        mention.role() == "size"
            || mention
                .parent()
                .is_some_and(|parent| parent.rule() == "case_statement")
            || outer.any(|outer| {
                outer.is(Kind::Constant)
                    || outer.role() == "size"
                    || (outer != declaration
                        && outer.is(Kind::Declaration)
                        && outer.text().starts_with("const"))
            })
    };
    let name = declarator.parts().first().map_or("", |name| name.text());
    // A template's argument is parsed as a type.
    let as_argument = [format!("<{name}"), format!("{name}>")];
    words.contains(&"constexpr")
        || declarator
            .child("declarator")
            .is_some_and(|inner| inner.rule() == "array_declarator")
            && declarator
                .child("value")
                .is_some_and(|value| value.is(Kind::Text))
        || (declarator.syntax.grammar == Grammar::C && (!is_local || words.contains(&"static")))
        || (words.iter().any(|word| matches!(*word, "const" | "final"))
            && (names.mentions(name).iter().any(is_in_constant)
                || declarator.syntax.nodes().any(|node| {
                    node.is(Kind::Constant)
                        && as_argument.iter().any(|text| node.text().contains(text))
                })))
}

/// Whether it is short, was parsed well, and has no statements inside it.
fn is_plain(node: Node) -> bool {
    let is_odd = |inner: Node| {
        matches!(
            inner.kind(),
            Kind::Broken | Kind::Block | Kind::Class | Kind::Macro
        )
    };
    let is_for_compiler = |outer: Node| {
        let body = outer.child("body").filter(|_| outer.is(Kind::Function));
        body.is_some_and(|body| outer.words_before(body).contains(&"constexpr"))
    };
    node.text().len() <= MAX_PLACE_BYTES
        && node.text() != ";"
        && node.within(Kind::Broken).is_none()
        && !node.descendants().any(is_odd)
        && !node.ancestors().any(is_for_compiler)
}

/// The calls that reach outside the program.
struct Outside<'a> {
    calls: Vec<Node<'a>>,
    /// The variables that they are given.
    given: HashSet<&'a str>,
}

impl<'a> Outside<'a> {
    fn of(syntax: &'a Syntax, names: &Names) -> Self {
        let mut reaching: HashSet<_> = OUTSIDE_WORLD.iter().copied().collect();
        // `from os import remove`, `import shutil as s` and `#define RUN system` give other names.
        for node in syntax.nodes() {
            let is_naming = node.is(Kind::Macro) || node.rule().starts_with("import_");
            let mut words = node
                .text()
                .split(|mark: char| !mark.is_alphanumeric() && mark != '_');
            if is_naming && words.any(|word| OUTSIDE_WORLD.contains(&word)) {
                let named = node
                    .descendants()
                    .filter(|inner| inner.role() == "alias" || inner.role() == "name");
                let is_whole_line = node.rule() == "import_statement";
                reaching.extend(
                    named
                        .filter(|inner| !is_whole_line || inner.role() == "alias")
                        .map(Node::text),
                );
            }
        }
        let is_reaching = |word: &Node| {
            let is_free_remove = word.text() == "remove" && word.role() == "function";
            word.rule().ends_with("identifier")
                && (reaching.contains(word.text()) || is_free_remove)
                && names.declared(*word).is_none()
        };
        let call_of = |word: Node<'a>| {
            let mut outer = word.ancestors().take_while(|outer| !outer.is(Kind::Block));
            let is_call = |outer: &Node| {
                matches!(
                    outer.kind(),
                    Kind::Call | Kind::Statement | Kind::Declaration
                ) || outer.rule() == "object_creation_expression"
            };
            outer.find(is_call)
        };
        let calls: Vec<_> = syntax
            .nodes()
            .filter(is_reaching)
            .filter_map(call_of)
            .collect();
        let inside = calls.iter().flat_map(|call| call.descendants());
        Self {
            given: inside
                .filter(|inner| inner.is(Kind::Name))
                .map(Node::text)
                .collect(),
            calls,
        }
    }

    /// Whether an edit of the place could change such a call, what it is given, or whether it is made.
    fn depends_on(&self, place: Node) -> bool {
        let is_owner = |outer: &Node| {
            matches!(
                outer.kind(),
                Kind::If | Kind::While | Kind::For | Kind::ForEach | Kind::Declaration
            )
        };
        let is_statement = matches!(place.kind(), Kind::Statement | Kind::Return | Kind::Jump);
        let owner = place.ancestors().find(is_owner).filter(|_| !is_statement);
        let span = owner.unwrap_or(place).span();
        let is_given = |name: Node| self.given.contains(name.text());
        let declared = place
            .parent()
            .and_then(|parent| parent.parts().first().copied());
        self.calls
            .iter()
            .any(|call| span.start < call.span().end && call.span().start < span.end)
            || place
                .descendants()
                .any(|inner| inner.is_stored_into() && is_given(inner))
            || (place.role() == "value" && declared.is_some_and(is_given))
    }
}
