//! Turns the values that a statement lists on a line into cells, and names them.

use super::{Cell, Slot};
use crate::statement::clauses::Place;
use crate::statement::diagram::taken_apart;
use crate::statement::formula::Term;
use std::collections::BTreeSet;

/// Words of the format language.
const RESERVED: &[&str] = &[
    "in", "or", "and", "if", "not", "then", "times", "until", "eof", "len", "sum", "count", "min",
    "max", "abs", "gcd",
];
/// More values than this on a line are an array.
const MOST_SINGLE_VALUES: i128 = 6;

/// An array whose length the statement does not give has this one until the samples do.
pub fn unknown() -> Term {
    Term::name("NONE")
}

/// Where on the input an item is.
#[derive(Clone, Copy)]
pub struct Context {
    pub place: Place,
    pub item: usize,
    /// The first subscript of the repeated line that it is on.
    pub row: Option<i128>,
    /// Whether a letter that was met before is the same value here.
    pub shares_names: bool,
}

#[derive(Clone, Default)]
pub struct Names {
    pub slots: Vec<Slot>,
}

fn is_index(subscript: &Term) -> bool {
    matches!(
        subscript.as_name(),
        Some(("i" | "j" | "k" | "q" | "ij", []))
    )
}

impl Names {
    /// `spare` are names that the sentence bounds without declaring them.
    pub fn cells(
        &mut self,
        count: &Term,
        names: &[Term],
        spare: &mut Vec<Term>,
        context: Context,
    ) -> Option<Vec<Cell>> {
        let length = (*count != unknown()).then(|| self.count(count));
        let few = count
            .constant()
            .filter(|few| (1..=MOST_SINGLE_VALUES).contains(few));
        if names.contains(&Term::Dots) {
            return self.with_dots(names, context);
        }
        match (names, length) {
            ([], Some(_)) if let Some(few) = few => {
                let few = few as usize;
                if few > 1
                    && matches!(&spare[..], [Term::Name(_, subscripts)] if subscripts.iter().any(is_index))
                {
                    return Some(vec![Cell::Array(
                        self.slot(spare.pop().as_ref(), context, true),
                        count.clone(),
                    )]);
                }
                let mut names = spare.drain(..if spare.len() >= few { few } else { 0 });
                Some(
                    (0..few)
                        .map(|_| {
                            Cell::Value(self.slot(
                                names.next().as_ref(),
                                context,
                                context.row.is_some(),
                            ))
                        })
                        .collect(),
                )
            }
            ([], length) => {
                let name = (spare.len() == 1).then(|| spare.remove(0));
                Some(vec![Cell::Array(
                    self.slot(name.as_ref(), context, true),
                    length.unwrap_or_else(|| Some(unknown()))?,
                )])
            }
            ([name], Some(length)) if few != Some(1) => Some(vec![Cell::Array(
                self.slot(Some(name), context, true),
                length?,
            )]),
            _ => names
                .iter()
                .map(|name| self.single(name, context))
                .collect(),
        }
    }

    fn single(&mut self, name: &Term, context: Context) -> Option<Cell> {
        let indexes = match name {
            Term::Number(word) | Term::Quoted(word) => return Some(Cell::Literal(word.clone())),
            Term::Name(_, subscripts) => subscripts
                .iter()
                .flat_map(taken_apart)
                .filter(is_index)
                .count(),
            _ => return None,
        };
        Some(match indexes > usize::from(context.row.is_some()) {
            true => Cell::Array(self.slot(Some(name), context, true), unknown()),
            false => Cell::Value(self.slot(Some(name), context, context.row.is_some())),
        })
    }

