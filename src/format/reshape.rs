//! Edits of a figure: a word of a grammar, or a polygon. Each puts new values in place of a whole run.

use super::expr::Expr;
use super::generate::{Pattern, draw_polygon, taste};
use super::grammar::{Grammar, NameId, START};
use super::interval::{End, Interval, first_passing};
use super::model::{Figure, FigureKind};
use super::notation::{character, code};
use super::polygon::Point;
use super::revision::{Revision, Rewrite};
use super::spec::Instance;
use super::table::Cell;
use crate::model::Entropy;
use std::ops::Range;

/// Places and names that are tried in search of a phrase.
const PHRASE_TRIES: usize = 12;
/// How much longer or shorter a phrase that is drawn anew may be.
const LENGTH_CHANGE: usize = 4;
const PATTERNS: [Pattern; 6] = {
    use Pattern::*;
    [Random, Random, Most, Least, Rising, Sparse]
};

/// One word or polygon of an input.
#[derive(Clone, Copy)]
pub struct Occurrence<'a> {
    instance: &'a Instance,
    pub figure: &'a Figure,
    parent_row: usize,
}

impl Instance {
    /// Those of each figure, from the first.
    pub(super) fn occurrences(&self) -> impl Iterator<Item = Occurrence<'_>> {
        let model = self.model();
        model.figures.iter().flat_map(move |figure| {
            let runs = self.table().runs(model.fields[figure.fields[0]].scope);
            (0..runs.count()).map(move |parent_row| Occurrence {
                instance: self,
                figure,
                parent_row,
            })
        })
    }
}

impl<'a> Occurrence<'a> {
    fn column(self, index: usize) -> impl Iterator<Item = i128> {
        let model = self.instance.model();
        self.instance
            .table()
            .run_values(model, self.figure.fields[index], self.parent_row)
    }

    pub fn word(self) -> Vec<char> {
        self.column(0).map(character).collect()
    }

    pub fn vertices(self) -> Vec<Point> {
        self.column(0)
            .zip(self.column(1))
            .map(Point::from)
            .collect()
    }

    /// A polygon in the coordinates' ranges, within `span` of zero if it has room there.
    pub fn any_polygon(
        self,
        count: usize,
        pattern: Pattern,
        span: i128,
        entropy: &mut Entropy,
    ) -> Option<Vec<Point>> {
        let bounds =
            [0, 1].map(|axis| self.instance.model().fields[self.figure.fields[axis]].range);
        draw_polygon(count, bounds, pattern, span, entropy)
    }

    pub fn with_word(self, word: &[char]) -> Option<Revision<'a>> {
        self.with_columns(vec![word.iter().copied().map(code).collect()])
    }

    pub fn with_vertices(self, vertices: &[Point]) -> Option<Revision<'a>> {
        let column = |axis: usize| vertices.iter().map(|vertex| vertex[axis]).collect();
        self.with_columns(vec![column(0), column(1)])
    }

    fn with_columns(self, columns: Vec<Vec<i128>>) -> Option<Revision<'a>> {
        let mut revision = Revision::of(self.instance);
        if columns[0].len() != self.column(0).count() {
            self.resize(&mut revision, columns[0].len() as i128)?;
        }
        for (&field, values) in self.figure.fields.iter().zip(columns) {
            revision.rewrites.push(Rewrite {
                field,
                parent_row: self.parent_row,
                values,
            });
        }
        Some(revision)
    }

    /// Gives the run another length, through its count and any size that an equation ties to that.
    fn resize(self, revision: &mut Revision, length: i128) -> Option<()> {
        let model = revision.model;
        let scope = model.fields[self.figure.fields[0]].scope;
        for count in model.counts(scope) {
            let field = count.fields().next()?;
            let may_fit = |values: Interval| {
                let at = |value| {
                    count
                        .rewritten(&|part| {
                            (*part == Expr::Field(field)).then_some(Expr::Constant(value))
                        })
                        .constant()
                };
                at(values.low)
                    .zip(at(values.high))
                    .is_some_and(|(low, high)| (low..=high).contains(&length))
            };
            let value = first_passing(model.fields[field].range, End::Low, may_fit)?;
            let mut row = self.parent_row;
            for inner in model
                .ancestry(model.scopes[scope].parent)
                .take_while(|&it| it != model.fields[field].scope)
            {
                row = revision.table.parent_row(inner, row);
            }
            revision.set(Cell { field, row }, value);
        }
        Some(())
    }
}

pub fn spliced(word: &[char], phrase: Range<usize>, new: &[char]) -> Vec<char> {
    [&word[..phrase.start], new, &word[phrase.end..]].concat()
}

impl Revision<'_> {
    /// Becomes a random change of one figure. `None` if the input has none.
    pub fn vary_a_figure(&mut self, entropy: &mut Entropy) -> Option<()> {
        let chosen = *entropy.pick(&Vec::from_iter(self.original.occurrences()))?;
        let pattern = PATTERNS[entropy.below(PATTERNS.len())];
        *self = match &chosen.figure.kind {
            FigureKind::Word(grammar) => {
                chosen.with_word(&varied_word(grammar, &chosen.word(), pattern, entropy)?)
            }
            FigureKind::Polygon => chosen.with_vertices(&varied_polygon(chosen, pattern, entropy)?),
        }?;
        Some(())
    }
}

fn any_phrase(
    grammar: &Grammar,
    name: NameId,
    word: &[char],
    entropy: &mut Entropy,
) -> Option<Range<usize>> {
    let start = entropy.below(word.len());
    Some(start..*entropy.pick(&grammar.phrase_ends(name, word, start))?)
}

/// Puts another phrase of the same name in place of one: a new one, or a copy, which may nest.
fn varied_word(
    grammar: &Grammar,
    word: &[char],
    pattern: Pattern,
    entropy: &mut Entropy,
) -> Option<Vec<char>> {
    (0..PHRASE_TRIES).find_map(|_| {
        let name = entropy.below(grammar.names().len());
        let (name, old) = match any_phrase(grammar, name, word, entropy) {
            Some(phrase) => (name, phrase),
            None if word.is_empty() => (START, 0..0),
            None => return None,
        };
        let length = match entropy.below(3) {
            0 => {
                return Some(spliced(
                    word,
                    old,
                    &word[any_phrase(grammar, name, word, entropy)?],
                ));
            }
            1 => old.len(),
            _ => entropy.between(
                old.len().saturating_sub(LENGTH_CHANGE),
                old.len() + LENGTH_CHANGE,
            ),
        };
        let new = grammar.derive(name, length, taste(pattern, entropy), entropy)?;
        Some(spliced(word, old, &new))
    })
}

/// Starts at another vertex, swaps the axes, or draws one of about the same size with a vertex more.
fn varied_polygon(
    polygon: Occurrence,
    pattern: Pattern,
    entropy: &mut Entropy,
) -> Option<Vec<Point>> {
    let mut vertices = polygon.vertices();
    let count = vertices.len();
    match entropy.below(4) {
        0 => vertices.rotate_left(entropy.below(count)),
        1 => vertices = vertices.into_iter().rev().map(|[x, y]| [y, x]).collect(),
        _ => {
            let span = vertices
                .as_flattened()
                .iter()
                .map(|value| value.abs())
                .max()?;
            return polygon.any_polygon(count + entropy.below(2), pattern, span, entropy);
        }
    }
    Some(vertices)
}
