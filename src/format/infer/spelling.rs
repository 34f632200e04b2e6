//! How the format language writes signs, words, numbers and character classes.

use super::layout::Role;
use super::model::{Field, Kind};
use super::rule::Relation;
use std::collections::BTreeSet;

/// Numbers that end in this many zeros are written as `2e5`.
const ZEROS_FOR_AN_EXPONENT: usize = 4;
/// This many consecutive characters are written as `a-d`.
const SHORTEST_RUN: usize = 4;

pub fn joined(parts: impl Iterator<Item = String>, separator: &str) -> String {
    parts.collect::<Vec<_>>().join(separator)
}

pub fn sign(relation: Relation) -> &'static str {
    match relation {
        Relation::Equal => "=",
        Relation::AtMost => "<=",
        Relation::Below => "<",
        Relation::AtLeast => ">=",
        Relation::Above => ">",
        Relation::Differs => "!=",
    }
}

pub fn quoted(word: &str) -> String {
    format!("\"{}\"", word.replace('\\', "\\\\").replace('"', "\\\""))
}

pub fn literal(kind: Kind, word: &str) -> String {
    match kind {
        Kind::Word => quoted(word),
        _ => word.to_owned(),
    }
}

pub fn number(kind: Kind, measure: i64) -> String {
    let spelled = kind.spell(measure);
    let plain = match kind {
        Kind::Decimal { .. } => spelled.trim_end_matches('0').trim_end_matches('.'),
        _ => &spelled,
    };
    let leading = plain.trim_end_matches('0');
    let zeros = plain.len() - leading.len();
    match zeros >= ZEROS_FOR_AN_EXPONENT && leading.trim_start_matches('-').len() == 1 {
        true => format!("{leading}e{zeros}"),
        false => plain.to_owned(),
    }
}

pub fn class(field: &Field) -> String {
    let mut alphabet: BTreeSet<char> = field.alphabet.clone();
    // It is the space that makes a class read a whole line.
    if field.site.role == Role::Text {
        alphabet.insert(' ');
    }
    let characters: Vec<char> = alphabet.into_iter().collect();
    // `0-9:` reads better than `0-:`, but `!-~` better than its parts.
    let has_all = ('!'..='~').all(|character| characters.contains(&character));
    let escaped = |&character: &char| match character {
        '\\' | '[' | ']' | '-' | '^' | ',' | '|' | ';' | '~' if !has_all => {
            format!("\\{character}")
        }
        _ => character.to_string(),
    };
    let runs = characters.chunk_by(|&one, &next| {
        let are_alike = has_all || (one.is_alphanumeric() && next.is_alphanumeric());
        are_alike && u32::from(one) + 1 == u32::from(next)
    });
    // `[0-35]` would look like a range of numbers.
    let digits = characters
        .iter()
        .filter(|each| each.is_ascii_digit())
        .count();
    let is_plain = |run: &[char]| !run[0].is_ascii_digit() || run.len() == digits;
    let run = |run: &[char]| match run {
        [first, .., last] if run.len() >= SHORTEST_RUN && is_plain(run) => {
            format!("{}-{}", escaped(first), escaped(last))
        }
        _ => joined(run.iter().map(escaped), ""),
    };
    joined(runs.map(run), "")
}
