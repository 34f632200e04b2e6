//! The names of a settled layout, and which of them a statement's words speak of.

use crate::statement::clauses::Place;
use crate::statement::formula::Term;
use crate::statement::layout::{Cell, Fitted, Row, Seen, Slot};
use crate::statement::page::Part;

pub struct Field {
    pub slot: Slot,
    pub seen: Seen,
    pub row: usize,
    /// How often its line is repeated.
    pub count: Option<Term>,
    /// Its length, if it is an array or a word that was described as one.
    pub length: Option<Term>,
    /// The repetitions and arrays that hold it, but for the tests.
    pub levels: usize,
    pub is_in_tests: bool,
    pub counts_tests: bool,
    pub is_array: bool,
    pub is_word: bool,
    /// Whether the statement speaks of its characters as it would of an array's values.
    pub is_joined: bool,
    /// The first word of each form of query that has it.
    pub forms: Vec<Term>,
}

impl Field {
    pub fn term(&self) -> Term {
        Term::name(&self.slot.name)
    }

    pub fn len(&self) -> Term {
        Term::call("len", self.term())
    }

    pub fn has_decimals(&self) -> bool {
        !self.is_word && self.seen.values.iter().any(|value| value.contains('.'))
    }

    pub fn is_declared_by(&self, place: Place) -> bool {
        place.part != Part::Input || self.slot.place.sentence <= place.sentence
    }
}

fn is_number(word: &str) -> bool {
    let (whole, decimals) = word.split_once('.').unwrap_or((word, "0"));
    let whole = whole.strip_prefix('-').unwrap_or(whole);
    let are_digits =
        |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    are_digits(whole)
        && are_digits(decimals)
        && whole.len() <= 36
        && (whole == "0" || !whole.starts_with('0'))
}

pub fn of(fitted: &Fitted) -> Vec<Field> {
    let mut fields: Vec<Field> = Vec::new();
    let speaks_of_tests = fitted.facts.iter().flatten().any(|fact| fact.is("tests"));
    // Where each open block ends.
    let mut ends: Vec<usize> = Vec::new();

    for (at, row) in fitted.rows.iter().enumerate() {
        ends.retain(|&end| at < end);
        let (count, forms) = match row {
            Row::Line { count, forms } => (count, forms),
            Row::Blank => continue,
            Row::Block { rows, .. } => {
                ends.push(at + 1 + rows);

                continue;
            }
        };
        let repetitions = ends.len() + usize::from(count.is_some());
        let is_in_tests =
            fitted.has_tests && (!ends.is_empty() || (count.is_some() && fitted.rows.len() <= 2));
        for cell in forms.iter().flatten() {
            let Some(slot) = cell
                .slot()
                .filter(|slot| fields.iter().all(|known| known.slot.name != slot.name))
            else {
                continue;
            };
            let seen = fitted.seen.get(&slot.name).cloned().unwrap_or_default();
            let (is_array, is_joined) = (
                matches!(cell, Cell::Array(..)),
                matches!(cell, Cell::Joined(..)),
            );
            fields.push(Field {
                slot: slot.clone(),
                row: at,
                count: count.clone(),
                length: match cell {
                    Cell::Array(_, length) | Cell::Joined(_, length) => Some(length.clone()),
                    _ => None,
                },
                levels: repetitions - usize::from(is_in_tests) + usize::from(is_array),
                is_in_tests,
                counts_tests: (speaks_of_tests || slot.name.eq_ignore_ascii_case("t")) && at == 0
                    && matches!(fitted.rows.get(1), Some(Row::Block { count, .. } | Row::Line { count: Some(count), .. }) if *count == Term::name(&slot.name)),
                is_array,
                is_word: is_joined || !seen.values.iter().all(|value| is_number(value)),
                is_joined,
                forms: forms
                    .iter()
                    .filter(|form| {
                        forms.len() > 1
                            && form
                                .iter()
                                .filter_map(Cell::slot)
                                .any(|other| other.name == slot.name)
                    })
                    .filter_map(|form| match form.first()? {
                        Cell::Literal(word) => Some(Term::Quoted(word.clone())),
                        _ => None,
                    })
                    .collect(),
                seen,
            });
        }
    }
    fields
}

/// The values of the last item that was declared by `place`; of item `item`, if that sentence has it.
pub fn just_named(fields: &[Field], place: Place, item: Option<usize>) -> Vec<&Field> {
    let id = |field: &Field| (field.slot.place.sentence, field.slot.item);
    let earlier = fields.iter().filter(|field| field.is_declared_by(place));
    let last = earlier
        .map(id)
        .filter(|&id| id <= (place.sentence, item.unwrap_or(usize::MAX)))
        .max();
    fields
        .iter()
        .filter(|field| Some(id(field)) == last)
        .collect()
}

/// The candidates on the one line that a sentence at `place` can speak of: the only line that has
/// any, or else the last, if the same paragraph describes it.
pub fn nearest(mut candidates: Vec<&Field>, place: Place) -> Vec<&Field> {
    candidates.retain(|field| field.is_declared_by(place));
    let Some(&last) = candidates.last() else {
        return candidates;
    };
    let is_only = candidates.iter().all(|field| field.row == last.row);
    let is_near = last.slot.place.paragraph == place.paragraph;
    candidates.retain(|field| field.row == last.row && (is_only || is_near));
    candidates
}

/// The values that count a list and are themselves repeated, and of those the innermost.
pub fn repeated_sizes(fields: &[Field]) -> Vec<&Field> {
    let depth = |field: &Field| field.levels + usize::from(field.is_in_tests);
    let counts = |size: &&Field| {
        let mut counts = fields
            .iter()
            .flat_map(|field| field.length.iter().chain(&field.count));
        depth(size) > 0 && counts.any(|count| count.parts().contains(&&size.term()))
    };
    let mut sizes: Vec<_> = fields.iter().filter(counts).collect();
    let deepest = sizes.iter().map(|size| depth(size)).max();
    sizes.retain(|size| Some(depth(size)) == deepest);
    sizes
}
