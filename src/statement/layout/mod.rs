//! The lines of the input: what the statement says of them, settled by the samples.

mod draft;
mod fit;
mod items;
mod ranking;
mod shapes;

pub use fit::{Fitted, Seen, fit};
pub use ranking::rank_meanings;

use super::clauses::Place;
use super::formula::Term;
use std::fmt::Write;

/// A name in the format.
#[derive(Clone, Debug, PartialEq)]
pub struct Slot {
    pub name: String,
    /// The statement's letter for it, which is empty if it has none.
    pub letter: String,
    /// The subscripts that tell it from others of its letter, as in `x_1` and `x_2`.
    pub key: Vec<Term>,
    /// The subscript of its first value.
    pub first: i128,
    pub place: Place,
    /// The number of the `item` that declared it, among those of its sentence.
    pub item: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    Literal(String),
    Value(Slot),
    Array(Slot, Term),
    /// An array of characters with no spaces between, which is one word.
    Joined(Slot, Term),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Row {
    /// Queries have several forms.
    Line {
        count: Option<Term>,
        forms: Vec<Vec<Cell>>,
    },
    Blank,
    /// Repeats the rows that follow it: this many of them, once the layout is settled.
    Block {
        count: Term,
        rows: usize,
    },
}

impl Cell {
    pub fn slot(&self) -> Option<&Slot> {
        match self {
            Self::Literal(_) => None,
            Self::Value(slot) | Self::Array(slot, _) | Self::Joined(slot, _) => Some(slot),
        }
    }

    fn text(&self) -> String {
        match self {
            Self::Literal(word) => format!("\"{word}\""),
            Self::Value(slot) | Self::Joined(slot, _) => slot.name.clone(),
            Self::Array(slot, length) => format!("{}[{length}]", slot.name),
        }
    }
}

impl Row {
    fn line(count: Option<Term>, cells: Vec<Cell>) -> Self {
        Self::Line {
            count,
            forms: vec![cells],
        }
    }
}

/// What ends a repetition that nothing counts: a quoted line, or the name `eof`.
fn end_of(count: &Term) -> Option<&Term> {
    match count {
        Term::Call(function, end) if function == "until" => end.first(),
        _ => None,
    }
}

fn heading(count: &Term) -> String {
    end_of(count).map_or_else(|| format!("{count} times"), |end| format!("until {end}"))
}

/// In the format language.
pub fn text(rows: &[Row]) -> String {
    let mut text = String::new();
    let mut at = 0;
    while let Some(row) = rows.get(at) {
        at += 1;
        match row {
            Row::Blank => text.push_str("\"\"\n"),
            Row::Line { count, forms } => {
                let form =
                    |cells: &Vec<Cell>| cells.iter().map(Cell::text).collect::<Vec<_>>().join(" ");
                text.extend(count.iter().map(|count| heading(count) + ": "));
                _ = writeln!(
                    text,
                    "{}",
                    forms.iter().map(form).collect::<Vec<_>>().join(" | ")
                );
            }
            Row::Block {
                count,
                rows: length,
            } => {
                let body = textwrap::indent(&self::text(&rows[at..at + length]), "  ");
                _ = writeln!(text, "{} {{\n{body}}}", heading(count));
                at += length;
            }
        }
    }
    text
}
