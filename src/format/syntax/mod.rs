//! The text of a format, as a tree.

mod class;
mod error;
mod lexer;
mod logic;
mod numbers;
mod productions;
mod rules;
mod statements;
mod subscripts;
mod terms;
mod tokens;
mod written;

pub use error::{FormatError, Mistake};
pub use productions::{GRAMMAR_EXAMPLE, Part};
pub use statements::parse;
pub use written::Written;

pub use super::expr::{Operator, Relation};
use std::sync::Arc;

/// The rules by which a name repeats an earlier value.
pub const RECALLS: [&str; 2] = ["earlier", "takes"];

/// Who stands behind a rule.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Basis {
    /// The user, or the problem's statement.
    Stated,
    /// banrye, from examples or from what a validator admits.
    Guessed,
}

/// A piece of the format, to be quoted in messages.
#[derive(Clone)]
pub struct Source {
    /// In characters from the start.
    pub at: usize,
    pub text: Arc<str>,
    pub basis: Basis,
}

/// `digits` divided by ten `places` times.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Number {
    pub digits: i128,
    pub places: u32,
    /// It was written with some, if only as in `100.0`.
    pub has_decimals: bool,
}

#[derive(Clone, PartialEq)]
pub struct Term {
    pub at: usize,
    pub kind: TermKind,
}

#[derive(Clone, PartialEq)]
pub enum TermKind {
    Number(Number),
    Quoted(String),
    /// With the places in brackets after it, if any.
    Name(String, Vec<Term>),
    Call(String, Vec<Term>),
    Binary(Operator, Box<Term>, Box<Term>),
}

impl Term {
    /// This term and all that it is made of, outermost first.
    pub fn parts(&self) -> Vec<&Self> {
        let mut parts = vec![self];
        let mut next = 0;
        while let Some(&part) = parts.get(next) {
            match &part.kind {
                TermKind::Name(_, inner) | TermKind::Call(_, inner) => parts.extend(inner),
                TermKind::Binary(_, left, right) => parts.extend([&**left, &**right]),
                TermKind::Number(_) | TermKind::Quoted(_) => {}
            }
            next += 1;
        }
        parts
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.parts()
            .into_iter()
            .filter_map(|part| match &part.kind {
                TermKind::Name(name, _) => Some(name.as_str()),
                _ => None,
            })
    }

    pub fn is_constant(&self) -> bool {
        let is_count = |part: &Self| part.call_of("count").is_some();
        self.names().next().is_none() && !self.parts().into_iter().any(is_count)
    }

    /// Whether it is a number that is written with decimals, with or without a sign.
    pub fn has_decimals(&self) -> bool {
        match &self.kind {
            TermKind::Number(number) => number.has_decimals,
            TermKind::Binary(Operator::Subtract, left, right) => {
                left.is_constant() && right.has_decimals()
            }
            _ => false,
        }
    }

    /// The name that it is, if it is nothing more.
    pub fn bare_name(&self) -> Option<&str> {
        match &self.kind {
            TermKind::Name(name, places) if places.is_empty() => Some(name),
            _ => None,
        }
    }

    /// Its function and arguments, if it is a call of `earlier` or `takes`.
    pub fn recall(&self) -> Option<(&'static str, &[Self])> {
        let call = |function| Some((function, self.call_of(function)?));
        RECALLS.into_iter().find_map(call)
    }

    /// Its arguments, if it is a call of this function.
    pub fn call_of(&self, function: &str) -> Option<&[Self]> {
        match &self.kind {
            TermKind::Call(name, arguments) if name == function => Some(arguments),
            _ => None,
        }
    }
}

/// One thing on a line of the input.
pub enum Item {
    Literal(String),
    /// A value, or an array of `length` values.
    Name {
        name: String,
        at: usize,
        length: Option<Term>,
    },
}

pub enum Statement {
    /// A line's alternatives, of which there is usually one.
    Line {
        at: usize,
        alternatives: Vec<Vec<Item>>,
    },
    Times {
        count: Term,
        body: Vec<Statement>,
    },
    Until {
        at: usize,
        sentinel: Option<String>,
        body: Vec<Statement>,
    },
}

#[derive(Clone)]
pub struct Compared {
    pub left: Term,
    pub relation: Relation,
    pub right: Term,
}

impl Compared {
    /// A call such as `prime(n)`, as a comparison that can be negated.
    pub fn is_true(call: Term) -> Self {
        Self {
            left: call,
            relation: Relation::Equal,
            right: Term::integer(1),
        }
    }

    /// A claim for each left term with each right one.
    pub fn each(lefts: &[Term], relation: Relation, rights: &[Term]) -> Vec<Claim> {
        let mut claims = Vec::new();
        for left in lefts {
            claims.extend(rights.iter().map(|right| {
                Claim::AnyOf(vec![Self {
                    left: left.clone(),
                    relation,
                    right: right.clone(),
                }])
            }));
        }
        claims
    }
}

/// The lengths in braces after a character class.
#[derive(Clone)]
pub enum Length {
    Exactly(Term),
    Between(Term, Term),
    /// Left to other rules, as for a word of a grammar.
    Any,
}

#[derive(Clone)]
pub struct Class {
    pub characters: Vec<char>,
    /// Without one, the name is a single character.
    pub length: Option<Length>,
}

pub enum Claim {
    AnyOf(Vec<Compared>),
    /// One of them holds after each row, of the sums so far.
    Always(Vec<Compared>),
    InClass {
        subjects: Vec<Term>,
        class: Class,
    },
    InList {
        subject: Term,
        options: Vec<Term>,
    },
    /// `s in e`.
    InGrammar {
        subject: Term,
        start: Term,
    },
    /// A line of a grammar.
    Production {
        name: String,
        alternatives: Vec<Vec<Part>>,
    },
    Property {
        function: String,
        arguments: Vec<Term>,
    },
}

pub struct Assertion {
    pub claim: Claim,
    pub source: Source,
}

#[derive(Default)]
pub struct Syntax {
    pub layout: Vec<Statement>,
    pub rules: Vec<Assertion>,
    /// Rules that bind nothing: a reader only tells which of them an input breaks.
    pub watched: Vec<Vec<Assertion>>,
    /// Where it may not say what its writer meant.
    pub doubts: Vec<String>,
}

pub fn names_in(statements: &[Statement]) -> Vec<&str> {
    let mut names = Vec::new();
    for statement in statements {
        match statement {
            Statement::Times { body, .. } | Statement::Until { body, .. } => {
                names.extend(names_in(body))
            }
            Statement::Line { alternatives, .. } => {
                for item in alternatives.iter().flatten() {
                    if let Item::Name { name, .. } = item {
                        names.push(name);
                    }
                }
            }
        }
    }
    names
}
