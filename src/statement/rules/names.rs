//! Rewrites a statement's formulas in the format's names.

use super::fields::Field;
use crate::statement::clauses::Place;
use crate::statement::diagram::taken_apart;
use crate::statement::formula::{Chain, Term};
use crate::statement::page::Part;
use std::collections::BTreeSet;

/// Marks a name that is the format's already.
const OWN: char = '#';

pub fn own(field: &Field) -> Term {
    Term::name(&format!("{OWN}{}", field.slot.name))
}

/// The fields, as a sentence at one place sees them.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub fields: &'a [Field],
    pub place: Place,
    /// The letters that the statement uses as subscripts.
    pub subscripts: &'a BTreeSet<String>,
}

/// A field, with the subscripts that choose among its values.
pub struct Reference<'a> {
    pub field: &'a Field,
    pub places: Vec<Term>,
}

impl<'a> Scope<'a> {
    /// Whether a subscript is a letter that runs over the places.
    pub fn is_index(&self, term: &Term) -> bool {
        let is_value = |letter| {
            self.fields.iter().any(|field| {
                field.slot.letter == letter && field.slot.key.is_empty() && field.levels == 0
            })
        };
        matches!(term, Term::Name(letter, _) if letter.trim_end_matches('\'').len() == 1 && !is_value(letter.as_str()))
    }

    pub fn is_declared(&self, letter: &str) -> bool {
        letter.starts_with(OWN) || self.fields.iter().any(|field| field.slot.letter == letter)
    }

