//! Splits plain text into tokens and sentences.

use std::ops::Range;
use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// In lower case. Each Korean syllable is one, so that spacing and particles do not matter.
    Word,
    /// A variable.
    Name,
    /// Outside any formula, where it may be a word or a variable: `a`.
    Letter,
    Number,
    /// Code, or what stood between quotes.
    Quoted,
    Sign,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub text: Rc<str>,
    /// Whether a space or the edge of a formula comes before it.
    pub is_apart: bool,
    /// Whether it is in one formula with the token before it.
    pub continues_formula: bool,
    pub span: Range<usize>,
}

impl PartialEq for Token {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

pub const RELATIONS: [&str; 7] = ["≤", "<", "≥", ">", "=", "≠", "∈"];
/// Two letters that are not a variable with its subscript.
const SHORT_WORDS: &[&str] = &["hi", "pi"];
const WORDS_IN_FORMULAS: &[&str] = &["and", "or", "if", "for", "all", "is", "th", "xor", "modulo"];

impl Token {
    pub fn is(&self, text: &str) -> bool {
        match self.kind {
            Kind::Word | Kind::Number | Kind::Sign => *self.text == *text,
            Kind::Letter => self.text.eq_ignore_ascii_case(text),
            Kind::Name | Kind::Quoted => false,
        }
    }

    /// Whether it is that English word but for its plural or, if it is long, for one slip.
    pub fn resembles(&self, word: &str) -> bool {
        let own = &*self.text;
        let shorter = own.len().min(word.len());
        self.kind == Kind::Word
            && shorter >= 4
            && own.len().abs_diff(word.len()) <= 1
            && own.as_bytes()[0] == word.as_bytes()[0]
            && (own.trim_end_matches('s') == word.trim_end_matches('s')
                || (shorter >= 6 && strsim::osa_distance(own, word) == 1))
    }

    pub fn is_name(&self) -> bool {
        matches!(self.kind, Kind::Name | Kind::Letter)
    }

    pub fn is_relation(&self) -> bool {
        RELATIONS.iter().any(|relation| self.is(relation))
    }
}

pub fn is_hangul(character: char) -> bool {
    ('가'..='힣').contains(&character)
}

pub fn split(text: &str) -> Vec<Token> {
    let mut lexer = Lexer {
        text,
        at: 0,
        tokens: Vec::new(),
        is_apart: true,
        is_in_formula: false,
        is_korean: text.contains(is_hangul),
        marks_formulas: text.contains('$'),
    };
    while let Some(first) = lexer.rest().chars().next() {
        lexer.step(first);
    }
    lexer.tokens
}

struct Lexer<'a> {
    text: &'a str,
    at: usize,
    tokens: Vec<Token>,
    is_apart: bool,
    is_in_formula: bool,
    is_korean: bool,
    marks_formulas: bool,
}

