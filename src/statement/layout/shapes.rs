//! The shapes that the words for each line allow.

use super::draft::{Described, Draft};
use super::items::{Context, unknown};
use super::{Cell, Row};
use crate::statement::clauses::Place;
use crate::statement::formula::Term;

/// A line that is only said to hold "a description" is tried with up to this many values.
const MOST_GUESSED_VALUES: usize = 5;

/// One way to take a described line.
pub struct Shape {
    pub rows: Vec<Row>,
    /// Whether the samples alone speak for it, so that no other guess may fit too.
    pub is_guess: bool,
}

impl Shape {
    /// Whether it leaves open an earlier guess that fits too. A line of three or more values that
    /// is described in one breath, and fits an array, is that array.
    pub fn is_rival(&self) -> bool {
        let is_long =
            matches!(&self.rows[..], [Row::Line { count: None, forms }] if forms[0].len() >= 3);
        self.is_guess && !is_long
    }
}

/// The shapes of one line, the likeliest first.
pub struct Choice {
    pub shapes: Vec<Shape>,
    pub place: Place,
}

fn sure(rows: Vec<Row>) -> Shape {
    Shape {
        rows,
        is_guess: false,
    }
}

fn guess(rows: Vec<Row>) -> Shape {
    Shape {
        rows,
        is_guess: true,
    }
}

fn block(count: &Term) -> Shape {
    let count = count.clone();
    sure(vec![Row::Block { count, rows: 0 }])
}

/// What a count that the statement does not give may be.
fn guessed_counts(sizes: &[Term]) -> Vec<Term> {
    let less_one = sizes.iter().map(|size| size.plus(-1));
    sizes.iter().cloned().chain(less_one).collect()
}

impl Draft {
    /// `last_line` is that of a sample.
    pub fn choices(mut self, last_line: &str) -> Vec<Choice> {
        let until = |end: Term| vec![block(&Term::call("until", end))];
        let whole = match () {
            _ if self.has_sentinel => Some(until(Term::Quoted(last_line.to_owned()))),
            _ if self.may_end_with_file && !self.has_tests => Some(until(Term::name("eof"))),
            _ => None,
        };
        let place = self.lines[0].place;
        let mut choices = Vec::from_iter(whole.map(|shapes| Choice { shapes, place }));
        // The single values so far, the latest first.
        let mut sizes: Vec<Term> = Vec::new();
        let lines = std::mem::take(&mut self.lines);
        for line in &lines {
            let place = line.place;
            let shapes = self.shapes(line, &sizes);
            choices.push(Choice { shapes, place });
            let values = line.cells.iter().filter_map(|cell| match cell {
                Cell::Value(slot) if line.count.is_none() => Some(Term::name(&slot.name)),
                _ => None,
            });
            sizes.splice(0..0, values);
            if choices.len() == 1
                && let Some(shapes) = self.tests(&sizes, &lines[1..])
            {
                // Nothing inside a test is as long as the tests are many.
                if !shapes[0].rows.is_empty() {
                    sizes.remove(0);
                }
                choices.push(Choice { shapes, place });
            }
        }
        choices
    }

    /// Repeats all but the first line, unless the statement already does.
    fn tests(&self, sizes: &[Term], rest: &[Described]) -> Option<Vec<Shape>> {
        let tests = sizes.first()?;
        let repeats = |line: &Described| match &line.count {
            Some(count) if *count == unknown() => rest.len() == 1,
            Some(count) => {
                count == tests || (line.cells.is_empty() && count.parts().contains(&tests))
            }
            None => false,
        };
        if rest.iter().take(2).any(repeats) {
            return None;
        }
        // A lone `t` may count games or rounds, without the word "test".
        let is_lone_t = sizes.len() == 1 && tests.to_string().eq_ignore_ascii_case("t");
        let mut spaced = block(tests);
        spaced.rows.push(Row::Blank);
        match () {
            // Beside other values, "the number of tests" may be the story's own.
            _ if self.has_tests && sizes.len() > 1 => {
                Some(vec![block(tests), spaced, sure(Vec::new())])
            }
            _ if self.has_tests => Some(vec![block(tests), spaced]),
            _ if is_lone_t => Some(vec![block(tests), sure(Vec::new())]),
            // If it is 1 in every sample, nothing tells whether it counts tests.
            _ if sizes.len() == 1 && !rest.iter().any(|line| line.may_be_sized_by(tests)) => {
                Some(vec![guess(block(tests).rows), guess(Vec::new())])
            }
            _ if sizes.len() == 1 => Some(vec![sure(Vec::new()), block(tests)]),
            _ => None,
        }
    }

