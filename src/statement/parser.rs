//! Parses a statement's formulas.

use super::formula::{Chain, Rounding, Term};
use super::tokens::{Kind, Token};

const MAX_DEPTH: usize = 20;
/// Bounds backtracking, and the size of a term.
const MAX_STEPS: usize = 1000;
const FUNCTIONS: &[&str] = &[
    "min", "max", "gcd", "abs", "len", "sum", "total", "count", "decimals", "measure",
];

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
        while let Some(relation) = self.relation().or_else(|| self.left_out(&chain)) {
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
        (!chain.relations.is_empty()).then_some(())?;
        chain.in_whole_numbers()
    }

    fn relation(&mut self) -> Option<char> {
        self.attempt(|parser| {
            // `1 ≤ a, b, ≤ n` is a common slip.
            parser.eat(",");
            let relation = parser.peek().filter(|token| token.is_relation())?;
            parser.at += 1;
            relation.text.chars().next()
        })
    }

    /// The relation that `a_1 < a_2 … < a_n` leaves out beside its dots.
    fn left_out(&self, chain: &Chain) -> Option<char> {
        let next = self.peek()?;
        let is_before_dots = next.is("…") && self.tokens.get(self.at + 1)?.is_relation();
        let is_after_dots = next.is_name() && *chain.sides.last()? == [Term::Dots];
        chain
            .relations
            .last()
            .copied()
            .filter(|_| is_before_dots || is_after_dots)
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
            term = whole_product(&term, sign, &right).unwrap_or(Term::binary(sign, term, right));
        }
    }

    /// The second factor in `2n` or `n(n-1)`.
    fn adjoining(&mut self, left: &Term) -> Option<Term> {
        let next = self.peek().filter(|next| {
            (!next.is_apart || next.continues_formula)
                && (next.is_name() || ["(", "⌊", "⌈"].iter().any(|it| next.is(it)))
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
                (Kind::Sign, "⌊") => parser.enclosed("⌋")?.pop()?.in_floor(Rounding::Down),
                (Kind::Sign, "⌈") => parser.enclosed("⌉")?.pop()?.in_floor(Rounding::Up),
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

/// `1.5 × 10^5` as the whole number that it is.
fn whole_product(left: &Term, sign: char, right: &Term) -> Option<Term> {
    let (Term::Number(decimal), '*') = (left, sign) else {
        return None;
    };
    let (whole, fraction) = decimal.split_once('.')?;
    let scale = 10_i128.checked_pow(fraction.len().try_into().ok()?)?;
    let digits: i128 = [whole, fraction].concat().parse().ok()?;
    let scaled = digits.checked_mul(right.constant()?)?;
    (scaled % scale == 0).then(|| Term::number(scaled / scale))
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
    // As in `1 ≤ a_i ≤ n, a_{i-1} < a_i`, but not in `1 ≤ l_1 ≤ l_2, l_3 ≤ n`.
    let is_met = |(letter, places): (&str, &[Term])| {
        let mut earlier = chain.terms().flat_map(Term::names);
        places.iter().all(|place| place.constant().is_none())
            && earlier.any(|(other, _)| other == letter)
    };
    let starts_again = side[1..].iter().flat_map(Term::names).any(is_met);
    !goes_on || has_constant || comes_back || starts_again
}
