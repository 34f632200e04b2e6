//! The examples as one text, so that an offset both orders a token and finds it.

use std::ops::Range;

/// An offset into a corpus. It is narrow because one is kept for every token.
pub type Offset = u32;

struct Row {
    start: Offset,
    end: Offset,
    width: u32,
}

pub struct Example {
    pub rows: Range<usize>,
    pub bytes: Range<usize>,
}

pub struct Corpus {
    pub text: String,
    pub examples: Vec<Example>,
    rows: Vec<Row>,
}

impl Corpus {
    /// `None` if there is nothing to read, or more than an [`Offset`] can reach.
    pub fn new(texts: &[&str]) -> Option<Self> {
        let size: usize = texts.iter().map(|text| text.len() + 1).sum();
        Offset::try_from(size).ok()?;
        let mut corpus = Self {
            text: String::with_capacity(size),
            examples: Vec::new(),
            rows: Vec::new(),
        };
        for text in texts {
            corpus.add(text);
        }
        (!corpus.rows.is_empty()).then_some(corpus)
    }

    fn add(&mut self, text: &str) {
        let first_row = self.rows.len();
        let first_byte = self.text.len();
        for line in text.trim_ascii_end().lines().map(str::trim_ascii_end) {
            let start = self.text.len() as Offset;
            self.text.push_str(line);
            self.rows.push(Row {
                start,
                end: self.text.len() as Offset,
                width: line.split_ascii_whitespace().count() as u32,
            });
            self.text.push('\n');
        }
        self.examples.push(Example {
            rows: first_row..self.rows.len(),
            bytes: first_byte..self.text.len(),
        });
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.examples
            .iter()
            .map(|example| &self.text[example.bytes.clone()])
    }

    pub fn has_example_within(&self, bytes: usize) -> bool {
        self.texts().any(|text| text.len() <= bytes)
    }

    pub fn line(&self, row: usize) -> &str {
        let row = &self.rows[row];
        &self.text[row.start as usize..row.end as usize]
    }

    /// How many tokens a row has.
    pub fn width(&self, row: usize) -> usize {
        self.rows[row].width as usize
    }

    pub fn tokens(&self, row: usize) -> impl Iterator<Item = &str> {
        self.line(row).split_ascii_whitespace()
    }

    /// Where a slice of this corpus starts.
    pub fn offset(&self, slice: &str) -> Offset {
        (slice.as_ptr().addr() - self.text.as_ptr().addr()) as Offset
    }

    pub fn token_at(&self, offset: Offset) -> &str {
        let rest = &self.text[offset as usize..];
        rest.split_ascii_whitespace().next().unwrap_or_default()
    }

    pub fn rest_of_line(&self, offset: Offset) -> &str {
        let rest = &self.text[offset as usize..];
        rest.lines().next().unwrap_or_default()
    }

    /// The example that holds an offset.
    pub fn example_at(&self, offset: Offset) -> &Example {
        let is_before = |example: &Example| example.bytes.end <= offset as usize;
        &self.examples[self.examples.partition_point(is_before)]
    }
}

/// A token's value, if it is an integer as programs print them.
pub fn integer(token: &str) -> Option<i64> {
    let digits = token.strip_prefix('-').unwrap_or(token);
    let is_plain = token == "0" || digits.starts_with(|first| matches!(first, '1'..='9'));
    token.parse().ok().filter(|_| is_plain)
}

/// How many digits follow the point, if the token is a number.
pub fn decimal_places(token: &str) -> Option<usize> {
    let Some((whole, fraction)) = token.split_once('.') else {
        return integer(token).map(|_| 0);
    };
    let has_whole = whole == "-0" || integer(whole).is_some();
    let has_fraction = !fraction.is_empty() && fraction.bytes().all(|byte| byte.is_ascii_digit());
    (has_whole && has_fraction).then_some(fraction.len())
}
