//! The one table of edits, for every language, and the mutants that it makes of a source.

mod conditions;
mod editor;
mod numbers;
mod sizes;
mod statements;
mod terms;
mod words;

use super::clues::Clues;
use super::profile::Profile;
use super::syntax::{Form, Kind, Names, Node, Place, Syntax, places};
use editor::Editor;
use std::collections::HashSet;
use std::ops::Range;

/// How unlikely an edit is to be the fix. Ten more is about a fifth of the chance.
pub type Cost = i32;

struct Edit {
    name: &'static str,
    /// Goes by how often real fixes are of this kind, over how many mutants the kind makes.
    cost: Cost,
    /// Offers the mutants of one node.
    propose: fn(&mut Editor, Node),
}

const fn edit(name: &'static str, cost: Cost, propose: fn(&mut Editor, Node)) -> Edit {
    Edit {
        name,
        cost,
        propose,
    }
}

const LARGER_CONSTANT: &str = "a larger constant";

const EDITS: &[Edit] = &[
    edit("another word", 6, words::other_word),
    edit("a wider type", 8, sizes::wider_type),
    edit("a wider product", 6, sizes::wider_product),
    edit("another conversion", 5, sizes::other_conversion),
    edit("a usual modulus", 4, numbers::usual_modulus),
    edit("a first value", 9, statements::first_value),
    edit("another comparison", 10, conditions::other_comparison),
    edit("drop 1", 11, numbers::drop_one),
    edit("another constant", 13, numbers::other_constant),
    edit(LARGER_CONSTANT, 18, sizes::larger_constant),
    edit("add 1", 16, numbers::add_one),
    edit("round the other way", 17, numbers::other_rounding),
    edit("another indent", 19, statements::other_indent),
    edit("take the modulus", 20, numbers::take_modulus),
    edit("a twin function", 17, words::twin),
    edit("drop a condition", 18, conditions::drop_condition),
    edit("another keyword", 19, statements::other_keyword),
    edit("brackets", 20, terms::regroup),
    edit("drop a statement", 22, statements::drop_statement),
    edit("drop a term", 22, terms::drop_term),
    edit("another operator", 23, terms::other_operator),
    edit("another name", 23, words::other_name),
    edit("print another name", 24, words::other_printed),
    edit("a negation", 25, conditions::negate),
    edit("keep the best", 25, statements::keep_best),
    edit("another order", 26, terms::other_order),
    edit("wrap", 27, terms::wrap),
];

/// What a line that the failure names takes off the cost of its edits.
const NAMED_LINE: Cost = 7;

/// One small change of a source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mutant {
    /// In bytes of the source's text.
    pub span: Range<usize>,
    pub replacement: String,
    /// The name of its entry in the table.
    pub edit: &'static str,
    pub cost: Cost,
    pub line: usize,
    pub column: usize,
    /// It makes no difference to a run that does not reach the statement on this line.
    pub reached_by: Option<usize>,
    /// It changes what the compiler must know, so it takes a build of its own.
    pub needs_build: bool,
}

impl Mutant {
    /// Whether it may rightly take many times the steps that the source does.
    pub fn does_more_work(&self) -> bool {
        self.edit == LARGER_CONSTANT
    }

    /// The source with this change. A line that it empties is removed.
    pub fn applied_to(&self, source: &str) -> String {
        let (mut before, mut after) = (&source[..self.span.start], &source[self.span.end..]);
        if self.replacement.is_empty() && statements::is_alone(source, &self.span) {
            before = before.trim_end_matches([' ', '\t']);
            after = after.split_once('\n').map_or("", |(_, rest)| rest);
        }
        [before, &self.replacement, after].concat()
    }
}

/// Every mutant of a source, the likeliest fix first. Those that need a build are made only where
/// `clues` point to them, and none where the run of `profile` never came.
pub fn mutants_of(syntax: &Syntax, clues: &Clues, profile: &Profile) -> Vec<Mutant> {
    let names = Names::of(syntax, &profile.types);
    let mut editor = Editor::new(syntax, &names, clues);
    let mut mutants = Vec::new();
    let places = places(syntax, &names);
    for &place in &places {
        let reached_by = line_that_reaches(place, &places);
        if !profile.has_reached(reached_by) {
            continue;
        }
        editor.place = Some(place);
        for node in place.node.descendants() {
            for edit in EDITS {
                (edit.propose)(&mut editor, node);
                for offer in editor.offers.drain(..) {
                    let line = syntax.line_at(offer.span.start);
                    let needs_build = place.form == Form::Fixed;
                    let is_same = syntax.text[offer.span.clone()] == offer.replacement;
                    if is_same || (needs_build && !offer.is_indicated) {
                        continue;
                    }
                    let discount = if clues.lines.contains(&line) {
                        NAMED_LINE
                    } else {
                        0
                    };
                    mutants.push(Mutant {
                        edit: edit.name,
                        cost: edit.cost + offer.extra_cost - discount,
                        line,
                        column: syntax.column_at(offer.span.start),
                        reached_by,
                        needs_build,
                        span: offer.span,
                        replacement: offer.replacement,
                    });
                }
            }
        }
    }
    // Templates stand at the top, so of two alike the later is likelier.
    mutants.sort_by_key(|mutant| (mutant.cost, std::cmp::Reverse(mutant.line)));
    let mut known = HashSet::new();
    mutants.retain(|mutant| known.insert((mutant.span.clone(), mutant.replacement.clone())));
    mutants
}

/// What only the compiler reads counts as soon as its function has run.
fn line_that_reaches(place: Place, places: &[Place]) -> Option<usize> {
    if place.form != Form::Fixed {
        return Some(place.node.line());
    }
    let function = place
        .node
        .ancestors()
        .find(|outer| outer.is(Kind::Function))?
        .span();
    let is_inside =
        |other: &&Place| other.form != Form::Fixed && function.contains(&other.node.span().start);
    Some(places.iter().find(is_inside)?.node.line())
}

#[cfg(test)]
mod tests;
