//! Colours. All text is escaped on its way in, so the only escapes out are ours.

use crate::model::drawing::{Drawing, Tone};
use crate::model::text::escape;
use anstyle::{AnsiColor, Style};
use std::io::IsTerminal;

/// The columns that prose may fill.
pub const WIDTH: usize = 79;

pub const ERROR: Style = AnsiColor::Red.on_default().bold();
pub const SUCCESS: Style = AnsiColor::Green.on_default().bold();
pub const NOTE: Style = AnsiColor::Yellow.on_default().bold();
pub const HEADING: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const PLAIN: Style = Style::new();

pub fn paint(style: Style, text: &str) -> String {
    format!("{style}{}{style:#}", escape(text))
}

pub fn drawing(drawing: &Drawing) -> String {
    let style = |tone| match tone {
        Tone::Plain => PLAIN,
        Tone::Faint => FAINT,
        Tone::Path => SUCCESS,
        Tone::Broken | Tone::Red => ERROR,
        Tone::Blue => AnsiColor::Blue.on_default().bold(),
        Tone::Hole => NOTE,
    };
    let line = |spans: &Vec<(Tone, String)>| {
        spans
            .iter()
            .map(|(tone, text)| paint(style(*tone), text))
            .collect::<String>()
    };
    drawing
        .lines
        .iter()
        .map(|spans| fit(&line(spans)))
        .collect::<Vec<_>>()
        .join("\n")
}

/// A label, and a value whose lines all start in one column.
pub fn field(label: &str, value: &str) -> String {
    const INDENT: usize = 11;
    let value = escape(value).replace('\n', &format!("\n{:INDENT$}", ""));
    format!(
        "{}{:pad$}{value}",
        paint(HEADING, label),
        "",
        pad = INDENT.saturating_sub(label.len()).max(1)
    )
}

/// Wraps a long sentence on a terminal. In a pipe it stays one line, for `grep`.
pub fn fit(text: &str) -> String {
    let is_prose = !text.contains('\n')
        && !anstream::adapter::strip_str(text)
            .to_string()
            .starts_with(' ');
    if is_prose && std::io::stdout().is_terminal() {
        wrap(text, WIDTH)
    } else {
        text.to_owned()
    }
}

/// Breaks a paragraph at spaces, and never inside a word or an option.
pub fn wrap(text: &str, width: usize) -> String {
    let options = textwrap::Options::new(width)
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(text, options)
}
