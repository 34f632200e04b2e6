//! What a wording means. Facts are separated by `;`.
//!
//! A fact is a comparison, a verb with its arguments, `A and B or C`, or `if A then B end`. After
//! `maybe`, a fact is a rule only if the samples agree. After `doubt`, its sentence is not read
//! unless the samples refute it or another rule says it.
//!
//! | verb | says |
//! |---|---|
//! | `line`, `lines(count)` | a line, or that many, comes next |
//! | `row` | what follows is on each of the lines just announced |
//! | `block(count)`, `tests` | the rest is repeated; the line just read counts the tests |
//! | `item(count, names…)`, `data` | the line holds these values; or values of an unknown shape |
//! | `form(word, names…)` | one of the forms that a query takes |
//! | `text(s)`, `chars(s, "a-z", …)`, `among(x, 1, 2, …)`, `real(x)` | the kind of a value |
//! | `distinct`, `unequal`, `rising`, `sorted`, `tree`, … | see [`super::rules`] |
//!
//! Capitals stand for what has no name: `NONE`; `IT`, the values just named; `SOME`, those that a
//! noun speaks of; `EACH`, the same for a noun as wide as "the numbers"; `ALL`, every number in the
//! input; `ROWS`, the lines of a list, such as points.

use super::formula::{Chain, Parser, Term};
use super::tokens::{Kind, Token};

#[derive(Clone, Debug, PartialEq)]
pub enum Fact {
    Chain(Chain),
    Verb(String, Vec<Term>),
    /// All the facts of at least one list hold.
    Either(Vec<Vec<Fact>>),
    If(Box<Fact>, Vec<Fact>),
    Maybe(Box<Fact>),
    Doubt(Box<Fact>),
}

const LAYOUT_VERBS: &[&str] = &[
    "blank", "line", "lines", "row", "block", "tests", "item", "data", "form",
];

impl Fact {
    pub fn verb(verb: &str, arguments: Vec<Term>) -> Self {
        Self::Verb(verb.to_owned(), arguments)
    }

    pub fn is(&self, wanted: &str) -> bool {
        matches!(self, Self::Verb(verb, _) if verb == wanted)
    }

    pub fn is_layout(&self) -> bool {
        LAYOUT_VERBS.iter().any(|verb| self.is(verb))
    }
}

pub fn parse(meaning: &[Token]) -> Option<Vec<Fact>> {
    let mut parser = Parser::new(meaning, 0);
    let facts = list(&mut parser)?;
    parser.peek().is_none().then_some(facts)
}

fn list(parser: &mut Parser) -> Option<Vec<Fact>> {
    let mut facts = Vec::new();
    loop {
        while parser.eat(";") {}
        if parser.peek().is_none_or(|next| next.is("end")) {
            return Some(facts);
        }
        facts.push(fact(parser)?);
    }
}

fn fact(parser: &mut Parser) -> Option<Fact> {
    if parser.eat("maybe") {
        return Some(Fact::Maybe(Box::new(fact(parser)?)));
    }
    if parser.eat("doubt") {
        return Some(Fact::Doubt(Box::new(fact(parser)?)));
    }
    if parser.eat("if") {
        let condition = fact(parser).filter(|_| parser.eat("then"))?;
        let consequences = list(parser).filter(|_| parser.eat("end"))?;
        return Some(Fact::If(Box::new(condition), consequences));
    }
    let mut choices = vec![vec![simple(parser)?]];
    loop {
        if parser.eat("or") {
            choices.push(Vec::new());
        } else if !parser.eat("and") {
            break;
        }
        choices.last_mut()?.push(simple(parser)?);
    }
    match choices.as_slice() {
        [only] if only.len() == 1 => Some(only[0].clone()),
        _ => Some(Fact::Either(choices)),
    }
}

fn simple(parser: &mut Parser) -> Option<Fact> {
    if let Some(chain) = parser.attempt(Parser::chain) {
        return Some(Fact::Chain(chain));
    }
    let verb = parser.peek().filter(|verb| verb.kind == Kind::Word)?;
    parser.at += 1;
    let arguments = match parser.eat("(") {
        true => parser.enclosed(")")?,
        false => Vec::new(),
    };
    Some(Fact::verb(&verb.text, arguments))
}
