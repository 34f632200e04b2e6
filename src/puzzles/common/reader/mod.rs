//! Reads a header and a rectangle of cells from a file as people save or paste
//! it, recording what was tidied and refusing what is ambiguous.

mod lexer;

use crate::model::Invalid;
use crate::model::text::{self, counted};
use crate::puzzles::grid::Cell;
use lexer::{Word, is_space, marks, narrow, words};
use std::borrow::Cow;
use std::ops::{Range, RangeInclusive};

/// How many lines above the header may be skipped as a title.
const MAX_TITLE_LINES: usize = 8;
/// How many characters of a line, or of a number, an error quotes.
const QUOTED_LINE: usize = 40;
const QUOTED_NUMBER: usize = 24;
/// How many numbers the header of any board has: N and M, and perhaps K.
const HEADER_LENGTHS: RangeInclusive<usize> = 2..=3;

/// One number of a header.
pub struct Field {
    name: &'static str,
    range: RangeInclusive<usize>,
}

impl Field {
    pub fn new(name: &'static str, range: RangeInclusive<usize>) -> Self {
        Self { name, range }
    }

    fn parse(&self, word: &str) -> Result<usize, String> {
        match word.parse() {
            Ok(value) if self.range.contains(&value) => Ok(value),
            _ => Err(format!(
                "{} must be from {} to {}, not {}",
                self.name,
                self.range.start(),
                self.range.end(),
                text::clip(word, QUOTED_NUMBER)
            )),
        }
    }
}

/// Maps a typed character to its canonical cell, or says why it is none.
pub type Alphabet = fn(char) -> Result<u8, String>;

/// A line that is not blank.
#[derive(Clone)]
struct Line {
    /// From 1.
    number: usize,
    /// Its place in the text, without the line end.
    bytes: Range<usize>,
}

/// A saved file, read from the top.
pub struct BoardReader<'a> {
    text: Cow<'a, str>,
    offset: usize,
    lines_read: usize,
    header_line: usize,
    /// The lines read after the header.
    rows: Vec<Line>,
    changes: Vec<String>,
}

fn invalid(line: usize, column: usize, rule: String) -> Invalid {
    Invalid {
        place: Some((line, column)),
        rule,
    }
}

