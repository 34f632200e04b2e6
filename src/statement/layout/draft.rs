//! Lists the lines that a statement describes, each with the shapes that its words allow.

use super::items::{Context, Names, unknown};
use super::{Cell, Row};
use crate::statement::clauses::{Clause, Place};
use crate::statement::facts::Fact;
use crate::statement::formula::Term;
use crate::statement::page::Part;

const MAX_LINES: usize = 40;
/// A line that is only said to hold "a description" is tried with up to this many values.
const MOST_GUESSED_VALUES: usize = 5;

/// One way to take a described line.
#[derive(Clone)]
pub struct Shape {
    pub rows: Vec<Row>,
    /// Whether the samples alone speak for it, so that no other guess may fit too.
    pub is_guess: bool,
}

pub struct Choice {
    pub shapes: Vec<Shape>,
    pub place: Place,
}

struct Described {
    count: Option<Term>,
    first: i128,
    cells: Vec<Cell>,
    is_block: bool,
    is_blank: bool,
    place: Place,
    /// Names that its sentence bounds, for values that it does not name.
    spare: Vec<Term>,
}

#[derive(Default)]
struct Drafter {
    names: Names,
    lines: Vec<Described>,
    forms: Vec<Vec<Cell>>,
    /// The line that counts the tests.
    tests: Option<usize>,
}

pub fn choices(clauses: &[(&Clause, &[Fact])]) -> Option<Vec<Choice>> {
    let mut drafter = Drafter::default();
    let in_part = |part| {
        clauses
            .iter()
            .filter(move |(clause, _)| clause.place.part == part)
    };
    for (clause, facts) in
        in_part(Part::Input).filter(|(_, facts)| facts.iter().any(Fact::is_layout))
    {
        let mut spare = spare_names(clauses, |place| place.sentence == clause.place.sentence);
        if spare.is_empty() {
            spare = spare_names(clauses, |place| {
                place.paragraph == clause.place.paragraph
                    && place.sentence == clause.place.sentence + 1
            });
        }
        if spare.is_empty() {
            spare = spare_names(clauses, |place| place.part == Part::Constraints);
        }
        spare.retain(|name| drafter.names.count(name).is_none());
        let has_bounds = clauses
            .iter()
            .any(|(other, _)| other.place == clause.place && other.words != other.sentence);
        let mut items = 0;
        for fact in *facts {
            let context = Context {
                place: clause.place,
                item: items,
                row: None,
                shares_names: !has_bounds,
            };
            drafter.take(fact, &mut spare, context)?;
            items += usize::from(fact.is("item"));
        }
    }
    let is_open =
        |line: &Described| line.count.is_some() && line.cells.is_empty() && !line.is_block;
    if drafter.forms.is_empty() && drafter.lines.iter().any(is_open) {
        for (clause, facts) in in_part(Part::Story) {
            let context = Context {
                place: clause.place,
                item: 0,
                row: None,
                shares_names: true,
            };
            for fact in facts.iter().filter(|fact| fact.is("form")) {
                drafter.take(fact, &mut Vec::new(), context)?;
            }
        }
    }
    (1..=MAX_LINES)
        .contains(&drafter.lines.len())
        .then(|| drafter.choices())
}

/// Names that are bounded at these places and declared nowhere.
fn spare_names(clauses: &[(&Clause, &[Fact])], is_near: impl Fn(Place) -> bool) -> Vec<Term> {
    let all = || {
        clauses
            .iter()
            .flat_map(|(clause, facts)| facts.iter().map(|fact| (clause.place, fact)))
    };
    let declared: Vec<&str> = all()
        .filter_map(|(_, fact)| match fact {
            Fact::Verb(verb, terms) if verb == "item" => Some(terms.iter().skip(1)),
            _ => None,
        })
        .flatten()
        .filter_map(|term| Some(term.as_name()?.0))
        .collect();
    let mut spare: Vec<Term> = Vec::new();
    for (_, fact) in all().filter(|(place, _)| is_near(*place)) {
        let Fact::Chain(chain) = fact else { continue };
        for term in chain.terms().flat_map(Term::parts) {
            let Some((letter, _)) = term.as_name() else {
                continue;
            };
            let is_known = declared.contains(&letter)
                || spare
                    .iter()
                    .any(|other| other.names().any(|(known, _)| known == letter));
            if !is_known && !["i", "j", "IT", "SOME", "EACH", "ALL"].contains(&letter) {
                spare.push(term.clone());
            }
        }
    }
    spare
}

