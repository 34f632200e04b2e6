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

const SOURCES: [&str; 6] = [
    include_str!("phrases/formulas.txt"),
    include_str!("phrases/korean.txt"),
    include_str!("phrases/english-lines.txt"),
    include_str!("phrases/english-rules.txt"),
    include_str!("phrases/english-shapes.txt"),
    include_str!("phrases/signs.txt"),
];

/// The one bit that no word has.
const EMPTY: u128 = 1 << 127;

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
    /// The [`bit`] of each word with which it can start. Most wordings need not be tried at most places.
    pub openers: u128,
}

/// A cheap hash of a word, in either case.
pub fn bit(word: &str) -> u128 {
    let mix = |hash: u32, byte: u8| hash.wrapping_mul(31).wrapping_add(u32::from(byte | 32));
    1 << (word.bytes().fold(0, mix) % 127)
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
            grammar.phrases[id].wordings.push(Wording {
                pattern,
                meaning,
                openers: 0,
            });
        }
        let mut known = HashMap::new();
        for id in 0..grammar.phrases.len() {
            for at in 0..grammar.phrases[id].wordings.len() {
                let opening =
                    grammar.opening(&grammar.phrases[id].wordings[at].pattern, &mut known);
                grammar.phrases[id].wordings[at].openers = if opening & EMPTY == 0 {
                    opening
                } else {
                    u128::MAX
                };
            }
        }
        grammar
    }

    /// The bits of the pattern's first words, with `EMPTY` if it can match no token.
    fn opening(&self, pattern: &Pattern, known: &mut HashMap<usize, u128>) -> u128 {
        match pattern {
            Pattern::Words(spellings) => {
                spellings.iter().fold(0, |all, words| all | bit(&words[0]))
            }
            Pattern::Phrase { id, .. } if let Some(&opening) = known.get(id) => opening,
            Pattern::Phrase { id, .. } => {
                // A built-in phrase, or one that is being worked out, may start with anything.
                known.insert(*id, u128::MAX);
                let wordings = &self.phrases[*id].wordings;
                let built_in = if wordings.is_empty() { u128::MAX } else { 0 };
                let opening = wordings.iter().fold(built_in, |all, wording| {
                    all | self.opening(&wording.pattern, known)
                });
                known.insert(*id, opening);
                opening
            }
            Pattern::Sequence(patterns) => {
                patterns.iter().fold(EMPTY, |all, next| match all & EMPTY {
                    0 => all,
                    _ => all & !EMPTY | self.opening(next, known),
                })
            }
            Pattern::Either(choices) => choices
                .iter()
                .fold(0, |all, choice| all | self.opening(choice, known)),
            Pattern::Optional(inner) | Pattern::Repeated(inner) => {
                EMPTY | self.opening(inner, known)
            }
            Pattern::Ahead(..) => EMPTY,
        }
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
