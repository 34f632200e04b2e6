//! Writes the probe that a plan describes.
//!
//! While no size differs from the template's, the probe keeps the template's
//! values, and with them whatever conditions the draft cannot express. After
//! that, graphs and grids are built afresh in the plainest way that fits.

use super::drawing::Drawing;
use super::pairs::Pairs;
use super::plan::Plan;
use super::stream::{Place, Stream};
use crate::format::infer::draft::{Draft, Kind};
use crate::format::infer::formula::{FieldId, Formula};
use crate::format::infer::habit::Habit;
use crate::format::infer::layout::{Array, End, Line, Node};
use crate::format::infer::survey::Survey;
use crate::format::notation::write_decimal;
use std::collections::HashSet;
use std::fmt::Write;

/// Later lines are seldom shorter, so a hopeless probe is given up one part in this many through.
const FORECAST_FRACTION: usize = 8;

/// `None` if the rules leave no room for the pins, or the text would pass `max_bytes`.
pub fn write(draft: &Draft, survey: &Survey, plan: &Plan, max_bytes: usize) -> Option<String> {
    let windows = plan.windows(draft);
    let stream = |field| Stream::new(draft, survey, plan, field, windows[field]);
    let mut builder = Builder {
        draft,
        survey,
        max_bytes,
        streams: draft.ids().map(stream).collect(),
        drawings: draft
            .ids()
            .map(|id| Drawing::new(draft, survey, id))
            .collect(),
        current: vec![None; draft.fields.len()],
        words_used: vec![HashSet::new(); draft.fields.len()],
        words_numbered: 0,
        is_resized: false,
        text: String::new(),
    };
    builder.nodes(&draft.layout.nodes, Place::ONLY)?;
    let has_pins = builder.streams.iter().all(|stream| stream.is_pin_placed);
    has_pins.then_some(builder.text)
}

struct Builder<'a> {
    draft: &'a Draft,
    survey: &'a Survey<'a>,
    max_bytes: usize,
    streams: Vec<Stream>,
    drawings: Vec<Option<Drawing<'a>>>,
    /// The latest measure of each field.
    current: Vec<Option<i64>>,
    words_used: Vec<HashSet<String>>,
    words_numbered: usize,
    is_resized: bool,
    text: String,
}

