//! Matches the [grammar](super::grammar)'s phrases against tokens.
//!
//! These phrases are built in, and mean the tokens that they match:
//!
//! | phrase | matches |
//! |---|---|
//! | `term`, `chain` | the longest [formula](super::formula) of that kind |
//! | `name` | a variable with its subscripts |
//! | `number`, `quoted` | one token |
//! | `word`, `token` | one token, and means nothing |
//! | `letters` | a sign, or letters outside any formula, which it quotes |
//! | `head` | the first syllables of a Korean word, which it quotes |
//! | `end` | the end |
//! | `start` | the start of a Korean word, or any other token |
//! | `gloss`, `anything` | one or more tokens, and means nothing; a gloss has no `alarm` in it |

use super::formula::Term;
use super::grammar::{Grammar, Meant, Pattern, Piece, Wording, bit};
use super::parser::Parser;
use super::tokens::{Kind, Token};
use std::cell::Cell;
use std::rc::Rc;

/// How many different meanings of the same words are kept.
const MEANINGS: usize = 4;
#[cfg(test)]
pub const BUILT_IN: &[&str] = &[
    "term", "chain", "name", "number", "quoted", "word", "token", "letters", "head", "end",
    "start", "gloss", "anything",
];
const VALUES: [&str; 5] = ["term", "name", "number", "quoted", "letters"];

pub type Meaning = Rc<[Token]>;
/// Where each match ends: the longest first, and then the preferred.
type Matches = Rc<Vec<(usize, Meaning)>>;

/// A match so far.
#[derive(Clone, PartialEq)]
struct State {
    at: usize,
    found: Vec<(&'static str, Meaning)>,
}

pub struct Matcher<'a> {
    grammar: &'a Grammar,
    tokens: &'a [Token],
    /// For each place, and in it for each phrase.
    known: Vec<Option<Matches>>,
    /// Steps that are left for the whole statement. Without any, nothing matches.
    fuel: &'a Cell<usize>,
    /// For each place, where the `noise` that starts there ends. Empty unless it is lenient.
    after_noise: Vec<usize>,
}

impl<'a> Matcher<'a> {
    pub fn new(grammar: &'a Grammar, tokens: &'a [Token], fuel: &'a Cell<usize>) -> Self {
        Self {
            grammar,
            tokens,
            known: vec![None; (tokens.len() + 1) * grammar.phrases.len()],
            fuel,
            after_noise: Vec::new(),
        }
    }

    /// Lets `noise` stand before any word of a wording, and lets that word be misspelled.
    pub fn lenient(mut self) -> Self {
        let noise = self.grammar.id("noise");
        let places = 0..=self.tokens.len();
        let end = |at| self.phrase(noise, at).first().map_or(at, |(end, _)| *end);
        self.after_noise = places.map(end).collect();
        self.known.fill(None);
        self
    }

    /// The meanings of all the tokens as this phrase.
    pub fn whole(&mut self, phrase: &str) -> Vec<Meaning> {
        let matches = self.phrase(self.grammar.id(phrase), 0);
        let whole = matches.iter().filter(|(end, _)| *end == self.tokens.len());
        whole.map(|(_, meaning)| meaning.clone()).collect()
    }

    /// The meaning of the longest match at each place where this phrase starts.
    pub fn search(&mut self, phrase: &str) -> Vec<Meaning> {
        let id = self.grammar.id(phrase);
        let places = 0..self.tokens.len().min(self.fuel.get());
        let longest = |at| Some(self.phrase(id, at).first()?.1.clone());
        places.filter_map(longest).collect()
    }

    fn phrase(&mut self, id: usize, at: usize) -> Matches {
        let key = at * self.grammar.phrases.len() + id;
        if let Some(matches) = &self.known[key] {
            return matches.clone();
        }
        let phrase = &self.grammar.phrases[id];
        let mut matches = match phrase.wordings.is_empty() {
            true => self.built_in(phrase.name, at),
            false => Vec::new(),
        };
        let next = self.tokens.get(at).filter(|_| self.after_noise.is_empty());
        let opener = next.map_or(u128::MAX, |next| bit(&next.text));
        for wording in phrase.wordings.iter().filter(|it| it.openers & opener != 0) {
            let mut ends = Vec::new();
            self.advance(
                &wording.pattern,
                &State {
                    at,
                    found: Vec::new(),
                },
                &mut ends,
            );
            for state in ends {
                let found = (state.at, meaning(wording, &state));
                if matches.iter().filter(|(end, _)| *end == state.at).count() < MEANINGS
                    && !matches.contains(&found)
                {
                    matches.push(found);
                }
            }
        }
        matches.sort_by_key(|(end, _)| std::cmp::Reverse(*end));
        let matches = Rc::new(matches);
        self.known[key] = Some(matches.clone());
        matches
    }

