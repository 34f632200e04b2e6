//! The passes that keep a word in its grammar, and a polygon convex.
//!
//! A phrase is a stretch of a word that is itself a word of one of the grammar's names. It may
//! not be one in its place, so what comes of it is checked before it is built.

use super::edit;
use crate::format::generate::Pattern;
use crate::format::grammar::{Grammar, NameId};
use crate::format::model::FigureKind;
use crate::format::reshape::{Occurrence, spliced};
use crate::format::spec::Instance;
use crate::model::Entropy;
use crate::reduce::{Edit, Edits};
use std::collections::BTreeSet;
use std::ops::Range;
use std::rc::Rc;

/// An input with more has its tests cut first.
const MAX_OCCURRENCES: usize = 40;
/// In a word up to this long, every phrase is tried.
const SHORT_WORD: usize = 32;
/// In a longer one, phrases start at this many even steps, and near both ends.
const EVEN_STEPS: usize = 8;
/// How far into a phrase of a long word the one is sought that its brackets hold.
const WRAPPING: usize = 3;
const FIRST_MEMBERS: usize = 3;

struct Word<'a> {
    occurrence: Occurrence<'a>,
    grammar: &'a Grammar,
    characters: Vec<char>,
}

/// A stretch of a word, and what is to stand there.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Splice {
    /// The length that the word would have, by which the boldest come first.
    length: usize,
    start: usize,
    end: usize,
    new: Vec<char>,
}

fn words(instance: &Instance) -> impl Iterator<Item = Word<'_>> {
    let occurrences = instance.occurrences().take(MAX_OCCURRENCES);
    occurrences.filter_map(|occurrence| match &occurrence.figure.kind {
        FigureKind::Word(grammar) => Some(Word {
            occurrence,
            grammar,
            characters: occurrence.word(),
        }),
        FigureKind::Polygon => None,
    })
}

/// All of a few indexes. Of many, enough to halve the way to either end: the middle ones first.
fn spots(count: usize) -> Vec<usize> {
    if count <= SHORT_WORD {
        return (0..count).collect();
    }
    let even = (0..EVEN_STEPS).map(|step| step * count / EVEN_STEPS);
    let gaps = std::iter::successors(Some(count / EVEN_STEPS / 2), |gap| Some(gap / 2));
    let near_ends = gaps
        .take_while(|&gap| gap > 0)
        .flat_map(|gap| [gap, count - gap]);
    even.chain(near_ends).collect()
}

impl<'a> Word<'a> {
    fn is_short(&self) -> bool {
        self.characters.len() <= SHORT_WORD
    }

    fn splice(&self, old: &Range<usize>, new: &[char]) -> Splice {
        Splice {
            length: self.characters.len() - old.len() + new.len(),
            start: old.start,
            end: old.end,
            new: new.to_vec(),
        }
    }

    /// Some of the phrases of a name that start at one place, or all in a short word.
    fn phrases(&self, name: NameId, start: usize) -> Vec<Range<usize>> {
        let ends = self.grammar.phrase_ends(name, &self.characters, start);
        let chosen = match ends.len() {
            count if count == 0 || start == 0 || self.is_short() => spots(count),
            count => vec![count / 2, count - 1],
        };
        chosen.into_iter().map(|index| start..ends[index]).collect()
    }

    /// Keeps a phrase alone, or puts in its place its name's shortest word or a phrase inside it.
    fn shortenings(&self, start: usize, gains: &Range<usize>) -> BTreeSet<Splice> {
        let word = &self.characters;
        let mut splices = BTreeSet::new();
        for name in self.grammar.names() {
            let phrases = self.phrases(name, start);
            let Some(end) = phrases.iter().map(|phrase| phrase.end).max() else {
                continue;
            };
            let shortest = self
                .grammar
                .simplest(name, self.grammar.lengths(name).least);
            let reach = match gains.start {
                _ if self.is_short() => end,
                1 => end.min(start + 1 + WRAPPING),
                _ => start + 1,
            };
            let inner = (start..reach)
                .map(|from| (from, self.grammar.phrase_ends(name, &word[..end], from)));
            let inner = Vec::from_iter(inner);
            for phrase in &phrases {
                splices.insert(self.splice(&(0..word.len()), &word[phrase.clone()]));
                splices.extend(
                    shortest
                        .iter()
                        .map(|shortest| self.splice(phrase, shortest)),
                );
                for (from, ends) in &inner {
                    let fitting = ends.iter().rev().filter(|&&to| to <= phrase.end);
                    let tried = fitting.take(if self.is_short() { usize::MAX } else { 1 });
                    splices.extend(tried.map(|&to| self.splice(phrase, &word[*from..to])));
                }
            }
        }
        splices.retain(|splice| gains.contains(&word.len().saturating_sub(splice.length)));
        splices
    }

