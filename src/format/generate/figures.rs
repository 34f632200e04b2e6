//! Draws the runs that are valid only as a whole: words of a grammar, and polygons.

use super::patterns::Pattern;
use super::polygons;
use super::style::{Manner, Style};
use crate::format::grammar::{Preference, START, Split, Taste};
use crate::format::interval::Interval;
use crate::format::model::{FieldId, Figure, FigureKind, ScopeId};
use crate::format::notation::code;
use crate::format::walk::Walk;
use crate::model::Entropy;

/// What the short side of a lopsided word may take, so that it is more than a single letter.
const SHORT_SIDE: usize = 8;
/// How many letters of a class a word at random uses. Few make ties.
const LETTERS: [usize; 4] = [2, 4, usize::MAX, usize::MAX];

/// For each field of a figure, its values in the current run.
#[derive(Default)]
pub struct Drawings(Vec<(FieldId, Vec<i128>)>);

impl Drawings {
    /// Draws each figure that starts with this run.
    pub fn begin_run(&mut self, walk: &Walk, scope: ScopeId, style: &Style, entropy: &mut Entropy) {
        let model = walk.model;
        for figure in model
            .figures
            .iter()
            .filter(|it| it.scopes(model).min() == Some(scope))
        {
            let length = walk.frames[scope]
                .as_ref()
                .map_or(0, |frame| frame.run.len());
            let columns = draw(walk, figure, length, style, entropy).unwrap_or_default();
            self.0.retain(|(field, _)| !figure.fields.contains(field));
            self.0.extend(figure.fields.iter().copied().zip(columns));
        }
    }

    pub fn value(&self, field: FieldId, index: usize) -> Option<i128> {
        let (_, values) = self.0.iter().find(|(own, _)| *own == field)?;
        values.get(index).copied()
    }
}

fn draw(
    walk: &Walk,
    figure: &Figure,
    length: usize,
    style: &Style,
    entropy: &mut Entropy,
) -> Option<Vec<Vec<i128>>> {
    let first = figure.fields[0];
    let pattern = style.pattern(first);
    match &figure.kind {
        FigureKind::Word(grammar) => {
            let word = grammar.derive(START, length, taste(pattern, entropy), entropy)?;
            Some(vec![word.into_iter().map(code).collect()])
        }
        FigureKind::Polygon if length < 3 => None,
        FigureKind::Polygon => {
            let bounds = [0, 1].map(|axis| walk.view().bounds(figure.fields[axis]));
            let span = match style.manners[first] {
                Manner::Values { span, .. } => span,
                _ => Interval::UNBOUNDED.high,
            };
            if bounds.iter().any(|range| range.is_empty()) {
                return None;
            }
            let vertices = polygons::draw(length, bounds, pattern, span, entropy)?;
            Some(Vec::from([0, 1].map(|axis| {
                vertices.iter().map(|vertex| vertex[axis]).collect()
            })))
        }
    }
}

/// What a pattern of values means for a word's structure.
pub fn taste(pattern: Pattern, entropy: &mut Entropy) -> Taste {
    use Preference::{Any, Flat, Nested};
    let (preference, split) = match pattern {
        Pattern::Simplest => return Taste::SIMPLEST,
        // The deepest nesting, and the longest row in a grammar that leans either way.
        Pattern::Most | Pattern::Mountain => (Nested, Split::First(0)),
        Pattern::Least => (Flat, Split::First(0)),
        Pattern::Zigzag => (Flat, Split::Last(0)),
        // Deep, with something at every level.
        Pattern::Rising => (Any, Split::First(SHORT_SIDE)),
        Pattern::Falling => (Any, Split::Last(SHORT_SIDE)),
        Pattern::Valley | Pattern::Extremes => (Any, Split::Even),
        Pattern::Sparse => (Flat, Split::Any),
        _ => (Any, Split::Any),
    };
    let letters = match pattern {
        Pattern::Equal | Pattern::Least => 1,
        _ => LETTERS[entropy.below(LETTERS.len())],
    };
    Taste {
        preference,
        split,
        letters,
    }
}
