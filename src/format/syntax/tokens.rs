//! Tokens, and a parser's place among them.

use super::{Assertion, Basis, Mistake, Number, Source};
use crate::format::expr::Relation;

const KEYWORDS: [&str; 8] = ["times", "until", "in", "or", "and", "not", "if", "then"];

#[derive(Clone, PartialEq, Eq)]
pub enum Kind {
    Number(Number),
    Name(String),
    Keyword(&'static str),
    Quoted(String),
    Class(Vec<char>),
    Relation(Relation),
    Sign(char),
    /// `::=`.
    Defines,
    /// A line break or a semicolon.
    Break,
}

impl Kind {
    pub fn word(text: String) -> Self {
        let keyword = KEYWORDS.into_iter().find(|&keyword| keyword == text);
        keyword.map_or(Self::Name(text), Self::Keyword)
    }
}

#[derive(Clone)]
pub struct Token {
    pub kind: Kind,
    pub at: usize,
    pub end: usize,
}

impl Token {
    pub fn text(&self, characters: &[char]) -> String {
        String::from_iter(&characters[self.at..self.end])
    }

    /// Another token in the same place.
    pub fn as_a(&self, kind: Kind) -> Self {
        Self { kind, ..*self }
    }
}

pub struct Parser<'a> {
    pub characters: &'a [char],
    pub tokens: &'a [Token],
    pub basis: Basis,
    pub next: usize,
    /// How deep the expression that is being read has become.
    pub depth: usize,
    pub rules: Vec<Assertion>,
}

impl<'a> Parser<'a> {
    pub fn peek(&self) -> Option<&'a Kind> {
        self.tokens.get(self.next).map(|token| &token.kind)
    }

    /// Where the next token starts.
    pub fn at(&self) -> usize {
        let end = self.tokens.last().map_or(0, |token| token.end);
        self.tokens.get(self.next).map_or(end, |token| token.at)
    }

    pub fn eat(&mut self, kind: &Kind) -> bool {
        let is_next = self.peek() == Some(kind);
        self.next += usize::from(is_next);
        is_next
    }

    pub fn eat_sign(&mut self, sign: char) -> bool {
        self.eat(&Kind::Sign(sign))
    }

    pub fn expect_sign(&mut self, sign: char, example: &str) -> Result<(), Mistake> {
        if self.eat_sign(sign) {
            return Ok(());
        }
        Err(self.expected(&format!("`{sign}`"), example))
    }

    pub fn expected(&self, wanted: &str, example: &str) -> Mistake {
        let cause = match self.peek() {
            None | Some(Kind::Break) => format!("expected {wanted} before the end of the line"),
            Some(_) => {
                let found = self.source(&self.tokens[self.next..=self.next]).text;
                format!("expected {wanted}, but found `{found}`")
            }
        };
        Mistake::new(self.at(), cause, example)
    }

    pub fn source(&self, tokens: &[Token]) -> Source {
        let at = tokens.first().map_or(0, |token| token.at);
        let end = tokens.last().map_or(0, |token| token.end);
        Source {
            at,
            text: String::from_iter(&self.characters[at..end]).into(),
            basis: self.basis,
        }
    }

    /// The tokens up to the end of the line or of the block.
    pub fn rest_of_statement(&self) -> &'a [Token] {
        let rest = &self.tokens[self.next..];
        let mut open_braces = 0;
        let end = rest.iter().position(|token| {
            match token.kind {
                Kind::Sign('{') => open_braces += 1,
                Kind::Sign('}') => open_braces -= 1,
                _ => {}
            }
            token.kind == Kind::Break || open_braces < 0
        });
        &rest[..end.unwrap_or(rest.len())]
    }

    pub fn is_at_statement_end(&self) -> bool {
        matches!(self.peek(), None | Some(Kind::Break | Kind::Sign('}')))
    }
}
