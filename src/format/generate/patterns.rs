//! Draws one field's next value by a pattern.

use super::numbers::{self, uniform};
use crate::format::interval::Interval;
use crate::format::model::{FieldId, Model};
use crate::hacks::{Sequence, thue_morse};
use crate::model::Entropy;

/// A run up to this long is drawn with ties, which are moved apart if it must be distinct.
const SHORT_RUN: usize = 24;
const PALETTE_SIZE: usize = 3;

/// How the values of one name run.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Pattern {
    Random,
    /// Nearest to zero.
    Simplest,
    Least,
    Most,
    Rising,
    Falling,
    /// Rising to the middle, and back the same way: a palindrome of nested pairs.
    Mountain,
    /// The same, falling first.
    Valley,
    /// In random order with no ties, if the range has room: a permutation, where it has just enough.
    Shuffled,
    Equal,
    /// Drawn from three values.
    Few,
    /// One value, with another here and there.
    Sparse,
    /// The least or the most, at random.
    Extremes,
    /// The least and the most, in turn; in a grid, a checkerboard.
    Zigzag,
    /// Bounds, powers and the programs' constants, with their neighbours.
    Notable,
    /// As likely to have any number of digits.
    AnyLength,
    /// In a grid, walls on every other row, with a gap at each end in turn: the longest route.
    Corridor(Floor),
    /// In a grid, a wall here and there: the widest frontier of a search.
    Scattered(Floor),
    /// The weight of an edge, which is more than that of the steps between its ends: a search finds
    /// each node by a long edge first, and then by ever better ways.
    Span,
    /// Built against a library's table or sort, anew for each test.
    Built(Sequence),
    /// The first letter and the last, in an order that a hash modulo 2^64 cannot tell from its
    /// opposite. Each line has the opposite of the one before.
    ThueMorse {
        is_opposite: bool,
    },
}

/// Which end of a grid's values can be walked on. The other is taken for a wall.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Floor {
    Least,
    Most,
}

/// What a field's pattern remembers from row to row.
#[derive(Default)]
pub struct Memory {
    /// The values that the patterns with ties draw from.
    palette: Vec<i128>,
    previous: i128,
    /// For a long distinct run, the slice of the range that each row draws from.
    slices: Vec<u32>,
    /// What is left of a built sequence, and the test that it was built for.
    built: Option<(usize, std::vec::IntoIter<i128>)>,
}

/// A field's row in its innermost run.
#[derive(Clone, Copy)]
pub struct Place {
    pub index: usize,
    pub rows: usize,
    /// The row of the run around that one, as of a cell in a grid.
    pub line: usize,
    /// Where an input has many tests, which of them it is in.
    pub test: usize,
}

impl Place {
    fn is_in_corridor(self) -> bool {
        let gap = if self.line % 4 == 1 { self.rows - 1 } else { 0 };
        self.line.is_multiple_of(2) || self.index == gap
    }

    /// A height that is 0 at both ends of the run and `summit` in its middle.
    fn height(self, summit: i128) -> i128 {
        let last = self.rows.saturating_sub(1);
        let climbed = self.index.min(last.saturating_sub(self.index)) as i128;
        let steps = (last / 2).max(1) as i128;
        summit / steps * climbed + summit % steps * climbed / steps
    }
}

pub struct Pen<'a> {
    pub model: &'a Model,
    pub field: FieldId,
    pub memory: &'a mut Memory,
    pub constants: &'a [i128],
    pub entropy: &'a mut Entropy,
}

