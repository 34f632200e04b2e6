//! The rules that say what kind of value a name is. A name without one is an integer.

use super::productions::ImplicitClass;
use crate::format::expr::Relation;
use crate::format::syntax::{
    Assertion, Claim, Class, Compared, Mistake, Number, Source, Term, TermKind,
};
use std::collections::BTreeMap;

const MAX_PLACES: i128 = 18;

#[derive(Clone, Copy)]
pub enum Kind<'a> {
    Word(&'a Class),
    Listed,
    Decimal { places: u32, is_padded: bool },
}

#[derive(Clone, Copy)]
pub struct Domain<'a> {
    pub kind: Kind<'a>,
    pub term: &'a Term,
    pub source: &'a Source,
}

#[derive(Default)]
pub struct Domains<'a> {
    pub by_name: BTreeMap<&'a str, Domain<'a>>,
}

/// The name of which a comparison gives the decimals, if that is what it does.
pub fn decimals_subject(compared: &Compared) -> Option<&Term> {
    let sides = [&compared.left, &compared.right];
    sides
        .into_iter()
        .find_map(|side| side.call_of("decimals")?.first())
}

impl<'a> Domains<'a> {
    pub fn gather(
        rules: &'a [Assertion],
        implicit_classes: &'a [ImplicitClass],
        vocabulary: &mut Vec<String>,
    ) -> Result<Self, Mistake> {
        let mut domains = Self::default();
        for Assertion { claim, source } in rules {
            match claim {
                Claim::InClass { subjects, class } => {
                    for term in subjects {
                        domains.declare(Domain {
                            kind: Kind::Word(class),
                            term,
                            source,
                        })?;
                    }
                }
                Claim::AnyOf(any_of) => {
                    if let [compared] = any_of.as_slice()
                        && let Some(term) = decimals_subject(compared)
                        && let Some(kind) = decimal_kind(compared)?
                    {
                        domains.declare(Domain { kind, term, source })?;
                    }
                }
                _ => {}
            }
        }
        for ImplicitClass {
            term,
            class,
            source,
        } in implicit_classes
        {
            let kind = Kind::Word(class);
            if term
                .bare_name()
                .is_none_or(|name| !domains.by_name.contains_key(name))
            {
                domains.declare(Domain { kind, term, source })?;
            }
        }
        for Assertion { claim, source } in rules {
            if let Claim::InList {
                subject: term,
                options,
            } = claim
                && let Some(name) = term.bare_name()
                && options
                    .iter()
                    .any(|option| matches!(option.kind, TermKind::Quoted(_)))
            {
                domains.by_name.entry(name).or_insert(Domain {
                    kind: Kind::Listed,
                    term,
                    source,
                });
                vocabulary.extend(options.iter().filter_map(spelling));
            }
        }
        vocabulary.sort();
        vocabulary.dedup();
        Ok(domains)
    }

    fn declare(&mut self, domain: Domain<'a>) -> Result<(), Mistake> {
        let at = domain.term.at;
        let Some(name) = domain.term.bare_name() else {
            let example = r#"s in [a-z]{n}; s[1] in {"a", "b"}"#;
            return Err(Mistake::new(at, "this rule is about a whole name", example));
        };
        match self.by_name.insert(name, domain) {
            None => Ok(()),
            Some(earlier) => {
                let cause = format!("`{}` already says what `{name}` is", earlier.source.text);
                Err(Mistake::new(at, cause, "s in [a-z]{1,50}; len(s) <= n"))
            }
        }
    }
}

/// The text that a literal stands for when it is compared with a word or a character.
pub fn spelling(term: &Term) -> Option<String> {
    match &term.kind {
        TermKind::Quoted(text) => Some(text.clone()),
        TermKind::Number(Number {
            digits, places: 0, ..
        }) => Some(digits.to_string()),
        _ => None,
    }
}

/// `None` for the lower bound in `0 <= decimals(x) <= 6`, which says nothing.
fn decimal_kind(compared: &Compared) -> Result<Option<Kind<'static>>, Mistake> {
    let (relation, limit) = match compared.left.call_of("decimals") {
        Some(_) => (compared.relation, &compared.right),
        None => (compared.relation.mirrored(), &compared.left),
    };
    let digits = match limit.kind {
        TermKind::Number(Number {
            digits, places: 0, ..
        }) => Some(digits),
        _ => None,
    };
    let places = match (relation, digits) {
        (Relation::AtLeast, Some(0)) => return Ok(None),
        (Relation::AtMost | Relation::Equal, Some(digits @ 0..=MAX_PLACES)) => digits,
        (Relation::Below, Some(digits @ 1..=MAX_PLACES)) => digits - 1,
        _ => {
            let cause =
                format!("give the most decimals, or their exact number, up to {MAX_PLACES}");
            return Err(Mistake::new(
                limit.at,
                cause,
                "decimals(x) <= 6   or   decimals(x) = 2",
            ));
        }
    };
    Ok(Some(Kind::Decimal {
        places: places as u32,
        is_padded: relation == Relation::Equal,
    }))
}
