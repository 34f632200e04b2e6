//! Reads names with subscripts, as statements print them: `a_i` is `a`, and `a_{i+1}` is `a[i+1]`.
//! A name that the layout declares in full, as `x_1 x_2` does, stays as it is.

use super::tokens::{Kind, Token};
use super::{Mistake, lexer};

/// Subscripts that stand for any element.
const GENERAL: [&str; 6] = ["i", "j", "k", "ij", "i,j", "i,j,k"];

struct Subscripted<'a> {
    base: &'a str,
    /// Without braces.
    subscript: &'a str,
}

impl<'a> Subscripted<'a> {
    fn of(name: &'a str) -> Option<Self> {
        let (base, subscript) = name.split_once("_{").or_else(|| name.rsplit_once('_'))?;
        let subscript = subscript.strip_suffix('}').unwrap_or(subscript);
        (!base.is_empty() && !subscript.is_empty()).then_some(Self { base, subscript })
    }

    fn is_general(&self) -> bool {
        GENERAL.contains(&self.subscript)
    }
}

/// The names that a layout gives, once `a_i` has become `a` wherever that leaves it a name of its own.
fn plain_names<'a>(declared: &[&'a str]) -> Vec<&'a str> {
    let base_of = |name| Subscripted::of(name).map_or(name, |it| it.base);
    let plain = |&name: &&'a str| {
        let mut rivals = declared.iter().filter(|&&other| other != name);
        match Subscripted::of(name) {
            Some(it) if it.is_general() && rivals.all(|&other| base_of(other) != it.base) => {
                it.base
            }
            _ => name,
        }
    };
    declared.iter().map(plain).collect()
}

pub fn resolve(
    tokens: &[Token],
    declared: &[&str],
    characters: &[char],
) -> Result<Vec<Token>, Mistake> {
    let names = plain_names(declared);
    let mut resolved = Vec::new();
    for statement in tokens.split_inclusive(|token| token.kind == Kind::Break) {
        for token in statement {
            let Some(own) = subscripted(token, &names) else {
                resolved.push(token.clone());
                continue;
            };
            let others = statement
                .iter()
                .filter_map(|other| subscripted(other, &names));
            let mut rivals =
                others.filter(|other| other.base == own.base && other.subscript != own.subscript);
            let rival = rivals.next();
            let is_one_place = |it: &Subscripted| it.is_general() && it.subscript.len() == 1;
            if is_one_place(&own) && rival.as_ref().is_some_and(is_one_place) {
                let cause = "a rule cannot be about every two elements; say what it comes to";
                let example = "distinct(a)   or   sorted(a)   or   a[i] != a[i+1]";
                return Err(Mistake::new(token.at, cause, example));
            }
            resolved.push(token.as_a(Kind::Name(own.base.to_owned())));
            if !own.is_general() || rival.is_some() {
                resolved.extend(places(token, &own, characters)?);
            }
        }
    }
    Ok(resolved)
}

fn subscripted<'a>(token: &'a Token, names: &[&str]) -> Option<Subscripted<'a>> {
    match &token.kind {
        Kind::Name(name) if !names.contains(&name.as_str()) => {
            Subscripted::of(name).filter(|it| names.contains(&it.base))
        }
        _ => None,
    }
}

/// The subscript as places in brackets.
fn places(name: &Token, own: &Subscripted, characters: &[char]) -> Result<Vec<Token>, Mistake> {
    let sign = |sign| name.as_a(Kind::Sign(sign));
    let start = name.at + own.base.chars().count() + "_".len();
    let mut places = vec![sign('[')];
    for token in lexer::tokens(&characters[..name.end], start)? {
        match token.kind {
            Kind::Sign('{' | '}') => {}
            Kind::Sign(',') => places.extend([sign(']'), sign('[')]),
            _ => places.push(token),
        }
    }
    places.push(sign(']'));
    Ok(places)
}
