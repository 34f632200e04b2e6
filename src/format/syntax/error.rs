//! What is wrong with a format, and how that is shown.

use crate::model::text;
use std::fmt;

/// A fault at a place in a format.
#[derive(Debug)]
pub struct Mistake {
    /// In characters from the start.
    pub at: usize,
    cause: String,
    example: String,
}

impl Mistake {
    pub fn new(at: usize, cause: impl Into<String>, example: impl Into<String>) -> Self {
        Self {
            at,
            cause: cause.into(),
            example: example.into(),
        }
    }

    /// Finds its line and column in the format.
    pub fn placed_in(self, format: &str) -> FormatError {
        let before: String = format.chars().take(self.at).collect();
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        FormatError {
            line: before.matches('\n').count() + 1,
            column: before[line_start..].chars().count() + 1,
            source_line: format[line_start..].lines().next().unwrap_or("").to_owned(),
            cause: self.cause,
            example: self.example,
        }
    }
}

/// A format that cannot be used, with the place, the cause and an example of what would do.
#[derive(Debug)]
pub struct FormatError {
    pub line: usize,
    pub column: usize,
    pub cause: String,
    source_line: String,
    example: String,
}

impl std::error::Error for FormatError {}

impl fmt::Display for FormatError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        // Characters that are shown on each side of the place.
        const CONTEXT: usize = 60;
        let shown = |start: usize, length: usize| {
            let piece: String = self.source_line.chars().skip(start).take(length).collect();
            text::escape(&piece.replace('\t', " "))
        };
        let place = self.column - 1;
        let before = shown(place.saturating_sub(CONTEXT), place.min(CONTEXT));
        let indent = " ".repeat(textwrap::core::display_width(&before));
        let cause = text::escape(&self.cause);
        writeln!(
            formatter,
            "line {}, column {}: {cause}",
            self.line, self.column
        )?;
        writeln!(formatter, "    {before}{}", shown(place, CONTEXT))?;
        writeln!(formatter, "    {indent}^")?;
        write!(formatter, "  for example: {}", text::escape(&self.example))
    }
}
