//! Turns a format's `::=` lines, or the brackets of a class, into a grammar's plain alternatives.

use crate::format::grammar::{Alternatives, NameId, START, Symbol};
use crate::format::syntax::{
    Assertion, Claim, Class, GRAMMAR_EXAMPLE, Length, Mistake, Part, Source, Term,
};
use crate::model::text;
use std::collections::{BTreeMap, BTreeSet};

/// Keeps the tables of any grammar quick to work out.
const MAX_SYMBOLS: usize = 1000;
const BRACKETS: [[char; 2]; 4] = [['(', ')'], ['[', ']'], ['{', '}'], ['<', '>']];

/// A name and all that it uses.
pub struct Lowered<'a> {
    rules: &'a [Assertion],
    pub names: Vec<Alternatives>,
    /// The names that the format spells out, each with a place where it is used.
    pub spelled: BTreeMap<&'a str, (NameId, usize)>,
    symbols: usize,
}

fn definitions(rules: &[Assertion]) -> impl Iterator<Item = (&str, &Vec<Vec<Part>>, usize)> {
    rules.iter().filter_map(|rule| match &rule.claim {
        Claim::Production { name, alternatives } => {
            Some((name.as_str(), alternatives, rule.source.at))
        }
        _ => None,
    })
}

impl<'a> Lowered<'a> {
    pub fn new(rules: &'a [Assertion], start: &'a Term) -> Result<Self, Mistake> {
        let mut lowered = Self {
            rules,
            names: Vec::new(),
            spelled: BTreeMap::new(),
            symbols: 0,
        };
        lowered.named(start.bare_name().unwrap_or_default(), start.at)?;
        let is_pending = |names: &[Alternatives], id: NameId| names[id].is_empty();
        while let Some((&name, &(id, _))) = lowered
            .spelled
            .iter()
            .find(|(_, it)| is_pending(&lowered.names, it.0))
        {
            for (_, alternatives, at) in definitions(rules).filter(|it| it.0 == name) {
                let alternatives = lowered.alternatives(alternatives, at)?;
                lowered.names[id].extend(alternatives);
            }
        }
        Ok(lowered)
    }

    /// Every character that it has, in order.
    fn alphabet(&self) -> Vec<char> {
        let mut alphabet = BTreeSet::new();
        for symbol in self.names.iter().flatten().flatten() {
            if let Symbol::Class(class) = symbol {
                alphabet.extend(class);
            }
        }
        alphabet.into_iter().collect()
    }

    fn named(&mut self, name: &'a str, at: usize) -> Result<Symbol, Mistake> {
        if let Some(&(id, _)) = self.spelled.get(name) {
            return Ok(Symbol::Name(id));
        }
        let defined = || definitions(self.rules).map(|(name, ..)| name);
        if defined().all(|other| other != name) {
            let hint = text::suggestion(name, defined().filter(|_| name.chars().count() > 1));
            let cause = format!("no line with `::=` defines `{name}`; text goes in quotes.{hint}");
            return Err(Mistake::new(at, cause, GRAMMAR_EXAMPLE));
        }
        self.spelled.insert(name, (self.names.len(), at));
        Ok(self.unnamed(Vec::new()))
    }

    fn unnamed(&mut self, alternatives: Alternatives) -> Symbol {
        self.names.push(alternatives);
        Symbol::Name(self.names.len() - 1)
    }

    fn count(&mut self, symbols: usize, at: usize) -> Result<(), Mistake> {
        self.symbols += symbols;
        if self.symbols > MAX_SYMBOLS {
            let cause =
                format!("a grammar has at most {MAX_SYMBOLS} symbols, counting each repeat");
            return Err(Mistake::new(at, cause, "w ::= [a-z]+"));
        }
        Ok(())
    }