    /// Adds to `ends` each way in which the pattern can go on from `state`.
    fn advance(&mut self, pattern: &Pattern, state: &State, ends: &mut Vec<State>) {
        let Some(fuel) = self.fuel.get().checked_sub(1 + ends.len() / 4) else {
            return self.fuel.set(0);
        };
        self.fuel.set(fuel);
        match pattern {
            Pattern::Words(spellings) => {
                let after_noise = self.after_noise.get(state.at).copied();
                let fits = |(word, token): (&String, &Token)| {
                    token.is(word) || (after_noise.is_some() && token.resembles(word))
                };
                let later = after_noise.filter(|&at| at > state.at);
                for start in [state.at].into_iter().chain(later) {
                    let rest = &self.tokens[start..];
                    for words in spellings {
                        if words.len() <= rest.len() && words.iter().zip(rest).all(fits) {
                            let (at, found) = (start + words.len(), state.found.clone());
                            keep(ends, State { at, found });
                        }
                    }
                }
            }
            Pattern::Phrase { id, label } => {
                for (at, meaning) in self.phrase(*id, state.at).iter() {
                    let mut found = state.found.clone();
                    found.extend((!meaning.is_empty()).then(|| (*label, meaning.clone())));
                    keep(ends, State { at: *at, found });
                }
            }
            Pattern::Sequence(patterns) => self.sequence(patterns, state, ends),
            Pattern::Either(choices) => choices
                .iter()
                .for_each(|choice| self.advance(choice, state, ends)),
            Pattern::Optional(inner) => {
                self.advance(inner, state, ends);
                keep(ends, state.clone());
            }
            Pattern::Repeated(inner) => {
                let mut reached = vec![state.clone()];
                let mut next = 0;
                while let Some(state) = reached.get(next).cloned() {
                    self.advance(inner, &state, &mut reached);
                    next += 1;
                }
                reached
                    .into_iter()
                    .rev()
                    .for_each(|state| keep(ends, state));
            }
            Pattern::Ahead(inner, is_wanted) => {
                let mut ahead = Vec::new();
                self.advance(inner, state, &mut ahead);
                if ahead.is_empty() != *is_wanted {
                    keep(ends, state.clone());
                }
            }
        }
    }

    fn sequence(&mut self, patterns: &[Pattern], state: &State, ends: &mut Vec<State>) {
        let mut states = Vec::new();
        self.advance(&patterns[0], state, &mut states);
        for pattern in &patterns[1..] {
            if states.is_empty() {
                return;
            }
            for state in std::mem::take(&mut states) {
                self.advance(pattern, &state, &mut states);
            }
        }
        states.into_iter().for_each(|state| keep(ends, state));
    }

    fn built_in(&mut self, name: &str, at: usize) -> Vec<(usize, Meaning)> {
        let nothing = |end: usize| (end, Meaning::from([]));
        let Some(token) = self.tokens.get(at) else {
            return (name == "end").then(|| nothing(at)).into_iter().collect();
        };
        let mut parser = Parser::new(self.tokens, at);
        let one = |is_match: bool| is_match.then_some(at + 1);
        let end = match name {
            "term" => parser
                .term()
                .filter(|term| *term != Term::Dots)
                .map(|_| parser.at),
            "chain" => parser.chain().map(|_| parser.at),
            "name" => parser.atom().filter(|_| token.is_name()).map(|_| parser.at),
            "number" => one(token.kind == Kind::Number),
            "quoted" => one(token.kind == Kind::Quoted),
            "word" if !matches!(token.kind, Kind::Word | Kind::Letter) => None,
            "word" | "token" => return vec![nothing(at + 1)],
            "start" => token.is_apart.then_some(at),
            "end" => None,
            "letters" if matches!(token.kind, Kind::Letter | Kind::Sign) => {
                return vec![(
                    at + 1,
                    [Token {
                        kind: Kind::Quoted,
                        ..token.clone()
                    }]
                    .into(),
                )];
            }
            "letters" => None,
            "head" => {
                let syllables =
                    self.tokens[at..]
                        .iter()
                        .enumerate()
                        .take_while(|(length, next)| {
                            next.kind == Kind::Word && next.is_apart == (*length == 0)
                        });
                let mut noun = String::new();
                return syllables
                    .map(|(length, next)| {
                        noun.push_str(&next.text);
                        (
                            at + length + 1,
                            [Token {
                                kind: Kind::Quoted,
                                text: noun.as_str().into(),
                                ..token.clone()
                            }]
                            .into(),
                        )
                    })
                    .collect();
            }
            "anything" => return (at + 1..=self.tokens.len()).map(nothing).collect(),
            "gloss" => {
                let alarm = self.grammar.id("alarm");
                let length = (at..self.tokens.len())
                    .take_while(|&at| self.phrase(alarm, at).is_empty())
                    .count();
                return (at + 1..=at + length).map(nothing).collect();
            }
            _ => unreachable!("the phrase `{name}` has no wording"),
        };
        self.fuel
            .set(self.fuel.get().saturating_sub(4 * parser.steps));
        end.map(|end| (end, self.tokens[at..end].into()))
            .into_iter()
            .collect()
    }
}

fn keep(states: &mut Vec<State>, state: State) {
    let mut rivals = states.iter().filter(|rival| rival.at == state.at);
    if rivals.clone().count() < MEANINGS && !rivals.any(|rival| *rival == state) {
        states.push(state);
    }
}

fn meaning(wording: &Wording, state: &State) -> Meaning {
    match &wording.meaning {
        Meant::Pieces(pieces) => pieces
            .iter()
            .flat_map(|piece| filled(piece, state))
            .collect(),
        meant => {
            let is_value = |label: &str| VALUES.contains(&label.trim_end_matches(char::is_numeric));
            let found = state
                .found
                .iter()
                .filter(|(label, _)| matches!(meant, Meant::All) || !is_value(label));
            found
                .flat_map(|(_, meaning)| meaning.iter().cloned())
                .collect()
        }
    }
}

fn filled(piece: &Piece, state: &State) -> Vec<Token> {
    let (wanted, subject) = match piece {
        Piece::Tokens(fixed) => return fixed.clone(),
        Piece::Phrase { label, subject } => (label, subject),
    };
    let found = state.found.iter().filter(|(label, _)| label == wanted);
    let tokens = found.flat_map(|(_, meaning)| meaning.iter());
    let with_subject = |token: &Token| match subject {
        Some(subject) if token.is("@") => filled(subject, state),
        _ => vec![token.clone()],
    };
    tokens.flat_map(with_subject).collect()
}
