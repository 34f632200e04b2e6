//! The notation of the files in `phrases/`, which say what wordings mean.
//!
//! A line `name = pattern => meaning` adds one wording to the phrase `name`; earlier lines are
//! preferred. In a pattern:
//!
//! | written | matches |
//! |---|---|
//! | `word`, `,` | itself; quote `'('`, `')'`, `'|'` and `'<'` |
//! | `a/an/the` | one of these words |
//! | `( x y | z )` | either sequence |
//! | `x?`, `x*` | at most one, any number |
//! | `<phrase>`, `<phrase2>` | that phrase, or a [built-in one](super::matcher) |
//! | `!x`, `&x` | nothing, where `x` does not, or does, follow |
//!
//! A meaning is a list of [facts](super::facts). In it `{phrase}` stands for what that phrase meant,
//! and `{phrase@other}` for the same with `other`, a phrase or a term, in place of each `@`. With no `=>`, a wording
//! means what its phrases mean, in order, leaving out terms and other single values; `=> *` keeps
//! those too.

use super::tokens::{self, Kind, Token};
use std::collections::HashMap;

const SOURCES: [&str; 5] = [
    include_str!("phrases/formulas.txt"),
    include_str!("phrases/korean.txt"),
    include_str!("phrases/english-lines.txt"),
    include_str!("phrases/english-rules.txt"),
    include_str!("phrases/signs.txt"),
];

#[derive(Debug)]
pub enum Pattern {
    /// Any of these. `non-empty` and `정수` are each several tokens.
    Words(Vec<Vec<String>>),
    /// `label` is as written, with its digit.
    Phrase {
        id: usize,
        label: &'static str,
    },
    Sequence(Vec<Pattern>),
    Either(Vec<Pattern>),
    Optional(Box<Pattern>),
    Repeated(Box<Pattern>),
    Ahead(Box<Pattern>, bool),
}

pub enum Piece {
    Tokens(Vec<Token>),
    Phrase {
        label: &'static str,
        subject: Option<Box<Piece>>,
    },
}

pub enum Meant {
    Pieces(Vec<Piece>),
    /// What its phrases mean, but for single values.
    Facts,
    All,
}

pub struct Wording {
    pub pattern: Pattern,
    pub meaning: Meant,
}

pub struct Phrase {
    pub name: &'static str,
    /// A built-in phrase has none.
    pub wordings: Vec<Wording>,
}

#[derive(Default)]
pub struct Grammar {
    pub phrases: Vec<Phrase>,
    ids: HashMap<&'static str, usize>,
}

thread_local! {
    pub static GRAMMAR: Grammar = Grammar::load();
}

impl Grammar {
    fn load() -> Self {
        let mut grammar = Self::default();
        let lines = SOURCES.iter().flat_map(|source| source.lines());
        for line in lines.filter(|line| !line.is_empty() && !line.starts_with('#')) {
            let (name, wording) = line.split_once(" = ").expect("a wording has a name");
            let (pattern, meaning) = match wording.split_once(" =>") {
                Some((pattern, " *")) => (pattern, Meant::All),
                Some((pattern, meaning)) => (pattern, Meant::Pieces(pieces(meaning))),
                None => (wording, Meant::Facts),
            };
            let mut words = pattern.split_whitespace();
            let pattern = grammar.alternatives(&mut words).0;
            let id = grammar.declare(name.trim());
            grammar.phrases[id]
                .wordings
                .push(Wording { pattern, meaning });
        }
        grammar
    }

    pub fn id(&self, name: &str) -> usize {
        self.ids[name]
    }

    fn declare(&mut self, name: &'static str) -> usize {
        *self.ids.entry(name).or_insert_with(|| {
            self.phrases.push(Phrase {
                name,
                wordings: Vec::new(),
            });
            self.phrases.len() - 1
        })
    }

    /// Up to a closing bracket, which is returned with its `?` or `*`.
    fn alternatives(
        &mut self,
        words: &mut dyn Iterator<Item = &'static str>,
    ) -> (Pattern, &'static str) {
        let mut choices = Vec::new();
        let mut sequence = Vec::new();
        let closer = loop {
            match words.next().unwrap_or(")") {
                closer @ (")" | ")?" | ")*") => break closer,
                "|" => choices.push(Pattern::Sequence(std::mem::take(&mut sequence))),
                word => sequence.push(self.element(word, words)),
            }
        };
        choices.push(Pattern::Sequence(sequence));
        (Pattern::Either(choices), closer)
    }

    fn element(
        &mut self,
        word: &'static str,
        words: &mut dyn Iterator<Item = &'static str>,
    ) -> Pattern {
        if let Some(rest) = word.strip_prefix(['!', '&']) {
            return Pattern::Ahead(Box::new(self.element(rest, words)), word.starts_with('&'));
        }
        let bare = word.trim_end_matches(['?', '*']);
        let (pattern, ending) = match bare
            .strip_prefix('<')
            .and_then(|rest| rest.strip_suffix('>'))
        {
            Some(label) => {
                let id = self.declare(label.trim_end_matches(|c: char| c.is_ascii_digit()));
                (Pattern::Phrase { id, label }, word)
            }
            None if word == "(" => self.alternatives(words),
            None if bare.len() == 3 && bare.starts_with('\'') => {
                (Pattern::Words(vec![vec![bare[1..2].to_owned()]]), word)
            }
            None => (Pattern::Words(bare.split('/').map(spelled).collect()), word),
        };
        match ending.chars().last() {
            Some('?') => Pattern::Optional(Box::new(pattern)),
            Some('*') => Pattern::Repeated(Box::new(pattern)),
            _ => pattern,
        }
    }
}

fn spelled(word: &str) -> Vec<String> {
    tokens::split(word)
        .iter()
        .map(|token| token.text.to_lowercase())
        .collect()
}

fn pieces(mut meaning: &'static str) -> Vec<Piece> {
    let mut pieces = Vec::new();
    while let Some((before, (inside, after))) = meaning
        .split_once('{')
        .and_then(|(before, rest)| Some((before, rest.split_once('}')?)))
    {
        let (label, subject) = inside
            .split_once('@')
            .map_or((inside, None), |(label, subject)| {
                (label, Some(Box::new(piece(subject))))
            });
        pieces.extend([
            Piece::Tokens(fixed(before)),
            Piece::Phrase { label, subject },
        ]);
        meaning = after;
    }
    pieces.push(Piece::Tokens(fixed(meaning)));
    pieces
}

fn piece(text: &'static str) -> Piece {
    match text
        .chars()
        .all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-')
    {
        true => Piece::Phrase {
            label: text,
            subject: None,
        },
        false => Piece::Tokens(fixed(text)),
    }
}

/// A meaning's own tokens. Those in capitals stand where a variable would.
fn fixed(text: &str) -> Vec<Token> {
    let mut fixed = tokens::split(text);
    for token in &mut fixed {
        let written = &text[token.span.clone()];
        if token.kind == Kind::Word && written.chars().all(|c| c.is_ascii_uppercase()) {
            (token.kind, token.text) = (Kind::Name, written.into());
        }
        token.is_apart = true;
    }
    fixed
}