impl Drafter {
    fn take(&mut self, fact: &Fact, spare: &mut Vec<Term>, mut context: Context) -> Option<()> {
        let Fact::Verb(verb, arguments) = fact else {
            return Some(());
        };
        let count = || {
            arguments
                .first()
                .and_then(|count| self.names.count(count))
                .unwrap_or_else(unknown)
        };
        let mut line = Described {
            count: None,
            first: 1,
            cells: Vec::new(),
            is_block: verb == "block",
            is_blank: verb == "blank",
            place: context.place,
            spare: spare.clone(),
        };
        let last = self
            .lines
            .last()
            .filter(|last| last.cells.is_empty() && !last.is_block && !last.is_blank);
        let announced = last.map(|last| last.count.clone());
        match verb.as_str() {
            "each" if matches!(announced, Some(Some(_))) => {
                self.lines.last_mut()?.spare = line.spare
            }
            "line" | "each" | "blank" => self.lines.push(line),
            "row" if announced.is_some() => {
                let last = self.lines.last_mut()?;
                last.count.get_or_insert_with(unknown);
                last.spare = line.spare;
            }
            "lines" | "block" | "row" => {
                line.count = Some(count());
                line.first = arguments.get(1).and_then(Term::constant).unwrap_or(1);
                if announced == Some(line.count.clone()) {
                    self.lines.pop();
                }
                self.lines.push(line);
            }
            "tests" if !self.lines.is_empty() => _ = self.tests.get_or_insert(0),
            "item" => {
                let line = self.lines.last_mut()?;
                context.row = line.count.is_some().then_some(line.first);
                context.shares_names = false;
                let (count, names) = arguments.split_first()?;
                line.cells
                    .extend(self.names.cells(count, names, spare, context)?);
            }
            "form" => {
                context.row = Some(1);
                self.forms
                    .push(self.names.cells(&unknown(), arguments, spare, context)?);
            }
            _ => {}
        }
        Some(())
    }

    fn choices(mut self) -> Vec<Choice> {
        let mut choices = Vec::new();
        // The single values so far, the latest first, from which an unknown count is taken.
        let mut counts: Vec<Term> = Vec::new();
        let lines = std::mem::take(&mut self.lines);
        for (at, line) in lines.iter().enumerate() {
            choices.push(Choice {
                shapes: self.shapes(line, &counts, at + 1 == lines.len()),
                place: line.place,
            });
            let values = line
                .cells
                .iter()
                .filter(|cell| matches!(cell, Cell::Value(_)) && line.count.is_none());
            counts.splice(
                0..0,
                values.filter_map(|cell| Some(Term::name(&cell.slot()?.name))),
            );
            let is_counted = |tests: &Term| {
                lines[at + 1..].iter().take(2).any(|next| {
                    next.count.as_ref().is_some_and(|count| {
                        count.parts().contains(&tests) && (count == tests || next.cells.is_empty())
                            || *count == unknown() && lines.len() == 2
                    })
                })
            };
            if let Some(tests) = counts
                .first()
                .filter(|tests| self.tests == Some(at) && !is_counted(tests))
            {
                let rows = vec![Row::Block {
                    count: tests.clone(),
                    rows: 0,
                }];
                choices.push(Choice {
                    shapes: vec![Shape {
                        rows,
                        is_guess: false,
                    }],
                    place: line.place,
                });
            }
        }
        choices
    }

