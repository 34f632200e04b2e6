//! Parses the formulas of a statement: terms, and chains of comparisons.

use super::tokens::{Kind, Token};

const MAX_DEPTH: usize = 20;
/// Bounds backtracking, and the size of a term.
const MAX_STEPS: usize = 1000;
const FUNCTIONS: &[&str] = &[
    "min", "max", "gcd", "abs", "len", "sum", "total", "count", "decimals", "measure",
];

#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    Number(String),
    /// With its subscripts.
    Name(String, Vec<Term>),
    Quoted(String),
    /// `|x|` is a call of `abs`, a tuple one of `tuple`, and a set one of `set`.
    Call(String, Vec<Term>),
    Binary(char, Box<Term>, Box<Term>),
    Dots,
}

/// `1 ≤ u, v ≤ n` has three sides and two relations.
#[derive(Clone, Debug, PartialEq)]
pub struct Chain {
    pub sides: Vec<Vec<Term>>,
    pub relations: Vec<char>,
}

impl Term {
    pub fn name(name: &str) -> Self {
        Self::Name(name.to_owned(), Vec::new())
    }

    pub fn number(value: i128) -> Self {
        match value {
            0.. => Self::Number(value.to_string()),
            _ => Self::binary(
                '-',
                Self::number(0),
                Self::Number(value.unsigned_abs().to_string()),
            ),
        }
    }

    pub fn call(function: &str, argument: Self) -> Self {
        Self::Call(function.to_owned(), vec![argument])
    }

    pub fn binary(operator: char, left: Self, right: Self) -> Self {
        Self::Binary(operator, Box::new(left), Box::new(right))
    }

    /// Adds a constant, and folds it into one that is there.
    pub fn plus(&self, amount: i128) -> Self {
        match (
            self,
            self.constant().and_then(|own| own.checked_add(amount)),
        ) {
            _ if amount == 0 => self.clone(),
            (_, Some(sum)) => Self::number(sum),
            (Self::Binary(sign @ ('+' | '-'), left, right), _)
                if let Some(own) = right.constant().filter(|own| own.unsigned_abs() < 1 << 64) =>
            {
                left.plus(if *sign == '+' {
                    amount + own
                } else {
                    amount - own
                })
            }
            _ => Self::binary(
                if amount > 0 { '+' } else { '-' },
                self.clone(),
                Self::Number(amount.unsigned_abs().to_string()),
            ),
        }
    }

    pub fn constant(&self) -> Option<i128> {
        self.value(&|_| None)
    }

    /// `known` gives the value of a name or a call.
    pub fn value(&self, known: &dyn Fn(&Term) -> Option<i128>) -> Option<i128> {
        match self {
            Self::Number(digits) => digits.parse().ok(),
            Self::Binary(operator, left, right) => {
                let (left, right) = (left.value(known)?, right.value(known)?);
                match operator {
                    '+' => left.checked_add(right),
                    '-' => left.checked_sub(right),
                    '*' => left.checked_mul(right),
                    '/' => left.checked_div_euclid(right),
                    '%' => left.checked_rem_euclid(right),
                    _ => left.checked_pow(right.try_into().ok()?),
                }
            }
            _ => known(self),
        }
    }

    /// Itself and everything in it, but for subscripts.
    pub fn parts(&self) -> Vec<&Self> {
        let inner: Vec<&Self> = match self {
            Self::Call(_, arguments) => arguments.iter().collect(),
            Self::Binary(_, left, right) => vec![left, right],
            _ => Vec::new(),
        };
        [self]
            .into_iter()
            .chain(inner.into_iter().flat_map(Self::parts))
            .collect()
    }

    /// Each name in it, with its subscripts.
    pub fn names(&self) -> impl Iterator<Item = (&str, &[Term])> {
        self.parts().into_iter().filter_map(Self::as_name)
    }

