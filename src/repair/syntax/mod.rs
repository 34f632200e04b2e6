//! A source as one kind of tree, whatever its language.

mod grammar;
mod macros;
mod names;
mod places;
mod types;

pub use grammar::{Binding, Grammar, Kind};
pub use names::{Names, Variable};
pub use places::{Form, Place, places};
pub use types::Type;

use macros::Macros;
use std::ops::Range;

/// A longer source is mostly data.
const MAX_BYTES: usize = 1 << 18;
/// What is nested more deeply is left unread, so that no walk of the tree can fill the stack.
const MAX_DEPTH: usize = 200;

struct Entry {
    kind: Kind,
    /// The grammar's own name for it.
    rule: String,
    /// What it is to its parent, such as `condition`.
    role: String,
    span: Range<usize>,
    parent: Option<usize>,
    children: Vec<usize>,
    /// The entry after its last descendant.
    end: usize,
}

pub struct Syntax {
    pub text: String,
    pub grammar: Grammar,
    /// Each node comes before its descendants.
    entries: Vec<Entry>,
    line_starts: Vec<usize>,
    macros: Macros,
}

impl Syntax {
    /// `None` if the source is too long.
    pub fn parse(text: &str, grammar: Grammar) -> Option<Self> {
        if text.len() > MAX_BYTES {
            return None;
        }
        let mut syntax = Self::read(text, text.as_bytes(), grammar)?;
        if grammar.has_macros() {
            let (macros, plain) = Macros::of(&syntax);
            if plain != text.as_bytes() {
                syntax = Self::read(text, &plain, grammar)?;
            }
            syntax.macros = macros;
        }
        Some(syntax)
    }

    /// Takes the tree of `parsed`, which is as long as `text`.
    fn read(text: &str, parsed: &[u8], grammar: Grammar) -> Option<Self> {
        let mut parser = tree_sitter::Parser::new();
        parser.set_language(&grammar.parser()).ok()?;
        let tree = parser.parse(parsed, None)?;
        let ends = text.match_indices('\n').map(|(at, _)| at + 1);
        let mut syntax = Self {
            text: text.to_owned(),
            grammar,
            entries: Vec::new(),
            line_starts: [0].into_iter().chain(ends).collect(),
            macros: Macros::default(),
        };
        syntax.add(&mut tree.walk(), None, 0);
        Some(syntax)
    }

    fn add(&mut self, cursor: &mut tree_sitter::TreeCursor, parent: Option<usize>, depth: usize) {
        let node = cursor.node();
        let kind = match Kind::named(node.kind()) {
            _ if node.is_missing() || depth == MAX_DEPTH => Kind::Broken,
            _ if !node.is_named() => Kind::Token,
            Kind::For if self.grammar == Grammar::Python => Kind::ForEach,
            Kind::Other if node.is_extra() => return,
            kind => kind,
        };
        let index = self.entries.len();
        self.entries.push(Entry {
            kind,
            rule: node.kind().to_owned(),
            role: cursor.field_name().unwrap_or_default().to_owned(),
            span: node.byte_range(),
            parent,
            children: Vec::new(),
            end: 0,
        });
        if let Some(parent) = parent {
            self.entries[parent].children.push(index);
        }
        if kind != Kind::Token && depth < MAX_DEPTH && cursor.goto_first_child() {
            self.add(cursor, Some(index), depth + 1);
            while cursor.goto_next_sibling() {
                self.add(cursor, Some(index), depth + 1);
            }
            cursor.goto_parent();
        }
        self.entries[index].end = self.entries.len();
    }

    pub fn root(&self) -> Node<'_> {
        Node {
            syntax: self,
            index: 0,
        }
    }

    pub fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        self.root().descendants()
    }

    /// From 1.
    pub fn line_at(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset)
    }

    /// From 1, in characters.
    pub fn column_at(&self, offset: usize) -> usize {
        let start = self.line_starts[self.line_at(offset) - 1];
        self.text[start..offset].chars().count() + 1
    }

    /// Whether its author mostly writes `a + b`, and not `a+b`.
    pub fn is_spaced(&self) -> bool {
        let is_sum = |node: &Node| matches!(node.text(), "+" | "-" | "*" | "<" | "%");
        let binaries = self.nodes().filter(|node| node.is(Kind::Binary));
        let operators = binaries.filter_map(Node::operator).filter(is_sum);
        let (spaced, tight): (Vec<_>, Vec<_>) =
            operators.partition(|operator| self.text[..operator.span().start].ends_with(' '));
        spaced.len() >= tight.len()
    }
}

