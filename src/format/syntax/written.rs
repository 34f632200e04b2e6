//! Builds a format without parsing one, and writes it as a person would.

use super::{
    Assertion, Basis, Claim, Class, Compared, Item, Length, Number, Operator, Relation, Source,
    Statement, Syntax, Term, TermKind,
};
use std::fmt::{Display, Formatter, Result};

/// Numbers that end in this many zeros are written as `2e5`.
const ZEROS_FOR_AN_EXPONENT: usize = 4;
/// This many consecutive characters are written as `a-d`.
const SHORTEST_RUN: usize = 4;
const INDENT: &str = "  ";

/// A rule as it stands on a line, before it is spread into claims.
pub enum Written {
    /// As in `1 <= u, v <= n`: the first terms, and each relation with the terms after it.
    Chain(Vec<Term>, Vec<(Relation, Vec<Term>)>),
    InClass(Term, Class),
    InList(Term, Vec<Term>),
    Property(&'static str, Vec<Term>),
}

impl Term {
    fn new(kind: TermKind) -> Self {
        Self { at: 0, kind }
    }

    pub fn number(digits: i128, places: u32) -> Self {
        Self::new(TermKind::Number(Number {
            digits,
            places,
            has_decimals: places > 0,
        }))
    }

    pub fn integer(value: i64) -> Self {
        Self::number(value.into(), 0)
    }

    pub fn quoted(text: impl Into<String>) -> Self {
        Self::new(TermKind::Quoted(text.into()))
    }

    pub fn name(name: &str) -> Self {
        Self::element(name, Vec::new())
    }

    pub fn element(name: &str, places: Vec<Self>) -> Self {
        Self::new(TermKind::Name(name.to_owned(), places))
    }

    pub fn call(function: &str, arguments: Vec<Self>) -> Self {
        Self::new(TermKind::Call(function.to_owned(), arguments))
    }

    pub fn join(self, operator: Operator, right: Self) -> Self {
        Self {
            at: self.at,
            kind: TermKind::Binary(operator, Box::new(self), Box::new(right)),
        }
    }

    pub fn plus(self, amount: i64) -> Self {
        match amount {
            0 => self,
            ..0 => self.join(Operator::Subtract, Self::integer(-amount)),
            1.. => self.join(Operator::Add, Self::integer(amount)),
        }
    }

    /// The rule that compares it with another.
    pub fn is(self, relation: Relation, right: Self) -> Written {
        Written::Chain(vec![self], vec![(relation, vec![right])])
    }

    /// A part that binds less tightly than its place asks for needs brackets.
    fn binding(&self) -> u8 {
        match self.kind {
            TermKind::Binary(Operator::Add | Operator::Subtract, ..) => 0,
            TermKind::Binary(Operator::Power, ..) => 2,
            TermKind::Binary(..) => 1,
            _ => 3,
        }
    }
}

impl Written {
    /// What it claims. Having no place in a text, a built rule is known by a number, `at`.
    pub fn assertions(&self, at: usize, basis: Basis) -> Vec<Assertion> {
        let text = self.to_string().into();
        let source = Source { at, text, basis };
        let assertion = |claim| Assertion {
            claim,
            source: source.clone(),
        };
        self.claims().into_iter().map(assertion).collect()
    }