    /// With `term` wherever the name `letter` was. A place in a grid is kept.
    pub fn with_name(&self, letter: &str, term: &Self) -> Self {
        let inner = |inner: &Self| inner.with_name(letter, term);
        match (self, term) {
            (Self::Name(own, place), Self::Name(name, _)) if own == letter && place.len() == 2 => {
                Self::Name(name.clone(), place.clone())
            }
            (Self::Name(own, _), _) if own == letter => term.clone(),
            (Self::Call(function, arguments), _) => {
                Self::Call(function.clone(), arguments.iter().map(inner).collect())
            }
            (Self::Binary(operator, left, right), _) => {
                Self::binary(*operator, inner(left), inner(right))
            }
            _ => self.clone(),
        }
    }

    pub fn as_name(&self) -> Option<(&str, &[Term])> {
        match self {
            Self::Name(name, subscripts) => Some((name, subscripts)),
            _ => None,
        }
    }

    fn strength(&self) -> u8 {
        match self {
            Self::Binary('+' | '-', ..) => 1,
            Self::Binary('^', ..) => 3,
            Self::Binary(..) => 2,
            _ => 4,
        }
    }
}

/// In the format language.
impl std::fmt::Display for Term {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Number(digits) => out.write_str(digits),
            Self::Name(name, places) => {
                out.write_str(name)?;
                places.iter().try_for_each(|place| write!(out, "[{place}]"))
            }
            Self::Quoted(text) => write!(out, "\"{text}\""),
            Self::Call(function, members) if function == "set" => {
                write!(out, "{{{}}}", listed(members))
            }
            Self::Call(function, arguments) => write!(out, "{function}({})", listed(arguments)),
            Self::Binary(operator, left, right) => {
                let shown = |term: &Self, is_bracketed: bool| match is_bracketed {
                    true => format!("({term})"),
                    false => term.to_string(),
                };
                let right = shown(right, right.strength() <= self.strength());
                match (operator, left.to_string().as_str()) {
                    ('-', "0") => write!(out, "-{right}"),
                    _ => write!(
                        out,
                        "{}{operator}{right}",
                        shown(
                            left,
                            left.strength() < self.strength() + u8::from(*operator == '^')
                        )
                    ),
                }
            }
            Self::Dots => out.write_str("…"),
        }
    }
}

pub fn listed(terms: &[Term]) -> String {
    terms
        .iter()
        .map(Term::to_string)
        .collect::<Vec<_>>()
        .join(", ")
}

impl Chain {
    pub fn pair(left: Term, relation: char, right: Term) -> Self {
        Self {
            sides: vec![vec![left], vec![right]],
            relations: vec![relation],
        }
    }

    pub fn terms(&self) -> impl Iterator<Item = &Term> {
        self.sides.iter().flatten()
    }

    /// Every single comparison that it makes.
    pub fn pairs(&self) -> impl Iterator<Item = (&Term, char, &Term)> {
        self.sides
            .windows(2)
            .zip(&self.relations)
            .flat_map(|(sides, &relation)| {
                sides[0]
                    .iter()
                    .flat_map(move |left| sides[1].iter().map(move |right| (left, relation, right)))
            })
    }
}

impl std::fmt::Display for Chain {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(&listed(&self.sides[0]))?;
        for (relation, side) in self.relations.iter().zip(&self.sides[1..]) {
            let relation = match relation {
                '≤' => "<=",
                '≥' => ">=",
                '≠' => "!=",
                '∈' => "in",
                '<' => "<",
                '>' => ">",
                _ => "=",
            };
            write!(out, " {relation} {}", listed(side))?;
        }
        Ok(())
    }
}

pub struct Parser<'a> {
    pub tokens: &'a [Token],
    pub at: usize,
    pub steps: usize,
    depth: usize,
    /// Between bars, a bar closes and does not open.
    is_in_bars: bool,
}

impl<'a> Parser<'a> {
    pub fn new(tokens: &'a [Token], at: usize) -> Self {
        Self {
            tokens,
            at,
            steps: 0,
            depth: 0,
            is_in_bars: false,
        }
    }