    fn shapes(&mut self, line: &Described, counts: &[Term], is_last: bool) -> Vec<Shape> {
        let sure = |rows| Shape {
            rows,
            is_guess: false,
        };
        let guess = |rows| Shape {
            rows,
            is_guess: true,
        };
        if line.is_blank {
            return vec![sure(vec![Row::Blank])];
        }
        let less_one = counts.iter().map(|count| count.plus(-1));
        let guessed_counts: Vec<Term> = counts.iter().cloned().chain(less_one).collect();
        let is_guessed = line.count == Some(unknown());
        let repeats: Vec<Option<Term>> = match is_guessed {
            true => guessed_counts.iter().cloned().map(Some).collect(),
            false => vec![line.count.clone()],
        };
        let mut shapes = Vec::new();
        let guesses = if line.cells.is_empty() && !line.is_block {
            self.guessed_cells(line, counts)
        } else {
            Vec::new()
        };
        for count in repeats {
            let shape = |rows| Shape {
                rows,
                is_guess: is_guessed,
            };
            if let Some(count) = count.clone().filter(|_| line.cells.is_empty()) {
                if !self.forms.is_empty() && !line.is_block {
                    shapes.push(shape(vec![Row::Line {
                        count: Some(count.clone()),
                        forms: self.forms.clone(),
                    }]));
                }
                // "The next 2q lines describe the queries", each in two lines.
                let name = count.names().next().map(|(name, _)| Term::name(name));
                let blocks = [
                    Some(count.clone()),
                    name.filter(|name| *name != count && !line.is_block),
                ]
                .into_iter()
                .flatten();
                shapes.extend(
                    blocks
                        .filter(|_| !is_last)
                        .map(|count| shape(vec![Row::Block { count, rows: 0 }])),
                );
            }
            shapes.extend(
                guesses
                    .iter()
                    .map(|cells| guess(vec![Row::line(count.clone(), cells.clone())])),
            );
            if !line.cells.is_empty() {
                // In a block, `k_i` is one value.
                let single = |cell: &Cell| match cell {
                    Cell::Array(slot, length) if *length == unknown() => Cell::Value(slot.clone()),
                    _ => cell.clone(),
                };
                let singles: Vec<Cell> = line.cells.iter().map(single).collect();
                shapes.extend(
                    (singles != line.cells).then(|| guess(vec![Row::line(count.clone(), singles)])),
                );
                let is_open = line
                    .cells
                    .iter()
                    .any(|cell| matches!(cell, Cell::Array(_, length) if *length == unknown()));
                for length in if is_open {
                    guessed_counts.clone()
                } else {
                    vec![unknown()]
                } {
                    let cells = line.cells.iter().map(|cell| match cell {
                        Cell::Array(slot, own) if *own == unknown() => {
                            Cell::Array(slot.clone(), length.clone())
                        }
                        _ => cell.clone(),
                    });
                    let arranged = arrangements(&count, cells.collect());
                    shapes.extend(arranged.into_iter().map(|rows| Shape {
                        rows,
                        is_guess: is_guessed || is_open,
                    }));
                }
            }
        }
        if line.count.is_none() && line.cells.is_empty() {
            // It may only introduce the lines that follow.
            shapes.insert(0, sure(Vec::new()));
            for count in counts {
                shapes.extend(
                    guesses
                        .iter()
                        .map(|cells| guess(vec![Row::line(Some(count.clone()), cells.clone())])),
                );
            }
        }
        shapes
    }

    fn guessed_cells(&mut self, line: &Described, counts: &[Term]) -> Vec<Vec<Cell>> {
        let context = Context {
            place: line.place,
            item: 0,
            row: line.count.as_ref().map(|_| 1),
            shares_names: false,
        };
        let mut named = self.names.clone();
        let named: Vec<_> = line
            .spare
            .iter()
            .map(|name| named.slot(Some(name), context, true))
            .collect();
        let nameless: Vec<_> = (0..MOST_GUESSED_VALUES)
            .map(|_| self.names.slot(None, context, true))
            .collect();
        self.names.slots.extend(named.clone());
        let slots = |count: usize| {
            if named.len() == count {
                &named[..]
            } else {
                &nameless[..count]
            }
        };
        let arrays = counts
            .iter()
            .map(|length| vec![Cell::Array(slots(1)[0].clone(), length.clone())]);
        let values = (1..=MOST_GUESSED_VALUES)
            .map(|count| slots(count).iter().cloned().map(Cell::Value).collect());
        arrays.chain(values).collect()
    }
}

/// The cells as they are said, and then as statements also mean it.
fn arrangements(count: &Option<Term>, cells: Vec<Cell>) -> Vec<Vec<Row>> {
    let line = |cells| Row::line(count.clone(), cells);
    let joined = |cell: &Cell| match cell {
        Cell::Array(slot, length) => Cell::Joined(slot.clone(), length.clone()),
        _ => cell.clone(),
    };
    let mut arrangements = vec![vec![line(cells.clone())]];
    if cells.iter().any(|cell| matches!(cell, Cell::Array(..))) {
        arrangements.push(vec![line(cells.iter().map(joined).collect())]);
    }
    match (&cells[..], count) {
        // "n numbers", one on each line.
        ([Cell::Array(slot, length)], _) if count.as_ref().is_none_or(|count| count == length) => {
            arrangements.push(vec![Row::line(
                Some(length.clone()),
                vec![Cell::Value(slot.clone())],
            )]);
        }
        ([_, _, ..], None) => {
            arrangements.push(cells.iter().map(|cell| line(vec![cell.clone()])).collect())
        }
        _ => {}
    }
    arrangements
}