    fn claims(&self) -> Vec<Claim> {
        match self {
            Self::Chain(first, links) => {
                let lefts = [first].into_iter().chain(links.iter().map(|link| &link.1));
                let links = lefts.zip(links);
                links
                    .flat_map(|(lefts, (relation, rights))| {
                        Compared::each(lefts, *relation, rights)
                    })
                    .collect()
            }
            Self::InClass(subject, class) => vec![Claim::InClass {
                subjects: vec![subject.clone()],
                class: class.clone(),
            }],
            Self::InList(subject, options) => vec![Claim::InList {
                subject: subject.clone(),
                options: options.clone(),
            }],
            Self::Property(function, arguments) => vec![Claim::Property {
                function: (*function).to_owned(),
                arguments: arguments.clone(),
            }],
        }
    }
}

fn joined<T: ToString>(parts: impl IntoIterator<Item = T>, separator: &str) -> String {
    Vec::from_iter(parts.into_iter().map(|part| part.to_string())).join(separator)
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

impl Display for Number {
    fn fmt(&self, out: &mut Formatter) -> Result {
        let digits = format!(
            "{:01$}",
            self.digits.unsigned_abs(),
            self.places as usize + 1
        );
        let (whole, fraction) = digits.split_at(digits.len() - self.places as usize);
        let sign = if self.digits < 0 { "-" } else { "" };
        let leading = whole.trim_end_matches('0');
        let zeros = whole.len() - leading.len();
        match fraction.trim_end_matches('0') {
            "" if leading.len() == 1 && zeros >= ZEROS_FOR_AN_EXPONENT => {
                write!(out, "{sign}{leading}e{zeros}")
            }
            "" => write!(out, "{sign}{whole}"),
            fraction => write!(out, "{sign}{whole}.{fraction}"),
        }
    }
}

impl Display for Term {
    fn fmt(&self, out: &mut Formatter) -> Result {
        let part = |term: &Self, least_binding: u8| match term.binding() < least_binding {
            true => format!("({term})"),
            false => term.to_string(),
        };
        match &self.kind {
            TermKind::Number(number) => number.fmt(out),
            TermKind::Quoted(text) => out.write_str(&quoted(text)),
            TermKind::Name(name, places) => {
                let places = places.iter().map(|place| format!("[{place}]"));
                write!(out, "{name}{}", joined(places, ""))
            }
            TermKind::Call(function, terms) => write!(out, "{function}({})", joined(terms, ", ")),
            TermKind::Binary(operator, left, right) => {
                let sign = match operator {
                    Operator::Add => "+",
                    Operator::Subtract => "-",
                    Operator::Multiply => "*",
                    Operator::Divide => "/",
                    Operator::Remainder => " % ",
                    Operator::Power => "^",
                    Operator::Min | Operator::Max | Operator::Gcd | Operator::Matches => {
                        unreachable!("in a format's text these are calls")
                    }
                };
                let own = self.binding();
                write!(out, "{}{sign}{}", part(left, own), part(right, own + 1))
            }
        }
    }
}

impl Display for Relation {
    fn fmt(&self, out: &mut Formatter) -> Result {
        out.write_str(match self {
            Self::Below => "<",
            Self::AtMost => "<=",
            Self::Equal => "=",
            Self::Unequal => "!=",
            Self::AtLeast => ">=",
            Self::Above => ">",
        })
    }
}

impl Display for Class {
    fn fmt(&self, out: &mut Formatter) -> Result {
        let members = &self.characters;
        // `0-9:` reads better than `0-:`, but `!-~` better than its parts.
        let has_all = ('!'..='~').all(|character| members.contains(&character));
        let escaped = |&character: &char| match r"\[]-^,|;~".contains(character) && !has_all {
            true => format!("\\{character}"),
            false => character.to_string(),
        };
        let runs = members.chunk_by(|&one, &next| {
            let are_alike = has_all || (one.is_alphanumeric() && next.is_alphanumeric());
            are_alike && u32::from(one) + 1 == u32::from(next)
        });
        // `[0-35]` would look like a range of numbers.
        let digits = members.iter().filter(|each| each.is_ascii_digit()).count();
        let is_plain = |run: &[char]| !run[0].is_ascii_digit() || run.len() == digits;
        let run = |run: &[char]| match run {
            [first, .., last] if run.len() >= SHORTEST_RUN && is_plain(run) => {
                format!("{}-{}", escaped(first), escaped(last))
            }
            _ => joined(run.iter().map(escaped), ""),
        };
        write!(out, "[{}]", joined(runs.map(run), ""))?;
        match &self.length {
            None | Some(Length::Any) => Ok(()),
            Some(Length::Exactly(length)) => write!(out, "{{{length}}}"),
            Some(Length::Between(least, most)) => write!(out, "{{{least},{most}}}"),
        }
    }
}

impl Display for Written {
    fn fmt(&self, out: &mut Formatter) -> Result {
        match self {
            Self::Chain(first, links) => {
                out.write_str(&joined(first, ", "))?;
                let link = |(relation, terms): &(_, Vec<_>)| {
                    write!(out, " {relation} {}", joined(terms, ", "))
                };
                links.iter().try_for_each(link)
            }
            Self::InClass(subject, class) => write!(out, "{subject} in {class}"),
            Self::InList(subject, options) => {
                write!(out, "{subject} in {{{}}}", joined(options, ", "))
            }
            Self::Property(function, terms) => write!(out, "{function}({})", joined(terms, ", ")),
        }
    }
}

impl Display for Item {
    fn fmt(&self, out: &mut Formatter) -> Result {
        match self {
            Self::Literal(word) => out.write_str(&quoted(word)),
            Self::Name { name, length, .. } => {
                Term::element(name, Vec::from_iter(length.clone())).fmt(out)
            }
        }
    }
}

impl Display for Statement {
    fn fmt(&self, out: &mut Formatter) -> Result {
        let body = match self {
            Self::Line { alternatives, .. } => {
                let items = |items: &Vec<Item>| match items.is_empty() {
                    true => quoted(""),
                    false => joined(items, " "),
                };
                return out.write_str(&joined(alternatives.iter().map(items), " | "));
            }
            Self::Times { count, body } => write!(out, "{count} times").map(|()| body)?,
            Self::Until { sentinel, body, .. } => {
                let end = sentinel.as_deref().map_or("eof".into(), quoted);
                write!(out, "until {end}").map(|()| body)?
            }
        };
        if let [line @ Self::Line { .. }] = &body[..] {
            return write!(out, ": {line}");
        }
        write!(
            out,
            " {{\n{}\n}}",
            textwrap::indent(&joined(body, "\n"), INDENT)
        )
    }
}

/// The layout, and then one rule a line.
impl Display for Syntax {
    fn fmt(&self, out: &mut Formatter) -> Result {
        self.layout
            .iter()
            .try_for_each(|statement| writeln!(out, "{statement}"))?;
        let mut rules = self
            .rules
            .chunk_by(|one, next| one.source.at == next.source.at);
        rules.try_for_each(|rule| writeln!(out, "{}", rule[0].source.text))
    }
}