    /// `k, a_1, a_2, …, a_k, b`.
    fn with_dots(&mut self, names: &[Term], context: Context) -> Option<Vec<Cell>> {
        let letter = |term: &Term| term.as_name().map(|(letter, _)| letter.to_owned());
        let mut cells = Vec::new();
        let mut rest = names;
        while let Some(first) = rest.first() {
            let own = letter(first);
            let length = rest
                .iter()
                .take_while(|term| {
                    **term == Term::Dots
                        || letter(term).map(|l| l.to_lowercase())
                            == own.as_ref().map(|l| l.to_lowercase())
                })
                .count();
            let (run, after) = rest.split_at(length.max(1));
            rest = after;
            if !run.contains(&Term::Dots) {
                cells.extend(
                    run.iter()
                        .map(|name| self.single(name, context))
                        .collect::<Option<Vec<_>>>()?,
                );
                continue;
            }
            let (from, to) = (first.as_name()?.1, run.last()?.as_name()?.1);
            let (from, to) = match from.len() == to.len()
                && context
                    .row
                    .is_none_or(|_| from.len() > 1 || !is_joined(&from[0]))
            {
                true => (from.to_vec(), to.to_vec()),
                false => (
                    from.iter().flat_map(taken_apart).collect(),
                    to.iter().flat_map(taken_apart).collect(),
                ),
            };
            let varying = from.iter().zip(&to).rposition(|(from, to)| from != to)?;
            let start = from[varying]
                .constant()
                .filter(|start| (0..100).contains(start))?;
            let fixed = from
                .iter()
                .enumerate()
                .filter(|(at, _)| *at != varying)
                .map(|(_, fixed)| fixed.clone());
            let mut slot = self.slot(Some(&Term::Name(own?, fixed.collect())), context, true);
            slot.first = start;
            cells.push(Cell::Array(
                slot,
                self.count(&to[varying].plus(1 - start))
                    .unwrap_or_else(unknown),
            ));
        }
        Some(cells)
    }

    pub fn slot(&mut self, name: Option<&Term>, context: Context, is_repeated: bool) -> Slot {
        let (letter, subscripts) = name.and_then(Term::as_name).unwrap_or_default();
        let is_key =
            |subscript: &&Term| !(is_repeated && taken_apart(subscript).iter().any(is_index));
        let key: Vec<Term> = subscripts.iter().filter(is_key).cloned().collect();
        let spelled = key
            .iter()
            .fold(letter.to_owned(), |name, part| format!("{name}{part}"));
        let mut wanted: String = spelled.chars().filter(|c| c.is_alphanumeric()).collect();
        if letter.is_empty() {
            // A letter for its place on the line, and a number for the line.
            let nameless = || self.slots.iter().filter(|slot| slot.letter.is_empty());
            let earlier = nameless()
                .filter(|slot| slot.place == context.place)
                .count();
            let lines: BTreeSet<_> = nameless()
                .map(|slot| slot.place.sentence)
                .chain([context.place.sentence])
                .collect();
            wanted = format!("{}{}", ('a'..='z').nth(earlier).unwrap_or('z'), lines.len());
        } else if !wanted.starts_with(char::is_alphabetic) || RESERVED.contains(&wanted.as_str()) {
            wanted.insert(0, 'x');
        }
        let is_free = |name: &String| {
            let mut rivals = self.slots.iter().filter(|slot| slot.name == *name);
            rivals.all(|rival| context.shares_names && rival.letter == letter && !letter.is_empty())
        };
        let others = (2..).map(|number| format!("{wanted}{number}"));
        let slot = Slot {
            name: [wanted.clone()]
                .into_iter()
                .chain(others)
                .find(is_free)
                .unwrap_or_default(),
            letter: letter.to_owned(),
            key,
            first: context.row.unwrap_or(1),
            place: context.place,
            item: context.item,
        };
        self.slots.push(slot.clone());
        slot
    }

    /// A count in the format's names.
    pub fn count(&self, term: &Term) -> Option<Term> {
        match term {
            Term::Number(_) => Some(term.clone()),
            Term::Binary(sign @ ('+' | '-'), left, right)
                if let Some(amount @ 0..1000) = right.constant() =>
            {
                Some(
                    self.count(left)?
                        .plus(if *sign == '+' { amount } else { -amount }),
                )
            }
            Term::Binary(operator, left, right) => Some(Term::binary(
                *operator,
                self.count(left)?,
                self.count(right)?,
            )),
            Term::Call(function, inner) if function == "floor" => {
                Some(Term::call(function, self.count(&inner[0])?))
            }
            Term::Name(letter, subscripts) => {
                let fits = |slot: &&Slot| slot.key.is_empty() || slot.key == *subscripts;
                let slots = || self.slots.iter().rev().filter(fits);
                let exact = slots().find(|slot| slot.letter == *letter);
                match exact
                    .or_else(|| slots().find(|slot| slot.letter.eq_ignore_ascii_case(letter)))
                {
                    Some(slot) => Some(Term::name(&slot.name)),
                    None => match &taken_apart(term)[..] {
                        [left, right] => {
                            Some(Term::binary('*', self.count(left)?, self.count(right)?))
                        }
                        _ => None,
                    },
                }
            }
            _ => None,
        }
    }
}

/// Whether a lone subscript on a repeated line is two, as in `a_{i1}`.
fn is_joined(subscript: &Term) -> bool {
    taken_apart(subscript).iter().any(is_index)
}
