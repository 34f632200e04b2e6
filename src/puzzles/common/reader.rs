//! Reads a header and a rectangle of cells from a file as people save or paste
//! it, recording what was tidied and refusing what is ambiguous.

use crate::model::Invalid;
use crate::model::text::{self, counted};
use std::borrow::Cow;
use std::ops::RangeInclusive;

/// A header number's name and range.
pub type Field = (&'static str, RangeInclusive<usize>);

/// Maps a typed character to its canonical cell, or says why it is none.
pub type Alphabet = fn(char) -> Result<u8, String>;

/// A saved file, read from the top.
pub struct BoardReader<'a> {
    text: Cow<'a, str>,
    offset: usize,
    lines_read: usize,
    header_line: usize,
    /// The line number and byte range of each row.
    rows: Vec<(usize, std::ops::Range<usize>)>,
    changes: Vec<String>,
}

fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200b}' | '\u{feff}' | '\u{1a}')
}

/// Korean input methods type full-width forms of ASCII.
fn narrow(character: char) -> char {
    match character {
        '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(character) - 0xfee0) as u8),
        _ => character,
    }
}

/// The characters of a line that are not spaces, with their columns.
fn marks(line: &str) -> impl Iterator<Item = (usize, char)> {
    (1..).zip(line.chars()).filter(|&(_, mark)| !is_space(mark))
}

/// The words of a line, with their columns.
fn words(line: &str) -> impl Iterator<Item = (usize, String)> {
    let mut column = 1;
    line.split(is_space).filter_map(move |word| {
        let start = column;
        column += word.chars().count() + 1;
        (!word.is_empty()).then(|| (start, word.chars().map(narrow).collect()))
    })
}