    /// `x_i` stands for both `x_1` and `x_2` where the input has those two.
    pub fn references(&self, term: &Term) -> Vec<Reference<'a>> {
        let Some((letter, subscripts)) = term.as_name() else {
            return Vec::new();
        };
        let with = |is_its: &dyn Fn(&Field) -> bool| {
            self.fields
                .iter()
                .filter(|field| is_its(field))
                .collect::<Vec<_>>()
        };
        let mut family = with(&|field| {
            field.slot.letter == letter || letter.strip_prefix(OWN) == Some(&field.slot.name)
        });
        if family.is_empty() && !["i", "j", "k"].contains(&letter) {
            family = with(&|field| field.slot.letter.eq_ignore_ascii_case(letter));
        }
        let reference = |field: &'a Field| {
            let wanted = field.levels + usize::from(field.is_word) + field.slot.key.len();
            let mut places = match subscripts {
                [joined] if wanted >= 2 && !matches!(joined, Term::Binary('+' | '-', ..)) => {
                    taken_apart(joined)
                }
                _ => subscripts.to_vec(),
            };
            for part in field.slot.key.iter().flat_map(|part| {
                if subscripts.contains(part) {
                    vec![part.clone()]
                } else {
                    taken_apart(part)
                }
            }) {
                match places.iter().rposition(|place| *place == part) {
                    Some(at) => _ = places.remove(at),
                    None if subscripts.contains(&part) => places.clear(),
                    None => {
                        return letter
                            .starts_with(OWN)
                            .then_some(Reference { field, places });
                    }
                }
            }
            Some(Reference { field, places })
        };
        let mut exact: Vec<_> = family.iter().filter_map(|field| reference(field)).collect();
        if exact.iter().any(|found| !found.field.slot.key.is_empty()) {
            exact.retain(|found| !found.field.slot.key.is_empty());
        }
        if exact.is_empty()
            && subscripts
                .iter()
                .flat_map(taken_apart)
                .all(|subscript| self.is_index(&subscript))
        {
            exact.extend(family.into_iter().map(|field| Reference {
                field,
                places: Vec::new(),
            }));
            return exact;
        }
        // `u_i` is a value of a list, where queries have a `u` of their own.
        if !subscripts.is_empty() && exact.iter().any(|found| found.field.forms.is_empty()) {
            exact.retain(|found| found.field.forms.is_empty() || self.place.part == Part::Input);
        }
        // Of two values with one letter, a sentence among the lines speaks of the latest.
        if self.place.part == Part::Input && exact.len() > 1 {
            let latest = exact
                .iter()
                .rposition(|found| found.field.is_declared_by(self.place));
            return vec![exact.swap_remove(latest.unwrap_or(0))];
        }
        exact
    }

    pub fn reference(&self, term: &Term) -> Option<Reference<'a>> {
        let mut references = self.references(term);
        references.pop().filter(|_| references.is_empty())
    }

    /// The fields that a list names as wholes: `a_1, …, a_n`, `a_i` and `a` all name `a`.
    pub fn wholes(&self, terms: &[Term]) -> Option<Vec<&'a Field>> {
        let mut wholes: Vec<&Field> = Vec::new();
        for term in terms.iter().filter(|term| **term != Term::Dots) {
            let found = match term {
                Term::Call(function, members) if function == "tuple" || function == "set" => {
                    let dots = terms.iter().filter(|term| **term == Term::Dots);
                    self.wholes(&Vec::from_iter(members.iter().chain(dots).cloned()))?
                }
                _ => {
                    let references = self.references(term);
                    let is_whole = |found: &Reference| {
                        terms.contains(&Term::Dots)
                            || found.places.iter().all(|place| self.is_index(place))
                    };
                    let is_listed = terms.len() >= 3
                        && references.iter().all(|found| {
                            found.field.length.as_ref().and_then(Term::constant)
                                == Some(terms.len() as i128)
                        });
                    (!references.is_empty() && (is_listed || references.iter().all(is_whole)))
                        .then_some(())?;
                    references.iter().map(|found| found.field).collect()
                }
            };
            for field in found {
                if !wholes.iter().any(|known| std::ptr::eq(*known, field)) {
                    wholes.push(field);
                }
            }
        }
        Some(wholes)
    }

    /// The letters that run over places in a term, in the order in which they are met.
    pub fn indexes(&self, term: &Term) -> Vec<Term> {
        let places = term
            .parts()
            .into_iter()
            .filter_map(|part| self.reference(part))
            .flat_map(|found| found.places);
        let mut indexes = Vec::new();
        for place in places {
            for index in place.parts().into_iter().filter(|part| self.is_index(part)) {
                if !indexes.contains(index) {
                    indexes.push(index.clone());
                }
            }
        }
        indexes
    }

    /// Fails where two values run over their places apart, which the language cannot say.
    pub fn chain(&self, chain: &Chain) -> Option<Chain> {
        let mut sides = Vec::new();
        for side in &chain.sides {
            sides.push(self.spread(side)?);
        }
        let chain = Chain {
            sides,
            relations: chain.relations.clone(),
        };
        for (left, _, right) in chain.pairs() {
            let (left, right) = (self.indexes(left), self.indexes(right));
            let covers =
                |wide: &[Term], narrow: &[Term]| narrow.iter().all(|index| wide.contains(index));
            (covers(&left, &right) || covers(&right, &left)).then_some(())?;
        }
        let whole = Term::Call(String::new(), chain.terms().cloned().collect());
        let references: Vec<_> = whole
            .parts()
            .into_iter()
            .filter_map(|part| self.reference(part))
            .collect();
        let indexes = self.indexes(&whole);
        let is_plain = |found: &Reference| {
            let order: Option<Vec<_>> = found
                .places
                .iter()
                .map(|place| indexes.iter().position(|index| index == place))
                .collect();
            order.is_some_and(|order| order.is_sorted_by(|a, b| a < b))
        };
        let uses_index = whole
            .names()
            .any(|(letter, _)| !self.is_declared(letter) && indexes.contains(&Term::name(letter)));
        let is_deep = references.iter().any(|found| found.places.len() > 1);
        let runs = |found: &&Reference| {
            found
                .places
                .iter()
                .flat_map(Term::parts)
                .any(|part| self.is_index(part))
        };
        let writer = Writer {
            scope: *self,
            shows_places: !references.iter().filter(runs).all(is_plain) || (uses_index && is_deep),
            first: references
                .iter()
                .find(runs)
                .map_or(1, |found| found.field.slot.first),
            indexes,
        };
        let side = |side: &Vec<Term>| side.iter().map(|term| writer.term(term)).collect();
        Some(Chain {
            sides: chain.sides.iter().map(side).collect::<Option<_>>()?,
            relations: chain.relations,
        })
    }

    /// One term for each field that a side stands for.
    fn spread(&self, side: &[Term]) -> Option<Vec<Term>> {
        if side.contains(&Term::Dots) {
            let bare = |term: &Term| match term {
                Term::Call(function, inner) if function == "abs" => inner[0].clone(),
                _ => term.clone(),
            };
            let wrap = |field| {
                if bare(&side[0]) == side[0] {
                    own(field)
                } else {
                    Term::call("abs", own(field))
                }
            };
            return Some(
                self.wholes(&side.iter().map(bare).collect::<Vec<_>>())?
                    .into_iter()
                    .map(wrap)
                    .collect(),
            );
        }
        let spread = |term: &Term| match (term, self.references(term)) {
            (_, family) if family.len() > 1 => {
                Some(family.iter().map(|found| own(found.field)).collect())
            }
            (Term::Call(function, terms), _) if function == "len" || function == "abs" => Some(
                self.spread(terms)?
                    .into_iter()
                    .map(|term| Term::call(function, term))
                    .collect(),
            ),
            (Term::Call(function, terms), _)
                if function == "count"
                    && let [subjects, values] = &terms[..] =>
            {
                let mut counts = Vec::new();
                for subject in self.spread(subjects.members())? {
                    counts.extend(values.members().iter().map(|value| {
                        Term::Call(function.clone(), vec![subject.clone(), value.clone()])
                    }));
                }
                Some(counts)
            }
            _ => Some(vec![term.clone()]),
        };
        Some(
            side.iter()
                .map(spread)
                .collect::<Option<Vec<Vec<_>>>>()?
                .concat(),
        )
    }
}