    pub fn peek(&self) -> Option<&'a Token> {
        self.tokens.get(self.at)
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let is_there = self.peek().is_some_and(|token| token.is(text));
        self.at += usize::from(is_there);
        is_there
    }

    /// Moves on only if `parse` succeeds.
    pub fn attempt<T>(&mut self, parse: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let before = (self.at, self.depth, self.is_in_bars);
        let parsed = parse(self);
        (self.depth, self.is_in_bars) = (before.1, before.2);
        if parsed.is_none() {
            self.at = before.0;
        }
        parsed
    }

    /// Stops at a comma that starts another chain, as in `1 ≤ n ≤ 9, 1 ≤ k ≤ n`.
    pub fn chain(&mut self) -> Option<Chain> {
        let mut chain = Chain {
            sides: vec![self.terms()?],
            relations: Vec::new(),
        };
        while let Some(relation) = self.relation() {
            let first = self.term()?;
            let after_first = self.at;
            let mut side = vec![first];
            side.extend(
                self.attempt(|parser| parser.eat(",").then(|| parser.terms())?)
                    .unwrap_or_default(),
            );
            let next = Self::new(self.tokens, self.at).relation();
            chain.relations.push(relation);
            let is_seam = side.len() > 1
                && match next {
                    Some(next) => is_seam(&chain, &side, next),
                    None => {
                        relation != '='
                            && (chain.relations.len() > 1
                                || self
                                    .peek()
                                    .is_some_and(|next| next.kind == Kind::Word && !next.is("and")))
                    }
                };
            if is_seam {
                side.truncate(1);
                self.at = after_first;
            }
            chain.sides.push(side);
        }
        (!chain.relations.is_empty()).then_some(chain)
    }

    fn relation(&mut self) -> Option<char> {
        let relation = self.peek().filter(|token| token.is_relation())?;
        self.at += 1;
        relation.text.chars().next()
    }

    /// With commas between, which may be missing beside dots.
    pub fn terms(&mut self) -> Option<Vec<Term>> {
        let mut terms = vec![self.term()?];
        while let Some(term) = self.attempt(|parser| {
            let is_by_dots = terms.last() == Some(&Term::Dots) || parser.peek()?.is("…");
            (parser.eat(",") || is_by_dots).then(|| parser.term())?
        }) {
            terms.push(term);
        }
        Some(terms)
    }

    pub fn term(&mut self) -> Option<Term> {
        self.attempt(|parser| {
            let mut term = match parser.eat("-") {
                true => Term::binary('-', Term::number(0), parser.product()?),
                false => parser.product()?,
            };
            while let Some((sign, right)) = parser.operand(&[("+", '+'), ("-", '-')], Self::product)
            {
                term = Term::binary(sign, term, right);
            }
            Some(term)
        })
    }

    fn operand(
        &mut self,
        signs: &[(&str, char)],
        parse: fn(&mut Self) -> Option<Term>,
    ) -> Option<(char, Term)> {
        self.attempt(|parser| {
            let (_, operator) = signs.iter().find(|(sign, _)| parser.eat(sign))?;
            Some((*operator, parse(parser)?))
        })
    }

    fn product(&mut self) -> Option<Term> {
        let mut term = self.power()?;
        loop {
            let signs = [("×", '*'), ("/", '/'), ("%", '%')];
            let stated = self.operand(&signs, Self::power);
            let Some((sign, right)) = stated.or_else(|| Some(('*', self.adjoining(&term)?))) else {
                return Some(term);
            };
            term = Term::binary(sign, term, right);
        }
    }

    /// The second factor in `2n` or `n(n-1)`.
    fn adjoining(&mut self, left: &Term) -> Option<Term> {
        let next = self.peek().filter(|next| {
            (!next.is_apart || next.continues_formula) && (next.is_name() || next.is("("))
        })?;
        let is_arithmetic = !matches!(left, Term::Dots | Term::Quoted(_)) && !next.is("th");
        is_arithmetic.then(|| self.attempt(Self::power))?
    }

    fn power(&mut self) -> Option<Term> {
        let base = self.atom()?;
        Some(match self.operand(&[("^", '^')], Self::atom) {
            Some((_, exponent)) => Term::binary('^', base, exponent),
            None => base,
        })
    }

    pub fn atom(&mut self) -> Option<Term> {
        self.attempt(|parser| {
            let token = parser
                .peek()
                .filter(|_| parser.depth < MAX_DEPTH && parser.steps < MAX_STEPS)?;
            parser.steps += 1;
            parser.at += 1;
            parser.depth += 1;
            let text = token.text.to_string();
            match (token.kind, text.as_str()) {
                (Kind::Number, _) => Some(Term::Number(text)),
                (Kind::Quoted, _) => Some(Term::Quoted(text)),
                (Kind::Name | Kind::Letter | Kind::Word, name)
                    if FUNCTIONS.contains(&name) && parser.eat("(") =>
                {
                    Some(Term::Call(text, parser.enclosed(")")?))
                }
                (Kind::Name | Kind::Letter, "min" | "max") if parser.eat("{") => {
                    Some(Term::Call(text, parser.enclosed("}")?))
                }
                (Kind::Name | Kind::Letter, _) => Some(Term::Name(text, parser.subscripts())),
                (Kind::Sign, "…") => Some(Term::Dots),
                (Kind::Sign, "(") => match parser.enclosed(")")? {
                    mut terms if terms.len() == 1 => terms.pop(),
                    terms => Some(Term::Call("tuple".to_owned(), terms)),
                },
                (Kind::Sign, "{") => Some(Term::Call("set".to_owned(), parser.enclosed("}")?)),
                (Kind::Sign, "⌊") => parser.enclosed("⌋")?.pop(),
                (Kind::Sign, "|") if !parser.is_in_bars => {
                    parser.is_in_bars = true;
                    Some(Term::Call("abs".to_owned(), parser.enclosed("|")?))
                }
                (Kind::Sign, "∑") => parser.sum(),
                _ => None,
            }
        })
    }

    pub fn enclosed(&mut self, closer: &str) -> Option<Vec<Term>> {
        let terms = self.terms()?;
        self.eat(closer).then_some(terms)
    }

    fn subscripts(&mut self) -> Vec<Term> {
        let mut subscripts = Vec::new();
        while let Some(more) = self.attempt(|parser| match parser.peek()? {
            next if next.is("[") && !next.is_apart && parser.eat("[") => parser.enclosed("]"),
            _ if !parser.eat("_") => None,
            _ if parser.eat("(") => parser.enclosed(")"),
            _ => Some(vec![parser.atom()?]),
        }) {
            subscripts.extend(more);
        }
        subscripts
    }

    /// Only a sum over all places, from the first to a last that is a name.
    fn sum(&mut self) -> Option<Term> {
        if self.eat("_") {
            let from = self.attempt(|parser| {
                parser
                    .eat("(")
                    .then(|| parser.chain().filter(|_| parser.eat(")")))?
            });
            match from {
                Some(from) => from
                    .terms()
                    .any(|term| matches!(term.constant(), Some(0 | 1)))
                    .then_some(())?,
                None => _ = self.atom()?,
            }
        }
        if self.eat("^") {
            self.atom()?
                .as_name()
                .filter(|(name, _)| !["i", "j"].contains(name))?;
        }
        Some(Term::call("sum", self.product()?))
    }
}

/// Whether the first comma in `side`, which is to come before `next`, ends the chain.
fn is_seam(chain: &Chain, side: &[Term], next: char) -> bool {
    let rises = |relation: char| "≤<".contains(relation);
    let falls = |relation: char| "≥>".contains(relation);
    let last = chain.relations[chain.relations.len() - 1];
    let goes_on = (rises(last) && rises(next)) || (falls(last) && falls(next));
    let has_constant = side
        .iter()
        .any(|term| term.constant().is_some() || matches!(term, Term::Number(_)));
    let comes_back = side[1..].iter().any(|term| {
        chain
            .terms()
            .chain(&side[..1])
            .any(|earlier| earlier == term)
    });
    !goes_on || has_constant || comes_back
}