impl<'a> BoardReader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        let (text, encoding) = text::decode(bytes);
        let changes = Vec::from_iter(encoding.map(|name| format!("decoded {name}")));
        Self {
            text,
            offset: 0,
            lines_read: 0,
            header_line: 0,
            rows: Vec::new(),
            changes,
        }
    }

    pub fn into_changes(self) -> Vec<String> {
        self.changes
    }

    fn note(&mut self, change: &str) {
        if !self.changes.iter().any(|known| known == change) {
            self.changes.push(change.to_owned());
        }
    }

    fn text_of(&self, line: &Line) -> &str {
        &self.text[line.bytes.clone()]
    }

    /// The next line that is not blank.
    fn next_line(&mut self) -> Option<Line> {
        while self.offset < self.text.len() {
            let rest = &self.text[self.offset..];
            let length = rest
                .bytes()
                .position(|byte| byte == b'\n' || byte == b'\r')
                .unwrap_or(rest.len());
            let ending = LineEnd::at_start_of(&rest[length..]);
            let content = &rest[..length];
            let is_blank = content.chars().all(is_space);
            let is_indented = content.starts_with(is_space);
            let has_trailing_spaces = content.ends_with(is_space);
            let bytes = self.offset..self.offset + length;
            self.offset = bytes.end + ending.length();
            self.lines_read += 1;

            if is_blank {
                self.note("removed blank lines");
                continue;
            }
            match ending {
                LineEnd::Lf => {}
                LineEnd::CrLf => self.note("changed CRLF line ends to LF"),
                LineEnd::Cr => self.note("changed CR line ends to LF"),
                LineEnd::Missing => self.note("added the final newline"),
            }
            if is_indented {
                self.note("removed indentation");
            }
            if has_trailing_spaces {
                self.note("removed trailing spaces");
            }
            return Some(Line {
                number: self.lines_read,
                bytes,
            });
        }
        None
    }

    /// Reads the header's numbers, skipping title lines above it.
    pub fn header(&mut self, fields: &[Field], alphabet: Alphabet) -> Result<Vec<usize>, Invalid> {
        let mut first_title = None;
        for _ in 0..=MAX_TITLE_LINES {
            let Some(line) = self.next_line() else {
                break;
            };
            let content = self.text_of(&line);
            let found: Vec<_> = words(content).take(fields.len() + 1).collect();
            if found.len() > 1 && found.iter().all(Word::is_number) {
                let values = header_values(line.number, &found, fields)?;
                let plain_numbers: Vec<_> = values.iter().map(usize::to_string).collect();
                if content.trim_matches(is_space) != plain_numbers.join(" ") {
                    self.note("rewrote the header with single spaces and plain numbers");
                }
                if first_title.is_some() {
                    self.note("removed the title above the header");
                }
                self.header_line = line.number;
                return Ok(values);
            }
            let is_row = marks(content).all(|mark| alphabet(narrow(mark.typed)).is_ok());
            first_title.get_or_insert(line);
            if is_row {
                break;
            }
        }
        let expected = format!("expected the header \"{}\"", layout(fields));
        let Some(title) = first_title else {
            return Err(invalid(1, 1, format!("the input is empty; {expected}")));
        };
        let found = text::clip(self.text_of(&title).trim(), QUOTED_LINE);
        Err(invalid(
            title.number,
            1,
            format!("{expected}, found \"{found}\""),
        ))
    }

    /// Reads the rest as `rows` rows of `cols` canonical cells, row by row.
    pub fn cells(
        &mut self,
        rows: usize,
        cols: usize,
        alphabet: Alphabet,
    ) -> Result<Vec<u8>, Invalid> {
        // One line more than either reading of the header needs is enough to name any mistake.
        while self.rows.len() <= rows.max(cols) + 1
            && let Some(row) = self.next_line()
        {
            self.rows.push(row);
        }
        self.refuse_swapped_header(rows, cols)?;
        let mut cells = Vec::with_capacity(rows * cols);
        for index in 0..rows {
            let Some(line) = self.rows.get(index).cloned() else {
                let found = counted(index, "row");
                let rule = format!("the header says N = {rows}, but the board ends after {found}");
                return Err(invalid(self.lines_read + 1, 1, rule));
            };
            self.append_row(&line, cols, alphabet, &mut cells)?;
        }
        self.refuse_leftovers(rows)?;
        Ok(cells)
    }

    fn append_row(
        &mut self,
        line: &Line,
        cols: usize,
        alphabet: Alphabet,
        cells: &mut Vec<u8>,
    ) -> Result<(), Invalid> {
        let content = self.text_of(line);
        let row_end = cells.len() + cols;
        let mut is_respelled = false;
        for mark in marks(content) {
            let refusal = |rule| invalid(line.number, mark.column, rule);
            let cell = alphabet(narrow(mark.typed)).map_err(refusal)?;
            if cells.len() == row_end {
                return Err(refusal(width_rule(content, cols)));
            }
            is_respelled |= char::from(cell) != mark.typed;
            cells.push(cell);
        }
        if cells.len() < row_end {
            let column = content.chars().count() + 1;
            return Err(invalid(line.number, column, width_rule(content, cols)));
        }
        if content.len() > cols && content.trim_matches(is_space).contains(is_space) {
            self.note("removed spaces between cells");
        }
        if is_respelled {
            self.note("changed lower-case or full-width cells to their plain forms");
        }
        Ok(())
    }

    fn refuse_swapped_header(&self, rows: usize, cols: usize) -> Result<(), Invalid> {
        let width = |line| marks(self.text_of(line)).count();
        let is_swapped = rows != cols
            && self.rows.len() == cols
            && self.rows.iter().all(|line| width(line) == rows);
        if !is_swapped {
            return Ok(());
        }
        let found = format!("{} of {}", counted(cols, "row"), counted(rows, "cell"));
        let rule = format!(
            "N and M look swapped: the board has {found}, \
             so the header should start \"{cols} {rows}\""
        );
        Err(invalid(self.header_line, 1, rule))
    }

    fn refuse_leftovers(&self, rows: usize) -> Result<(), Invalid> {
        let Some(first) = self.rows.get(rows) else {
            return Ok(());
        };
        // A second board may have a line of title above its header.
        let mut leftovers = self.rows[rows..].iter().take(2);
        let rule = if leftovers.any(|line| looks_like_header(self.text_of(line))) {
            "a second board starts here; keep one board in each file".to_owned()
        } else {
            let found = text::clip(self.text_of(first).trim(), QUOTED_LINE);
            format!("the header says N = {rows}, but more follows the last row: \"{found}\"")
        };
        Err(invalid(first.number, 1, rule))
    }

    /// An error that points at a cell which [`cells`](Self::cells) returned.
    pub fn error_at(&self, (row, col): Cell, rule: String) -> Invalid {
        let line = &self.rows[row];
        let mark = marks(self.text_of(line)).nth(col);
        invalid(line.number, mark.map_or(1, |mark| mark.column), rule)
    }
}

#[derive(Clone, Copy)]
enum LineEnd {
    Lf,
    CrLf,
    Cr,
    Missing,
}

impl LineEnd {
    fn at_start_of(rest: &str) -> Self {
        match rest.as_bytes() {
            [] => Self::Missing,
            [b'\r', b'\n', ..] => Self::CrLf,
            [b'\r', ..] => Self::Cr,
            _ => Self::Lf,
        }
    }

    fn length(self) -> usize {
        match self {
            Self::Missing => 0,
            Self::Lf | Self::Cr => 1,
            Self::CrLf => 2,
        }
    }
}

fn looks_like_header(line: &str) -> bool {
    let found: Vec<_> = words(line).take(HEADER_LENGTHS.end() + 1).collect();
    let is_size = |word: &Word| word.is_number() && !word.text.starts_with('0');
    HEADER_LENGTHS.contains(&found.len()) && found.iter().all(is_size)
}

fn width_rule(line: &str, cols: usize) -> String {
    let found = counted(marks(line).count(), "cell");
    format!("this row has {found}, but the header says M = {cols}")
}

/// The header as a statement writes it, such as "N M K".
fn layout(fields: &[Field]) -> String {
    let names: Vec<_> = fields.iter().map(|field| field.name).collect();
    names.join(" ")
}

fn header_values(line: usize, found: &[Word], fields: &[Field]) -> Result<Vec<usize>, Invalid> {
    let count_rule = |amount: &str| {
        format!(
            "the header is \"{}\": {} numbers, but this line has {amount}",
            layout(fields),
            fields.len()
        )
    };
    if let Some(extra) = found.get(fields.len()) {
        return Err(invalid(line, extra.column, count_rule("more")));
    }
    if found.len() < fields.len() {
        let rule = count_rule(&format!("only {}", found.len()));
        return Err(invalid(line, 1, rule));
    }
    let mut values = Vec::new();
    for (word, field) in found.iter().zip(fields) {
        let value = field.parse(&word.text);
        values.push(value.map_err(|rule| invalid(line, word.column, rule))?);
    }
    Ok(values)
}
