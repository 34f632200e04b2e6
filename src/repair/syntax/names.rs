//! A program's variables: where each can be used, and what it holds.

use super::{Kind, Node, Syntax, Type};
use std::collections::HashMap;
use std::ops::Range;

const CONSTANT_WORDS: [&str; 3] = ["const", "constexpr", "final"];

pub struct Variable<'a> {
    pub name: &'a str,
    pub kind: Type,
    /// Where it can be used.
    scope: Range<usize>,
    /// For one whose type is written.
    pub declaration: Option<Node<'a>>,
    /// It has a value from the start.
    pub is_initialized: bool,
    pub is_constant: bool,
}

impl<'a> Variable<'a> {
    /// One that has a value wherever it can be used, and no declaration to edit.
    fn plain(name: &'a str, kind: Type, scope: Range<usize>) -> Self {
        Self {
            name,
            kind,
            scope,
            declaration: None,
            is_initialized: true,
            is_constant: false,
        }
    }
}

#[derive(Default)]
pub struct Names<'a> {
    pub variables: Vec<Variable<'a>>,
    by_name: HashMap<&'a str, Vec<usize>>,
    /// The types that the program has given names to.
    aliases: HashMap<&'a str, Type>,
    /// What each of its functions returns.
    results: HashMap<&'a str, Type>,
    /// Where each name is written.
    mentions: HashMap<&'a str, Vec<Node<'a>>>,
}

/// The name inside a declarator, and how many indexes it takes.
fn declared_name(declarator: Node) -> Option<(Node, usize)> {
    if matches!(declarator.kind(), Kind::Name | Kind::FieldName) {
        return Some((declarator, 0));
    }
    let inner = declarator.child("declarator").or(declarator.child("name"));
    let (name, depth) = declared_name(inner.or(declarator.parts().first().copied())?)?;
    let own_depth = match declarator.rule() {
        "array_declarator" | "pointer_declarator" => 1,
        _ => declarator
            .child("dimensions")
            .map_or(0, |marks| marks.text().matches('[').count()),
    };
    Some((name, depth + own_depth))
}

/// The names in a Python target or list of parameters.
fn bound_names(target: Node) -> Vec<Node> {
    match target.kind() {
        Kind::Name => vec![target],
        Kind::Index | Kind::Member | Kind::Constant => Vec::new(),
        _ => {
            let parts = target.parts().into_iter();
            parts
                .filter(|part| part.role() != "value")
                .flat_map(bound_names)
                .collect()
        }
    }
}

impl<'a> Names<'a> {
    /// `seen` has the types that a run has shown, for a language that does not write them.
    pub fn of(syntax: &'a Syntax, seen: &HashMap<String, String>) -> Self {
        let mut names = Self::default();
        for node in syntax.nodes() {
            if node.is(Kind::Name) {
                names.mentions.entry(node.text()).or_default().push(node);
            } else if syntax.grammar.is_compiled() {
                names.note_alias(node);
                names.note_declared(node);
            } else {
                names.note_bound(node, seen);
            }
        }
        names
    }

    fn add(&mut self, variable: Variable<'a>) {
        let indexes = self.by_name.entry(variable.name).or_default();
        if indexes
            .iter()
            .all(|&known| self.variables[known].scope != variable.scope)
        {
            indexes.push(self.variables.len());
            self.variables.push(variable);
        }
    }

    fn note_alias(&mut self, node: Node<'a>) {
        let roles = match node.rule() {
            "type_definition" => ("declarator", "type"),
            "alias_declaration" => ("name", "type"),
            "preproc_def" => ("name", "value"),
            _ => return,
        };
        let Some((name, meaning)) = node.child(roles.0).zip(node.child(roles.1)) else {
            return;
        };
        let value = meaning.text().trim_start_matches([' ', '(', '-']);
        if value.starts_with(|mark: char| mark.is_ascii_digit()) {
            self.add(Variable {
                is_constant: true,
                ..Variable::plain(name.text(), Type::Integer, node.span().end..usize::MAX)
            });
        } else {
            self.aliases
                .insert(name.text(), self.spelled(meaning.text()));
        }
    }

