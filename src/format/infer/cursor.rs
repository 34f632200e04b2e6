//! Follows a layout through an example.

use super::corpus::{Corpus, Example, integer};
use super::formula::{FieldId, Formula};
use super::layout::{End, Line, Node};

/// Hears what a cursor passes.
pub trait Listener {
    fn line(&mut self, _line: &Line, _row: usize) {}
    fn repeat_starts(&mut self, _body: &[Node]) {}
    fn counted(&mut self, _counter: FieldId, _count: i64) {}
}

pub struct Deaf;

impl Listener for Deaf {}

/// Where a scalar was last read. Few are ever needed, so they are parsed on demand.
#[derive(Clone, Copy, Default)]
struct Cell {
    row: usize,
    column: usize,
}

#[derive(Clone)]
pub struct Cursor<'a> {
    pub corpus: &'a Corpus,
    pub row: usize,
    pub end: usize,
    /// The 1-based place in the innermost repetition.
    pub place: i64,
    cells: Vec<Cell>,
}

impl<'a> Cursor<'a> {
    pub fn new(corpus: &'a Corpus, example: &Example) -> Self {
        Self {
            corpus,
            row: example.rows.start,
            end: example.rows.end,
            place: 0,
            cells: Vec::new(),
        }
    }

    pub fn rows_left(&self) -> usize {
        self.end - self.row
    }

    /// Past the end there are blank lines, since an empty last array leaves no trace.
    pub fn width(&self) -> usize {
        match self.rows_left() {
            0 => 0,
            _ => self.corpus.width(self.row),
        }
    }

    pub fn value(&self, field: FieldId) -> Option<i64> {
        let cell = self.cells.get(field)?;
        integer(self.corpus.tokens(cell.row).nth(cell.column)?)
    }

    pub fn count(&self, formula: Formula) -> Option<usize> {
        let natural = |field| self.value(field).filter(|&value| value >= 0);
        usize::try_from(formula.value(self.place, natural)?).ok()
    }

    /// Takes the first tokens of the current line to be these scalars.
    pub fn bind(&mut self, scalars: &[FieldId]) {
        for (column, &scalar) in scalars.iter().enumerate() {
            if self.cells.len() <= scalar {
                self.cells.resize(scalar + 1, Cell::default());
            }
            self.cells[scalar] = Cell {
                row: self.row,
                column,
            };
        }
    }

    /// Whether the nodes account for all that is left.
    pub fn finish(&mut self, nodes: &[Node], listener: &mut impl Listener) -> bool {
        self.pass_all(nodes, listener) && self.rows_left() == 0
    }

    fn pass_all(&mut self, nodes: &[Node], listener: &mut impl Listener) -> bool {
        nodes.iter().all(|node| self.pass(node, listener))
    }

    /// Moves past a node, if the text fits it.
    pub fn pass(&mut self, node: &Node, listener: &mut impl Listener) -> bool {
        match node {
            Node::Line(line) => self.pass_line(line, listener),
            Node::Repeat { end, body } => {
                let outer_place = std::mem::replace(&mut self.place, 0);
                listener.repeat_starts(body);
                let fits = self.pass_repeat(end, body, listener);
                self.place = outer_place;
                fits
            }
        }
    }

    fn pass_repeat(&mut self, end: &End, body: &[Node], listener: &mut impl Listener) -> bool {
        match end {
            End::Count(formula) => self
                .count(*formula)
                .is_some_and(|count| (0..count).all(|_| self.pass_body(body, listener))),
            End::Until { counter, sentinel } => {
                while self.rows_left() > 0
                    && Some(self.corpus.line(self.row)) != sentinel.as_deref()
                {
                    if !self.pass_body(body, listener) {
                        return false;
                    }
                }
                listener.counted(*counter, self.place);
                let sentinel_rows = usize::from(sentinel.is_some());
                if self.rows_left() < sentinel_rows {
                    return false;
                }
                self.row += sentinel_rows;
                true
            }
        }
    }

    /// A body must take a line, or a huge count would spin.
    fn pass_body(&mut self, body: &[Node], listener: &mut impl Listener) -> bool {
        let first_row = self.row;
        self.place += 1;
        self.pass_all(body, listener) && self.row > first_row
    }

    fn pass_line(&mut self, line: &Line, listener: &mut impl Listener) -> bool {
        let width = self.width();
        let fits = match line {
            Line::Values { scalars, array } => {
                width >= scalars.len() && {
                    self.bind(scalars);
                    let length = array.map_or(Some(0), |array| self.count(array.length));
                    length == Some(width - scalars.len())
                }
            }
            Line::Text(_) => self.rows_left() > 0,
            Line::Choice { alternatives, .. } => alternatives.iter().any(|alternative| {
                width == alternative.scalars.len() + 1
                    && self.corpus.tokens(self.row).next() == Some(&alternative.literal)
            }),
        };
        if fits && self.rows_left() > 0 {
            listener.line(line, self.row);
            self.row += 1;
        }
        fits
    }
}