    fn alternatives(
        &mut self,
        alternatives: &'a [Vec<Part>],
        at: usize,
    ) -> Result<Alternatives, Mistake> {
        let mut lowered = Vec::new();
        for parts in alternatives {
            let mut symbols = Vec::new();
            for part in parts {
                symbols.extend(self.part(part, at)?);
            }
            self.count(1, at)?;
            lowered.push(symbols);
        }
        Ok(lowered)
    }

    fn part(&mut self, part: &'a Part, at: usize) -> Result<Vec<Symbol>, Mistake> {
        let symbols = match part {
            Part::Text(text) => text.chars().map(|only| Symbol::Class(vec![only])).collect(),
            Part::Class(class) => vec![Symbol::Class(class.clone())],
            Part::Name { name, at } => vec![self.named(name, *at)?],
            Part::Group(alternatives) => {
                let alternatives = self.alternatives(alternatives, at)?;
                vec![self.unnamed(alternatives)]
            }
            Part::Repeated { part, least, most } => {
                let once = self.part(part, at)?;
                let optional = most.map_or(1, |most| most - least);
                self.count(optional * (once.len() + 1), at)?;
                let mut symbols = vec![once.clone(); *least].concat();
                symbols.extend(self.up_to(&once, most.map(|_| optional)));
                symbols
            }
        };
        self.count(symbols.len(), at)?;
        Ok(symbols)
    }

    /// A name for at most so many repeats, or for any number.
    fn up_to(&mut self, once: &[Symbol], most: Option<usize>) -> Option<Symbol> {
        let mut fewer = most.is_none().then_some(Symbol::Name(self.names.len()));
        for _ in 0..most.unwrap_or(1) {
            let more = once.iter().cloned().chain(fewer).collect();
            fewer = Some(self.unnamed(vec![Vec::new(), more]));
        }
        fewer
    }
}

/// The characters of a word that only a grammar describes.
pub struct ImplicitClass<'a> {
    pub term: &'a Term,
    pub class: Class,
    pub source: &'a Source,
}

/// One for each `s in e`. Refuses a line of a grammar that none of them uses.
pub fn implicit_classes(rules: &[Assertion]) -> Result<Vec<ImplicitClass<'_>>, Mistake> {
    let mut classes = Vec::new();
    let mut used = BTreeSet::new();
    for Assertion { claim, source } in rules {
        if let Claim::InGrammar {
            subject: term,
            start,
        } = claim
        {
            let lowered = Lowered::new(rules, start)?;
            let class = Class {
                characters: lowered.alphabet(),
                length: Some(Length::Any),
            };
            classes.push(ImplicitClass {
                term,
                class,
                source,
            });
            used.extend(lowered.spelled.into_keys());
        }
    }
    match definitions(rules).find(|(name, ..)| !used.contains(name)) {
        Some((name, _, at)) => Err(Mistake::new(
            at,
            format!("no rule uses `{name}`"),
            GRAMMAR_EXAMPLE,
        )),
        None => Ok(classes),
    }
}

/// The words of a class whose brackets match, unless it has no pair of them.
pub fn balanced(class: &[char]) -> Option<Vec<Alternatives>> {
    // Among other characters, `<` and `>` are more likely signs.
    let has_only_brackets = class.iter().all(|it| BRACKETS.as_flattened().contains(it));
    let pairs = &BRACKETS[..BRACKETS.len() - usize::from(!has_only_brackets)];
    let inner = Symbol::Name(START);
    let whole = pairs
        .iter()
        .filter(|pair| pair.iter().all(|it| class.contains(it)));
    let mut alternatives = Vec::from_iter(whole.map(|pair| {
        let [open, close] = pair.map(|only| Symbol::Class(vec![only]));
        vec![open, inner.clone(), close]
    }));
    alternatives.first()?;
    let others = class
        .iter()
        .copied()
        .filter(|it| !pairs.as_flattened().contains(it));
    alternatives.extend([
        vec![Symbol::Class(others.collect())],
        vec![inner.clone(), inner],
        Vec::new(),
    ]);
    Some(vec![alternatives])
}