#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub syntax: &'a Syntax,
    index: usize,
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl<'a> Node<'a> {
    fn entry(self) -> &'a Entry {
        &self.syntax.entries[self.index]
    }

    fn at(self, index: usize) -> Self {
        Self { index, ..self }
    }

    pub fn kind(self) -> Kind {
        self.entry().kind
    }

    pub fn is(self, kind: Kind) -> bool {
        self.kind() == kind
    }

    /// The grammar's own name for it.
    pub fn rule(self) -> &'a str {
        &self.entry().rule
    }

    /// The grammar's name for what it is to its parent.
    pub fn role(self) -> &'a str {
        &self.entry().role
    }

    pub fn span(self) -> Range<usize> {
        self.entry().span.clone()
    }

    pub fn text(self) -> &'a str {
        self.syntax.text.get(self.span()).unwrap_or_default()
    }

    /// Its words that come before one of its descendants.
    pub fn words_before(self, inner: Self) -> Vec<&'a str> {
        let text = &self.syntax.text[self.span().start..inner.span().start];
        text.split_whitespace().collect()
    }

    pub fn line(self) -> usize {
        self.syntax.line_at(self.span().start)
    }

    pub fn parent(self) -> Option<Self> {
        Some(self.at(self.entry().parent?))
    }

    /// Its parent, if that is of this kind.
    pub fn within(self, kind: Kind) -> Option<Self> {
        self.parent().filter(|parent| parent.is(kind))
    }

    /// The nearest first.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(self.parent(), |node| node.parent())
    }

    /// Itself, and all that is inside it, in the order of the text.
    pub fn descendants(self) -> impl Iterator<Item = Self> {
        (self.index..self.entry().end).map(move |index| self.at(index))
    }

    pub fn children(self) -> impl DoubleEndedIterator<Item = Self> {
        let indexes = self.entry().children.iter();
        indexes.map(move |&index| self.at(index))
    }

    /// Its children but for keywords and marks.
    pub fn parts(self) -> Vec<Self> {
        let is_part = |child: &Self| !child.is(Kind::Token);
        self.children().filter(is_part).collect()
    }

    pub fn child(self, role: &str) -> Option<Self> {
        self.children().find(|child| child.role() == role)
    }

    pub fn operator(self) -> Option<Self> {
        self.children().find(|child| child.is(Kind::Token))
    }

    /// The operator of a binary expression with just two operands, and those.
    pub fn binary(self) -> Option<(Self, &'a str, Self)> {
        match self.parts()[..] {
            [left, right] if self.is(Kind::Binary) => Some((left, self.operator()?.text(), right)),
            _ => None,
        }
    }

    /// What is inside any brackets.
    pub fn bare(self) -> Self {
        match self.parts()[..] {
            [inner] if self.is(Kind::Brackets) => inner.bare(),
            _ => self,
        }
    }

    /// `a[i][j]`, from its `a`.
    pub fn with_indexes(self) -> Self {
        let index = self
            .within(Kind::Index)
            .filter(|index| index.children().next() == Some(self));
        index.map_or(self, Self::with_indexes)
    }

    /// The last word of what a call calls.
    pub fn callee(self) -> Option<Self> {
        let call = Some(self).filter(|node| node.is(Kind::Call))?;
        let mut callee = call.child("name").or(call.child("function"))?;
        while callee.is(Kind::Member) || callee.rule() == "qualified_identifier" {
            callee = callee.children().next_back()?;
        }
        Some(callee)
    }

    pub fn calls(self, names: &[&str]) -> bool {
        self.callee()
            .is_some_and(|callee| names.contains(&callee.text()))
    }

    pub fn arguments(self) -> Vec<Self> {
        match self.child("arguments") {
            Some(list) if list.is(Kind::Arguments) => list.parts(),
            lone => Vec::from_iter(lone),
        }
    }

    pub fn binding(self) -> Binding {
        let operator = self.operator().map_or("", Self::text);
        match self.kind() {
            Kind::Binary => self.syntax.grammar.binding(operator),
            Kind::Unary if self.rule() == "not_operator" => Binding::Not,
            Kind::Unary | Kind::Cast | Kind::Step => Binding::Prefix,
            Kind::Number if self.text().starts_with('-') => Binding::Prefix,
            Kind::Choice | Kind::Assignment | Kind::Lambda | Kind::Comma => Binding::Loose,
            _ if matches!(self.rule(), "expression_list" | "named_expression") => Binding::Loose,
            _ => Binding::Atom,
        }
    }

    /// Whether the program stores into it, so that nothing but a variable can stand there.
    pub fn is_stored_into(self) -> bool {
        let Some(parent) = self.parent() else {
            return false;
        };
        match parent.kind() {
            Kind::Assignment | Kind::ForEach => self.role() == "left",
            Kind::Step => true,
            Kind::Items | Kind::Brackets => parent.is_stored_into(),
            Kind::Binary => parent
                .stream()
                .is_some_and(|stream| stream.ends_with("cin")),
            Kind::Arguments => parent.parent().is_some_and(|call| call.calls(&["swap"])),
            _ => parent.rule() == "pointer_expression" && parent.text().starts_with('&'),
        }
    }

    /// The C++ stream that a chain of `<<` or `>>` starts with.
    pub fn stream(self) -> Option<&'a str> {
        let (left, "<<" | ">>", _) = self.binary()? else {
            return None;
        };
        let name = left.text().trim_start_matches("std::");
        let is_stream = matches!(name, "cin" | "cout" | "cerr" | "clog");
        is_stream.then_some(name).or_else(|| left.stream())
    }

    /// Whether it prints something.
    pub fn is_printing(self) -> bool {
        const PRINTERS: [&str; 6] = ["print", "println", "printf", "puts", "putchar", "write"];
        self.calls(&PRINTERS) || self.stream() == Some("cout")
    }
}
