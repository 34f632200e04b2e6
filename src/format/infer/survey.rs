//! Every value of every field, as a layout reads them from the examples.

use super::corpus::{Corpus, Offset, decimal_places};
use super::cursor::{Cursor, Listener};
use super::draft::Kind;
use super::formula::FieldId;
use super::layout::{Layout, Line, Node, Role, Site};
use std::ops::Range;

/// Shorter numbers have as many digits as some count says by chance.
const TELLING_DIGITS: usize = 4;

#[derive(Clone, Default)]
pub struct Column {
    pub offsets: Vec<Offset>,
    /// See [`Kind::measure`].
    pub measures: Vec<i64>,
    /// Where each of its innermost arrays or repetitions starts.
    group_starts: Vec<usize>,
    /// Where each of its innermost repetitions starts.
    repeat_starts: Vec<usize>,
}

impl Column {
    pub fn groups(&self) -> impl Iterator<Item = Range<usize>> {
        ranges(&self.group_starts, self.offsets.len())
    }

    fn start_group(&mut self) {
        if self.group_starts.last() != Some(&self.offsets.len()) {
            self.group_starts.push(self.offsets.len());
        }
    }

    /// The indexes of the values that lie within these bytes of the corpus.
    pub fn within(&self, bytes: &Range<usize>) -> Range<usize> {
        let before = |end: usize| self.offsets.partition_point(|&at| (at as usize) < end);
        before(bytes.start)..before(bytes.end)
    }
}

fn ranges(starts: &[usize], total: usize) -> impl Iterator<Item = Range<usize>> {
    let ends = starts.iter().copied().skip(1).chain([total]);
    let all = starts.iter().zip(ends).map(|(&start, end)| start..end);
    all.filter(|range| !range.is_empty())
}

pub struct Survey<'a> {
    pub corpus: &'a Corpus,
    pub sites: Vec<Site>,
    pub kinds: Vec<Kind>,
    pub columns: Vec<Column>,
}

impl<'a> Survey<'a> {
    /// Reads the examples, and decides what kind each field is.
    pub fn read(corpus: &'a Corpus, layout: &Layout) -> Option<Self> {
        let mut survey = Self::locate(corpus, layout)?;
        for field in 0..layout.field_count {
            if !survey.measure(field, survey.kind_of(field)) {
                survey.measure(field, Kind::Word);
            }
        }
        Some(survey)
    }

    /// Reads more examples, whose fields must be of these kinds.
    pub fn read_as(corpus: &'a Corpus, layout: &Layout, kinds: &[Kind]) -> Option<Self> {
        let mut survey = Self::locate(corpus, layout)?;
        let fits = (0..layout.field_count).all(|field| survey.measure(field, kinds[field]));
        fits.then_some(survey)
    }

    fn locate(corpus: &'a Corpus, layout: &Layout) -> Option<Self> {
        let mut collector = Collector {
            corpus,
            example_start: 0,
            columns: vec![Column::default(); layout.field_count],
        };
        for example in &corpus.examples {
            collector.example_start = example.bytes.start as Offset;
            if !Cursor::new(corpus, example).finish(&layout.nodes, &mut collector) {
                return None;
            }
        }
        Some(Self {
            corpus,
            sites: layout.sites(),
            kinds: vec![Kind::Integer; layout.field_count],
            columns: collector.columns,
        })
    }

    fn measure(&mut self, field: FieldId, kind: Kind) -> bool {
        if self.sites[field].role == Role::Counter {
            return true;
        }
        let measures = self.words(field).map(|word| kind.measure(word)).collect();
        let Some(measures) = measures else {
            return false;
        };
        self.columns[field].measures = measures;
        self.kinds[field] = kind;
        true
    }

    fn kind_of(&self, field: FieldId) -> Kind {
        match self.sites[field].role {
            Role::Counter => return Kind::Integer,
            Role::Text | Role::Tag => return Kind::Word,
            Role::Scalar | Role::Array(_) => {}
        }
        let mut fewest = usize::MAX;
        let mut most = 0;
        for word in self.words(field) {
            let Some(places) = decimal_places(word) else {
                return Kind::Word;
            };
            fewest = fewest.min(places);
            most = most.max(places);
        }
        match most {
            0 if self.is_row_of_digits(field) => Kind::Word,
            0 => Kind::Integer,
            places => Kind::Decimal {
                places,
                is_padded: fewest == places,
            },
        }
    }