    /// Makes a phrase its name's simplest word of that length, or a character an earlier one of its class.
    fn simplifications(&self, start: usize) -> BTreeSet<Splice> {
        let mut splices = BTreeSet::new();
        for name in self.grammar.names() {
            for phrase in self
                .phrases(name, start)
                .into_iter()
                .rev()
                .take(if self.is_short() { usize::MAX } else { 1 })
            {
                let simplest = self.grammar.simplest(name, phrase.len());
                splices.extend(simplest.map(|simplest| self.splice(&phrase, &simplest)));
            }
        }
        let old = self.characters[start];
        let classes = self.grammar.classes().filter(|class| class.contains(&old));
        for &new in classes
            .flat_map(|class| class.iter().take(FIRST_MEMBERS))
            .filter(|&&new| new < old)
        {
            let renamed = self
                .characters
                .iter()
                .map(|&each| if each == old { new } else { each });
            splices.insert(self.splice(&(0..self.characters.len()), &Vec::from_iter(renamed)));
            splices.insert(self.splice(&(start..start + 1), &[new]));
        }
        splices
    }

    fn edits(
        self,
        splices_at: impl Fn(&Self, usize) -> BTreeSet<Splice>,
    ) -> impl Iterator<Item = Edit<'a, Instance>> {
        let word = Rc::new(self);
        spots(word.characters.len())
            .into_iter()
            .flat_map(move |start| {
                let word = Rc::clone(&word);
                splices_at(&word, start).into_iter().map(move |splice| {
                    let word = Rc::clone(&word);
                    edit(move || {
                        let new = spliced(&word.characters, splice.start..splice.end, &splice.new);
                        word.grammar.check(new.iter().copied()).ok()?;
                        word.occurrence.with_word(&new)?.apply()
                    })
                })
            })
    }
}

/// Large gains come first, or a deep word would lose its brackets one pair at a time.
pub fn shorten_phrases(instance: &Instance) -> Edits<'_, Instance> {
    let tiers = [[1, 16], [16, 256], [256, usize::MAX]].into_iter();
    Box::new(tiers.flat_map(move |shares| {
        words(instance).flat_map(move |word| {
            let [most, least] = shares.map(|share| word.characters.len() / share + 1);
            let gains = least..most;
            let is_worth_it = !gains.is_empty();
            let edits = word.edits(move |word, start| word.shortenings(start, &gains));
            is_worth_it.then_some(edits).into_iter().flatten()
        })
    }))
}

pub fn simplify_phrases(instance: &Instance) -> Edits<'_, Instance> {
    Box::new(words(instance).flat_map(|word| word.edits(Word::simplifications)))
}

/// Dividing coordinates soon dents a polygon, so it is also drawn anew as small as it can be.
pub fn tighten_polygons(instance: &Instance) -> Edits<'_, Instance> {
    let occurrences = instance.occurrences().take(MAX_OCCURRENCES);
    let polygons = occurrences.filter(|it| matches!(it.figure.kind, FigureKind::Polygon));
    Box::new(polygons.map(|polygon| {
        edit(move || {
            let entropy = &mut Entropy::new(0, "tight polygon", 0);
            let tight =
                polygon.any_polygon(polygon.vertices().len(), Pattern::Simplest, 1, entropy)?;
            polygon.with_vertices(&tight)?.apply()
        })
    }))
}
