//! Macros as contestants write them. A parser takes `rep(i, n) sum += i;` for an error, so it is
//! shown a text of the same length in which that reads `if(    n) sum += i;`.

use super::{Kind, Node, Syntax};
use std::collections::{HashMap, HashSet};

#[derive(Default)]
pub struct Macros {
    /// The loops that read as an `if`, by where each starts, with the variable that it counts with.
    loops: HashMap<usize, Option<String>>,
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_between = |mark: char| !mark.is_alphanumeric() && mark != '_';
    text.split(is_between).filter(|word| !word.is_empty())
}

struct Definition<'a> {
    name: &'a str,
    /// `None` if it takes no brackets.
    parameters: Option<&'a str>,
    body: &'a str,
}

impl<'a> Definition<'a> {
    fn of(node: Node<'a>) -> Option<Self> {
        Some(Self {
            name: node.child("name")?.text(),
            parameters: node.child("parameters").map(Node::text),
            body: node.child("value").map_or("", Node::text).trim(),
        })
    }

    /// It needs no semicolon after it.
    fn is_whole_statement(&self) -> bool {
        self.parameters.is_none() && self.body.ends_with([';', '}'])
    }

    /// Whether its first argument names its counter, as far as that shows.
    fn names_counter(&self) -> bool {
        let Some(first) = self.parameters.and_then(|list| words(list).next()) else {
            return true;
        };
        let start = self.body.split(['=', ':']).next().unwrap_or_default();
        !self.body.starts_with("for") || words(start).last() == Some(first)
    }
}

/// The macros that open a loop, themselves or through one another.
fn loop_openers<'a>(definitions: &[Definition<'a>]) -> HashSet<&'a str> {
    let mut openers = HashSet::from(["for", "while"]);
    loop {
        let opens = |definition: &&Definition| {
            definition.parameters.is_some()
                && definition.body.ends_with(')')
                && !definition.body.contains('{')
                && words(definition.body).any(|word| openers.contains(word))
        };
        let found: Vec<_> = definitions.iter().filter(opens).collect();
        let known = openers.len();
        openers.extend(found.iter().map(|definition| definition.name));
        if openers.len() == known {
            return openers;
        }
    }
}

impl Macros {
    /// Also gives the text to parse in place of the source's.
    pub fn of(syntax: &Syntax) -> (Self, Vec<u8>) {
        let defined = syntax.nodes().filter(|node| node.is(Kind::Macro));
        let definitions: Vec<_> = defined.filter_map(Definition::of).collect();
        let openers = loop_openers(&definitions);
        let by_name: HashMap<_, _> = definitions.iter().map(|one| (one.name, one)).collect();
        let mut macros = Self::default();
        let mut plain = syntax.text.as_bytes().to_vec();
        let is_used_word = |node: &Node| {
            node.rule().ends_with("identifier")
                && node
                    .parent()
                    .is_some_and(|parent| !parent.rule().starts_with("preproc"))
        };
        for word in syntax.nodes().filter(is_used_word) {
            match by_name.get(word.text()) {
                Some(definition) if openers.contains(definition.name) => {
                    macros.disguise_loop(word, definition, &mut plain);
                }
                Some(definition) if definition.is_whole_statement() => {
                    plain[word.span()].fill(b' ');
                }
                _ => {}
            }
        }
        (macros, plain)
    }

    fn disguise_loop(&mut self, name: Node, definition: &Definition, plain: &mut [u8]) {
        const DISGUISE: &[u8] = b"if(";
        let (text, start) = (&name.syntax.text, name.span().start);
        let Some(inside) = text[name.span().end..].trim_start().strip_prefix('(') else {
            return;
        };
        let first = inside.split_once(',').filter(|(first, _)| {
            definition.names_counter() && words(first).next() == Some(first.trim())
        });
        let end = text.len() - first.map_or(inside, |(_, rest)| rest).len();
        if end - start >= DISGUISE.len() {
            plain[start..end].fill(b' ');
            plain[start..start + DISGUISE.len()].copy_from_slice(DISGUISE);
            let counter = first.map(|(counter, _)| counter.trim().to_owned());
            self.loops.insert(start, counter);
        }
    }
}

impl<'a> Node<'a> {
    /// Whether it is a macro's loop, which the tree has as an `if` with the macro's arguments for a condition.
    pub fn is_macro_loop(self) -> bool {
        self.is(Kind::If) && self.syntax.macros.loops.contains_key(&self.span().start)
    }

    pub fn macro_counter(self) -> Option<&'a str> {
        let counter = self.syntax.macros.loops.get(&self.span().start)?;
        counter.as_deref().filter(|_| self.is(Kind::If))
    }
}