    /// Whether some earlier number says how many digits each of these has.
    fn is_row_of_digits(&self, field: FieldId) -> bool {
        let site = &self.sites[field];
        let lengths = || self.words(field).map(str::len);
        let is_counted_by = |&counter: &FieldId| {
            let offsets = self.columns[field].offsets.iter();
            let counts = offsets.map(|&offset| self.value_at(counter, offset));
            self.kinds[counter] == Kind::Integer
                && counts.eq(lengths().map(|length| Some(length as i64)))
        };
        if site.is_array() || !site.visible.iter().any(is_counted_by) {
            return false;
        }
        let longest = lengths().max().unwrap_or(0);
        let is_binary = |word: &str| word.bytes().all(|digit| matches!(digit, b'0' | b'1'));
        longest >= TELLING_DIGITS || (longest > 1 && self.words(field).all(is_binary))
    }

    pub fn word(&self, field: FieldId, index: usize) -> &'a str {
        let offset = self.columns[field].offsets[index];
        match self.sites[field].role {
            Role::Text => self.corpus.rest_of_line(offset),
            _ => self.corpus.token_at(offset),
        }
    }

    pub fn words(&self, field: FieldId) -> impl Iterator<Item = &'a str> {
        (0..self.columns[field].offsets.len()).map(move |index| self.word(field, index))
    }

    /// The value that an earlier scalar has at an offset.
    pub fn value_at(&self, scalar: FieldId, offset: Offset) -> Option<i64> {
        let column = &self.columns[scalar];
        let passed = column.offsets.partition_point(|&at| at < offset);
        column.measures.get(passed.checked_sub(1)?).copied()
    }

    /// The rows of each grid that a word or an array makes. Outside a repetition, a grid has one.
    pub fn grids(&self, field: FieldId) -> Vec<Vec<&'a str>> {
        let column = &self.columns[field];
        let total = column.offsets.len();
        let rows = |values: Range<usize>| match self.sites[field].is_array() {
            true => {
                let starts = &column.group_starts;
                let before = |end: usize| starts.partition_point(|&start| start < end);
                let starts = &starts[before(values.start)..before(values.end)];
                let row = |&start: &usize| self.corpus.rest_of_line(column.offsets[start]);
                starts.iter().map(row).collect()
            }
            false => values.map(|index| self.word(field, index)).collect(),
        };
        match (self.sites[field].is_listed, self.sites[field].is_array()) {
            (true, _) => ranges(&column.repeat_starts, total).map(rows).collect(),
            (false, true) => column.groups().map(rows).collect(),
            (false, false) => (0..total).map(|index| rows(index..index + 1)).collect(),
        }
    }

    /// The tokens of a grid's row if it is an array, and else its characters.
    pub fn cells(
        &self,
        field: FieldId,
        row: &'a str,
    ) -> impl DoubleEndedIterator<Item = &'a str> + Clone + use<'a> {
        let is_array = self.sites[field].is_array();
        let cells = row.split_inclusive(move |last: char| !is_array || last.is_ascii_whitespace());
        cells.map(str::trim_ascii).filter(|cell| !cell.is_empty())
    }
}

struct Collector<'a> {
    corpus: &'a Corpus,
    example_start: Offset,
    columns: Vec<Column>,
}

impl<'a> Collector<'a> {
    fn record(&mut self, fields: &[FieldId], tokens: impl Iterator<Item = &'a str>) {
        for (&field, token) in fields.iter().zip(tokens) {
            self.columns[field].offsets.push(self.corpus.offset(token));
        }
    }
}

impl Listener for Collector<'_> {
    fn line(&mut self, line: &Line, row: usize) {
        let corpus = self.corpus;
        let mut tokens = corpus.tokens(row);
        match line {
            Line::Values { scalars, array } => {
                self.record(scalars, &mut tokens);
                if let Some(array) = array {
                    let column = &mut self.columns[array.field];
                    column.start_group();
                    column
                        .offsets
                        .extend(tokens.map(|token| corpus.offset(token)));
                }
            }
            Line::Text(field) => self.record(&[*field], std::iter::once(corpus.line(row))),
            Line::Choice { tag, alternatives } => {
                let literal = tokens.next();
                self.record(&[*tag], literal.into_iter());
                let chosen = alternatives
                    .iter()
                    .find(|alternative| Some(alternative.literal.as_str()) == literal);
                if let Some(alternative) = chosen {
                    self.record(&alternative.scalars, tokens);
                }
            }
        }
    }

    fn repeat_starts(&mut self, body: &[Node]) {
        let lines = body.iter().filter_map(|node| match node {
            Node::Line(line) => Some(line),
            Node::Repeat { .. } => None,
        });
        for field in lines.flat_map(Line::fields) {
            let column = &mut self.columns[field];
            column.repeat_starts.push(column.offsets.len());
            column.start_group();
        }
    }

    fn counted(&mut self, counter: FieldId, count: i64) {
        self.columns[counter].offsets.push(self.example_start);
        self.columns[counter].measures.push(count);
    }
}
