//! Lists the lines that a statement describes.

use super::items::{Context, Names, unknown};
use super::{Cell, Slot};
use crate::statement::clauses::{Clause, Place};
use crate::statement::facts::{Fact, STAND_INS};
use crate::statement::formula::Term;
use crate::statement::page::Part;

const MAX_LINES: usize = 40;

pub struct Described {
    pub count: Option<Term>,
    pub first: i128,
    pub cells: Vec<Cell>,
    pub is_block: bool,
    pub is_blank: bool,
    pub place: Place,
    /// Names that its sentence bounds, for values that it does not name.
    pub spare: Vec<Term>,
}

impl Described {
    pub fn may_be_sized_by(&self, size: &Term) -> bool {
        let lengths = self.cells.iter().filter_map(|cell| match cell {
            Cell::Array(_, length) | Cell::Joined(_, length) => Some(length),
            _ => None,
        });
        let may_be_it = |count: &Term| *count == unknown() || count.parts().contains(&size);
        self.cells.is_empty() || lengths.chain(&self.count).any(may_be_it)
    }

    fn has_only_nameless(&self) -> bool {
        let is_nameless = |cell: &Cell| cell.slot().is_some_and(|slot| slot.letter.is_empty());
        self.count.is_some() && !self.cells.is_empty() && self.cells.iter().all(is_nameless)
    }
}

#[derive(Default)]
pub struct Draft {
    pub names: Names,
    pub lines: Vec<Described>,
    pub forms: Vec<Vec<Cell>>,
    /// Whether the first line counts the tests.
    pub has_tests: bool,
    pub has_sentinel: bool,
    pub may_end_with_file: bool,
    /// Whether items go to the last form, and not to the last line.
    is_in_case: bool,
}

pub fn of(clauses: &[(&Clause, &[Fact])]) -> Option<Draft> {
    let mut draft = Draft::default();
    // A rule for one kind of query, or between two, needs a name for each.
    let mut facts = clauses.iter().flat_map(|(_, facts)| *facts);
    let forms_share_names = !facts.any(|fact| match fact {
        Fact::If(condition, _) => condition.letters().any(|letter| letter == "KIND"),
        _ => ["present", "absent", "heading"]
            .iter()
            .any(|it| fact.is(it)),
    });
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
        spare.retain(|name| draft.names.count(name).is_none());
        let has_bounds = clauses
            .iter()
            .any(|(other, _)| other.place == clause.place && other.words != other.sentence);
        let mut items = 0;
        for fact in *facts {
            let context = Context {
                place: clause.place,
                item: items,
                row: None,
                shares_names: forms_share_names && !has_bounds,
            };
            draft.take(fact, &mut spare, context)?;
            items += usize::from(fact.is("item"));
        }
    }
    let is_open =
        |line: &Described| line.count.is_some() && line.cells.is_empty() && !line.is_block;
    if draft.forms.is_empty() && draft.lines.iter().any(is_open) {
        for (clause, facts) in in_part(Part::Story) {
            let context = Context {
                place: clause.place,
                item: 0,
                row: None,
                shares_names: forms_share_names,
            };
            for fact in facts.iter().filter(|fact| fact.is("form")) {
                draft.take(fact, &mut Vec::new(), context)?;
            }
        }
    }
    (1..=MAX_LINES)
        .contains(&draft.lines.len())
        .then_some(draft)
}

pub fn undeclared_names(clauses: &[(&Clause, &[Fact])]) -> usize {
    spare_names(clauses, |place| place.part != Part::Story).len()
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
            if !is_known && !["i", "j", "KIND"].contains(&letter) && !STAND_INS.contains(&letter) {
                spare.push(term.clone());
            }
        }
    }
    spare
}

impl Draft {
    /// "Each line starts with k. Then k integers follow" begins no line: only that one knows `k`.
    fn continues_row(&self, count: &Term) -> bool {
        let [.., row, begun] = &self.lines[..] else {
            return false;
        };
        let is_count = |slot: &Slot| self.names.count(count) == Some(Term::name(&slot.name));
        row.count.is_some()
            && begun.count.is_none()
            && begun.cells.is_empty()
            && row.cells.iter().filter_map(Cell::slot).any(is_count)
    }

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
        self.is_in_case &= verb == "item" || !fact.is_layout();
        match verb.as_str() {
            "each" if matches!(announced, Some(Some(_))) => {
                self.lines.last_mut()?.spare = line.spare
            }
            "line" | "each" | "blank" => self.lines.push(line),
            // "Each of the next n lines has two integers. The i-th line has a and b."
            "row"
                if let Some(last) = self
                    .lines
                    .last_mut()
                    .filter(|last| last.has_only_nameless()) =>
            {
                last.cells.clear();
            }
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
            "tests" => self.has_tests = true,
            "sentinel" => self.has_sentinel = true,
            "eof" => self.may_end_with_file = true,
            "case" => {
                self.is_in_case = true;
                let word = arguments.first()?.to_string().replace('"', "");
                self.forms.push(vec![Cell::Literal(word)]);
            }
            "item" if self.is_in_case => {
                context.row = Some(1);
                let (count, names) = arguments.split_first()?;
                let cells = self.names.cells(count, names, spare, context)?;
                self.forms.last_mut()?.extend(cells);
            }
            "item" => {
                if self.continues_row(arguments.first()?) {
                    self.lines.pop();
                }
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
}
