//! What a wording means. Facts are separated by `;`.
//!
//! A fact is a comparison, a verb with its arguments, `A and B or C`, or `if A then B end`. After
//! `maybe`, a fact is a rule only if the samples agree. After `doubt`, its sentence is not read
//! unless the samples refute it or another rule says it.
//!
//! | verb | says |
//! |---|---|
//! | `line`, `lines(count)` | a line, or that many, comes next |
//! | `row`, `each` | what follows is on each of the lines just announced; with none, `each` is `line` |
//! | `blank` | an empty line comes next |
//! | `block(count)`, `tests` | the rest is repeated; the first line counts the tests |
//! | `item(count, names…)` | the line holds these values |
//! | `form(word, names…)` | one of the forms that a query takes |
//! | `case(word, name)` | the items that follow are those of the form in which `name` is `word` |
//! | `sentinel`, `eof` | the tests end at a last line of their own, or may end with the file |
//! | `text(s)`, `chars(s, "a-z", …)`, `among(x, 1, 2, …)`, `real(x)` | the kind of a value |
//! | `distinct`, `unequal`, `rising`, `sorted`, `tree`, … | see [`super::rules`] |
//!
//! Capitals stand for what has no name: `NONE`; `IT`, the values just named; `SOME`, those that a
//! noun speaks of; `EACH`, the same for a noun as wide as "the numbers"; `ALL`, every number in the
//! input; `ROWS`, the lines of a list, such as points; `SIZE`, the one value that counts a list;
//! `TESTS`, the one that counts the tests; `KIND`, a query's first value. `SOME_"noun"` gives the noun, and `SOME_(1, 2)`
//! is a place in the grid.

use super::formula::{Chain, Term};
use super::parser::Parser;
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

pub const STAND_INS: [&str; 7] = ["IT", "SOME", "EACH", "ALL", "ROWS", "SIZE", "TESTS"];
const LAYOUT_VERBS: &[&str] = &[
    "blank", "each", "line", "lines", "row", "block", "tests", "item", "form", "case", "sentinel",
    "eof",
];

impl Fact {
    pub fn verb(verb: &str, arguments: Vec<Term>) -> Self {
        Self::Verb(verb.to_owned(), arguments)
    }

    pub fn is(&self, wanted: &str) -> bool {
        matches!(self, Self::Verb(verb, _) if verb == wanted)
    }

    /// Its terms, and all that are in them.
    pub fn terms(&self) -> Vec<&Term> {
        match self {
            Self::Chain(chain) => chain.terms().flat_map(Term::parts).collect(),
            Self::Verb(_, terms) => terms.iter().flat_map(Term::parts).collect(),
            Self::Either(choices) => choices.iter().flatten().flat_map(Self::terms).collect(),
            Self::If(condition, facts) => facts
                .iter()
                .chain([&**condition])
                .flat_map(Self::terms)
                .collect(),
            Self::Maybe(fact) | Self::Doubt(fact) => fact.terms(),
        }
    }

    /// The letter of each name in it.
    pub fn letters(&self) -> impl Iterator<Item = &str> {
        let names = self.terms().into_iter().filter_map(Term::as_name);
        names.map(|(letter, _)| letter)
    }

    /// With `term` wherever the name `letter` was.
    pub fn with_name(&self, letter: &str, term: &Term) -> Self {
        let terms = |terms: &Vec<Term>| {
            terms
                .iter()
                .map(|own| own.with_name(letter, term))
                .collect()
        };
        let facts = |facts: &Vec<Self>| {
            facts
                .iter()
                .map(|fact| fact.with_name(letter, term))
                .collect()
        };
        let boxed = |fact: &Self| Box::new(fact.with_name(letter, term));
        match self {
            Self::Chain(chain) => Self::Chain(Chain {
                sides: chain.sides.iter().map(terms).collect(),
                relations: chain.relations.clone(),
            }),
            Self::Verb(verb, arguments) => Self::Verb(verb.clone(), terms(arguments)),
            Self::Either(choices) => Self::Either(choices.iter().map(facts).collect()),
            Self::If(condition, consequences) => Self::If(boxed(condition), facts(consequences)),
            Self::Maybe(fact) => Self::Maybe(boxed(fact)),
            Self::Doubt(fact) => Self::Doubt(boxed(fact)),
        }
    }

    pub fn is_rule(&self) -> bool {
        !self.is_layout() && !self.is_hint() && !self.is("quotes")
    }

    pub fn is_hint(&self) -> bool {
        matches!(self, Self::Maybe(_) | Self::Doubt(_))
    }

    pub fn is_layout(&self) -> bool {
        LAYOUT_VERBS.iter().any(|verb| self.is(verb))
    }
}

/// A number of up to `k` digits is a word of digits, if `k` is more than the language's numbers have.
fn long_number(chain: &Chain) -> Option<Vec<Fact>> {
    let ([least, names, most], ['≤' | '<', '≤' | '<']) = (&chain.sides[..], &chain.relations[..])
    else {
        return None;
    };
    let Term::Binary('^', ten, digits) = &most[0] else {
        return None;
    };
    let least = least[0]
        .constant()?
        .saturating_add((chain.relations[0] == '<').into());
    (ten.constant()? == 10 && digits.constant()? > 36 && (0..=1).contains(&least)).then_some(())?;
    let sides = vec![
        vec![Term::number(1)],
        vec![Term::Call("len".to_owned(), names.clone())],
        vec![(**digits).clone()],
    ];
    let mut facts = vec![
        Fact::verb(
            "chars",
            vec![
                Term::Call("tuple".to_owned(), names.clone()),
                Term::Quoted("0-9".to_owned()),
            ],
        ),
        Fact::Chain(Chain {
            sides,
            relations: vec!['≤', '≤'],
        }),
    ];
    facts.push(Fact::verb(
        if least == 0 { "unpadded" } else { "positive" },
        names.clone(),
    ));
    Some(facts)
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
        match fact(parser)? {
            Fact::Chain(chain) if let Some(digits) = long_number(&chain) => facts.extend(digits),
            fact => facts.push(fact),
        }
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
