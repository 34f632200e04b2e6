//! An input as lines of tokens, and edits that leave the original untouched.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

/// A token's line, and its place in that line.
pub type Place = (usize, usize);

pub struct Document<'a> {
    pub lines: Vec<Vec<&'a str>>,
}

/// The value of a token that is written as an integer usually is.
pub fn integer(token: &str) -> Option<i128> {
    let digits = token.strip_prefix('-').unwrap_or(token);
    token
        .parse()
        .ok()
        .filter(|_| !token.starts_with('+') && (token == "0" || !digits.starts_with('0')))
}

/// Something to take out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cut {
    Lines(Range<usize>),
    /// The same tokens of each of these lines.
    Tokens(Range<usize>, Range<usize>),
    /// The same characters of one token in each of these lines.
    Characters(Range<usize>, usize, Range<usize>),
    ScatteredLines(HashSet<usize>),
    ScatteredTokens(HashSet<Place>),
}

impl Cut {
    fn takes_line(&self, line: usize) -> bool {
        match self {
            Self::Lines(lines) => lines.contains(&line),
            Self::ScatteredLines(lines) => lines.contains(&line),
            _ => false,
        }
    }

    fn takes_token(&self, place: Place) -> bool {
        match self {
            Self::Tokens(lines, tokens) => lines.contains(&place.0) && tokens.contains(&place.1),
            Self::ScatteredTokens(places) => places.contains(&place),
            _ => false,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Edit {
    pub cuts: Vec<Cut>,
    pub replacements: HashMap<Place, String>,
}

impl<'a> Document<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            lines: text.lines().map(|line| line.split(' ').collect()).collect(),
        }
    }

    pub fn tokens(&self) -> impl Iterator<Item = (Place, &'a str)> {
        let lines = self.lines.iter().enumerate();
        lines.flat_map(|(line, tokens)| {
            tokens
                .iter()
                .enumerate()
                .map(move |(index, &token)| ((line, index), token))
        })
    }

    pub fn integers(&self) -> impl Iterator<Item = (Place, i128)> {
        self.tokens()
            .filter_map(|(place, token)| Some((place, integer(token)?)))
    }

    pub fn render(&self, edit: &Edit) -> String {
        let mut text = String::new();
        for (line, tokens) in self.lines.iter().enumerate() {
            if edit.cuts.iter().any(|cut| cut.takes_line(line)) {
                continue;
            }
            let is_kept =
                |&index: &usize| !edit.cuts.iter().any(|cut| cut.takes_token((line, index)));
            for (written, index) in (0..tokens.len()).filter(is_kept).enumerate() {
                text.extend((written > 0).then_some(' '));
                let gone = edit.cuts.iter().find_map(|cut| match cut {
                    Cut::Characters(lines, token, gone)
                        if lines.contains(&line) && *token == index =>
                    {
                        Some(gone)
                    }
                    _ => None,
                });
                let token = edit
                    .replacements
                    .get(&(line, index))
                    .map_or(tokens[index], String::as_str);
                match gone {
                    Some(gone) => text.extend(
                        token
                            .chars()
                            .enumerate()
                            .filter(|(at, _)| !gone.contains(at))
                            .map(|(_, mark)| mark),
                    ),
                    None => text.push_str(token),
                }
            }
            text.push('\n');
        }
        text
    }
}