impl<'a> Lexer<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn follows(&self, sign: &str) -> bool {
        self.tokens.last().is_some_and(|last| last.is(sign))
    }

    fn push(&mut self, kind: Kind, text: &str, length: usize) {
        self.tokens.push(Token {
            kind,
            text: text.into(),
            is_apart: std::mem::take(&mut self.is_apart),
            continues_formula: self.is_in_formula
                && self
                    .tokens
                    .last()
                    .is_some_and(|last| !self.text[last.span.end..self.at].contains('$')),
            span: self.at..self.at + length,
        });
        self.at += length;
    }

    fn step(&mut self, first: char) {
        let own = &self.rest()[..first.len_utf8()];
        match first {
            _ if first == '$' || first.is_whitespace() => {
                self.is_in_formula ^= first == '$';
                self.is_apart = true;
                self.at += own.len();
            }
            '0'..='9' => self.number(),
            _ if is_hangul(first) => self.push(Kind::Word, own, own.len()),
            _ if first.is_alphabetic() => self.letters(),
            _ => match self.quotation(first) {
                Some(quoted) => self.push(
                    Kind::Quoted,
                    quoted.trim_matches(['`', '$', '"', '\'']),
                    quoted.len() + 2,
                ),
                None if first == '*' => self.push(Kind::Sign, "×", 1),
                None => self.push(Kind::Sign, own, own.len()),
            },
        }
    }

    fn quotation(&self, mark: char) -> Option<&'a str> {
        const LONGEST: usize = 100;
        let is_apostrophe = mark == '\''
            && self.text[..self.at]
                .ends_with(|c: char| c.is_ascii_alphanumeric() || "$)".contains(c));
        if !"`\"'".contains(mark) || is_apostrophe {
            return None;
        }
        let rest = &self.rest()[1..];
        let (quoted, after) = rest[..rest.floor_char_boundary(LONGEST)].split_once(mark)?;
        let is_whole = quoted.matches('$').count() % 2 == 0
            && !after.starts_with(|c: char| mark == '\'' && c.is_ascii_alphabetic());
        is_whole.then_some(quoted)
    }

    /// Takes in groups of thousands, and decimals.
    fn number(&mut self) {
        let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
        let rest = self.rest();
        let mut length = digits(rest);
        let is_script = self.follows("_") || self.follows("^");
        if length <= 3 && !is_script && !rest.starts_with('0') {
            while rest[length..].starts_with([',', ' ']) && digits(&rest[length + 1..]) == 3 {
                length += 4;
            }
        }
        if !is_script && rest[length..].starts_with('.') && digits(&rest[length + 1..]) > 0 {
            length += 1 + digits(&rest[length + 1..]);
        }
        self.push(
            Kind::Number,
            &rest[..length].replace([',', ' '], ""),
            length,
        );
    }

    fn letters(&mut self) {
        let rest = self.rest();
        let end = rest.find(|c: char| !c.is_alphabetic() || is_hangul(c));
        let (word, after) = rest.split_at(end.unwrap_or(rest.len()));
        let first = &word[..word.ceil_char_boundary(1)];
        let is_single = first == word;
        let is_subscript = self.follows("_") && !self.is_apart;
        if self.is_in_formula && is_single && after.starts_with('\'') {
            return self.push(Kind::Name, &rest[..=word.len()], word.len() + 1);
        }
        if is_subscript && (self.is_in_formula || after.starts_with('_')) {
            return self.push(Kind::Name, first, first.len());
        }
        let is_compared = after
            .trim_start()
            .starts_with(['≤', '<', '≥', '>', '≠', '∈'])
            || (self.tokens.last().is_some_and(Token::is_relation) && word.len() <= 3);
        let is_in_list = self.tokens.iter().rev().take(2).any(|token| token.is("…"));
        let lower = word.to_lowercase();
        let has_lost_subscript = word.len() == 2
            && word.is_ascii()
            && !after.starts_with('_')
            && !is_subscript
            && word.ends_with(['i', 'j'])
            && (is_compared
                || self.is_korean
                || self.is_in_formula
                || !SHORT_WORDS.contains(&&*lower));
        let ends_list = word.len() == 2
            && word.is_ascii()
            && is_in_list
            && !after.starts_with('_')
            && self.has_subscripted(first);
        if has_lost_subscript
            || ends_list
            || (is_single && after.starts_with(|c: char| c.is_ascii_digit()))
        {
            self.push(Kind::Name, first, first.len());
            return self.push(Kind::Sign, "_", 0);
        }
        let is_word = self.is_in_formula && WORDS_IN_FORMULAS.contains(&word);
        let is_article = self.marks_formulas && ["a", "A", "I"].contains(&word);
        let is_possessive = self.follows("'") && !self.is_in_formula;
        match () {
            _ if is_word || is_possessive => self.push(Kind::Word, &lower, word.len()),
            _ if self.is_in_formula || is_subscript || is_compared || after.starts_with('_') => {
                self.push(Kind::Name, word, word.len());
            }
            _ if (self.is_korean && word.len() <= 2)
                || (is_single && !is_article)
                || ["min", "max"].contains(&word) =>
            {
                self.push(Kind::Letter, word, word.len());
            }
            _ => self.push(Kind::Word, &lower, word.len()),
        }
    }

    fn has_subscripted(&self, name: &str) -> bool {
        let mut pairs = self.tokens.windows(2).rev().take(12);
        pairs.any(|pair| *pair[0].text == *name && pair[1].is("_"))
    }
}

/// A sentence, and its tokens without the full stop.
pub struct Sentence {
    pub text: String,
    pub tokens: Vec<Token>,
}

pub fn sentences(paragraph: &str) -> Vec<Sentence> {
    let tokens = split(paragraph);
    let mut sentences = Vec::new();
    let mut start = 0;
    let mut depth = 0_usize;
    for (at, token) in tokens.iter().enumerate() {
        depth = (depth + usize::from(token.is("("))).saturating_sub(token.is(")").into());
        let ends_after_bracket = token.is(")")
            && at > 0
            && is_closed(&tokens[start..at])
            && !tokens
                .get(at + 1)
                .is_some_and(|next| next.is("(") || next.is("."));
        let is_stop = is_full_stop(&tokens, at);
        // Korean statements put a sentence's bounds after its full stop.
        let has_more = tokens.get(at + 1).is_some_and(|next| {
            next.is("(")
                && tokens[at + 1..]
                    .iter()
                    .take(12)
                    .take_while(|inner| !inner.is(")"))
                    .any(Token::is_relation)
        });
        if at + 1 == tokens.len() || (depth == 0 && (ends_after_bracket || (is_stop && !has_more)))
        {
            let words = (start..=at).filter(|&at| !is_full_stop(&tokens, at));
            let text = paragraph[tokens[start].span.start..token.span.end].replace('$', "");
            sentences.push(Sentence {
                text,
                tokens: words.map(|at| tokens[at].clone()).collect(),
            });
            start = at + 1;
        }
    }
    sentences.retain(|sentence| !sentence.tokens.is_empty());
    sentences
}

/// Whether the sentence so far has had its full stop, outside any brackets.
fn is_closed(tokens: &[Token]) -> bool {
    let mut pairs = tokens.windows(2).rev().take(200);
    pairs.any(|pair| pair[0].is(".") && pair[1].is("("))
}

fn is_full_stop(tokens: &[Token], at: usize) -> bool {
    let token = &tokens[at];
    let before = |back: usize| at.checked_sub(back).map(|at| &tokens[at]);
    let is_before = |back: usize, words: &[&str]| {
        before(back).is_some_and(|token| words.iter().any(|word| token.is(word)))
    };
    let next = tokens.get(at + 1);
    let is_short_form = (is_before(1, &["e", "g"]) && is_before(2, &["."]))
        || (is_before(1, &["i", "e"]) && next.is_some_and(|next| next.is("e") || next.is("g")));
    let is_last = next.is_none_or(|next| {
        next.is_apart || next.is("(") || next.is(".") || next.text.starts_with(is_hangul)
    });
    (token.is(".") || token.is("?") || (token.is("!") && !token.continues_formula))
        && is_last
        && !is_short_form
}