impl Pen<'_> {
    /// Members are drawn by their index, so that each is as likely as the next.
    pub fn draw(&mut self, pattern: Pattern, span: i128, allowed: Interval, place: Place) -> i128 {
        if let Pattern::Built(sequence) = pattern
            && let Some(value) = self.next_of(sequence, allowed, place)
        {
            return value;
        }
        let members = &self.model.fields[self.field].members;
        if members.is_empty() {
            return self.draw_number(pattern, span, allowed, place);
        }
        let first = members.partition_point(|&member| member < allowed.low);
        let end = members.partition_point(|&member| member <= allowed.high);
        let indexes = Interval::new(first as i128, end.max(first + 1) as i128 - 1);
        let index = indexes.clamp(self.draw_number(pattern, span, indexes, place));
        members.get(index as usize).copied().unwrap_or(allowed.low)
    }

    /// A sequence runs through a whole test, across lines and whatever stands between its values.
    fn next_of(&mut self, sequence: Sequence, allowed: Interval, place: Place) -> Option<i128> {
        let built = &mut self.memory.built;
        built.take_if(|(test, _)| *test != place.test);
        let (_, values) = built.get_or_insert_with(|| {
            let mut values = sequence.values(allowed.low..=allowed.high);
            if self.model.fields[self.field].trend.is_some() {
                values.sort_unstable();
            }
            (place.test, values.into_iter())
        });
        values.next()
    }

    fn draw_number(
        &mut self,
        pattern: Pattern,
        span: i128,
        allowed: Interval,
        place: Place,
    ) -> i128 {
        let model = self.model;
        let distinct = model
            .distinct
            .iter()
            .find(|distinct| distinct.fields.contains(&self.field));
        let span = span.max(if distinct.is_some() {
            place.rows as i128
        } else {
            0
        });
        let centre = allowed.clamp(0);
        let window = allowed.intersect(Interval::new(
            centre.saturating_sub(span),
            centre.saturating_add(span),
        ));
        let rows_left = place.rows - place.index;
        let value = match (model.fields[self.field].trend, distinct) {
            _ if pattern == Pattern::Simplest => centre,
            (Some(_), _) if matches!(pattern, Pattern::Least | Pattern::Most | Pattern::Equal) => {
                self.patterned(pattern, window, place)
            }
            (Some(trend), _) => self.ordered(trend.is_rising, window, rows_left),
            (None, Some(distinct)) if place.rows > SHORT_RUN && distinct.fields.len() == 1 => {
                self.spread_out(pattern, window, place)
            }
            (None, Some(_)) if place.rows > SHORT_RUN => uniform(window, self.entropy),
            (None, _) => self.patterned(pattern, window, place),
        };
        self.memory.previous = value;
        value
    }

    /// The next of `rows_left` random values in order.
    fn ordered(&mut self, is_rising: bool, window: Interval, rows_left: usize) -> i128 {
        let gap = numbers::first_gap(window.width(), rows_left, self.entropy);
        if is_rising {
            window.low + gap
        } else {
            window.high - gap
        }
    }

    /// Each row of a distinct run draws from a slice of the range that is its own.
    fn spread_out(&mut self, pattern: Pattern, window: Interval, place: Place) -> i128 {
        let Place { index, rows, .. } = place;
        let slice = match pattern {
            Pattern::Least => return window.low + index as i128,
            Pattern::Most => return window.high - index as i128,
            Pattern::Rising => index,
            Pattern::Falling => rows - 1 - index,
            Pattern::Zigzag if index % 2 == 0 => index / 2,
            Pattern::Zigzag => rows - 1 - index / 2,
            _ => {
                let slices = &mut self.memory.slices;
                if index == 0 || slices.len() != rows {
                    *slices = (0..rows as u32).collect();
                    self.entropy.shuffle(slices);
                }
                slices[index] as usize
            }
        };
        numbers::in_slice(window, slice, rows, self.entropy)
    }

    fn patterned(&mut self, pattern: Pattern, window: Interval, place: Place) -> i128 {
        // A sparse run has its other value in one cell of this many, or more often if it is short.
        const SPARSENESS: usize = 20;
        // Well below the share at which walls would cut a grid in two.
        const WALL_PERCENT: usize = 20;
        let end = |is_high: bool| if is_high { window.high } else { window.low };
        let has_value_for_each_row = window.width() >= place.rows as i128 - 1;
        match pattern {
            Pattern::Shuffled if has_value_for_each_row => self.spread_out(pattern, window, place),
            Pattern::Random | Pattern::Shuffled | Pattern::Span | Pattern::Built(_) => {
                uniform(window, self.entropy)
            }
            Pattern::ThueMorse { is_opposite } => {
                let is_opposite = is_opposite != (place.line % 2 == 1);
                end(thue_morse::is_second_letter(
                    place.index,
                    place.rows,
                    is_opposite,
                ))
            }
            Pattern::Mountain => window.low + place.height(window.width()),
            Pattern::Valley => window.high - place.height(window.width()),
            Pattern::Simplest => window.clamp(0),
            Pattern::Least => window.low,
            Pattern::Most => window.high,
            Pattern::Extremes => end(self.entropy.percent(50)),
            Pattern::Zigzag => end((place.index + place.line) % 2 == 1),
            Pattern::Corridor(floor) => end(place.is_in_corridor() == (floor == Floor::Most)),
            Pattern::Scattered(floor) => {
                end(self.entropy.percent(WALL_PERCENT) == (floor == Floor::Least))
            }
            Pattern::Notable => numbers::notable(window, self.constants, self.entropy),
            Pattern::AnyLength => numbers::of_any_length(window, self.entropy),
            // One tie in a long run is enough to spare a program its worst case.
            Pattern::Rising | Pattern::Falling
                if place.rows > SHORT_RUN && has_value_for_each_row =>
            {
                self.spread_out(pattern, window, place)
            }
            Pattern::Rising | Pattern::Falling => {
                let previous = window.clamp(self.memory.previous);
                let rest = match pattern {
                    _ if place.index == 0 => window,
                    Pattern::Rising => Interval::new(previous, window.high),
                    _ => Interval::new(window.low, previous),
                };
                self.ordered(pattern == Pattern::Rising, rest, place.rows - place.index)
            }
            Pattern::Equal | Pattern::Few | Pattern::Sparse => {
                let colour = match pattern {
                    Pattern::Few => self.entropy.below(PALETTE_SIZE),
                    Pattern::Sparse => {
                        usize::from(self.entropy.below(SPARSENESS.min(2 + place.rows)) == 0)
                    }
                    _ => 0,
                };
                self.palette(window)[colour]
            }
        }
    }

    /// Its first two values differ if they can.
    fn palette(&mut self, window: Interval) -> &[i128] {
        let palette = &mut self.memory.palette;
        if palette.is_empty() {
            palette.extend([(); PALETTE_SIZE].map(|()| uniform(window, self.entropy)));
            if palette[0] == palette[1] {
                palette[1] = if palette[0] == window.low {
                    window.high
                } else {
                    window.low
                };
            }
        }
        palette
    }
}