    fn note_declared(&mut self, node: Node<'a>) {
        if let Some(counter) = node.macro_counter() {
            self.add(Variable::plain(counter, Type::Integer, node.span()));
        }
        let Some(written) = node.child("type") else {
            return;
        };
        let is_declarator = |child: &Node| matches!(child.role(), "declarator" | "name");
        for declarator in node.children().filter(is_declarator) {
            let Some((name, depth)) = declared_name(declarator) else {
                continue;
            };
            let kind = (0..depth).fold(self.spelled(written.text()), |kind, _| kind.many());
            let mut scopes = node.ancestors().filter(|outer| {
                matches!(
                    outer.kind(),
                    Kind::Block | Kind::For | Kind::Function | Kind::Lambda | Kind::Class
                )
            });
            let (scope, is_local) = match (node.kind(), scopes.next()) {
                (Kind::Function, _) => {
                    self.results.insert(name.text(), kind);
                    continue;
                }
                (Kind::ForEach, _) => (node.child("body").unwrap_or(node).span(), false),
                (Kind::Declaration, Some(class)) if class.is(Kind::Class) => (class.span(), false),
                (Kind::Declaration, Some(outer)) => (
                    declarator.span().end..outer.span().end,
                    outer.is(Kind::Block),
                ),
                (Kind::Declaration, None) if !node.rule().contains("parameter") => {
                    (declarator.span().end..usize::MAX, false)
                }
                _ => continue,
            };
            let value = declarator.child("value");
            let inferred = value
                .filter(|_| kind == Type::Unknown)
                .map(|value| self.type_of(value));
            self.add(Variable {
                name: name.text(),
                kind: inferred.unwrap_or(kind),
                scope,
                declaration: Some(node),
                is_initialized: value.is_some() || !is_local,
                is_constant: node
                    .words_before(declarator)
                    .iter()
                    .any(|word| CONSTANT_WORDS.contains(word)),
            });
        }
    }

    fn note_bound(&mut self, node: Node<'a>, seen: &HashMap<String, String>) {
        let target = node
            .child("left")
            .filter(|_| matches!(node.kind(), Kind::Assignment | Kind::ForEach));
        let Some(target) = target.or(Some(node).filter(|node| node.role() == "parameters")) else {
            return;
        };
        let is_scope = |outer: &Node| {
            matches!(
                outer.kind(),
                Kind::Function | Kind::Lambda | Kind::Comprehension
            )
        };
        let scope = match node.ancestors().find(is_scope) {
            Some(outer) => outer.span(),
            None => 0..usize::MAX,
        };
        for name in bound_names(target) {
            let shown = seen.get(name.text()).map(|kind| self.spelled(kind));
            let value = node
                .child("right")
                .filter(|_| name == target && node.is(Kind::Assignment));
            let kind = shown.or(value.map(|value| self.type_of(value)));
            self.add(Variable::plain(
                name.text(),
                kind.unwrap_or(Type::Unknown),
                scope.clone(),
            ));
        }
    }

    pub(super) fn spelled(&self, text: &str) -> Type {
        Type::spelled(text, &|word| self.aliases.get(word).cloned())
    }

    pub(super) fn result_type(&self, function: &str) -> Type {
        self.results.get(function).cloned().unwrap_or(Type::Unknown)
    }

    pub(super) fn field_type(&self, field: &str) -> Type {
        match (field, self.by_name.get(field)) {
            ("length" | "first" | "second", _) => Type::Integer,
            (_, Some(indexes)) => self.variables[indexes[0]].kind.clone(),
            (_, None) => Type::Unknown,
        }
    }

    /// The variable that a name stands for.
    pub fn declared(&self, name: Node) -> Option<&Variable<'a>> {
        self.visible(name.text(), name.span().start)
    }

    pub fn visible(&self, name: &str, offset: usize) -> Option<&Variable<'a>> {
        let all = self
            .by_name
            .get(name)?
            .iter()
            .map(|&index| &self.variables[index]);
        let visible = all.filter(|variable| variable.scope.contains(&offset));
        visible.min_by_key(|variable| variable.scope.len())
    }

    pub fn mentions(&self, name: &str) -> &[Node<'a>] {
        self.mentions.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn is_first_mention(&self, name: Node) -> bool {
        self.mentions(name.text())
            .first()
            .is_some_and(|first| first.span() == name.span())
    }

    /// The variables that could be written in place of `node`, the most nearly mentioned first.
    pub fn around(&self, node: Node) -> Vec<&Variable<'a>> {
        let offset = node.span().start;
        let visible = self
            .by_name
            .keys()
            .filter_map(|name| self.visible(name, offset));
        let is_static = |member: Node| {
            member
                .text()
                .split('(')
                .next()
                .is_some_and(|start| start.contains("static "))
        };
        let is_in_static = node
            .ancestors()
            .any(|outer| outer.is(Kind::Function) && is_static(outer));
        let needs_object = |variable: &Variable| {
            let field = variable
                .declaration
                .filter(|declaration| declaration.within(Kind::Class).is_some());
            field.is_some_and(|field| !is_static(field))
        };
        let is_usable = |variable: &&Variable| {
            variable.name != "_" && !(is_in_static && needs_object(variable))
        };
        let mut around: Vec<_> = visible.filter(is_usable).collect();
        around.sort_by_cached_key(|variable| {
            let mentions = self.mentions(variable.name).iter();
            let distances = mentions.map(|mention| mention.span().start.abs_diff(offset));
            (distances.min().unwrap_or(usize::MAX), variable.name)
        });
        around
    }
}