struct Writer<'a> {
    scope: Scope<'a>,
    indexes: Vec<Term>,
    /// Whether `a_i` must be `a[i]`, and not just `a`.
    shows_places: bool,
    /// The subscript of the first place, which the format counts as 1.
    first: i128,
}

impl Writer<'_> {
    fn term(&self, term: &Term) -> Option<Term> {
        match term {
            Term::Number(_) => Some(term.clone()),
            Term::Quoted(text) => (!text.contains(['"', '\\']) && !text.contains(char::is_control))
                .then(|| term.clone()),
            Term::Dots => None,
            Term::Binary(operator, left, right) => {
                Some(Term::binary(*operator, self.term(left)?, self.term(right)?))
            }
            Term::Call(function, arguments) => self.call(function, arguments),
            Term::Name(..) => match self.scope.reference(term) {
                Some(found) => self.element(&found),
                None if self.indexes.contains(term) => Some(self.index(term)?.plus(self.first - 1)),
                None => match &taken_apart(term)[..] {
                    [first, rest @ ..] if !rest.is_empty() => {
                        rest.iter().try_fold(self.term(first)?, |product, next| {
                            Some(Term::binary('*', product, self.term(next)?))
                        })
                    }
                    _ => None,
                },
            },
        }
    }

    fn index(&self, letter: &Term) -> Option<Term> {
        let name = ["i", "j"].get(self.indexes.iter().position(|index| index == letter)?)?;
        self.scope
            .fields
            .iter()
            .all(|field| field.slot.name != *name)
            .then(|| Term::name(name))
    }

    fn element(&self, found: &Reference) -> Option<Term> {
        let field = found.field;
        let runs = |place: &Term| self.scope.is_index(place);
        let is_character = field.is_word && found.places.len() == field.levels + 1;
        if !self.shows_places && !is_character && found.places.iter().all(runs) {
            return Some(field.term());
        }
        if found.places.is_empty() {
            return Some(field.term());
        }
        // Brackets index the innermost levels, and for a word those are its characters.
        (found.places.len() == field.levels + usize::from(field.is_word)).then_some(())?;
        let places = found
            .places
            .iter()
            .map(|place| Some(self.term(place)?.plus(1 - field.slot.first)));
        Some(Term::Name(
            field.slot.name.clone(),
            places.collect::<Option<_>>()?,
        ))
    }

    fn call(&self, function: &str, arguments: &[Term]) -> Option<Term> {
        let field = |term: &Term| Some(self.scope.reference(term)?.field);
        match (function, arguments) {
            ("abs" | "len", [word]) if field(word).is_some_and(|field| field.is_word) => {
                self.scope.wholes(arguments)?;
                Some(field(word)?.len())
            }
            ("measure", [value]) => Some(field(value).map(|field| {
                if field.is_word {
                    field.len()
                } else {
                    field.term()
                }
            })?),
            ("len", [array]) => field(array)?.length.clone(),
            ("abs", [array])
                if array.as_name().is_some_and(|(_, places)| places.is_empty())
                    && field(array)?.is_array
                    && array.to_string().starts_with(char::is_uppercase) =>
            {
                None
            }
            ("sum" | "total", [inner]) => {
                let fields: Vec<_> = inner.parts().into_iter().filter_map(field).collect();
                let levels = |field: &&Field| {
                    field.levels + usize::from(field.is_in_tests && function == "total")
                };
                let levels = fields
                    .iter()
                    .map(levels)
                    .max()?
                    .max(usize::from(fields.iter().any(|field| field.is_in_tests)));
                let inner = self.term(inner)?;
                (levels > 0).then(|| (0..levels).fold(inner, |term, _| Term::call("sum", term)))
            }
            // The language counts over all of a grid, but a lone word over all the tests.
            ("count", [subject, value]) => {
                let field =
                    field(subject).filter(|field| !field.is_in_tests || field.levels > 0)?;
                let value = match value {
                    Term::Number(digit) if field.is_word => Term::Quoted(digit.clone()),
                    Term::Quoted(digit) if !field.is_word => Term::number(digit.parse().ok()?),
                    _ => self.term(value)?,
                };
                Some(Term::Call(function.to_owned(), vec![field.term(), value]))
            }
            ("tuple" | "len", _) => None,
            _ => Some(Term::Call(
                function.to_owned(),
                arguments
                    .iter()
                    .map(|term| self.term(term))
                    .collect::<Option<_>>()?,
            )),
        }
    }
}