fn is_number(word: &str) -> bool {
    let digits = word.strip_prefix(['-', '+']).unwrap_or(word);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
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

    /// The next line that is not blank.
    fn next_line(&mut self) -> Option<(usize, std::ops::Range<usize>)> {
        while self.offset < self.text.len() {
            let rest = &self.text[self.offset..];
            let length = rest
                .bytes()
                .position(|byte| byte == b'\n' || byte == b'\r')
                .unwrap_or(rest.len());
            let (ending, change) = match &rest.as_bytes()[length..] {
                [b'\r', b'\n', ..] => (2, Some("changed CRLF line ends to LF")),
                [b'\r', ..] => (1, Some("changed CR line ends to LF")),
                [] => (0, Some("added the final newline")),
                _ => (1, None),
            };
            let line = &rest[..length];
            let is_blank = line.chars().all(is_space);
            let spacing = [
                (line.starts_with(is_space), "removed indentation"),
                (line.ends_with(is_space), "removed trailing spaces"),
            ];
            let range = self.offset..self.offset + length;
            self.offset += length + ending;
            self.lines_read += 1;
            if is_blank {
                self.note("removed blank lines");
                continue;
            }
            let spacing = spacing
                .into_iter()
                .filter_map(|(found, change)| found.then_some(change));
            change
                .into_iter()
                .chain(spacing)
                .for_each(|change| self.note(change));
            return Some((self.lines_read, range));
        }
        None
    }

    /// Reads the header's numbers, skipping title lines above it.
    pub fn header(&mut self, fields: &[Field], alphabet: Alphabet) -> Result<Vec<usize>, Invalid> {
        const MAX_TITLE_LINES: usize = 8;
        let layout = fields
            .iter()
            .map(|field| field.0)
            .collect::<Vec<_>>()
            .join(" ");
        let mut first_title = None;
        for _ in 0..=MAX_TITLE_LINES {
            let Some((number, range)) = self.next_line() else {
                break;
            };
            let line = &self.text[range];
            let found: Vec<_> = words(line).take(fields.len() + 1).collect();
            if found.len() > 1 && found.iter().all(|(_, word)| is_number(word)) {
                let values = header_values(number, &found, fields, &layout)?;
                let canonical = values
                    .iter()
                    .map(usize::to_string)
                    .collect::<Vec<_>>()
                    .join(" ");
                if line.trim_matches(is_space) != canonical {
                    self.note("rewrote the header with single spaces and plain numbers");
                }
                if first_title.is_some() {
                    self.note("removed the title above the header");
                }
                self.header_line = number;
                return Ok(values);
            }
            let shown = text::clip(line.trim(), 40).into_owned();
            let is_row = marks(line).all(|(_, mark)| alphabet(narrow(mark)).is_ok());
            first_title.get_or_insert((number, shown));
            if is_row {
                break;
            }
        }
        Err(match first_title {
            Some((number, line)) => invalid(
                number,
                1,
                format!("expected the header \"{layout}\", found \"{line}\""),
            ),
            None => invalid(
                1,
                1,
                format!("the input is empty; expected the header \"{layout}\""),
            ),
        })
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
            let Some((number, range)) = self.rows.get(index).cloned() else {
                let rule = format!(
                    "the header says N = {rows}, but the board ends after {}",
                    counted(index, "row")
                );
                return Err(invalid(self.lines_read + 1, 1, rule));
            };
            let line = &self.text[range];
            let mut respelled = false;
            for (column, mark) in marks(line) {
                let cell = alphabet(narrow(mark)).map_err(|rule| invalid(number, column, rule))?;
                if cells.len() == (index + 1) * cols {
                    return Err(invalid(number, column, width_rule(line, cols)));
                }
                respelled |= char::from(cell) != mark;
                cells.push(cell);
            }
            if cells.len() < (index + 1) * cols {
                return Err(invalid(
                    number,
                    line.chars().count() + 1,
                    width_rule(line, cols),
                ));
            }
            if line.len() > cols && line.trim_matches(is_space).contains(is_space) {
                self.note("removed spaces between cells");
            }
            if respelled {
                self.note("changed lower-case or full-width cells to their plain forms");
            }
        }
        self.refuse_leftovers(rows).map(|()| cells)
    }

    fn refuse_swapped_header(&self, rows: usize, cols: usize) -> Result<(), Invalid> {
        let mut widths = self
            .rows
            .iter()
            .map(|(_, range)| marks(&self.text[range.clone()]).count());
        if rows == cols || self.rows.len() != cols || !widths.all(|width| width == rows) {
            return Ok(());
        }
        let found = format!("{} of {}", counted(cols, "row"), counted(rows, "cell"));
        let rule = format!(
            "N and M look swapped: the board has {found}, so the header should start \"{cols} {rows}\""
        );
        Err(invalid(self.header_line, 1, rule))
    }

    fn refuse_leftovers(&self, rows: usize) -> Result<(), Invalid> {
        let Some((number, range)) = self.rows.get(rows) else {
            return Ok(());
        };
        let line = &self.text[range.clone()];
        let is_header = |(_, range): &(usize, std::ops::Range<usize>)| {
            let found: Vec<_> = words(&self.text[range.clone()]).take(4).collect();
            let is_size = |word: &str| is_number(word) && !word.starts_with('0');
            matches!(found.len(), 2 | 3) && found.iter().all(|(_, word)| is_size(word))
        };
        let rule = match self.rows[rows..].iter().take(2).any(is_header) {
            true => "a second board starts here; keep one board in each file".to_owned(),
            false => format!(
                "the header says N = {rows}, but more follows the last row: \"{}\"",
                text::clip(line.trim(), 40)
            ),
        };
        Err(invalid(*number, 1, rule))
    }

    /// An error that points at a cell which [`cells`](Self::cells) returned.
    pub fn error_at(&self, (row, col): (usize, usize), rule: String) -> Invalid {
        let (number, range) = self.rows[row].clone();
        invalid(
            number,
            marks(&self.text[range]).nth(col).map_or(1, |mark| mark.0),
            rule,
        )
    }
}

fn width_rule(line: &str, cols: usize) -> String {
    format!(
        "this row has {}, but the header says M = {cols}",
        counted(marks(line).count(), "cell")
    )
}

fn header_values(
    line: usize,
    found: &[(usize, String)],
    fields: &[Field],
    layout: &str,
) -> Result<Vec<usize>, Invalid> {
    if found.len() != fields.len() {
        let (column, problem) = match found.get(fields.len()) {
            Some((column, _)) => (*column, "more".to_owned()),
            None => (1, format!("only {}", found.len())),
        };
        let rule = format!(
            "the header is \"{layout}\": {} numbers, but this line has {problem}",
            fields.len()
        );
        return Err(invalid(line, column, rule));
    }
    let value = |((column, word), (name, range)): (&(usize, String), &Field)| {
        word.parse()
            .ok()
            .filter(|value| range.contains(value))
            .ok_or_else(|| {
                let rule = format!(
                    "{name} must be from {} to {}, not {}",
                    range.start(),
                    range.end(),
                    text::clip(word, 24)
                );
                invalid(line, *column, rule)
            })
    };
    found.iter().zip(fields).map(value).collect()
}