    fn shapes(&mut self, line: &Described, sizes: &[Term]) -> Vec<Shape> {
        if line.is_blank {
            return vec![sure(vec![Row::Blank])];
        }
        if line.is_block {
            return line.count.iter().map(block).collect();
        }
        // "Each line starts with its kind", and the cases say what follows.
        if let ([Cell::Value(_)], Some(_), [_, _, ..]) =
            (&line.cells[..], &line.count, &self.forms[..])
        {
            let (count, forms) = (line.count.clone(), self.forms.clone());
            let plain = vec![Row::line(count.clone(), line.cells.clone())];
            return vec![sure(plain), sure(vec![Row::Line { count, forms }])];
        }
        let guesses = match line.cells.is_empty() {
            true => self.guessed_cells(line, sizes),
            false => Vec::new(),
        };
        let with_count = |count: Option<Term>| match line.cells.is_empty() {
            true => self.without_cells(count, &guesses, sizes),
            false => with_cells(count, &line.cells, sizes),
        };
        if line.count != Some(unknown()) {
            return with_count(line.count.clone());
        }
        let shapes = guessed_counts(sizes)
            .into_iter()
            .map(Some)
            .flat_map(with_count);
        shapes.map(|shape| guess(shape.rows)).collect()
    }

    fn without_cells(
        &self,
        count: Option<Term>,
        guesses: &[Vec<Cell>],
        sizes: &[Term],
    ) -> Vec<Shape> {
        let guessed = |count: Option<Term>| {
            let shape =
                move |cells: &Vec<Cell>| guess(vec![Row::line(count.clone(), cells.clone())]);
            guesses.iter().map(shape)
        };
        let Some(count) = count else {
            // It may only introduce the lines that follow, or be several.
            let counts = [None].into_iter().chain(sizes.iter().cloned().map(Some));
            return [sure(Vec::new())]
                .into_iter()
                .chain(counts.flat_map(guessed))
                .collect();
        };
        let mut shapes = Vec::new();
        if !self.forms.is_empty() {
            let (count, forms) = (Some(count.clone()), self.forms.clone());
            shapes.push(sure(vec![Row::Line { count, forms }]));
        }
        shapes.push(block(&count));
        // "The next 2q lines describe the queries", each in two lines.
        let name = count.names().next().map(|(name, _)| Term::name(name));
        shapes.extend(name.filter(|name| *name != count).as_ref().map(block));
        shapes.extend(guessed(Some(count)));
        // "The next lines describe the tests" only introduces them.
        shapes.extend((self.has_tests && sizes.len() == 1).then(|| sure(Vec::new())));
        shapes
    }

    /// An array of each size so far, or a few single values.
    fn guessed_cells(&mut self, line: &Described, sizes: &[Term]) -> Vec<Vec<Cell>> {
        let context = Context {
            place: line.place,
            item: 0,
            row: line.count.as_ref().map(|_| 1),
            shares_names: false,
        };
        let mut slot = |name| self.names.slot(name, context, true);
        let named: Vec<_> = line.spare.iter().map(Some).map(&mut slot).collect();
        let nameless = [None; MOST_GUESSED_VALUES].map(slot);
        let slots = |count: usize| {
            if named.len() == count {
                &named[..]
            } else {
                &nameless[..count]
            }
        };
        let arrays = sizes
            .iter()
            .map(|length| vec![Cell::Array(slots(1)[0].clone(), length.clone())]);
        let values = |count| slots(count).iter().cloned().map(Cell::Value).collect();
        let triangle = vec![Cell::Array(slots(1)[0].clone(), Term::name("i"))];
        arrays
            .chain((1..=MOST_GUESSED_VALUES).map(values))
            .chain(line.count.as_ref().map(|_| triangle))
            .collect()
    }
}

fn with_cells(count: Option<Term>, cells: &[Cell], sizes: &[Term]) -> Vec<Shape> {
    let with_length = |length: Option<Term>| -> Vec<Cell> {
        let settled = |cell: &Cell| match (cell, length.clone()) {
            (Cell::Array(slot, own), Some(length)) if *own == unknown() => {
                Cell::Array(slot.clone(), length)
            }
            (Cell::Array(slot, own), None) if *own == unknown() => Cell::Value(slot.clone()),
            _ => cell.clone(),
        };
        cells.iter().map(settled).collect()
    };
    // In a block `k_i` is one value, and elsewhere an array.
    let singles = with_length(None);
    if singles == cells {
        return arrangements(&count, singles)
            .into_iter()
            .map(sure)
            .collect();
    }
    let arrays = guessed_counts(sizes)
        .into_iter()
        .flat_map(|length| arrangements(&count, with_length(Some(length))));
    [vec![Row::line(count.clone(), singles)]]
        .into_iter()
        .chain(arrays)
        .map(guess)
        .collect()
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
        ([_, _, ..], _)
            if count
                .as_ref()
                .is_none_or(|count| count.constant() == Some(cells.len() as i128)) =>
        {
            arrangements.push(cells.iter().map(|cell| line(vec![cell.clone()])).collect())
        }
        _ => {}
    }
    arrangements
}
