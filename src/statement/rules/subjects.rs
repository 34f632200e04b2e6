//! Finds the values of which a sentence speaks without naming them.

use super::fields::{self, Field};
use super::names::Scope;
use super::{Bounds, Force, Resolver, Said};
use crate::statement::facts::{Fact, STAND_INS};
use crate::statement::formula::Term;

impl Said<'_> {
    /// The name in capitals that it has, with its subscripts: a noun, or a place in a grid.
    pub(super) fn stand_in(&self) -> Option<(&str, &[Term])> {
        let mut names = self.fact.terms().into_iter().filter_map(Term::as_name);
        names.find(|(name, _)| STAND_INS.contains(name))
    }

    fn calls(&self, wanted: &str) -> bool {
        self.fact
            .terms()
            .iter()
            .any(|term| matches!(term, Term::Call(function, _) if function == wanted))
    }

    fn is_about_words(&self) -> bool {
        ["chars", "text", "balanced"]
            .iter()
            .any(|verb| self.fact.is(verb))
            || self.calls("len")
            || self.calls("measure")
    }

    /// Whether it is said of a list, whatever bounds that has.
    fn is_property(&self) -> bool {
        !self.is_about_words()
            && matches!(self.fact, Fact::Verb(verb, _) if verb != "among" && verb != "real")
            || self.calls("sum")
    }
}

impl<'a> Resolver<'a> {
    /// The fields for which the fact's name in capitals stands.
    pub(super) fn meant(&self) -> Option<Vec<&'a Field>> {
        let Scope { fields, place, .. } = self.scope();
        let (stand_in, subscripts) = self.said.stand_in()?;
        let candidates = self.candidates();
        let are_all_meant = !self.said.is_property()
            && candidates
                .iter()
                .all(|field| field.is_word || field.levels == 0);
        let meant = match (stand_in, subscripts) {
            ("IT", _) => fields::just_named(fields, place, self.said.item),
            (_, [_, _]) => only(
                fields
                    .iter()
                    .filter(|field| field.levels + usize::from(field.is_word) == 2)
                    .collect(),
            ),
            ("ALL", _) => candidates,
            ("TESTS", _) => fields.iter().filter(|field| field.counts_tests).collect(),
            ("SIZE", _) => only(fields::repeated_sizes(fields)),
            ("ROWS", _) if self.said.fact.is("convex") || self.said.fact.is("polygon") => {
                let first = candidates.first()?.row;
                coordinates(
                    candidates
                        .into_iter()
                        .filter(|field| field.row == first)
                        .collect(),
                )
            }
            // A story does not say which list it means, so the samples will.
            ("ROWS", _) if self.said.force == Force::Maybe => candidates,
            ("ROWS", _) if self.said.force == Force::Doubt => candidates
                .iter()
                .copied()
                .filter(|field| field.row == candidates[0].row)
                .collect(),
            ("EACH", _) if are_all_meant => candidates,
            ("EACH", _)
                if !self.said.is_property()
                    && candidates
                        .iter()
                        .all(|field| field.slot.place == candidates[0].slot.place) =>
            {
                candidates
            }
            (_, [Term::Quoted(noun)]) if let Some(called) = self.called(noun, &candidates) => {
                called
            }
            ("ROWS", _) => coordinates(fields::nearest(candidates, place)),
            ("SOME", _) => only(fields::nearest(candidates, place)),
            _ => fields::nearest(candidates, place),
        };
        (!meant.is_empty()).then_some(meant)
    }

    /// A bound goes to a number that has none yet, a property to a list, and the rest to a word.
    fn candidates(&self) -> Vec<&'a Field> {
        let fields = self.scope().fields;
        let bounds = Bounds::of(&self.known());
        let those = |is_one: &dyn Fn(&Field) -> bool| {
            Some(
                fields
                    .iter()
                    .filter(|field| is_one(field))
                    .collect::<Vec<_>>(),
            )
            .filter(|those| !those.is_empty())
        };
        let open = || those(&|field| !field.is_word && !bounds.has_both(&field.term()));
        let candidates = if self.said.calls("count") {
            those(&|field| field.is_word).or_else(|| those(&|field| field.levels > 0))
        } else if self.said.is_about_words() || self.said.fact.is("among") {
            those(&|field| field.is_word).or_else(open)
        } else if self.said.is_property() {
            let has_tests = fields.iter().any(|field| field.is_in_tests);
            those(&|field| field.levels > 0)
                .or_else(|| those(&|field| field.is_in_tests == has_tests))
        } else {
            open()
        };
        candidates.unwrap_or_default()
    }

    /// Korean puts a noun before the name that it explains, as in "도로의 길이 C". Values without a
    /// name are called by their line's noun, if it lists no other.
    fn called(&self, noun: &str, candidates: &[&'a Field]) -> Option<Vec<&'a Field>> {
        let place = self.scope().place;
        let is_called = |field: &&Field| {
            let Some(clause) = self
                .clauses
                .iter()
                .find(|clause| clause.place == field.slot.place)
            else {
                return false;
            };
            let sentence = &clause.sentence;
            let mut after_nouns = sentence
                .match_indices(noun)
                .map(|(at, _)| &sentence[at + noun.len()..]);
            match field.slot.letter.as_str() {
                "" => {
                    !sentence.contains("과 ")
                        && !sentence.contains("와 ")
                        && !sentence.contains(&format!(", {noun}"))
                        && after_nouns.any(|after| after.starts_with(['이', '가', '들']))
                }
                letter => after_nouns.any(|after| {
                    let name =
                        after.trim_start_matches(|c: char| !c.is_ascii_alphabetic() && c != ',');
                    name.starts_with(letter)
                        && after.len() - name.len() < 40
                        && !name[letter.len()..].starts_with(['번', '의'])
                }),
            }
        };
        let called: Vec<_> = candidates
            .iter()
            .copied()
            .filter(|field| field.is_declared_by(place))
            .filter(is_called)
            .collect();
        let first = called.first()?;
        let is_one_line = called
            .iter()
            .all(|field| field.row == first.row && field.slot.letter.is_empty());
        (called.len() == 1 || (is_one_line && !self.said.is_property())).then_some(called)
    }
}

/// Nothing, unless it is one field or the words of one item.
fn only(mut fields: Vec<&Field>) -> Vec<&Field> {
    let is_one_item = fields.iter().all(|field| {
        field.is_word && field.slot.item == fields[0].slot.item && field.row == fields[0].row
    });
    if fields.len() > 1 && !is_one_item {
        fields.clear();
    }
    fields
}

/// The values on a line that tell where its thing is. With more than two, only their letters tell.
fn coordinates(mut fields: Vec<&Field>) -> Vec<&Field> {
    let is_x = |field: &&Field| field.slot.letter.eq_ignore_ascii_case("x");
    let is_y = |field: &&Field| field.slot.letter.eq_ignore_ascii_case("y");
    if fields.iter().any(is_x) && !fields.iter().any(is_y) {
        fields.retain(is_x);
    } else if fields.len() > 2 {
        let is_among = |field: &Field, letters: &[&str]| {
            letters.contains(&field.slot.letter.to_lowercase().as_str())
        };
        let has_x = fields.iter().any(|field| is_among(field, &["x"]));
        let letters: &[&str] = if has_x { &["x", "y", "z"] } else { &["r", "c"] };
        fields.retain(|field| is_among(field, letters));
        if fields.len() < 2 {
            fields.clear();
        }
    }
    fields
}
