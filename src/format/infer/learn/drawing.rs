//! Draws a resized grid: its marks where the rules want them, and one filler elsewhere.

use super::stream::Place;
use crate::format::infer::draft::Draft;
use crate::format::infer::formula::FieldId;
use crate::format::infer::habit::{Habit, Spot};
use crate::format::infer::survey::Survey;

#[derive(Clone, Copy, PartialEq, Eq)]
struct Mark<'a> {
    spot: Spot,
    cell: &'a str,
}

pub struct Drawing<'a> {
    marks: Vec<Mark<'a>>,
    filler: &'a str,
    /// The marks that may go anywhere, and that this grid still lacks.
    unplaced: Vec<&'a str>,
}

impl<'a> Drawing<'a> {
    /// `None` if no rule is about the field's cells.
    pub fn new(draft: &'a Draft, survey: &Survey<'a>, field: FieldId) -> Option<Self> {
        let marks = draft.habits_of(field).filter_map(|habit| match habit {
            Habit::Cells { spot, mark, .. } => Some(Mark {
                spot: *spot,
                cell: mark,
            }),
            _ => None,
        });
        let marks: Vec<_> = marks.collect();
        let any_mark = marks.first()?.cell;
        let is_special = |cell: &str| {
            marks
                .iter()
                .any(|mark| mark.cell == cell && matches!(mark.spot, Spot::Once | Spot::Border))
        };
        let rows = survey.grids(field).into_iter().flatten();
        let mut cells = rows.flat_map(|row| survey.cells(field, row));
        let filler = cells.find(|cell| !is_special(cell)).unwrap_or(any_mark);
        Some(Self {
            marks,
            filler,
            unplaced: Vec::new(),
        })
    }

    pub fn cell(&mut self, row: Place, column: Place) -> &'a str {
        let is_first = row.is_first() && column.is_first();
        if is_first {
            self.unplaced = self.roaming_marks();
        }
        let is_on_edge = |place: Place| place.is_first() || place.is_last();
        let fixed = self.marks.iter().find(|mark| match mark.spot {
            Spot::First => is_first,
            Spot::Last => row.is_last() && column.is_last(),
            Spot::Border => is_on_edge(row) || is_on_edge(column),
            Spot::Once => false,
        });
        let fixed = fixed.map(|mark| mark.cell);
        fixed.or_else(|| self.unplaced.pop()).unwrap_or(self.filler)
    }

    fn roaming_marks(&self) -> Vec<&'a str> {
        let has_a_spot = |cell: &str| {
            self.marks
                .iter()
                .any(|mark| mark.cell == cell && mark.spot != Spot::Once)
        };
        let cells = self.marks.iter().map(|mark| mark.cell);
        cells.filter(|cell| !has_a_spot(cell)).collect()
    }
}
