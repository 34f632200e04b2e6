//! Parses the lines of a grammar, such as `e ::= [A-Z] | e "+" e | "(" e ")"`.

use super::tokens::{Kind, Parser};
use super::{Assertion, Claim, Mistake, Number};

pub const GRAMMAR_EXAMPLE: &str = r#"s in e; e ::= [A-Z] | e "+" e | "(" e ")""#;
/// Each repeat becomes a symbol of its own.
const MAX_REPEATS: usize = 100;

/// One part of an alternative.
pub enum Part {
    Text(String),
    Class(Vec<char>),
    Name {
        name: String,
        at: usize,
    },
    /// Alternatives in brackets.
    Group(Vec<Vec<Part>>),
    Repeated {
        part: Box<Part>,
        least: usize,
        most: Option<usize>,
    },
}

impl Parser<'_> {
    pub fn production(&mut self) -> Result<(), Mistake> {
        let source = self.source(self.rest_of_statement());
        let Some(Kind::Name(name)) = self.peek() else {
            return Err(self.expected("the name that `::=` defines", GRAMMAR_EXAMPLE));
        };
        self.next += 1;
        if !self.eat(&Kind::Defines) {
            return Err(self.expected("`::=`", GRAMMAR_EXAMPLE));
        }
        let alternatives = self.alternatives()?;
        if !self.is_at_statement_end() {
            return Err(self.expected("the end of the line", GRAMMAR_EXAMPLE));
        }
        let name = name.clone();
        let claim = Claim::Production { name, alternatives };
        self.rules.push(Assertion { claim, source });
        Ok(())
    }

    fn alternatives(&mut self) -> Result<Vec<Vec<Part>>, Mistake> {
        let mut alternatives = vec![self.parts()?];
        while self.eat_sign('|') {
            alternatives.push(self.parts()?);
        }
        Ok(alternatives)
    }

    fn parts(&mut self) -> Result<Vec<Part>, Mistake> {
        let mut parts = vec![self.repeated_part()?];
        while !self.is_at_statement_end() && !matches!(self.peek(), Some(Kind::Sign('|' | ')'))) {
            parts.push(self.repeated_part()?);
        }
        Ok(parts)
    }

    fn repeated_part(&mut self) -> Result<Part, Mistake> {
        let part = self.part()?;
        let sign = self.at();
        // In `e + e` the sign was surely meant as text.
        let touches = self.tokens[self.next - 1].end == sign;
        let (least, most) = match self.peek() {
            Some(Kind::Sign('?')) if touches => (0, Some(1)),
            Some(Kind::Sign('*')) if touches => (0, None),
            Some(Kind::Sign('+')) if touches => (1, None),
            Some(Kind::Sign('{')) if touches => self.repeats()?,
            _ => return Ok(part),
        };
        self.next += 1;
        if self.at() == sign + 1 && matches!(self.peek(), Some(Kind::Name(_))) {
            let cause =
                "this sign could be text or a repeat; put it in quotes, or a space after it";
            return Err(Mistake::new(
                sign,
                cause,
                r#"e ::= e "+" e   or   n ::= [0-9]+ unit"#,
            ));
        }
        let part = Box::new(part);
        Ok(Part::Repeated { part, least, most })
    }

    /// Reads `{3}` or `{1,9}`, up to the closing brace.
    fn repeats(&mut self) -> Result<(usize, Option<usize>), Mistake> {
        let at = self.at();
        let count = |kind: &Kind| match *kind {
            Kind::Number(Number {
                digits, places: 0, ..
            }) => usize::try_from(digits).ok(),
            _ => None,
        };
        let kinds = Vec::from_iter(
            self.tokens[self.next + 1..]
                .iter()
                .take(4)
                .map(|it| &it.kind),
        );
        let (least, most, tokens) = match kinds[..] {
            [only, Kind::Sign('}'), ..] => (count(only), count(only), 2),
            [least, Kind::Sign(','), most, Kind::Sign('}')] => (count(least), count(most), 4),
            _ => (None, None, 0),
        };
        let Some((least, most)) = least
            .zip(most)
            .filter(|&(least, most)| least <= most && most <= MAX_REPEATS)
        else {
            let cause = format!("braces in a grammar hold one or two numbers, up to {MAX_REPEATS}");
            return Err(Mistake::new(
                at,
                cause,
                "n ::= [1-9] [0-9]{0,8}   or   w ::= [a-z]+",
            ));
        };
        self.next += tokens;
        Ok((least, Some(most)))
    }

    fn part(&mut self) -> Result<Part, Mistake> {
        let at = self.at();
        let part = match self.peek() {
            Some(Kind::Quoted(text)) => Part::Text(text.clone()),
            Some(Kind::Class(characters)) => Part::Class(characters.clone()),
            Some(Kind::Name(name)) => Part::Name {
                name: name.clone(),
                at,
            },
            Some(Kind::Sign('(')) => return self.group(),
            _ => {
                let wanted = r#"a name, a class or text in quotes (`""` is no text)"#;
                return Err(self.expected(wanted, GRAMMAR_EXAMPLE));
            }
        };
        self.next += 1;
        Ok(part)
    }

    fn group(&mut self) -> Result<Part, Mistake> {
        let at = self.at();
        self.next += 1;
        self.deepen()?;
        let alternatives = self.alternatives()?;
        self.depth -= 1;
        self.expect_sign(')', r#"list ::= item ("," item)*"#)?;
        let is_repeated = matches!(self.peek(), Some(Kind::Sign('?' | '*' | '+' | '{')));
        if alternatives.len() == 1 && !is_repeated {
            let cause = "these brackets group nothing; those of the word itself go in quotes";
            return Err(Mistake::new(at, cause, GRAMMAR_EXAMPLE));
        }
        Ok(Part::Group(alternatives))
    }
}