impl Builder<'_> {
    /// `None` if that many things cannot fit, each taking a byte and a separator.
    fn count(&self, formula: Formula, place: Place) -> Option<i64> {
        let count = formula.value(place.number, |field| self.current[field])?;
        let room = self.max_bytes.saturating_sub(self.text.len());
        (usize::try_from(count).ok()? <= room / 2).then_some(count)
    }

    fn nodes(&mut self, nodes: &[Node], place: Place) -> Option<()> {
        nodes.iter().try_for_each(|node| match node {
            Node::Line(line) => self.line(line, place, &[]),
            Node::Repeat { end, body } => self.repeat(end, body, place),
        })
    }

    fn repeat(&mut self, end: &End, body: &[Node], outer: Place) -> Option<()> {
        if let End::Until { counter, .. } = end {
            self.measure(*counter, Place::ONLY, None)?;
        }
        let count = self.count(end.count(), outer)?;
        let start = self.text.len();
        let mut pairs = None;
        if let [Node::Line(line)] = body {
            let fields = line.fields();
            fields.iter().for_each(|&field| self.start_group(field));
            pairs = Pairs::new(self.draft, &fields, &self.current).filter(|_| self.is_resized);
        }
        for number in 1..=count {
            let place = Place { number, of: count };
            match (body, &mut pairs) {
                ([Node::Line(line)], Some(pairs)) => self.line(line, place, &pairs.take())?,
                _ => self.nodes(body, place)?,
            }
            let is_forecast_due = number == count / FORECAST_FRACTION as i64 && number > 1;
            if is_forecast_due && (self.text.len() - start) * FORECAST_FRACTION > self.max_bytes {
                return None;
            }
        }
        if let End::Until {
            sentinel: Some(sentinel),
            ..
        } = end
        {
            self.text.push_str(sentinel);
            self.text.push('\n');
        }
        Some(())
    }

    fn start_group(&mut self, field: FieldId) {
        self.streams[field].start_group();
        self.words_used[field].clear();
    }

    /// `wishes` are for the line's first values.
    fn line(&mut self, line: &Line, place: Place, wishes: &[i64]) -> Option<()> {
        let start = self.text.len();
        match line {
            Line::Values { scalars, array } => {
                for (column, &scalar) in scalars.iter().enumerate() {
                    self.token(scalar, place, wishes.get(column).copied())?;
                }
                if let Some(array) = array {
                    self.array(*array, place)?;
                }
            }
            Line::Text(field) => self.token(*field, place, None)?,
            Line::Choice { tag, alternatives } => {
                // Statements often demand that the last line be a query, as the template's then is.
                let source = match place.is_last() && self.is_resized {
                    true => self.streams[*tag].last_source(),
                    false => self.streams[*tag].next_source(),
                };
                let literal = self.survey.word(*tag, source?);
                let owes_a_pin = |&field: &FieldId| !self.streams[field].is_pin_placed;
                let owing = alternatives
                    .iter()
                    .find(|each| each.scalars.iter().any(owes_a_pin));
                let usual = alternatives.iter().find(|each| each.literal == literal);
                let chosen = owing.filter(|_| place.is_last()).or(usual)?;
                self.text.push_str(&chosen.literal);
                self.text.push(' ');
                for &scalar in &chosen.scalars {
                    self.token(scalar, place, None)?;
                }
            }
        }
        // Every token was followed by a space.
        if self.text.len() > start {
            self.text.pop();
        }
        self.text.push('\n');
        Some(())
    }

    fn array(&mut self, array: Array, line_place: Place) -> Option<()> {
        let count = self.count(array.length, line_place)?;
        let row = self.row(array.field, line_place);
        self.start_group(array.field);
        for number in 1..=count {
            let place = Place { number, of: count };
            let drawing = self.drawings[array.field]
                .as_mut()
                .filter(|_| self.is_resized);
            let mark = drawing.and_then(|drawing| drawing.cell(row, place).parse().ok());
            self.token(array.field, place, mark)?;
        }
        Some(())
    }

    /// Which row of its grid a line is.
    fn row(&self, field: FieldId, line_place: Place) -> Place {
        match self.draft.fields[field].site.is_listed {
            true => line_place,
            false => Place::ONLY,
        }
    }

    /// Settles a field's next measure, and gives the index of the template's value with it.
    fn measure(&mut self, field: FieldId, place: Place, wish: Option<i64>) -> Option<(i64, usize)> {
        let stream = &mut self.streams[field];
        let source = stream.next_source()?;
        let from_template = self.survey.columns[field].measures[source];
        let wish = wish.unwrap_or_else(|| stream.wish(from_template, place, self.is_resized));
        let measure = stream.settle(wish, place, &self.current)?;
        self.is_resized |= stream.is_size && measure != from_template;
        self.current[field] = Some(measure);
        Some((measure, source))
    }

    fn token(&mut self, field: FieldId, place: Place, wish: Option<i64>) -> Option<()> {
        let (measure, source) = self.measure(field, place, wish)?;
        match self.draft.fields[field].kind {
            Kind::Integer => write!(self.text, "{measure}").ok()?,
            Kind::Word => self.word(field, source, measure, place)?,
            Kind::Decimal { places, .. } => {
                write_decimal(measure.into(), places as u32, true, &mut self.text);
            }
        }
        self.text.push(' ');
        (self.text.len() <= self.max_bytes).then_some(())
    }

    fn word(&mut self, field: FieldId, source: usize, length: i64, place: Place) -> Option<()> {
        let characters = usize::try_from(length).ok()?;
        if characters > self.max_bytes.saturating_sub(self.text.len()) {
            return None;
        }
        let template = self.survey.word(field, source);
        let row = self.row(field, place);
        let mut word: String = match self.drawings[field].as_mut().filter(|_| self.is_resized) {
            Some(drawing) => (1..=length)
                .map(|number| drawing.cell(row, Place { number, of: length }))
                .collect(),
            None if template.chars().count() == characters => template.to_owned(),
            None => {
                // A line may not end in a space.
                let solid = template.chars().filter(|&character| character != ' ');
                solid.cycle().take(characters).collect()
            }
        };
        if self.draft.habits.contains(&Habit::Distinct(field)) {
            while self.words_used[field].contains(&word) {
                self.words_numbered += 1;
                word = self.numbered_word(field, self.words_numbered, characters)?;
            }
            self.words_used[field].insert(word.clone());
        }
        self.text.push_str(&word);
        Some(())
    }

    /// A number spelled in the field's alphabet, padded to the length if it is shorter.
    fn numbered_word(&self, field: FieldId, mut number: usize, length: usize) -> Option<String> {
        let alphabet = self.draft.fields[field].alphabet.iter();
        let digits: Vec<_> = alphabet.filter(|&&digit| digit != ' ').collect();
        if digits.len() < 2 {
            return None;
        }
        let mut word = Vec::new();
        while number > 0 || word.len() < length {
            word.push(digits[digits.len() - 1 - number % digits.len()]);
            number /= digits.len();
        }
        Some(word.into_iter().rev().collect())
    }
}
